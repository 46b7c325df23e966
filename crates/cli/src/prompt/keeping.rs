//! Keeping a person's work: saving it where they say, or rescuing it when they cannot be asked.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use parlour::text::printable;
use parlour::{Error, Result, fs};

use super::Console;
use crate::args::Call;
use crate::output::note;

/// A file's name as it was typed: perhaps in quotes, or under `~/`.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\''].iter().find_map(|&it| text.strip_prefix(it)?.strip_suffix(it));
    let text = unquoted.unwrap_or(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Whether a file may be written: it is new, or the person agrees to replace it.
pub(super) fn may_write(console: &mut Console, path: &Path) -> Result<bool> {
    let name = path.to_string_lossy();
    let agrees = !path.is_file() || console.confirm(&format!("Overwrite {}?", printable(&name)))?;
    if !agrees {
        console.say("Nothing was written.")?;
    }
    Ok(agrees)
}

/// What a person who is leaving wants done with their unsaved work.
pub(super) enum Parting {
    Save,
    Discard,
    Stay,
    Unanswered,
}

pub(super) fn offer_to_save(console: &mut Console, work: &str) -> Result<Parting> {
    while let Some(answer) = console.ask(&format!("Save the {work} first? (yes/no/cancel) "))? {
        match answer.to_lowercase().as_str() {
            "y" | "yes" => return Ok(Parting::Save),
            "n" | "no" => return Ok(Parting::Discard),
            "c" | "cancel" => return Ok(Parting::Stay),
            _ => {}
        }
    }
    Ok(Parting::Unanswered)
}

/// Writes unsaved work to the data folder, or failing that prints it. `opener` is the command
/// that opens it again.
pub(super) fn rescue(call: &Call<'_>, game: &str, ron: &str, opener: &str) {
    // A name from the contents never replaces other work, and never piles up copies.
    let mut hasher = DefaultHasher::new();
    ron.hash(&mut hasher);
    let write = || {
        let folder = call.folders.data()?.join("unsaved");
        std::fs::create_dir_all(&folder).map_err(|it| Error::new(it).at(fs::place(&folder)))?;
        let path = folder.join(format!("{game}-{:012x}.ron", hasher.finish() >> 16));
        fs::write(&path, ron).map(|()| path)
    };
    match write() {
        Ok(path) => {
            note(format_args!("Unsaved work was kept: parlour {opener} {}", path.display()))
        }
        Err(error) => {
            note(format_args!("Unsaved work could not be kept ({error}). Here it is:\n{ron}"))
        }
    }
}
