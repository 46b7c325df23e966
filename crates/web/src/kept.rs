//! A sitting as it is kept between requests.

use parlour::{Error, Options, Result};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// All that it takes to open a model again. Its texts are the library's own files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Recipe {
    Play {
        save: String,
        display: Options,
    },
    Review {
        save: String,
        display: Options,
    },
    /// The puzzles of a pack, or with none the game's bundled ones.
    Drill {
        game: String,
        pack: Option<String>,
        index: usize,
    },
    Training(Training),
    Draft {
        manuscript: String,
        is_saved: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Training {
    pub(crate) game: String,
    pub(crate) profile: String,
    pub(crate) level: Option<u8>,
    pub(crate) collection: Option<String>,
    pub(crate) theme: Option<String>,
    pub(crate) puzzle: Option<i64>,
}

/// What a list shows of a sitting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    pub(crate) game: String,
    pub(crate) title: String,
    pub(crate) detail: String,
    /// Whether it holds a person's work. The others are not listed, and are dropped in time.
    pub(crate) is_work: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Kept {
    version: u32,
    /// The commands obeyed, by which a tab that has fallen behind is known.
    pub(crate) revision: u64,
    /// Later sittings have higher numbers.
    pub(crate) order: u64,
    pub(crate) is_turned: bool,
    pub(crate) label: Label,
    pub(crate) recipe: Recipe,
}

impl Kept {
    pub(crate) fn new(order: u64, is_turned: bool, (label, recipe): (Label, Recipe)) -> Kept {
        Kept { version: VERSION, revision: 0, order, is_turned, label, recipe }
    }

    pub(crate) fn from_json(text: &str) -> Result<Kept> {
        let damaged = |error| Error::new(format!("what was kept of this is damaged: {error}"));
        let kept: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if kept["version"].as_u64() > Some(VERSION.into()) {
            return Err(Error::new("this was kept by a later release of Parlour"));
        }
        serde_json::from_value(kept).map_err(damaged)
    }

    /// The name of the page's screen for it.
    pub(crate) fn screen(&self) -> &'static str {
        match self.recipe {
            Recipe::Play { .. } => "play",
            Recipe::Review { .. } => "review",
            Recipe::Drill { .. } | Recipe::Training(_) => "solve",
            Recipe::Draft { .. } => "edit",
        }
    }
}
