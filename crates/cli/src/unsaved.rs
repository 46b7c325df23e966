//! Unsaved work: offering to save it, or rescuing it when the person cannot be asked.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::path::{self, PathBuf};

use parlour::{Error, Result, fs};

use crate::args::Call;
use crate::console::Console;
use crate::interrupt;
use crate::output::note;

/// A copy of unsaved work, and the command that opens it again.
pub(crate) struct Rescue {
    /// The data folder, or why there is none.
    data: Result<PathBuf, String>,
    game: &'static str,
    ron: String,
    /// The words before the file's name, and the flags after it.
    command: Vec<String>,
    flags: Vec<String>,
}

impl Rescue {
    /// `opener` is the command that takes the file's name next: `resume`.
    pub(crate) fn new(call: &Call<'_>, game: &'static str, ron: String, opener: &str) -> Rescue {
        let data = call.folders.data().and_then(|it| Ok(path::absolute(it)?));
        let words = [call.program].into_iter().chain(opener.split(' '));
        let moved = data.iter().filter(|_| call.is_given("data-dir"));
        Rescue {
            command: words.map(str::to_owned).collect(),
            flags: moved.map(|it| format!("--data-dir={}", it.display())).collect(),
            data: data.map_err(|error| error.to_string()),
            game,
            ron,
        }
    }

    /// Adds flags that the work needs to come back as it was.
    pub(crate) fn with_flags(mut self, flags: impl IntoIterator<Item = String>) -> Rescue {
        self.flags.extend(flags);
        self
    }

    /// Writes the work to the data folder, or failing that prints it.
    pub(crate) fn keep(&self) {
        match self.write() {
            Ok(path) => {
                let file = [path.display().to_string()];
                let words = self.command.iter().chain(&file).chain(&self.flags);
                let words: Vec<_> = words.map(|word| quoted(word)).collect();
                note(format_args!("Unsaved work was kept: {}", words.join(" ")));
            }
            Err(error) => note(format_args!(
                "Unsaved work could not be kept ({error}). Here it is:\n{}",
                self.ron
            )),
        }
    }

    fn write(&self) -> Result<PathBuf> {
        // A name from the contents never replaces other work, and never piles up copies.
        let mut hasher = DefaultHasher::new();
        self.ron.hash(&mut hasher);
        let folder = self.data.clone().map_err(Error::new)?.join("unsaved");
        std::fs::create_dir_all(&folder).map_err(|it| Error::new(it).at(fs::place(&folder)))?;
        let path = folder.join(format!("{}-{:012x}.ron", self.game, hasher.finish() >> 16));
        fs::write(&path, &self.ron).map(|()| path)
    }
}

/// A word as this system's shell takes it.
fn quoted(word: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=,".contains(c);
    if word.chars().all(is_plain) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"").into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}

/// Something that a person would be sorry to lose.
pub(crate) trait Work: Sized {
    /// What it is called in a question.
    const NOUN: &str;

    fn console(&mut self) -> &mut Console;

    /// A copy of it, if it is unsaved.
    fn unsaved(&self) -> Option<Rescue>;

    /// Saves it, asking whatever that needs.
    fn save_to_leave(&mut self) -> Result<()>;

    /// Takes steps until one breaks. An error or a signal keeps the work as the last step left it.
    fn protected(
        &mut self,
        mut step: impl FnMut(&mut Self) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let ended = loop {
            self.protect();
            match step(self) {
                Ok(ControlFlow::Continue(())) => {}
                ended => break ended.map(drop),
            }
        };
        let ended = ended.inspect_err(|_| self.unsaved().iter().for_each(Rescue::keep));
        interrupt::forget_ending();
        ended
    }

    /// Has a signal keep the work as it is now.
    fn protect(&self) {
        let unsaved = self.unsaved();
        interrupt::on_ending(move || unsaved.iter().for_each(Rescue::keep));
    }

    /// Breaks once it is saved or rescued, or the person has said that it need not be.
    fn leave(&mut self) -> Result<ControlFlow<()>> {
        let question = format!("Save the {} first? (yes/no/cancel) ", Self::NOUN);
        while let Some(unsaved) = self.unsaved() {
            let Some(answer) = self.console().ask(&question)? else {
                unsaved.keep();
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
