use parlour_diagram::{Mark, Symbol};
use parlour_go::Sgf;
use parlour_kit::{Format, Pack, Puzzle};

use crate::sgf_reading::{CLUB, puzzles, record, records, rewritten};

pub(crate) const BOOK: &str = "(;SZ[5]GN[Drills]US[Ann]C[A preface.]
(;N[First]AB[ba]AW[aa];B[ab])
(;C[Chapter two](;GN[Second]AB[ee]AW[de];W[ed])(;C[The third.];AB[bc][cb][dc]AW[cc];B[cd])))";

fn puzzle(text: &str) -> Puzzle {
    puzzles(text).remove(0).unwrap().unwrap()
}

fn correct(variations: &str) -> String {
    let moves = record(format!("(;SZ[5]AW[cc]{variations})")).correct;
    moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn verdicts(puzzle: &Puzzle) -> Vec<(String, bool)> {
    puzzle.lines.iter().map(|line| (line.moves.join(" "), line.right)).collect()
}

#[test]
fn a_problem_becomes_a_puzzle() {
    let [Ok(None), Ok(Some(puzzle))] = &puzzles(CLUB)[..] else { panic!() };
    assert_eq!((&*puzzle.title, &*puzzle.comment), ("Three in a row", "Black to kill."));
    assert_eq!(puzzle.terms.get("target"), Some("A2"));
    assert_eq!(verdicts(puzzle), [("B1".into(), true), ("A1 B1".into(), false)]);
}

#[test]
fn each_collections_marks_are_understood() {
    for (variations, right) in [
        ("(;B[aa])(;B[bb])", "A5 B4"),
        ("(;B[aa]C[Almost correct.])(;B[bb];W[dd];B[ee]C[well doneRIGHT])", "B4"),
        ("(;B[aa]C[Correction: no. COPYRIGHT])(;B[bb]C[This is also correct.])", "B4"),
        ("(;B[aa]C[不正解])(;B[bb]C[正解])(;B[dd]TE[1])", "B4 D2"),
        ("(;B[aa]BM[1])(;B[bb];W[ee]WV[])(;B[dd]TR[dd])(;B[ee]TR[dd])", "E1"),
        ("(;B[aa](;W[bb]C[黑失败])(;W[dd]))(;B[bb];W[dd]C[白失败])", "B4"),
        ("(;B[aa])(;W[bb])(;AW[dd];B[ee])", "A5"),
        ("(;B[cc])(;B[bb])", "B4"),
        ("(;B[aa]C[+1 point])(;B[bb]C[+])(;B[dd]C[+Well done])", "B4 D2"),
        ("(;B[aa]GW[1])(;B[bb];W[dd]GB[2])(;B[ee])", "B4"),
        ("(;B[aa]C[The right side is open.])(;B[bb]C[Right!])(;B[dd]C[right])", "B4 D2"),
        ("(;B[aa];W[bb]TE[1])(;B[dd];W[ee]BM[1];B[de]C[Correct])", "D2"),
        ("(;B[aa]C[正解图])(;C[失败图]B[dd];W[cd]C[白棋逃出。正解在别处。])", "A5"),
        ("(;N[失败图];B[dd];W[cd]C[正解不在此])(;C[正解图];B[aa]C[否则失败])", "A5"),
        ("(;B[aa]C[失敗。正解は別])(;B[bb])(;B[dd]C[请看正解图])", "B4 D2"),
        (
            "(;B[aa])(;B[bb];W[dd]C[黑不行。])(;B[dd];W[ee]C[白不行])(;B[ee]C[Black fails.])",
            "A5 D2",
        ),
        ("(;B[aa])(;B[bb]TR[bb])(;B[dd]C[另一版正解图])(;B[ee])", "A5 D2"),
        ("(;B[aa])(;B[dd]C[正解])", "D2"),
        ("(;B[aa])(;B[bb]C[Wrong])(;B[dd]C[RIGHT])", "D2"),
    ] {
        assert_eq!(correct(variations), right, "{variations}");
    }
}

#[test]
fn a_later_mistake_spoils_a_right_start() {
    let read = puzzle("(;SZ[5]AW[cc];B[aa]C[Correct];W[bb](;B[dd])(;B[ee]C[Wrong]))");
    assert_eq!(verdicts(&read), [("A5 B4 D2".into(), true), ("A5 B4 E1".into(), false)]);
}

#[test]
fn each_variation_of_a_book_is_a_problem() {
    let read: Vec<_> =
        puzzles(format!("{BOOK}{BOOK}")).into_iter().map(|it| it.unwrap().unwrap()).collect();
    let facts: Vec<_> =
        read.iter().map(|it| (&*it.title, &*it.comment, it.lines[0].moves.join(" "))).collect();
    assert_eq!(
        facts[..3],
        [("First", "", "A4".into()), ("Second", "", "E2".into()), ("", "The third.", "C2".into())]
    );
    assert_eq!(facts[..3], facts[3..]);
    assert!(read.iter().all(|it| it.collection == "Drills" && it.author == "Ann"));
    assert!(rewritten(BOOK)[0].as_ref().unwrap().text.contains("GC[A preface.\nChapter two]"));

    let damaged = records(BOOK.replace("W[ed]", "W[ed]?"));
    assert_eq!(damaged.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(records(BOOK.trim_end_matches(')')).len(), 3);
    assert_eq!(records("(;SZ[5](;B[aa])(;AB[bb])(;AB[cc]))").len(), 1);
}

#[test]
fn marks_and_comments_stay_with_their_moves() {
    let read = puzzle(
        "(;SZ[5]AW[cc]LB[cc:Z]MA[aa]C[Take Z.];B[cd]C[Atari.]TR[cd];W[dd]SQ[aa];B[ee]CR[ee]C[Done.RIGHT])",
    );
    assert_eq!(
        read.marks,
        [Mark::new("C3", Symbol::Label("Z".into())), Mark::new("A5", Symbol::Cross)]
    );
    let steps: Vec<_> = read.lines[0]
        .moves
        .steps()
        .map(|it| (it.comment.as_str(), it.marks[0].symbol.clone()))
        .collect();
    assert_eq!(steps, [("Atari.", Symbol::Triangle), ("", Symbol::Square), ("", Symbol::Circle)]);
    assert_eq!(read.lines[0].comment, "Done.");
    assert_eq!(puzzle(&Sgf.write_puzzle(&read).unwrap().text), read);
}

#[test]
fn what_many_lines_share_is_stored_once() {
    let points =
        || ('a'..='s').flat_map(|column| ('c'..='s').map(move |row| format!("{column}{row}")));
    let replies: String = points().map(|point| format!("(;W[{point}])")).collect();
    let text = format!("(;AW[aa];B[sa]C[{}]{replies})", "words ".repeat(5000));
    let read = puzzle(&text);
    assert_eq!(read.lines.len(), points().count());
    assert!(Sgf.write_puzzle(&read).unwrap().text.len() < 2 * text.len());
    assert!(Pack::new("", vec![read]).to_ron().len() < 4 * text.len());
}

#[test]
fn what_a_puzzle_cannot_hold_is_named_apart() {
    let omitted = |rest: &str| record(format!("(;SZ[5]AW[cc]{rest})")).omitted;
    assert_eq!(
        omitted("GN[a]US[b]C[c]LB[aa:d](;B[aa]TE[1])(;B[bb])"),
        ["comments", "marks", "variations"]
    );
    assert_eq!(omitted(";B[aa]AR[aa:bb]"), ["arrows and other markup"]);
    assert_eq!(omitted("GC[From a game.];B[aa]"), ["a problem's tags"]);
    assert_eq!(omitted(";B[aa];B[bb]"), ["a problem's lines past a set-up or a move out of turn"]);
}
