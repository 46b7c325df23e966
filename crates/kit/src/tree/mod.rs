//! A game with its variations and notes.

mod node;
mod notes;

use std::iter::successors;
use std::ops::Index;

pub use node::{Node, NodeId, Step};
pub use notes::{Notes, Property, Strength};
use parlour_core::{Error, Game, Result};

use crate::present::Present;

/// A game as a file holds it: moves, variations, comments, marks, set-ups in mid-game, and
/// whatever the format had that is not understood. A [`Session`](crate::Session) is a cursor in one.
///
/// Every move in it is legal. The main line follows each node's first child.
///
/// ```
/// use parlour_kit::{GameTree, NodeId, Step};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let mut tree = GameTree::<Nim>::new(nim(10));
/// tree.add_line(NodeId::ROOT, &[1, 1])?;
/// let better = tree.add(NodeId::ROOT, Step::Move(2))?;
/// tree.notes_mut(better).unwrap().comment = "That leaves eight.".into();
/// tree.promote(better);
/// assert_eq!(tree.main_line().last(), Some(better));
/// assert_eq!(tree.position(better), Some(Nim { stones: 8, side: parlour_core::Side::Second }));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree<G: Game> {
    /// Removed nodes stay here with no way to the root, so that no id is ever used twice.
    nodes: Vec<Node<G>>,
    /// Names and values, as in [`Record::tags`](crate::Record::tags).
    pub tags: Vec<(String, String)>,
    /// Whether it is a problem, to be opened at its first position rather than its last.
    pub is_problem: bool,
    /// The seed that dealt the start, if it was dealt at random.
    pub seed: Option<u64>,
}

/// One event of a [walk](GameTree::walk).
#[derive(Debug)]
pub enum Visit<'a, G> {
    /// The walk comes to a node, from this position. At the root it is the start.
    Enter(NodeId, &'a G),
    /// All that follows the node has been visited.
    Leave(NodeId),
}

impl<G: Game> GameTree<G> {
    /// A tree with only its root.
    pub fn new(start: G) -> GameTree<G> {
        let step = Step::SetUp(Box::new(start));
        let root = Node { step, parent: None, children: Vec::new(), notes: Notes::default() };
        GameTree { nodes: vec![root], tags: Vec::new(), is_problem: false, seed: None }
    }

    /// The first position.
    pub fn start(&self) -> &G {
        let Step::SetUp(start) = &self.nodes[0].step else { unreachable!("the root sets up") };
        start
    }

    /// A node of this tree. `tree[id]` gives the same, and panics on an id that it never gave out.
    pub fn get(&self, id: NodeId) -> Option<&Node<G>> {
        self.nodes.get(id.0)
    }

    /// A node's notes, to edit.
    pub fn notes_mut(&mut self, id: NodeId) -> Option<&mut Notes> {
        self.nodes.get_mut(id.0).map(|node| &mut node.notes)
    }

