//! A game as the contents of a file. The host does the writing.

use parlour_core::Result;
use parlour_kit::{Replaced, Save, Written};

use super::model::Play;
use crate::any::Document;

impl Play {
    /// The save of the game, with its players.
    pub fn to_save(&self) -> Save {
        let players = self.seats.names().to_vec();
        self.session.to_save().with_players(players)
    }

    /// The game in the format that has this file ending, or as a save if no game's format has it.
    ///
    /// # Errors
    /// The format is another game's, or cannot hold this one.
    pub fn write(&self, extension: &str) -> Result<Written> {
        self.games.write_game(extension, self.session(), self.seats.names())
    }

    /// The file that the game came from, with the game in place of the record with this number.
    ///
    /// # Errors
    /// Those of [`Document::replace`].
    pub fn replace_in(&self, document: &Document<'_>, number: usize) -> Result<Replaced> {
        let mut replaced = document.replace(number, self.session())?;
        if let Ok(Ok(save)) = str::from_utf8(&replaced.bytes).map(Save::from_ron) {
            let players = self.seats.names().to_vec();
            replaced.bytes = save.with_players(players).to_ron().into_bytes();
        }
        Ok(replaced)
    }

    /// Whether a person plays, and the game has changed since it was opened or last saved.
    pub fn is_unsaved(&self) -> bool {
        self.has_person() && self.session.to_save() != self.saved
    }

    /// Notes that the host has stored the game as it stands.
    pub fn mark_saved(&mut self) {
        self.saved = self.session.to_save();
    }
}
