//! Setting up a position by hand.

use parlour_core::{Error, Notation, Options, Result, Rng, Side};
use parlour_diagram::Diagram;
use parlour_kit::Draft;

use crate::present::diagram;
use crate::rules::{Colour, Go, Invalid, Point, PointSet, Setup};

struct Editor(Setup);

/// An editor on `game`, or on the start that `options` give.
pub(crate) fn open(game: Option<&Go>, options: &Options) -> Result<Box<dyn Draft>> {
    let setup = match game {
        Some(game) => game.to_setup(),
        None => Go::start(options, &mut Rng::new(0))?.to_setup(),
    };
    Ok(Box::new(Editor(setup.with_passes(0))))
}

impl Editor {
    fn set(&mut self, square: &str, stone: Option<Colour>) -> Result<()> {
        let point: Point = square.parse()?;
        if !self.0.size().contains(point) {
            return Err(Error::new(Invalid::OffBoard(point)));
        }
        self.0.fill(point.into(), stone);
        self.0 = self.0.with_ko(None);
        Ok(())
    }
}

impl Draft for Editor {
    fn pieces(&self) -> &'static [&'static str] {
        &["black", "white"]
    }

    fn place(&mut self, piece: &str, square: &str) -> Result<()> {
        self.set(square, Some(piece.parse()?))
    }

    fn remove(&mut self, square: &str) -> Result<()> {
        self.set(square, None)
    }

    fn set_side(&mut self, side: Side) {
        if self.0.state.to_move != side.into() {
            self.0 = self.0.with_turn(side.into()).with_ko(None);
        }
    }

    fn diagram(&self) -> Diagram {
        diagram::draw(&self.0, None, PointSet::new())
    }

    fn position(&self) -> Result<String> {
        Ok(self.0.build().map_err(Error::new)?.to_text())
    }
}
