//! A local fight as a question for proof-number search, pruned by relevance zones.
//!
//! A result's zone is a set of cells such that the result holds in every position that agrees
//! with this one there. So once a move outside its own refutation's zone has failed, every other
//! move outside that zone fails too, and is never searched.

use std::collections::HashMap;
use std::sync::Arc;

use parlour_search::{Answer, Branch, Question};

use super::bits::{Bits, Cell};
use super::board::{ATTACKER, Arena, Board, DEFENDER, PASS};
use super::features::Features;
use super::static_life::Prospects;
use crate::problems::frame::Aim;
use crate::problems::network::{Activations, Net, exp2};

/// The doubt of a move that the network was not asked about.
const DOUBT_OF_A_FAR_MOVE: f32 = 1000.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grounds<const N: usize> {
    pub(crate) zone: Bits<N>,
    /// The positions in the proof.
    pub(crate) size: u32,
    /// Whether the result might change if the loser had more ko threats, or the winner fewer.
    pub(crate) hangs_on_ko: bool,
}

/// What a best-first search made of a position. It steers a proof, which does not rest on it.
#[derive(Clone, Copy)]
pub(crate) struct Advice {
    pub(crate) best: Cell,
    /// The logarithm of the mover's odds.
    pub(crate) odds: f32,
    /// The logarithm of how much less likely the other moves have become.
    pub(crate) lead: f32,
}

#[derive(Clone)]
pub(crate) struct Fight<const N: usize> {
    pub(crate) arena: Arena<N>,
    /// The side that must get somewhere. The other may pass, and wins if play goes in a circle.
    pub(crate) prover: usize,
    pub(crate) features: Features<N>,
    pub(crate) net: Arc<Net>,
    /// By [`Fight::key_on_terms`].
    pub(crate) advice: Arc<HashMap<u64, Advice>>,
    activations: Activations,
    moves: Vec<(Cell, f32)>,
}

impl<const N: usize> Fight<N> {
    pub(crate) fn new(arena: Arena<N>, net: Arc<Net>) -> Fight<N> {
        let prover = if arena.aim == Aim::Link { DEFENDER } else { ATTACKER };
        let features = Features::new(&arena);
        let activations = Activations::default();
        Fight {
            arena,
            prover,
            features,
            net,
            advice: Arc::default(),
            activations,
            moves: Vec::new(),
        }
    }

    /// A hash of a position, the ko threats and the prover.
    pub(crate) fn key_on_terms(&self, board: &Board<N>) -> u64 {
        let [defenders, attackers] = self.arena.threats.map(u64::from);
        board.key() ^ (defenders << 60 | attackers << 56 | (self.prover as u64) << 55)
    }

    /// Puts the advised move first in the position last evaluated, and gives the advised odds.
    fn heed_advice(&mut self, board: &Board<N>) -> Option<f32> {
        let advice = *self.advice.get(&self.key_on_terms(board))?;
        for (cell, lag) in &mut self.moves {
            *lag = if *cell == advice.best { 0.0 } else { *lag + advice.lead };
        }
        Some(advice.odds)
    }

    fn may_pass(&self, board: &Board<N>) -> bool {
        // Once the stones are joined, it is for the attacker to capture them.
        let is_linked = self.arena.aim == Aim::Link && self.arena.is_linked(board);
        let must_press = if is_linked { ATTACKER } else { self.prover };
        board.mover() != must_press || self.arena.is_banned(board)
    }

    /// The empty cells that the network weighs: in a chase, only those that bear on the target.
    fn focus(&self, board: &Board<N>) -> Bits<N> {
        let (grid, empty) = (self.arena.grid, self.arena.empty(board));
        if !matches!(self.arena.aim, Aim::Chase { .. }) {
            return empty;
        }
        let target = grid.flood(board.target, board.stones[DEFENDER]);
        let liberties = grid.around(target) & empty;
        let friends = grid.flood(grid.around(liberties), board.stones[DEFENDER]);
        let mut focus = liberties | grid.around(liberties);
        let mut near = grid.around(friends | liberties);
        for side in [ATTACKER, DEFENDER] {
            for chain in grid.parts(near, board.stones[side]) {
                if (grid.around(chain) & empty).len() <= 2 {
                    focus |= grid.around(chain);
                    near |= grid.around(chain);
                }
            }
        }
        focus & empty
    }

