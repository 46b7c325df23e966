//! Calibrating the analyser of a one-player game.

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
    positions: u64,
    /// The seed of the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Calibrate {
    /// Analyses positions on small budgets, and solves one move of each that was left undecided.
    /// It prints the table that fits them, and how well the analyser's own does.
    pub(crate) fn run<G: Game>(
        &self,
        position: impl Fn(&mut Rng) -> Result<G>,
        analyser: &mut dyn Analyser<G>,
        solver: &mut dyn Solver<G>,
    ) -> Result<()> {
        // One win and one loss are added, so that a few cases count for little.
        let mut counts = [[(1, 2); Undecided::COLUMNS]; 2];
        let (mut calibration, mut unknown) = (Calibration::new(), 0);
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
                unknown += 1;
                continue;
            };
            let (row, column) = Undecided::cell(ranking.verdict, ranked.nodes);
            let (wins, cases) = &mut counts[row][column];
            (*wins, *cases) = (*wins + score as u32, *cases + 1);
            calibration.add(ranked.chance, score);
        }
        let table = counts.map(|row| row.map(|(wins, cases)| f64::from(wins) / f64::from(cases)));
        println!("{calibration}\n{unknown} moves stayed undecided, and are left out.");
        println!("These chances fit: {table:.2?}");
        println!("They rest on so many moves: {:?}", counts.map(|row| row.map(|cell| cell.1 - 2)));
        Ok(())
    }
}
