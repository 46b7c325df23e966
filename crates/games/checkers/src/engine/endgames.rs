//! The result and the distance to the end of every position with up to four pieces.

use std::fmt;

use parlour_core::{Budget, Error, Result, mix};
use parlour_kit::Cache;
use parlour_search::Known;

use crate::rules::board::{Army, Board, SQUARES, bits, crowning_row};
use crate::rules::movegen::{ahead, behind};
use crate::{Checkers, Colour, Move};

const PIECES: usize = Endgames::PIECES as usize;
const CACHE_NAME: &str = "checkers-endgames-1";

/// The tables are the same wherever they are built, so their checksum is known in advance.
const CHECKSUM: u64 = 0x461F_8BAB_D13F_A347;

/// An entry is the plies to the end, which are odd if the side to move wins, or else this.
const DRAWN: u8 = u8::MAX;

/// The ways to choose `k` of `n` squares, as `CHOOSE[k][n]`.
const CHOOSE: [[u32; 33]; PIECES + 1] = {
    let mut table = [[1; 33]; PIECES + 1];
    let mut cell = 33;
    while cell < 33 * (PIECES + 1) {
        let (k, n) = (cell / 33, cell % 33);
        table[k][n] = if n == 0 {
            0
        } else {
            table[k][n - 1] + table[k - 1][n - 1]
        };
        cell += 1;
    }
    table
};

/// Where the positions with each number of pieces start.
const STARTS: [usize; PIECES + 2] = {
    let mut starts = [0; PIECES + 2];
    let mut count = 0;
    while count <= PIECES {
        starts[count + 1] = starts[count] + ((CHOOSE[count][32] as usize) << (2 * count));
        count += 1;
    }
    starts
};

/// Endgame tables: perfect play with up to four pieces, the draw rules aside.
///
/// They take about a second to build and 9.5 MB to hold, so build them once and share them.
///
/// ```
/// use parlour_checkers::Endgames;
/// use parlour_search::Known;
///
/// let endgames = Endgames::build();
/// assert_eq!(endgames.probe(&"B:W29,30:B2,15".parse()?), Some(Known::Win(109)));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Endgames {
    entries: Vec<u8>,
}

impl Endgames {
    /// The most pieces that a position in the tables has.
    pub const PIECES: u32 = 4;

    /// Computes the tables, backward from the lost positions.
    pub fn build() -> Endgames {
        let mut endgames = Endgames {
            entries: vec![DRAWN; STARTS[PIECES + 1]],
        };
        (1..=PIECES).for_each(|count| endgames.solve_all_with(count));
        endgames
    }

    /// Loads the tables from a cache, or builds and stores them if they are missing or damaged.
    pub fn cached(cache: &dyn Cache) -> Endgames {
        let loaded = cache
            .load(CACHE_NAME)
            .and_then(|bytes| Endgames::from_bytes(bytes).ok());
        loaded.unwrap_or_else(|| {
            let endgames = Endgames::build();
            cache.store(CACHE_NAME, endgames.as_bytes());
            endgames
        })
    }

    /// Takes back what [`as_bytes`](Endgames::as_bytes) gave.
    ///
    /// # Errors
    /// The bytes are damaged, or come from a release with another layout.
    pub fn from_bytes(entries: Vec<u8>) -> Result<Endgames> {
        let word = |bytes: &[u8]| {
            bytes
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte))
        };
        let words = entries.chunks(8).map(word);
        if entries.len() != STARTS[PIECES + 1]
            || words.fold(0, |sum, word| mix(sum ^ word)) != CHECKSUM
        {
            return Err(Error::new(
                "the endgame tables are damaged, or of another version",
            ));
        }
        Ok(Endgames { entries })
    }

    /// The tables as bytes, to keep between runs.
    pub fn as_bytes(&self) -> &[u8] {
        &self.entries
    }

    /// The result for the side to move, if the position is in the tables.
    #[inline(always)]
    pub fn probe(&self, game: &Checkers) -> Option<Known> {
        self.look_up(&game.board)
    }

    /// The quickest win or the slowest loss, to the end of the game. It is one move that holds
    /// the draw in a drawn position, and empty if the position is not in the tables.
    pub fn line(&self, game: &Checkers) -> Vec<Move> {
        let (mut board, mut line) = (game.board, Vec::new());
        while let Some(known) = self.look_up(&board) {
            let mut best = None;
            board.for_each_successor(|mv, after| {
                if self.look_up(&after).map(one_ply_earlier) == Some(known) {
                    best.get_or_insert((mv, after));
                }
            });
            let Some((mv, after)) = best else { break };
            line.push(mv);
            board = after;
            if known == Known::Draw {
                break;
            }
        }
        line
    }

    /// What a budget leaves for a search once the tables have had their memory.
    pub(crate) fn rest_of(budget: &Budget) -> Budget {
        budget
            .clone()
            .with_memory(budget.memory().saturating_sub(STARTS[PIECES + 1]))
    }

    #[inline(always)]
    pub(crate) fn look_up(&self, board: &Board) -> Option<Known> {
        (board.occupied().count_ones() <= Endgames::PIECES).then(|| self.entry(board))
    }

    fn entry(&self, board: &Board) -> Known {
        match self.entries[index(&board.for_black())] {
            DRAWN => Known::Draw,
            plies if plies % 2 == 1 => Known::Win(plies.into()),
            plies => Known::Loss(plies.into()),
        }
    }

    /// Needs the tables with fewer pieces, where the captures lead.
    fn solve_all_with(&mut self, count: usize) {
        let sets = square_sets(count);
        let board_at = |at: usize| {
            placed(
                sets[(at - STARTS[count]) >> (2 * count)],
                at - STARTS[count],
            )
        };
        // For each position that is still open, the moves that are not yet known to lose.
        let mut escapes = vec![0_u8; STARTS[count + 1]];
        let mut decided = vec![Vec::<u32>::new(); DRAWN.into()];
        for (at, escapes) in escapes.iter_mut().enumerate().skip(STARTS[count]) {
            let board = board_at(at);
            if board.own.men() & crowning_row(Colour::Black)
                | board.enemy.men() & crowning_row(Colour::White)
                != 0
            {
                continue;
            }
            if !board.can_jump() && board.can_move() {
                *escapes = board.count_moves() as u8;
            } else if let Known::Win(plies) | Known::Loss(plies) = self.best_capture(&board) {
                self.entries[at] = plies as u8;
                decided[plies as usize].push(at as u32);
            }
        }
        for plies in 1..DRAWN {
            for at in std::mem::take(&mut decided[usize::from(plies - 1)]) {
                for_each_step_back(&board_at(at as usize).passed().for_black(), |earlier| {
                    let at = index(&earlier);
                    let is_win = plies % 2 == 1;
                    if escapes[at] == 1 || (is_win && escapes[at] > 0) {
                        (escapes[at], self.entries[at]) = (0, plies);
                        decided[usize::from(plies)].push(at as u32);
                    } else {
                        escapes[at] = escapes[at].saturating_sub(1);
                    }
                });
            }
        }
    }

    fn best_capture(&self, board: &Board) -> Known {
        let merit = |known: &Known| match *known {
            Known::Win(plies) => i64::from(DRAWN) - i64::from(plies),
            Known::Loss(plies) => i64::from(plies) - i64::from(DRAWN),
            Known::Draw => 0,
        };
        let mut best = Known::Loss(0);
        board.for_each_successor(|_, after| {
            best = std::cmp::max_by_key(best, one_ply_earlier(self.entry(&after)), merit);
        });
        best
    }
}

