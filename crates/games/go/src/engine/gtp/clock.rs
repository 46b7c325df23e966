//! Sharing the controller's time among the moves.

use std::time::Duration;

use parlour_core::Budget;

use crate::rules::{Colour, Go};

/// The part of a move's share that is used, since the controller's clock also counts the wire.
const SAFETY: f64 = 0.8;

/// So many moves are always assumed to remain.
const FEWEST_MOVES_LEFT: usize = 15;

/// Seconds in which to play a number of stones. With no stones, it is main time.
#[derive(Clone, Copy, Default)]
pub(super) struct Period {
    pub(super) seconds: f64,
    pub(super) stones: u32,
}

/// Main time, then Canadian overtime. The default has no limit.
#[derive(Default)]
pub(super) struct Clock {
    main: Option<f64>,
    overtime: Period,
    left: [Option<Period>; 2],
}

impl Clock {
    pub(super) fn new(main: f64, overtime: Period) -> Clock {
        // The protocol's way of saying that there is no limit.
        let is_unlimited = overtime.stones == 0 && (overtime.seconds > 0.0 || main == 0.0);
        if is_unlimited {
            Clock::default()
        } else {
            Clock { main: Some(main), overtime, left: [None; 2] }
        }
    }

    pub(super) fn reset(&mut self) {
        self.left = [None; 2];
    }

    pub(super) fn set_left(&mut self, colour: Colour, left: Period) {
        self.left[colour.index()] = Some(left);
    }

    /// The budget for the next move. Its time is taken off the clock at once, in case the
    /// controller sends no `time_left`.
    pub(super) fn allot(&mut self, game: &Go, budget: &Budget) -> Budget {
        let slot = &mut self.left[game.to_move().index()];
        let Some(left) = slot.or(self.main.map(|seconds| Period { seconds, stones: 0 })) else {
            return budget.clone();
        };
        let each = |period: Period| period.seconds / f64::from(period.stones.max(1));
        let moves_left = (game.empty_points().len() / 3).max(FEWEST_MOVES_LEFT);
        let share = match left.stones {
            0 => (left.seconds / moves_left as f64).max(each(self.overtime)),
            _ => each(left),
        };
        let time = Duration::try_from_secs_f64(share * SAFETY).unwrap_or(Duration::MAX);
        let time = budget.time().map_or(time, |most| most.min(time));
        let seconds = (left.seconds - time.as_secs_f64()).max(0.0);
        *slot = Some(match left.stones {
            1 if self.overtime.stones > 0 => self.overtime,
            stones => Period { seconds, stones: stones.saturating_sub(1) },
        });
        budget.clone().with_time(time)
    }
}
