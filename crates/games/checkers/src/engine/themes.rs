//! The devices that a solution shows, read from its moves and the board.

use parlour_kit::Theme;

use crate::rules::board::Board;
use crate::rules::moves::between;
use crate::{Colour, Move, Square};

/// Squares 4 and 29, from which a king has one step.
const SINGLE_CORNERS: u64 = 1 << 3 | 1 << 31;

/// A device. Of two that one run of moves shows, the earlier here says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Device {
    /// A man jumps to its crown, has to wait a turn, and jumps out again into a capture.
    InAndOut,
    /// A capture is answered by a capture, and that by another.
    Rebound,
    /// A piece is offered by moving the one behind it.
    Slip,
    TwoForOne,
    ThreeForOne,
    ThreeForTwo,
    /// Any other run of captures that takes more than it gives.
    Stroke,
    Exchange,
    /// A run of captures that gives more than it takes.
    Sacrifice,
    KingSacrifice,
    /// A king stands between two pieces on one diagonal, and wins one.
    Breeches,
    /// One piece attacks two in any other way, and wins one.
    Fork,
    /// Any other attack that every reply leaves open to a jump.
    Squeeze,
    /// A king on 4 or 29 has no safe step, and nor has any other piece.
    SingleCorner,
    /// Nothing is attacked, but every step walks into a jump.
    TheMove,
    /// The opponent has pieces, and no move.
    Block,
}

const fn theme(name: &'static str, idea: &'static str) -> Theme {
    Theme { name, idea }
}

/// In the order of [`Device`].
pub(crate) static THEMES: [Theme; 16] = [
    theme(
        "in-and-out",
        "Crowning ends a move, so a new king must wait a turn before it jumps out. Use that turn.",
    ),
    theme(
        "rebound",
        "Look past your first jump: the piece that takes back can be taken in its turn.",
    ),
    theme("slip", "You can offer a piece by moving away the one that stands behind it."),
    theme("two-for-one", "A jump is compulsory. Give one piece so that you can take two."),
    theme(
        "three-for-one",
        "Look for pieces with gaps between them. Give one, and draw a third into the chain.",
    ),
    theme("three-for-two", "Give two pieces so that you can take three."),
    theme("stroke", "Give pieces away to line the others up, and take more than you gave."),
    theme("exchange", "An even exchange can decide the game. Picture the board after it."),
    theme("sacrifice", "Give up more than you take at first, for the position that it leaves."),
    theme("king-sacrifice", "A king can be given away like any other piece."),
    theme("breeches", "A king that gets between two pieces attacks both, and only one can run."),
    theme("fork", "Attack two pieces at once with one of yours."),
    theme("squeeze", "Attack a piece that has no safe square to run to."),
    theme("single-corner", "A king in the single corner has one way out. Guard it."),
    theme("the-move", "Your opponent has to move. Leave no step that is safe."),
    theme("block", "A side that cannot move loses, however many pieces it has."),
];

impl Device {
    pub(crate) fn name(self) -> &'static str {
        THEMES[self as usize].name
    }
}

/// One device, where a solution shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motif {
    pub(crate) device: Device,
    /// The ply that shows it, which is the learner's.
    pub(crate) ply: usize,
    /// The first and last plies of the run of captures that it is part of, or else its own.
    pub(crate) run: (usize, usize),
}

/// A solution, and the devices that the learner uses in it.
pub(crate) struct Study {
    pub(crate) learner: Colour,
    pub(crate) moves: Vec<Move>,
    /// The position before each move, and the last one.
    pub(crate) boards: Vec<Board>,
    /// The main one is first.
    pub(crate) motifs: Vec<Motif>,
}

impl Study {
    /// Studies a legal line.
    pub(crate) fn new(start: Board, moves: &[Move], learner: Colour) -> Study {
        let mut boards = vec![start];
        for (ply, &mv) in moves.iter().enumerate() {
            boards.push(boards[ply].after(mv));
        }
        let mut study = Study { learner, moves: moves.to_vec(), boards, motifs: Vec::new() };
        let mut next_free = 0;
        for ply in (usize::from(start.side != learner)..moves.len()).step_by(2) {
            if ply >= next_free && !moves[ply].is_jump() && study.is_jump(ply + 1) {
                next_free = study.read_run(ply) + 1;
            }
            let trap = trap(&study.boards[ply + 1], moves[ply].to());
            study.motifs.extend(trap.map(|device| Motif { device, ply, run: (ply, ply) }));
        }
        study.motifs.sort_by_key(|motif| (motif.run.0, motif.device));
        study
    }

