//! Measuring whether an analyser's chances come true.

use std::fmt;

use parlour_core::{Analyser, Budget, Game, Query, Result, Verdict};

const BANDS: usize = 5;

/// Chances that were estimated, each with the score that followed.
///
/// ```
/// use parlour_search::Calibration;
///
/// let mut calibration = Calibration::new();
/// [1.0, 1.0, 1.0, 0.0].into_iter().for_each(|score| calibration.add(0.75, score));
/// assert_eq!(calibration.error(), 0.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Calibration(Vec<(f64, f64)>);

impl Calibration {
    /// No estimates yet.
    pub fn new() -> Calibration {
        Calibration::default()
    }

    /// Adds an estimate, and the score from 0 to 1 that was made.
    pub fn add(&mut self, chance: f64, score: f64) {
        self.0.push((chance, score));
    }

    /// Has an analyser play both sides of a game, and adds each estimate that is not a proof.
    /// A game that reaches the [ply limit](Game::ply_limit) is a draw.
    ///
    /// # Errors
    /// The analyser fails.
    pub fn play<G: Game>(
        &mut self,
        analyser: &mut dyn Analyser<G>,
        mut game: G,
        budget: &Budget,
    ) -> Result<()> {
        let mut estimates = Vec::new();
        for _ in 0..game.ply_limit() {
            let ranking = analyser.analyse_with(&game, &Query::top(1), budget, &mut |_| {})?;
            let Some(best) = ranking.best() else { break };
            if best.verdict == Verdict::Unknown {
                estimates.push((game.side(), best.chance));
            }
            game.play_unchecked(best.mv);
        }
        let outcome = game.status().outcome();
        for (side, chance) in estimates {
            let score = outcome.and_then(|outcome| Verdict::of(outcome, side).score());
            self.add(chance, score.unwrap_or(0.5));
        }
        Ok(())
    }

    /// The number of estimates.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How far the mean score is from the mean chance, on average over five bands of chance, each
    /// weighted by its estimates: the *expected calibration error*.
    pub fn error(&self) -> f64 {
        let gaps = self.bands().map(|(_, chances, scores)| (chances - scores).abs());
        gaps.sum::<f64>() / self.count().max(1) as f64
    }

    /// The factor on the logarithm of the odds that fits the scores best. Above 1, the
    /// estimates are too timid.
    pub fn stretch(&self) -> f64 {
        let mut factor = 0.0;
        for _ in 0..20 {
            let (mut slope, mut curvature) = (0.0, 1e-9);
            for &(chance, score) in &self.0 {
                let log_odds = (chance / (1.0 - chance)).ln().clamp(-20.0, 20.0);
                let fitted = 1.0 / (1.0 + (-factor * log_odds).exp());
                slope += (score - fitted) * log_odds;
                curvature += fitted * (1.0 - fitted) * log_odds * log_odds;
            }
            factor += slope / curvature;
        }
        factor
    }

    /// For each fifth of the scale: its estimates, and the sums of their chances and scores.
    fn bands(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        let mut bands = [(0, 0.0, 0.0); BANDS];
        for &(chance, score) in &self.0 {
            let band = &mut bands[((chance * BANDS as f64) as usize).min(BANDS - 1)];
            *band = (band.0 + 1, band.1 + chance, band.2 + score);
        }
        bands.into_iter()
    }
}

/// A Markdown table of the bands, and the error.
impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "| estimates | mean chance | mean score |\n|---|---|---|")?;
        for (count, chances, scores) in self.bands().filter(|band| band.0 > 0) {
            let (chance, score) = (chances / count as f64, scores / count as f64);
            writeln!(f, "| {count} | {chance:.2} | {score:.2} |")?;
        }
        write!(f, "The mean error is {:.3}.", self.error())
    }
}
