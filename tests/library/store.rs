use std::fs;

use parlour::trainer::{Fault, PuzzleId, Store};
use parlour::{Pack, Result};
use tempfile::TempDir;

use crate::{empty_store, open, puzzle};

const GAME: &str = "solitaire-chess";

fn fault<T>(result: Result<T>) -> Fault {
    result.err().unwrap().cause_as::<Fault>().unwrap().clone()
}

#[test]
fn any_text_stays_text() {
    let (mut store, _folder) = empty_store();
    for (number, text) in
        ["'); DROP TABLE puzzle; --", "碁 \"\\ %_", "اللعب", "1e5"].into_iter().enumerate()
    {
        let mut puzzle = puzzle(number, 1);
        (puzzle.title, puzzle.author) = (format!("{text}\0\n"), text.into());
        let id = store.add(&puzzle).unwrap();
        assert_eq!(store.puzzle(id).unwrap(), puzzle);
        assert_eq!(store.list(GAME).unwrap()[number].title, puzzle.title);
        assert_eq!(store.add_profile(text).unwrap(), store.profile(text).unwrap());
    }
}

#[test]
fn profiles_differ_by_more_than_letter_case() {
    let (mut store, _folder) = empty_store();
    let profile = store.add_profile(" Éva ").unwrap();
    assert_eq!(fault(store.add_profile("éVA")), Fault::ProfileExists("Éva".into()));
    for bad in ["", " ", "a\nb", "\u{1b}[2J", &"x".repeat(101)] {
        assert_eq!(fault(store.add_profile(bad)), Fault::BadName);
    }
    store.remove_profile(&profile).unwrap();
    assert_eq!(fault(store.remove_profile(&profile)), Fault::NoProfile("Éva".into()));
}

#[test]
fn a_duplicate_is_found_however_it_is_spelt() {
    let (mut store, _folder) = empty_store();
    let (first, second) = (store.add(&puzzle(0, 1)).unwrap(), store.add(&puzzle(1, 1)).unwrap());
    let mut twin = puzzle(0, 3);
    (twin.position, twin.side) = (format!(" {} ", twin.position.to_lowercase()), String::new());
    assert_eq!(fault(store.add(&twin)), Fault::Duplicate(first));
    assert_eq!(fault(store.replace(second, &twin)), Fault::Duplicate(first));
    store.replace(first, &twin).unwrap();
    assert_eq!(store.puzzle(first).unwrap().level, 3);
}

#[test]
fn removal_is_whole_or_nothing_and_ids_are_not_reused() {
    let (mut store, _folder) = empty_store();
    let id = store.add(&puzzle(0, 1)).unwrap();
    assert_eq!(fault(store.remove(&[id, PuzzleId(99)])), Fault::NoPuzzle(PuzzleId(99)));
    store.remove(&[id]).unwrap();
    assert_ne!(store.add(&puzzle(0, 1)).unwrap(), id);
}

#[test]
fn a_removed_bundled_puzzle_stays_away() {
    let folder = TempDir::new().unwrap();
    let open = || Store::open(folder.path().join("store"), parlour::games()).unwrap();
    let bundled = open().list(GAME).unwrap();
    assert!(bundled.len() >= 60);
    open().remove(&[bundled[0].id]).unwrap();
    assert_eq!(open().list(GAME).unwrap(), bundled[1..]);
}

#[test]
fn an_import_walks_folders_and_reports_each_bad_file() {
    let (mut store, folder) = empty_store();
    let inbox = folder.path().join("inbox");
    fs::create_dir_all(inbox.join("deeper")).unwrap();
    let (mut untitled, mut unplayable) = (puzzle(1, 2), puzzle(2, 1));
    untitled.title.clear();
    unplayable.lines[0].moves = vec!["a1-a2"].into();
    fs::write(inbox.join("a.ron"), Pack::new("", vec![puzzle(0, 1), unplayable]).to_ron()).unwrap();
    fs::write(inbox.join("deeper/B.RON"), Pack::new("", vec![puzzle(0, 1), untitled]).to_ron())
        .unwrap();
    fs::write(inbox.join("cut.ron"), "(version: 1, puzz").unwrap();
    fs::write(inbox.join("notes.txt"), "not a puzzle").unwrap();

    let import = store.import(&[&inbox], None, |_| ()).unwrap();
    assert_eq!((import.added.len(), import.duplicates), (2, 1));
    let faults: Vec<_> = import.faults.iter().map(ToString::to_string).collect();
    assert!(
        faults.len() == 2 && faults[0].contains("a.ron, record 2") && faults[1].contains("cut.ron")
    );
    let listed: Vec<_> =
        store.list(GAME).unwrap().into_iter().map(|it| (it.title, it.level)).collect();
    assert_eq!(listed, [("Number 0".into(), 1), ("B 2".into(), 2)]);
}

