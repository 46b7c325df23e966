use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parlour::trainer::{Grade, Profile, PuzzleId, Store};
use tempfile::TempDir;

use crate::{empty_store, puzzle};

const GAME: &str = "solitaire-chess";
const DAY: u64 = 86_400;

struct Course {
    store: Store,
    ada: Profile,
    ids: Vec<PuzzleId>,
    _folder: TempDir,
}

fn at(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds)
}

impl Course {
    fn of(levels: &[u8]) -> Course {
        let (mut store, _folder) = empty_store();
        let add = |(number, &level)| store.add(&puzzle(number, level)).unwrap();
        let ids = levels.iter().enumerate().map(add).collect();
        Course { ada: store.add_profile("Ada").unwrap(), store, ids, _folder }
    }

    fn level_after(&mut self, index: usize, grade: Grade, time: u64) -> u8 {
        self.store.record(&self.ada, self.ids[index], grade, at(time)).unwrap().level
    }

    fn next(&self, time: u64) -> Option<usize> {
        let id = self.store.next_puzzle(&self.ada, GAME, &[], at(time)).unwrap()?;
        self.ids.iter().position(|&other| other == id)
    }

    fn due(&self, index: usize) -> Option<u64> {
        let due = self.store.entries(&self.ada, GAME).unwrap()[index].due?;
        Some(due.duration_since(UNIX_EPOCH).unwrap().as_secs())
    }
}

#[test]
fn each_fifteen_new_puzzles_raise_the_level() {
    let mut course = Course::of(&[1; 40]);
    for index in 0..30 {
        let level = 1 + (index as u8 + 1) / 15;
        assert_eq!(course.level_after(index, Grade::Solved, 0), level);
        assert_eq!(course.level_after(index, Grade::Solved, 0), level, "a repeat does not count");
    }
    let bob = course.store.add_profile("Bob").unwrap();
    assert_eq!(course.store.standing(&bob, GAME).unwrap().level, 1);
    assert_eq!(course.store.standing(&course.ada, GAME).unwrap().attempts, 60);
}

#[test]
fn solving_all_that_are_open_raises_the_level_and_opens_more() {
    let mut course = Course::of(&[1, 1, 2, 4]);
    assert_eq!(course.level_after(0, Grade::Helped, 0), 1);
    assert_eq!(course.level_after(1, Grade::Missed, 0), 1);
    assert_eq!(course.next(1), Some(1), "level 2 is not open");
    assert_eq!(course.level_after(1, Grade::Solved, 1), 2);
    assert_eq!(course.next(2), Some(2));
    assert_eq!(course.level_after(2, Grade::Solved, 2), 4, "an empty level is passed");
}

#[test]
fn a_missed_puzzle_comes_back_at_growing_intervals_until_it_is_learnt() {
    let mut course = Course::of(&[1, 1]);
    course.level_after(0, Grade::Missed, 0);
    course.level_after(0, Grade::Solved, 5);
    assert_eq!((course.next(599), course.next(600)), (Some(1), Some(0)));
    let (mut now, mut waits) = (600, Vec::new());
    course.level_after(0, Grade::Solved, now);
    while let Some(due) = course.due(0) {
        waits.push((due - now) / DAY);
        now = due;
        course.level_after(0, Grade::Solved, now);
    }
    assert_eq!(waits, [1, 3, 7, 21, 60]);
    course.level_after(0, Grade::Missed, now);
    assert_eq!(course.due(0), Some(now + 600));
}

#[test]
fn removing_puzzles_keeps_the_level() {
    let mut course = Course::of(&[1, 2]);
    course.level_after(0, Grade::Solved, 0);
    course.store.remove(&course.ids).unwrap();
    let standing = course.store.standing(&course.ada, GAME).unwrap();
    assert_eq!((standing.level, standing.solved, standing.attempts), (2, 0, 0));
}
