//! Setting up a position by hand.

use parlour_core::text::excerpt;
use parlour_core::{Error, Options, Result, Side};
use parlour_diagram::Diagram;
use parlour_kit::Draft;

use crate::rules::notation::colour_named;
use crate::{Bounce, Invalid, Rules, Setup, Square};

pub(crate) fn open(game: Option<&Bounce>, options: &Options) -> Result<Box<dyn Draft>> {
    Ok(Box::new(Editor(match game {
        Some(game) => game.to_setup(),
        None => Setup::new().with_rules(Rules::new().with_options(options)?),
    })))
}

struct Editor(Setup);

impl Editor {
    fn square_named(&self, name: &str) -> Result<Square> {
        let square: Square = name.parse()?;
        let off_board = || Error::new(Invalid::OffBoard(square));
        square.fits(self.0.rules.size()).then_some(square).ok_or_else(off_board)
    }
}

impl Draft for Editor {
    fn pieces(&self) -> &'static [&'static str] {
        &["red", "blue"]
    }

    fn place(&mut self, piece: &str, square: &str) -> Result<()> {
        let unknown = || Error::new(format!("\"{}\" is not red or blue", excerpt(piece)));
        let colour = colour_named(piece).ok_or_else(unknown)?;
        self.0.checkers.insert(self.square_named(square)?, colour);
        Ok(())
    }

    fn remove(&mut self, square: &str) -> Result<()> {
        self.0.checkers.remove(&self.square_named(square)?);
        Ok(())
    }

    fn set_side(&mut self, side: Side) {
        self.0.to_move = side.into();
    }

    fn diagram(&self) -> Diagram {
        crate::present::diagram::draw(&self.0, None)
    }

    fn position(&self) -> Result<String> {
        self.0.build().map(|game| game.to_string()).map_err(Error::new)
    }
}
