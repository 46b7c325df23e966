//! The model of a sitting, driven as a front end would.

use parlour::play::{Command, Event, Phase, Play, TooManyPlayers};
use parlour::{Budget, Cancel, Context, Options, Outcome, Result, Side, Status, Verdict};

fn seat(game: &str, position: &str, players: &[&str]) -> Result<Play> {
    let games = parlour::games();
    let session = match position {
        "" => games.get(game)?.start(&Options::new(), 4)?,
        _ => games.get(game)?.position(position, &Options::new())?,
    };
    Play::new(games, session, players, Context::default())
}

fn search(play: &mut Play) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(search) = play.take_search() {
        let answer = search.run(&Budget::new().with_nodes(2000));
        events.extend(play.handle(Command::Answer(answer)).unwrap());
    }
    events
}

/// Sends a command as a page would, and runs the searches that follow.
fn send(play: &mut Play, json: &str) -> Vec<Event> {
    let mut events = play.handle(serde_json::from_str(json).unwrap()).unwrap();
    events.extend(search(play));
    events
}

#[test]
fn every_game_is_played_by_places_and_undone_against_the_computer() {
    for game in parlour::games().iter() {
        let players = &["human", "random"][..game.sides().len()];
        let mut play = seat(game.name(), "", players).unwrap();
        let start = play.session().position();
        let (mv, gesture) = play.view().board.moves.remove(0);
        for place in gesture.places {
            play.handle(Command::Touch(place)).unwrap();
        }
        search(&mut play);
        assert_eq!(play.session().history()[0], mv);
        assert_eq!(play.view().history.len(), players.len());
        assert!(play.is_unsaved());

        assert_eq!(send(&mut play, r#""undo""#), [Event::Stepped]);
        let view = play.view();
        assert_eq!((play.session().position(), view.phase), (start, Phase::Person));
        assert!(view.can_redo && !view.can_undo && !view.is_unsaved);
        send(&mut play, r#""redo""#);
        assert_eq!(play.session().plies(), players.len());
        play.mark_saved();
        assert!(!play.is_unsaved());
    }
}

#[test]
fn nobody_moves_for_a_thinking_computer_and_its_stale_answer_is_ignored() {
    let mut play = seat("checkers", "", &["human", "random"]).unwrap();
    play.handle(Command::Type("11-15".into())).unwrap();
    let stale = play.take_search().unwrap().run(&Budget::new());
    assert!(play.view().board.moves.is_empty());
    assert!(play.handle(Command::Type("22-18".into())).is_err());
    play.handle(Command::Undo).unwrap();
    play.handle(Command::Type("9-13".into())).unwrap();
    assert_eq!(play.handle(Command::Answer(stale)).unwrap(), []);
    assert_eq!(play.session().history(), ["9-13"]);
    assert_eq!(play.phase(), Phase::Computer);
}

#[test]
fn a_cancelled_computer_waits_and_a_resignation_is_the_persons() {
    let mut play = seat("checkers", "", &["random"]).unwrap();
    let cancel = Cancel::new();
    cancel.cancel();
    let answer = play.take_search().unwrap().run(&Budget::new().with_cancel(cancel));
    assert_eq!(play.handle(Command::Answer(answer)).unwrap(), [Event::Paused]);
    assert!(play.take_search().is_none());
    let ended = Event::Ended("White resigns. Black wins.".into());
    assert_eq!(send(&mut play, r#""resign""#), [ended]);
    send(&mut play, r#""undo""#);
    assert_eq!((play.session().plies(), play.phase()), (1, Phase::Person));
}

#[test]
fn a_refusal_keeps_its_type() {
    let mut play = seat("go", "X../.../... w", &[]).unwrap();
    let refused = play.handle(Command::Touch("A3".into())).unwrap_err();
    assert!(refused.cause_as::<parlour::go::Illegal>().is_some());
    let crowded = seat("klondike", "", &["human", "best"]).err().unwrap();
    assert!(crowded.cause_as::<TooManyPlayers>().is_some());
}

#[test]
fn dead_stones_are_proposed_changed_and_scored() {
    let mut play = seat("go", ".X.../.X.../.X.O./.X.../.X... b", &[]).unwrap();
    assert!(play.handle(Command::ToggleDead("D3".into())).is_err());
    send(&mut play, r#"{"type": "pass"}"#);
    play.handle(Command::Type("pass".into())).unwrap();
    // Stopping the referee leaves every stone alive.
    assert_eq!(send(&mut play, r#""stop""#), [Event::Marked(Vec::new())]);
    assert_eq!(play.phase(), Phase::Marking);
    assert_eq!(send(&mut play, r#"{"touch": "D3"}"#), [Event::Marked(vec!["D3".into()])]);
    assert!(matches!(send(&mut play, r#""score""#)[..], [Event::Ended(_)]));
    assert_eq!(play.view().status, Status::Over(Outcome::Won(Side::First)));
    send(&mut play, r#""undo""#);
    assert_eq!((play.session().plies(), play.phase()), (1, Phase::Person));
}

#[test]
fn a_solitaire_has_hints_and_a_losing_move_but_no_opponent() {
    let mut play = seat("solitaire-chess", "R1P1/4/P3/1P2", &[]).unwrap();
    let [Event::Solved(lost)] = &send(&mut play, r#""solve""#)[..] else {
        panic!("no verdict");
    };
    assert_eq!(lost.summary, "It can no longer be won.");

    let mut play = seat("solitaire-chess", "RPPN/4/4/4", &[]).unwrap();
    let [Event::Hint(Some(hint))] = &send(&mut play, r#"{"hint": null}"#)[..] else {
        panic!("no hint");
    };
    assert_eq!(hint.mv, "a4-b4");
    let [Event::Moved(moved)] = &send(&mut play, r#"{"play": "a4-b4"}"#)[..] else {
        panic!("no move");
    };
    assert!(!moved.announcement.contains("plays"));
}

#[test]
fn solving_names_the_move_that_lost_a_solitaire() {
    let mut play = seat("solitaire-chess", "4/4/4/RRR1", &[]).unwrap();
    send(&mut play, r#"{"play": "b1-a1"}"#);
    let [Event::Solved(still)] = &send(&mut play, r#""solve""#)[..] else {
        panic!("no verdict");
    };
    assert_eq!((still.verdict, &still.losing_move), (Verdict::Win, &None));

    let mut play = seat("solitaire-chess", "4/4/R3/RP1P", &[]).unwrap();
    send(&mut play, r#"{"play": "a1-a2"}"#);
    send(&mut play, r#"{"go-to-ply": 0}"#);
    send(&mut play, r#"{"play": "a1-b1"}"#);
    let [Event::Solved(lost)] = &send(&mut play, r#""solve""#)[..] else {
        panic!("no verdict");
    };
    let losing = lost.losing_move.as_ref().unwrap();
    assert_eq!((losing.ply, &*losing.mv, &*losing.best), (1, "a1-b1", "a2-a1"));
}

#[test]
fn the_view_of_a_deal_names_no_hidden_card() {
    let play = seat("klondike", "", &[]).unwrap();
    let (view, deal) = (serde_json::to_string(&play.view()).unwrap(), play.session().position());
    let words: Vec<_> = view.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    for (place, card) in deal.split(' ').enumerate() {
        let is_face_up = [0, 2, 5, 9, 14, 20, 27].contains(&place);
        assert!(is_face_up || !words.contains(&card), "{card} in {view}");
    }
}

#[test]
fn computers_play_a_game_out() {
    let mut play = seat("bounce", "", &["random", "greedy"]).unwrap();
    assert!(matches!(search(&mut play).last(), Some(Event::Ended(_))));
    assert!(!play.is_unsaved());
    send(&mut play, r#""undo""#);
    assert_eq!(play.phase(), Phase::Paused);
    assert!(matches!(send(&mut play, r#""resume""#).last(), Some(Event::Ended(_))));
}
