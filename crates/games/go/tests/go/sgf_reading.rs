use std::ops::ControlFlow;

use parlour_core::{Notation, Options, Side};
use parlour_go::{Colour, Go, Scoring, Sgf};
use parlour_kit::{Ending, Format, Puzzle, Record, Written};
use proptest::prelude::*;

pub(crate) const CLUB: &str = include_str!("../../../../../fixtures/go/club.sgf");

/// Everything that one of the readers gives, with its errors as text.
fn gather<T>(
    read: impl FnOnce(parlour_kit::Sink<'_, T>) -> parlour_core::Result<()>,
) -> Vec<Result<T, String>> {
    let mut items = Vec::new();
    let whole = read(&mut |item| {
        items.push(item);
        ControlFlow::Continue(())
    });
    items.extend(whole.err().map(Err));
    items.into_iter().map(|item| item.map_err(|error| error.to_string())).collect()
}

pub(crate) fn records(bytes: impl AsRef<[u8]>) -> Vec<Result<Record<Go>, String>> {
    gather(|sink| Sgf.read(bytes.as_ref(), &Options::new(), sink))
}

pub(crate) fn puzzles(bytes: impl AsRef<[u8]>) -> Vec<Result<Option<Puzzle>, String>> {
    gather(|sink| Sgf.read_puzzles(bytes.as_ref(), sink))
}

pub(crate) fn rewritten(bytes: impl AsRef<[u8]>) -> Vec<Result<Written, String>> {
    gather(|sink| Sgf.rewrite(bytes.as_ref(), sink))
}

pub(crate) fn record(bytes: impl AsRef<[u8]>) -> Record<Go> {
    records(bytes).remove(0).unwrap()
}

fn error(text: &str) -> String {
    records(text).remove(0).unwrap_err()
}

#[test]
fn a_game_comes_with_its_tags_and_result() {
    let game = record(CLUB);
    assert_eq!((game.moves.len(), game.is_problem, game.start.rules().komi()), (10, false, 5.5));
    assert_eq!(game.ending, Some(Ending::Resigned(Side::First)));
    assert!(game.tags.contains(&("Black".into(), "Zoë".into())));
    assert_eq!(game.omitted, ["comments", "marks", "variations"]);
}

#[test]
fn the_way_a_file_is_stored_changes_nothing() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let latin1 = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    for bytes in [
        format!("\u{FEFF}{CLUB}").into_bytes(),
        utf16(&format!("\u{FEFF}{CLUB}")),
        latin1(&CLUB.replace("UTF-8", "ISO-8859-1")),
        latin1(&CLUB.replace("CA[UTF-8]", "")),
        CLUB.replace('\n', "\r\n").into_bytes(),
        CLUB.replace('\n', "\r").into_bytes(),
        format!("From: a (b; c)\n\n{CLUB}\n-- \nbye (;-)").into_bytes(),
    ] {
        assert_eq!(record(&bytes).tags, record(CLUB).tags);
        assert_eq!(puzzles(&bytes), puzzles(CLUB));
    }
}

#[test]
fn legacy_text_is_decoded_before_it_is_read() {
    // In Shift_JIS the second byte of 表 is a backslash.
    let japanese: &[u8] = b"(;SZ[9]CA[Shift_JIS]GN[\x8D\x95\x90\xE6\x95\x5C];B[aa])";
    let chinese: &[u8] = b"(;SZ[9]CA[GB2312]GN[\xBA\xDA\xCF\xC8];B[aa])";
    let joined = records([chinese, "(;SZ[9]GN[Zoë])".as_bytes(), japanese].concat());
    let names: Vec<_> = joined.into_iter().map(|record| record.unwrap().tags.remove(0).1).collect();
    assert_eq!(names, ["黑先", "Zoë", "黒先表"]);
}

#[test]
fn a_bad_byte_is_a_warning_and_changes_no_encoding() {
    let read = records(
        b"(;SZ[9]CA[UTF-8]GN[\xE5\xA5\xBD])\n(;CA[UTF-8]SZ[9]GN[\xE4\xB8\x80\xE5\xB1];B[aa];W[bb])",
    );
    let [Ok(sound), Ok(damaged)] = &read[..] else { panic!() };
    assert_eq!((&*sound.tags[0].1, sound.warnings.len()), ("好", 0));
    assert_eq!((&*damaged.tags[0].1, damaged.moves.len()), ("一�", 2));
    assert!(damaged.warnings[0].starts_with("line 2: bytes that are not UTF-8"));
    assert!(error("(\0;\0)\0").contains("UTF-16"));
}

