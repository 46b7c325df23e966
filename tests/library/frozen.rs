//! Files as released versions wrote them. Every later release must open them, so they never change.

use std::time::{Duration, UNIX_EPOCH};

use parlour::trainer::{PuzzleId, Store};
use parlour::{Options, Outcome, Pack, Save, Side, Status, Strength, fs};

use crate::fixture;

fn text(name: &str) -> String {
    String::from_utf8(fs::read(fixture(&format!("frozen/v1/{name}"))).unwrap()).unwrap()
}

#[test]
fn a_save_of_each_game_opens_whole() {
    let klondike = "QH / (7H) TS / (5D 9S) 5C / (JC KC KH) 4C / (9H KD QC KS) 3C / (2D 5H AD 2S) QD \
        / (JD 7C 5S 3H 9D JS) AS | foundations AH | waste 4H AC 4D 7S 3S TD \
        | stock 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H";
    let checkers = "B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12";
    for (game, position, status) in [
        ("solitaire-chess", "2RN/4/4/K3 c4=2", Status::Turn(Side::First)),
        ("klondike", klondike, Status::Turn(Side::First)),
        ("checkers", checkers, Status::Over(Outcome::Drawn)),
        ("go", "..X./..XO/..XO/O.XO b passes=2", Status::Over(Outcome::Won(Side::First))),
        ("bounce", "BBR./BRBR/R.RB/R.B. r", Status::Over(Outcome::Won(Side::Second))),
    ] {
        let save = Save::from_ron(&text(&format!("{game}.ron"))).unwrap();
        let record = parlour::games().get(game).unwrap().read_save(&save, &Options::new()).unwrap();
        let session = record.to_session(None, &Options::new()).unwrap();
        assert_eq!((session.position().as_str(), session.status()), (position, status));
        assert_eq!(session.to_save().with_players(save.players().to_vec()), save);
    }
}

#[test]
fn a_save_of_version_2_opens_with_its_whole_tree() {
    let open = |game: &str| {
        let bytes = fs::read(fixture(&format!("frozen/v2/{game}.ron"))).unwrap();
        let save = Save::from_ron(std::str::from_utf8(&bytes).unwrap()).unwrap();
        let record = parlour::games().get(game).unwrap().read_save(&save, &Options::new());
        let session = record.unwrap().to_session(None, &Options::new()).unwrap();
        assert_eq!(session.to_save().with_players(save.players().to_vec()), save);
        session
    };

    let mut go = open("go");
    assert_eq!(go.position(), "...../...../..XX./...O./..... w");
    go.go_to_ply(1).unwrap();
    let notes = go.notes();
    assert_eq!((notes.comment.as_str(), notes.marks.len()), ("Le centre.", 2));
    go.play("D3").unwrap();
    assert_eq!(go.notes().comment, "Another way.");

    let checkers = open("checkers");
    assert_eq!((checkers.plies(), checkers.last_ply()), (1, 3));
    assert_eq!(checkers.notes().strength, Some(Strength::Good));
    assert_eq!(open("klondike").seed(), Some(41));
}

#[test]
fn a_pack_opens_whole() {
    let (games, text) = (parlour::games(), text("pack.ron"));
    let document = games.open("pack.ron", text.as_bytes()).unwrap();
    let answers = [1, 2, 3].map(|it| document.record(it, &Options::new()).unwrap().correct());
    assert_eq!(answers, [["C2"], ["a4-b4"], ["14x23"]]);
    let first = &Pack::from_ron(&text).unwrap().puzzles[0];
    assert_eq!((first.title.as_str(), first.level), ("Une seule liberté", 2));
    assert_eq!((first.terms.get("target"), first.lines[1].right), (Some("C3"), false));
}

#[test]
fn a_store_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trainer.sqlite");
    std::fs::copy(fixture("frozen/v1/trainer.sqlite"), &path).unwrap();
    let store = Store::open(path, parlour::games()).unwrap();

    let stored = [1, 2, 3].map(|id| store.puzzle(PuzzleId(id)).unwrap());
    let packed = Pack::from_ron(&text("pack.ron")).unwrap().puzzles;
    assert_eq!(stored[..], packed);

    let profile = store.profile("Éva").unwrap();
    let standing = store.standing(&profile, "go").unwrap();
    assert_eq!((standing.level, standing.solved, standing.attempts), (3, 1, 2));
    let entries = store.entries(&profile, "go").unwrap();
    let missed = entries.iter().find(|entry| entry.listing.id == PuzzleId(1)).unwrap();
    assert_eq!(missed.due, Some(UNIX_EPOCH + Duration::from_secs(1_000_600)));
}
