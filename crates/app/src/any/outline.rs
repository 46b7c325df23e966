//! A game tree as text, for a front end to draw.

use std::collections::HashMap;

use parlour_core::Options;
use parlour_kit::{Ending, GameTree, NodeId, Notes, Present, Step, Visit};
use serde::Serialize;

/// One node of a [`GameTree`] of any game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AnyNode {
    /// Its place in the tree.
    pub id: NodeId,
    /// The node before, unless it is the root.
    pub parent: Option<NodeId>,
    /// The line's own continuation, and then its variations.
    pub children: Vec<NodeId>,
    /// The number of moves from the root, its own included.
    pub ply: usize,
    /// What happens here.
    pub step: AnyStep,
    /// What is said here.
    pub notes: Notes,
}

/// A [`Step`] of any game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AnyStep {
    /// A move.
    Move {
        /// In the game's notation.
        text: String,
        /// As a person would type it.
        shown: String,
        /// Who played it.
        side: parlour_core::Side,
    },
    /// The game goes on from another position. It is not given, since it may hide cards.
    SetUp,
    /// Nothing: the node only has notes.
    Remark,
    /// The players end the game.
    End(Ending),
}

/// Every node, each line before its variations.
pub(super) fn outline<G: Present>(tree: &GameTree<G>, display: &Options) -> Vec<AnyNode> {
    let (mut nodes, mut plies) = (Vec::new(), HashMap::new());
    tree.walk(|visit| {
        let Visit::Enter(id, before) = visit else {
            return;
        };
        let node = &tree[id];
        let step = match *node.step() {
            Step::Move(mv) => AnyStep::Move {
                text: before.move_text(mv),
                shown: before.show_move(mv, display),
                side: before.side(),
            },
            Step::SetUp(_) => AnyStep::SetUp,
            Step::Remark => AnyStep::Remark,
            Step::End(ref ending) => AnyStep::End(ending.clone()),
        };
        let (parent, children) = (node.parent(), node.children().to_vec());
        let ply =
            parent.map_or(0, |parent| plies[&parent]) + usize::from(node.step().mv().is_some());
        plies.insert(id, ply);
        nodes.push(AnyNode { id, parent, children, ply, step, notes: node.notes.clone() });
    });
    nodes
}
