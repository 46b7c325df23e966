//! Fitting the evaluation by logistic regression on the results of self-play.

use parlour_bounce::{Bounce, Evaluation};
use parlour_core::{Budget, Game, Outcome, Result, Rng, Verdict};
use parlour_search::AlphaBeta;

use super::self_play::{SelfPlay, opened};
use crate::checkpoint::Rounds;

const FEATURES: usize = 12;

/// The weights are in hundredths of the logarithm of the odds.
const UNIT: f64 = 100.0;

/// Keeps the weights finite where the games are few.
const RIDGE: f64 = 1.0;
const SWEEPS: usize = 300;

/// A position's features, and 1 if the side to move went on to win.
type Sample = ([f64; FEATURES], f64);

#[derive(clap::Args)]
pub(crate) struct Fit {
    #[command(flatten)]
    rounds: Rounds,
    #[command(flatten)]
    play: SelfPlay,
}

impl Fit {
    pub(super) fn run(&self) -> Result<()> {
        let (start, budget) = (self.play.start()?, self.play.budget());
        let improve = |weights, rng: &mut Rng| {
            let games =
                (0..self.play.games).flat_map(|_| play(opened(start, rng), weights, &budget));
            regress(&games.collect::<Vec<_>>()).map(|weight| (weight * UNIT).round() as i32)
        };
        println!("{:?}", self.rounds.run("Bounce's evaluation", improve)?);
        Ok(())
    }
}

/// The positions of one game that its search could not prove.
fn play(mut game: Bounce, weights: [i32; FEATURES], budget: &Budget) -> Vec<Sample> {
    let mut search = AlphaBeta::new(|game: &Bounce| {
        let terms = Evaluation::features(game).into_iter().zip(weights);
        terms.map(|(count, weight)| count as i32 * weight).sum()
    });
    let mut positions = Vec::new();
    while !game.status().is_over() {
        let found = search.analyse(&game, budget);
        positions.extend((found.verdict == Verdict::Unknown).then_some(game));
        game.play_unchecked(found.line[0]);
    }
    let winner = game.status().outcome().and_then(Outcome::winner);
    let sample = |at: &Bounce| {
        (Evaluation::features(at).map(f64::from), f64::from(winner == Some(at.side())))
    };
    positions.iter().map(sample).collect()
}

/// Newton's method, with each step's equations solved by Gauss and Seidel's sweeps.
fn regress(samples: &[Sample]) -> [f64; FEATURES] {
    let dot =
        |a: &[f64; FEATURES], b: &[f64; FEATURES]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let mut weights = [0.0; FEATURES];
    for _ in 0..10 {
        let mut slopes = weights.map(|weight| -RIDGE * weight);
        let mut curvature = [[0.0; FEATURES]; FEATURES];
        for (features, score) in samples {
            let chance = 1.0 / (1.0 + (-dot(features, &weights)).exp());
            for ((slope, row), feature) in slopes.iter_mut().zip(&mut curvature).zip(features) {
                *slope += (score - chance) * feature;
                for (cell, other) in row.iter_mut().zip(features) {
                    *cell += chance * (1.0 - chance) * feature * other;
                }
            }
        }
        let mut step = [0.0; FEATURES];
        for index in (0..FEATURES).cycle().take(SWEEPS * FEATURES) {
            let rest = slopes[index] - dot(&curvature[index], &step) - RIDGE * step[index];
            step[index] += rest / (curvature[index][index] + RIDGE);
        }
        weights = std::array::from_fn(|index| weights[index] + step[index]);
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regression_finds_the_weights_behind_the_scores() {
        let truth: [f64; FEATURES] = std::array::from_fn(|index| (index as f64 - 5.5) / 50.0);
        let mut rng = Rng::new(1);
        let sample = |_| {
            let features: [f64; FEATURES] = std::array::from_fn(|_| rng.below(20).into());
            let sum: f64 = features.iter().zip(truth).map(|(a, b)| a * b).sum();
            (features, 1.0 / (1.0 + (-sum).exp()))
        };
        let found = regress(&(0..2000).map(sample).collect::<Vec<_>>());
        assert!(found.iter().zip(truth).all(|(a, b)| (a - b).abs() < 0.001), "{found:?}");
    }
}