#[test]
fn an_import_names_its_collection_and_keeps_a_books_order() {
    let (mut store, folder) = empty_store();
    let book = folder.path().join("Cho");
    fs::create_dir(&book).unwrap();
    let write = |name: &str, number: usize| {
        let mut untitled = puzzle(number, 1);
        untitled.title.clear();
        fs::write(book.join(name), Pack::new("", vec![untitled]).to_ron()).unwrap();
        book.join(name)
    };
    let (files, lone) = ([write("a.ron", 1), write("b.ron", 2)], write("c.ron", 3));
    store.import(&files, None, |_| ()).unwrap();
    store.import(&[lone], None, |_| ()).unwrap();
    drop([write("10.ron", 10), write("9.ron", 9)]);
    store.import(&[&book], None, |_| ()).unwrap();
    let listed = store.list(GAME).unwrap().into_iter();
    let listed: Vec<_> = listed.map(|it| format!("{}: {}", it.collection, it.title)).collect();
    assert_eq!(listed, ["Cho: a", "Cho: b", "c: c", "Cho: Cho #9", "Cho: Cho #10"]);
}

#[cfg(unix)]
#[test]
fn an_import_opens_no_special_file_and_follows_no_link_for_ever() {
    let (mut store, folder) = empty_store();
    let inbox = folder.path().join("inbox");
    fs::create_dir(&inbox).unwrap();
    fs::write(inbox.join("z.ron"), Pack::new("", vec![puzzle(0, 1)]).to_ron()).unwrap();
    std::os::unix::fs::symlink(&inbox, inbox.join("again")).unwrap();
    std::os::unix::fs::symlink("/dev/zero", inbox.join("endless.ron")).unwrap();
    let import = store.import(&[&inbox], None, |_| ()).unwrap();
    assert_eq!((import.added.len(), import.duplicates, import.faults.len()), (1, 0, 1));
    assert!(import.faults[0].to_string().ends_with("endless.ron: this is not a regular file"));
}

#[test]
fn an_import_that_fails_part_way_adds_nothing() {
    let (mut store, folder) = empty_store();
    let pack = folder.path().join("pack.ron");
    fs::write(&pack, Pack::new("", (0..50).map(|it| puzzle(it, 1)).collect()).to_ron()).unwrap();
    let saboteur = rusqlite::Connection::open(folder.path().join("store")).unwrap();
    let trigger = "CREATE TRIGGER halt BEFORE INSERT ON puzzle WHEN new.title = 'Number 40'
                   BEGIN SELECT raise(FAIL, 'halted'); END";
    saboteur.execute_batch(trigger).unwrap();
    assert!(store.import(&[&pack], None, |_| ()).is_err());
    assert_eq!(store.list(GAME).unwrap(), []);
}

#[test]
fn several_connections_create_and_share_one_store() {
    let folder = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        for first in [0, 10, 20, 30] {
            let folder = &folder;
            scope.spawn(move || {
                let mut store = open(folder).unwrap();
                (first..first + 10).for_each(|number| _ = store.add(&puzzle(number, 1)).unwrap());
            });
        }
    });
    assert_eq!(open(&folder).unwrap().list(GAME).unwrap().len(), 40);
}

#[test]
fn a_newer_foreign_or_damaged_store_is_reported_and_left_untouched() {
    let sql = |statement: &'static str| {
        move |path: &std::path::Path| {
            rusqlite::Connection::open(path).unwrap().execute_batch(statement).unwrap()
        }
    };
    let overwrite = |range: std::ops::Range<usize>| {
        move |path: &std::path::Path| {
            let mut bytes = fs::read(path).unwrap();
            bytes[range.clone()].fill(0x55);
            fs::write(path, bytes).unwrap();
        }
    };
    let assert_refused = |spoil: &dyn Fn(&std::path::Path), wanted: &str| {
        let (store, folder) = empty_store();
        drop(store);
        let path = folder.path().join("store");
        spoil(&path);
        let before = fs::read(&path).unwrap();
        let error = open(&folder).and_then(|mut store| store.add_profile("Ada")).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
        assert!(fs::read(&path).unwrap() == before);
    };
    assert_refused(&sql("PRAGMA user_version = 99"), "version 99");
    assert_refused(&sql("PRAGMA application_id = 7"), "not a Parlour store");
    assert_refused(&sql("DROP TABLE profile"), "damaged");
    assert_refused(&overwrite(0..100), "damaged");
    assert_refused(&overwrite(8 * 4096..9 * 4096), "damaged");
}

#[test]
fn a_problem_with_no_level_gets_an_estimate_that_locks_nothing() {
    let folder = TempDir::new().unwrap();
    let coach = parlour::Coach::new().with_estimate(|_| 1480.0);
    let kit = parlour::go::kit().with_pack("(version: 2, puzzles: [])");
    let games = parlour::any::Games::new().with(kit.with_coach(coach));
    let mut store = Store::open(folder.path().join("store"), games).unwrap();
    for (size, level) in [(5, None), (6, Some(1)), (7, Some(2))] {
        let file = folder.path().join("problem.sgf");
        fs::write(&file, format!("(;SZ[{size}]AB[ab]AW[aa];B[ba]C[RIGHT])")).unwrap();
        store.import(&[file], level, |_| ()).unwrap();
    }
    let ada = store.add_profile("Ada").unwrap();
    let levels = |store: &Store| {
        let entries = store.entries(&ada, "go").unwrap().into_iter();
        entries.map(|it| (it.listing.level, it.is_open)).collect::<Vec<_>>()
    };
    assert_eq!(levels(&store), [(1, true), (2, false), (3, true)]);

    let mut graded = store.puzzle(PuzzleId(1)).unwrap();
    graded.level = 4;
    store.replace(PuzzleId(1), &graded).unwrap();
    assert_eq!(levels(&store)[2], (4, false));
}
