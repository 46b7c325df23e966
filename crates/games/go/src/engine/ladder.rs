//! Reading ladders: chases in which every move of the attacker is an atari.

use std::ops::ControlFlow;

use crate::rules::plane::Plane;
use crate::rules::stones::{Stones, with_stones};
use crate::rules::{Go, Point};

/// Enough for a ladder across the largest board. A chase that goes on longer, as a ko can, fails.
const MOST_MOVES: u32 = 300;

impl Go {
    /// Whether the chain at `point` falls to a series of ataris, whichever side is to move.
    pub(crate) fn is_laddered(&self, point: Point) -> bool {
        let is_own = self.stone_at(point) == Some(self.to_move());
        let mut fuel = MOST_MOVES;
        with_stones!(&self.stones, stones => match is_own {
            true => self.in_atari().contains(point) && !escapes(stones, Plane::of(point), &mut fuel),
            false => catches(stones, Plane::of(point), &mut fuel),
        })
    }
}

/// Whether the side to move can capture the enemy chain that holds `prey`.
fn catches<const WORDS: usize>(stones: &Stones<WORDS>, prey: Plane<WORDS>, fuel: &mut u32) -> bool {
    let prey = prey.flood(stones.other);
    let liberties = prey.around() & stones.empty;
    match liberties.len() {
        1 => true,
        2 => any_move(stones, liberties, |next| *fuel > 0 && !escapes(next, prey, fuel)),
        _ => false,
    }
}

/// Whether the side to move can save its chain in atari, by running or by capturing.
fn escapes<const WORDS: usize>(stones: &Stones<WORDS>, prey: Plane<WORDS>, fuel: &mut u32) -> bool {
    *fuel = fuel.saturating_sub(1);
    let prey = prey.flood(stones.own);
    let weak_attackers = (prey.around() & stones.other & stones.atari).flood(stones.other);
    any_move(stones, (prey | weak_attackers).around(), |next| !catches(next, prey, fuel))
}

fn any_move<const WORDS: usize>(
    stones: &Stones<WORDS>,
    among: Plane<WORDS>,
    mut works: impl FnMut(&Stones<WORDS>) -> bool,
) -> bool {
    let tried = (among & stones.playable()).visit(|index| {
        let mut next = *stones;
        next.play(index);
        if works(&next) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    tried.is_break()
}
