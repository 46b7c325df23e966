//! The runs of moves that lines share, found without reading a shared run twice.

use std::collections::HashMap;

use super::line::Line;
use super::moves::{LineStep, Moves};

/// The lines as a tree of equal steps. A node comes after its parent.
pub(super) struct Trie<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// The node at which each line ends, unless it has no moves.
    pub(super) ends: Vec<Option<usize>>,
}

pub(super) struct Node<'a> {
    pub(super) step: &'a LineStep,
    pub(super) parent: Option<usize>,
    /// The number of moves up to and with this one.
    pub(super) ply: usize,
    /// The earliest line through it.
    pub(super) line: usize,
}

impl<'a> Trie<'a> {
    pub(super) fn of(lines: &'a [Line]) -> Trie<'a> {
        let mut nodes = Vec::new();
        let mut by_address: HashMap<*const LineStep, usize> = HashMap::new();
        let mut by_value: HashMap<(Option<usize>, &LineStep), usize> = HashMap::new();
        let mut add = |line: usize, mut moves: &'a Moves| {
            let (mut node, mut unseen) = (None, Vec::new());
            while let Some((step, before)) = moves.split_last() {
                node = by_address.get(&std::ptr::from_ref(step)).copied();
                if node.is_some() {
                    break;
                }
                unseen.push((step, moves.len()));
                moves = before;
            }
            for (step, ply) in unseen.into_iter().rev() {
                let child = *by_value.entry((node, step)).or_insert_with(|| {
                    nodes.push(Node { step, parent: node, ply, line });
                    nodes.len() - 1
                });
                by_address.insert(step, child);
                node = Some(child);
            }
            node
        };
        let lines = lines.iter().enumerate();
        let ends = lines.map(|(index, line)| add(index, &line.moves)).collect();
        Trie { nodes, ends }
    }

    /// The last node of a line that an earlier line has too.
    pub(super) fn fork(&self, line: usize) -> Option<&Node<'a>> {
        let node = |index: usize| &self.nodes[index];
        std::iter::successors(self.ends[line].map(node), |it| it.parent.map(node))
            .find(|node| node.line < line)
    }

    /// The lines again, with each node stored once.
    pub(super) fn shared_moves(&self) -> Vec<Moves> {
        let mut moves: Vec<Moves> = Vec::with_capacity(self.nodes.len());
        let upto = |moves: &[Moves], node: Option<usize>| {
            node.map_or_else(Moves::new, |node| moves[node].clone())
        };
        for node in &self.nodes {
            moves.push(upto(&moves, node.parent).then(node.step.clone()));
        }
        self.ends.iter().map(|&end| upto(&moves, end)).collect()
    }
}
