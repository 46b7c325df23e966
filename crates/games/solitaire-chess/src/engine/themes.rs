//! What a solution teaches, and the words for it.

use parlour_core::Game;
use parlour_kit::Theme;

use crate::rules::piece::between;
use crate::rules::square::squares;
use crate::{Move, Piece, SolitaireChess, Square};

const TOUR: Theme =
    Theme { name: "tour", idea: "One piece makes every capture. Find it, and plan its route." };
const SITTING_DUCK: Theme = Theme {
    name: "sitting-duck",
    idea: "One piece has nothing to capture, even with the way clear. Another must go and take it.",
};
const OUTLIER: Theme = Theme {
    name: "outlier",
    idea: "Start with a piece that no other can capture where it stands.",
};
const DELIVERY: Theme = Theme {
    name: "delivery",
    idea: "A piece may capture so as to land where another can take it.",
};
const CLEARANCE: Theme = Theme {
    name: "clearance",
    idea: "One piece stands in the way of a later capture, and must move off the line first.",
};
const WAITING: Theme = Theme {
    name: "waiting",
    idea: "A piece that could capture at once must wait, and make only the last capture.",
};
const PAWN_CLIMB: Theme = Theme {
    name: "pawn-climb",
    idea: "A pawn does more than you expect: it captures again and again.",
};

pub(crate) const THEMES: &[Theme] =
    &[TOUR, SITTING_DUCK, OUTLIER, DELIVERY, CLEARANCE, WAITING, PAWN_CLIMB];

/// The remarks of an explanation. More would bury the point.
const MOST_REMARKS: usize = 2;

/// A move of a solution, with the piece that makes it.
#[derive(Clone, Copy)]
struct Capture {
    mv: Move,
    hunter: Piece,
    /// Where the hunter stood at the start.
    origin: Square,
}

/// The captures of a legal line, and the position after it.
fn replay(start: &SolitaireChess, line: &[Move]) -> (Vec<Capture>, SolitaireChess) {
    let (mut game, mut captures) = (*start, Vec::<Capture>::new());
    for &mv in line {
        let arrival = captures.iter().rfind(|earlier| earlier.mv.to == mv.from);
        let origin = arrival.map_or(mv.from, |arrival| arrival.origin);
        captures.extend(game.piece_at(mv.from).map(|hunter| Capture { mv, hunter, origin }));
        game.play_unchecked(mv);
    }
    (captures, game)
}

/// The themes of a line that wins, the main one first, each with the remark that shows it.
pub(crate) fn lessons(start: &SolitaireChess, line: &[Move]) -> Vec<(Theme, String)> {
    let (captures, end) = replay(start, line);
    if end.piece_count() > 1 {
        return Vec::new();
    }
    let found = [
        (TOUR, tour(&captures)),
        (PAWN_CLIMB, pawn_climb(&captures)),
        (CLEARANCE, clearance(start, &captures)),
        (WAITING, waiting(start, &captures)),
        (DELIVERY, delivery(&captures)),
        (SITTING_DUCK, sitting_duck(start, &captures)),
        (OUTLIER, outlier(start, &captures)),
    ];
    found.into_iter().filter_map(|(theme, remark)| Some((theme, remark?))).collect()
}

/// Why a line wins.
pub(crate) fn explanation(start: &SolitaireChess, line: &[Move]) -> String {
    let remarks = lessons(start, line).into_iter().take(MOST_REMARKS).map(|(_, remark)| remark);
    let end = replay(start, line).1;
    let survivor = end.pieces().next().filter(|_| end.piece_count() == 1);
    let end = survivor.map(|(square, piece)| format!("Only the {piece} on {square} is left."));
    remarks.chain(end).collect::<Vec<_>>().join(" ")
}

fn tour(captures: &[Capture]) -> Option<String> {
    let Capture { hunter, origin, .. } = *captures.get(1)?;
    (captures.iter().all(|capture| capture.origin == origin))
        .then(|| format!("The {hunter} from {origin} makes every capture."))
}

fn pawn_climb(captures: &[Capture]) -> Option<String> {
    let is_second = |it: &&Capture| it.hunter == Piece::Pawn && it.origin != it.mv.from;
    let Capture { origin, mv, .. } = captures.iter().find(is_second)?;
    Some(format!("The pawn from {origin} climbs by way of {} to {}.", mv.from, mv.to))
}

fn clearance(start: &SolitaireChess, captures: &[Capture]) -> Option<String> {
    captures.iter().find_map(|&Capture { mv: Move { from, to }, hunter, .. }| {
        let cleared = squares(between(from, to) & start.occupied()).next()?;
        Some(format!("Once {cleared} is empty, the {hunter} can pass from {from} to {to}."))
    })
}

fn waiting(start: &SolitaireChess, captures: &[Capture]) -> Option<String> {
    let [_, _, .., Capture { mv, hunter, origin }] = *captures else { return None };
    (mv.from == origin && start.moves().iter().any(|early| early.from == origin)).then(|| {
        format!("The {hunter} on {origin} could capture at once, but waits until the last move.")
    })
}

fn delivery(captures: &[Capture]) -> Option<String> {
    captures.iter().enumerate().find_map(|(index, taken)| {
        let square = taken.mv.to;
        let touches = |later: &&Capture| later.mv.from == square || later.mv.to == square;
        let taker = captures[index + 1..].iter().find(touches)?;
        (taker.mv.to == square && !taker.hunter.reaches(taker.mv.from, taken.mv.from)).then(|| {
            let (prey, hunter, from) = (taken.hunter, taker.hunter, taker.mv.from);
            format!("The {prey} captures on {square}, where the {hunter} takes it from {from}.")
        })
    })
}

/// No empty square is ever filled, so a piece with no other in range can never move.
fn sitting_duck(start: &SolitaireChess, captures: &[Capture]) -> Option<String> {
    let is_idle =
        |&(from, piece): &(Square, Piece)| start.pieces().all(|(to, _)| !piece.reaches(from, to));
    let (square, piece) = start.pieces().find(is_idle)?;
    let hunter = captures.iter().find(|capture| capture.mv.to == square)?.hunter;
    Some(format!("The {piece} on {square} can never move, so the {hunter} goes to take it."))
}

fn outlier(start: &SolitaireChess, captures: &[Capture]) -> Option<String> {
    let Capture { hunter, origin, .. } = *captures.first()?;
    (start.moves().iter().all(|mv| mv.to != origin)).then(|| {
        format!("At the start nothing can capture the {hunter} on {origin}, and it moves first.")
    })
}
