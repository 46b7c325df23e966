//! Positions in PDN's FEN: `B:W21-32:B1-12`.

use std::fmt;

use parlour_core::{Error, Result};

use crate::rules::bitboard::squares;
use crate::rules::board::Board;
use crate::{Colour, FenFault, ParseError, Piece, Square};

pub(crate) fn read(text: &str) -> Result<Board> {
    let (side, pieces) = pieces(text, None)?;
    Board::validated(pieces, side).map_err(Error::new)
}

/// The side to move and the pieces, which may be an impossible position. A side of `?` is left
/// as `unknown_side`, if that is given.
pub(crate) fn pieces(
    text: &str,
    unknown_side: Option<Colour>,
) -> Result<(Colour, Vec<(Square, Piece)>)> {
    let malformed = |fault| ParseError::Fen(text.to_owned(), fault);
    let mut fields = text.trim().trim_end_matches('.').split(':').map(str::trim);
    let side = match fields.next().unwrap_or_default() {
        "?" => unknown_side,
        field => split_colour(field).filter(|(_, rest)| rest.is_empty()).map(|(side, _)| side),
    };
    let side = side.ok_or_else(|| malformed(FenFault::NoSide))?;
    let mut pieces = Vec::new();
    let mut is_listed = [false; 2];
    for field in fields.filter(|field| !field.is_empty() && !is_move_counter(field)) {
        let listed = split_colour(field);
        let (owner, list) = listed.ok_or_else(|| malformed(FenFault::NoColour))?;
        if std::mem::replace(&mut is_listed[owner.index()], true) {
            return Err(malformed(FenFault::ColourTwice).into());
        }
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            pieces.extend(read_item(item, owner)?);
            // A piece too many is enough for the error, however long the text is.
            pieces.truncate(Square::all().count() + 1);
        }
    }
    if is_listed != [true; 2] {
        return Err(malformed(FenFault::MissingList).into());
    }
    Ok((side, pieces))
}

/// The colour that a field starts with, and the rest. Red is another name for Black.
fn split_colour(field: &str) -> Option<(Colour, &str)> {
    let black = field.strip_prefix(['B', 'b', 'R', 'r']).map(|rest| (Colour::Black, rest));
    black.or(field.strip_prefix(['W', 'w']).map(|rest| (Colour::White, rest)))
}

/// Some programs add the counts of half and full moves, as `H0:F1`.
fn is_move_counter(field: &str) -> bool {
    field.strip_prefix(['H', 'F']).is_some_and(|count| count.parse::<u32>().is_ok())
}

/// Reads `18`, `K18` or `21-32`.
fn read_item(item: &str, owner: Colour) -> Result<impl Iterator<Item = (Square, Piece)>> {
    let (piece, range) = match item.strip_prefix(['K', 'k']) {
        Some(range) => (Piece::King(owner), range),
        None => (Piece::Man(owner), item),
    };
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let (first, last): (Square, Square) = (first.parse()?, last.parse()?);
    if first > last {
        return Err(ParseError::Range(first, last).into());
    }
    let numbers = first.number()..=last.number();
    Ok(numbers.filter_map(Square::new).map(move |square| (square, piece)))
}

/// With `{:#}` the squares are in chess coordinates.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |side| if side == Colour::Black { 'B' } else { 'W' };
        write!(f, "{}", letter(self.side))?;
        for side in [Colour::White, Colour::Black] {
            write!(f, ":{}", letter(side))?;
            let army = self.army(side);
            for (index, square) in squares(army.pieces).enumerate() {
                let comma = if index > 0 { "," } else { "" };
                let crown = if army.kings & square.mask() != 0 { "K" } else { "" };
                write!(f, "{comma}{crown}")?;
                if f.alternate() { write!(f, "{square:#}")? } else { write!(f, "{square}")? }
            }
        }
        Ok(())
    }
}