#[test]
fn old_and_careless_forms_are_read() {
    for (text, end) in [
        ("(;SiZe[3];Black[aa];White[tt];)", "X../.../... b passes=1"),
        ("(;AB[aa]AB[cc]PL[2]SZ[3])", "X../.../..X w"),
        ("(;SZ[3]AB[aa:bb]AW[])", "XX./XX./... b"),
        ("(;SZ[3]PL[B];AB[aa][bb];AE[aa];W[cc])", ".../.X./..O b"),
        ("(;SZ[2:3];B[ac])", "../../X. w"),
        ("(;SZ[3];B[aa];B[bb];AW[cc]PL[B])", "X../.X./..O b"),
        ("(;SZ[3];B[];W[];B[aa])", "X../.../... w"),
        ("(SZ [ 3 ] ;b[AA]W[b\nb])", "X../.O./... b"),
        ("(;SZ[3]C[ada [3k]: hi];B[aa]C[a \\] b\\\\];W[bb])", "X../.O./... b"),
        ("(;SZ[3];B[];PL[B];W[])", ".../.../... b passes=2"),
        ("(\r\nTE[Spring]SZ[3]\r\n;B[aa];W[bb])", "X../.O./... b"),
        ("(;SZ[3];B[A3];W[b2];B[Pass])", "X../.O./... w passes=1"),
        ("(;SZ[3];B[aa][aa];W[bb])", "X../.O./... b"),
        ("(;SZ[3];B[aa][bb]AW[cc];W[ca])", "X.O/.X./..O b"),
        ("(;SZ[3]AB[aa]AW[ab][ba];AE[ba])", "X../O../... b"),
        ("(;SZ[3]HA[2]AB[aa][cc])", "X../.../..X w"),
        ("(;SZ[3]HA[2];AB[aa][cc];W[bb])", "X../.O./..X b"),
        ("(;SZ[3]HA[2]AB[aa][cc]PL[B])", "X../.../..X b"),
        ("(;SZ[3](;B[aa](;W[bb])))", "X../.O./... b"),
    ] {
        assert_eq!(record(text).end.to_text(), end, "{text}");
    }
    assert_eq!(record("(;)").start, Go::default());
    assert_eq!(record("(;RU[AGA]KM[7,5])").start.rules().scoring(), Scoring::Area);
    assert_eq!(record("(;KM[lots])").warnings, ["KM[lots] is no komi"]);
}

#[test]
fn handicap_stones_make_no_problem() {
    for text in ["(;HA[2]AB[aa][bb];W[cc])", "(;AB[dp][pd];W[cc])", "(;HA[2];W[cc])"] {
        let game = record(text);
        assert_eq!((game.is_problem, game.start.stones(Colour::Black).len()), (false, 2), "{text}");
    }
    assert!(record("(;AB[dp][pd];B[cc])").is_problem);
    assert!(record("(;PB[Black]PW[White]AB[dp]AW[pd];B[cc])").is_problem);
    assert!(!record("(;PB[Ann]PW[Bo]RE[B+R]AB[dp]AW[pd];B[cc])").is_problem);
}

#[test]
fn an_illegal_variation_is_a_warning_and_an_illegal_game_an_error() {
    let game = record("(;SZ[5];B[aa]\n(;W[bb])\n(;W[aa];B[cc]))");
    assert_eq!(game.moves.len(), 2);
    assert!(game.warnings[0].starts_with("line 3, move 2 (White A5): A5 is occupied"));
    assert_eq!(error("(;SZ[5];B[aa]\r;W[aa];B[cc])"), "line 2, move 2 (White A5): A5 is occupied");
}

#[test]
fn a_fault_has_its_line_and_cause() {
    for (text, message) in [
        ("(;SZ[9]\n;B[aa];W[b", "line 2: the record ends in a value of W"),
        ("(;SZ[9]\n;B[aa];W\n\n", "line 2: the record ends before its closing )"),
        ("(;SZ[9]\n\n;B[aa] 2. W[bb])", "line 3: a property such as B[dd] should stand at \"2."),
        ("(;SZ[9];B[jj])", "line 1: [jj] is no point of a 9x9 board"),
        ("(;\nSZ[52])", "line 2: \"52\" is not a board size"),
        ("(;B[aa](;W[bb])\n;W[cc])", "line 2: a property follows a variation"),
        ("(;GM[6])", "line 1: GM[6] is another game than Go"),
        ("(;SZ[2]AB[aa]AW[ab][ba])", "line 1: the chain at A2 has no liberty"),
        ("(;AB[aa]AW[aa])", "line 1: A19 is set up both black and white"),
        ("1. e4 (e5)", "there is no SGF record here"),
    ] {
        assert!(error(text).starts_with(message), "{}", error(text));
    }
}

