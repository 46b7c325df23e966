//! The model of solving a puzzle, and how puzzles are varied.

use parlour::any::Games;
use parlour::exercise::{Command, Event, Exercise, Grade, HintStep};
use parlour::go::Go;
use parlour::{Budget, Coach, Context, Grounds, Pack, Pointer, Progress, Puzzle};

fn written(fields: &str) -> Puzzle {
    let pack = Pack::from_ron(&format!("(version: 2, puzzles: [({fields})])"));
    pack.unwrap().puzzles.remove(0)
}

fn capture(more: &str) -> Puzzle {
    written(&format!(
        r#"game: "go", position: "...../..X../.XOX./...../..... b", goal: "Black to capture C3",
           terms: {{"goal": "capture", "target": "C3"}}, {more}"#
    ))
}

fn exercise(puzzle: &Puzzle) -> Exercise {
    let games = parlour::games();
    Exercise::new(games.get(&puzzle.game).unwrap(), puzzle, &Context::default()).unwrap()
}

/// Gives a command, and runs the searches that follow.
fn send(exercise: &mut Exercise, command: Command) -> Vec<Event> {
    let mut events = exercise.handle(command).unwrap();
    while let Some(search) = exercise.take_search() {
        let answer = search.run(&Budget::new().with_nodes(20_000));
        events.extend(exercise.handle(Command::Answer(answer)).unwrap());
    }
    events
}

fn narrations(events: &[Event]) -> Vec<&str> {
    fn narration(event: &Event) -> Option<&str> {
        match event {
            Event::Moved { narration, .. } => Some(narration),
            _ => None,
        }
    }
    events.iter().filter_map(narration).collect()
}

const LINES: &str = r#"idea: "Count.", marks: [(place: "C3", symbol: Label("A"))], lines: [
    (moves: ["C2"], right: true),
    (moves: [(move: "B2", comment: "Too slow."), "C2", "D2", "C1"], right: false, comment: "Out."),
]"#;

#[test]
fn a_wrong_line_is_a_miss_at_once_and_is_played_out() {
    let mut exercise = exercise(&capture(LINES));
    let events = exercise.handle(Command::Touch(vec!["B2".into()])).unwrap();
    assert!(exercise.take_search().is_none());
    assert_eq!(narrations(&events).len(), 4);
    assert_eq!(events.last(), Some(&Event::Graded(Grade::Missed)));
    let view = exercise.view();
    assert_eq!(view.comments, ["Too slow.", "Out."]);
    assert!(view.board.moves.is_empty());
    assert!(exercise.handle(Command::Play("pass".into())).is_err());
}

#[test]
fn hints_give_the_idea_then_the_area_then_the_move() {
    let mut exercise = exercise(&capture(LINES));
    assert!(exercise.view().board.diagram.to_svg().contains(">A<"));
    (0..4).for_each(|_| drop(send(&mut exercise, Command::Hint)));
    let [idea, area, mv] = &exercise.view().hints[..] else {
        panic!("not three hints");
    };
    assert_eq!((idea.step, idea.words.as_str()), (HintStep::Idea, "Count."));
    assert!(area.places.len() == 9 && area.places.contains(&"C2".to_owned()));
    assert_eq!(mv.words, "Try C2.");
    let events = send(&mut exercise, Command::Type("c2".into()));
    assert_eq!(events.last(), Some(&Event::Graded(Grade::Helped)));
}

#[test]
fn an_unlisted_move_waits_for_its_search_and_a_stopped_one_does_not_count() {
    let mut exercise = exercise(&capture(LINES));
    assert_eq!(exercise.handle(Command::Play("D2".into())).unwrap(), []);
    assert!(exercise.handle(Command::Retry).is_err());
    let cancel = parlour::Cancel::new();
    cancel.cancel();
    let answer = exercise.take_search().unwrap().run(&Budget::new().with_cancel(cancel));
    assert!(exercise.handle(Command::Answer(answer)).is_err());
    assert_eq!((exercise.progress(), exercise.session().plies()), (Progress::Going, 0));
}

#[test]
fn a_miss_that_no_line_refutes_is_refuted_by_the_solver() {
    let shot = r#"game: "checkers", position: "W:W18,26,31:B3,17,19", terms: {"within": "7"}"#;
    for wrong in ["", r#"(moves: ["26-22"], right: false)"#] {
        let right = r#"(moves: ["26-23", "19x26", "31x22x13"], right: true)"#;
        let mut exercise = exercise(&written(&format!("{shot}, lines: [{right}, {wrong}]")));
        let events = send(&mut exercise, Command::Play("26-22".into()));
        assert!(narrations(&events)[1].contains("17x26"), "{events:?}");
        assert_eq!(exercise.view().verdict, Some("That does not work."));
    }
}

