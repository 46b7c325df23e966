//! How a release's bundled puzzles reach a store that is in use.

use std::time::UNIX_EPOCH;

use parlour::any::Games;
use parlour::trainer::{Fault, Grade, PuzzleId, Store};
use parlour::{Pack, Puzzle};
use tempfile::TempDir;

use crate::{fixture, puzzle};

const GAME: &str = "solitaire-chess";

fn try_open(folder: &TempDir, puzzles: &[Puzzle]) -> parlour::Result<Store> {
    let pack = Pack::new("Course", puzzles.to_vec()).to_ron();
    let kit = parlour::solitaire_chess::kit().with_pack(pack.leak());
    Store::open(folder.path().join("store"), Games::new().with(kit))
}

fn open(folder: &TempDir, puzzles: &[Puzzle]) -> Store {
    try_open(folder, puzzles).unwrap()
}

fn listed(store: &Store) -> Vec<(i64, String)> {
    let listings = store.list(GAME).unwrap().into_iter();
    listings.map(|it| (it.id.0, it.title)).collect()
}

fn moved(original: &Puzzle, number: usize) -> Puzzle {
    let mut moved = puzzle(number, 1);
    moved.title.clone_from(&original.title);
    moved
}

#[test]
fn new_and_corrected_puzzles_arrive_and_ids_attempts_edits_and_removals_stay() {
    let folder = TempDir::new().unwrap();
    let mut course: Vec<_> = (0..5).map(|number| puzzle(number, 1)).collect();
    let mut store = open(&folder, &course);
    let ada = store.add_profile("Ada").unwrap();
    store.record(&ada, PuzzleId(2), Grade::Solved, UNIX_EPOCH).unwrap();
    let mut mine = course[2].clone();
    mine.title = "Mine".into();
    store.replace(PuzzleId(3), &mine).unwrap();
    store.remove(&[PuzzleId(4), PuzzleId(5)]).unwrap();

    course.iter_mut().for_each(|it| it.comment = "Corrected".into());
    (course[1], course[4]) = (moved(&course[1], 11), moved(&course[4], 14));
    course.insert(0, puzzle(9, 1));
    let store = open(&folder, &course);
    let titles = [(6, "Number 9"), (1, "Number 0"), (2, "Number 1"), (3, "Mine")];
    assert_eq!(listed(&store), titles.map(|(id, title)| (id, title.to_owned())));
    let stored = [1, 2, 3].map(|id| store.puzzle(PuzzleId(id)).unwrap());
    assert_eq!(stored, [course[1].clone(), course[2].clone(), mine]);
    assert!(store.course(&ada, GAME).unwrap().entry(PuzzleId(2)).unwrap().is_solved);
    assert!(store.list(GAME).unwrap().iter().all(|it| it.collection == "Course"));
}

/// The first release made this store. Card 1 was solved, card 2 was edited, and all the puzzles
/// after card 4 were removed.
#[test]
fn a_store_of_version_1_knows_which_bundled_puzzles_were_edited_or_removed() {
    let folder = TempDir::new().unwrap();
    std::fs::copy(fixture("trainer/bundled-v1.sqlite"), folder.path().join("store")).unwrap();
    let store = open(&folder, &[]);
    let old = [1, 2, 3, 4].map(|id| store.puzzle(PuzzleId(id)).unwrap());
    let mut course = old.to_vec();
    course.iter_mut().for_each(|it| it.comment = "Corrected".into());
    course[2] = moved(&course[2], 3);
    course.extend([puzzle(5, 1), puzzle(6, 1)]);
    course[4].title = "Card 5".into();

    let store = open(&folder, &course);
    let stored = [1, 2, 3, 4].map(|id| store.puzzle(PuzzleId(id)).unwrap());
    assert_eq!(stored.each_ref(), [&course[0], &old[1], &course[2], &course[3]]);
    assert_eq!(listed(&store)[4..], [(201, "Number 6".to_owned())]);
    let standing = store.standing(&store.profile("Ada").unwrap(), GAME).unwrap();
    assert_eq!((standing.solved, standing.attempts), (1, 2));
}

/// SQLite opens a file read-only if its header names a later format for writing.
fn make_read_only(folder: &TempDir) -> Vec<u8> {
    let path = folder.path().join("store");
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[18] = 3;
    std::fs::write(path, &bytes).unwrap();
    bytes
}

#[test]
fn a_read_only_store_opens_with_the_bundled_puzzles_that_it_has() {
    let folder = TempDir::new().unwrap();
    drop(open(&folder, &[puzzle(0, 1)]));
    let before = make_read_only(&folder);
    assert_eq!(listed(&open(&folder, &[puzzle(0, 1), puzzle(1, 1)])).len(), 1);
    assert!(std::fs::read(folder.path().join("store")).unwrap() == before);
}

#[test]
fn a_store_that_cannot_take_its_first_bundled_puzzles_is_an_error() {
    let folder = TempDir::new().unwrap();
    drop(open(&folder, &[]));
    make_read_only(&folder);
    let error = try_open(&folder, &[puzzle(0, 1)]).err().unwrap();
    assert_eq!(error.cause_as(), Some(&Fault::ReadOnly));
}

#[test]
fn a_dropped_puzzle_goes_unless_it_was_tried_or_edited_and_may_return() {
    let folder = TempDir::new().unwrap();
    let course: Vec<_> = (0..4).map(|number| puzzle(number, 1)).collect();
    let mut store = open(&folder, &course);
    let ada = store.add_profile("Ada").unwrap();
    store.record(&ada, PuzzleId(2), Grade::Missed, UNIX_EPOCH).unwrap();
    store.replace(PuzzleId(3), &puzzle(2, 2)).unwrap();
    let ids = |store| listed(&store).into_iter().map(|(id, _)| id).collect::<Vec<_>>();
    assert_eq!(ids(open(&folder, &course[..1])), [1, 2, 3]);
    assert_eq!(ids(open(&folder, &course)), [1, 2, 5, 3]);
}
