//! No game or draft is lost, or overwritten unseen.

use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::assert_has;
use crate::client::Client;

fn moves(report: &Value) -> Vec<&str> {
    let history = report["view"]["history"].as_array().unwrap();
    history.iter().map(|played| played["shown"].as_str().unwrap()).collect()
}

#[test]
fn a_tab_that_has_fallen_behind_is_refused_by_any_server_on_the_folder() {
    let data = TempDir::new().unwrap();
    let [one, other] = [(); 2].map(|()| Client::of_new_server(data.path()));
    let start = one.play(json!({ "game": "go", "options": { "size": "9" } }));
    other.ask(json!({ "look": start["id"] }));
    one.obey(&start, json!({ "play": "E5" }));
    for client in [&one, &other] {
        let refused = client.obey(&start, json!({ "play": "C3" }));
        assert_has(&refused["refusal"], "another tab");
        assert_eq!(moves(&refused), ["E5"]);
    }
}

#[test]
fn more_games_than_stay_open_are_all_kept() {
    let data = TempDir::new().unwrap();
    let client = Client::of_new_server(data.path());
    let points: Vec<_> = (1..=9).map(|row| format!("A{row}")).collect();
    let begin = |point| {
        let start = client.play(json!({ "game": "go", "options": { "size": "9" } }));
        client.obey(&start, json!({ "play": point }))
    };
    let reports: Vec<_> = points.iter().map(begin).collect();
    for (report, point) in reports.iter().zip(&points) {
        assert_eq!(moves(&client.obey(report, json!({ "play": "E5" }))), [point, "E5"]);
    }
    assert_eq!(client.ask(json!("list")).as_array().unwrap().len(), points.len());
}

#[test]
fn a_file_that_cannot_be_read_is_reported_and_left_alone() {
    let data = TempDir::new().unwrap();
    let client = Client::of_new_server(data.path());
    let id = client.play(json!({ "game": "go" }))["id"].clone();
    let path = data.path().join(format!("board/{}.json", id.as_str().unwrap()));
    for (text, reason) in [("{\"vers", "damaged"), ("{\"version\": 99}", "later release")] {
        std::fs::write(&path, text).unwrap();
        assert_has(&client.ask(json!({ "look": id }))["error"], reason);
        client.play(json!({ "game": "go" }));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn what_a_release_kept_opens_whole() {
    let data = TempDir::new().unwrap();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/frozen/v2/board");
    std::fs::create_dir(data.path().join("board")).unwrap();
    for file in frozen.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), data.path().join("board").join(file.file_name())).unwrap();
    }
    let client = Client::of_new_server(data.path());
    let list = client.ask(json!("list"));
    let kept = |screen| {
        let entry = list.as_array().unwrap().iter().find(|it| it["screen"] == screen).unwrap();
        client.ask(json!({ "look": entry["id"] }))
    };
    let game = kept("play");
    assert_eq!(moves(&game), ["E5", "C3"]);
    assert_eq!(game["view"]["players"], json!(["human", "human"]));
    assert_eq!(kept("review")["view"]["comment"], "Trop tôt.");
    let draft = &kept("edit")["view"];
    assert_eq!(
        (&draft["puzzle"]["title"], &draft["line"]),
        (&json!("Une liberté"), &json!(["C2"]))
    );
}
