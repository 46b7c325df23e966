//! Teaching a network the books' first moves, with no search.
//!
//! A book does not say which question it means. So the network gives each candidate question a
//! chance, and each move a chance within it, and learns to make the book's move likely in all.

use std::path::PathBuf;

use parlour_core::{Result, Rng};
use parlour_go::Point;
use parlour_go::training::layout::{ROWS, VALUE};
use parlour_go::training::{SEARCH_WEIGHTS, View, views};
use parlour_kit::fs;

use super::books;
use super::float_net::FloatNet;
use super::optimiser::Optimiser;
use super::rows::{Row, ZERO};
use super::samples::softmax;
use super::work::{self, BOOKS, SEARCH, read_net};

const BATCH: usize = 64;

/// A question with less than this to learn is not worth its gradient.
const LEAST_SLOPE: f32 = 0.03;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// SGF files, folders of them, or tables
    #[arg(required = true)]
    problems: Vec<PathBuf>,
    /// The folder for checkpoints. It starts from the search's network there, or the bundled one
    #[arg(long)]
    work: PathBuf,
    /// The passes over the problems, with those already done
    #[arg(long, default_value_t = 3)]
    epochs: usize,
    /// The rate of learning at the start
    #[arg(long, default_value_t = 0.001)]
    rate: f32,
}

struct Example {
    views: Vec<View>,
    answers: Vec<Point>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (mut taught, mut held_out) = (Vec::new(), Vec::new());
    for problem in books::load(&args.problems)? {
        let examples = if problem.is_held_out() { &mut held_out } else { &mut taught };
        examples.push(Example { views: views(&problem.game), answers: problem.answers });
    }
    work::create(&args.work)?;
    let mut net = match args.work.join(SEARCH) {
        path if path.exists() => read_net(&path)?,
        _ => FloatNet::from_file(SEARCH_WEIGHTS)?,
    };
    // The odds of a win become those of the question, of which nothing is known yet.
    (net.rows[VALUE], net.rows[ROWS + VALUE]) = (ZERO, ZERO);
    report("at the start", &mut net, &held_out);
    for epoch in 0..args.epochs {
        let checkpoint = args.work.join(format!("books-{epoch}.bin"));
        if !checkpoint.exists() {
            learn_all(&mut net, &taught, epoch, args);
            fs::write(&checkpoint, net.to_file())?;
        }
        net = read_net(&checkpoint)?;
        report(&format!("epoch {epoch}"), &mut net, &held_out);
    }
    fs::write(args.work.join(BOOKS), net.to_file())
}

/// One pass over the examples. The rate falls evenly through all the epochs.
fn learn_all(net: &mut FloatNet, examples: &[Example], epoch: usize, args: &Args) {
    let (mut order, mut optimiser) = (Vec::from_iter(examples), Optimiser::new());
    Rng::stream(4, epoch as u64).shuffle(&mut order);
    for (index, batch) in order.chunks(BATCH).enumerate() {
        let done = epoch as f32 + (index * BATCH) as f32 / order.len() as f32;
        let rate = args.rate * (1.0 - done / args.epochs as f32);
        optimiser.descend(net, BATCH, rate, |net, gradient| {
            batch.iter().for_each(|example| learn(net, example, gradient));
        });
    }
}

/// For each view, the chance that it is the question and that each of its moves is the answer.
fn predict(net: &mut FloatNet, views: &[View]) -> Vec<Vec<f32>> {
    let (mut log_odds, mut policies) = (Vec::new(), Vec::new());
    for view in views {
        let (odds, logits) = net.run(&view.input);
        log_odds.push(view.log_odds + odds);
        policies.push(softmax(view.moves.iter().map(|&(at, _)| logits[usize::from(at)])));
    }
    let joint = |(policy, chance): (Vec<f32>, f32)| policy.iter().map(|it| it * chance).collect();
    policies.into_iter().zip(softmax(log_odds.into_iter())).map(joint).collect()
}

/// The sum of the chances of those moves, in all views, that are `wanted`.
fn chance_of(views: &[View], chances: &[Vec<f32>], wanted: &[Point]) -> f32 {
    let moves = views.iter().flat_map(|view| &view.moves).zip(chances.iter().flatten());
    moves.filter(|(mv, _)| wanted.contains(&mv.1)).map(|(_, chance)| chance).sum()
}

/// Adds the gradient of minus the logarithm of the answers' chance.
fn learn(net: &mut FloatNet, Example { views, answers }: &Example, gradient: &mut [Row]) {
    let chances = predict(net, views);
    let likelihood = chance_of(views, &chances, answers);
    if likelihood < 1e-9 {
        return;
    }
    for (view, chances) in views.iter().zip(&chances) {
        let posterior = |(mv, chance): (&(u16, Point), &f32)| {
            f32::from(answers.contains(&mv.1)) * chance / likelihood
        };
        let posteriors: Vec<_> = view.moves.iter().zip(chances).map(posterior).collect();
        let [before, after] = [chances, &posteriors].map(|it| it.iter().sum::<f32>());
        if before.max(after) > LEAST_SLOPE {
            let slopes = chances.iter().zip(&posteriors).map(|(was, is)| after * was / before - is);
            let by_logits: Vec<_> = view.moves.iter().map(|mv| mv.0).zip(slopes).collect();
            net.run(&view.input);
            net.add_gradient(&view.input, before - after, &by_logits, gradient);
        }
    }
}

fn report(when: &str, net: &mut FloatNet, examples: &[Example]) {
    let (mut first, mut among_three, mut entropy) = (0, 0, 0.0);
    for Example { views, answers } in examples {
        let chances = predict(net, views);
        let chance = |point: &Point| chance_of(views, &chances, &[*point]);
        let best = answers.iter().map(chance).fold(0.0, f32::max);
        let points: parlour_go::PointSet =
            views.iter().flat_map(|it| &it.moves).map(|it| it.1).collect();
        let above = points.iter().filter(|point| chance(point) > best).count();
        first += usize::from(best > 0.0 && above == 0);
        among_three += usize::from(best > 0.0 && above < 3);
        entropy -= (chance_of(views, &chances, answers) + 1e-3).ln() / examples.len() as f32;
    }
    let count = examples.len();
    println!(
        "{when}: of {count} held out, {first} first, {among_three} among three; cross-entropy {entropy:.3}"
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unlikely_answer_is_learnt() {
        let game = "......./......./......./......./XXXXX../OOOOX../...OX.. b".parse().unwrap();
        let example = Example { views: views(&game), answers: vec!["C1".parse().unwrap()] };
        let chance = |net: &mut FloatNet| {
            chance_of(&example.views, &predict(net, &example.views), &example.answers)
        };
        let (mut net, mut optimiser) =
            (FloatNet::from_file(SEARCH_WEIGHTS).unwrap(), Optimiser::new());
        let before = chance(&mut net);
        for _ in 0..2 {
            optimiser.descend(&mut net, 1, 0.003, |net, gradient| learn(net, &example, gradient));
        }
        assert!(before < 0.2 && chance(&mut net) > 2.0 * before);
    }
}
