//! Saving a game, and leaving it without losing it.

use parlour::text::printable;
use parlour::{Error, Result};

use super::Table;
use crate::console::Console;
use crate::files::Target;
use crate::typed::typed_path;
use crate::unsaved::{Rescue, Work};

impl Table<'_> {
    /// Saves under a typed name, in the format that its ending calls for.
    pub(super) fn save(&mut self, typed: &str) -> Result<()> {
        if typed.is_empty() {
            return Err(Error::new("name the file, as in: save game.ron"));
        }
        let path = typed_path(typed);
        let (name, ron) = (path.to_string_lossy(), self.to_ron());
        let ending = path.extension().unwrap_or_default();
        let is_picture = ending.eq_ignore_ascii_case("svg");
        let mut formats = self.call.games.iter().flat_map(|game| game.extensions());
        let is_foreign = is_picture || formats.any(|known| ending.eq_ignore_ascii_case(known));
        let (text, dropped) = if is_foreign {
            let written = self
                .call
                .games
                .open(&name, ron.as_bytes())?
                .convert(&name, None)?;
            (written.text, written.dropped)
        } else {
            (ron, Vec::new())
        };
        Target::new(self.call, self.console, &path)?.write(text)?;
        if !is_picture {
            self.kept = self.session.to_save();
        }
        let without = if dropped.is_empty() { "" } else { ", without " };
        let saved = format!("Saved to {name}{without}{}.", dropped.join("; "));
        self.console.say(printable(&saved))
    }

    fn to_ron(&self) -> String {
        self.session
            .to_save()
            .with_players(self.names.clone())
            .to_ron()
    }
}

impl Work for Table<'_> {
    const NOUN: &'static str = "game";

    fn console(&mut self) -> &mut Console {
        self.console
    }

    fn unsaved(&self) -> Option<Rescue> {
        (self.has_human() && self.session.to_save() != self.kept).then(|| {
            Rescue::new(self.call, self.game.name(), self.to_ron(), "resume")
                .with_flags(self.call.flag("open").then(|| "--open".to_owned()))
        })
    }

    fn save_to_leave(&mut self) -> Result<()> {
        self.console
            .ask("File: ")?
            .map_or(Ok(()), |file| self.save(&file))
    }
}
