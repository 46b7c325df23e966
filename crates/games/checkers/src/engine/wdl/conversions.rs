//! The distance to a conversion: a capture, a man's move or the end of the game.
//!
//! The files say who wins and not how. Solving the one placement of the men that a game has come
//! to gives a way that always makes progress, and is the best under the 40-move rule.

use std::sync::Arc;

use parlour_core::Meter;

use super::exits::Source;
use super::lanes::each;
use super::material::{Material, Placement};
use super::subgame::{Shape, Subgame};
use crate::rules::board::Board;

/// The words that are entered between two looks at the budget.
const WORDS_IN_A_STEP: usize = 256;

/// One placement of the men, solved in steps, so that the work can be spread over several moves.
pub(crate) struct Conversions {
    subgame: Subgame,
    is_mirrored: bool,
    /// Positions that are draws because they would occur for the third time.
    barred: Vec<Board>,
    entered: usize,
    /// For each distance from 0, the words in order with the lanes that have it.
    rounds: Vec<Vec<(u32, u32)>>,
    is_done: bool,
}

fn material_of(board: &Board) -> Material {
    Placement::of(board).as_stored().material()
}

fn words_for(material: Material) -> usize {
    let [.., black, white] = material.groups();
    2 * black.count() * white.count()
}

/// A word changes in fewer than eight rounds on average.
fn bytes_for(material: Material) -> usize {
    Subgame::bytes(material) + words_for(material) * 8 * size_of::<(u32, u32)>()
}

impl Conversions {
    /// The words to solve for the placement of a position, which must have a king.
    pub(crate) fn words(board: &Board) -> usize {
        words_for(material_of(board))
    }

    /// The memory that they take.
    pub(crate) fn bytes(board: &Board) -> usize {
        bytes_for(material_of(board))
    }

    pub(crate) fn held_bytes(&self) -> usize {
        bytes_for(self.subgame.shape.material)
    }

    pub(crate) fn new(board: &Board, barred: &[Board]) -> Conversions {
        let is_mirrored = !Placement::of(board).material().is_stored();
        let mut subgame = Subgame::new(Arc::new(Shape::new(material_of(board))));
        subgame.men = oriented(board, is_mirrored).men;
        Conversions {
            subgame,
            is_mirrored,
            barred: barred.to_vec(),
            entered: 0,
            rounds: Vec::new(),
            is_done: false,
        }
    }

    /// Whether it is the one for this position.
    pub(crate) fn serves(&self, board: &Board, barred: &[Board]) -> bool {
        let pieces = oriented(board, self.is_mirrored);
        (pieces.men, pieces.material()) == (self.subgame.men, self.subgame.shape.material)
            && self.barred == barred
    }

    /// Goes on solving, and tells whether it is done. It spends no nodes.
    pub(crate) fn advance(&mut self, source: &dyn Source, meter: &mut Meter) -> bool {
        let half = self.subgame.shape.half;
        while !self.is_done && meter.poll() {
            if self.entered < 2 * half {
                let end = (self.entered + WORDS_IN_A_STEP).min((self.entered / half + 1) * half);
                if self.subgame.enter(self.entered..end, source).is_none() {
                    return false;
                }
                self.entered = end;
                continue;
            }
            if self.rounds.is_empty() {
                for (word, lane) in
                    Vec::from_iter(self.barred.iter().flat_map(|it| self.places(it)))
                {
                    self.subgame.bar(word, lane);
                }
                self.subgame.round_zero();
            } else {
                self.is_done = !self.subgame.round();
            }
            self.rounds.push(self.subgame.decided.clone());
        }
        self.is_done
    }

    /// The word and the lane of a position, with each of Black's kings as the lane king.
    fn places(&self, board: &Board) -> impl Iterator<Item = (usize, u32)> {
        let (pieces, shape) = (oriented(board, self.is_mirrored), &self.subgame.shape);
        each(pieces.kings[0]).map(move |lane| {
            let rest =
                Placement { kings: [pieces.kings[0] ^ 1 << lane, pieces.kings[1]], ..pieces };
            (pieces.side.index() * shape.half + shape.material.index(&rest) % shape.half, lane)
        })
    }

    /// The plies to a conversion, itself included, if the winner hurries and the loser delays.
    /// A drawn position has none.
    pub(crate) fn plies(&self, board: &Board) -> Option<usize> {
        let (word, lane) = self.places(board).next()?;
        self.rounds.iter().position(|round| {
            let found = round.binary_search_by_key(&word, |&(word, _)| word as usize);
            found.is_ok_and(|at| round[at].1 >> lane & 1 == 1)
        })
    }
}

fn oriented(board: &Board, is_mirrored: bool) -> Placement {
    if is_mirrored { Placement::of(board).mirrored() } else { Placement::of(board) }
}
