//! Saving a game: to a file of its own, or back to its place in the file that it came from.

use std::path::Path;

use parlour::play::Play;
use parlour::text::printable;
use parlour::{Error, Replaced, Result, Written};

use crate::args::Call;
use crate::console::Console;
use crate::files::Target;
use crate::start::Origin;
use crate::typed::typed_path;

pub(super) struct GameFile {
    origin: Option<Origin>,
}

impl GameFile {
    pub(super) fn new(call: &Call<'_>, origin: Option<Origin>) -> GameFile {
        // This flag is obeyed later, by each save.
        call.flag("force");
        GameFile { origin }
    }

    /// Saves under a typed name, in the format that its ending calls for.
    pub(super) fn save(
        &mut self,
        call: &Call<'_>,
        console: &mut Console,
        play: &mut Play,
        typed: &str,
    ) -> Result<()> {
        if typed.is_empty() {
            return Err(Error::new("name the file, as in: save game.ron"));
        }
        let path = typed_path(typed);
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        let is_picture = ending.eq_ignore_ascii_case("svg");
        let origin = self.origin.as_mut().filter(|it| it.is_at(&path));
        let contents: Replaced = match &origin {
            Some(origin) => play.replace_in(&origin.reopen(call)?, origin.number)?,
            None if is_picture => Written::from(play.session().diagram(false).to_svg()).into(),
            None => play.write(&ending)?.into(),
        };
        Target::new(call, console, &path)?.write(&contents.bytes)?;
        if let Some(origin) = origin {
            origin.bytes = contents.bytes;
        }
        if !is_picture {
            play.mark_saved();
        }
        console.say(printable(&receipt(&path, &contents.dropped)))
    }
}

fn receipt(path: &Path, dropped: &[String]) -> String {
    let without = if dropped.is_empty() { "" } else { ", without " };
    format!("Saved to {}{without}{}.", path.display(), dropped.join("; "))
}
