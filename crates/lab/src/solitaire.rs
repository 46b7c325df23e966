//! Calibrating the analyser of a one-player game.

use std::fmt;

use parlour_core::{Analyser, Budget, Game, Query, Result, Rng, Solver, Verdict};
use parlour_search::{Calibration, Undecided};

/// The nodes within which a move's true result must be found, for it to be counted.
const NODES_FOR_THE_TRUTH: u64 = 2_000_000;

/// The analyser's budgets are spread evenly over the powers of ten up to this one.
const MOST_DIGITS: f64 = 5.3;

#[derive(clap::Args)]
pub(crate) struct Calibrate {
    /// The positions to analyse
    #[arg(long, default_value_t = 10_000)]
    pub(crate) positions: u64,
    /// The seed of the games
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,
}

/// How the moves that an analyser left undecided turned out.
#[derive(Default)]
pub(crate) struct Outcomes {
    pub(crate) calibration: Calibration,
    /// The wins and the moves, in each cell of [`Undecided`].
    counts: [[(u32, u32); Undecided::COLUMNS]; 2],
    unknown: u32,
}

impl Calibrate {
    /// Analyses positions on small budgets, and solves one move of each that was left undecided.
    pub(crate) fn measure<G: Game>(
        &self,
        position: impl Fn(&mut Rng) -> Result<G>,
        analyser: &mut dyn Analyser<G>,
        solver: &mut dyn Solver<G>,
    ) -> Result<Outcomes> {
        let mut outcomes = Outcomes::default();
        for index in 0..self.positions {
            let rng = &mut Rng::stream(self.seed, index);
            let mut game = position(rng)?;
            let budget = Budget::new().with_nodes(10_f64.powf(MOST_DIGITS * rng.fraction()) as u64);
            let query = Query::top(usize::MAX);
            let mut ranking = analyser.analyse_with(&game, &query, &budget, &mut |_| {})?;
            ranking.moves.retain(|mv| mv.verdict == Verdict::Unknown);
            let Some(ranked) = rng.choose(&ranking.moves) else { continue };
            game.play_unchecked(ranked.mv);
            let truth = solver.solve(&game, &Budget::new().with_nodes(NODES_FOR_THE_TRUTH));
            let Some(score) = truth.verdict.score() else {
                outcomes.unknown += 1;
                continue;
            };
            let (row, column) = Undecided::cell(ranking.verdict, ranked.nodes);
            let (wins, moves) = &mut outcomes.counts[row][column];
            (*wins, *moves) = (*wins + score as u32, *moves + 1);
            outcomes.calibration.add(ranked.chance, score);
        }
        Ok(outcomes)
    }
}

/// How well the analyser's own table does, and the one that fits these moves.
impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One win and one loss are added, so that a few moves count for little.
        let chance = |(wins, moves): (u32, u32)| f64::from(wins + 1) / f64::from(moves + 2);
        writeln!(f, "{}", self.calibration)?;
        writeln!(f, "{} moves stayed undecided, and are left out.", self.unknown)?;
        writeln!(f, "These chances fit: {:.2?}", self.counts.map(|row| row.map(chance)))?;
        write!(f, "They rest on so many moves: {:?}", self.counts.map(|row| row.map(|it| it.1)))
    }
}
