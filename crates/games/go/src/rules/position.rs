//! A position, and what can be read from it.

use parlour_core::mix;
use serde::{Deserialize, Serialize};

use crate::rules::colour::Colour;
use crate::rules::history::History;
use crate::rules::options::{KoRule, Rules};
use crate::rules::plane::Plane;
use crate::rules::point::Point;
use crate::rules::point_set::PointSet;
use crate::rules::size::Size;
use crate::rules::stones::{AnyStones, with_stones};

/// A game of Go: the board, the side to move, the prisoners and the rules.
///
/// Play it through [`Game`](parlour_core::Game), and build other positions with a [`Setup`](crate::Setup).
///
/// ```
/// use parlour_core::Notation;
/// use parlour_go::{Colour, Go, Rules, Size};
///
/// let mut game = Go::new(Size::NINE, Rules::new());
/// game.play_line(["E5", "E6", "D5"])?;
/// let stone = "E5".parse()?;
/// assert_eq!(game.stone_at(stone), Some(Colour::Black));
/// assert_eq!((game.chain(stone).len(), game.liberties(stone).len()), (2, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Go {
    pub(crate) stones: AnyStones,
    pub(crate) state: State,
    /// The [superko keys](Go::superko_key) of the earlier positions. Simple ko keeps none.
    pub(crate) history: History,
}

/// All of a position but its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) size: Size,
    pub(crate) rules: Rules,
    pub(crate) to_move: Colour,
    pub(crate) ko: Option<Point>,
    pub(crate) passes: u8,
    /// The stones that each colour has taken.
    pub(crate) prisoners: [u32; 2],
}

impl State {
    /// The start of a game.
    pub(crate) fn new(size: Size, rules: Rules) -> State {
        State { size, rules, to_move: Colour::Black, ko: None, passes: 0, prisoners: [0; 2] }
    }

    #[inline(always)]
    pub(crate) fn is_over(&self) -> bool {
        self.passes >= 2
    }

    #[inline(always)]
    pub(crate) fn has_superko(&self) -> bool {
        self.rules.ko() != KoRule::Simple
    }

    /// Whether the rules are those that the fast paths know: simple ko, and no suicide.
    #[inline(always)]
    pub(crate) fn has_usual_moves(&self) -> bool {
        !self.has_superko() & !self.rules.allows_suicide()
    }
}

impl Default for Go {
    /// An empty 19×19 board under the default rules.
    fn default() -> Go {
        Go::new(Size::NINETEEN, Rules::new())
    }
}

impl Go {
    /// An empty board, with Black to move.
    pub fn new(size: Size, rules: Rules) -> Go {
        let stones = AnyStones::new(size, PointSet::new(), PointSet::new());
        Go { stones, state: State::new(size, rules), history: History::new() }
    }

    /// The size of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.state.size
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    /// The colour that is to move, or would be if the game were not over.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.state.to_move
    }

    /// The point where a ko may not be retaken on this move.
    #[inline]
    pub fn ko(&self) -> Option<Point> {
        self.state.ko
    }

    /// The passes just made in a row: 0, 1, or 2 when the game is over.
    #[inline]
    pub fn passes(&self) -> u8 {
        self.state.passes
    }

    /// The stones that `captor` has taken.
    #[inline]
    pub fn prisoners(&self, captor: Colour) -> u32 {
        self.state.prisoners[captor.index()]
    }

    /// The stone at a point, if there is one.
    #[inline]
    pub fn stone_at(&self, point: Point) -> Option<Colour> {
        with_stones!(&self.stones, stones => match self.size().contains(point) {
            true if stones.own.contains(point) => Some(self.to_move()),
            true if stones.other.contains(point) => Some(self.to_move().opponent()),
            _ => None,
        })
    }

    /// The stones of one colour.
    pub fn stones(&self, colour: Colour) -> PointSet {
        with_stones!(&self.stones, stones => {
            PointSet::from_plane(if colour == self.to_move() { stones.own } else { stones.other })
        })
    }

    /// The points that hold no stone.
    pub fn empty_points(&self) -> PointSet {
        with_stones!(&self.stones, stones => PointSet::from_plane(stones.empty))
    }

    /// The stones, of either colour, whose chain has one liberty.
    pub fn in_atari(&self) -> PointSet {
        with_stones!(&self.stones, stones => PointSet::from_plane(stones.atari))
    }

    /// The stone at a point and all that lines join to it. It is empty if there is no stone.
    pub fn chain(&self, point: Point) -> PointSet {
        with_stones!(&self.stones, stones => PointSet::from_plane(stones.chain(self.plane(point))))
    }

    /// The empty points next to the [chain](Go::chain) at a point.
    pub fn liberties(&self, point: Point) -> PointSet {
        with_stones!(&self.stones, stones => {
            PointSet::from_plane(stones.chain(self.plane(point)).around() & stones.empty)
        })
    }

    /// The eyes of one colour, which a playout never fills: empty points with only its stones
    /// next to them, and with at most one enemy stone on their diagonals, or none at the edge.
    pub fn eyes(&self, colour: Colour) -> PointSet {
        with_stones!(self.stones, stones => {
            let mut stones = stones;
            if colour != self.to_move() {
                stones.pass();
            }
            PointSet::from_plane(stones.eyes())
        })
    }

    /// The same stones with `colour` to move, as if the game went on after any passes.
    ///
    /// A ko that binds `colour` stays.
    #[must_use]
    pub fn with_turn(&self, colour: Colour) -> Go {
        let mut game = self.clone();
        game.give_turn(colour);
        game
    }

    pub(crate) fn give_turn(&mut self, colour: Colour) {
        self.state.passes = 0;
        if colour != self.to_move() {
            with_stones!(&mut self.stones, stones => stones.pass());
            self.state.to_move = colour;
            self.state.ko = None;
        }
    }

    /// The point alone, or nothing if it is off the board.
    #[inline]
    fn plane<const WORDS: usize>(&self, point: Point) -> Plane<WORDS> {
        if self.size().contains(point) { Plane::of(point) } else { Plane::EMPTY }
    }

    /// A hash of the stones and the side to move, and of nothing else.
    #[inline]
    pub(crate) fn situation_key(&self) -> u64 {
        with_stones!(&self.stones, stones => stones.key()) ^ mix(self.to_move().index() as u64)
    }

    /// A hash of what the ko rule forbids to repeat.
    pub(crate) fn superko_key(&self) -> u64 {
        if self.rules().ko() == KoRule::Situational {
            return self.situation_key();
        }
        with_stones!(self.stones, stones => {
            let mut stones = stones;
            if self.to_move() == Colour::White {
                stones.pass();
            }
            stones.key()
        })
    }
}