impl fmt::Debug for Endgames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endgames").finish_non_exhaustive()
    }
}

fn one_ply_earlier(known: Known) -> Known {
    match known {
        Known::Win(plies) => Known::Loss(plies + 1),
        Known::Loss(plies) => Known::Win(plies + 1),
        Known::Draw => Known::Draw,
    }
}

/// The place of a position with Black to move: the rank of its set of squares, then two bits
/// for the kind of each piece.
#[inline(always)]
fn index(board: &Board) -> usize {
    let (enemy, kings) = (board.enemy.pieces, board.own.kings | board.enemy.kings);
    let (mut count, mut rank, mut kinds) = (0, 0, 0);
    for bit in bits(board.occupied()).take(PIECES) {
        kinds |= ((enemy >> bit & 1) << 1 | kings >> bit & 1) << (2 * count);
        count += 1;
        rank += CHOOSE[count][(bit - bit / 9) as usize] as usize;
    }
    STARTS[count] + (rank << (2 * count) | kinds as usize)
}

/// The position with Black to move whose pieces stand on `set`, of the kinds in an [`index`].
#[inline(always)]
fn placed(set: u64, mut kinds: usize) -> Board {
    let (mut enemy, mut kings) = (0, 0);
    for bit in bits(set) {
        enemy |= (kinds as u64 >> 1 & 1) << bit;
        kings |= (kinds as u64 & 1) << bit;
        kinds >>= 2;
    }
    let all = Army { pieces: set, kings };
    Board {
        own: all.without(enemy),
        enemy: all.without(!enemy),
        side: Colour::Black,
    }
}

/// The sets of `count` squares, in the order of their ranks.
fn square_sets(count: usize) -> Vec<u64> {
    let Some(fewer) = count.checked_sub(1).map(square_sets) else {
        return vec![0];
    };
    let under = |top: u64| {
        fewer
            .iter()
            .take_while(move |&&set| set < top)
            .map(move |set| set | top)
    };
    bits(SQUARES).flat_map(|bit| under(1 << bit)).collect()
}

/// Takes back each step that Black, who is marked as the side to move, may just have made.
#[inline(always)]
fn for_each_step_back(board: &Board, mut visit: impl FnMut(Board)) {
    for to in bits(board.own.pieces).map(|bit| 1 << bit) {
        let below = (behind(to, Colour::Black, 4) | behind(to, Colour::Black, 5)) & board.vacant();
        let above = (ahead(to, Colour::Black, 4) | ahead(to, Colour::Black, 5)) & board.vacant();
        let is_king = board.own.kings & to != 0;
        let as_man = if !is_king || to & crowning_row(Colour::Black) != 0 {
            below
        } else {
            0
        };
        let as_king = if is_king { below | above } else { 0 };
        for (origins, crown) in [(as_man, 0), (as_king, u64::MAX)] {
            for from in bits(origins).map(|bit| 1 << bit) {
                let rest = board.own.without(to);
                let own = Army {
                    pieces: rest.pieces | from,
                    kings: rest.kings | from & crown,
                };
                visit(Board { own, ..*board });
            }
        }
    }
}
