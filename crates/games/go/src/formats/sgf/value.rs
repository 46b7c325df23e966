//! The values of properties, read and written.

use parlour_core::text::excerpt;
use parlour_core::{Error, Result};

use super::lexer::Property;
use crate::rules::{Colour, Move, Point, PointSet, Size};

/// The text that a value stands for: no escapes, no soft line breaks, and `\n` for line ends.
pub(super) fn text(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(first) = chars.next() {
        let is_escaped = first == '\\';
        match if is_escaped { chars.next() } else { Some(first) } {
            Some(end @ ('\n' | '\r')) => {
                chars.next_if(|&next| end == '\r' && next == '\n');
                text.extend((!is_escaped).then_some('\n'));
            }
            other => text.extend(other),
        }
    }
    text
}

pub(super) fn colour(value: &str) -> Option<Colour> {
    match value.trim() {
        "1" => Some(Colour::Black),
        "2" => Some(Colour::White),
        name => name.parse().ok(),
    }
}

#[inline]
pub(super) fn read_point(value: &str, size: Size) -> Option<Point> {
    let line = |letter: u8| letter.to_ascii_lowercase().wrapping_sub(b'a');
    let mut letters = value.bytes().filter(|byte| !byte.is_ascii_whitespace());
    match [letters.next(), letters.next(), letters.next()] {
        // GoGui can write a point by its name on the board, as in `B[Q16]`.
        [_, Some(b'0'..=b'9'), _] => value.parse().ok().filter(|&point| size.contains(point)),
        [Some(column), Some(row), None] => size.point_from_top(line(column), line(row)),
        _ => None,
    }
}

#[inline]
fn point(value: &str, size: Size) -> Result<Point> {
    read_point(value, size)
        .ok_or_else(|| Error::new(format!("[{}] is no point of a {size} board", excerpt(value))))
}

#[inline]
pub(super) fn a_move(value: &str, size: Size) -> Result<Move> {
    point(value, size).map(Move::Place).or_else(|error| {
        let is_pass = ["", "tt", "pass"].iter().any(|pass| pass.eq_ignore_ascii_case(value.trim()));
        if is_pass { Ok(Move::Pass) } else { Err(error) }
    })
}

/// A list of points, in which `dd:ef` is a rectangle.
pub(super) fn points(property: &Property<'_>, size: Size) -> Result<PointSet> {
    let mut points = PointSet::new();
    for value in property.values() {
        if let Some(point) = read_point(value, size) {
            points.insert(point);
        } else if !value.trim().is_empty() {
            let (one, other) = value.split_once(':').unwrap_or((value, value));
            points = points | PointSet::rectangle(point(one, size)?, point(other, size)?);
        }
    }
    Ok(points)
}

/// The two letters of a point of the board.
pub(super) fn letters(point: Point, size: Size) -> String {
    let lines = [point.column(), size.height() - 1 - point.row()];
    lines.into_iter().map(|line| char::from(b'a' + line)).collect()
}
