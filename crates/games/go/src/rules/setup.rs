//! Building a position stone by stone.

use serde::{Deserialize, Serialize};

use crate::rules::colour::Colour;
use crate::rules::history::History;
use crate::rules::invalid::Invalid;
use crate::rules::options::Rules;
use crate::rules::point::Point;
use crate::rules::point_set::PointSet;
use crate::rules::position::Go;
use crate::rules::position::State;
use crate::rules::size::Size;
use crate::rules::stones::AnyStones;

/// A position that is being built, and so need not be possible yet.
///
/// ```
/// use parlour_go::{Colour, Invalid, Setup, Size};
///
/// let [corner, right, above] = ["A1", "B1", "A2"].map(|name| name.parse().unwrap());
/// let setup = Setup::new(Size::NINE).with_stones(Colour::White, [corner]);
/// assert!(setup.with_stones(Colour::Black, [right]).build().is_ok());
/// let smothered = setup.with_stones(Colour::Black, [right, above]);
/// assert_eq!(smothered.build(), Err(Invalid::NoLiberty(corner)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    pub(crate) state: State,
    pub(crate) stones: [PointSet; 2],
}

impl Go {
    /// The position as a [`Setup`], to change it. The history that superko needs is left out.
    pub fn to_setup(&self) -> Setup {
        Setup { state: self.state, stones: Colour::BOTH.map(|colour| self.stones(colour)) }
    }
}

impl Setup {
    /// An empty board under the default rules, with Black to move.
    pub fn new(size: Size) -> Setup {
        Setup { state: State::new(size, Rules::new()), stones: [PointSet::new(); 2] }
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Setup {
        Setup { state: State { rules, ..self.state }, ..self }
    }

    /// Sets the side to move.
    #[must_use]
    pub fn with_turn(self, to_move: Colour) -> Setup {
        Setup { state: State { to_move, ..self.state }, ..self }
    }

    /// Sets the point where a ko may not be retaken.
    #[must_use]
    pub fn with_ko(self, ko: Option<Point>) -> Setup {
        Setup { state: State { ko, ..self.state }, ..self }
    }

    /// Sets the passes just made in a row.
    #[must_use]
    pub fn with_passes(self, passes: u8) -> Setup {
        Setup { state: State { passes, ..self.state }, ..self }
    }

    /// Sets the number of stones that `captor` has taken.
    #[must_use]
    pub fn with_prisoners(mut self, captor: Colour, prisoners: u32) -> Setup {
        self.state.prisoners[captor.index()] = prisoners;
        self
    }

    /// Puts a stone on a point, in place of any that is there.
    #[must_use]
    pub fn with(self, point: Point, colour: Colour) -> Setup {
        self.with_stones(colour, [point])
    }

    /// Empties a point.
    #[must_use]
    pub fn without(mut self, point: Point) -> Setup {
        self.fill(point.into(), None);
        self
    }

    /// Puts stones on these points, in place of any that are there.
    #[must_use]
    pub fn with_stones(mut self, colour: Colour, points: impl IntoIterator<Item = Point>) -> Setup {
        self.fill(points.into_iter().collect(), Some(colour));
        self
    }

    /// Puts black stones on the standard points, as GTP places them, and gives White the move.
    /// A handicap of 0 or 1 changes nothing.
    ///
    /// # Errors
    /// The board has fewer such points.
    pub fn with_handicap(self, stones: usize) -> Result<Setup, Invalid> {
        if stones < 2 {
            return Ok(self);
        }
        let points = handicap_points(self.size(), stones)?;
        Ok(self.with_stones(Colour::Black, points.iter()).with_turn(Colour::White))
    }

    pub(crate) fn fill(&mut self, points: PointSet, stone: Option<Colour>) {
        for (colour, stones) in Colour::BOTH.into_iter().zip(&mut self.stones) {
            *stones = if stone == Some(colour) { *stones | points } else { *stones - points };
        }
    }

    pub(crate) fn stone_at(&self, point: Point) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|colour| self.stones[colour.index()].contains(point))
    }

    pub(crate) fn size(&self) -> Size {
        self.state.size
    }

    /// The position, if it is a possible one.
    ///
    /// # Errors
    /// A stone is off the board or has no liberty, or the ko or the passes cannot be.
    pub fn build(&self) -> Result<Go, Invalid> {
        let Setup { state, stones: [black, white] } = *self;
        if let Some(point) = ((black | white) - state.size.points()).first() {
            return Err(Invalid::OffBoard(point));
        }
        if let Some(point) = self.smothered().first() {
            return Err(Invalid::NoLiberty(point));
        }
        if state.passes > 2 {
            return Err(Invalid::Passes);
        }
        let [own, other] =
            [state.to_move, state.to_move.opponent()].map(|c| self.stones[c.index()]);
        let game =
            Go { stones: AnyStones::new(state.size, own, other), state, history: History::new() };
        match state.ko {
            Some(point) if !is_ko_shape(&game, point) => Err(Invalid::Ko(point)),
            _ => Ok(game),
        }
    }

    /// The stones whose chain has no liberty.
    pub(crate) fn smothered(&self) -> PointSet {
        let [black, white] = self.stones;
        let breathing = (self.size().points() - black - white).neighbours();
        (black - (black & breathing).flood(black)) | (white - (white & breathing).flood(white))
    }
}

/// Whether a stone at `point` would take one lone stone and have no other liberty.
fn is_ko_shape(game: &Go, point: Point) -> bool {
    let (size, enemy) = (game.size(), Some(game.to_move().opponent()));
    let captives = size.neighbours(point).filter(|&next| game.in_atari().contains(next));
    game.passes() == 0
        && game.empty_points().contains(point)
        && size.neighbours(point).all(|next| game.stone_at(next) == enemy)
        && captives.map(|next| game.chain(next).len()).sum::<usize>() == 1
}

/// The most handicap stones that have standard points on a board.
pub(crate) fn most_handicap(size: Size) -> usize {
    let has_middle = |lines: u8| lines % 2 == 1 && lines > 7;
    match (size.width(), size.height()) {
        (..7, _) | (_, ..7) => 0,
        (width, height) if has_middle(width) && has_middle(height) => 9,
        _ => 4,
    }
}

/// The standard points for a handicap of two stones or more.
pub(crate) fn handicap_points(size: Size, stones: usize) -> Result<PointSet, Invalid> {
    let most = most_handicap(size);
    if !(2..=most).contains(&stones) {
        return Err(Invalid::Handicap { width: size.width(), height: size.height(), most });
    }
    let [[left, centre, right], [low, middle, high]] = [size.width(), size.height()].map(|lines| {
        let inset = if lines < 12 { 2 } else { 3 };
        [inset, lines / 2, lines - 1 - inset]
    });
    let corners = [(left, low), (right, high), (left, high), (right, low)];
    let sides = [(left, middle), (right, middle), (centre, low), (centre, high)];
    let centred = (stones > 4 && stones % 2 == 1).then_some((centre, middle));
    let places = centred.into_iter().chain(corners).chain(sides).take(stones);
    Ok(places.filter_map(|(column, row)| Point::new(column, row)).collect())
}
