//! Scoring the solver against the books.

use std::collections::BTreeMap;
use std::path::PathBuf;

use parlour_core::{Budget, Options, Result, Verdict, map_on_threads};
use parlour_go::{GoSolver, Move};

use super::books::{self, Problem};
use super::work;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// SGF files, folders of them, or tables
    #[arg(required = true)]
    problems: Vec<PathBuf>,
    /// Only the problems that training holds out
    #[arg(long)]
    held_out: bool,
    /// At most so many problems, taken at random
    #[arg(long)]
    count: Option<usize>,
    /// The nodes for each
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// A folder whose weights are used in the place of the bundled ones
    #[arg(long)]
    work: Option<PathBuf>,
    /// Leaves out any goal that a file states
    #[arg(long)]
    bare: bool,
    /// The problems solved at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut problems = books::load(&args.problems)?;
    problems.retain(|problem| !args.held_out || problem.is_held_out());
    problems.truncate(args.count.unwrap_or(usize::MAX));
    let weights = args.work.as_deref().map(work::weights).transpose()?.unwrap_or_default();
    let marks = map_on_threads(problems.len(), args.threads, |at| {
        let mut terms = problems[at].terms.clone();
        if args.bare {
            let target = terms.get("target");
            terms = target.into_iter().fold(Options::new(), |bare, it| bare.with("target", it));
        }
        let solver = GoSolver::from_options(&terms)?.with_weights(weights.clone());
        Ok(mark(&problems[at], &solver, &Budget::new().with_nodes(args.nodes)))
    });
    let mut totals = BTreeMap::<&str, [u64; 5]>::new();
    for (problem, marks) in problems.iter().zip(marks.into_iter().collect::<Result<Vec<_>>>()?) {
        for source in [&problem.source, "all"] {
            let total = totals.entry(source).or_default();
            *total = std::array::from_fn(|at| total[at] + marks[at]);
        }
    }
    println!("problems\tright\tverdicts\tagainst\tnodes\tsource");
    for (source, total) in totals {
        println!("{}\t{source}", total.map(|it| it.to_string()).join("\t"));
    }
    Ok(())
}

/// A verdict is against the book if it is a loss, or if no move that it proves is the book's.
fn mark(problem: &Problem, solver: &GoSolver, budget: &Budget) -> [u64; 5] {
    let Ok(analysis) = solver.analyse(&problem.game, budget) else {
        return [1, 0, 0, 0, 0];
    };
    let is_answer = |mv: &Move| mv.point().is_some_and(|it| problem.answers.contains(&it));
    let is_right = analysis.best.as_ref().is_some_and(is_answer);
    let agrees =
        analysis.verdict != Verdict::Loss && (is_right || analysis.working.iter().any(is_answer));
    let has_verdict = analysis.verdict != Verdict::Unknown;
    if has_verdict && !agrees {
        let (verdict, answers) = (analysis.verdict, &problem.answers);
        eprintln!("{verdict} by {:?}, not {answers:?}: {}", analysis.working, problem.game);
    }
    [1, is_right.into(), has_verdict.into(), (has_verdict && !agrees).into(), analysis.nodes]
}
