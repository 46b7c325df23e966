//! A second opinion on proofs, from the game's own rules.
//!
//! The checker takes nothing from the solver but the winner's moves. It tries every move of the
//! loser in the region, and a pass, with no zones and no static verdicts. A kill counts only when
//! the stones are off the board, and life only when no line takes them off. Where the solver stops
//! at a static verdict, the checker goes on by exhaustive search.

use std::collections::{HashMap, HashSet};

use parlour_core::{Budget, Game, Meter, Options, Rng};

use crate::problems::candidates::candidates;
use crate::problems::enclosure::{Enclosure, grown};
use crate::problems::frame::{Aim, Frame};
use crate::problems::ko_status::KoTest;
use crate::problems::local_search::{LocalSearch, Terms, local_search};
use crate::problems::network::Net;
use crate::problems::question::{Assumptions, Given, Goal};
use crate::problems::sketch::{Style, sketch};
use crate::{Colour, Go, Move, PointSet, Setup, Size};

const PROOF_NODES: u64 = 20_000;
const PROOF_MEMORY: usize = 1 << 27;

/// No line is followed further, so that the stack holds.
const MOST_PLIES: usize = 120;

/// What became of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    /// The target was captured in every line.
    Dies,
    /// It was captured in none.
    Lives,
    /// The proof does not hold.
    Fails,
    /// There were more positions than the checker was allowed.
    TooLarge,
}

/// The report on one proof.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The result.
    pub check: Check,
    /// The position that was checked, with any wall that the solver imagined.
    pub game: Go,
    /// The positions walked.
    pub positions: usize,
    /// The static verdicts that it met and went beyond.
    pub statics: usize,
}

/// Proves the question that `terms` state, and checks the proof within `most` positions.
///
/// There is no report on a ko, nor where the defender wins by a convention, such as a way out.
pub fn check_proof(game: &Go, terms: &Options, most: usize) -> Option<Checked> {
    let frame = candidates(game, &Given::from_options(terms).ok()?).into_iter().next()?.frame;
    let mut search = local_search(game, &frame, Net::for_search(), PROOF_MEMORY);
    let meter = &mut Meter::new(&Budget::new().with_nodes(PROOF_NODES));
    let status = KoTest::new(&[], game.to_move()).advance(&mut *search, meter)?;
    let lives = status.winner? == frame.defender;
    let is_walled = matches!(frame.aim, Aim::Life | Aim::Stones);
    if frame.has_way_out() || frame.aim == Aim::Link || (lives && !is_walled) {
        return None;
    }
    let game = if is_walled { walled(game, &frame)? } else { game.clone() };
    let mut checker = Checker {
        search,
        terms: status.terms,
        line: Vec::new(),
        seen: HashSet::new(),
        captures: HashMap::new(),
        most,
        statics: 0,
        is_cut_short: false,
        frame,
    };
    let target = checker.frame.target;
    let holds =
        if lives { checker.lives(&game, target) } else { checker.dies_in_time(&game, target) };
    let check = match (holds, lives) {
        (true, false) => Check::Dies,
        _ if checker.is_cut_short => Check::TooLarge,
        (true, true) => Check::Lives,
        (false, _) => Check::Fails,
    };
    let positions = checker.seen.len() + checker.captures.len();
    Some(Checked { check, game, positions, statics: checker.statics })
}

/// Checks the proof of a random walled group, with up to `room` points of eye space.
pub fn check_random_proof(room: usize, most: usize, rng: &mut Rng) -> Option<Checked> {
    let style = Style {
        room: 3 + rng.index(room.max(3) - 2),
        looseness: 0.2 * rng.fraction(),
        has_cuts: false,
    };
    let (game, target) = sketch(Size::THIRTEEN, Colour::White, style, rng)?;
    let (goal, mover) = [(Goal::Kill, Colour::Black), (Goal::Live, Colour::White)][rng.index(2)];
    let enclosure = Enclosure::new(&game);
    let region = enclosure.area(&enclosure.shut_in(Colour::White, target)?, 0);
    check_proof(&game.with_turn(mover), &Assumptions { goal, target, region }.to_options(), most)
}

/// The frame as a real position: its imagined stones are placed where they touch the fight. There
/// is none if that leaves a stone that is meant to be safe with no liberty outside the region.
fn walled(game: &Go, frame: &Frame) -> Option<Go> {
    let (board, attacker) = (game.size().points(), frame.defender.opponent());
    let [defenders, attackers] = frame.stones;
    let attackers = attackers & (grown(frame.region | defenders, board) | game.stones(attacker));
    let setup = Setup::new(game.size()).with_turn(game.to_move()).with_ko(game.ko());
    let setup = setup.with_stones(frame.defender, defenders.iter());
    let walled = setup.with_stones(attacker, attackers.iter()).build().ok()?;
    let outside = walled.empty_points() - frame.region;
    let safe = (outside.neighbours() & attackers).flood(attackers);
    (attackers - frame.region - safe).is_empty().then_some(walled)
}

/// The stones, the turn, the ko and what is left of the target.
type State = (PointSet, PointSet, Colour, Option<crate::Point>, PointSet);