    /// Describes the position to the network.
    pub(crate) fn describe(&mut self, board: &Board<N>, prospects: &Prospects<N>) {
        let (focus, may_pass) = (self.focus(board), self.may_pass(board));
        self.features.describe(&self.arena, board, prospects, focus, may_pass);
    }

    /// The logarithm of the mover's odds by the network, or else the certain winner and the zone.
    pub(crate) fn evaluate(&mut self, board: &Board<N>) -> Result<f32, (usize, Bits<N>)> {
        match self.arena.judge(board) {
            Ok(result) => return Err(result),
            Err(prospects) => self.describe(board, &prospects),
        }
        let odds = self.net.run(&self.features.input, &mut self.activations);
        let moves = self.features.moves.iter().zip(&self.activations.logits);
        self.moves.clear();
        self.moves.extend(moves.filter(|(mv, _)| mv.1).map(|(mv, &logit)| (mv.0, logit)));
        let top = self.moves.iter().fold(f32::MIN, |top, &(_, logit)| top.max(logit));
        self.moves.iter_mut().for_each(|(_, logit)| *logit = top - *logit);
        Ok(odds)
    }

    /// Forgets all but the likeliest moves of the position last evaluated.
    pub(crate) fn keep_likeliest(&mut self, count: usize) {
        if self.moves.len() > count {
            self.moves.sort_unstable_by_key(|&(cell, lag)| {
                u64::from(lag.to_bits()) << 16 | u64::from(cell)
            });
            self.moves.truncate(count);
        }
    }

    /// The moves of the position last evaluated, each with the logarithm of how much less likely
    /// it is than the best.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.moves.iter().copied()
    }

    /// The zone with each of the winner's chains in it whole, and with a liberty, so that no move
    /// outside can capture it.
    fn closed(&self, board: &Board<N>, winner: usize, zone: Bits<N>) -> Bits<N> {
        let (arena, grid, empty) = (&self.arena, self.arena.grid, self.arena.empty(board));
        let chains = grid.flood(zone, board.stones[winner]);
        let mut zone = zone | chains;
        let aired = grid.flood(grid.around(zone & empty) | arena.havens[winner], chains);
        for chain in grid.parts(chains - aired, chains) {
            let liberties = grid.around(chain) & empty;
            if !liberties.meets(zone) {
                zone |= liberties.lowest();
            }
        }
        zone
    }

    /// The zone with all that makes a move at `cell` suicide.
    fn with_suicide(&self, board: &Board<N>, cell: Cell, mut zone: Bits<N>) -> Bits<N> {
        let (arena, grid, stone) = (&self.arena, self.arena.grid, Bits::of(cell));
        let (loser, winner) = (board.mover(), 1 - board.mover());
        let smothered = grid.flood(stone, board.stones[loser] | stone);
        zone |= smothered;
        for chain in grid.parts(grid.around(smothered), board.stones[winner]) {
            let others = (grid.around(chain) & arena.empty(board)) - stone;
            zone |= chain;
            if !others.meets(zone) && !chain.meets(arena.havens[winner]) {
                zone |= others.lowest();
            }
        }
        zone
    }
}

impl<const N: usize> Question for Fight<N> {
    type Node = Board<N>;
    type Move = Cell;
    type Grounds = Grounds<N>;

    fn key(&self, board: &Board<N>) -> u64 {
        board.key()
    }

    fn is_provers_turn(&self, board: &Board<N>) -> bool {
        board.mover() == self.prover
    }

    fn play(&self, board: &Board<N>, cell: Cell) -> Board<N> {
        self.arena.play(board, cell)
    }

