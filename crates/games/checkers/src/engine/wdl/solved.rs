//! Tables in memory, as the builder solves them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use parlour_core::{Meter, accelerated, map_on_threads};

use super::database::Database;
use super::exits::{Source, gather, successors};
use super::lanes::{Results, each};
use super::material::{Material, Placement};
use super::subgame::{Shape, Subgame};
use crate::Colour;
use crate::rules::board::Board;

/// A thread takes about this many words at a time, and looks at the budget between them.
const WORDS_IN_A_JOB: usize = 1 << 12;

/// Threads share a table. Each writes its own placements, and reads only those of earlier levels.
pub(super) type Table = Vec<AtomicU64>;

pub(super) struct Solved {
    /// By the id of the material.
    pub(super) tables: Vec<Option<Table>>,
    /// Has what an earlier run built.
    pub(super) files: Database,
}

impl Source for Solved {
    fn result(&self, board: &Board) -> Option<Results> {
        accelerated(
            #[inline(always)]
            || self.look_up(board),
        )
    }

    fn results(&self, rest: &Board, lanes: u32) -> Option<Results> {
        let pieces = Placement::of(rest);
        let mut material = pieces.material();
        material.kings[0] += 1;
        match self.tables.get(material.id()) {
            Some(Some(table)) if rest.army(Colour::White).pieces != 0 => {
                Some(Results(table[material.index(&pieces)].load(Relaxed)).only(lanes))
            }
            _ => gather(rest, lanes, |board| self.result(board)),
        }
    }

    fn words(&self, table: usize, first: usize) -> Option<&[AtomicU64]> {
        Some(&self.tables[table].as_ref()?[first..])
    }
}

impl Solved {
    #[inline(always)]
    pub(super) fn look_up(&self, board: &Board) -> Option<Results> {
        if board.own.pieces == 0 {
            return Some(Results::LOST);
        }
        let at = Placement::of(board).as_stored().location();
        match &self.tables[at.material.id()] {
            Some(table) => Some(Results(table[at.word].load(Relaxed)).at(at.lane)),
            None => self.files.result(board, self),
        }
    }

    /// Solves a table, and gives the most plies that any result needs before a capture or a man's
    /// move. It gives none if the meter runs out or a file fails.
    pub(super) fn solve(
        &mut self,
        material: Material,
        threads: usize,
        meter: &Meter,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Option<u32> {
        let table = std::iter::repeat_with(AtomicU64::default).take(material.words());
        self.tables[material.id()] = Some(table.collect());
        let shape = Arc::new(Shape::new(material));
        let in_a_job = WORDS_IN_A_JOB.div_ceil(shape.half);
        let mut longest = 0;
        for placements in levels(material) {
            let taken = AtomicUsize::new(0);
            let work = |_| {
                let (mut subgame, mut meter, mut longest) =
                    (Subgame::new(shape.clone()), meter.clone(), 0);
                while let Some(job) = placements.chunks(in_a_job).nth(taken.fetch_add(1, Relaxed)) {
                    for &men in job {
                        subgame.men = men;
                        longest = longest.max(self.solve_placement(&mut subgame, &mut meter)?);
                    }
                    meter.poll().then(|| progress(job.len() * 2 * shape.half))?;
                }
                Some(longest)
            };
            let threads = threads.min(placements.len().div_ceil(in_a_job));
            for found in map_on_threads(threads, threads, work) {
                longest = longest.max(found?);
            }
        }
        Some(longest)
    }

    fn solve_placement(&self, subgame: &mut Subgame, meter: &mut Meter) -> Option<u32> {
        let (material, half) = (subgame.shape.material, subgame.shape.half);
        let table = self.tables[material.id()].as_ref()?;
        let men = Colour::BOTH.map(|side| Placement { men: subgame.men, kings: [0; 2], side });
        if !material.has_lanes() {
            for men in men {
                let result = successors(&men.board()?, self)?.one_ply_earlier(1);
                table[material.index(&men)].store(result.0, Relaxed);
            }
            return Some(1);
        }
        let is_long = half > WORDS_IN_A_JOB;
        for side in [0, half] {
            for start in (0..half).step_by(WORDS_IN_A_JOB) {
                subgame.enter(side + start..side + half.min(start + WORDS_IN_A_JOB), self)?;
                (!is_long || meter.poll()).then_some(())?;
            }
        }
        let mut rounds = 0;
        while subgame.round() {
            rounds += 1;
            (!is_long || meter.poll()).then_some(())?;
        }
        for (men, results) in men.iter().zip(subgame.results.chunks(half)) {
            let words = &table[material.index(men)..];
            words.iter().zip(results).for_each(|(word, results)| word.store(results.0, Relaxed));
        }
        Some(rounds)
    }
}

/// The placements of the men, in levels from the most advanced. A man's step leads from one level
/// to the one before, so those of a level can be solved side by side.
fn levels(material: Material) -> impl Iterator<Item = Vec<[u32; 2]>> {
    let by_rows_to_go = |colour: usize| {
        let mut sets: Vec<Vec<u32>> = Vec::new();
        for set in material.groups()[colour].sets() {
            let rows = each(set).map(|lane| if colour == 0 { 6 - lane / 4 } else { lane / 4 - 1 });
            let rows = rows.sum::<u32>() as usize;
            sets.resize(sets.len().max(rows + 1), Vec::new());
            sets[rows].push(set);
        }
        sets
    };
    let (black, white) = (by_rows_to_go(0), by_rows_to_go(1));
    (0..black.len() + white.len() - 1).map(move |level| {
        let mut placements = Vec::new();
        for (rows, black_sets) in black.iter().enumerate().take(level + 1) {
            for &white_set in white.get(level - rows).into_iter().flatten() {
                let apart = black_sets.iter().filter(|&set| set & white_set == 0);
                placements.extend(apart.map(|&black_set| [black_set, white_set]));
            }
        }
        placements
    })
}
