//! The games that constants are fitted to.

use parlour_bounce::{Bounce, Rules};
use parlour_core::{Budget, Error, Game, Result, Rng};

#[derive(clap::Args)]
pub(crate) struct SelfPlay {
    /// The games to play, in each round if there are rounds
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) games: u32,
    /// The nodes for each move
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) nodes: u64,
    /// Squares along a side
    #[arg(long, default_value_t = 8)]
    pub(super) size: usize,
}

impl SelfPlay {
    pub(super) fn start(&self) -> Result<Bounce> {
        Ok(Bounce::new(Rules::new().with_size(self.size).map_err(Error::new)?))
    }

    pub(super) fn budget(&self) -> Budget {
        Budget::new().with_nodes(self.nodes)
    }
}

/// Random moves for up to twice the board's size, so that games differ and some are lopsided.
pub(super) fn opened(mut game: Bounce, rng: &mut Rng) -> Bounce {
    for _ in 0..2 + rng.below(2 * u32::from(game.rules().size())) {
        game.random_move(rng).inspect(|&mv| game.play_unchecked(mv));
    }
    game
}
