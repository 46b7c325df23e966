//! Setting up a position by hand.

use parlour_core::{Error, Options, Result, Side};
use parlour_diagram::Diagram;
use parlour_kit::Draft;

use crate::present::diagram::picture;
use crate::{Checkers, Colour, ParseError, Piece, Setup};

const NAMES: [&str; 4] = ["black", "white", "black-king", "white-king"];
const PIECES: [Piece; 4] = [
    Piece::Man(Colour::Black),
    Piece::Man(Colour::White),
    Piece::King(Colour::Black),
    Piece::King(Colour::White),
];

struct Editor {
    setup: Setup,
    options: Options,
}

pub(crate) fn open(game: Option<&Checkers>, options: &Options) -> Result<Box<dyn Draft>> {
    let setup = game.map_or_else(Setup::new, Checkers::to_setup);
    Ok(Box::new(Editor { setup, options: options.clone() }))
}

impl Draft for Editor {
    fn pieces(&self) -> &'static [&'static str] {
        &NAMES
    }

    fn place(&mut self, piece: &str, square: &str) -> Result<()> {
        let Some(index) = NAMES.iter().position(|name| name.eq_ignore_ascii_case(piece.trim()))
        else {
            return Err(ParseError::Piece(piece.to_owned()).into());
        };
        self.setup.board.put(square.parse()?, Some(PIECES[index]));
        Ok(())
    }

    fn remove(&mut self, square: &str) -> Result<()> {
        self.setup.board.put(square.parse()?, None);
        Ok(())
    }

    fn set_side(&mut self, side: Side) {
        self.setup = self.setup.clone().with_turn(side.into());
    }

    fn diagram(&self) -> Diagram {
        picture(&self.setup.board, None, &self.options)
    }

    fn position(&self) -> Result<String> {
        Ok(self.setup.build().map_err(Error::new)?.to_string())
    }
}
