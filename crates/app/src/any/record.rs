//! A record of any game.

use std::sync::Arc;

use super::sealed::Sealed;
use super::session::ErasedSession;
use super::{AnySession, Erasable};
use parlour_core::{Facts, Options, Result};
use parlour_kit::{GameTree, Kit, NodeId, Record, Session, Written};

/// A [`Record`] of any game.
///
/// One that was asked for by its [number](super::Document::record) has its whole tree too. One of
/// a [stream](super::Document::records) may have only its main line.
pub trait AnyRecord: Sealed + Send {
    /// The game's [name](parlour_core::Notation::NAME).
    fn game(&self) -> &'static str;

    /// The number of moves in the main line.
    fn plies(&self) -> usize;

    /// The first position.
    fn start(&self) -> String;

    /// The last position of the main line.
    fn end(&self) -> String;

    /// The [facts](parlour_kit::Present::facts) of the last position.
    fn facts(&self) -> Facts;

    /// See [`Record::is_problem`].
    fn is_problem(&self) -> bool;

    /// A problem's right first moves.
    fn correct(&self) -> Vec<String>;

    /// See [`Record::tags`].
    fn tags(&self) -> &[(String, String)];

    /// See [`Record::terms`].
    fn terms(&self) -> &Options;

    /// See [`Record::warnings`].
    fn warnings(&self) -> &[String];

    /// The kinds of thing that the file holds besides the main line.
    fn omitted(&self) -> &[&'static str];

    /// The session after `ply` moves, under these display options. By default a problem opens at
    /// its first position, a save where it was left, and a game at its last.
    ///
    /// # Errors
    /// The record has fewer moves.
    fn to_session(&self, ply: Option<usize>, options: &Options) -> Result<Box<dyn AnySession>>;

    /// Writes it in the game's format that has this file ending.
    ///
    /// # Errors
    /// The game has no such format, or the format cannot hold it.
    fn write(&self, extension: &str) -> Result<Written>;
}

pub(super) struct ErasedRecord<G: Erasable> {
    pub(super) kit: Arc<Kit<G>>,
    pub(super) record: Record<G>,
    /// The whole tree, if it was read, with the cursor where the record opens.
    pub(super) whole: Option<Session<G>>,
}

impl<G: Erasable> Sealed for ErasedRecord<G> {}

impl<G: Erasable> AnyRecord for ErasedRecord<G> {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn plies(&self) -> usize {
        self.record.moves.len()
    }

    fn start(&self) -> String {
        self.record.start.to_text()
    }

    fn end(&self) -> String {
        self.record.end.to_text()
    }

    fn facts(&self) -> Facts {
        self.record.end.facts()
    }

    fn is_problem(&self) -> bool {
        self.record.is_problem
    }

    fn correct(&self) -> Vec<String> {
        self.record.correct.iter().map(|&mv| self.record.start.move_text(mv)).collect()
    }

    fn tags(&self) -> &[(String, String)] {
        &self.record.tags
    }

    fn terms(&self) -> &Options {
        &self.record.terms
    }

    fn warnings(&self) -> &[String] {
        &self.record.warnings
    }

    fn omitted(&self) -> &[&'static str] {
        &self.record.omitted
    }

    fn to_session(&self, ply: Option<usize>, options: &Options) -> Result<Box<dyn AnySession>> {
        let mut session = match &self.whole {
            Some(whole) => whole.clone(),
            None => opened(self.record.to_tree()?),
        };
        if let Some(ply) = ply {
            session.go_to(NodeId::ROOT)?;
            session.go_to_ply(ply)?;
        }
        Ok(Box::new(ErasedSession::new(&self.kit, session, options)))
    }

    fn write(&self, extension: &str) -> Result<Written> {
        let format = self.kit.format(extension)?;
        match &self.whole {
            Some(whole) => format.write_tree(whole.tree()),
            None => format.write(&self.record),
        }
    }
}

/// A problem at its first position, or a game at its last.
pub(super) fn opened<G: Erasable>(tree: GameTree<G>) -> Session<G> {
    let mut session = Session::from_tree(tree);
    while !session.tree().is_problem && session.redo() {}
    session
}
