//! What a front end draws of a game.

use std::collections::HashMap;

use parlour_core::{Facts, Side, Status};
use parlour_diagram::Board;
use serde::Serialize;

use super::messages::Phase;
use super::model::Play;
use crate::any::AnyStep;
use crate::phrases;

/// All that a front end draws of a [`Play`]. It holds no hidden card.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The game's name.
    pub game: &'static str,
    /// The position. It lists moves only when a person may make one.
    pub board: Board,
    /// What the game is waiting for.
    pub phase: Phase,
    /// Whose turn it is, or the result.
    pub status: Status,
    /// The same in words, with any score.
    pub summary: String,
    /// Who plays each side, first mover first.
    pub players: Vec<String>,
    /// The moves from the start to now.
    pub history: Vec<Played>,
    /// What the record says here.
    pub comment: String,
    /// What else the game reports, such as Go's captures.
    pub facts: Facts,
    /// The points that are marked dead.
    pub dead: Vec<String>,
    /// Whether there is a move or an ending to take back.
    pub can_undo: bool,
    /// Whether there is one to do again.
    pub can_redo: bool,
    /// See [`Play::is_unsaved`].
    pub is_unsaved: bool,
    /// What the awaited search does.
    pub doing: Option<&'static str>,
}

/// One entry of a move list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// Its number as the game writes it: `3.`, or `3...`.
    pub number: String,
    /// The move as a person would type it.
    pub shown: String,
    /// Who played it.
    pub side: Side,
}

impl Play {
    /// What to draw.
    pub fn view(&self) -> View {
        let (session, phase) = (self.session(), self.phase());
        let board = match (&self.touched, phase) {
            (Some(board), _) => board.clone(),
            (None, Phase::Person | Phase::Paused) => session.board(false),
            (None, _) => Board::new(session.diagram(false), Vec::new()),
        };
        let history = self.history();
        View {
            game: session.game(),
            board,
            phase,
            status: session.status(),
            summary: phrases::status(session),
            players: self.seats.names().to_vec(),
            comment: session.notes().comment,
            facts: session.facts(),
            dead: self.dead(),
            can_undo: !history.is_empty() || session.ending().is_some(),
            can_redo: session.line().last() != Some(&session.node()),
            is_unsaved: self.is_unsaved(),
            doing: self.pending.doing(),
            history,
        }
    }

    fn history(&self) -> Vec<Played> {
        let session = self.session();
        let nodes = session.nodes().into_iter().map(|node| (node.id, node.step));
        let mut steps: HashMap<_, _> = nodes.collect();
        let moves = session.line().into_iter().filter_map(|id| match steps.remove(&id)? {
            AnyStep::Move { shown, side, .. } => Some((shown, side)),
            _ => None,
        });
        let played =
            |(plies, (shown, side))| Played { number: session.move_number(plies), shown, side };
        moves.take(session.plies()).enumerate().map(played).collect()
    }
}
