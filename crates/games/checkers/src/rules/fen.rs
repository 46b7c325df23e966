//! Positions in PDN's FEN: `B:W21-32:B1-12`.

use std::fmt;

use parlour_core::text::excerpt;
use parlour_core::{Error, Result};

use crate::rules::board::{Board, squares};
use crate::{Colour, Piece, Square};

/// Reads a position. A side to move of `?` is left as `unknown_side`, if that is given.
pub(crate) fn read(text: &str, unknown_side: Option<Colour>) -> Result<Board> {
    let malformed = |why: &str| {
        let text = excerpt(text);
        Error::new(format!(
            "\"{text}\" is not a FEN such as B:W21-32:B1-12: {why}"
        ))
    };
    let mut fields = text.trim().trim_end_matches('.').split(':').map(str::trim);
    let side = match fields.next().unwrap_or_default() {
        "?" => unknown_side,
        field => split_colour(field)
            .filter(|(_, rest)| rest.is_empty())
            .map(|(side, _)| side),
    };
    let side = side.ok_or_else(|| malformed("it must start with the side to move, B or W"))?;
    let mut pieces = Vec::new();
    let mut is_listed = [false; 2];
    for field in fields.filter(|field| !field.is_empty() && !is_move_counter(field)) {
        let listed = split_colour(field);
        let (owner, list) = listed.ok_or_else(|| malformed("a list must start with W or B"))?;
        if std::mem::replace(&mut is_listed[owner.index()], true) {
            return Err(malformed("a colour is listed twice"));
        }
        for item in list
            .split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty())
        {
            pieces.extend(read_item(item, owner)?);
            // A piece too many is enough for the error, however long the text is.
            pieces.truncate(Square::all().count() + 1);
        }
    }
    if is_listed != [true; 2] {
        return Err(malformed(
            "it needs a list of White's pieces and one of Black's",
        ));
    }
    Board::validated(pieces, side).map_err(Error::new)
}

/// The colour that a field starts with, and the rest. Red is another name for Black.
fn split_colour(field: &str) -> Option<(Colour, &str)> {
    let black = field
        .strip_prefix(['B', 'b', 'R', 'r'])
        .map(|rest| (Colour::Black, rest));
    black.or(field
        .strip_prefix(['W', 'w'])
        .map(|rest| (Colour::White, rest)))
}

/// Some programs add the counts of half and full moves, as `H0:F1`.
fn is_move_counter(field: &str) -> bool {
    field
        .strip_prefix(['H', 'F'])
        .is_some_and(|count| count.parse::<u32>().is_ok())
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
        return Err(Error::new(format!(
            "the range {first}-{last} runs backward"
        )));
    }
    let numbers = first.number()..=last.number();
    Ok(numbers
        .filter_map(Square::new)
        .map(move |square| (square, piece)))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |side| if side == Colour::Black { 'B' } else { 'W' };
        write!(f, "{}", letter(self.side))?;
        for side in [Colour::White, Colour::Black] {
            write!(f, ":{}", letter(side))?;
            let army = self.army(side);
            for (index, square) in squares(army.pieces).enumerate() {
                let comma = if index > 0 { "," } else { "" };
                let crown = if army.kings & square.mask() != 0 {
                    "K"
                } else {
                    ""
                };
                write!(f, "{comma}{crown}{square}")?;
            }
        }
        Ok(())
    }
}
