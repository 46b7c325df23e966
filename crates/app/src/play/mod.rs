//! A game between people and computers, for any front end.
//!
//! ```
//! use parlour_app::any::Games;
//! use parlour_app::play::{Command, Play};
//! use parlour_core::{Budget, Options};
//! use parlour_kit::{Context, Kit};
//! # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../kit/tests/kit/nim.rs")); }
//! # use nim::*;
//!
//! let games = Games::new().with(Kit::<Nim>::new());
//! let session = games.get("nim")?.start(&Options::new(), 0)?;
//! let mut play = Play::new(games, session, &["human", "random"], Context::default())?;
//! play.handle(Command::Type("2".into()))?;
//! while let Some(search) = play.take_search() {
//!     play.handle(Command::Answer(search.run(&Budget::new())))?;
//! }
//! assert_eq!(play.view().history.len(), 2);
//! play.handle(Command::Undo)?;
//! assert!(play.view().history.is_empty());
//! # Ok::<(), parlour_core::Error>(())
//! ```

mod messages;
mod model;
mod saving;
mod searches;
mod seats;
mod view;

pub use messages::{Command, Event, Hint, Moved, Phase, Solved};
pub use model::Play;
pub use seats::{HUMAN, TooManyPlayers};
pub use view::{Played, View};
