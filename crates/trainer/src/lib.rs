//! Profiles, a puzzle store and progress, in one SQLite file, for any game.
//!
//! The rules of progress are a [`Course`]'s, and need no file. A [`Sitting`](sitting::Sitting) is
//! the model that a front end draws. Every change is one transaction, and several processes may share a [`Store`].
//!
//! ```
//! use parlour_app::any::Games;
//! use parlour_trainer::Store;
//!
//! # let folder = tempfile::tempdir()?;
//! let mut store = Store::open(folder.path().join("trainer.sqlite"), Games::new())?;
//! let ada = store.add_profile("Ada")?;
//! assert_eq!(store.standing(&ada, "go")?.level, 1);
//! # Ok::<(), parlour_core::Error>(())
//! ```

mod fault;
mod listing;
mod progression;
pub mod sitting;
mod store;

pub use fault::Fault;
pub use listing::{Listing, PuzzleId, Selection};
pub use parlour_app::exercise::Grade;
pub use progression::{Course, Entry, RUN_LENGTH, Rating, Run, Standing, State, Tally};
pub use store::{Import, ImportOptions, Profile, Saved, Store};
