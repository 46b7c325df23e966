//! PDN: each kind of trouble in real files, and that what is written comes back.

use std::ops::ControlFlow;

use parlour_checkers::{Checkers, Pdn};
use parlour_core::{Game, Options, Outcome, Place, Result, Rng, Side};
use parlour_kit::{Ending, Format, Line, LineStep, Puzzle, Record, Sink};
use proptest::prelude::*;

use crate::{any_position, position};

const CLUB: &str = include_str!("../../../../../fixtures/checkers/club.pdn");

fn collect<T>(read: impl FnOnce(Sink<'_, T>) -> Result<()>) -> Result<Vec<Result<T>>> {
    let mut items = Vec::new();
    read(&mut |item| {
        items.push(item);
        ControlFlow::Continue(())
    })?;
    Ok(items)
}

pub(crate) fn records(file: impl AsRef<[u8]>) -> Vec<Result<Record<Checkers>>> {
    collect(|sink| Pdn.read(file.as_ref(), &Options::new(), sink)).unwrap_or_default()
}

pub(crate) fn record(text: &str) -> Record<Checkers> {
    let [record] = records(text).try_into().unwrap();
    record.unwrap()
}

/// The plies of each record, or `None` for a bad one.
fn plies(file: impl AsRef<[u8]>) -> Vec<Option<usize>> {
    records(file).into_iter().map(|record| Some(record.ok()?.moves.len())).collect()
}

pub(crate) fn puzzles(text: &str) -> Vec<Result<Option<Puzzle>>> {
    collect(|sink| Pdn.read_puzzles(text.as_bytes(), sink)).unwrap_or_default()
}

pub(crate) fn rewritten(text: &str) -> String {
    let games = collect(|sink| Pdn.rewrite(text.as_bytes(), sink)).unwrap_or_default();
    games.into_iter().flatten().map(|written| written.text).collect()
}

#[test]
fn encodings_line_ends_and_surrounding_text_change_nothing() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{CLUB}").encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let files = [
        format!("\u{FEFF}{CLUB}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CLUB.chars().map(|c| c as u8).collect(),
        CLUB.replace('\n', "\r\n").into_bytes(),
        CLUB.replace('\n', "\r").into_bytes(),
        CLUB.replace('\n', " ").into_bytes(),
        format!("Sent 12-25 at 10:15 (with love :(\n\n{CLUB}\nWe won 3-2. Bye!\n\u{1A}")
            .into_bytes(),
    ];
    for file in files {
        assert_eq!(plies(&file), [Some(6), Some(2)]);
        assert_eq!(records(&file)[0].as_ref().unwrap().tags[0].1, "Café night");
    }
}

#[test]
fn moves_are_read_however_they_are_written() {
    let forms = [
        "11-15 22-18 15-22",
        "1.11x15 22x18 2.15:22 2-0",
        "1. 11 - 15 22– 18 2. 15×22 1 - 0",
        "1. c3-d4 f6-e5 2. d4xf6",
        "1. c3d4 F6E5(?) 2. d4f6(!)",
        "1. 11-15* 22-18?!{hm}2. 15x22$3 *",
        "11-15(he said (twice) that 9-14 is 50% better)22-18best 15x22",
        "Our game\n\n11-15 % 9-13\n22-18, 15x22.",
    ];
    for form in forms {
        assert_eq!(format!("{:?}", record(form).moves), "[11-15, 22-18, 15x22]", "{form}");
    }
}

#[test]
fn games_end_at_a_result_or_at_the_next_tags() {
    assert_eq!(plies("11-15 * 9-13 22-18 0-1 10-14"), [Some(1), Some(2), Some(1)]);
    assert_eq!(
        plies("[Event \"a\"] 11-15 [Event \"b\"]\n\n[Event \"c\"]"),
        [Some(1), Some(0), Some(0)]
    );
    assert_eq!(plies("[Event \"a\"]\n[Event \"b\"]\n11-15"), [Some(1)]);
    assert_eq!(plies("[FEN \"B:W30:B1\"][FEN \"B:W30:B2\"]"), [Some(0), Some(0)]);
    assert!(
        Pdn.read(b"no game here", &Options::new(), &mut |_| { ControlFlow::Break(()) }).is_err()
    );
}

