//! The versioned RON that saves and packs are written in.

use std::fmt;

use ron::error::SpannedError;
use ron::ser::PrettyConfig;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserializer as _, Serialize};

use parlour_core::{Error, Place, Result};

/// What the first fields of a file tell, even if the rest cannot be read.
#[derive(Default)]
pub struct Head {
    pub version: Option<u64>,
    pub has_puzzles: bool,
}

impl Head {
    pub fn of(text: &str) -> Head {
        let mut head = Head::default();
        // A fault here is met again, and reported, when the whole file is read.
        if let Ok(mut fields) = ron::Deserializer::from_str(text) {
            let _ = fields.deserialize_any(&mut head);
        }
        head
    }
}

impl<'de> Visitor<'de> for &mut Head {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("named fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            self.has_puzzles |= name == "puzzles";
            match name.as_str() {
                "version" => self.version = Some(fields.next_value()?),
                "puzzles" | "moves" if self.version.is_some() => break,
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

/// Reads a `kind` of file whose `version` field must be from 1 to `newest`.
pub(crate) fn read<T: DeserializeOwned>(text: &str, kind: &str, newest: u32) -> Result<T> {
    // The version is judged first, since a newer file may not fit today's fields.
    match Head::of(text).version {
        Some(0) => Err(Error::new(format!("there is no version 0 of the {kind} format"))),
        Some(version) if version > u64::from(newest) => Err(Error::new(format!(
            "this {kind} is of format version {version}, and this release reads up to version \
             {newest}: upgrade Parlour to open it"
        ))),
        _ => ron::from_str(text).map_err(|error| placed(&error, kind)),
    }
}

/// Writes one item a line down to `depth` levels, and anything deeper in line.
pub(crate) fn write(value: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n").compact_maps(true);
    let text = ron::ser::to_string_pretty(value, layout);
    text.expect("stored types are shallow, and hold only text and numbers") + "\n"
}

fn placed(error: &SpannedError, kind: &str) -> Error {
    Error::new(format!("not a readable {kind}: {}", error.code))
        .at(Place::Line(error.span.start.line))
}
