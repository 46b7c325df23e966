//! The position, its moves and their notation.

mod changes;
mod children;
mod colour;
mod encode;
mod game;
mod history;
mod invalid;
mod moves;
pub(crate) mod notation;
mod options;
mod parse_error;
pub(crate) mod plane;
pub(crate) mod playout;
pub(crate) mod point;
mod point_set;
mod position;
mod score;
mod seki;
pub(crate) mod setup;
mod siblings;
mod size;
pub(crate) mod stones;
mod turn;

pub use changes::Change;
pub use colour::Colour;
pub use invalid::Invalid;
pub use moves::{Illegal, Move};
pub use options::{KoRule, Rules, Scoring};
pub use parse_error::ParseError;
pub use point::Point;
pub use point_set::PointSet;
pub use position::Go;
pub use score::Score;
pub use setup::Setup;
pub use size::Size;
