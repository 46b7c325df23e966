//! Keeping a person's work: saving it where they say, or rescuing it when they cannot be asked.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use parlour::text::printable;
use parlour::{Error, Result, fs};

use super::Console;
use crate::args::Call;
use crate::output::note;

/// A file's name as it was typed: perhaps in quotes, or under `~/`.
pub(super) fn typed_path(text: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .iter()
        .find_map(|&it| text.strip_prefix(it)?.strip_suffix(it));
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

/// Something that a person would be sorry to lose.
pub(super) trait Work {
    /// What it is called in a question.
    const NOUN: &str;

    fn console(&mut self) -> &mut Console;

    fn is_unsaved(&self) -> bool;

    /// Saves it, asking whatever that needs.
    fn save_to_leave(&mut self) -> Result<()>;

    /// Keeps it when the person cannot be asked.
    fn rescue(&self);

    /// Breaks once it is saved, or the person has said that it need not be.
    fn leave(&mut self) -> Result<ControlFlow<()>> {
        let question = format!("Save the {} first? (yes/no/cancel) ", Self::NOUN);
        while self.is_unsaved() {
            let Some(answer) = self.console().ask(&question)? else {
                self.rescue();
                break;
            };
            match answer.to_lowercase().as_str() {
                "y" | "yes" => {
                    let saved = self.save_to_leave();
                    self.console().tolerate(saved)?;
                }
                "n" | "no" => break,
                "c" | "cancel" => return Ok(ControlFlow::Continue(())),
                _ => {}
            }
        }
        Ok(ControlFlow::Break(()))
    }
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
        Ok(path) => note(format_args!(
            "Unsaved work was kept: parlour {opener} {}",
            path.display()
        )),
        Err(error) => note(format_args!(
            "Unsaved work could not be kept ({error}). Here it is:\n{ron}"
        )),
    }
}
