//! Random games to the end.

use parlour_core::{Game, Outcome, Playout, Rng, Side, accelerated};

use crate::chains::{Chains, with_cells};
use crate::dice::Dice;
use crate::{Go, Scoring};

pub(crate) fn play_out(start: &Go, rng: &mut Rng, cap: u32) -> Playout {
    let mut game = start.clone();
    game.state.rules = game.rules().with_scoring(Scoring::Area);
    let mut moves = 0;
    // The chains keep no history, and their count trusts that both sides had to pass.
    while game.state.has_superko() || game.passes() > 0 {
        let Some(mv) = game.random_move(rng).filter(|_| moves < cap) else {
            return Playout { moves, outcome: game.status().outcome() };
        };
        game.play_unchecked(mv);
        moves += 1;
    }
    let rest = with_cells!(game, CELLS => on_chains::<CELLS>(&game, rng, cap - moves));
    Playout { moves: moves + rest.moves, ..rest }
}

fn on_chains<const CELLS: usize>(game: &Go, rng: &mut Rng, cap: u32) -> Playout {
    accelerated(
        #[inline(always)]
        || {
            let mut board = Chains::<CELLS>::new(game);
            let mut dice = Dice::new(rng);
            let (mut moves, mut passes) = (0, 0);
            while moves < cap && passes < 2 {
                moves += 1;
                if board.play_any(&mut dice, Chains::is_sensible).is_some() {
                    passes = 0;
                } else {
                    board.pass();
                    passes += 1;
                }
            }
            let black_wins = game.rules().black_wins_with(board.lead().into());
            let winner = if black_wins { Side::First } else { Side::Second };
            Playout { moves, outcome: (passes == 2).then_some(Outcome::Won(winner)) }
        },
    )
}
