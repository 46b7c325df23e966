//! The puzzle editor's prompt: a view of an [`Editor`].

mod commands;
mod desk;

pub(crate) use desk::edit;
