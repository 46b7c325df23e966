//! A problem made exact: who defends what, where moves may go, and what is taken to be safe.

use crate::{Colour, Go, PointSet};

/// What the defender must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Some stone of the target is never captured.
    Life,
    /// No stone of the target is ever captured.
    Stones,
    /// As `Stones`, but a chain has escaped once it has this many liberties, or fewer as the
    /// chase goes on, down to the three that end a ladder.
    Chase { liberties: u8 },
    /// The stones of the target become one chain, which is not captured at once.
    Link,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) defender: Colour,
    pub(crate) aim: Aim,
    pub(crate) target: PointSet,
    /// Where stones may be played and captured.
    pub(crate) region: PointSet,
    /// The defender's stones and the attacker's, with any that are imagined outside the region.
    pub(crate) stones: [PointSet; 2],
    /// For each, the points that make a chain safe if it has a stone on one.
    pub(crate) havens: [PointSet; 2],
}

impl Frame {
    /// A frame in which any chain is safe that has a liberty outside `area`.
    pub(crate) fn open(
        game: &Go,
        defender: Colour,
        aim: Aim,
        target: PointSet,
        area: PointSet,
    ) -> Frame {
        let stones = [defender, defender.opponent()].map(|colour| game.stones(colour));
        let haven = (game.empty_points() - area).neighbours() & game.size().points();
        Frame::new(game, defender, aim, target, area, stones, [haven; 2])
    }

    /// A frame in which all that lies outside `area` is the attacker's, except for the defender's
    /// `refuge`. The defender is safe on joining that, or on reaching one of the points `exits`.
    pub(crate) fn walled(
        game: &Go,
        defender: Colour,
        aim: Aim,
        target: PointSet,
        area: PointSet,
        refuge: PointSet,
        exits: PointSet,
    ) -> Frame {
        let (own, empty) = (game.stones(defender), game.empty_points());
        let haven = refuge | ((exits - area).neighbours() & game.size().points());
        let kept = refuge | (((area & empty).neighbours() | haven) & own).flood(own);
        let wall = ((empty - area) | own) - kept;
        let stones = [kept, game.stones(defender.opponent()) | wall];
        Frame::new(game, defender, aim, target, area, stones, [haven - wall, wall])
    }

    /// Whether the defender has anywhere to run to.
    pub(crate) fn has_way_out(&self) -> bool {
        let is_walled = matches!(self.aim, Aim::Life | Aim::Stones);
        is_walled && !(self.havens[0] & self.region.neighbours()).is_empty()
    }

    fn new(
        game: &Go,
        defender: Colour,
        aim: Aim,
        target: PointSet,
        area: PointSet,
        stones: [PointSet; 2],
        havens: [PointSet; 2],
    ) -> Frame {
        let empty = area & game.empty_points();
        let mut frame =
            Frame { defender, aim, target: target & stones[0], region: empty, stones, havens };
        for (stones, haven) in stones.into_iter().zip(&mut frame.havens) {
            let safe = (*haven & stones).flood(stones);
            let mortal = (empty.neighbours() & (stones - safe)).flood(stones);
            frame.region = frame.region | mortal;
            *haven = (*haven & empty) | (stones - mortal);
        }
        frame
    }
}