#[test]
fn the_records_after_a_bad_one_are_read() {
    for bad in ["(;SZ[9];B[zz](;W[aa])(;W[bb]))", "(;SZ[9];B[a", "(;SZ[9]?C[)(;])"] {
        let read = records(format!("{bad}\n{CLUB}{bad}\n{CLUB}"));
        let sound: Vec<_> = read.iter().map(Result::is_ok).collect();
        assert_eq!(sound, [false, true, true, false, true, true], "{bad}");
    }
}

#[test]
fn what_may_be_missing_is_a_warning() {
    for (text, plies, warning) in [
        ("(;SZ[5];B[cc]\n;W[bb]\n", 2, "line 2: the record ends before its closing )"),
        ("(;SZ[5];B[cc](;W[bb])(;W[dd]", 2, "line 1: the record ends before its closing )"),
        (
            "(;SZ[5];B[ba];W[dd];B[ab];W[aa]C[Oops];B[])",
            3,
            "line 1, move 4 (White A5): A5 is suicide",
        ),
        ("(;SZ[5];B[ba][bb];W[dd])", 1, "line 1: a move of several points"),
    ] {
        let read = records(format!("{text}{CLUB}"));
        let game = read[0].as_ref().unwrap();
        assert_eq!((read.len(), game.moves.len(), game.warnings.len()), (3, plies, 1), "{text}");
        assert!(game.warnings[0].starts_with(warning), "{:?}", game.warnings);
    }
}

#[test]
fn nesting_is_limited_and_uses_no_stack() {
    let nested = |depth| "(;C[]".repeat(depth) + &")".repeat(depth);
    assert!(rewritten(nested(10_000))[0].is_ok());
    assert!(error(&nested(10_001)).contains("limit of 10,000"));
    assert_eq!(records(nested(100_000)).len(), 1);
}

#[test]
fn a_refused_move_leaves_no_set_up_behind() {
    for last in ["W[aa]", "B[aa]", "AB[ba]W[aa]", "AW[cc]W[aa]"] {
        let cut_short = record(format!("(;AB[ba];B[aa];W[];B[];{last})"));
        assert_eq!(cut_short.end, record("(;AB[ba];B[aa];W[];B[])").end);
        assert_eq!((cut_short.setups.len(), cut_short.warnings.len()), (0, 1));
    }
}

#[test]
fn rare_white_space_is_rewritten_as_a_space() {
    for space in ['\u{B}', '\u{C}', '\u{85}'] {
        let clean = rewritten(format!("(;SZ[{space}9];B[aa])").as_bytes()).remove(0).unwrap();
        assert_eq!(record(clean.text).end, record("(;SZ[9];B[aa])").end);
    }
}

#[test]
fn only_sgf_is_recognised() {
    assert!(Sgf.recognises("Subject: a game\n\n( ;\nFF[4]"));
    assert!(!Sgf.recognises("(version: 1, title: \"(;B[aa])\")"));
    assert!(!Sgf.recognises("[Event \"x\"] 1. 11-15 (9-13)"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn no_file_makes_a_reader_panic(
        text in r"\(;(SZ\[[2-4]\])?([();;;\[\\é]|(B|W|B|W|AB|AW|AE|MA|TR|PL)\[[a-c]{2}\]|[BW]\[\]|C\[RIGHT\]){0,25}\)*",
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..2),
    ) {
        let mut bytes = text.into_bytes();
        damage.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        let read = records(&bytes);
        prop_assert_eq!(puzzles(&bytes).len(), read.len());
        for (record, clean) in read.into_iter().zip(rewritten(&bytes)) {
            let Ok(record) = record else { continue };
            let clean = clean.unwrap().text;
            let again = self::record(&clean);
            prop_assert_eq!((&again.start, &again.moves, &again.end), (&record.start, &record.moves, &record.end), "{}", clean);
            prop_assert_eq!(again.correct, &*record.correct, "{}", clean);
            prop_assert_eq!(self::record(Sgf.write(&record).unwrap().text).end, record.end);
        }
    }
}
