//! Conversations with a person: a game, the trainer and the editor.

mod editor;
mod exercise;
mod game;
mod trainer;

pub(crate) use editor::edit;
pub(crate) use game::play;
pub(crate) use trainer::train;
