//! One step of a game tree.

use parlour_core::Game;
use serde::{Deserialize, Serialize};

use super::notes::Notes;
use crate::ending::Ending;

/// A node's place in its [`GameTree`](crate::GameTree). It stays the same as the tree is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NodeId(pub(super) usize);

impl NodeId {
    /// The root of every tree, which sets up the first position.
    pub const ROOT: NodeId = NodeId(0);
}

/// What happens at a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<G: Game> {
    /// A legal move.
    Move(G::Move),
    /// The game goes on from this position.
    SetUp(Box<G>),
    /// Nothing: the node only has notes.
    Remark,
    /// The players end the game. Such a node has no children.
    End(Ending),
}

impl<G: Game> Step<G> {
    /// The move, if it is one.
    pub fn mv(&self) -> Option<G::Move> {
        if let Step::Move(mv) = self { Some(*mv) } else { None }
    }

    /// Whether a player did it, so that it can be taken back.
    pub(crate) fn is_played(&self) -> bool {
        matches!(self, Step::Move(_) | Step::End(_))
    }

    pub(crate) fn apply(&self, game: &mut G) {
        match self {
            Step::Move(mv) => game.play_unchecked(*mv),
            Step::SetUp(position) => game.clone_from(position),
            Step::Remark | Step::End(_) => {}
        }
    }
}

/// A step, what is said about it, and the steps that may follow.
#[derive(Clone, Debug)]
pub struct Node<G: Game> {
    pub(super) step: Step<G>,
    pub(super) parent: Option<NodeId>,
    pub(super) children: Vec<NodeId>,
    /// What is said here.
    pub notes: Notes,
}

impl<G: Game> Node<G> {
    /// What happens here.
    pub fn step(&self) -> &Step<G> {
        &self.step
    }

    /// The node before, unless this is the root.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// What may follow: the line's own continuation, and then its variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}