    /// The nodes of the main line, from the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.line_from(NodeId::ROOT)
    }

    /// A node, its first child, and so on.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.get(id).map(|_| id), |&id| self[id].children.first().copied())
    }

    /// The nodes from the root to this one, unless it was removed.
    pub fn path(&self, id: NodeId) -> Option<Vec<NodeId>> {
        self.get(id)?;
        let mut path: Vec<_> = successors(Some(id), |&id| self[id].parent).collect();
        path.reverse();
        (path[0] == NodeId::ROOT).then_some(path)
    }

    /// The position after a node's step, unless it was removed. It replays the way there.
    pub fn position(&self, id: NodeId) -> Option<G> {
        let mut game = self.start().clone();
        self.path(id)?.into_iter().for_each(|id| self[id].step.apply(&mut game));
        Some(game)
    }

    /// Visits every node, each line before its variations. It needs no stack, however deep.
    pub fn walk(&self, mut visit: impl FnMut(Visit<'_, G>)) {
        let mut pending = vec![(NodeId::ROOT, Some(self.start().clone()))];
        while let Some((id, before)) = pending.pop() {
            let Some(mut game) = before else {
                visit(Visit::Leave(id));
                continue;
            };
            visit(Visit::Enter(id, &game));
            self[id].step.apply(&mut game);
            pending.push((id, None));
            if let [first, variations @ ..] = &self[id].children[..] {
                pending.extend(variations.iter().rev().map(|&child| (child, Some(game.clone()))));
                pending.push((*first, Some(game)));
            }
        }
    }

    /// Adds a step that is known to be possible, as a node's last child. A reader that has the
    /// position at hand saves a replay so.
    ///
    /// Any other step may make later calls panic.
    pub fn add_unchecked(&mut self, parent: NodeId, step: Step<G>) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes[parent.0].children.push(id);
        let notes = Notes::default();
        self.nodes.push(Node { step, parent: Some(parent), children: Vec::new(), notes });
        id
    }

    /// Removes a node with all that follows it, and tells whether it could. The root stays.
    pub fn remove(&mut self, id: NodeId) -> bool {
        let parent = self.nodes.get_mut(id.0).and_then(|node| node.parent.take());
        parent.map(|parent| self.nodes[parent.0].children.retain(|&child| child != id)).is_some()
    }

    /// Makes the way to a node the main line.
    pub fn promote(&mut self, id: NodeId) {
        for pair in self.path(id).unwrap_or_default().windows(2) {
            let siblings = &mut self.nodes[pair[0].0].children;
            let rank = siblings.iter().take_while(|&&sibling| sibling != pair[1]).count();
            siblings[..=rank].rotate_right(1);
        }
    }

    /// Whether the main line comes to a result.
    pub fn is_finished(&self) -> bool {
        let last = self.main_line().last().unwrap_or(NodeId::ROOT);
        matches!(self[last].step, Step::End(_))
            || self.position(last).is_some_and(|game| game.status().is_over())
    }

    /// The node where `mv` is played from a node's position, looking past remarks.
    pub(crate) fn find_move(&self, from: NodeId, mv: G::Move) -> Option<NodeId> {
        let mut ancestors = successors(Some(from), |&id| self[id].parent);
        let mut pending = Vec::from_iter(ancestors.find(|&id| !self.is_remark(id)));
        while let Some(id) = pending.pop() {
            let mut children = self[id].children.iter().copied();
            if let Some(found) = children.clone().find(|&child| self[child].step.mv() == Some(mv)) {
                return Some(found);
            }
            pending.extend(children.by_ref().rev().filter(|&child| self.is_remark(child)));
        }
        None
    }

    fn is_remark(&self, id: NodeId) -> bool {
        matches!(self[id].step, Step::Remark)
    }
}

impl<G: Present> GameTree<G> {
    /// Adds a step as a node's last child.
    ///
    /// # Errors
    /// The node is not in the tree or ends the game, or the move or the ending is not possible.
    pub fn add(&mut self, parent: NodeId, step: Step<G>) -> Result<NodeId> {
        let game = self.open_position(parent)?;
        match &step {
            Step::Move(mv) => game.check(*mv).map_err(Error::new)?,
            Step::End(ending) => drop(ending.outcome(&game)?),
            Step::SetUp(_) | Step::Remark => {}
        }
        Ok(self.add_unchecked(parent, step))
    }

    /// Adds moves after a node, following those that are already there, and gives the last node.
    ///
    /// # Errors
    /// The node is not in the tree or ends the game, or a move is illegal. Nothing is then added.
    pub fn add_line(&mut self, parent: NodeId, moves: &[G::Move]) -> Result<NodeId> {
        let mut game = self.open_position(parent)?;
        moves.iter().try_for_each(|&mv| game.play(mv)).map_err(Error::new)?;
        Ok(moves.iter().fold(parent, |id, &mv| {
            self.find_move(id, mv).unwrap_or_else(|| self.add_unchecked(id, Step::Move(mv)))
        }))
    }

    fn open_position(&self, id: NodeId) -> Result<G> {
        let game = self.position(id).ok_or_else(no_such_node)?;
        if matches!(self[id].step, Step::End(_)) {
            return Err(Error::new("the game has ended"));
        }
        Ok(game)
    }
}

impl<G: Game> Index<NodeId> for GameTree<G> {
    type Output = Node<G>;

    fn index(&self, id: NodeId) -> &Node<G> {
        &self.nodes[id.0]
    }
}

pub(crate) fn no_such_node() -> Error {
    Error::new("the game has no such node")
}
