//! Profiles, a puzzle store and progress, in one SQLite file, for any game.
//!
//! Every change is one transaction, and several processes may share a [`Store`].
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

mod import;
mod profiles;
mod progress;
mod puzzles;
mod schedule;
mod schema;
mod store;

pub use import::Import;
pub use profiles::Profile;
pub use progress::{Entry, Standing};
pub use puzzles::{Listing, PuzzleId};
pub use schedule::Grade;
pub use store::{Fault, Store};
