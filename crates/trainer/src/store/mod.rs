//! The SQLite file under the rules.

mod bundled;
mod connection;
mod import;
mod merge;
mod open;
mod profiles;
mod progress;
mod puzzles;
mod saving;
mod schema;
mod sources;

pub use connection::Store;
pub use import::{Import, ImportOptions};
pub use profiles::Profile;
pub use saving::Saved;
