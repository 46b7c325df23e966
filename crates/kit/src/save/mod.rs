//! A session as a RON file.

mod lines;

use std::collections::BTreeMap;

use lines::{Line, Spot, StoredEnding};
use parlour_core::text::excerpt;
use parlour_core::{Error, Options, Place, Result};
use serde::{Deserialize, Serialize};

use crate::present::Present;
use crate::session::Session;
use crate::tree::Notes;
use crate::versioned_ron;

/// The newest version of the format, which is the one written. Version 2 only adds fields.
const VERSION: u32 = 2;

/// A saved game of any kind: the options, the start and the whole tree of moves, all as text.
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    problem: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<(String, String)>,
    start: String,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ending: Option<StoredEnding>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    notes: BTreeMap<usize, Notes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Line>,
    /// The cursor, unless it is at the end of the main line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<Spot>,
}

impl Save {
    /// The save of a session: its [tree](Session::to_tree), and its place there.
    pub fn new<G: Present>(session: &Session<G>) -> Save {
        let tree = session.to_tree();
        let (mut variations, spots) = lines::flatten(&tree);
        let main = variations.remove(0);
        let at = Some(spots[&session.node()]).filter(|&spot| spot != (0, main.steps()));
        Save(Stored {
            version: VERSION,
            game: G::NAME.to_owned(),
            options: tree.start().options(),
            seed: tree.seed,
            problem: tree.is_problem,
            players: Vec::new(),
            start: tree.start().to_text(),
            tags: tree.tags,
            moves: main.moves,
            ending: main.ending,
            notes: main.notes,
            variations,
            at,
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
        let stored = versioned_ron::read(text, "save", VERSION)?;
        Ok(Save(Stored { version: VERSION, ..stored }))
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
        let Stored { game, options, start, moves, ending, notes, variations, at, .. } = &self.0;
        if game != G::NAME {
            let game = excerpt(game);
            return Err(Error::new(format!("this is a save of {game}, not of {}", G::NAME)));
        }
        options.check_names(G::OPTIONS)?;
        let start = G::from_text(start, options);
        let start = start.map_err(|error| error.at(Place::Part("start".to_owned())))?;
        let main = Line {
            from: (0, 0),
            moves: moves.clone(),
            ending: ending.clone(),
            notes: notes.clone(),
        };
        let all: Vec<_> = [&main].into_iter().chain(variations).collect();
        let (mut tree, nodes) = lines::grow(start, &all)?;
        (tree.tags, tree.seed, tree.is_problem) =
            (self.0.tags.clone(), self.0.seed, self.0.problem);
        let (line, steps) = at.unwrap_or((0, main.steps()));
        let node = nodes.get(line).and_then(|line| line.get(steps));
        let mut session = Session::from_tree(tree);
        session.go_to(*node.ok_or_else(|| lines::no_spot((line, steps)))?)?;
        Ok(session)
    }

    /// This save with some rule options changed.
    #[must_use]
    pub fn under(&self, options: &Options) -> Save {
        Save(Stored { options: self.0.options.clone().with_all(options), ..self.0.clone() })
    }
}
