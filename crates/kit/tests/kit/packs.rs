use parlour_diagram::{Mark, Symbol};
use parlour_kit::*;
use proptest::prelude::*;

use crate::nim::{Nim, nim};

fn with_lines(lines: &str) -> parlour_core::Result<Puzzle> {
    let text =
        format!(r#"(version: 2, puzzles: [(game: "nim", position: "9 first", lines: [{lines}])])"#);
    Ok(Pack::from_ron(&text)?.puzzles.remove(0))
}

fn address(moves: &Moves, len: usize) -> *const LineStep {
    moves.prefix(len).split_last().unwrap().0
}

#[test]
fn a_move_can_have_notes_and_a_line_can_branch_from_another() {
    let puzzle = with_lines(
        r#"(moves: ["1", (move: "2", comment: "Now?", marks: [(place: "a", symbol: Label("A"))]), "2"],
            right: true, comment: "Yes"),
           (from: (line: 1, after: 2), moves: ["3"], right: false, comment_of: 1)"#,
    )
    .unwrap();
    assert_eq!(puzzle.lines[1].moves.join(" "), "1 2 3");
    assert_eq!(puzzle.lines[1].comment, "Yes");
    let tree = puzzle.tree(&nim::<0>(9)).unwrap();
    assert_eq!(tree[2].comment, "Now?");
    assert_eq!(tree[2].marks, [Mark::new("a", Symbol::Label("A".into()))]);
    assert_eq!((tree[2].children.len(), tree[2].right_line), (2, Some(0)));
    assert_eq!((tree.moves_to(4), tree[4].right_line), (vec![1, 2, 3], None));
}

#[test]
fn a_bad_reference_names_its_line() {
    for (second, cause) in [
        ("from: (line: 2, after: 1), moves: []", "no line 2 above"),
        ("from: (line: 0, after: 1), moves: []", "no line 0 above"),
        ("from: (line: 1, after: 2), moves: []", "fewer than 2 moves"),
        (r#"moves: ["2"], comment_of: 3"#, "no line 3 above"),
        (r#"moves: ["2"], comment: "a", comment_of: 1"#, "not both"),
    ] {
        let lines = format!(r#"(moves: ["1"], right: true), ({second}, right: false)"#);
        let error = with_lines(&lines).unwrap_err().to_string();
        assert!(error.contains("line of play 2") && error.contains(cause), "{error}");
    }
    let misspelt = with_lines(r#"(moves: [(move: "1", coment: "")], right: true)"#);
    assert!(misspelt.unwrap_err().to_string().contains("coment"));
}

#[test]
fn what_many_lines_share_is_stored_once() {
    let essay = "long ".repeat(20_000);
    let opening = Moves::new().then(LineStep::new("1").with_comment(essay.as_str()));
    let trunk = (0..5_000).fold(opening, |moves, _| moves.then(LineStep::new("1")));
    let (mut puzzle, ending) = (Puzzle::new(&nim::<0>(9)), Comment::from(essay));
    let branch = |len| Line::new(trunk.prefix(len).then(LineStep::new("2")), false, ending.clone());
    puzzle.lines = (4_000..5_000).map(branch).collect();
    let text = Pack::new("", vec![puzzle]).to_ron();
    assert!(text.len() < 350_000, "{}", text.len());
    let lines = Pack::from_ron(&text).unwrap().puzzles.remove(0).lines;
    assert_eq!(address(&lines[0].moves, 4_000), address(&lines[999].moves, 4_000));
    assert_eq!(lines[0].comment.as_ptr(), lines[999].comment.as_ptr());
    assert_eq!((lines[999].moves.len(), &lines[999].comment), (5_000, &ending));
}

#[test]
fn lines_that_version_1_spelt_out_are_shared_once_read() {
    let text = r#"(version: 1, puzzles: [(game: "nim", position: "9 first", lines: [
        (moves: ["1", "1", "3"], right: true, comment: "Same"),
        (moves: ["1", "1", "2"], right: false, comment: "Same")])])"#;
    let pack = Pack::from_ron(text).unwrap();
    let lines = &pack.puzzles[0].lines;
    assert_eq!(address(&lines[0].moves, 2), address(&lines[1].moves, 2));
    assert_eq!(lines[0].comment.as_ptr(), lines[1].comment.as_ptr());
    assert!(pack.to_ron().contains("version: 2"));
    assert_eq!(Pack::from_ron(&pack.to_ron()).unwrap(), pack);
}

#[test]
fn a_very_long_line_is_indexed_and_dropped() {
    let moves: Moves = (0..300_000).map(|ply| ply.to_string()).collect();
    assert!((0..moves.len()).all(|ply| moves[ply] == ply.to_string()));
}

fn any_line() -> impl Strategy<Value = Line> {
    let step = (1..3_u8, 0..20_u8).prop_map(|(take, note)| match note {
        0 => LineStep::new(take.to_string()).with_comment("Look."),
        1 => LineStep::new(take.to_string()).with_marks(vec![Mark::new("a", Symbol::Cross)]),
        _ => LineStep::new(take.to_string()),
    });
    (prop::collection::vec(step, 1..12), any::<bool>(), 0..3_usize)
        .prop_map(|(steps, right, size)| Line::new(steps.into(), right, "x".repeat(150 * size)))
}

proptest! {
    #[test]
    fn any_lines_survive_a_pack_and_make_the_tree_that_plain_replay_gives(
        lines in prop::collection::vec(any_line(), 0..40),
    ) {
        let start: Nim = nim(40);
        let mut puzzle = Puzzle::new(&start);
        (puzzle.lines, puzzle.rating) = (lines, Some(900));
        let tree = puzzle.tree(&start).unwrap();
        for (index, line) in puzzle.lines.iter().enumerate() {
            let end = tree.branches().iter().position(|it| it.ends.contains(&index)).unwrap();
            let plain = parlour_core::Notation::play_line(&mut start.clone(), &line.moves);
            assert_eq!(tree.moves_to(end), plain.unwrap());
        }
        let pack = Pack::new("", vec![puzzle]);
        assert_eq!(Pack::from_ron(&pack.to_ron()).unwrap(), pack);
    }
}
