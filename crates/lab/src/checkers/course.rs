//! The bundled course: proved puzzles, picked by theme and put in teaching order.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use parlour_checkers::{Checkers, CheckersGenerator, Endgames, Goal, kit};
use parlour_core::{Budget, Error, Result};
use parlour_kit::{Coach, Pack, Problem, Puzzle, fs, generate};

/// The kind of puzzle, its main theme, and how many there are to be.
type Lesson = (Goal, &'static str, usize);

/// The lessons of each level. A device comes alone before it is combined with another.
const SYLLABUS: [&[Lesson]; 4] = [
    &[
        (Goal::Shot, "two-for-one", 8),
        (Goal::Shot, "three-for-one", 4),
        (Goal::Shot, "slip", 4),
        (Goal::Ending, "the-move", 4),
        (Goal::Shot, "exchange", 3),
        (Goal::Ending, "squeeze", 3),
        (Goal::Ending, "breeches", 4),
    ],
    &[
        (Goal::Shot, "three-for-two", 7),
        (Goal::Shot, "in-and-out", 5),
        (Goal::Shot, "rebound", 4),
        (Goal::Shot, "slip", 3),
        (Goal::Ending, "fork", 3),
        (Goal::Ending, "single-corner", 4),
        (Goal::Ending, "the-move", 4),
    ],
    &[
        (Goal::Shot, "three-for-two", 4),
        (Goal::Shot, "stroke", 4),
        (Goal::Shot, "in-and-out", 6),
        (Goal::Shot, "slip", 3),
        (Goal::Shot, "exchange", 4),
        (Goal::Ending, "fork", 3),
        (Goal::Ending, "squeeze", 3),
        (Goal::Ending, "single-corner", 3),
    ],
    &[
        (Goal::Shot, "in-and-out", 5),
        (Goal::Shot, "three-for-two", 3),
        (Goal::Shot, "slip", 3),
        (Goal::Shot, "exchange", 5),
        (Goal::Ending, "the-move", 3),
        (Goal::Ending, "single-corner", 3),
        (Goal::Ending, "squeeze", 3),
        (Goal::Ending, "breeches", 3),
    ],
];

/// Positions that have a name of their own. Learners' stores know them, so they stay in the course.
const NAMED: &[(&str, &str)] = &[
    ("Two for one", "W:W18,26,31:B3,17,19"),
    ("Backed from behind", "W:W27,28,K32:B17,19,20"),
    ("A king is only a piece", "W:WK18,24,28:B2,11,K26"),
    ("Three for one", "W:W17,21,27,31:B11,16,18,19"),
    ("An exchange for the move", "W:W21,26,K30:B13,16,19"),
    ("The breeches", "W:WK3,14:B6,11"),
    ("A clean sweep", "W:W17,25,30:B9,10,18"),
    ("Clearing the road", "W:W18,21,26,31:B10,11,16,19"),
    ("In and out", "W:W16,27,28,31:B6,9,15,22"),
    ("Stepping aside", "W:WK9,14,K19,31:BK11,13,17,22"),
    ("Two kings at work", "W:WK14,K23:B3,K12"),
    ("The single corner", "W:WK1,K21:BK8,13"),
    ("Leading the king", "W:WK7,14,17,29:B16,23,24,K30"),
    ("Three offers", "W:W17,19,K21,25:B8,9,10,K26"),
    ("A free move", "W:W20,22,27,30,32:B5,6,12,13,15"),
    ("After the exchange", "W:W18,19,23,26:B3,10,11,13"),
    ("Kings on the edge", "W:WK10,K12:BK3,K30"),
    ("Driving the king", "W:WK12,K30:B10,K11"),
    ("One shot after another", "W:W18,25,29,30,31:B3,11,K17,19,21"),
    ("Crown him first", "W:W12,22,26,28,32:B4,5,7,13,15"),
    ("Counting ahead", "W:W18,27,30,32:B3,10,16,22"),
    ("The waiting king", "W:WK10,21,26,32:B11,13,18,19,24"),
    ("Up the ladder", "W:WK21,K32:BK16,20"),
    ("No way out", "W:WK5,K24:B18,K29"),
];

/// A lesson that this many puzzles of its level and kind do not fill is an error.
const MOST_DRAWN: usize = 20_000;

#[derive(clap::Args)]
pub(crate) struct Course {
    /// The pack to write
    out: PathBuf,
    /// The seed of the puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// A puzzle, with what decides its place.
struct Candidate {
    puzzle: Puzzle,
    goal: Goal,
    themes: Vec<String>,
    /// The plies of its solution, and then its pieces.
    size: (usize, usize),
    is_named: bool,
}

impl Candidate {
    fn new(puzzle: Puzzle, coach: &Coach<Checkers>, is_named: bool) -> Result<Candidate> {
        let problem = Problem::<Checkers>::new(&puzzle)?;
        let (themes, pieces) = (coach.assess(&problem).themes, problem.start.pieces().count());
        let goal = if puzzle.terms.is_empty() { Goal::Ending } else { Goal::Shot };
        Ok(Candidate { puzzle, goal, themes, size: (problem.solution.len(), pieces), is_named })
    }

    fn lesson(&self, lessons: &[Lesson]) -> Option<usize> {
        let fits = |&(goal, theme, _): &Lesson| {
            goal == self.goal && self.themes.first().is_some_and(|main| main == theme)
        };
        lessons.iter().position(fits)
    }
}

impl Course {
    pub(super) fn run(&self) -> Result<()> {
        let (kit, generator) = (kit(), CheckersGenerator::new(Arc::new(Endgames::build())));
        let mut named = Vec::new();
        for &(title, position) in NAMED {
            let puzzle = generator.compose(&position.parse()?, &Budget::new());
            let mut puzzle =
                puzzle.ok_or_else(|| Error::new(format!("{position} makes no puzzle")))?;
            puzzle.title = title.to_owned();
            named.push(Candidate::new(puzzle, kit.coach(), true)?);
        }
        let mut course = Vec::new();
        for (level, lessons) in (1..).zip(SYLLABUS) {
            let mut chosen = Vec::from_iter(named.extract_if(.., |it| it.puzzle.level == level));
            for goal in [Goal::Shot, Goal::Ending] {
                let drawn = generate::<Checkers>(
                    generator.clone().with_goal(goal),
                    Some(level),
                    self.seed,
                    Budget::new(),
                );
                let drawn = drawn
                    .take(MOST_DRAWN)
                    .map(|puzzle| Candidate::new(puzzle?, kit.coach(), false));
                fill(&mut chosen, lessons, goal, drawn)?;
            }
            chosen.sort_by_key(|it| (it.lesson(lessons).unwrap_or(usize::MAX), it.size));
            println!("level {level}: {} puzzles", chosen.len());
            course.append(&mut chosen);
        }
        fs::write(
            &self.out,
            Pack::new("Checkers: shots and endings", finish(course, kit.coach())).to_ron(),
        )
    }
}

/// Adds puzzles until each lesson of one kind has its number. No two of a lesson open with the
/// same move, or they would look alike.
fn fill(
    chosen: &mut Vec<Candidate>,
    lessons: &[Lesson],
    goal: Goal,
    mut drawn: impl Iterator<Item = Result<Candidate>>,
) -> Result<()> {
    let opening = |it: &Candidate| {
        it.puzzle.solution().and_then(|line| line.moves.iter().next().map(ToString::to_string))
    };
    loop {
        let members = |lesson| chosen.iter().filter(move |it| it.lesson(lessons) == Some(lesson));
        let is_open = |&lesson: &usize| {
            lessons[lesson].0 == goal && members(lesson).count() < lessons[lesson].2
        };
        let Some(open) = (0..lessons.len()).find(is_open) else { return Ok(()) };
        let lacking = || Error::new(format!("too few puzzles were found for {:?}", lessons[open]));
        let next = drawn.next().ok_or_else(lacking)??;
        let is_fresh = |lesson| members(lesson).all(|it| opening(it) != opening(&next));
        if next.lesson(lessons).filter(is_open).is_some_and(is_fresh) {
            chosen.push(next);
        }
    }
}

/// Numbers the titles, and has the first puzzle of each theme explain it.
fn finish(course: Vec<Candidate>, coach: &Coach<Checkers>) -> Vec<Puzzle> {
    let (mut titles, mut taught) = (Vec::new(), HashSet::new());
    let finished = |Candidate { mut puzzle, themes, is_named, .. }| {
        titles.push(puzzle.title.clone());
        if !is_named {
            let number = titles.iter().filter(|&title| *title == puzzle.title).count();
            puzzle.title = format!("{}, no. {number}", puzzle.title);
        }
        let main = coach
            .themes()
            .iter()
            .find(|theme| themes.first().is_some_and(|name| name == theme.name));
        if let Some(theme) = main.filter(|theme| taught.insert(theme.name)) {
            puzzle.comment = theme.idea.to_owned();
        }
        puzzle.author = "Parlour".to_owned();
        puzzle
    };
    course.into_iter().map(finished).collect()
}