#[test]
fn tags_are_read_with_or_without_escapes() {
    let text = r#"[A "C:\new\"]
        [B "say \"hi\" \\"]
        [C "the "Cross""]
        [D “curled”]"#;
    let values: Vec<_> = record(text).tags.into_iter().map(|(_, value)| value).collect();
    assert_eq!(values, [r"C:\new\", r#"say "hi" \"#, r#"the "Cross""#, "curled"]);
}

#[test]
fn the_last_token_outranks_the_result_tag() {
    let game = record("[Result \"0-1\"] 11-15 1-0");
    assert_eq!(game.ending, Some(Ending::Declared(Outcome::Won(Side::First))));
    assert!(game.warnings[0].contains("0-1"));
    assert_eq!(
        record("[Result \"0-2\"] 11-15 *").ending,
        Some(Ending::Declared(Outcome::Won(Side::Second)))
    );
}

#[test]
fn later_moves_settle_an_ambiguous_jump() {
    let start = "[FEN \"B:W14,15,22,23:B10\"] 10x26";
    assert_eq!(record(&format!("{start} 15-11")).moves[0].to_string(), "10x17x26");
    assert_eq!(record(&format!("{start} (a b) 14-9")).moves[0].to_string(), "10x19x26");
    assert!(records(start)[0].as_ref().unwrap_err().to_string().contains("ambiguous"));
}

#[test]
fn set_ups_and_an_unknown_side_are_read() {
    assert_eq!(record("[FEN \"?:W30:B1\"] 30-26").start, position("W:W30:B1"));
    let game = record("11-15 /FEN \"B:W30:B1\"/ 1-5 /?:W29:B2/ 29-25");
    assert_eq!((game.setups.len(), &game.end), (2, &position("B:W25:B2")));
    assert_eq!(record(&Pdn.write(&game).unwrap().text).setups, game.setups);
}

#[test]
fn play_goes_on_past_an_unclaimed_draw() {
    let shuffle = |times, result| {
        record(&format!("[FEN \"B:WK29:BK4\"] {} {result}", "4-8 29-25 8-4 25-29 ".repeat(times)))
    };
    assert!(shuffle(2, "1/2-1/2").end.status().is_over());
    assert!(!shuffle(2, "*").end.status().is_over());
    assert!(!shuffle(50, "1/2-1/2").start.rules().draw_rules());
}

#[test]
fn a_bad_record_is_placed_and_the_rest_are_read() {
    let faults = [
        ("11-15 11-15", "move 2 (11-15)"),
        ("11-15 46-61", "not a square"),
        ("11-15 a2b3", "not a square"),
        ("[FEN \"W:W3:B12\"]", "crowned"),
        ("[FEN \"W:W31-50:B1-20\"][GameType \"20\"]", "international"),
        ("[FEN \"B:W30:B1", "tag"),
        ("11-15 {never closed", "comment"),
        ("11-15 (9-13", "variation"),
    ];
    for (fault, cause) in faults {
        let file = format!("11-15 *\r\n[Event \"b\"]\r\n{fault}\r\n\r\n[Event \"c\"] {{c}} 9-13");
        assert_eq!(plies(&file), [Some(1), None, Some(1)], "{fault}");
        let error = records(&file).remove(1).unwrap_err();
        assert_eq!(error.places()[0], Place::Line(3));
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn nesting_is_read_up_to_its_limit() {
    let nested =
        |depth| format!("[FEN \"B:W30:B1\"] 1-5 {}{}", "(1-6 ".repeat(depth), ")".repeat(depth));
    assert_eq!(plies(nested(10_000)), [Some(1)]);
    assert_eq!(puzzles(&nested(10_000)).remove(0).unwrap().unwrap().lines.len(), 2);
    let refusal = collect(|sink| Pdn.rewrite(nested(10_001).as_bytes(), sink)).unwrap_err();
    assert!(refusal.to_string().contains("10,000"));
}

#[test]
fn rewriting_keeps_comments_variations_and_unknown_tags() {
    let text = rewritten(&format!("A heading\n{CLUB}"));
    let kept =
        ["{A heading}", "[Board \"by the window\"]", "11-15! $1", "(2. 9-14)", "{an exchange}"];
    assert!(kept.iter().all(|part| text.contains(part)), "{text}");
    assert_eq!(rewritten(&text), text);
    assert!(rewritten("11-15 (a \u{1b}[2J b) {c\u{7}}").chars().all(|c| c >= ' ' || c == '\n'));
}

#[test]
fn a_problem_is_a_puzzle_and_a_game_is_not() {
    let [game, problem] = puzzles(CLUB).try_into().unwrap();
    assert_eq!(game.unwrap(), None);
    let puzzle = problem.unwrap().unwrap();
    assert_eq!((&*puzzle.title, &*puzzle.goal), ("Two for one", "White to play and win"));
    let moves = vec![LineStep::new("19-16").with_comment("the bait"), "12x19x26".into()];
    let right = Line::new(moves.into(), true, "");
    assert_eq!(puzzle.lines, [right, Line::wrong(vec!["27-24".into()], "too slow")]);
    assert_eq!(format!("{:?}", records(CLUB)[1].as_ref().unwrap().correct), "[19-16]");
}

fn random_game(start: &Checkers, rng: &mut Rng, plies: usize) -> Record<Checkers> {
    let mut record = Record::new(start.clone());
    while record.moves.len() < plies
        && let Some(mv) = record.end.random_move(rng)
    {
        record.play(mv).unwrap();
    }
    record
}

const WORDS: &str = r#"[a-zé"\\\[\]()%*]{1,8}( [0-9x"\]\[-]{1,5}){0,2}"#;

fn soup() -> impl Strategy<Value = String> {
    let pieces = r#"(11-15|22-18|15x22|10x26|9-1[34]|1-0|[0-9]\.|\[FEN "B:W14,15,22,23:B10"\]|\[A "|"\]|/\?:W30:B1/|\(!\)|c3d4|0-0|[ \n\r]|[-(){}%*!$/"\\\[\]é½x1a])"#;
    prop::collection::vec(pieces, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #[test]
    fn a_written_game_is_read_back(start in any_position(), seed: u64, value in WORDS) {
        let mut game = random_game(&start, &mut Rng::new(seed), 300);
        game.tags.push(("Event".into(), value));
        let read = record(&Pdn.write(&game)?.text);
        prop_assert_eq!(read.end.status(), game.end.status());
        prop_assert_eq!((read.start, read.moves, read.tags), (game.start, game.moves, game.tags));
    }

    #[test]
    fn a_written_puzzle_is_read_back(start in any_position(), seed: u64, words in WORDS) {
        prop_assume!(!start.status().is_over());
        let (mut puzzle, mut rng) = (Puzzle::new(&start), Rng::new(seed));
        (puzzle.title, puzzle.comment, puzzle.level) = (words.clone(), words.clone(), 3);
        (puzzle.collection, puzzle.idea) = (words.clone(), words.clone());
        (puzzle.rating, puzzle.themes) = (Some(1200), vec!["two for one".into(), "shot".into()]);
        for plies in 1..6 {
            let moves = random_game(&start, &mut rng, plies).moves.iter().map(|mv| mv.to_string()).collect();
            let line = if rng.below(2) == 0 { Line::right } else { Line::wrong };
            puzzle.lines.push(line(moves, words.clone()));
        }
        let mut read = puzzles(&Pdn.write_puzzle(&puzzle)?.text).remove(0)?.unwrap();
        for puzzle in [&mut read, &mut puzzle] {
            puzzle.lines.sort_by_key(|line| (line.moves.to_vec(), line.right));
        }
        prop_assert_eq!(read, puzzle);
    }

    #[test]
    fn any_text_is_read_and_rewritten_to_the_same_games(text in soup()) {
        let sound: Vec<_> = plies(&text).into_iter().filter(Option::is_some).collect();
        prop_assert_eq!(plies(rewritten(&text)), sound);
        prop_assert_eq!(puzzles(&text).len(), records(&text).len());
    }
}
