//! Moves as chess players write them: `Rxd1`, `Naxc3`, `bxc3`.

use parlour_core::{Error, Game, Result};

use crate::rules::moves::Move;
use crate::rules::parse_error::ParseError;
use crate::rules::piece::Piece;
use crate::rules::position::SolitaireChess;
use crate::rules::square::Square;

impl SolitaireChess {
    /// Names as much of the square left as tells the piece from others of its kind.
    pub(crate) fn write_algebraic(&self, mv: Move) -> String {
        let Some(piece) = self.piece_at(mv.from) else {
            return mv.to_string();
        };
        let mut rivals = self.moves();
        rivals.retain(|other| {
            other.to == mv.to && other.from != mv.from && self.piece_at(other.from) == Some(piece)
        });
        let from = mv.from.to_string();
        let (file, rank) = from.split_at(1);
        let origin = match piece {
            Piece::Pawn => return format!("{file}x{}", mv.to),
            _ if rivals.is_empty() => "",
            _ if rivals.iter().all(|other| other.from.file() != mv.from.file()) => file,
            // `B1xd3` would read as a move from b1.
            Piece::Bishop => &from,
            _ if rivals.iter().all(|other| other.from.rank() != mv.from.rank()) => rank,
            _ => &from,
        };
        format!("{}{origin}x{}", piece.letter(), mv.to)
    }

    /// Reads a move that leaves out some of the square left, or answers `None` to other text.
    ///
    /// If no piece that fits can make the move, it is given to the likeliest, for the rules to
    /// refuse.
    pub(crate) fn read_algebraic(&self, text: &str) -> Option<Result<Move>> {
        let word: String = text.split_whitespace().collect();
        let word = word.trim_end_matches(['+', '#', '!', '?']);
        let (head, to) = word.split_at_checked(word.len().checked_sub(2)?)?;
        let to: Square = to.parse().ok()?;
        let head = head.strip_suffix(['x', 'X', '×', '-']).unwrap_or(head);
        let (first, origin) = head.split_at_checked(1)?;
        let is_line =
            |name: &str| matches!(name.as_bytes(), [b'a'..=b'h' | b'A'..=b'H' | b'1'..=b'8']);
        let named = first.parse().ok().and_then(Piece::from_letter);
        let named = named
            .filter(|_| origin.is_empty() || is_line(origin) || origin.parse::<Square>().is_ok());
        let is_pawn = origin.is_empty() && is_line(first);
        // `b` is a pawn's file before it is a bishop, and `B` the other way round.
        let mut readings =
            [named.map(|piece| (piece, origin)), is_pawn.then_some((Piece::Pawn, first))];
        if first == "b" {
            readings.reverse();
        }
        let moves_of = |(kind, origin): (Piece, &str)| -> Vec<Move> {
            let fits = |from: Square| from.to_string().contains(&origin.to_ascii_lowercase());
            let pieces = self.pieces().filter(|&(from, piece)| piece == kind && fits(from));
            pieces.map(|(from, _)| Move { from, to }).collect()
        };
        let mut readings = readings.into_iter().flatten().peekable();
        let &(kind, origin) = readings.peek()?;
        let Some(mut moves) = readings.map(moves_of).find(|moves| !moves.is_empty()) else {
            let place = if origin.is_empty() { "the board" } else { origin };
            return Some(Err(Error::new(ParseError::NoSuchPiece(kind, place.to_owned()))));
        };
        let is_legal = |mv: &Move| self.check(*mv).is_ok();
        let reaches =
            |mv: &Move| self.piece_at(mv.from).is_some_and(|piece| piece.reaches(mv.from, to));
        moves.sort_by_key(|mv| (!is_legal(mv), !reaches(mv)));
        let legal: Vec<_> =
            moves.iter().filter(|mv| is_legal(mv)).map(|&mv| self.write_algebraic(mv)).collect();
        Some(match legal.len() {
            0 | 1 => Ok(moves[0]),
            _ => Err(Error::new(ParseError::Ambiguous(kind, legal))),
        })
    }
}
