//! Worksheets.

use parlour::Pack;

const PACK: &str = r#"(version: 2, title: "Week 1", puzzles: [
    (game: "go", title: "Harder", rating: 1400, position: "...../.XX../XOOX./.X.../..... b",
     goal: "capture the stones", terms: {"goal": "capture", "target": "B3:C3"},
     lines: [(moves: ["C2"], right: true, comment: "Both go.")]),
    (game: "go", title: "Easier", rating: 700, position: "...../...../...../X..../O.... b",
     comment: "Black to play at Z.", marks: [(place: "B1", symbol: Label("Z"))],
     lines: [(moves: ["B1"], right: true)]),
])"#;

#[test]
fn a_sheet_goes_from_easy_to_hard_with_tasks_and_labels_and_keeps_its_answers_apart() {
    let pack = Pack::from_ron(PACK).unwrap();
    let html = parlour::games().write_puzzles("sheet.html", &pack).unwrap().text;
    let [_, tasks, answers] = html.split("<section>").collect::<Vec<_>>()[..] else {
        panic!("not two pages");
    };
    for text in ["1. Easier", "2. Harder", ">Z<", "Level 1. Black to play at Z.", "Black to play: "]
    {
        assert!(tasks.contains(text), "{text}");
    }
    for text in ["(1)C2", "Both go."] {
        assert!(answers.contains(text) && !tasks.contains(text), "{text}");
    }
}

#[test]
fn every_stone_of_the_target_is_marked() {
    let puzzle = Pack::from_ron(PACK).unwrap().puzzles.remove(0);
    let marks = puzzle.start_marks(&puzzle.start::<parlour::go::Go>().unwrap());
    assert_eq!(marks.iter().map(|mark| &mark.place).collect::<Vec<_>>(), ["B3", "C3"]);
}
