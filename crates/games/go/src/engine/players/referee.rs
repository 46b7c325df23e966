//! Judging who owns what, by playing the game out many times.

use parlour_core::{Budget, Meter, Rng};

use super::policy;
use crate::rules::playout::board::{Board, NOWHERE, with_cells};
use crate::rules::{Colour, Go, Move, Point, PointSet, Scoring};

const PLAYOUTS: u64 = 1000;

/// Fewer would be a guess, so this many are played whatever the budget: a few milliseconds' work.
const FEWEST_PLAYOUTS: u64 = 16;

/// A game is given up on no fewer playouts than this.
const PLAYOUTS_TO_RESIGN: u64 = 64;

/// A chain is dead if the opponent ends up with it this much more often than its own side.
const DEAD_BELOW: f32 = -0.2;

/// A point is lost for good if the opponent ends up with it in 19 playouts of 20.
const LOST_BELOW: f32 = -0.9;

/// The stones that cannot escape capture, as a proposal for [`Go::score`].
///
/// Stones in seki live. The judgement rests on up to 1,000 playouts, each a node of the budget,
/// and can be wrong where a fight is unfinished.
///
/// ```
/// use parlour_core::{Budget, Rng};
/// use parlour_go::{Go, dead_stones};
///
/// let game: Go = ".X.XO.O./XXXXOOO./.O.XO.O./XXXXOOO. b".parse()?;
/// assert_eq!(dead_stones(&game, &mut Rng::new(1), &Budget::new()).to_string(), "B2");
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub fn dead_stones(game: &Go, rng: &mut Rng, budget: &Budget) -> PointSet {
    Ownership::estimate(game, PLAYOUTS, rng, &mut Meter::new(budget)).dead(game)
}

/// Whether the side to move would lose clearly even if it got every point that is still in doubt.
pub(crate) fn is_hopeless(game: &Go, rng: &mut Rng, meter: &mut Meter) -> bool {
    let (area, mover) = (game.size().area() as i64, game.to_move());
    if 3 * game.empty_points().len() as i64 > 2 * area {
        return false;
    }
    let ownership = Ownership::estimate(game, PLAYOUTS_TO_RESIGN, rng, meter);
    if ownership.playouts < PLAYOUTS_TO_RESIGN {
        return false;
    }
    let is_lost = |&point: &Point| ownership.hold(mover, point) < LOST_BELOW;
    let lost = game.size().points().iter().filter(is_lost).count() as i64;
    // Territory scoring is area scoring with a point paid for each stone played.
    let paid = |colour: Colour| match game.rules().scoring() {
        Scoring::Area => 0,
        Scoring::Territory => {
            game.stones(colour).len() as i64 + i64::from(game.prisoners(colour.opponent()))
        }
    };
    let margin = (area / 20).max(2);
    let lead = area - 2 * lost - paid(mover) + paid(mover.opponent()) + margin;
    match mover {
        Colour::Black => !game.rules().black_wins_with(lead),
        Colour::White => game.rules().black_wins_with(-lead),
    }
}

/// The area by which the side to move ends up ahead after a legal move, on average, or `None` if
/// the meter runs out.
pub(crate) fn expected_lead(
    game: &Go,
    mv: Move,
    playouts: u64,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Option<f32> {
    let (after, mut sum) = (game.after(mv), 0);
    with_cells!(after, CELLS => {
        let (start, last) = (Board::<CELLS>::new(&after), mv.point().map_or(NOWHERE, Board::<CELLS>::index));
        for _ in 0..playouts {
            let mut board = (meter.poll() && meter.tick()).then(|| start.clone())?;
            policy::play_out(&mut board, [last, NOWHERE], rng, |_, _| ());
            sum += board.lead();
        }
    });
    Some(if game.to_move() == Colour::Black { sum } else { -sum } as f32 / playouts as f32)
}

/// How often each point ends up Black's rather than White's.
pub(crate) struct Ownership {
    sums: Vec<i32>,
    stride: usize,
    playouts: u64,
}

impl Ownership {
    pub(crate) fn estimate(
        game: &Go,
        playouts: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Ownership {
        let (size, stride) = (game.size(), game.size().width().into());
        let mut ownership = Ownership { sums: vec![0; size.area()], stride, playouts: 0 };
        with_cells!(game, CELLS => {
            let start = Board::<CELLS>::new(game);
            while ownership.playouts < playouts
                && (meter.poll() && meter.tick() || ownership.playouts < FEWEST_PLAYOUTS)
            {
                let mut board = start.clone();
                // The sides take turns to start.
                if ownership.playouts % 2 == 1 {
                    board.pass();
                }
                policy::play_out(&mut board, [NOWHERE; 2], rng, |_, _| ());
                for point in size.rows().flatten() {
                    ownership.sums[point.index(stride)] += board.owner(Board::<CELLS>::index(point));
                }
                ownership.playouts += 1;
            }
        });
        ownership
    }

    /// From 1 if the point is always this colour's to -1 if it is always the opponent's.
    pub(crate) fn hold(&self, colour: Colour, point: Point) -> f32 {
        let share = self.sums[point.index(self.stride)] as f32 / self.playouts as f32;
        if colour == Colour::Black { share } else { -share }
    }

    pub(super) fn dead(&self, game: &Go) -> PointSet {
        let mut dead = PointSet::new();
        for colour in Colour::BOTH {
            for chain in game.stones(colour).components() {
                let hold: f32 = chain.iter().map(|stone| self.hold(colour, stone)).sum();
                if hold < DEAD_BELOW * chain.len() as f32 {
                    dead = dead | chain;
                }
            }
        }
        dead
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_judgement_stops_when_its_time_is_up() {
        let mut meter = Meter::new(&Budget::new().with_time(Duration::ZERO));
        let ownership = Ownership::estimate(&Go::default(), PLAYOUTS, &mut Rng::new(0), &mut meter);
        assert_eq!(ownership.playouts, FEWEST_PLAYOUTS);
    }
}
