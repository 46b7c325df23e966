//! Fitting the weights of the solver's evidence to the books' moves.
//!
//! It uses only the problems that the networks never saw. Each one's evidence is kept in the work
//! folder as it is found, so that a run resumes, and fitting again costs no search.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use parlour_core::{Budget, Error, Place, Result, map_in_order};
use parlour_go::GoSolver;
use parlour_go::training::{CHOICE_HEADING, LEAST_CONFIDENCE};
use parlour_kit::fs;

use super::books::{self, Problem};
use super::logistic::{self, Case};
use super::work::{self, CHOICE};

/// Each problem is judged by weights that were fitted without its part of so many.
const FOLDS: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// SGF files, folders of them, or tables
    #[arg(required = true)]
    problems: Vec<PathBuf>,
    /// The folder for the evidence and the weights. Any networks there are used
    #[arg(long)]
    work: PathBuf,
    /// At most so many problems, with those already done
    #[arg(long)]
    count: Option<usize>,
    /// The nodes for each
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// The problems solved at once
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

/// One move's evidence, and what the book says of it.
struct Row {
    is_answer: bool,
    /// If it is proved, whether the book's move is among those that work.
    agrees: Option<bool>,
    signs: Vec<f32>,
}

/// The evidence of each problem by its key, and the names of the signs.
#[derive(Default)]
struct Survey {
    names: Vec<String>,
    problems: BTreeMap<u64, Vec<Row>>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut problems = books::load(&args.problems)?;
    problems.retain(Problem::is_held_out);
    problems.truncate(args.count.unwrap_or(usize::MAX));
    work::create(&args.work)?;
    let path = args.work.join("evidence.txt");
    let known = Survey::read(&path)?;
    problems.retain(|problem| !known.problems.contains_key(&problem.key()));
    search(&problems, &path, args)?;
    let survey = Survey::read(&path)?;
    if survey.names.is_empty() {
        return Err(Error::new("no problem is held out and has a move to weigh; give more"));
    }
    let all: Vec<_> = survey.problems.values().map(Vec::as_slice).collect();
    cross_validate(&all, survey.names.len());
    let [moves, verdicts] = fit(&all, survey.names.len());
    let mut text = format!("{CHOICE_HEADING}\n");
    for (at, name) in survey.names.iter().enumerate() {
        writeln!(text, "{name}\t{:.3}\t{:.3}", moves[at], verdicts[at]).map_err(Error::new)?;
    }
    fs::write(args.work.join(CHOICE), text)
}

/// Appends a line for each problem: its key, and after a tab each move's marks and signs.
fn search(problems: &[Problem], path: &Path, args: &Args) -> Result<()> {
    let (weights, budget) = (work::weights(&args.work)?, Budget::new().with_nodes(args.nodes));
    let mut file = std::fs::File::options().append(true).create(true).open(path)?;
    let line = |_: &mut (), problem: &Problem| {
        let solver = GoSolver::from_options(&problem.terms)?.with_weights(weights.clone());
        let mut line = problem.key().to_string();
        for evidence in solver.evidence(&problem.game, &budget) {
            let is_answer = |point| problem.answers.contains(point);
            let agrees = evidence.is_proved.then(|| evidence.working.iter().any(is_answer));
            let proof = agrees.map_or("unproved", |it| if it { "agrees" } else { "disagrees" });
            line += &format!("\t{},{proof}", is_answer(&evidence.point));
            line.extend(evidence.signs.iter().map(|(name, sign)| format!(",{name}={sign:.3}")));
        }
        Ok(line + "\n")
    };
    let mut done = Ok(());
    map_in_order(problems.iter(), &mut vec![(); args.threads.max(1)], line, |line: Result<_>| {
        done = line.and_then(|line| Ok(file.write_all(line.as_bytes())?));
        if done.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    done
}

impl Survey {
    fn read(path: &Path) -> Result<Survey> {
        let mut survey = Survey::default();
        let text = if path.exists() { work::read_text(path)? } else { String::new() };
        for (number, line) in (1..).zip(text.lines()) {
            let fault = || Error::new("this is not evidence of the same signs as before");
            survey.add(line).ok_or_else(|| fault().at(Place::Line(number)).at(fs::place(path)))?;
        }
        Ok(survey)
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let (mut cells, mut rows) = (line.split('\t'), Vec::new());
        let key = cells.next()?.parse().ok()?;
        for cell in cells {
            let mut parts = cell.split(',');
            let (is_answer, proof) = (parts.next()?.parse().ok()?, parts.next()?);
            let pairs: Vec<_> = parts.map(|it| it.split_once('=')).collect::<Option<_>>()?;
            if self.names.is_empty() {
                self.names = pairs.iter().map(|it| it.0.to_owned()).collect();
            }
            pairs.iter().map(|it| it.0).eq(&self.names).then_some(())?;
            let signs = pairs.iter().map(|it| it.1.parse().ok()).collect::<Option<_>>()?;
            let agrees = (proof != "unproved").then_some(proof == "agrees");
            rows.push(Row { is_answer, agrees, signs });
        }
        self.problems.insert(key, rows);
        Some(())
    }
}

/// The weights for choosing a move, and for trusting a proof.
fn fit(problems: &[&[Row]], signs: usize) -> [Vec<f32>; 2] {
    // A proof is weighed against a choice whose signs are all zero.
    let nothing = vec![0.0; signs];
    let (mut moves, mut verdicts) = (Vec::<Case>::new(), Vec::<Case>::new());
    for rows in problems {
        if rows.iter().any(|row| row.is_answer) {
            moves.push(rows.iter().map(|row| (&row.signs[..], row.is_answer)).collect());
        }
        for (row, agrees) in rows.iter().filter_map(|row| Some((row, row.agrees?))) {
            verdicts.push(vec![(&row.signs[..], agrees), (&nothing[..], !agrees)]);
        }
    }
    [moves, verdicts].map(|cases| logistic::fit(&cases, signs))
}

fn cross_validate(problems: &[&[Row]], signs: usize) {
    let (mut right, mut verdicts) = (0, Vec::new());
    for fold in 0..FOLDS {
        let part = |is_tested: bool| -> Vec<&[Row]> {
            let numbered = problems.iter().enumerate();
            numbered.filter(|it| (it.0 % FOLDS == fold) == is_tested).map(|it| *it.1).collect()
        };
        let [moves, proofs] = fit(&part(false), signs);
        let merit = |row: &&Row| logistic::log_odds(&moves, &row.signs);
        let choose = |rows: &&'_ [Row]| {
            let best = rows.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
            let confidence = 1.0 / (1.0 + (-logistic::log_odds(&proofs, &best.signs)).exp2());
            Some((best.is_answer, best.agrees.map(|agrees| (confidence, agrees))))
        };
        for (is_answer, verdict) in part(true).iter().filter_map(choose) {
            right += usize::from(is_answer);
            verdicts.extend(verdict);
        }
    }
    println!("cross-validated: {right} right of {}", problems.len());
    println!("confidence\tverdicts\tagainst\t(the solver asks for {LEAST_CONFIDENCE})");
    for least in [0.0, 0.5, 0.8, 0.9, 0.94, 0.96, 0.98, 0.99] {
        let given = || verdicts.iter().filter(|it| it.0 >= least);
        println!("{least}\t{}\t{}", given().count(), given().filter(|it| !it.1).count());
    }
}
