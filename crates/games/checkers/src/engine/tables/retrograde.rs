//! Finding the distance to the end of every position with one number of pieces, backward from
//! the lost positions. The work comes in short steps, so that a budget can stop it.

use parlour_core::accelerated;
use parlour_search::Known;

use super::ranking::{positions, rank, unrank};
use crate::Colour;
use crate::rules::bitboard::{ahead, behind, bits, crowning_row};
use crate::rules::board::{Army, Board};

/// An entry below this is the plies to the end, which are odd if the side to move wins. One above
/// it adds the moves that are not yet known to lose. What is still open at the end is drawn.
const OPEN: u8 = 128;

/// The entries that one step looks at.
const STEP: usize = 1 << 13;

/// A stored table ends with the steps taken and a CRC-32 of all before it.
const TRAILER: usize = 8;

#[inline(always)]
pub(super) fn known(entry: u8) -> Known {
    match entry {
        OPEN.. => Known::Draw,
        plies if plies % 2 == 1 => Known::Win(plies.into()),
        plies => Known::Loss(plies.into()),
    }
}

pub(super) fn one_ply_earlier(known: Known) -> Known {
    match known {
        Known::Win(plies) => Known::Loss(plies + 1),
        Known::Loss(plies) => Known::Win(plies + 1),
        Known::Draw => Known::Draw,
    }
}

/// A table on its way. It sweeps the entries once to fill them in, and then once for each ply.
pub(super) struct Retrograde {
    pieces: usize,
    pub(super) entries: Vec<u8>,
    steps: u32,
}

impl Retrograde {
    pub(super) fn new(pieces: usize) -> Retrograde {
        let mut entries = vec![0; positions(pieces) + TRAILER];
        entries.truncate(positions(pieces));
        Retrograde { pieces, entries, steps: 0 }
    }

    /// Takes back what [`store`](Retrograde::store) gave, unless it is damaged.
    pub(super) fn load(pieces: usize, mut entries: Vec<u8>) -> Option<Retrograde> {
        let (checked, &checksum) = entries.split_last_chunk()?;
        let (table, &steps) = checked.split_last_chunk()?;
        if table.len() != positions(pieces) || crc32fast::hash(checked).to_le_bytes() != checksum {
            return None;
        }
        entries.truncate(positions(pieces));
        Some(Retrograde { pieces, entries, steps: u32::from_le_bytes(steps) })
    }

    pub(super) fn store(&mut self, keep: impl FnOnce(&[u8])) {
        self.entries.extend(self.steps.to_le_bytes());
        self.entries.extend(crc32fast::hash(&self.entries).to_le_bytes());
        keep(&self.entries);
        self.entries.truncate(positions(self.pieces));
    }

    pub(super) fn is_done(&self) -> bool {
        self.steps as usize >= usize::from(OPEN) * self.entries.len().div_ceil(STEP)
    }

    /// Takes one step, and tells how many positions it worked on. `smaller` has the results with
    /// fewer pieces, where the captures lead.
    pub(super) fn step(&mut self, smaller: impl Fn(&Board) -> Known) -> usize {
        let in_a_sweep = self.entries.len().div_ceil(STEP);
        let (sweep, start) =
            (self.steps as usize / in_a_sweep, self.steps as usize % in_a_sweep * STEP);
        let range = start..self.entries.len().min(start + STEP);
        self.steps += 1;
        if sweep == 0 {
            for at in range.clone() {
                self.entries[at] = first_entry(&unrank(self.pieces, at), &smaller);
            }
            return range.len();
        }
        let decided: Vec<_> = memchr::memchr_iter(sweep as u8 - 1, &self.entries[range]).collect();
        accelerated(
            #[inline(always)]
            || {
                for &at in &decided {
                    self.take_back(start + at, sweep as u8);
                }
            },
        );
        decided.len()
    }

    /// Tells the positions one step earlier, whose distance would be `plies`, that this one is decided.
    #[inline(always)]
    fn take_back(&mut self, at: usize, plies: u8) {
        let is_win = plies % 2 == 1;
        for_each_step_back(
            &unrank(self.pieces, at).passed().for_black(),
            #[inline(always)]
            |earlier| {
                let entry = &mut self.entries[rank(&earlier)];
                let next = if is_win || *entry == OPEN + 1 { plies } else { entry.wrapping_sub(1) };
                *entry = std::hint::select_unpredictable(*entry > OPEN, next, *entry);
            },
        );
    }
}

fn first_entry(board: &Board, smaller: impl Fn(&Board) -> Known) -> u8 {
    if !board.can_jump() {
        return if board.can_move() { OPEN + board.step_links().count_ones() as u8 } else { 0 };
    }
    let (mut quickest_win, mut slowest_loss) = (OPEN, 0);
    board.for_each_successor(|_, after| match one_ply_earlier(smaller(&after)) {
        Known::Win(plies) => quickest_win = quickest_win.min(plies as u8),
        Known::Loss(plies) => slowest_loss = slowest_loss.max(plies as u8),
        Known::Draw => slowest_loss = OPEN,
    });
    if quickest_win < OPEN { quickest_win } else { slowest_loss }
}

/// Takes back each step that Black, who is marked as the side to move, may just have made.
#[inline(always)]
fn for_each_step_back(board: &Board, mut visit: impl FnMut(Board)) {
    for to in bits(board.own.pieces).map(|bit| 1 << bit) {
        let below = (behind(to, Colour::Black, 4) | behind(to, Colour::Black, 5)) & board.vacant();
        let above = (ahead(to, Colour::Black, 4) | ahead(to, Colour::Black, 5)) & board.vacant();
        let is_king = board.own.kings & to != 0;
        let as_man = if !is_king || to & crowning_row(Colour::Black) != 0 { below } else { 0 };
        let as_king = if is_king { below | above } else { 0 };
        for (origins, crown) in [(as_man, 0), (as_king, u64::MAX)] {
            for from in bits(origins).map(|bit| 1 << bit) {
                let rest = board.own.without(to);
                let own = Army { pieces: rest.pieces | from, kings: rest.kings | from & crown };
                visit(Board { own, ..*board });
            }
        }
    }
}
