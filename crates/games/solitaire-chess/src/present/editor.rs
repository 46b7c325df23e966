//! Setting up a position by hand.

use parlour_core::text::excerpt;
use parlour_core::{Error, Options, Result};
use parlour_diagram::Diagram;
use parlour_kit::Draft;

use crate::rules::piece::NAMES;
use crate::{Piece, Rules, Setup, SolitaireChess, Square};

pub(crate) fn open(game: Option<&SolitaireChess>, options: &Options) -> Result<Box<dyn Draft>> {
    let empty = Setup::new().with_rules(Rules::new().with_options(options)?);
    Ok(Box::new(Editor(game.map_or(empty, SolitaireChess::to_setup))))
}

struct Editor(Setup);

impl Editor {
    fn square(&self, name: &str) -> Result<Square> {
        self.0.on_board(name.parse()?).map_err(Error::new)
    }
}

impl Draft for Editor {
    fn pieces(&self) -> &'static [&'static str] {
        &NAMES
    }

    fn place(&mut self, piece: &str, square: &str) -> Result<()> {
        let word = piece.trim();
        let is_meant = |piece: &Piece| {
            word.eq_ignore_ascii_case(piece.name())
                || word.parse().ok().and_then(Piece::from_letter) == Some(*piece)
        };
        let unknown = || format!("\"{}\" is not one of {}", excerpt(word), NAMES.join(", "));
        let piece = Piece::ALL.into_iter().find(is_meant).ok_or_else(|| Error::new(unknown()))?;
        self.0 = self.0.clone().with(self.square(square)?, piece);
        Ok(())
    }

    fn remove(&mut self, square: &str) -> Result<()> {
        self.0 = self.0.clone().without(self.square(square)?);
        Ok(())
    }

    fn diagram(&self) -> Diagram {
        crate::present::diagram::draw(&self.0, &self.0, &[])
    }

    fn position(&self) -> Result<String> {
        Ok(self.0.build().map_err(Error::new)?.to_string())
    }
}
