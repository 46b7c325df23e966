//! Positions and moves as text.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use parlour_core::{Error, Game, Notation, OptionSpec, Options, Result, Rng, stored_as_position};

use crate::rules::board::Board;
use crate::rules::fen;
use crate::rules::options::OPTIONS;
use crate::rules::parse::Path;
use crate::{Checkers, Illegal, Move, ParseError, Rules, Square};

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
            for mv in self.moves() {
                let mut passed = mv.path().skip(1).take(mv.jumps().saturating_sub(1) as usize);
                if (mv.from(), mv.to()) == (*from, *to)
                    && landings.iter().all(|landing| passed.any(|square| square == *landing))
                    && meanings.iter().all(|other| other.captures() != mv.captures())
                {
                    // Any more would only repeat that the path is ambiguous.
                    let _ = meanings.try_push(mv);
                }
            }
        }
        meanings
    }

    /// The move that `path` means, which may be illegal.
    pub(crate) fn resolve(&self, path: &[Square]) -> Result<Move> {
        match self.meanings(path).as_slice() {
            [] => Move::along(path).map_err(|fault| Error::new(self.first_fault(path, fault))),
            [mv] => Ok(*mv),
            several => Err(ParseError::Ambiguous(several.to_vec()).into()),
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
        let joined = |mv: Move| mv.path().map(|square| square.to_string()).collect::<String>();
        let mut meanings = self.moves();
        meanings.retain(|&mv| joined(mv) == digits);
        let ends = (1..digits.len().min(3)).filter_map(|cut| {
            Some([digits[..cut].parse::<Square>().ok()?, digits[cut..].parse().ok()?])
        });
        if meanings.is_empty() {
            meanings.extend(ends.clone().flat_map(|ends| self.meanings(&ends)));
        }
        if meanings.is_empty() {
            meanings.extend(ends.clone().find_map(|ends| Move::along(&ends).ok()));
        }
        match meanings.as_slice() {
            [] => Err(ParseError::Move(digits.to_owned()).into()),
            [mv] => Ok(*mv),
            several => Err(ParseError::Ambiguous(several.to_vec()).into()),
        }
    }
}

pub(crate) type Meanings = ArrayVec<Move, 16>;

impl Notation for Checkers {
    const NAME: &'static str = "checkers";

    const OPTIONS: &'static [OptionSpec] = OPTIONS;

    fn start(options: &Options, _: &mut Rng) -> Result<Checkers> {
        Ok(Checkers::new(Rules::new().with_options(options)?))
    }

    fn from_text(text: &str, options: &Options) -> Result<Checkers> {
        Ok(Checkers::on(fen::read(text)?, Rules::new().with_options(options)?))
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

stored_as_position!(Checkers);