#[test]
fn a_puzzle_with_no_lines_shows_a_whole_solution_and_then_counts_no_more() {
    let mut exercise = exercise(&written(r#"game: "solitaire-chess", position: "RPPN/4/4/4""#));
    let events = send(&mut exercise, Command::Reveal);
    assert_eq!(narrations(&events).len(), 3);
    assert_eq!(events.last(), Some(&Event::Graded(Grade::Missed)));
    let solution = exercise.session().history();
    send(&mut exercise, Command::Retry);
    let mut plays = solution.into_iter().map(|mv| send(&mut exercise, Command::Play(mv)));
    let last = plays.by_ref().last().unwrap().pop().unwrap();
    assert!(matches!(last, Event::Ended { is_solved: true, grounds: Grounds::Proof, .. }));
}

#[test]
fn every_bundled_puzzle_can_be_varied_and_is_still_solved_by_its_own_line() {
    for game in parlour::games().iter() {
        let puzzles = game.pack().unwrap().puzzles;
        let mut changed = 0;
        for (puzzle, seed) in puzzles.iter().zip(0..) {
            let image = game.vary(puzzle, seed).unwrap();
            changed += usize::from(image.position != puzzle.position);
            let end = |puzzle: &Puzzle| {
                let mut exercise = exercise(puzzle);
                let learner = exercise.session().status().turn();
                exercise.handle(Command::Reveal).unwrap();
                let (end, moves) = (exercise.session(), exercise.session().moves().len());
                (end.plies(), moves, end.status().outcome().map(|it| it.winner() == learner))
            };
            assert_eq!(end(&image), end(puzzle), "{}", puzzle.title);
        }
        assert!(10 * changed >= 8 * puzzles.len(), "{}: {changed}", game.name());
    }
}

#[test]
fn a_varied_puzzle_keeps_its_goal_and_its_words_true() {
    let puzzle = written(
        r#"game: "go", position: "...../...../...../XO.../.X... b", goal: "Black to capture B2",
           terms: {"goal": "capture", "target": "B2", "region": "A1:D4"}, comment: "Look to the left.",
           idea: "黑先", marks: [(place: "B2", symbol: Circle)],
           lines: [(moves: [(move: "C2", comment: "White is in atari after C2.")], right: true)]"#,
    );
    let games = parlour::games();
    let go = games.get("go").unwrap();
    let findings = |it: &Puzzle| go.verify(it, &Context::default(), &Budget::new()).unwrap().len();
    for seed in 0..12 {
        let image = go.vary(&puzzle, seed).unwrap();
        let (learner, other) =
            if image.side == "black" { ("Black", "White") } else { ("White", "Black") };
        let (target, step) = (&image.marks[0].place, image.lines[0].moves.split_last().unwrap().0);
        assert_eq!(image.goal, format!("{learner} to capture {target}"));
        assert_eq!(image.terms.get("target"), Some(target.as_str()));
        assert_eq!(step.comment.as_str(), format!("{other} is in atari after {}.", step.mv));
        assert_eq!((image.comment.as_str(), image.idea.as_str()), ("", ""));
        assert_eq!(findings(&image), findings(&puzzle));
    }
}

#[test]
fn a_puzzle_whose_task_would_be_lost_is_not_varied() {
    let puzzle = written(
        r#"game: "go", position: "...../...../...../XO.../.X... b", comment: "Take the lower stone.""#,
    );
    assert_eq!(parlour::games().get("go").unwrap().vary(&puzzle, 1).unwrap(), puzzle);
}

#[test]
fn a_game_explains_a_bare_solution_and_points_in_its_own_words() {
    let coach = Coach::<Go>::new()
        .with_explanation(|problem| format!("{} does it.", problem.solution[0]))
        .with_pointer(|_, _| Some(Pointer::new("Look under it.", ["C1"])));
    let games = Games::new().with(parlour::go::kit().with_coach(coach));
    let puzzle = capture(LINES);
    let mut exercise =
        Exercise::new(games.get("go").unwrap(), &puzzle, &Context::default()).unwrap();
    (0..2).for_each(|_| drop(send(&mut exercise, Command::Hint)));
    assert_eq!(exercise.view().hints[1].words, "Look under it.");
    send(&mut exercise, Command::Play("C2".into()));
    assert_eq!(exercise.view().comments, ["C2 does it."]);
    let sheet = games.write_puzzles("sheet.html", &Pack::new("", vec![puzzle])).unwrap();
    assert!(sheet.text.contains("C2 does it."));
}
