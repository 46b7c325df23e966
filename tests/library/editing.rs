//! The editor's model, and saving from it.

use parlour::diagram::Symbol;
use parlour::editor::{Command, Editor, Field};
use parlour::trainer::{Fault, PuzzleId, Store};
use parlour::{Context, Manuscript, Options};

use crate::{empty_store, puzzle};

fn all(editor: &mut Editor, commands: impl IntoIterator<Item = Command>) {
    commands.into_iter().for_each(|command| drop(editor.handle(command).unwrap()));
}

fn place(piece: &str, places: &str) -> Command {
    Command::Place(piece.into(), places.split(' ').map(String::from).collect())
}

fn blank_go() -> Editor {
    let context = Context::new(Options::new().with("size", "5"), 0);
    Editor::blank(parlour::games(), "go", context).unwrap()
}

#[test]
fn a_draft_that_is_not_yet_legal_comes_back_whole() {
    let mut editor = blank_go();
    all(
        &mut editor,
        [place("white", "A1"), place("black", "A2 B1"), Command::Start("white".into())],
    );
    assert!(editor.to_puzzle().is_err() && !editor.is_saved());
    let kept = Manuscript::from_ron(&editor.manuscript().to_ron()).unwrap();
    let mut back = Editor::resume(parlour::games(), kept, Context::default()).unwrap();
    assert_eq!(back.view(), editor.view());
    all(&mut back, [Command::Remove(vec!["B1".into()])]);
    assert_eq!(back.to_puzzle().unwrap().position, "...../...../...../X..../O.... w");
}

#[test]
fn a_command_that_fails_changes_nothing_and_undo_takes_back_a_stone() {
    let mut editor = blank_go();
    let empty = editor.view();
    assert!(editor.handle(place("black", "A1 Z9")).is_err());
    assert_eq!(editor.view(), empty);
    all(&mut editor, [place("black", "A1"), Command::Undo]);
    assert_eq!(editor.view(), empty);
}

#[test]
fn a_note_on_a_shared_move_reaches_every_line_through_it() {
    let mut editor = blank_go();
    let play = |mv: &str| Command::Type(mv.into());
    all(&mut editor, [play("c3"), play("c2"), Command::EndLine(true, "Yes".into())]);
    all(&mut editor, [Command::OpenLine(0, 1), Command::Note("Centre".into())]);
    all(&mut editor, [Command::Draw("b2".into(), Some(Symbol::Cross)), play("d3")]);
    all(&mut editor, [Command::EndLine(false, "No".into())]);
    let lines = editor.to_puzzle().unwrap().lines;
    for (line, moves) in lines.iter().zip(["C3 C2", "C3 D3"]) {
        let first = line.moves.steps().next().unwrap();
        assert_eq!(line.moves.join(" "), moves);
        assert_eq!((first.comment.as_str(), first.marks[0].place.as_str()), ("Centre", "B2"));
    }
}

fn two_editors(store: &mut Store) -> (PuzzleId, Editor, Editor) {
    let id = store.add(&puzzle(0, 1)).unwrap();
    let open = || store.edit(id, Context::default()).unwrap();
    (id, open(), open())
}

fn text(field: Field, text: &str) -> Command {
    Command::Text(field, text.into())
}

#[test]
fn two_editors_changes_to_different_parts_are_both_kept() {
    let (mut store, _folder) = empty_store();
    let (id, mut first, mut later) = two_editors(&mut store);
    let line = |mv: &str| [Command::Play(mv.into()), Command::EndLine(false, String::new())];
    all(&mut first, line("a4-b4").into_iter().chain([text(Field::Title, "First")]));
    all(&mut later, line("b4-c4").into_iter().chain([text(Field::Author, "Later")]));
    assert!(store.save(&mut first, false).unwrap().merged.is_empty());
    assert_eq!(store.save(&mut later, false).unwrap().merged, ["title", "lines"]);
    let stored = store.puzzle(id).unwrap();
    assert_eq!((&*stored.title, &*stored.author, stored.lines.len()), ("First", "Later", 3));
    assert!(first.is_saved() && later.is_saved());
}

#[test]
fn a_clash_saves_nothing_until_it_is_overruled_and_then_hands_the_other_version_back() {
    let (mut store, _folder) = empty_store();
    let (id, mut first, mut later) = two_editors(&mut store);
    all(&mut first, [text(Field::Title, "First")]);
    all(&mut later, [text(Field::Title, "Later")]);
    store.save(&mut first, false).unwrap();
    let error = store.save(&mut later, false).unwrap_err();
    assert_eq!(error.cause_as(), Some(&Fault::Changed(id, vec!["title"])));
    assert!(!later.is_saved() && store.puzzle(id).unwrap().title == "First");
    assert_eq!(store.save(&mut later, true).unwrap().overruled.unwrap().title, "First");
    assert_eq!(store.puzzle(id).unwrap().title, "Later");
}

#[test]
fn a_puzzle_that_was_removed_meanwhile_is_saved_anew() {
    let (mut store, _folder) = empty_store();
    let (id, mut editor, _) = two_editors(&mut store);
    all(&mut editor, [text(Field::Title, "Mine")]);
    store.remove(&[id]).unwrap();
    let saved = store.save(&mut editor, false).unwrap();
    assert_eq!((saved.removed, store.puzzle(saved.id).unwrap().title), (Some(id), "Mine".into()));
}