    pub(crate) fn end(&self) -> Board {
        self.boards[self.moves.len()]
    }

    /// The names of its themes, the main one first.
    pub(crate) fn themes(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for name in self.motifs.iter().map(|motif| motif.device.name()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The pieces that the learner gives and takes in a run of plies.
    pub(crate) fn account(&self, (first, last): (usize, usize)) -> [u32; 2] {
        [self.learner, self.learner.opponent()].map(|colour| {
            let pieces = |ply: usize| self.boards[ply].army(colour).pieces.count_ones();
            pieces(first) - pieces(last + 1)
        })
    }

    fn is_jump(&self, ply: usize) -> bool {
        self.moves.get(ply).is_some_and(|mv| mv.is_jump())
    }

    /// Notes the devices of the run that starts with an offer at `first` and lasts while the
    /// opponent captures, and gives its last ply.
    fn read_run(&mut self, first: usize) -> usize {
        let replies = (first + 1..).step_by(2).take_while(|&ply| self.is_jump(ply));
        let replies = Vec::from_iter(replies);
        let last = first + 2 * replies.len();
        let run = (first, if self.is_jump(last) { last } else { last - 1 });
        let mut found = Vec::new();
        for reply in replies {
            let (before, offer, capture) =
                (&self.boards[reply], self.moves[reply - 1], self.moves[reply]);
            let is_crowned = before.own.men() & capture.from().mask() != 0
                && self.boards[reply + 1].enemy.kings & capture.to().mask() != 0;
            let jumps_out = self.is_jump(reply + 2) && self.moves[reply + 2].from() == capture.to();
            let is_taken_back = self.is_jump(reply + 1)
                && self.moves[reply + 1].captures() & capture.to().mask() != 0;
            let is_slip = !offer.is_jump()
                && first_leg(capture)
                    .is_some_and(|(over, to)| to == offer.from() && over != offer.to());
            let shown = [
                (Device::InAndOut, reply + 1, is_crowned && jumps_out && self.is_jump(reply + 3)),
                (Device::Rebound, reply + 1, offer.is_jump() && is_taken_back),
                (Device::Slip, reply - 1, is_slip),
                (
                    Device::KingSacrifice,
                    reply - 1,
                    !offer.is_jump() && capture.captures() & before.enemy.kings != 0,
                ),
            ];
            found.extend(
                shown.into_iter().filter(|shown| shown.2).map(|(device, ply, _)| (device, ply)),
            );
        }
        // A line that stops while a capture is due has no final account.
        if !self.boards[run.1 + 1].can_jump() {
            found.push((balance(self.account(run)), first));
        }
        self.motifs.extend(found.into_iter().map(|(device, ply)| Motif { device, ply, run }));
        run.1
    }
}

fn balance([given, taken]: [u32; 2]) -> Device {
    match (given, taken) {
        (1, 2) => Device::TwoForOne,
        (1, 3) => Device::ThreeForOne,
        (2, 3) => Device::ThreeForTwo,
        _ if taken > given => Device::Stroke,
        _ if taken == given => Device::Exchange,
        _ => Device::Sacrifice,
    }
}

/// The square that a jump passes over first, and where it then lands.
fn first_leg(jump: Move) -> Option<(Square, Square)> {
    let landing = jump.path().nth(1)?;
    Some((between(jump.from(), landing), landing))
}

/// How the side to move is caught, if it has no capture and no step that is not met by one. The
/// last piece to move is on `mover`.
fn trap(board: &Board, mover: Square) -> Option<Device> {
    if board.own.pieces == 0 || board.can_jump() {
        return None;
    }
    if !board.can_move() {
        return Some(Device::Block);
    }
    board.moves().into_iter().all(|step| board.after(step).can_jump()).then_some(())?;
    if !board.passed().can_jump() {
        let is_cornered = board.own.kings & SINGLE_CORNERS != 0;
        return Some(if is_cornered { Device::SingleCorner } else { Device::TheMove });
    }
    let threats = board.passed().moves().into_iter().filter(|jump| jump.from() == mover);
    let prey = Vec::from_iter(threats.filter_map(first_leg).map(|(over, _)| over.bit()));
    let is_opposed = |one: &u32| prey.iter().any(|other| one + other == 2 * mover.bit());
    Some(if prey.iter().any(is_opposed) {
        Device::Breeches
    } else if prey.iter().any(|&one| one != prey[0]) {
        Device::Fork
    } else {
        Device::Squeeze
    })
}
