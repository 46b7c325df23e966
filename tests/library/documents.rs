use parlour::any::Conversion;
use parlour::{Options, Pack, Save};

const SGF: &str = "(;SZ[9]PB[Ada]XY[mine];B[ee]C[centre](;W[cc])(;W[gg]))";
const PDN: &str = "[Event \"one\"]\n1. 11-15 23-19 *\n\n[Event \"two\"]\n1. 11-19 *\n\n[Event \"three\"]\n1. 9-13 *\n";
const PROBLEM: &str = "(;SZ[5]AB[ba][ab][cb]AW[bb](;B[bc]C[RIGHT])(;B[ee];W[bc]))";

fn convert(from: &str, text: &str, to: &str, number: Option<usize>) -> parlour::Result<Conversion> {
    parlour::games().open(from, text.as_bytes())?.convert(to, number)
}

#[test]
fn a_file_is_known_by_its_text_when_its_name_misleads() {
    let games = parlour::games();
    for name in ["a.sgf", "A.SGF", "a.pdn", "a.ron", "a"] {
        assert_eq!(games.open(name, SGF.as_bytes()).unwrap().game(), Some("go"), "{name}");
    }
    let save = convert("a.sgf", SGF, "a.ron", None).unwrap().text;
    assert_eq!(
        games.open("a.sgf", save.as_bytes()).unwrap().record(1, &Options::new()).unwrap().plies(),
        2
    );
}

#[test]
fn a_file_of_no_known_kind_is_named() {
    for (text, wanted) in [(" \n", "a.txt: the file is empty"), ("hello", "a.txt: this is none of")]
    {
        let error = parlour::games().open("a.txt", text.as_bytes()).err().unwrap().to_string();
        assert!(error.starts_with(wanted), "{error}");
    }
}

#[test]
fn one_format_to_itself_keeps_everything() {
    let copy = convert("a.sgf", SGF, "b.sgf", None).unwrap();
    assert!(copy.dropped.is_empty());
    assert!(["XY[mine]", "C[centre]", "W[gg]"].iter().all(|part| copy.text.contains(part)));
}

#[test]
fn a_save_keeps_the_whole_tree() {
    let save = convert("a.sgf", SGF, "b.ron", None).unwrap();
    assert!(save.dropped.is_empty(), "{:?}", save.dropped);
    let back = convert("b.ron", &save.text, "c.sgf", None).unwrap().text;
    for part in ["PB[Ada]", "XY[mine]", "C[centre]", "W[cc]", "W[gg]"] {
        assert!(back.contains(part), "{part} in {back}");
    }
}

#[test]
fn replacing_a_record_leaves_the_others_byte_for_byte() {
    let (before, after) = ("stray (;SZ[5]C[one]  ;B[aa])\r\n", "\r\n(;SZ[5];B[zz])");
    let (games, text) = (parlour::games(), format!("{before}{SGF}{after}"));
    let document = games.open("a.sgf", text.as_bytes()).unwrap();
    let record = document.record(2, &Options::new()).unwrap();
    let mut session = record.to_session(None, &Options::new()).unwrap();
    session.play("A1").unwrap();

    let saved = String::from_utf8(document.replace(2, &*session).unwrap().bytes).unwrap();
    assert!(saved.starts_with(before) && saved.ends_with(after), "{saved}");
    for part in ["XY[mine]", "C[centre]", "W[gg]", "B[ai]"] {
        assert!(saved.contains(part), "{part} in {saved}");
    }
}

#[test]
fn a_bad_record_is_reported_and_the_rest_are_written() {
    let copy = convert("a.pdn", PDN, "b.pdn", None).unwrap();
    assert!(copy.text.contains("one") && !copy.text.contains("two") && copy.text.contains("three"));
    assert!(
        copy.faults[0].to_string().starts_with("a.pdn, record 2, line 5"),
        "{}",
        copy.faults[0]
    );
}

#[test]
fn a_save_holds_one_game_of_a_collection() {
    assert!(
        convert("a.pdn", PDN, "b.ron", None).unwrap().dropped.concat().contains("but the first")
    );
    let third = convert("a.pdn", PDN, "b.ron", Some(3)).unwrap();
    assert!(third.text.contains("9-13") && third.faults.is_empty() && third.dropped.is_empty());
    assert_eq!(Save::from_ron(&third.text).unwrap().game(), "checkers");
    assert!(
        convert("a.pdn", PDN, "b.ron", Some(4)).unwrap_err().to_string().contains("the file has 3")
    );
}

#[test]
fn a_problem_becomes_a_pack_and_comes_back() {
    let pack = convert("a.sgf", PROBLEM, "b.ron", None).unwrap().text;
    let puzzle = Pack::from_ron(&pack).unwrap().puzzles.remove(0);
    assert_eq!(puzzle.lines.iter().map(|line| line.right).collect::<Vec<_>>(), [true, false]);
    let sgf = convert("b.ron", &pack, "c.sgf", None).unwrap().text;
    let again = Pack::from_ron(&convert("c.sgf", &sgf, "d.ron", None).unwrap().text).unwrap();
    assert_eq!(again.puzzles, [puzzle]);
}

#[test]
fn a_format_of_another_game_is_refused() {
    let error = convert("a.sgf", SGF, "b.pdn", None).unwrap_err().to_string();
    assert_eq!(error, "go has no file ending \"pdn\"; choose from .ron, .html, .svg, .sgf");
}
