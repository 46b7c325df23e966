//! The model of a sitting, and ratings.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parlour::any::Games;
use parlour::trainer::sitting::{Command, Event, Sitting};
use parlour::trainer::{Grade, PuzzleId, Rating, Run, Selection, Store};
use parlour::{Context, Line, Puzzle, exercise};
use tempfile::TempDir;

use crate::puzzle;

const GAME: &str = "solitaire-chess";

struct Lesson {
    store: Store,
    sitting: Sitting,
    now: SystemTime,
    _folder: TempDir,
}

impl Lesson {
    fn of(count: usize, adjust: impl Fn(usize, &mut Puzzle)) -> Lesson {
        let _folder = TempDir::new().unwrap();
        let kit = parlour::solitaire_chess::kit().with_pack("(version: 2, puzzles: [])");
        let mut store = Store::open(_folder.path().join("store"), Games::new().with(kit)).unwrap();
        for number in 0..count {
            let mut puzzle = puzzle(number, 1);
            puzzle.lines.push(Line::wrong(vec!["b1-a1".into()], ""));
            adjust(number, &mut puzzle);
            store.add(&puzzle).unwrap();
        }
        let ada = store.add_profile("Ada").unwrap();
        let sitting = Sitting::new(&store, ada, GAME, Context::default()).unwrap();
        Lesson { store, sitting, now: UNIX_EPOCH, _folder }
    }

    fn send(&mut self, command: Command) -> Vec<Event> {
        self.sitting.handle(&mut self.store, command, self.now).unwrap()
    }

    fn next(&mut self) -> i64 {
        self.send(Command::Next);
        self.sitting.view(self.now).listing.unwrap().id.0
    }

    fn answer(&mut self, is_right: bool) -> Vec<Event> {
        let lines = &self.sitting.exercise().unwrap().puzzle().lines;
        let mv = lines[usize::from(!is_right)].moves[0].clone();
        self.send(Command::Exercise(exercise::Command::Play(mv)))
    }
}

/// The expected values were worked out apart, from the formulas of Glicko-2.
#[test]
fn a_first_try_is_a_game_of_glicko_2() {
    let (learner, puzzle) = Rating::of_newcomer(1).after(Rating::of_estimate(1200), true);
    assert_eq!((learner.rounded(), puzzle.rounded()), (1235, 1094));
}

#[test]
fn the_next_puzzle_follows_the_learners_rating_and_only_first_tries_are_rated() {
    let mut lesson = Lesson::of(16, |number, it| it.rating = Some(2000 - 100 * number as u16));
    let rating = |lesson: &mut Lesson| {
        lesson.next();
        lesson.sitting.view(UNIX_EPOCH).listing.unwrap().rating
    };
    assert_eq!(rating(&mut lesson), 900);
    lesson.answer(true);
    let (id, harder) = (PuzzleId(12), rating(&mut lesson));
    assert!(harder > 900 && lesson.store.listing(id).unwrap().rating < 900);
    lesson.answer(false);
    lesson.send(Command::Exercise(exercise::Command::Retry));
    let retried = lesson.answer(true).pop();
    assert_eq!(retried, Some(Event::Recorded { grade: Grade::Solved, rating_change: 0 }));
    assert!(rating(&mut lesson) < harder);

    let ada = lesson.sitting.profile().clone();
    assert_eq!(lesson.store.set_level(&ada, GAME, 4).unwrap().rating, 1800);
    assert_eq!(rating(&mut lesson), 1800);
}

#[test]
fn a_missed_puzzle_comes_back_mirrored() {
    let mut lesson = Lesson::of(3, |_, _| ());
    let missed = lesson.next();
    lesson.answer(false);
    assert_ne!(lesson.next(), missed);
    lesson.answer(true);
    lesson.now += Duration::from_secs(600);
    assert_eq!(lesson.next(), missed);
    assert!(lesson.sitting.view(lesson.now).is_varied);
    assert_ne!(lesson.sitting.exercise().unwrap().puzzle().lines[0].moves[0], "a1-b1");
    lesson.answer(true);
    assert_eq!(lesson.sitting.view(lesson.now).solved, 2);
}

#[test]
fn a_theme_is_trained_alone_and_found_weak() {
    let mut lesson =
        Lesson::of(8, |number, it| it.themes = vec![["fork", "long-way"][number % 2].into()]);
    let mut selection = Selection::default();
    selection.theme = Some("pin".into());
    let unknown =
        lesson.sitting.handle(&mut lesson.store, Command::Select(selection.clone()), UNIX_EPOCH);
    assert!(unknown.unwrap_err().to_string().ends_with("choose from fork, long-way"));
    selection.theme = Some("Long way".into());
    lesson.send(Command::Select(selection));
    for is_right in [false, true, false] {
        assert_eq!(lesson.next() % 2, 0);
        lesson.answer(is_right);
    }
    let course = lesson.store.course(lesson.sitting.profile(), GAME).unwrap();
    let weak: Vec<_> =
        course.weak_themes().into_iter().map(|it| (it.name, it.solved_at_once, it.tried)).collect();
    assert_eq!(weak, [("long-way".to_owned(), 1, 3)]);
}

#[test]
fn a_run_is_ten_puzzles_against_the_clock_and_the_best_is_kept() {
    let mut lesson = Lesson::of(25, |_, _| ());
    let mut run = |misses: u32| {
        lesson.send(Command::StartRun);
        let hint = Command::Exercise(exercise::Command::Hint);
        assert!(lesson.sitting.handle(&mut lesson.store, hint, UNIX_EPOCH).is_err());
        for number in 0..9 {
            lesson.now += Duration::from_secs(5);
            if number >= misses {
                lesson.answer(true);
            }
            lesson.send(Command::Next);
        }
        lesson.answer(true).pop().unwrap()
    };
    let scored = |solved| Run { puzzles: 10, solved, seconds: 45 };
    assert_eq!(run(2), Event::RunEnded { run: scored(8), best: None });
    assert_eq!(run(3), Event::RunEnded { run: scored(7), best: Some(scored(8)) });
}
