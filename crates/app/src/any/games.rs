//! The catalogue of games that a program offers.

use std::sync::Arc;

use super::AnyGame;
use super::files::Files;
use super::game::ErasedGame;
use parlour_core::text::excerpt;
use parlour_core::{Error, Observe, Result};
use parlour_diagram::Paper;
use parlour_kit::{Kit, Present};

/// Games by name. It also opens files, whichever game and format they hold.
///
/// ```
/// use parlour_kit::Kit;
/// use parlour_core::Options;
/// use parlour_app::any::Games;
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../kit/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let games = Games::new().with(Kit::<Nim>::new());
/// let mut session = games.get("nim")?.start(&Options::new(), 0)?;
/// session.play("3")?;
/// let saved = session.to_save().to_ron();
/// let record = games.open("game.ron", saved.as_bytes())?.record(1, &Options::new())?;
/// assert_eq!(record.end(), "7 second");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Games {
    list: Vec<Arc<dyn Files>>,
    pub(super) paper: Paper,
}

impl Games {
    /// No games.
    pub fn new() -> Games {
        Games::default()
    }

    /// Adds a game, in place of any of that name.
    #[must_use]
    pub fn with<G: Present + Observe>(mut self, kit: Kit<G>) -> Games {
        self.list.retain(|game| game.name() != G::NAME);
        self.list.push(Arc::new(ErasedGame(Arc::new(kit))));
        self
    }

    /// Sets the paper of the sheets that are [written](Games::write_puzzles). The default is A4.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Games {
        Games { paper, ..self }
    }

    /// The games, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = &dyn AnyGame> {
        self.files().map(|game| game as &dyn AnyGame)
    }

    /// The game of this name, in either letter case.
    ///
    /// # Errors
    /// There is none.
    pub fn get(&self, name: &str) -> Result<&dyn AnyGame> {
        Ok(self.files_of(name)?)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &dyn Files> {
        self.list.iter().map(|game| &**game)
    }

    pub(super) fn files_of(&self, name: &str) -> Result<&dyn Files> {
        self.files().find(|game| game.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let known = self.iter().map(AnyGame::name).collect::<Vec<_>>().join(", ");
            Error::new(format!("there is no game \"{}\"; choose from {known}", excerpt(name)))
        })
    }
}
