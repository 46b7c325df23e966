//! Each theme, in a line that shows it and in one that does not.

use parlour_core::Options;
use parlour_go::{Go, kit};
use parlour_kit::{Line, Problem, Puzzle};

/// Black's problem in the lower left of a 9×9 board. The first line is right, and the others wrong.
fn problem(rows: &str, goal: &str, lines: &[&str]) -> Problem<Go> {
    let rows: Vec<_> = rows.split('/').collect();
    let all = std::iter::repeat_n("", 9 - rows.len()).chain(rows);
    let board: Vec<_> = all.map(|row| format!("{row:.<9}")).collect();
    let mut puzzle = Puzzle::new(&crate::position(&format!("{} b", board.join("/"))));
    puzzle.terms = Options::new().with("goal", goal);
    for (index, line) in lines.iter().enumerate() {
        let moves: Vec<_> = line.split(' ').map(String::from).collect();
        puzzle.lines.push(Line::new(moves.into(), index == 0, ""));
    }
    Problem::new(&puzzle).unwrap()
}

#[track_caller]
fn assert_theme(theme: &str, shown: Problem<Go>, words: &str, not_shown: Problem<Go>) {
    let kit = kit();
    let has_theme = |problem| kit.coach().assess(problem).themes.iter().any(|it| it == theme);
    let explanation = kit.coach().explain(&shown);
    assert!(has_theme(&shown) && explanation.contains(words), "{explanation}");
    assert!(!has_theme(&not_shown));
    assert!(kit.coach().themes().iter().any(|it| it.name == theme));
}

/// The same position shows a theme with one line, and not with another.
#[track_caller]
fn assert_line(theme: &str, rows: &str, goal: &str, lines: &[&str], words: &str, other: &str) {
    assert_theme(theme, problem(rows, goal, lines), words, problem(rows, goal, &[other]));
}

#[test]
fn snapback() {
    let words = "if White captures at A1, you play B1 again and take three stones";
    assert_line("snapback", "XXX/OOXOO/..OOO", "capture", &["B1"], words, "A1");
}

#[test]
fn a_throw_in_is_a_sacrifice_and_no_capture() {
    let sacrifice = problem("XXXXXX/OOOOOXX/.OO..O.X", "kill", &["E1"]);
    let capture = problem("XXXXXXX/OOOOOX/.OO..OX", "kill", &["E1"]);
    assert_theme("throw-in", sacrifice, "to capture it at D1 makes only a false eye", capture);
}

#[test]
fn vital_point() {
    let words = "B1 is the vital point of an eye space of three points";
    assert_line("vital-point", "XXXXX/OOOOX/...OX", "kill", &["B1"], words, "C1");
}

#[test]
fn an_eye_is_false_only_if_the_stone_on_its_diagonal_is_safe() {
    let safe = problem("XXXXXX/OOOO.X/.OO.OX", "kill", &["E2"]);
    let captive = problem("OOOOOOO/OOOO..O/.OO.OOO", "kill", &["E2"]);
    assert_theme("false-eye", safe, "E2 makes the eye at D1 false", captive);
    let words = "E2 keeps the eye at D1 from being made false";
    assert_line("false-eye", "OOOOOO/XXXX.O/.XX.XO", "live", &["E2"], words, "A1");
}

#[test]
fn shortage_of_liberties() {
    let short = problem("XXX/.OOXX/.X.O", "capture", &["A2"]);
    let roomy = problem("XXX/.OOX/.X.OO", "capture", &["A2"]);
    assert_theme("shortage-of-liberties", short, "too short of liberties to connect at C1", roomy);
    let short = problem("XXXXXXXXX/XOOOOOOOX/XO.XX..OX", "kill", &["F1"]);
    let roomy = problem("XXXXXXXXX/.OOOOOOOX/XO.XX..OX", "kill", &["F1"]);
    assert_theme("shortage-of-liberties", short, "both C1 and G1 would be self-atari", roomy);
}

#[test]
fn a_broken_ladder_is_none() {
    let line = ["D4 E5 F5 E4 E3 F4 G4"];
    let [open, broken] =
        ["...XX/..XO////", "...XX/..XO///......O/"].map(|it| problem(it, "capture", &line));
    assert_theme("ladder", open, "D4 starts a ladder", broken);
}

#[test]
fn net() {
    let rows = "...O..O/.....OO/..X/..XO/..OXX/..O//";
    assert_line("net", rows, "capture", &["E6"], "E6 is a net: the stone at D5", "F5");
}

#[test]
fn double_atari() {
    assert_line("double-atari", "...X.X/..XO.OX////", "capture", &["E5"], "on D5 and F5", "D4");
}

#[test]
fn hane() {
    assert_line("hane", "XXXXXX/.OOOOX/", "kill", &["E1"], "The hane at E1", "C1");
}

#[test]
fn eye_space() {
    assert_line(
        "eye-space",
        "OOOOOO/.XXXXO/",
        "live",
        &["E1", "C1 E1"],
        "E1 keeps White out",
        "C1",
    );
}

#[test]
fn two_eyes() {
    assert_line("two-eyes", "OOOOO/XXXXO/...XO", "live", &["B1"], "at A1 and C1", "A1");
}

#[test]
fn capture() {
    assert_line("capture", "XX/OOX/X", "capture", &["B1"], "B1 captures two stones", "C1");
}

#[test]
fn a_longer_solution_is_rated_harder() {
    let rating = |line| kit().coach().assess(&problem("...XX/..XO////", "capture", &[line])).rating;
    assert!(rating("D4 E5 F5") + 100 < rating("D4 E5 F5 E4 E3 F4 G4"));
}
