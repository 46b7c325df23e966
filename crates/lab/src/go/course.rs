//! Making the bundled course: it fills each chapter of the syllabus, and puts all in order.

use std::collections::HashSet;
use std::path::PathBuf;

use parlour_core::{Budget, Error, Notation, Result, Rng, map_on_threads};
use parlour_go::training::compose;
use parlour_go::{Go, GoGenerator, Goal, kit};
use parlour_kit::{Generator, Pack, Problem, Puzzle, fs};

use super::work;

/// A level, a goal, a main theme, and how many problems have those.
type Chapter = (u8, Goal, &'static str, usize);

const SYLLABUS: &[Chapter] = &[
    (1, Goal::Capture, "capture", 10),
    (1, Goal::Escape, "capture", 6),
    (1, Goal::Capture, "double-atari", 1),
    (1, Goal::Live, "two-eyes", 1),
    (1, Goal::Live, "vital-point", 5),
    (1, Goal::Kill, "vital-point", 10),
    (1, Goal::Live, "false-eye", 1),
    (1, Goal::Kill, "false-eye", 6),
    (1, Goal::Live, "eye-space", 5),
    (2, Goal::Kill, "vital-point", 9),
    (2, Goal::Live, "vital-point", 9),
    (2, Goal::Capture, "snapback", 2),
    (2, Goal::Capture, "ladder", 2),
    (2, Goal::Capture, "net", 1),
    (2, Goal::Kill, "throw-in", 6),
    (2, Goal::Kill, "false-eye", 4),
    (2, Goal::Kill, "hane", 8),
    (2, Goal::Live, "eye-space", 8),
    (2, Goal::Live, "shortage-of-liberties", 5),
    (3, Goal::Kill, "vital-point", 9),
    (3, Goal::Live, "vital-point", 9),
    (3, Goal::Kill, "hane", 8),
    (3, Goal::Kill, "throw-in", 6),
    (3, Goal::Kill, "shortage-of-liberties", 3),
    (3, Goal::Live, "shortage-of-liberties", 4),
    (3, Goal::Live, "eye-space", 7),
    (3, Goal::Capture, "ladder", 2),
    (4, Goal::Kill, "vital-point", 9),
    (4, Goal::Live, "vital-point", 8),
    (4, Goal::Kill, "hane", 7),
    (4, Goal::Kill, "throw-in", 5),
    (4, Goal::Live, "throw-in", 3),
    (4, Goal::Live, "shortage-of-liberties", 3),
    (4, Goal::Live, "eye-space", 5),
    (4, Goal::Capture, "net", 1),
    (4, Goal::Live, "ko", 1),
];

/// Up to this level a title names the theme, and like problems stay together.
const LAST_GUIDED_LEVEL: u8 = 2;

/// The goals of the generated problems, by turns.
const GOALS: [Goal; 8] = [
    Goal::Kill,
    Goal::Live,
    Goal::Capture,
    Goal::Kill,
    Goal::Live,
    Goal::Capture,
    Goal::Kill,
    Goal::Escape,
];

/// Two problems are alike if the stones this near to their answers are.
const LIKENESS: u8 = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The pack. Its problems are all kept, and one with no lines is given them
    pack: PathBuf,
    /// Keeps the generated problems here, to be used again
    #[arg(long)]
    pool: PathBuf,
    /// The generated problems to choose from, with those already made
    #[arg(long, default_value_t = 3600)]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The problems made at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

struct Lesson {
    puzzle: Puzzle,
    theme: String,
    rating: u16,
    /// How far it is from what a book would print.
    untidiness: usize,
    /// The stones around its answer, in any orientation.
    shape: String,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut pack = Pack::from_ron(&work::read_text(&args.pack)?)?;
    let mut course = Vec::new();
    for puzzle in pack.puzzles.drain(..) {
        course.push(Lesson::new(completed(puzzle)?)?);
    }
    let mut pool = pool(args)?.into_iter().map(Lesson::new).collect::<Result<Vec<_>>>()?;
    pool.sort_by_key(|lesson| lesson.untidiness);
    for &chapter in SYLLABUS {
        fill(&mut course, &mut pool, chapter);
    }
    // The guided levels keep their order, and the others go from easy to hard.
    course.sort_by_key(|it| {
        (it.puzzle.level, (it.puzzle.level > LAST_GUIDED_LEVEL).then_some(it.rating))
    });
    let mut titles: HashSet<_> = course.iter().map(|it| it.puzzle.title.clone()).collect();
    for lesson in course.iter_mut().filter(|it| it.puzzle.title.is_empty()) {
        let mut numbered = (1..).map(|number| format!("{} {number}", lesson.heading()));
        lesson.puzzle.title =
            numbered.find(|title| titles.insert(title.clone())).unwrap_or_default();
        lesson.puzzle.author = "Parlour".to_owned();
    }
    pack.puzzles = course.into_iter().map(|lesson| lesson.puzzle).collect();
    println!("{} problems", pack.puzzles.len());
    fs::write(&args.pack, pack.to_ron())
}

/// The puzzle with the generator's lines, if it has none, and its words where it has none.
fn completed(mut puzzle: Puzzle) -> Result<Puzzle> {
    if puzzle.lines.is_empty() {
        let made = compose(&puzzle.start()?, &puzzle.terms, &Budget::new().with_nodes(2_000_000));
        let made = made.map_err(|error| Error::new(format!("{}: {error}", puzzle.title)))?;
        (puzzle.lines, puzzle.themes) = (made.lines, made.themes);
        if puzzle.comment.is_empty() {
            puzzle.comment = made.comment;
        }
    }
    Ok(puzzle)
}

fn pool(args: &Args) -> Result<Vec<Puzzle>> {
    let mut pool = Pack::default();
    if args.pool.exists() {
        pool = Pack::from_ron(&work::read_text(&args.pool)?)?;
    }
    let known = pool.puzzles.len();
    let made = map_on_threads(args.count.saturating_sub(known), args.threads, |at| {
        let mut generator = GoGenerator::new().with_goal(GOALS[(known + at) % GOALS.len()]);
        generator.generate(None, &mut Rng::stream(args.seed, (known + at) as u64), &Budget::new())
    });
    for puzzle in made {
        pool.puzzles.extend(puzzle?);
    }
    fs::write(&args.pool, pool.to_ron())?;
    pool.puzzles.truncate(args.count);
    Ok(pool.puzzles)
}

/// Moves the tidiest problems from the pool to the end of their chapter, the easiest first.
fn fill(course: &mut Vec<Lesson>, pool: &mut Vec<Lesson>, chapter: Chapter) {
    let (level, goal, theme, count) = chapter;
    let belongs = |it: &Lesson| {
        it.puzzle.level == level && it.goal() == goal.to_string() && it.theme == theme
    };
    let mut shapes: HashSet<_> = course.iter().map(|it| it.shape.clone()).collect();
    let wanted = count.saturating_sub(course.iter().filter(|it| belongs(it)).count());
    let is_fresh = |it: &mut Lesson| belongs(it) && shapes.insert(it.shape.clone());
    let mut new: Vec<_> = pool.extract_if(.., is_fresh).take(wanted).collect();
    if new.len() < wanted {
        eprintln!("level {level}, {goal}, {theme}: {} too few", wanted - new.len());
    }
    new.sort_by_key(|lesson| lesson.rating);
    let akin = || course.iter().rposition(|it| it.puzzle.level == level && it.theme == theme);
    let last = course.iter().rposition(belongs).or_else(akin);
    let end = last.map_or(course.len(), |last| last + 1);
    course.splice(end..end, new);
}

impl Lesson {
    fn new(puzzle: Puzzle) -> Result<Lesson> {
        let problem = Problem::<Go>::new(&puzzle)?;
        let (game, assessment) = (&problem.start, kit().coach().assess(&problem));
        let answer = problem.solution.first().and_then(|mv| mv.point());
        let stones = game.size().points() - game.empty_points();
        let far =
            stones.iter().filter(|&it| answer.is_none_or(|answer| it.distance(answer) > LIKENESS));
        let on_edge = stones.iter().filter(|it| it.row() == 0 || it.column() == 0).count();
        Ok(Lesson {
            untidiness: stones.len() + 2 * on_edge + 4 * game.in_atari().len(),
            shape: far
                .fold(game.to_setup(), |setup, it| setup.without(it))
                .build()
                .map_err(Error::new)?
                .canonical(),
            theme: assessment.themes.into_iter().next().unwrap_or_default(),
            rating: assessment.rating,
            puzzle,
        })
    }

    fn goal(&self) -> &str {
        self.puzzle.terms.get("goal").unwrap_or_default()
    }

    fn heading(&self) -> String {
        if self.puzzle.level > LAST_GUIDED_LEVEL {
            let is_chase = matches!(self.goal(), "capture" | "escape");
            return if is_chase { "Tesuji" } else { "Life and death" }.to_owned();
        }
        let words = if self.theme == "throw-in" {
            self.theme.clone()
        } else {
            self.theme.replace('-', " ")
        };
        words[..1].to_uppercase() + &words[1..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_course_follows_from_its_seed_and_is_left_alone_once_made() {
        let folder = tempfile::tempdir().unwrap();
        let make = |name: &str| {
            let (pack, pool) =
                (folder.path().join(name), folder.path().join(format!("{name}.pool")));
            if !pack.exists() {
                std::fs::write(&pack, Pack::default().to_ron()).unwrap();
            }
            run(&Args { pack: pack.clone(), pool, count: 5, seed: 1, threads: 1 }).unwrap();
            Pack::from_ron(&work::read_text(&pack).unwrap()).unwrap()
        };
        let first = make("a");
        assert!(!first.puzzles.is_empty() && first.puzzles.iter().all(|it| !it.title.is_empty()));
        assert!(make("a") == first && make("b") == first);
    }
}
