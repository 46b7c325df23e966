//! The tools for Klondike.

mod fit;

use parlour_core::{Budget, Game, Observe, Player, Result, Rng};
use parlour_klondike::{Draw, Klondike, KlondikeAnalyser, KlondikeSolver, Rules, SimplePlayer};

use crate::solitaire::Calibrate;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Fits the order of the solver's moves to the nodes that random deals take
    Fit(fit::Fit),
    /// Measures the analyser's chances in played games, and fits them anew
    Calibrate(Calibrate),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::Fit(fit) => fit.run(),
            Command::Calibrate(calibrate) => {
                let (mut analyser, mut solver) = (KlondikeAnalyser::new(), KlondikeSolver::new());
                calibrate.run(|rng| Ok(position(rng)), &mut analyser, &mut solver)
            }
        }
    }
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
