//! The versioned RON that saves and packs are written in.

use ron::error::SpannedError;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Place, Result};

/// Reads a `kind` of file whose `version` field must be from 1 to `newest`.
pub(crate) fn read<T: DeserializeOwned>(text: &str, kind: &str, newest: u32) -> Result<T> {
    // The version is judged first, since a newer file may not fit today's fields.
    match version(text) {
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

fn version(text: &str) -> Option<u64> {
    let ron::Value::Map(fields) = ron::from_str(text).ok()? else { return None };
    fields.get(&ron::Value::from("version"))?.clone().into_rust().ok()
}

fn placed(error: &SpannedError, kind: &str) -> Error {
    Error::new(format!("not a readable {kind}: {}", error.code))
        .at(Place::Line(error.span.start.line))
}
