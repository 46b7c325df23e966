//! Conversations with a person: the menu, a game, the trainer and the editor.

mod console;
mod editor;
mod exercise;
mod game;
mod keeping;
mod library;
mod menu;
mod new_game;
mod scoring;
mod trainer;

pub(crate) use console::Console;
pub(crate) use editor::{compose, edit};
pub(crate) use game::play;
pub(crate) use menu::menu;
pub(crate) use trainer::train;

/// A typed line's first word in lower case, and the rest as it was typed.
fn split_command(line: &str) -> (String, &str) {
    let (word, rest) = line
        .trim()
        .split_once(char::is_whitespace)
        .unwrap_or((line.trim(), ""));
    (word.to_lowercase(), rest.trim())
}
