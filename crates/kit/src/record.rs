//! The main line of a game or problem.

use parlour_core::{Error, Game, Options, Result};

use crate::ending::Ending;
use crate::present::Present;
use crate::tree::{GameTree, NodeId, Step};

/// The main line of one game or problem, replayed and found legal. It is quick to read in bulk;
/// a [`GameTree`] holds the rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// The first position, under rules that allow all the moves.
    pub start: G,
    /// The moves of the main line.
    pub moves: Vec<G::Move>,
    /// Positions that the file sets up in mid-game, in order, each with the number of moves
    /// played before it.
    pub setups: Vec<(usize, G)>,
    /// The last position.
    pub end: G,
    /// How the players ended the game, if they did.
    pub ending: Option<Ending>,
    /// Names and values in words that formats share: `Event`, `Site`, `Date`, `Round`, and a
    /// side's name (`Black`) for its player. Any other name is the format's own.
    pub tags: Vec<(String, String)>,
    /// Whether it is a problem, to be opened at its first position rather than its last.
    pub is_problem: bool,
    /// A problem's right first moves.
    pub correct: Vec<G::Move>,
    /// The [solver options](parlour_core::Scope::Solve) that the file gives, such as a marked target.
    pub terms: Options,
    /// Faults that were passed over, each with its place.
    pub warnings: Vec<String>,
    /// The kinds of thing that the file holds and this record does not, such as `comments`.
    pub omitted: Vec<&'static str>,
}

impl<G: Game> Record<G> {
    /// A record with no moves yet.
    pub fn new(start: G) -> Record<G> {
        Record {
            end: start.clone(),
            start,
            moves: Vec::new(),
            setups: Vec::new(),
            ending: None,
            tags: Vec::new(),
            is_problem: false,
            correct: Vec::new(),
            terms: Options::new(),
            warnings: Vec::new(),
            omitted: Vec::new(),
        }
    }

    /// Adds a move to the main line.
    ///
    /// # Errors
    /// The rule that the move breaks.
    pub fn play(&mut self, mv: G::Move) -> Result<(), G::Illegal> {
        self.end.play(mv)?;
        self.moves.push(mv);
        Ok(())
    }

    /// Goes on from another position.
    pub fn set_up(&mut self, position: G) {
        self.end = position.clone();
        if self.moves.is_empty() {
            self.start = position;
        } else {
            self.setups.pop_if(|(ply, _)| *ply == self.moves.len());
            self.setups.push((self.moves.len(), position));
        }
    }

    /// The main line of a tree.
    pub fn from_tree(tree: &GameTree<G>) -> Record<G> {
        let mut record = Record::along(tree, tree.main_line());
        let mut omit = |kind, is_there: bool| {
            if is_there && !record.omitted.contains(&kind) {
                record.omitted.push(kind);
            }
        };
        for node in tree.main_line().map(|id| &tree[id]) {
            omit("variations", node.children().len() > 1);
            omit("comments", !node.notes.comment.is_empty());
            omit("marks", !node.notes.marks.is_empty() || node.notes.strength.is_some());
            omit("other properties", !node.notes.properties.is_empty());
        }
        record
    }

    /// One line of a tree, from its root.
    pub(crate) fn along(tree: &GameTree<G>, line: impl Iterator<Item = NodeId>) -> Record<G> {
        let mut record = Record::new(tree.start().clone());
        (record.tags, record.is_problem) = (tree.tags.clone(), tree.is_problem);
        for id in line {
            match tree[id].step() {
                Step::Move(mv) => {
                    record.end.play_unchecked(*mv);
                    record.moves.push(*mv);
                }
                Step::SetUp(position) => record.set_up(G::clone(position)),
                Step::End(ending) => record.ending = Some(ending.clone()),
                Step::Remark => {}
            }
        }
        record
    }
}

impl<G: Present> Record<G> {
    /// The record as a tree of one line.
    ///
    /// # Errors
    /// A move or the ending is not possible.
    pub fn to_tree(&self) -> Result<GameTree<G>> {
        let mut tree = GameTree::new(self.start.clone());
        (tree.tags, tree.is_problem) = (self.tags.clone(), self.is_problem);
        let (mut game, mut last) = (self.start.clone(), NodeId::ROOT);
        let mut setups = self.setups.iter().peekable();
        for ply in 0..=self.moves.len() {
            while let Some((_, position)) = setups.next_if(|(before, _)| *before <= ply) {
                game = position.clone();
                last = tree.add_unchecked(last, Step::SetUp(Box::new(position.clone())));
            }
            if let Some(&mv) = self.moves.get(ply) {
                game.play(mv).map_err(Error::new)?;
                last = tree.add_unchecked(last, Step::Move(mv));
            }
        }
        if let Some(ending) = &self.ending {
            ending.outcome(&game)?;
            tree.add_unchecked(last, Step::End(ending.clone()));
        }
        Ok(tree)
    }
}