struct Checker {
    frame: Frame,
    search: Box<dyn LocalSearch>,
    terms: Terms,
    line: Vec<Move>,
    /// The positions reached while the defender follows the proof.
    seen: HashSet<State>,
    /// Whether the attacker was shown to capture. While a position is open, it was not.
    captures: HashMap<State, bool>,
    most: usize,
    statics: usize,
    is_cut_short: bool,
}

impl Checker {
    /// Whether no line takes the target off while the defender follows the proof.
    fn lives(&mut self, game: &Go, target: PointSet) -> bool {
        if target.is_empty() {
            return false;
        }
        if !self.has_room() || !self.seen.insert(state(game, target)) {
            return true;
        }
        let moves = match game.to_move() == self.frame.defender {
            // Static life needs no more moves.
            true => vec![self.proved_move().unwrap_or(Move::Pass)],
            false => self.all_moves(game),
        };
        moves.into_iter().all(|mv| self.after(game, target, mv, Checker::lives))
    }

    /// Repeats [`dies`](Checker::dies) while it finds more captures. One pass is not enough: a
    /// position that led back to an open one counts as safe, though that one may then fall.
    fn dies_in_time(&mut self, game: &Go, target: PointSet) -> bool {
        loop {
            let known = self.captures.len();
            if self.dies(game, target, true) {
                return true;
            }
            self.captures.retain(|_, dies| *dies);
            if self.captures.len() == known || self.is_cut_short {
                return false;
            }
        }
    }

    /// Whether the attacker takes the target off in every line. It tries the proof's move first while it
    /// `is_guided`, which is until a static verdict.
    fn dies(&mut self, game: &Go, target: PointSet, mut is_guided: bool) -> bool {
        if target.is_empty() {
            return true;
        }
        let state = state(game, target);
        if let Some(&known) = self.captures.get(&state) {
            return known;
        }
        if !self.has_room() {
            return false;
        }
        self.captures.insert(state, false);
        let is_attackers = game.to_move() != self.frame.defender;
        let proved = (is_attackers && is_guided).then(|| self.proved_move()).flatten();
        is_guided &= !is_attackers || proved.is_some();
        let mut moves = self.all_moves(game);
        let dies = |checker: &mut Checker, game: &Go, target| checker.dies(game, target, is_guided);
        let dies = if is_attackers {
            // Where a zone spared the solver a move, its answers come from fresh proofs. Each wins,
            // but together they may go round in a circle, so the other moves are tried after them.
            moves.sort_by_cached_key(|&mv| (Some(mv) != proved, urgency(game, target, mv)));
            moves.into_iter().any(|mv| self.after(game, target, mv, dies))
        } else {
            moves.into_iter().all(|mv| self.after(game, target, mv, dies))
        };
        self.captures.insert(state, dies);
        dies
    }

    fn has_room(&mut self) -> bool {
        let has_room =
            self.seen.len() + self.captures.len() < self.most && self.line.len() < MOST_PLIES;
        self.is_cut_short |= !has_room;
        has_room
    }

    /// The winner's move by the solver. There is none at a static verdict.
    fn proved_move(&mut self) -> Option<Move> {
        let meter = &mut Meter::new(&Budget::new().with_nodes(PROOF_NODES));
        let proof = self.search.prove(&self.line, self.terms, meter);
        self.is_cut_short |= proof.is_none();
        self.statics += usize::from(proof?.best.is_none());
        proof?.best
    }

    fn all_moves(&self, game: &Go) -> Vec<Move> {
        let stones = (self.frame.region & game.empty_points()).iter().map(Move::Place);
        stones.filter(|&mv| game.check(mv).is_ok()).chain([Move::Pass]).collect()
    }

    /// Whether a move is legal, and `holds` of the position after it.
    fn after(
        &mut self,
        game: &Go,
        target: PointSet,
        mv: Move,
        holds: impl Fn(&mut Checker, &Go, PointSet) -> bool,
    ) -> bool {
        let mut next = game.clone();
        if mv == Move::Pass {
            // Passes do not end this game.
            next = game.with_turn(game.to_move().opponent());
        } else if next.play(mv).is_err() {
            return false;
        }
        let left = target & next.stones(self.frame.defender);
        let is_lost = left != target && self.frame.aim != Aim::Life;
        self.line.push(mv);
        let holds = holds(self, &next, if is_lost { PointSet::new() } else { left });
        self.line.pop();
        holds
    }
}

fn state(game: &Go, target: PointSet) -> State {
    (game.stones(Colour::Black), game.stones(Colour::White), game.to_move(), game.ko(), target)
}

/// The attacker first tries captures, then the target's liberties, the safest first.
fn urgency(game: &Go, target: PointSet, mv: Move) -> impl Ord + use<> {
    let (mut next, defender) = (game.clone(), game.to_move().opponent());
    next.play_unchecked(mv);
    let liberties = target.flood(game.stones(defender)).neighbours();
    let stone = mv.point().map(|it| (liberties.contains(it), next.liberties(it).len().min(3)));
    (next.stones(defender).len(), std::cmp::Reverse(stone))
}
