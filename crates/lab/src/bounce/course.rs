//! Making the bundled course: at each level, a chapter for each theme that is found there.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use parlour_bounce::{Bounce, BounceGenerator, Rules, kit};
use parlour_core::{Budget, Error, Game, Notation, Result, Rng};
use parlour_kit::{Coach, Generator, Pack, Problem, Puzzle};

use crate::pack;

const PUZZLES_A_LEVEL: usize = 18;
const PUZZLES_A_CHAPTER: usize = 3;

/// A chapter may grow by one for every so many candidates, so that a level with few themes fills.
const CANDIDATES_FOR_A_PLACE: usize = 120;

/// The boards that candidates are drawn on, in turn.
const SIZES: [usize; 6] = [6, 4, 6, 6, 4, 8];

#[derive(clap::Args)]
pub(crate) struct Course {
    /// The pack. If it exists its puzzles are kept, so that learners' records stay good
    file: PathBuf,
    /// The seed of the new puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// A puzzle, and what gives its place in the course.
struct Lesson {
    /// Its main theme's place among the themes.
    theme: usize,
    start: Bounce,
    puzzle: Puzzle,
}

impl Lesson {
    fn new(puzzle: Puzzle, coach: &Coach<Bounce>) -> Result<Lesson> {
        let problem = Problem::<Bounce>::new(&puzzle)?;
        let main = coach.assess(&problem).themes.into_iter().next().unwrap_or_default();
        let theme = coach.themes().iter().position(|theme| theme.name == main);
        Ok(Lesson { theme: theme.unwrap_or(usize::MAX), start: problem.start, puzzle })
    }
}

impl Course {
    pub(super) fn run(&self) -> Result<()> {
        let kit = kit();
        let kept = if self.file.exists() { pack::read(&self.file)?.puzzles } else { Vec::new() };
        let lessons = kept.into_iter().map(|puzzle| Lesson::new(puzzle, kit.coach()));
        let mut lessons = lessons.collect::<Result<Vec<_>>>()?;
        for level in 1..=4 {
            fill(&mut lessons, level, kit.coach(), &mut Rng::stream(self.seed, level.into()))?;
        }
        lessons.sort_by_key(|Lesson { theme, start, puzzle }| {
            let plies = puzzle.solution().map(|line| line.moves.len());
            (puzzle.level, *theme, plies, start.rules().size(), start.count_moves())
        });
        pack::write(
            &self.file,
            Pack::new("Bounce puzzles", titled(lessons, kit.coach())),
            kit.coach(),
        )
    }
}

fn fill(lessons: &mut Vec<Lesson>, level: u8, coach: &Coach<Bounce>, rng: &mut Rng) -> Result<()> {
    let mut seen: HashSet<_> = lessons.iter().map(|lesson| lesson.start.canonical()).collect();
    for (candidates, size) in SIZES.into_iter().cycle().enumerate() {
        let themes = lessons.iter().filter(|it| it.puzzle.level == level).map(|it| it.theme);
        let themes: Vec<_> = themes.collect();
        if themes.len() >= PUZZLES_A_LEVEL {
            break;
        }
        let rules = Rules::new().with_size(size).map_err(Error::new)?;
        let mut generator = BounceGenerator::new().with_rules(rules);
        let Some(puzzle) = generator.generate(Some(level), rng, &Budget::new())? else { continue };
        let lesson = Lesson::new(puzzle, coach)?;
        let chapter = themes.iter().filter(|&&theme| theme == lesson.theme).count();
        if lesson.theme < coach.themes().len()
            && chapter < PUZZLES_A_CHAPTER + candidates / CANDIDATES_FOR_A_PLACE
            && seen.insert(lesson.start.canonical())
        {
            lessons.push(lesson);
        }
    }
    Ok(())
}

/// Numbers the puzzles of each theme through the course: `Bridge 1`, `Bridge 2`.
fn titled(lessons: Vec<Lesson>, coach: &Coach<Bounce>) -> Vec<Puzzle> {
    let mut counts = BTreeMap::new();
    let title = |Lesson { theme, mut puzzle, .. }| {
        let name = coach.themes().get(theme).map_or("ending", |theme| theme.name);
        let number = counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let (initial, rest) = name.split_at(1);
        puzzle.title = format!("{}{} {number}", initial.to_uppercase(), rest.replace('-', " "));
        puzzle.author = "Parlour".to_owned();
        puzzle
    };
    lessons.into_iter().map(title).collect()
}
