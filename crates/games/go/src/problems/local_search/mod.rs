//! Exact reading of one local fight, inside a [`Frame`].

pub(crate) mod bits;
pub(crate) mod board;
mod features;
pub(crate) mod fight;
pub(crate) mod puct;
mod static_life;

use std::sync::Arc;

use parlour_core::Meter;
use parlour_search::{Prover, Question};

use super::frame::Frame;
use super::network::Net;
use crate::{Colour, Go, Move, Point, PointSet};
use bits::{Cell, Window};
use board::{ATTACKER, Arena, Board, DEFENDER, PASS};
use fight::Fight;
use puct::{Edge, Puct};

/// How often the side with the ko threats may retake at once. A limit lets double kos end.
pub(crate) const KO_THREATS: u8 = 2;

/// The terms on which a fight is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    /// The side that has ko threats, if either has.
    pub(crate) ko_master: Option<Colour>,
    /// Whether the defender needs two eyes or a way out, so that seki will not do.
    pub(crate) bars_seki: bool,
}

impl Terms {
    /// The usual terms, on which seki is life.
    pub(crate) fn with_threats_for(ko_master: Colour) -> Terms {
        Terms { ko_master: Some(ko_master), bars_seki: false }
    }
}

/// A proved result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proof {
    pub(crate) winner: Colour,
    /// The winning move, or the loser's longest resistance. There is none if nothing is left to do.
    pub(crate) best: Option<Move>,
    /// Whether it might change if the loser had more ko threats, or the winner fewer.
    pub(crate) hangs_on_ko: bool,
    /// The points that it rests on.
    pub(crate) zone: PointSet,
    /// The positions in it. There is one if the result needed no search.
    pub(crate) size: u32,
}

/// How a first move fared in the estimates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    pub(crate) point: Point,
    /// The mover's chance after it.
    pub(crate) chance: f32,
    /// Its share of the visits.
    pub(crate) share: f32,
}

/// What a search that proves nothing makes of a position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimate {
    /// The chance that the side to move wins.
    pub(crate) chance: f32,
    /// The most promising stone.
    pub(crate) best: Option<Move>,
}

/// A search of one frame, which keeps what it learns. Lines start from the frame's position, and
/// a move outside the region counts as a pass.
pub(crate) trait LocalSearch: Send {
    /// Reads the position after `line` until it is proved or the meter runs out.
    fn prove(&mut self, line: &[Move], terms: Terms, meter: &mut Meter) -> Option<Proof>;

    /// Estimates the position after `line`, more surely with each call.
    fn estimate(&mut self, line: &[Move], terms: Terms, meter: &mut Meter) -> Estimate;

    /// Has the estimates look sooner at these first moves, each with its chance to be the answer.
    fn suggest(&mut self, moves: &[(Point, f32)]);

    /// The first moves that the estimates have tried.
    fn trials(&mut self, terms: Terms) -> Vec<Trial>;

    /// Starts the open proofs afresh, along the lines that the estimates favour.
    fn follow_estimates(&mut self);

    /// Corrects the estimates by all that is proved. A proof tries the replies that they overlook.
    fn follow_proofs(&mut self);

    /// The moves after `line` as the network ranks them at a glance, the best first.
    fn policy_moves(&self, line: &[Move]) -> Vec<Move>;
}

/// Evaluates `$value` with `$words` as the fewest words of a bitboard that the window fits.
macro_rules! by_width {
    ($window:expr, $words:ident => $value:expr) => {
        match $window.cells() {
            ..=128 => {
                const $words: usize = 2;
                $value
            }
            129..=256 => {
                const $words: usize = 4;
                $value
            }
            _ => {
                const $words: usize = 11;
                $value
            }
        }
    };
}
pub(crate) use by_width;

/// A search on the narrowest bitboards that the frame fits.
pub(crate) fn local_search(
    game: &Go,
    frame: &Frame,
    net: Arc<Net>,
    memory: usize,
) -> Box<dyn LocalSearch> {
    let window = Window::about(frame.region | frame.target, game.size());
    by_width!(window, N => Box::new(Local::<N>::new(game, frame, window, net, memory)))
}

struct Local<const N: usize> {
    prover: Prover<Fight<N>>,
    /// The puct has a fight of its own, so that it leaves the prover's terms alone.
    puct: (Puct<N>, Fight<N>),
    start: Board<N>,
    /// The defender's colour, then the attacker's.
    colours: [Colour; 2],
    /// The side that must get somewhere unless seki is barred.
    usual_prover: usize,
    terms: Terms,
}

impl<const N: usize> Local<N> {
    fn new(game: &Go, frame: &Frame, window: Window, net: Arc<Net>, memory: usize) -> Local<N> {
        let (arena, start) = Arena::new(game, frame, window);
        let puct = (Puct::new(memory / 4 * 3), Fight::new(arena.clone(), net.clone()));
        let fight = Fight::new(arena, net);
        let (colours, usual_prover) = ([frame.defender, frame.defender.opponent()], fight.prover);
        Local {
            prover: Prover::new(fight, memory / 4),
            puct,
            start,
            colours,
            usual_prover,
            terms: Terms::default(),
        }
    }

