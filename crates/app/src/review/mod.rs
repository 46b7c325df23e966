//! Judging every move of a game, and turning its mistakes into notes, a graph and puzzles.
//!
//! ```
//! use parlour_app::any::Games;
//! use parlour_app::review::{Grade, Reviewer};
//! use parlour_core::{Budget, Options};
//! use parlour_kit::Context;
//! # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../kit/tests/kit/nim.rs")); }
//! # use nim::*;
//!
//! let games = Games::new().with(parlour_kit::generic::kit::<Nim>());
//! let nim = games.get("nim")?;
//! let mut session = nim.position("6 first", &Options::new())?;
//! session.play("1")?;
//! let reviewer = Reviewer::new(&*session, nim.analyser(&Context::default())?);
//! let report = reviewer.finish(&Budget::new(), &mut || ())?;
//! assert_eq!((report.moves[0].mark, report.moves[0].best.as_str()), (Some(Grade::Blunder), "2"));
//! # Ok::<(), parlour_core::Error>(())
//! ```

mod annotate;
mod graph;
mod judgement;
mod losing_move;
mod messages;
mod model;
mod puzzles;
mod report;
mod reviewer;

pub use judgement::{Grade, Judgement, Outlook};
pub use losing_move::{LosingMove, losing_move};
pub use messages::{Command, Event, View};
pub use model::Review;
pub use report::{Report, Summary};
pub use reviewer::Reviewer;
