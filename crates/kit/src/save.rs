//! A session as a RON file.

use serde::{Deserialize, Serialize};

use crate::{Ending, Present, Session, versioned_ron};
use parlour_core::text::excerpt;
use parlour_core::{Error, Game, Options, Outcome, Place, Result, side_name, side_named};

/// The newest version of the format, which is the one written.
const VERSION: u32 = 1;

/// A saved game of any kind: the options, the start, the moves and how it ended, all as text.
///
/// ```
/// use parlour_kit::{Save, Session};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let mut session = Session::<Nim>::new(nim(10));
/// session.play(2)?;
/// let text = Save::new(&session).to_ron();
/// assert_eq!(Save::from_ron(&text)?.to_session::<Nim>()?.moves(), [2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save(Stored);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct Stored {
    version: u32,
    game: String,
    #[serde(default)]
    options: Options,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<(String, String)>,
    start: String,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ending: Option<StoredEnding>,
}

/// An [`Ending`] with sides by name. It is kept apart so that the file's form cannot drift.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum StoredEnding {
    Resigned(String),
    Dead(Vec<String>),
    Won(String),
    Drawn,
    Lost,
}

impl Save {
    /// The save of a session. Moves that were taken back are left out.
    pub fn new<G: Present>(session: &Session<G>) -> Save {
        let start = session.start();
        Save(Stored {
            version: VERSION,
            game: G::NAME.to_owned(),
            options: start.options(),
            players: Vec::new(),
            tags: session.tags().to_vec(),
            start: start.to_text(),
            moves: start.line_text(session.moves()),
            ending: session.ending().map(StoredEnding::new::<G>),
        })
    }

    /// Records who plays each side, so that play can go on as it was.
    #[must_use]
    pub fn with_players(self, players: Vec<String>) -> Save {
        Save(Stored { players, ..self.0 })
    }

    /// Reads a save. Its moves are not replayed until [`to_session`](Save::to_session).
    ///
    /// # Errors
    /// The text is not a save, or is of a newer version.
    pub fn from_ron(text: &str) -> Result<Save> {
        versioned_ron::read(text, "save", VERSION).map(Save)
    }

    /// Writes the save.
    pub fn to_ron(&self) -> String {
        versioned_ron::write(&self.0, 2)
    }

    /// The game's [name](parlour_core::Notation::NAME).
    pub fn game(&self) -> &str {
        &self.0.game
    }

    /// Who plays each side, if that was recorded.
    pub fn players(&self) -> &[String] {
        &self.0.players
    }

    /// Replays the save, testing every move.
    ///
    /// # Errors
    /// It is of another game, or an option, the start, a move or the ending is bad.
    pub fn to_session<G: Present>(&self) -> Result<Session<G>> {
        let Stored {
            game,
            options,
            tags,
            start,
            moves,
            ending,
            ..
        } = &self.0;
        if game != G::NAME {
            let game = excerpt(game);
            return Err(Error::new(format!(
                "this is a save of {game}, not of {}",
                G::NAME
            )));
        }
        let within = |part: &str| {
            let place = Place::Part(part.to_owned());
            move |error: Error| error.at(place)
        };
        options.check_names(G::OPTIONS)?;
        let start = G::from_text(start, options).map_err(within("start"))?;
        let mut session = Session::new(start.clone());
        session.set_tags(tags.clone());
        for mv in start.clone().play_line(moves)? {
            session.play(mv).map_err(Error::new)?;
        }
        if let Some(ending) = ending {
            ending
                .read::<G>()
                .and_then(|ending| session.end(ending))
                .map_err(within("ending"))?;
        }
        Ok(session)
    }

    /// This save with some rule options changed.
    #[must_use]
    pub fn under(&self, options: &Options) -> Save {
        Save(Stored {
            options: self.0.options.clone().with_all(options),
            ..self.0.clone()
        })
    }
}

impl StoredEnding {
    fn new<G: Game>(ending: &Ending) -> StoredEnding {
        match ending {
            Ending::Resigned(side) => StoredEnding::Resigned(side_name::<G>(*side).into()),
            Ending::Settled(dead) => StoredEnding::Dead(dead.clone()),
            Ending::Declared(Outcome::Won(side)) => StoredEnding::Won(side_name::<G>(*side).into()),
            Ending::Declared(Outcome::Drawn) => StoredEnding::Drawn,
            Ending::Declared(Outcome::Lost) => StoredEnding::Lost,
        }
    }

    fn read<G: Game>(&self) -> Result<Ending> {
        Ok(match self {
            StoredEnding::Resigned(side) => Ending::Resigned(side_named::<G>(side)?),
            StoredEnding::Dead(dead) => Ending::Settled(dead.clone()),
            StoredEnding::Won(side) => Ending::Declared(Outcome::Won(side_named::<G>(side)?)),
            StoredEnding::Drawn => Ending::Declared(Outcome::Drawn),
            StoredEnding::Lost => Ending::Declared(Outcome::Lost),
        })
    }
}
