//! Go as numbers.

use std::cmp::Ordering;

use parlour_core::encode::{Spaces, Symmetry, unpack_flags, unpack_ones};
use parlour_core::{Encode, Game, Rng};

use crate::rules::colour::Colour;
use crate::rules::moves::Move;
use crate::rules::options::Scoring;
use crate::rules::plane::Plane;
use crate::rules::point::Point;
use crate::rules::position::Go;
use crate::rules::size::Size;
use crate::rules::stones::with_stones;

/// A point's action is `row * width + column`, from 0 at A1, and the last action is the pass.
///
/// | plane | holds |
/// |---|---|
/// | 0, 1 | The mover's stones, and the opponent's |
/// | 2 | 1 where a ko may not be retaken, or everywhere after a pass |
/// | 3 | Everywhere, the mover's lead in komi and counted prisoners, as a share of the board |
///
/// Rows run from the bottom. The earlier positions that superko asks about show only in the mask.
impl Encode for Go {
    #[inline]
    fn spaces(&self) -> Spaces {
        let size = self.size();
        Spaces { actions: size.area() + 1, shape: [4, size.height().into(), size.width().into()] }
    }

    #[inline(always)]
    fn action_of(&self, mv: Move) -> usize {
        let size = self.size();
        mv.point().map_or(size.area(), |point| point.index(size.width().into()))
    }

    #[inline(always)]
    fn move_of(&self, action: usize) -> Option<Move> {
        let size = self.size();
        let mv = match action.cmp(&size.area()) {
            Ordering::Less => Point::at_index(action, size.width().into()).into(),
            Ordering::Equal => Move::Pass,
            Ordering::Greater => return None,
        };
        self.check(mv).is_ok().then_some(mv)
    }

    #[inline(always)]
    fn write_mask(&self, mask: &mut [bool]) {
        if self.state.is_over() {
            return mask.fill(false);
        }
        mask[self.size().area()] = true;
        with_stones!(&self.stones, stones => {
            write_plane(&self.legal(stones), self.size(), mask, unpack_flags);
        });
    }

    #[inline(always)]
    fn write_observation(game: &Go, cells: &mut [f32]) {
        let (size, area) = (game.size(), game.size().area());
        let (own, cells) = cells.split_at_mut(area);
        let (other, cells) = cells.split_at_mut(area);
        let (last_move, lead) = cells.split_at_mut(area);
        with_stones!(&game.stones, stones => {
            write_plane(&stones.own, size, own, unpack_ones);
            write_plane(&stones.other, size, other, unpack_ones);
        });
        last_move.fill(f32::from(game.passes() > 0));
        if let Some(ko) = game.ko() {
            last_move[game.action_of(ko.into())] = 1.0;
        }
        lead.fill((lead_off_the_board(game) / area as f32).clamp(-1.0, 1.0));
    }

    #[inline(always)]
    fn random_action(&self, rng: &mut Rng) -> Option<usize> {
        if self.state.is_over() {
            return None;
        }
        let point = with_stones!(&self.stones, stones => {
            let points = self.legal(stones);
            points.nth(rng.index(points.len() + 1))
        });
        Some(self.action_of(point.map_or(Move::Pass, Move::Place)))
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::of_board(self.spaces(), |points, action| {
            points.get(action).copied().unwrap_or(action)
        })
    }
}

/// White wins a tie, so a whole komi counts as half a point more.
#[inline(always)]
fn lead_off_the_board(game: &Go) -> f32 {
    let taken = |colour| match game.rules().scoring() {
        Scoring::Territory => game.prisoners(colour) as f32,
        Scoring::Area => 0.0,
    };
    let komi = game.rules().white_bonus().floor() as f32 + 0.5;
    let lead = taken(Colour::Black) - taken(Colour::White) - komi;
    match game.to_move() {
        Colour::Black => lead,
        Colour::White => -lead,
    }
}

/// 9×9 and 19×19 are the largest of their classes. Naming that size lets the loops be unrolled.
#[inline(always)]
fn write_plane<const WORDS: usize, T>(
    plane: &Plane<WORDS>,
    size: Size,
    items: &mut [T],
    unpack: fn(u64, &mut [T]),
) {
    let largest = Plane::<WORDS>::STRIDE - 1;
    let (width, height) = (size.width().into(), size.height().into());
    if (width, height) == (largest, largest) {
        write_rows(plane, largest, largest, items, unpack);
    } else {
        write_rows(plane, width, height, items, unpack);
    }
}

#[inline(always)]
fn write_rows<const WORDS: usize, T>(
    plane: &Plane<WORDS>,
    width: usize,
    height: usize,
    items: &mut [T],
    unpack: fn(u64, &mut [T]),
) {
    let items = &mut items[..width * height];
    for row in 0..height {
        let bits = plane.bits_from(row * Plane::<WORDS>::STRIDE);
        unpack(bits, &mut items[row * width..][..width]);
    }
}
