use parlour_core::*;
use parlour_kit::*;

use crate::nim::{BadTake, Nim, nim};

fn session(moves: &[u8]) -> Session<Nim> {
    let mut session = Session::new(nim(10));
    moves.iter().for_each(|&take| session.play(take).unwrap());
    session
}

fn load(text: &str) -> Result<Session<Nim>> {
    Save::from_ron(text)?.to_session()
}

#[test]
fn undo_and_redo_walk_the_moves() {
    let mut session = session(&[1, 2, 3]);
    assert!(session.undo() && session.undo());
    assert_eq!((session.game().stones, session.next_move()), (9, Some(2)));
    assert!(session.redo());
    session.play(1).unwrap();
    assert!(!session.redo(), "a new move forgets those taken back");
    assert_eq!(session.moves(), [1, 2, 1]);
    session.rewind();
    assert!(!session.undo());
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut session = session(&[1, 2]);
    session.undo();
    assert_eq!(session.play(7), Err(Refusal::Illegal(BadTake)));
    assert!(session.redo());
}

#[test]
fn a_resignation_ends_the_game_is_saved_and_can_be_undone() {
    let mut session = session(&[1]);
    session.end(Ending::Resigned(Side::Second)).unwrap();
    assert_eq!(session.play(1), Err(Refusal::Ended));
    let mut loaded = load(&Save::new(&session).to_ron()).unwrap();
    assert_eq!(loaded.status(), Status::Over(Outcome::Won(Side::First)));
    assert!(loaded.undo());
    assert_eq!((loaded.status(), loaded.moves()), (Status::Turn(Side::Second), &[1][..]));
}

#[test]
fn a_bad_save_gets_its_cause_and_place() {
    let good = Save::new(&session(&[1, 2])).to_ron();
    for (from, to, wanted) in [
        ("\"2\"", "\"7\"", "move 2 (7): "),
        ("version: 2,", "version: 3, novelty: (),", "format version 3"),
        ("\"nim\"", "\"go\"", "a save of go, not of nim"),
        ("10 first", "ten first", "start: "),
        ("options: {}", "options: {\"size\": \"9\"}", "option size: "),
        ("moves", "mvoes", "line 6: "),
    ] {
        assert!(good.contains(from), "{good}");
        let error = load(&good.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn every_truncation_of_a_save_is_refused() {
    let whole = Save::new(&session(&[1, 2, 3])).to_ron();
    let whole = whole.trim_end();
    assert!((0..whole.len()).all(|end| load(&whole[..end]).is_err()));
}

#[test]
fn deep_nesting_is_refused() {
    for opener in ["[", "(a:", "Some(", "{1:"] {
        assert!(load(&format!("(junk: {}", opener.repeat(50_000))).is_err());
    }
}

#[test]
fn a_record_opens_at_any_move_and_after_a_set_up() {
    let mut record = session(&[1, 2]).to_record();
    record.set_up(nim(20));
    record.play(3).unwrap();
    let stones = |ply| Session::from_record(&record, ply).map(|session| session.game().stones).ok();
    assert_eq!([0, 1, 2, 3, 4].map(stones), [Some(10), Some(9), Some(20), Some(17), None]);
}
