use parlour_core::*;
use parlour_diagram::{Mark, Symbol};
use parlour_kit::*;
use proptest::prelude::*;

use crate::nim::{Nim, nim};

/// 1 {main} 1 (2 {side}), then a set-up of 20 and 3.
fn annotated() -> GameTree<Nim> {
    let mut tree = GameTree::new(nim(10));
    let first = tree.add(NodeId::ROOT, Step::Move(1)).unwrap();
    let notes = tree.notes_mut(first).unwrap();
    notes.comment = "main".into();
    notes.strength = Some(Strength::Dubious);
    notes.marks.push(Mark::new("a1", Symbol::Label("A".into())));
    notes.properties.push(Property { name: "XY".into(), values: vec!["mine".into()] });
    let second = tree.add(first, Step::Move(1)).unwrap();
    let remark = tree.add(first, Step::Remark).unwrap();
    let side = tree.add(remark, Step::Move(2)).unwrap();
    tree.notes_mut(side).unwrap().comment = "side".into();
    let set_up = tree.add(second, Step::SetUp(Box::new(nim(20)))).unwrap();
    tree.add(set_up, Step::Move(3)).unwrap();
    tree
}

fn shape(tree: &GameTree<Nim>) -> String {
    let mut text = String::new();
    tree.walk(|visit| match visit {
        Visit::Enter(id, before) => {
            text += &format!("({} {:?} {:?}", before.stones, tree[id].step(), tree[id].notes);
        }
        Visit::Leave(_) => text.push(')'),
    });
    text
}

fn reloaded(session: &Session<Nim>) -> Session<Nim> {
    Save::from_ron(&Save::new(session).to_ron()).unwrap().to_session().unwrap()
}

fn size(tree: &GameTree<Nim>) -> usize {
    let mut nodes = 0;
    tree.walk(|visit| nodes += usize::from(matches!(visit, Visit::Leave(_))));
    nodes
}

#[test]
fn undo_and_redo_pass_a_set_up() {
    let mut session = Session::from_tree(annotated());
    let mut stones = Vec::new();
    while session.redo() {
        stones.push(session.game().stones);
    }
    assert_eq!(
        (session.history(), session.moves()),
        (vec!["1".into(), "1".into(), "3".into()], &[3][..])
    );
    while session.undo() {
        stones.push(session.game().stones);
    }
    assert_eq!(stones, [9, 20, 17, 20, 9, 10]);
}

#[test]
fn a_known_move_follows_its_variation() {
    let mut session = Session::from_tree(annotated());
    session.play(1).unwrap();
    assert_eq!(session.notes().comment, "main");
    session.play(2).unwrap();
    assert_eq!(session.notes().comment, "side");
    assert_eq!(shape(&session.to_tree()), shape(&annotated()));
}

#[test]
fn a_new_move_becomes_the_main_line_and_loses_nothing() {
    let mut session = Session::from_tree(annotated());
    session.play(2).unwrap();
    session.undo();
    assert_eq!(shape(&session.to_tree()), shape(&annotated()), "it was taken back");
    session.play(3).unwrap();
    let tree = session.to_tree();
    assert_eq!((Record::from_tree(&tree).moves, size(&tree)), (vec![3], size(&annotated()) + 1));
    session.keep();
    assert_eq!(Record::from_tree(&session.to_tree()).moves, [1, 1, 3]);
}

#[test]
fn a_problem_keeps_its_main_line() {
    let mut tree = annotated();
    tree.is_problem = true;
    let mut session = Session::from_tree(tree);
    session.play(3).unwrap();
    let loaded = reloaded(&session);
    assert_eq!((loaded.moves(), Record::from_tree(loaded.tree()).moves), (&[3][..], vec![1, 1, 3]));
}

#[test]
fn an_impossible_step_is_refused() {
    let mut tree = annotated();
    assert!(tree.add(NodeId::ROOT, Step::Move(4)).is_err());
    assert!(tree.add_line(NodeId::ROOT, &[3, 3, 3, 3]).is_err());
    assert!(!tree.remove(NodeId::ROOT));
    assert_eq!(shape(&tree), shape(&annotated()));
    let end = tree.add(NodeId::ROOT, Step::End(Ending::Resigned(Side::First))).unwrap();
    assert!(tree.add(end, Step::Move(1)).is_err());
    assert!(tree.remove(end) && tree.position(end).is_none());
}

#[test]
fn the_cursor_leaves_a_line_that_is_removed() {
    let mut session = Session::from_tree(annotated());
    session.go_to_ply(3).unwrap();
    let second = session.line().nth(2).unwrap();
    session.edit(|tree| tree.remove(second));
    assert_eq!((session.moves(), session.game().stones), (&[1][..], 9));
    assert!(session.go_to(second).is_err());
}

#[test]
fn a_save_of_deeply_nested_variations_is_flat_and_linear() {
    let mut tree = GameTree::new(nim(10));
    let mut last = NodeId::ROOT;
    for _ in 0..20_000 {
        tree.add_unchecked(last, Step::Move(1));
        last = tree.add_unchecked(last, Step::Remark);
    }
    let session = Session::from_tree(tree);
    assert!(Save::new(&session).to_ron().len() < 2_000_000);
    assert_eq!(size(reloaded(&session).tree()), 40_001);
}

#[test]
fn a_save_that_refers_to_nothing_is_refused() {
    for (field, wanted) in [
        ("variations: [(from: (0, 5), moves: [])]", "variation 1: there is no step 5 of line 0"),
        (
            "variations: [(from: (1, 1), moves: [\"1\"])]",
            "variation 1: there is no step 1 of line 1",
        ),
        ("variations: [(from: (0, 1), moves: [\"9\"])]", "variation 1, move 1 (9): "),
        ("notes: {2: (comment: \"x\")}", "there is no step 2 of line 0"),
        ("at: Some((3, 0))", "there is no step 0 of line 3"),
    ] {
        let text = format!("(version: 2, game: \"nim\", start: \"10\", moves: [\"1\"], {field})");
        let error = Save::from_ron(&text).unwrap().to_session::<Nim>().unwrap_err().to_string();
        assert!(error.starts_with(wanted), "{error}");
    }
}

proptest! {
    #[test]
    fn no_play_loses_a_note_and_a_save_holds_it_all(actions in prop::collection::vec(0..9u8, 0..40)) {
        let mut session = Session::from_tree(annotated());
        for action in actions {
            match action {
                0 | 4 => _ = session.undo(),
                1..=3 => _ = session.play(action),
                5 => _ = session.redo(),
                6 => session.end(Ending::Resigned(Side::First)).unwrap(),
                7 => session.keep(),
                _ => session.rewind(),
            }
            prop_assert_eq!(&session.tree().position(session.node()).unwrap(), session.game());
        }
        let (saved, loaded) = (shape(&session.to_tree()), reloaded(&session));
        prop_assert!(["main", "side", "mine", "stones: 20"].iter().all(|kept| saved.contains(kept)));
        prop_assert_eq!(shape(loaded.tree()), saved);
        prop_assert_eq!((loaded.history(), loaded.status()), (session.history(), session.status()));
    }
}
