//! Sets of points, the same type on every board.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::plane::{HUGE, Plane};
use crate::rules::point::Point;
use crate::rules::size::Size;

const EVERY_POINT: Plane<HUGE> = {
    let (lines, mut words, mut point) = (Size::LONGEST as usize, [0; HUGE], 0);
    while point < lines * lines {
        let index = point / lines * Plane::<HUGE>::STRIDE + point % lines;
        words[index / 64] |= 1 << (index % 64);
        point += 1;
    }
    Plane(words)
};

/// A set of points: a chain, its liberties, a territory. It never allocates.
///
/// `&`, `|` and `-` give the intersection, the union and the difference.
///
/// ```
/// use parlour_go::{Point, PointSet, Size};
///
/// let corner = PointSet::from("A1".parse::<Point>()?);
/// assert_eq!((corner.neighbours() & Size::NINE.points()).to_string(), "B1 A2");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PointSet(Plane<HUGE>);

impl PointSet {
    /// The empty set.
    pub const fn new() -> PointSet {
        PointSet(Plane::EMPTY)
    }

    /// The rectangle with these two points at opposite corners.
    pub fn rectangle(one: Point, other: Point) -> PointSet {
        let (left, right) = (one.column().min(other.column()), one.column().max(other.column()));
        let (low, high) = (one.row().min(other.row()), one.row().max(other.row()));
        let bits = |row| {
            if row < low.into() { 0 } else { (2 << right) - (1 << left) }
        };
        PointSet(Plane::of_rows(usize::from(high) + 1, bits))
    }

    pub(crate) fn from_plane<const WORDS: usize>(plane: Plane<WORDS>) -> PointSet {
        PointSet(plane.resized())
    }

    pub(crate) fn to_plane<const WORDS: usize>(self) -> Plane<WORDS> {
        self.0.resized()
    }

    /// Whether it holds `point`.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0.contains(point)
    }

    /// Adds a point.
    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.0 |= Plane::of(point);
    }

    /// Takes a point out.
    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.0 -= Plane::of(point);
    }

    /// The number of points.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it holds no point.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.0.any()
    }

    /// The leftmost point of the lowest row.
    #[inline]
    pub fn first(&self) -> Option<Point> {
        self.0.first()
    }

    /// The points, row by row from the bottom left.
    pub fn iter(&self) -> impl Iterator<Item = Point> + use<> {
        self.0.0.into_iter().enumerate().flat_map(|(index, mut word)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(Plane::<HUGE>::point(index * 64 + bit))
            })
        })
    }

    /// The points outside the set that a line joins to it, on the largest board.
    #[must_use]
    pub fn neighbours(&self) -> PointSet {
        PointSet((self.0.around() - self.0) & EVERY_POINT)
    }

    /// The set with every point that it reaches along lines through `within`.
    #[must_use]
    pub fn flood(&self, within: PointSet) -> PointSet {
        PointSet(self.0.flood(within.0))
    }

    /// The parts into which the set falls, when only lines join its points.
    pub fn components(&self) -> impl Iterator<Item = PointSet> + use<> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let part = rest.any().then(|| rest.lowest().flood(rest))?;
            rest -= part;
            Some(PointSet(part))
        })
    }
}

impl Size {
    /// Every point of this board.
    pub fn points(self) -> PointSet {
        PointSet(Plane::board(self))
    }
}

impl Default for PointSet {
    fn default() -> PointSet {
        PointSet::new()
    }
}

impl From<Point> for PointSet {
    #[inline]
    fn from(point: Point) -> PointSet {
        PointSet(Plane::of(point))
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        points.into_iter().fold(PointSet::new(), |set, point| set | point.into())
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitand(self, other: PointSet) -> PointSet {
        PointSet(self.0 & other.0)
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitor(self, other: PointSet) -> PointSet {
        PointSet(self.0 | other.0)
    }
}

impl Sub for PointSet {
    type Output = PointSet;

    #[inline]
    fn sub(self, other: PointSet) -> PointSet {
        PointSet(self.0 - other.0)
    }
}

impl fmt::Display for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(String::from).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for PointSet {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.iter().collect::<Vec<_>>().serialize(to)
    }
}

impl<'de> Deserialize<'de> for PointSet {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<PointSet, D::Error> {
        Vec::<Point>::deserialize(from).map(PointSet::from_iter)
    }
}