    fn expand(
        &mut self,
        board: &Board<N>,
        branches: &mut Vec<Branch<Cell>>,
    ) -> Option<Answer<Cell, Grounds<N>>> {
        let odds = match self.evaluate(board) {
            Ok(odds) => odds,
            Err((winner, zone)) => {
                let grounds =
                    Grounds { zone: self.closed(board, winner, zone), size: 1, hangs_on_ko: false };
                return Some(Answer::new(winner == self.prover, grounds));
            }
        };
        let odds = self.heed_advice(board).unwrap_or(odds).clamp(-16.0, 16.0) * 0.7;
        let (to_win, to_refute) = (1.0 + exp2(-odds), 1.0 + exp2(odds));
        // An unlikely move seems harder to win with, and easier to refute.
        let doubt = |lag: f32| exp2(lag.min(12.0) / 2.0);
        let total: f32 = self.moves().map(|(_, lag)| 1.0 / doubt(lag)).sum();
        for (cell, doubt) in self.moves().map(|(cell, lag)| (cell, doubt(lag))) {
            let branch = Branch::new(cell).with_doubt(doubt);
            branches.push(branch.with_work(to_win * doubt, to_refute / (doubt * total)));
        }
        // The attacker's choice may be narrowed, but a capture is proved against every defence.
        if matches!(self.arena.aim, Aim::Chase { .. }) && board.mover() == DEFENDER {
            let far = (self.arena.empty(board) - self.focus(board)).cells();
            let legal = far.filter(|&cell| cell != board.ko && !self.arena.is_suicide(board, cell));
            branches.extend(legal.map(|cell| {
                Branch::new(cell).with_work(to_win, 0.0).with_doubt(DOUBT_OF_A_FAR_MOVE)
            }));
        }
        None
    }

    fn win_grounds(&mut self, board: &Board<N>, cell: Cell, after: Grounds<N>) -> Grounds<N> {
        let (winner, next) = (board.mover(), self.arena.play(board, cell));
        let captured = board.stones[1 - winner] - next.stones[1 - winner];
        let mut zone = after.zone;
        if captured.any() || zone.has(cell) {
            let surrounded = captured | (self.arena.grid.around(captured) & self.arena.cells);
            zone = self.closed(&next, winner, zone | surrounded | Bits::of(cell));
        }
        Grounds {
            zone: self.closed(board, winner, zone),
            size: after.size.saturating_add(1),
            hangs_on_ko: after.hangs_on_ko || (cell == board.ko && cell != PASS),
        }
    }

    fn refuted(
        &mut self,
        board: &Board<N>,
        cell: Cell,
        after: Grounds<N>,
        gathered: &mut Grounds<N>,
        others: &mut [Branch<Cell>],
    ) {
        gathered.zone |= after.zone;
        gathered.size = gathered.size.saturating_add(after.size);
        gathered.hangs_on_ko |= after.hangs_on_ko;
        let is_idle = cell == PASS
            || !(after.zone.has(cell)
                || cell == board.ko
                || self.arena.captures(board, cell).meets(after.zone));
        if is_idle {
            others.iter_mut().filter(|other| !after.zone.has(other.mv())).for_each(Branch::dismiss);
        }
    }

    fn loss_grounds(&mut self, board: &Board<N>, gathered: Grounds<N>) -> Grounds<N> {
        let (arena, empty) = (&self.arena, self.arena.empty(board));
        let mut zone = self.closed(board, 1 - board.mover(), gathered.zone);
        let mut hemmed_in = empty - arena.grid.around(empty);
        while let Some(cell) = (hemmed_in & zone).first() {
            hemmed_in = hemmed_in - Bits::of(cell);
            if arena.is_suicide(board, cell) {
                zone = self.with_suicide(board, cell, zone);
            }
        }
        let hangs_on_ko = gathered.hangs_on_ko || (arena.is_banned(board) && zone.has(board.ko));
        Grounds { zone, size: gathered.size.saturating_add(1), hangs_on_ko }
    }

    fn repetition_grounds(&mut self, _: &Board<N>) -> Grounds<N> {
        Grounds { zone: self.arena.cells, size: 1, hangs_on_ko: true }
    }
}
