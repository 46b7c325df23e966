//! Scores: evaluations, and the distances of wins and losses.

use super::Known;

/// The score of a game won on the spot. Each ply before the end takes one off.
pub(super) const WON: i32 = 32_000;

/// No evaluation is beyond this, and every proved win is.
pub(super) const BEST_GUESS: i32 = 20_000;

/// The depth of a result that no deeper search can change.
pub(super) const FINAL: u8 = u8::MAX;

#[inline(always)]
pub(super) fn is_decisive(score: i32) -> bool {
    score.abs() > BEST_GUESS
}

#[inline(always)]
pub(super) fn score_of(known: Known, ply: usize) -> i32 {
    let win_in = |plies: u32| WON - ply as i32 - plies.min(Known::FAR) as i32;
    match known {
        Known::Win(plies) => win_in(plies),
        Known::Loss(plies) => -win_in(plies),
        Known::Draw => 0,
    }
}

/// A score counted from a position `plies` nearer the end of the game.
#[inline(always)]
pub(super) fn nearer(score: i32, plies: i32) -> i32 {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}
