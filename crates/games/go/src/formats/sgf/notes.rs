//! A node's comment, marks and other properties, as [`Notes`].

use parlour_diagram::{Mark, Symbol};
use parlour_kit::{self as kit, Notes, Strength};

use super::header::{Header, STRUCTURE};
use super::lexer::Property;
use super::value;
use crate::rules::Size;

/// The name of the property that holds, as SGF, the rest of a line that cannot be played.
pub(super) const UNPLAYED: &str = "unplayed";

pub(super) const SHAPES: [(&str, Symbol); 4] = [
    ("TR", Symbol::Triangle),
    ("SQ", Symbol::Square),
    ("CR", Symbol::Circle),
    ("MA", Symbol::Cross),
];

pub(super) const STRENGTHS: [(&str, &str, Strength); 6] = [
    ("TE", "1", Strength::Good),
    ("TE", "2", Strength::Brilliant),
    ("BM", "1", Strength::Mistake),
    ("BM", "2", Strength::Blunder),
    ("DO", "", Strength::Dubious),
    ("IT", "", Strength::Interesting),
];

/// A rectangle of marks takes nine bytes to write. Past so many in a record, marks stay properties.
pub(super) const MOST_MARKS: usize = 1_000_000;

/// The notes of a node with these properties. Its marks are taken off `marks_left`.
pub(super) fn read(properties: &[Property<'_>], header: &Header, marks_left: &mut usize) -> Notes {
    let mut notes = Notes::default();
    for property in properties {
        let name = &*property.name;
        let texts = || property.values().map(value::text);
        let is_komi = name == "KM" && header.komi_points().is_some();
        if STRUCTURE.contains(&name) || is_komi || header.took(property.offset) {
            continue;
        }
        if name == "C" {
            texts().for_each(|text| notes.add_comment(&text));
        } else if let Some(strength) = strength(property).filter(|_| notes.strength.is_none()) {
            notes.strength = Some(strength);
        } else if *marks_left > 0
            && let Some(marks) = marks(property, header.size())
        {
            *marks_left = marks_left.saturating_sub(marks.len());
            notes.marks.extend(marks);
        } else {
            notes
                .properties
                .push(kit::Property { name: name.to_owned(), values: texts().collect() });
        }
    }
    notes
}

pub(super) fn property(name: &str, value: impl Into<String>) -> kit::Property {
    kit::Property { name: name.to_owned(), values: vec![value.into()] }
}

fn strength(property: &Property<'_>) -> Option<Strength> {
    let stated = property.value().trim();
    let mut found = STRENGTHS.iter().filter(|(name, ..)| *name == property.name);
    found
        .find(|(_, value, _)| stated.is_empty() || stated == *value)
        .map(|&(.., strength)| strength)
}

/// The marks of a property, if it holds nothing else.
fn marks(property: &Property<'_>, size: Size) -> Option<Vec<Mark>> {
    let label = |point, text| Some(Mark::new(value::read_point(point, size)?, Symbol::Label(text)));
    match &*property.name {
        "LB" => (property.values())
            .map(|value| {
                value.split_once(':').and_then(|(point, text)| label(point, value::text(text)))
            })
            .collect(),
        // Old files list the points, and leave the letters to be counted.
        "L" if property.values().count() <= 26 => (property.values().zip('a'..))
            .map(|(point, letter)| label(point, letter.to_string()))
            .collect(),
        name => {
            let (_, symbol) = SHAPES.iter().find(|(shape, _)| *shape == name)?;
            let points = value::points(property, size).ok()?;
            Some(points.iter().map(|point| Mark::new(point, symbol.clone())).collect())
        }
    }
}
