//! Puzzles: one kind for every game.

mod attempt;
mod comment;
mod definition;
mod draft;
mod generator;
mod judge;
mod line;
mod line_tree;
mod moves;
mod pack;
mod packed_lines;
mod trie;

pub use attempt::{Attempt, Progress, Response};
pub use comment::Comment;
pub use definition::Puzzle;
pub use draft::Draft;
pub use generator::{Generator, check_level, generate};
pub use judge::{Finding, verify};
pub use line::Line;
pub use line_tree::{Branch, LineTree};
pub use moves::{LineStep, Moves};
pub use pack::Pack;
