//! What the page asks, and how it is told of a fault.

use std::fmt;

use parlour::{Error, Options, Place, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::kept::Training;

/// A request is one line of JSON. The bytes of any files follow it.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Request {
    /// Only whether the desk is there.
    Ping,
    /// The games, and what this build can do.
    Hello,
    /// The picture of a game's start under some options.
    Preview(Start),
    /// The games and drafts to go on with.
    List,
    /// A line about each record of the file of this name.
    Records(String),
    Puzzles {
        game: String,
        profile: Option<String>,
    },
    Thumbnails {
        game: String,
        ids: Vec<i64>,
    },
    /// For the trainer's store.
    Store(Value),
    Open(Opening),
    Look(Id),
    Obey {
        id: Id,
        revision: u64,
        command: Value,
    },
    /// Runs the search that a sitting waits for.
    Work(Id),
    Stop(Id),
    Turn(Id),
    Download {
        id: Id,
        extension: String,
    },
    Discard(Id),
}

#[derive(Debug, Deserialize)]
pub(crate) struct Start {
    pub(crate) game: String,
    #[serde(default)]
    pub(crate) options: Options,
    pub(crate) position: Option<String>,
    /// As text, since JavaScript's numbers can't hold every seed.
    pub(crate) seed: Option<String>,
}

/// A new sitting.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Opening {
    Play {
        start: Start,
        players: Vec<String>,
    },
    /// Plays on from where another sitting stands.
    PlayOn {
        id: Id,
        players: Vec<String>,
    },
    ReviewFile {
        name: String,
        number: usize,
    },
    ReviewOf(Id),
    Bundled {
        game: String,
        index: usize,
    },
    /// The puzzles of a file, which is how another page embeds its own.
    PuzzleFile {
        name: String,
        index: usize,
    },
    /// The puzzles that a review has made.
    Mistakes(Id),
    Training(Training),
    /// Training that starts with a timed run.
    Run(Training),
    /// An empty board, or else the position given.
    Draft(Start),
    DraftOf(Id),
    StoredPuzzle(i64),
}

/// The name of a sitting. It can't name a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(pub(crate) u64);

impl Id {
    pub(crate) fn parse(text: &str) -> Option<Id> {
        u64::from_str_radix(text, 16).ok().map(Id)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Id, D::Error> {
        let unknown = || serde::de::Error::custom("there is no such game or draft");
        Id::parse(&String::deserialize(from)?).ok_or_else(unknown)
    }
}

pub(crate) fn split(message: &[u8]) -> Result<(Request, &[u8])> {
    let mut parts = message.splitn(2, |&byte| byte == b'\n');
    let request = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(Error::new)?;
    Ok((request, parts.next().unwrap_or_default()))
}

pub(crate) fn read<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(Error::new)
}

/// An error's words, with each file called by its name alone: the page is told no path.
pub(crate) fn worded(error: &Error) -> String {
    let place = |place: &Place| match place {
        Place::File(path) => {
            Place::File(path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned())
        }
        other => other.clone(),
    };
    let places = error.places().iter().rev().map(place);
    places.fold(Error::new(error.message()), Error::at).to_string()
}
