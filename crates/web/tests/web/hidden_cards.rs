//! A face-down card never reaches the page.

use std::collections::BTreeSet;

use parlour::Rng;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::Client;

/// The cards that some JSON names. The curves of its SVG only look like cards.
fn cards_in(reply: &Value) -> BTreeSet<String> {
    let text = reply.to_string().replace("\\n", " ");
    let mut parts = text.split(" d=\\\"");
    let first = parts.next().into_iter();
    let text: String = first.chain(parts.map(|part| part.split_once('"').unwrap().1)).collect();
    let is_card = |word: &&str| word.len() == 2 && word.parse::<parlour::klondike::Card>().is_ok();
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(is_card).filter(|word| *word == word.to_uppercase()).map(String::from).collect()
}

#[test]
fn a_card_is_named_only_after_it_has_been_face_up() {
    let data = TempDir::new().unwrap();
    let client = Client::of_new_server(data.path());
    for (seed, draw) in [(1, "1"), (2, "3")] {
        let start =
            json!({ "game": "klondike", "seed": seed.to_string(), "options": { "draw": draw } });
        let options = parlour::Options::new().with("draw", draw);
        let mut twin = parlour::games().get("klondike").unwrap().start(&options, seed).unwrap();
        let mut seen = cards_in(&json!(twin.diagram(false).to_svg()));
        assert_eq!(seen.len(), 7);
        let check = |reply: &Value, seen: &BTreeSet<String>| {
            assert!(reply["error"].is_null() && reply["refusal"].is_null(), "{reply}");
            let named = cards_in(reply);
            assert!(named.len() >= 7 && named.is_subset(seen), "{:?}", named.difference(seen));
        };
        check(&client.ask(json!({ "preview": start })), &seen);

        let (mut report, mut rng) = (client.play(start), Rng::new(seed));
        for _ in 0..12 {
            report = client.obey(&report, json!({ "hint": null }));
            check(&client.ask(json!({ "work": report["id"] })), &seen);
            let mv = rng.choose(&twin.moves()).unwrap().clone();
            twin.play(&mv).unwrap();
            seen.extend(cards_in(&json!(twin.diagram(false).to_svg())));
            report = client.obey(&report, json!({ "play": mv }));
            check(&report, &seen);
        }

        let mut review = client.open(json!({ "review-of": report["id"] }));
        for command in [json!({ "analyse": true }), json!("judge")] {
            review = client.obey(&review, command);
            while !review["view"]["doing"].is_null() {
                review = client.ask(json!({ "work": review["id"] }));
                check(&review, &seen);
            }
        }
    }
}