    fn after(&self, line: &[Move]) -> Board<N> {
        let arena = &self.prover.question().arena;
        line.iter().fold(self.start, |board, mv| {
            let cell = mv.point().and_then(|point| arena.window.cell(point));
            let is_playable = |&cell: &Cell| arena.is_playable(&board, cell);
            arena.play(&board, cell.filter(is_playable).unwrap_or(PASS))
        })
    }

    fn to_move(&self, cell: Cell) -> Move {
        self.prover.question().arena.window.point(cell).map_or(Move::Pass, Move::Place)
    }

    fn threats(&self, terms: Terms) -> [u8; 2] {
        self.colours.map(|colour| if terms.ko_master == Some(colour) { KO_THREATS } else { 0 })
    }

    /// Changes the terms, and keeps the results that the change cannot overturn.
    fn adopt(&mut self, terms: Terms) {
        let old = std::mem::replace(&mut self.terms, terms);
        if old == terms {
            return;
        }
        let (before, threats) = (self.threats(old), self.threats(terms));
        let prover = if terms.bars_seki { DEFENDER } else { self.usual_prover };
        let is_same_prover = prover == self.prover.question().prover;
        self.prover.revise(
            |fight| (fight.arena.threats, fight.prover) = (threats, prover),
            |answer| {
                let winner = if answer.is_proved { prover } else { ATTACKER - prover };
                let gains =
                    threats[winner] >= before[winner] && threats[1 - winner] <= before[1 - winner];
                is_same_prover && (gains || !answer.grounds.hangs_on_ko)
            },
        );
    }
}

impl<const N: usize> LocalSearch for Local<N> {
    fn prove(&mut self, line: &[Move], terms: Terms, meter: &mut Meter) -> Option<Proof> {
        self.adopt(terms);
        let board = self.after(line);
        let answer = self.prover.prove_on_threads(board, meter)?;
        let fight = self.prover.question();
        Some(Proof {
            winner: self.colours[if answer.is_proved { fight.prover } else { 1 - fight.prover }],
            best: answer.best.map(|cell| self.to_move(cell)),
            hangs_on_ko: answer.grounds.hangs_on_ko,
            zone: fight.arena.window.points(answer.grounds.zone),
            size: answer.grounds.size,
        })
    }

    fn estimate(&mut self, line: &[Move], terms: Terms, meter: &mut Meter) -> Estimate {
        let (board, threats) = (self.after(line), self.threats(terms));
        let (puct, fight) = &mut self.puct;
        fight.arena.threats = threats;
        let root = puct.search(fight, board, meter);
        let root = &puct.nodes[root];
        let (chance, best) = (root.chance, puct.best(root, |cell| cell != PASS));
        Estimate { chance, best: best.map(|cell| self.to_move(cell)) }
    }

    fn suggest(&mut self, moves: &[(Point, f32)]) {
        for colour in self.colours {
            let threats = self.threats(Terms::with_threats_for(colour));
            let (puct, fight) = &mut self.puct;
            let window = fight.arena.window;
            fight.arena.threats = threats;
            puct.add_root(fight, self.start, |cell| {
                let suggestion = moves.iter().find(|it| window.cell(it.0) == Some(cell));
                suggestion.map_or(0.0, |it| it.1)
            });
        }
    }

    fn trials(&mut self, terms: Terms) -> Vec<Trial> {
        self.puct.1.arena.threats = self.threats(terms);
        let (puct, fight) = &self.puct;
        let Some(root) = puct.find(fight, &self.start).map(|place| &puct.nodes[place]) else {
            return Vec::new();
        };
        let tried = puct.edges(root).iter().filter(|edge| edge.visits > 0.0);
        let trial = |edge: &Edge| {
            let point = fight.arena.window.point(edge.cell)?;
            Some(Trial { point, chance: edge.chance, share: edge.visits / root.visits })
        };
        tried.filter_map(trial).collect()
    }

    fn follow_estimates(&mut self) {
        let advice = Arc::new(self.puct.0.advice());
        self.prover.revise(|fight| fight.advice = advice, |_| true);
    }

    fn follow_proofs(&mut self) {
        let (prover, fight) = (&self.prover, self.prover.question());
        self.puct.0.learn(fight, |board| {
            let answer = prover.recall(board)?;
            Some((answer.is_proved == fight.is_provers_turn(board), answer.best))
        });
    }

    fn policy_moves(&self, line: &[Move]) -> Vec<Move> {
        let mut fight = Fight::new(self.prover.question().arena.clone(), self.puct.1.net.clone());
        let mut branches = Vec::new();
        fight.expand(&self.after(line), &mut branches);
        branches.sort_by(|a, b| a.work_to_win().total_cmp(&b.work_to_win()));
        branches.iter().map(|branch| self.to_move(branch.mv())).collect()
    }
}
