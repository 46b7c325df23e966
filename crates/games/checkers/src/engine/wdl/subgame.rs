//! The game of the kings among men that stay where they are.
//!
//! Every position starts as a draw. Each round takes one ply back from what the last one decided,
//! so the number of the round is the distance to a capture or a man's move.

use std::ops::Range;
use std::sync::Arc;

use super::exits::{Exits, ManSteps, Source};
use super::lanes::{Results, each, neighbours, with_lane_king};
use super::material::{Group, Material, Placement, rank};
use crate::Colour;
use crate::rules::bitboard::bits;

/// Each set of squares for one side's kings, and the sets that one step leads to.
struct KingSets {
    sets: Vec<u32>,
    starts: Vec<u32>,
    reached: Vec<u32>,
}

impl KingSets {
    fn new(group: Group) -> KingSets {
        let (sets, mut starts, mut reached) = (Vec::from_iter(group.sets()), vec![0], Vec::new());
        for &set in &sets {
            for from in each(set).map(|lane| 1 << lane) {
                let steps = each(neighbours(from) & !set);
                reached.extend(steps.map(|to| rank(set ^ from | 1 << to) as u32));
            }
            starts.push(reached.len() as u32);
        }
        KingSets { sets, starts, reached }
    }

    #[inline(always)]
    fn steps_from(&self, set: usize) -> &[u32] {
        &self.reached[self.starts[set] as usize..self.starts[set + 1] as usize]
    }
}

/// What all the subgames of one table share.
pub(super) struct Shape {
    pub(super) material: Material,
    /// Black's kings but for the lane king, and White's.
    kings: [KingSets; 2],
    /// The words of a subgame for one side to move.
    pub(super) half: usize,
}

impl Shape {
    pub(super) fn new(material: Material) -> Shape {
        let [.., black, white] = material.groups();
        Shape {
            material,
            kings: [black, white].map(KingSets::new),
            half: black.count() * white.count(),
        }
    }

    /// Visits the words, within a half, that a step of the `mover`'s kings leads to or comes from.
    /// A step of the lane king stays in its word, and is left out.
    #[inline(always)]
    fn for_each_step(&self, mover: usize, word: usize, mut visit: impl FnMut(usize)) {
        let width = self.kings[1].sets.len() as u32;
        let (black, white) = (word as u32 / width, word as u32 % width);
        let (set, stride) = if mover == 0 { (black, width) } else { (white, 1) };
        let base = word as u32 - set * stride;
        for &reached in self.kings[mover].steps_from(set as usize) {
            visit((base + reached * stride) as usize);
        }
    }
}

/// One placement of the men. Its words with Black to move come first.
pub(super) struct Subgame {
    pub(super) shape: Arc<Shape>,
    pub(super) men: [u32; 2],
    exits: Vec<Exits>,
    pub(super) results: Vec<Results>,
    /// A bit for each word that the next round looks at.
    pending: Vec<u64>,
    /// The words that the last round changed, and the lanes that it decided there.
    pub(super) decided: Vec<(u32, u32)>,
    changed: Vec<Results>,
}

impl Subgame {
    pub(super) fn new(shape: Arc<Shape>) -> Subgame {
        let words = 2 * shape.half;
        Subgame {
            shape,
            men: [0; 2],
            exits: vec![Exits::default(); words],
            results: vec![Results::default(); words],
            pending: vec![0; words.div_ceil(64)],
            decided: Vec::with_capacity(words),
            changed: Vec::with_capacity(words),
        }
    }

    /// The memory that one takes, with its shape.
    pub(super) fn bytes(material: Material) -> usize {
        let [.., black, white] = material.groups().map(Group::count);
        let for_a_word = size_of::<(Exits, Results, (u32, u32), Results)>() + 1;
        // A set has some ten steps, in a list that may have doubled.
        2 * black * white * for_a_word + (black + white) * 25 * size_of::<u32>()
    }

    fn rest(&self, word: usize) -> Placement {
        let (side, offset) = (word / self.shape.half, word % self.shape.half);
        let [black, white] = self.shape.kings.each_ref().map(|kings| &kings.sets);
        let kings = [black[offset / white.len()], white[offset % white.len()]];
        Placement { men: self.men, kings, side: Colour::BOTH[side] }
    }

    /// Looks up the exits of some words, which must have one side to move. All need this before
    /// the first round.
    pub(super) fn enter(&mut self, words: Range<usize>, source: &dyn Source) -> Option<()> {
        let men = Placement { kings: [0; 2], ..self.rest(words.start) }.board()?;
        let steps = ManSteps::new(self.shape.material, &men, source);
        let first = men.side.index() * self.shape.half;
        for word in words {
            let exits = match self.rest(word).board() {
                Some(rest) => steps.exits(&rest, word - first, source)?,
                None => Exits::default(),
            };
            (self.exits[word], self.results[word]) = (exits, Results::drawn(exits.legal));
            self.pending[word / 64] |= u64::from(exits.legal != 0) << (word % 64);
        }
        Some(())
    }

    /// Makes one position a draw, whatever its moves.
    pub(super) fn bar(&mut self, word: usize, lane: u32) {
        let exits = &mut self.exits[word];
        exits.quiet &= !(1 << lane);
        exits.union = exits.union.with(Results::drawn(u32::MAX), 1 << lane);
    }

    /// Decides the positions that have no move. Without this they fall to the first round.
    pub(super) fn round_zero(&mut self) {
        self.decided.clear();
        for word in 0..self.exits.len() {
            // The lane king takes away four steps at most.
            let Some(rest) = self.rest(word).board().filter(|it| it.step_links().count_ones() <= 4)
            else {
                continue;
            };
            let blocked = each(self.exits[word].quiet)
                .filter(|&lane| !with_lane_king(&rest, lane).can_move());
            let blocked = blocked.fold(0, |lanes, lane| lanes | 1 << lane);
            self.results[word] |= Results::lost(blocked);
            self.decided.extend((blocked != 0).then_some((word as u32, blocked)));
        }
    }

    /// Takes one more ply back, and tells whether that decided anything.
    pub(super) fn round(&mut self) -> bool {
        let (shape, half) = (&*self.shape, self.shape.half);
        self.decided.clear();
        self.changed.clear();
        for (chunk, pending) in self.pending.iter_mut().enumerate() {
            for word in bits(std::mem::take(pending)).map(|bit| 64 * chunk + bit as usize) {
                let old = self.results[word];
                if old.drawn_lanes() == 0 {
                    continue;
                }
                let (mover, offset) = if word < half { (0, word) } else { (1, word - half) };
                let replies = &self.results[(1 - mover) * half..][..half];
                let mut steps =
                    if mover == 0 { replies[offset].stepped() } else { Results::default() };
                shape.for_each_step(mover, offset, |reached| steps |= replies[reached]);
                let Exits { union, legal, quiet } = self.exits[word];
                let new = (union | steps.only(quiet)).one_ply_earlier(legal);
                if new != old {
                    self.decided.push((word as u32, new.differences(old)));
                    self.changed.push(new);
                }
            }
        }
        for (&(word, _), &new) in self.decided.iter().zip(&self.changed) {
            let word = word as usize;
            self.results[word] = new;
            let (earlier, offset) = if word < half { (1, word) } else { (0, word - half) };
            let mut wake = |offset: usize| {
                let word = earlier * half + offset;
                self.pending[word / 64] |= 1 << (word % 64);
            };
            if earlier == 0 {
                wake(offset);
            }
            shape.for_each_step(earlier, offset, wake);
        }
        !self.decided.is_empty()
    }
}
