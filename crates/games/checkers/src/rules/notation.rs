//! Positions and moves as text.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use arrayvec::ArrayVec;
use parlour_core::text::excerpt;
use parlour_core::{
    Error, Game, Notation, OptionSpec, Options, Result, Rng, Scope, deserialize_position,
    serialize_position,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::generate::GOAL;
use crate::engine::solve::WITHIN;
use crate::rules::board::Board;
use crate::rules::fen;
use crate::rules::moves::MOST_JUMPS;
use crate::rules::options::DRAW_RULES;
use crate::rules::square::no_such_square;
use crate::{Checkers, Illegal, Move, Rules, Square};

pub(crate) const NOTATION: &str = "notation";

/// The squares of a move as it is written, which may leave out landings on the way.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path(pub(crate) ArrayVec<Square, { MOST_JUMPS + 1 }>);

impl Deref for Path {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.0
    }
}

impl FromStr for Path {
    type Err = Error;

    fn from_str(text: &str) -> Result<Path> {
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, '-' | 'x' | 'X' | ':' | '×' | '–' | '−');
        let mut path = Path::default();
        for word in text.split(is_separator) {
            let mut rest = word.as_bytes();
            while !rest.is_empty() {
                let (square, after) =
                    Square::split_off(rest).ok_or_else(|| no_such_square(word))?;
                path.0.try_push(square).map_err(|_| not_a_move(text))?;
                rest = after;
            }
        }
        if path.len() < 2 {
            Err(not_a_move(text))
        } else {
            Ok(path)
        }
    }
}

fn not_a_move(text: &str) -> Error {
    Error::new(format!(
        "\"{}\" is not a move such as 11-15 or 10x17x26",
        excerpt(text)
    ))
}

impl Board {
    /// The legal moves that `path` can stand for: the one that it spells out, or else the jumps
    /// that pass through its squares, one for each set of captures.
    pub(crate) fn meanings(&self, path: &[Square]) -> Meanings {
        let mut meanings = Meanings::new();
        if let Ok(mv) = Move::along(path)
            && self.check(mv).is_ok()
        {
            meanings.push(mv);
        } else if let [from, landings @ .., to] = path {
            self.for_each_successor(|mv, _| {
                let mut passed = mv
                    .path()
                    .skip(1)
                    .take(mv.jumps().saturating_sub(1) as usize);
                if (mv.from(), mv.to()) == (*from, *to)
                    && landings
                        .iter()
                        .all(|landing| passed.any(|square| square == *landing))
                    && meanings
                        .iter()
                        .all(|other| other.captures() != mv.captures())
                {
                    // Any more would only repeat that the path is ambiguous.
                    let _ = meanings.try_push(mv);
                }
            });
        }
        meanings
    }

    /// The move that `path` means, which may be illegal.
    pub(crate) fn resolve(&self, path: &[Square]) -> Result<Move> {
        match self.meanings(path).as_slice() {
            [] => Move::along(path).map_err(|fault| Error::new(self.first_fault(path, fault))),
            [mv] => Ok(*mv),
            several => Err(ambiguous(several)),
        }
    }

    /// That there is no piece to move says more than that its route is impossible.
    fn first_fault(&self, path: &[Square], route_fault: Illegal) -> Illegal {
        match path.first().map(|&from| self.check(Move::step(from, from))) {
            Some(Err(fault @ (Illegal::NoPiece(_) | Illegal::NotYours(_)))) => fault,
            _ => route_fault,
        }
    }

    /// Reads squares that are run together, as in `1115`.
    fn resolve_digits(&self, digits: &str) -> Result<Move> {
        let joined = |mv: Move| {
            mv.path()
                .map(|square| square.to_string())
                .collect::<String>()
        };
        let mut meanings = Vec::new();
        self.for_each_successor(|mv, _| meanings.extend((joined(mv) == digits).then_some(mv)));
        let ends = (1..digits.len().min(3)).filter_map(|cut| {
            Some([
                digits[..cut].parse::<Square>().ok()?,
                digits[cut..].parse().ok()?,
            ])
        });
        if meanings.is_empty() {
            meanings.extend(ends.clone().flat_map(|ends| self.meanings(&ends)));
        }
        if meanings.is_empty() {
            meanings.extend(ends.clone().find_map(|ends| Move::along(&ends).ok()));
        }
        match meanings.as_slice() {
            [] => Err(not_a_move(digits)),
            [mv] => Ok(*mv),
            several => Err(ambiguous(several)),
        }
    }
}

pub(crate) type Meanings = ArrayVec<Move, 16>;

pub(crate) fn ambiguous(meanings: &[Move]) -> Error {
    let moves: Vec<_> = meanings.iter().map(Move::to_string).collect();
    Error::new(format!(
        "the move is ambiguous: it could be {}",
        moves.join(" or ")
    ))
}

impl Notation for Checkers {
    const NAME: &'static str = "checkers";

    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::new(
            DRAW_RULES,
            Scope::Rule,
            "Draw by repetition and by the 40-move rule",
        )
        .choices(&["on", "off"])
        .default("on"),
        OptionSpec::new(
            NOTATION,
            Scope::Display,
            "Name squares by number or as in chess",
        )
        .choices(&["numeric", "algebraic"])
        .default("numeric"),
        OptionSpec::new(
            WITHIN,
            Scope::Solve,
            "Ask for a won ending within this many plies",
        ),
        OptionSpec::new(GOAL, Scope::Generate, "The kind of puzzle").choices(&["shot", "ending"]),
    ];

    fn start(options: &Options, _: &mut Rng) -> Result<Checkers> {
        Ok(Checkers::new(Rules::new().with_options(options)?))
    }

    fn from_text(text: &str, options: &Options) -> Result<Checkers> {
        Ok(Checkers::on(
            fen::read(text, None)?,
            Rules::new().with_options(options)?,
        ))
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn options(&self) -> Options {
        self.rules().to_options()
    }

    fn parse_move(&self, text: &str) -> Result<Move> {
        let text = text.trim();
        if self.status().is_over() {
            Err(Error::new(Illegal::GameOver))
        } else if text.bytes().all(|byte| byte.is_ascii_digit()) {
            self.board.resolve_digits(text)
        } else {
            self.board.resolve(&text.parse::<Path>()?)
        }
    }

    /// The only symmetry is to turn the board round and swap the colours.
    fn canonical(&self) -> String {
        self.board.for_black().to_string()
    }
}

impl fmt::Display for Checkers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

impl FromStr for Checkers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Checkers> {
        Checkers::from_text(text, &Options::new())
    }
}

impl Serialize for Checkers {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serialize_position(self, to)
    }
}

impl<'de> Deserialize<'de> for Checkers {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Checkers, D::Error> {
        deserialize_position(from)
    }
}
