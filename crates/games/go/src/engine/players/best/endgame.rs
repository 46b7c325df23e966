//! When to pass. Playouts fill in the whole board, so the search alone would never stop.

use parlour_core::{Game, Meter, Rng};

use crate::engine::players::referee::Ownership;
use crate::rules::{Colour, Go, Move, Point};

const PLAYOUTS: u64 = 128;

/// A point that its owner holds less firmly than this is still in play.
const FIRM_HOLD: f32 = 0.6;

/// The same for a side that has points to spare, against an opponent who plays on.
const SURE_HOLD: f32 = 0.97;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passing {
    /// Nothing is left to play for.
    Right,
    /// The search may weigh it against the other moves.
    Possible,
    /// It would give away a move, or end the game with a loss.
    Wrong,
}

pub(crate) fn passing(game: &Go, rng: &mut Rng, meter: &mut Meter) -> Passing {
    let is_early = 3 * game.empty_points().len() > 2 * game.size().area();
    if is_early && game.passes() == 0 {
        return Passing::Wrong;
    }
    let ownership = Ownership::estimate(game, PLAYOUTS, rng, meter);
    let score = game.score_without(ownership.dead(game));
    let held = |colour| (game.stones(colour) - score.dead()) | score.territory(colour);
    let neutral = game.size().points() - held(Colour::Black) - held(Colour::White) - score.seki();
    let can_fill = |point: Point| {
        game.check(point.into()).is_ok()
            && !game.is_allowed_suicide(point)
            && !game.after(Move::Place(point)).in_atari().contains(point)
    };
    let ends_the_game = game.passes() > 0;
    let is_ahead = score.winner() == game.to_move();
    let is_far_ahead = is_ahead && 4.0 * score.margin() > game.size().area() as f64;
    let enough = if is_far_ahead && !ends_the_game { SURE_HOLD } else { FIRM_HOLD };
    let is_firm = |colour| held(colour).iter().all(|at| ownership.hold(colour, at) >= enough);
    let is_done = ends_the_game && is_ahead || !neutral.iter().any(can_fill);
    match is_done && Colour::BOTH.into_iter().all(is_firm) {
        true => Passing::Right,
        false if ends_the_game && !is_ahead => Passing::Wrong,
        false => Passing::Possible,
    }
}
