//! Strength marks such as `!` and `(?)`, and numeric annotation glyphs such as `$1`.

use parlour_kit::{Notes, Property, Strength};

use super::lexer::{Token, Tokens};

/// The property that holds a move's glyphs as they were written, if they are more than the sign
/// of its strength.
pub(super) const GLYPHS: &str = "Glyphs";

/// A star marks the only move, and the standard would take it for the end of the game.
const ONLY_MOVE: &str = "$7";

fn strength(glyph: &str) -> Option<Strength> {
    Some(match glyph.trim_matches(['(', ')']).as_bytes() {
        b"!" | b"$1" => Strength::Good,
        b"?" | b"$2" => Strength::Mistake,
        [b'!', b'!', ..] | b"$3" => Strength::Brilliant,
        [b'?', b'?', ..] | b"$4" => Strength::Blunder,
        [b'!', b'?', ..] | b"$5" => Strength::Interesting,
        [b'?', b'!', ..] | b"$6" => Strength::Dubious,
        _ => return None,
    })
}

pub(super) fn is_numeric(glyph: &str) -> bool {
    glyph.starts_with('$')
}

/// Notes the glyphs that were read at one node. The first that has a strength gives it.
pub(super) fn note(notes: &mut Notes, glyphs: &[&str]) {
    notes.strength = glyphs.iter().find_map(|glyph| strength(glyph));
    if glyphs != notes.strength.map(Strength::sign).as_slice() {
        let standard = |&glyph: &&str| if glyph == "*" { ONLY_MOVE } else { glyph }.to_owned();
        let values = glyphs.iter().map(standard).collect();
        notes.properties.push(Property { name: GLYPHS.to_owned(), values });
    }
}

/// The glyphs to write: as they were read, unless the strength has since been changed.
pub(super) fn of(notes: &Notes) -> Vec<&str> {
    let is_glyph = |text: &&str| Tokens::new(text).next() == Some((Token::Glyph(text), 0));
    let kept = notes.properties.iter().filter(|property| property.name == GLYPHS);
    let kept = kept.flat_map(|property| &property.values).map(String::as_str);
    let mut glyphs: Vec<_> = kept.filter(is_glyph).collect();
    if glyphs.iter().find_map(|glyph| strength(glyph)) != notes.strength {
        glyphs.retain(|glyph| strength(glyph).is_none());
        glyphs.splice(..0, notes.strength.map(Strength::sign));
    }
    glyphs
}

/// Whether a move is marked as good or as bad.
pub(super) fn is_good(notes: &Notes) -> Option<bool> {
    match notes.strength {
        Some(Strength::Brilliant | Strength::Good) => Some(true),
        Some(Strength::Mistake | Strength::Blunder) => Some(false),
        _ => of(notes).contains(&ONLY_MOVE).then_some(true),
    }
}
