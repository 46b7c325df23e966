//! The values of properties, read and written.

use std::fmt::Write as _;

use parlour_core::text::{excerpt, printable};
use parlour_core::{Error, Result};

use super::lexer::Property;
use crate::rules::{Colour, Move, Point, PointSet, Size};

/// The text that a value stands for: no escapes, no soft line breaks, and `\n` for line ends.
pub(super) fn text(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut chars = value.chars().peekable();
    while let Some(first) = chars.next() {
        let is_escaped = first == '\\';
        match if is_escaped {
            chars.next()
        } else {
            Some(first)
        } {
            Some(end @ ('\n' | '\r')) => {
                chars.next_if(|&next| end == '\r' && next == '\n');
                text.extend((!is_escaped).then_some('\n'));
            }
            other => text.extend(other),
        }
    }
    text
}

/// Appends `name[text]`.
pub(super) fn push_text(out: &mut String, name: &str, text: &str) {
    *out += name;
    out.push('[');
    for c in printable(text).chars() {
        if matches!(c, '\\' | ']') {
            out.push('\\');
        }
        out.push(c);
    }
    out.push(']');
}

pub(super) fn colour(value: &str) -> Option<Colour> {
    match value.trim() {
        "1" => Some(Colour::Black),
        "2" => Some(Colour::White),
        name => name.parse().ok(),
    }
}

#[inline]
fn read_point(value: &str, size: Size) -> Option<Point> {
    let line = |letter: u8| letter.to_ascii_lowercase().wrapping_sub(b'a');
    let mut letters = value.bytes().filter(|byte| !byte.is_ascii_whitespace());
    match [letters.next(), letters.next(), letters.next()] {
        [Some(column), Some(row), None] => size.point_from_top(line(column), line(row)),
        _ => None,
    }
}

#[inline]
fn point(value: &str, size: Size) -> Result<Point> {
    read_point(value, size).ok_or_else(|| {
        Error::new(format!(
            "[{}] is no point of a {size} board",
            excerpt(value)
        ))
    })
}

#[inline]
pub(super) fn a_move(value: &str, size: Size) -> Result<Move> {
    point(value, size).map(Move::Place).or_else(|error| {
        let is_pass = ["", "tt", "pass"]
            .iter()
            .any(|pass| pass.eq_ignore_ascii_case(value.trim()));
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

fn push_point(out: &mut String, point: Option<Point>, size: Size) {
    out.push('[');
    if let Some(point) = point {
        out.extend([point.column(), size.height() - 1 - point.row()].map(|n| char::from(b'a' + n)));
    }
    out.push(']');
}

/// Appends the node of a legal move.
pub(super) fn push_move(out: &mut String, colour: Colour, mv: Move, size: Size) {
    let _ = write!(out, ";{}", colour.initial());
    push_point(out, mv.point(), size);
}

/// Appends those of the points that are on the board under `name`, unless there is none.
pub(super) fn push_points(out: &mut String, name: &str, points: PointSet, size: Size) {
    let listed = size
        .rows()
        .flatten()
        .filter(|&point| points.contains(point));
    for (index, point) in listed.enumerate() {
        *out += if index == 0 { name } else { "" };
        push_point(out, Some(point), size);
    }
}

/// Starts a new line if the last one is long.
pub(super) fn wrap(out: &mut String) {
    const WIDTH: usize = 72;
    if out.len() >= WIDTH && !out.as_bytes()[out.len() - WIDTH..].contains(&b'\n') {
        out.push('\n');
    }
}
