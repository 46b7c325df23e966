//! The tools for Klondike.

mod fit;

use std::path::{Path, PathBuf};

use parlour_core::{Budget, Game, Notation, Observe, Player, Result, Rng, Solver, Verdict};
use parlour_klondike::{
    Draw, Klondike, KlondikeAnalyser, KlondikeSolver, Rules, SimplePlayer, kit,
};

use crate::pack;
use crate::solitaire::{Calibrate, Outcomes};

/// What the line of a bundled puzzle is worth.
const NODES_FOR_A_LINE: u64 = 2_000_000;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Fits the order of the solver's moves to the nodes that random deals take
    Fit(fit::Fit),
    /// Measures the analyser's chances in played games, and fits them anew
    Calibrate(Calibrate),
    /// Gives each puzzle of a pack a short solution, and the comment that fits it
    Puzzles {
        /// The pack, which is rewritten
        file: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::Fit(fit) => fit.run(),
            Command::Calibrate(calibrate) => measure(&calibrate).map(|found| println!("{found}")),
            Command::Puzzles { file } => shorten(&file),
        }
    }
}

fn shorten(file: &Path) -> Result<()> {
    let (mut pack, budget) = (pack::read(file)?, Budget::new().with_nodes(NODES_FOR_A_LINE));
    for puzzle in &mut pack.puzzles {
        let start: Klondike = puzzle.start()?;
        let found = KlondikeSolver::shortest().solve(&start, &budget);
        let solution = puzzle.lines.iter_mut().find(|line| line.right);
        if let Some(solution) = solution.filter(|_| found.verdict == Verdict::Win) {
            solution.moves = start.line_text(&found.line).into();
        }
    }
    pack::write(file, pack, kit().coach())
}

fn measure(calibrate: &Calibrate) -> Result<Outcomes> {
    calibrate.measure(
        |rng| Ok(position(rng)),
        &mut KlondikeAnalyser::new(),
        &mut KlondikeSolver::new(),
    )
}

/// A position within the first 60 moves of a game of `simple`, at draw 1 or 3.
fn position(rng: &mut Rng) -> Klondike {
    let rules = Rules::new().with_draw([Draw::One, Draw::Three][rng.index(2)]);
    let (mut game, mut player) = (Klondike::shuffled(rng, rules), SimplePlayer::new());
    for _ in 0..rng.below(60) {
        let Some(advice) = player.choose(&game.view(), &Budget::new()) else { break };
        game.play_unchecked(advice.mv);
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_of_klondike_come_true() {
        let calibration = measure(&Calibrate { positions: 5000, seed: 99 }).unwrap().calibration;
        assert!(calibration.count() > 200 && calibration.error() < 0.06, "{calibration}");
    }
}
