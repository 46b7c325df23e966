//! What the searches are told about this game.

use parlour_search::{Evaluator, Known};

use crate::Bounce;
use crate::rules::bits::Bits;
use crate::rules::board::{Board, with_board};
use crate::rules::groups::Groups;

/// The weights of the [features](Evaluation::features), in hundredths of the logarithm of the odds
/// of winning. `lab bounce fit` fits them to the results of self-play.
const WEIGHTS: [i32; 12] = [-7, -8, 18, 9, 11, 10, 7, 8, -16, -9, -11, -13];

/// The [`Evaluator`] of `best`, the solver and the analyser: a weighted sum of twelve counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Evaluation;

impl Evaluation {
    /// Six counts for the side to move, then the same for the other: its strays, its lone
    /// checkers, the strays one empty square from its largest group, those one opposing checker
    /// from it, the opposing checkers next to that group, and the empty squares next to strays.
    #[inline(always)]
    pub fn features(game: &Bounce) -> [u32; 12] {
        let counts = with_board!(game, |board| {
            let Board { own, other, empty } = *board;
            [measure(own, other, empty), measure(other, own, empty)]
        });
        std::array::from_fn(|index| counts[index / 6][index % 6])
    }
}

impl Evaluator<Bounce> for Evaluation {
    #[inline(always)]
    fn evaluate(&self, game: &Bounce) -> i32 {
        let terms = Evaluation::features(game).into_iter().zip(WEIGHTS);
        terms.map(|(count, weight)| count as i32 * weight).sum()
    }

    #[inline(always)]
    fn known(&self, game: &Bounce) -> Option<Known> {
        with_board!(game, |board| wins_at_once(board)).then_some(Known::Win(1))
    }
}

/// How far a side is from one group. Its strays are the checkers outside its largest.
#[inline(always)]
fn measure<S: Bits>(checkers: S, opposing: S, empty: S) -> [u32; 6] {
    S::step(
        #[inline(always)]
        move || {
            let mut groups = Groups::new();
            groups.label(checkers);
            let main = groups.largest().members;
            let strays = checkers ^ main;
            let (gaps, walls) = (main.neighbours() & empty, main.neighbours() & opposing);
            let (past_gaps, past_walls) = (gaps.neighbours() & strays, walls.neighbours() & strays);
            let (mut one_gap_away, mut one_wall_away) = ((groups.lone & past_gaps).count(), 0);
            for group in &groups.larger {
                if group.members.meets(past_gaps) {
                    one_gap_away += group.size;
                } else if group.members.meets(past_walls) {
                    one_wall_away += group.size;
                }
            }
            let room_for_strays = (strays.neighbours() & empty).count();
            [
                strays.count(),
                groups.lone.count(),
                one_gap_away,
                one_wall_away,
                walls.count(),
                room_for_strays,
            ]
        },
    )
}

/// Whether the side to move can make one group with its next move.
#[inline(always)]
fn wins_at_once<S: Bits>(board: &Board<S>) -> bool {
    S::step(
        #[inline(always)]
        move || {
            let mut groups = Groups::new();
            groups.label(board.own);
            // A move joins four groups at most, and may empty a fifth.
            if groups.lone.count() as usize + groups.larger.len() > 5 {
                return false;
            }
            for batch in board.batches(&groups) {
                // What the square moved to does not join must be the checker that moves, or nothing.
                let left_out = board.own & !batch.to.flood(board.own | batch.to);
                let movers = match left_out.count() {
                    _ if batch.to.is_empty() => batch.sources,
                    0 => batch.sources,
                    1 => batch.sources & left_out,
                    _ => continue,
                };
                for from in movers.indices() {
                    if board.after(S::bit(from), batch.to).other.is_one_group() {
                        return true;
                    }
                }
            }
            false
        },
    )
}

#[cfg(test)]
mod tests {
    use parlour_core::{Game, Rng};
    use proptest::prelude::*;

    use super::*;
    use crate::Rules;

    proptest! {
        #[test]
        fn a_win_at_once_is_known_without_search(half in 2..=5usize, seed: u64) {
            let (mut game, mut rng) = (Bounce::new(Rules::new().with_size(2 * half)?), Rng::new(seed));
            while let Some(mv) = game.random_move(&mut rng) {
                let wins = |mv| game.clone().with_move_unchecked(mv, |child| child.status().is_over());
                let wanted = game.moves().into_iter().any(wins).then_some(Known::Win(1));
                prop_assert_eq!(Evaluation.known(&game), wanted);
                game.play_unchecked(mv);
            }
        }
    }
}
