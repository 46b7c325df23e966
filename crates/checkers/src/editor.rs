//! Setting up a position by hand.

use parlour_core::diagram::Diagram;
use parlour_core::text::excerpt;
use parlour_core::{Draft, Error, Options, Result, Side};

use crate::board::Board;
use crate::diagram::picture;
use crate::{BLACK, Checkers, Piece, WHITE};

const NAMES: [&str; 4] = ["black", "white", "black-king", "white-king"];
const PIECES: [Piece; 4] =
    [Piece::Man(BLACK), Piece::Man(WHITE), Piece::King(BLACK), Piece::King(WHITE)];

struct Setup {
    board: Board,
    options: Options,
}

pub(crate) fn open(game: Option<&Checkers>, options: &Options) -> Result<Box<dyn Draft>> {
    let board = game.map_or(Board::empty(BLACK), |game| game.board);
    Ok(Box::new(Setup { board, options: options.clone() }))
}

impl Draft for Setup {
    fn pieces(&self) -> &'static [&'static str] {
        &NAMES
    }

    fn place(&mut self, piece: &str, square: &str) -> Result<()> {
        let Some(index) = NAMES.iter().position(|name| name.eq_ignore_ascii_case(piece.trim()))
        else {
            let (piece, names) = (excerpt(piece), NAMES.join(", "));
            return Err(Error::new(format!("there is no piece \"{piece}\"; choose from {names}")));
        };
        self.board.put(square.parse()?, Some(PIECES[index]));
        Ok(())
    }

    fn remove(&mut self, square: &str) -> Result<()> {
        self.board.put(square.parse()?, None);
        Ok(())
    }

    fn set_side(&mut self, side: Side) {
        if side != self.board.side {
            self.board = self.board.passed();
        }
    }

    fn diagram(&self) -> Diagram {
        picture(&self.board, None, &self.options)
    }

    fn position(&self) -> Result<String> {
        let board = Board::validated(self.board.pieces(), self.board.side).map_err(Error::new)?;
        Ok(board.to_string())
    }
}
