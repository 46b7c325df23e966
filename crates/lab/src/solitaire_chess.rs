//! The tools for Solitaire Chess.

use std::path::PathBuf;

use parlour_core::{Error, Game, Result, Rng};
use parlour_solitaire_chess::{Piece, Rules, Setup, SolitaireChess, Square};
use parlour_solitaire_chess::{SolitaireChessAnalyser, SolitaireChessSolver, kit};

use crate::pack;
use crate::solitaire::{Calibrate, Outcomes};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Measures the analyser's chances on boards of Solo Chess, and fits them anew
    Calibrate(Calibrate),
    /// Writes the comment of each card's solution anew, from its themes
    Cards {
        /// The pack, which is rewritten
        file: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::Calibrate(calibrate) => measure(&calibrate).map(|found| println!("{found}")),
            Command::Cards { file } => pack::write(&file, pack::read(&file)?, kit().coach()),
        }
    }
}

fn measure(calibrate: &Calibrate) -> Result<Outcomes> {
    calibrate.measure(
        position,
        &mut SolitaireChessAnalyser::new(),
        &mut SolitaireChessSolver::new(),
    )
}

/// A king and 9 to 15 other pieces, after up to two random captures. Positions of the boxed game
/// are always proved, so they would tell nothing.
fn position(rng: &mut Rng) -> Result<SolitaireChess> {
    let size = 5 + rng.below(3) as u8;
    let mut squares: Vec<_> =
        (0..size * size).filter_map(|at| Square::new(at % size, at / size)).collect();
    rng.shuffle(&mut squares);
    let others: Vec<_> = Piece::ALL.into_iter().filter(|&piece| piece != Piece::King).collect();
    let mut setup = Setup::new()
        .with_size(size, size)
        .with_rules(Rules::SOLO_CHESS)
        .with(squares[0], Piece::King);
    for &square in &squares[1..10 + rng.index(7)] {
        setup = setup.with(square, others[rng.index(others.len())]);
    }
    let mut game = setup.build().map_err(Error::new)?;
    for _ in 0..rng.below(3) {
        game.random_move(rng).inspect(|&mv| game.play_unchecked(mv));
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_of_solitaire_chess_come_true() {
        let calibration = measure(&Calibrate { positions: 600, seed: 99 }).unwrap().calibration;
        assert!(calibration.count() > 200 && calibration.error() < 0.06, "{calibration}");
    }
}
