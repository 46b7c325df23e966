//! Positions as text.

use std::fmt;
use std::str::FromStr;

use parlour_core::{Error, Notation, OptionSpec, Options, Result, Rng, Scope};

use crate::{Bounce, Colour, Invalid, Move, Rules, Setup, Square};

impl Notation for Bounce {
    const NAME: &'static str = "bounce";

    const OPTIONS: &'static [OptionSpec] =
        &[OptionSpec::new("size", Scope::Start, "Squares along a side: even, from 4 to 16")
            .default("8")];

    fn start(options: &Options, _: &mut Rng) -> Result<Bounce> {
        Ok(Bounce::new(Rules::new().with_options(options)?))
    }

    fn from_text(text: &str, options: &Options) -> Result<Bounce> {
        let game: Bounce = text.parse()?;
        match game.rules.with_options(options)? {
            asked if asked != game.rules => Err(Error::new(Invalid::OtherSize {
                asked: asked.size(),
                found: game.rules.size(),
            })),
            _ => Ok(game),
        }
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Move> {
        text.parse()
    }

    /// The same under turning, mirroring and swapping the colours.
    fn canonical(&self) -> String {
        let last = self.rules.size() - 1;
        let image = |symmetry: u8| {
            let flip = |line: u8, bit: u8| {
                if symmetry & bit == 0 { line } else { last - line }
            };
            Bounce::from_squares(self.rules, Colour::Red, |square| {
                let (x, y) = (flip(square.file(), 1), flip(square.rank(), 2));
                let source = if symmetry & 4 == 0 { Square::at(x, y) } else { Square::at(y, x) };
                let is_own = self.checker_at(source)? == self.to_move;
                Some(if is_own { Colour::Red } else { Colour::Blue })
            })
        };
        (0..8).map(|symmetry| image(symmetry).to_string()).min().unwrap_or_default()
    }
}

impl fmt::Display for Bounce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.rules.size();
        let letter = |file, rank| match self.checker_at(Square::at(file, rank)) {
            Some(Colour::Red) => 'R',
            Some(Colour::Blue) => 'B',
            None => '.',
        };
        let row = |rank| (0..size).map(|file| letter(file, rank)).collect::<String>();
        let rows: Vec<_> = (0..size).rev().map(row).collect();
        write!(f, "{} {}", rows.join("/"), if self.to_move == Colour::Red { 'r' } else { 'b' })
    }
}

impl FromStr for Bounce {
    type Err = Error;

    fn from_str(text: &str) -> Result<Bounce> {
        read_position(text).map_err(Error::new)
    }
}

fn read_position(text: &str) -> Result<Bounce, Invalid> {
    let (board, side) = text.trim().rsplit_once(char::is_whitespace).ok_or(Invalid::SideToMove)?;
    let to_move = colour_named(side).ok_or(Invalid::SideToMove)?;
    let rules = Rules::new().with_size(board.split('/').count())?;
    let size = rules.size();
    let mut setup = Setup::new().with_rules(rules).with_turn(to_move);
    for (row, rank) in board.split('/').zip((0..size).rev()) {
        let letters = || row.chars().filter(|letter| !letter.is_whitespace());
        let found = letters().count();
        if found != size.into() {
            return Err(Invalid::RowLength { row: (size - rank).into(), found, size });
        }
        for (found, file) in letters().zip(0..) {
            let square = Square::at(file, rank);
            setup = match found {
                'R' | 'r' => setup.with(square, Colour::Red),
                'B' | 'b' => setup.with(square, Colour::Blue),
                '.' => setup,
                _ => return Err(Invalid::Character { square, found }),
            };
        }
    }
    setup.build()
}

/// A colour from its name or its initial, in either letter case.
pub(crate) fn colour_named(word: &str) -> Option<Colour> {
    match word.trim().to_ascii_lowercase().as_str() {
        "r" | "red" => Some(Colour::Red),
        "b" | "blue" => Some(Colour::Blue),
        _ => None,
    }
}

impl fmt::Debug for Bounce {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bounce({self})")
    }
}

parlour_core::stored_as_position!(Bounce);
