//! Puzzles: one kind for every game.

mod attempt;
mod audit;
mod coach;
mod comment;
mod definition;
mod draft;
mod generator;
mod judge;
mod line;
mod line_tree;
mod manuscript;
mod moves;
mod pack;
mod packed_lines;
mod problem;
mod response;
mod ruling;
mod symmetry;
mod trie;

pub use attempt::Attempt;
pub use audit::{Audit, Finding, verify};
pub use coach::{Assessment, Coach, Pointer, Theme, rating_of_level};
pub use comment::Comment;
pub use definition::Puzzle;
pub use draft::Draft;
pub use generator::{Generator, check_level, generate};
pub use line::Line;
pub use line_tree::{Branch, LineTree};
pub use manuscript::{Edit, Manuscript};
pub use moves::{LineStep, Moves};
pub use pack::Pack;
pub use problem::Problem;
pub use response::{Grounds, Progress, Response};
pub use symmetry::{Symmetry, Turn};
