//! A puzzle's lines, replayed under the rules and merged into one tree.

use std::collections::HashMap;
use std::ops::Index;

use parlour_core::{Error, Notation, Place, Result};
use parlour_diagram::Mark;

use super::comment::Comment;
use super::line::Line;
use super::trie::Trie;

/// The [tree](crate::Puzzle::tree) of a puzzle's lines. Branch 0 is the start, and a branch
/// comes after its parent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineTree<M>(Vec<Branch<M>>);

/// One position in a [`LineTree`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch<M> {
    /// The move that led here. The start has none.
    pub mv: Option<M>,
    /// The branch that it was played from. The start is its own parent.
    pub parent: usize,
    /// The number of moves from the start.
    pub ply: usize,
    /// The branches one move on, in the order of the lines.
    pub children: Vec<usize>,
    /// What is said of the move.
    pub comment: Comment,
    /// What is drawn after the move.
    pub marks: Vec<Mark>,
    /// The indexes of the lines that end here.
    pub ends: Vec<usize>,
    /// The index of the earliest right line that passes or ends here.
    pub right_line: Option<usize>,
}

impl<M> Branch<M> {
    fn new(mv: Option<M>, parent: usize, ply: usize) -> Branch<M> {
        Branch {
            mv,
            parent,
            ply,
            children: Vec::new(),
            comment: Comment::default(),
            marks: Vec::new(),
            ends: Vec::new(),
            right_line: None,
        }
    }
}

impl<M> Index<usize> for LineTree<M> {
    type Output = Branch<M>;

    fn index(&self, branch: usize) -> &Branch<M> {
        &self.0[branch]
    }
}

impl<M: Copy + Eq + std::hash::Hash> LineTree<M> {
    pub(super) fn new<G: Notation<Move = M>>(start: &G, lines: &[Line]) -> Result<LineTree<M>> {
        let trie = Trie::of(lines);
        if let Some(line) = trie.ends.iter().position(Option::is_none) {
            return Err(Error::new("it has no moves").at(place_of(line)));
        }
        // Two spellings of one move are one branch.
        let mut branches = vec![Branch::new(None, 0, 0)];
        let mut by_move = HashMap::new();
        let mut branch_of: Vec<usize> = Vec::with_capacity(trie.nodes.len());
        for (node, mv) in trie.nodes.iter().zip(replay(start, &trie)?) {
            let parent = node.parent.map_or(0, |parent| branch_of[parent]);
            let index = *by_move.entry((parent, mv)).or_insert_with(|| {
                let index = branches.len();
                branches[parent].children.push(index);
                branches.push(Branch::new(mv, parent, node.ply));
                index
            });
            let branch = &mut branches[index];
            if branch.comment.is_empty() {
                branch.comment = node.step.comment.clone();
            }
            if branch.marks.is_empty() {
                branch.marks.clone_from(&node.step.marks);
            }
            branch_of.push(index);
        }
        for (line, &end) in trie.ends.iter().flatten().enumerate() {
            let mut at = branch_of[end];
            branches[at].ends.push(line);
            while lines[line].right && branches[at].right_line.is_none() {
                branches[at].right_line = Some(line);
                at = branches[at].parent;
            }
        }
        Ok(LineTree(branches))
    }

    /// Every branch, from the start.
    pub fn branches(&self) -> &[Branch<M>] {
        &self.0
    }

    /// The branch that a move leads to.
    pub fn child(&self, branch: usize, mv: M) -> Option<usize> {
        let mut children = self[branch].children.iter().copied();
        children.find(|&child| self[child].mv == Some(mv))
    }

    /// The branch that goes on by the earliest right line, or else by the earliest line.
    pub(crate) fn main_child(&self, branch: usize) -> Option<usize> {
        let children = self[branch].children.iter().copied();
        children.min_by_key(|&child| self[child].right_line.unwrap_or(usize::MAX))
    }

    /// The moves from the start to a branch.
    pub fn moves_to(&self, branch: usize) -> Vec<M> {
        let upwards = std::iter::successors(Some(&self[branch]), |it| Some(&self[it.parent]));
        let mut moves: Vec<_> = upwards.map_while(|branch| branch.mv).collect();
        moves.reverse();
        moves
    }
}

/// The move of each node, or the fault of the earliest bad line.
fn replay<G: Notation>(start: &G, trie: &Trie<'_>) -> Result<Vec<Option<G::Move>>> {
    let count = trie.nodes.len();
    // The start is node `count`.
    let (mut children, mut sizes) = (vec![Vec::new(); count + 1], vec![1_usize; count + 1]);
    for (index, node) in trie.nodes.iter().enumerate().rev() {
        let parent = node.parent.unwrap_or(count);
        children[parent].push(index);
        sizes[parent] += sizes[index];
    }
    // The largest subtree goes last and takes the position, so that few copies are held at once.
    for children in &mut children {
        children.sort_by_key(|&child| std::cmp::Reverse(sizes[child]));
    }
    let (mut moves, mut fault) = (vec![None; count], None::<(usize, Error)>);
    let mut stack = vec![(count, start.clone())];
    while let Some((parent, mut game)) = stack.pop() {
        let Some(index) = children[parent].pop() else {
            continue;
        };
        if !children[parent].is_empty() {
            stack.push((parent, game.clone()));
        }
        match game.play_text(&trie.nodes[index].step.mv) {
            Ok(mv) => {
                moves[index] = Some(mv);
                stack.push((index, game));
            }
            Err(_) if fault.as_ref().is_some_and(|(first, _)| *first < index) => {}
            Err(error) => fault = Some((index, error)),
        }
    }
    fault.map_or(Ok(moves), |(index, error)| {
        let node = &trie.nodes[index];
        let error = error.at(Place::Move(node.ply, node.step.mv.as_str().into()));
        Err(error.at(place_of(node.line)))
    })
}

fn place_of(line: usize) -> Place {
    Place::Part(format!("line of play {}", line + 1))
}
