use parlour_core::{Options, Side};
use parlour_diagram::{Mark, Symbol};
use parlour_go::{Go, Sgf};
use parlour_kit::{Ending, Format, GameTree, NodeId, Property, Save, Session, Strength};

use crate::sgf_problems::BOOK;
use crate::sgf_reading::{CLUB, record, records};

fn tree(bytes: impl AsRef<[u8]>, number: usize) -> GameTree<Go> {
    Sgf.read_tree(bytes.as_ref(), number, &Options::new()).unwrap()
}

/// What is written after the size of the board, on one line.
fn body(tree: &GameTree<Go>) -> String {
    let written = Sgf.write_tree(tree).unwrap();
    assert_eq!(written.dropped, [""; 0]);
    written.text.split_once("SZ[5]").unwrap().1.replace('\n', "")
}

fn after_moves(bytes: &[u8], number: usize, ply: usize, moves: &str) -> Session<Go> {
    let mut session = Session::from_tree(tree(bytes, number));
    session.go_to_ply(ply).unwrap();
    moves.split_whitespace().for_each(|mv| session.play(mv.parse().unwrap()).unwrap());
    session
}

#[test]
fn a_tree_and_its_save_lose_nothing() {
    for rest in [
        "C[a \\] b];B[aa]TE[2]LB[bb:A][cc:x:y]TR[aa]SQ[bb]CR[cc]MA[dd]BL[29.5]XY[1][2]C[Good.])",
        "PB[Ann]ZZ[own]ST[2];B[aa]N[name];C[An aside.];W[bb]DO[](;B[cc]BM[1])(;B[dd]IT[];W[]))",
        ";B[aa];W[bb];AE[aa]AW[cc]PL[W]C[Suppose so.];W[dd];W[ee])",
        ";B[aa](;W[aa]C[Illegal.];B[cc](;W[dd])(;W[ee]))(;W[bb];B[zz]C[Off the board.]))",
        "RE[B+F];B[aa];W[aa]C[Forfeit.])",
        "KM[lots]TR[nowhere];B[aa];W[];B[]TB[bb])",
        "RE[W+R];B[aa](;W[bb])(;W[cc];XP[result:B+R]))",
    ] {
        let read = tree(format!("(;SZ[5]{rest}"), 1);
        let sorted = |text: &str| {
            let mut parts: Vec<_> = text.split_inclusive(']').map(String::from).collect();
            parts.sort();
            parts
        };
        let written = body(&read);
        assert_eq!(sorted(&written), sorted(rest), "{written}");
        let save = Save::from_ron(&Save::new(&Session::from_tree(read)).to_ron()).unwrap();
        assert_eq!(body(&save.to_session::<Go>().unwrap().to_tree()), written);
    }
}

#[test]
fn notes_are_typed() {
    let read = tree("(;SZ[5];B[aa]BM[2]L[bb]BL[9]C[Oh.])", 1);
    let notes = &read[read[NodeId::ROOT].children()[0]].notes;
    assert_eq!((&*notes.comment, notes.strength), ("Oh.", Some(Strength::Blunder)));
    assert_eq!(notes.marks, [Mark::new("B4", Symbol::Label("a".into()))]);
    assert_eq!(notes.properties, [Property { name: "BL".into(), values: vec!["9".into()] }]);
}

#[test]
fn an_edited_property_cannot_add_moves() {
    let mut edited = tree("(;SZ[5])", 1);
    for (name, value) in [("B", "aa"), ("X];B[aa", ""), ("XX", "];B[aa"), ("unplayed", ")(;B[aa]")]
    {
        let property = Property { name: name.into(), values: vec![value.into()] };
        edited.notes_mut(NodeId::ROOT).unwrap().properties.push(property);
    }
    let written = Sgf.write_tree(&edited).unwrap();
    assert_eq!((written.dropped.len(), records(&written.text).len()), (3, 1));
    assert!(record(written.text).moves.is_empty());
}

#[test]
fn play_goes_on_beside_an_illegal_move_and_an_ending() {
    let mut session = after_moves(b"(;SZ[5];B[aa];W[aa]C[Forfeit.])", 1, 1, "C3");
    session.end(Ending::Resigned(Side::First)).unwrap();
    assert_eq!(body(&session.to_tree()), "RE[W+R];B[aa](;W[cc])(;W[aa]C[Forfeit.]))");
}

#[test]
fn replacing_a_record_leaves_the_other_bytes() {
    let gbk: &[u8] = b"(;SZ[9]CA[GBK]C[\xBA\xDA\xCF\xC8];B[aa])\r\n";
    let damaged: &[u8] = b"(;SZ[9]CA[UTF-8]C[\xE5\xB1];B[zz])\n";
    let marked = format!("\u{FEFF}Dear Zoë (hi),\n{CLUB}");
    for (before, own, number, after) in [
        (gbk, gbk, 2, gbk),
        (damaged, &b"(;SZ[9]C[mine];B[aa])"[..], 2, damaged),
        (marked.as_bytes(), b"(;SZ[9]C[mine];B[aa]", 3, CLUB.as_bytes()),
    ] {
        let bytes = [before, own, after].concat();
        let session = after_moves(&bytes, number, 1, "E5");
        let replaced = Sgf.replace(&bytes, number, &session.to_tree()).unwrap();
        assert!(
            replaced.bytes.starts_with(before)
                && replaced.bytes.ends_with(after)
                && replaced.dropped.is_empty()
        );
        let read = tree(&replaced.bytes, number);
        assert_eq!(read.main_line().count(), 3);
        assert_eq!(read[NodeId::ROOT].notes.comment, session.tree()[NodeId::ROOT].notes.comment);
    }
}

#[test]
fn text_that_the_encoding_lacks_is_kept() {
    let latin1 = b"(;SZ[5]CA[latin1](;C[caf\xE9]AB[aa]AW[bb])(;AB[cc]AW[dd]))";
    let mut second = tree(latin1, 2);
    second.notes_mut(NodeId::ROOT).unwrap().comment = "黑先".into();
    let bytes = Sgf.replace(latin1, 2, &second).unwrap().bytes;
    assert_eq!(
        [1, 2].map(|number| tree(&bytes, number)[NodeId::ROOT].notes.comment.clone()),
        ["café", "黑先"]
    );
}

#[test]
fn a_problem_of_a_book_is_replaced_in_its_place() {
    for number in 1..=3 {
        let session = after_moves(BOOK.as_bytes(), number, 1, "A1");
        let text = String::from_utf8(
            Sgf.replace(BOOK.as_bytes(), number, &session.to_tree()).unwrap().bytes,
        )
        .unwrap();
        assert_eq!(
            ["SZ[", "US[", "A preface", "GM["].map(|it| text.matches(it).count()),
            [1, 1, 1, 0],
            "{text}"
        );
        let plies: Vec<_> = records(&text).into_iter().map(|it| it.unwrap().moves.len()).collect();
        assert_eq!(plies, [1, 2, 3].map(|other| 1 + usize::from(other == number)));
    }
}
