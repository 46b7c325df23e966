//! The stones on the board, as bitboards: legality, capture and atari.

use arrayvec::ArrayVec;
use parlour_core::mix;

use crate::rules::plane::{FULL, HUGE, Plane, SMALL};
use crate::rules::point::Point;
use crate::rules::point_set::PointSet;
use crate::rules::size::Size;

/// The stones as the side to move sees them. Every chain has a liberty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stones<const WORDS: usize> {
    pub(crate) own: Plane<WORDS>,
    pub(crate) other: Plane<WORDS>,
    pub(crate) empty: Plane<WORDS>,
    /// The stones of either colour whose chain has one liberty. Keeping them makes the legal
    /// moves a matter of four shifts.
    pub(crate) atari: Plane<WORDS>,
}

/// [`Stones`] in the smallest size class that holds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AnyStones {
    Small(Stones<SMALL>),
    Full(Stones<FULL>),
    Huge(Stones<HUGE>),
}

/// Evaluates `body` with `stones` bound to the [`Stones`] inside an [`AnyStones`].
macro_rules! with_stones {
    ($any:expr, $stones:ident => $body:expr) => {
        match $any {
            $crate::rules::stones::AnyStones::Small($stones) => $body,
            $crate::rules::stones::AnyStones::Full($stones) => $body,
            $crate::rules::stones::AnyStones::Huge($stones) => $body,
        }
    };
}
pub(crate) use with_stones;

impl AnyStones {
    pub(crate) fn new(size: Size, own: PointSet, other: PointSet) -> AnyStones {
        match size.span() {
            ..=9 => AnyStones::Small(Stones::new(size, own, other)),
            10..=19 => AnyStones::Full(Stones::new(size, own, other)),
            _ => AnyStones::Huge(Stones::new(size, own, other)),
        }
    }
}

impl<const WORDS: usize> Stones<WORDS> {
    fn new(size: Size, own: PointSet, other: PointSet) -> Self {
        let (own, other) = (own.to_plane(), other.to_plane());
        let empty = Plane::board(size) - own - other;
        let mut stones = Stones { own, other, empty, atari: Plane::EMPTY };
        stones.atari = stones.in_atari(own, own) | stones.in_atari(other, other);
        stones
    }

    /// The points where a stone is no suicide: next to a liberty, to a friend with a liberty to
    /// spare, or to an enemy whose last liberty it takes.
    #[inline(always)]
    pub(crate) fn playable(&self) -> Plane<WORDS> {
        self.empty & (self.empty | (self.own - self.atari) | (self.other & self.atari)).around()
    }

    /// Whether one point of the board is [playable](Stones::playable).
    #[inline(always)]
    pub(crate) fn is_playable(&self, point: Point) -> bool {
        let index = point.index(Plane::<WORDS>::STRIDE);
        self.empty.has(index)
            && (!self.empty.beside(index).is_empty() || self.playable().has(index))
    }

    /// The points where a stone would take the last liberty of its own chain, of two stones or more.
    pub(crate) fn suicides(&self) -> Plane<WORDS> {
        (self.empty & self.own.around()) - self.playable()
    }

    /// Plays one of the [suicides](Stones::suicides), turns the board to the opponent, and counts
    /// the stones lost.
    pub(crate) fn play_suicide(&mut self, point: Point) -> usize {
        let lost = Plane::of(point).flood(self.own);
        self.own -= lost;
        self.empty |= lost;
        self.atari = self.in_atari(self.own, self.own) | self.in_atari(self.other, self.other);
        self.pass();
        lost.len()
    }

    /// The mover's eyes: points with only friends next to them, and with at most one enemy on
    /// their diagonals, or none at the edge.
    #[inline(always)]
    pub(crate) fn eyes(&self) -> Plane<WORDS> {
        let [a, b, c, d] = (self.own | self.other | self.empty).steps();
        let inland = a & b & c & d;
        let enemies @ [a, b, c, d] = self.other.diagonal_steps();
        let false_eyes = Plane::in_two(enemies) | ((a | b | c | d) - inland);
        self.empty - (self.empty | self.other).around() - false_eyes
    }

    /// Most of the moves that take no chain into atari or out of it, nor capture one.
    #[inline(always)]
    pub(crate) fn quiet(&self) -> Plane<WORDS> {
        let sturdy = self.plainly_sturdy(self.own) | self.plainly_sturdy(self.other);
        let breathes = Plane::in_two(self.empty.steps()) | (self.own & sturdy).around();
        (self.empty & breathes) - (self.atari | (self.other - sturdy)).around()
    }

    /// The [quiet](Stones::quiet) moves that have an empty neighbour, and leave one to each of those.
    #[inline(always)]
    pub(crate) fn calm(&self) -> Plane<WORDS> {
        let cramped = self.empty - Plane::in_two(self.empty.steps());
        (self.quiet() & self.empty.around()) - cramped.around()
    }

    /// The stones after a [quiet](Stones::quiet) move.
    #[inline(always)]
    pub(crate) fn after_quiet(&self, stone: Plane<WORDS>) -> Self {
        Stones { own: self.other, other: self.own | stone, empty: self.empty - stone, ..*self }
    }

    /// Plays a stone that is no suicide, turns the board to the opponent, and gives the captives.
    #[inline(always)]
    pub(crate) fn play(&mut self, index: usize) -> Plane<WORDS> {
        let mut captives = Plane::EMPTY;
        if WORDS == SMALL {
            let stone = Plane::bit(index);
            let around = stone.around();
            self.empty -= stone;
            if (around & self.atari).any() {
                captives = self.resolve_ataris(around);
            }
            self.own |= stone;
            self.atari |=
                self.in_atari(stone, self.own) | self.in_atari(around & self.other, self.other);
        } else {
            // Each step of a flood costs the whole board, so a large one is walked stone by stone.
            self.empty.flip(index);
            if !self.atari.beside(index).is_empty() {
                captives = self.resolve_ataris(Plane::bit(index).around());
            }
            self.own.flip(index);
            let enemies = self.other.beside(index).map(|next| (next, &self.other));
            for (stone, colour) in enemies.chain([(index, &self.own)]) {
                if let Some(chain) = chain_in_atari(stone, colour, &self.empty) {
                    self.atari |= chain;
                }
            }
        }
        self.pass();
        captives
    }

    /// Captures the enemies in atari `around` a new stone, and clears the friends that it may save.
    #[inline(always)]
    fn resolve_ataris(&mut self, around: Plane<WORDS>) -> Plane<WORDS> {
        let captives = (around & self.other & self.atari).flood(self.other);
        let relieved = ((around | captives.around()) & self.own & self.atari).flood(self.own);
        self.other -= captives;
        self.empty |= captives;
        self.atari -= captives | relieved;
        captives
    }

    #[inline(always)]
    pub(crate) fn pass(&mut self) {
        std::mem::swap(&mut self.own, &mut self.other);
    }

    /// Whether the `stone` just played took one captive and could be taken back the same way.
    #[inline(always)]
    pub(crate) fn is_ko(&self, stone: Plane<WORDS>, captives: Plane<WORDS>) -> bool {
        !captives.several() && (stone.around() & (self.other | self.empty)) == captives
    }

    /// The stones of `colour` whose chains hold one of `seeds` and have under two liberties.
    #[inline(always)]
    fn in_atari(&self, mut seeds: Plane<WORDS>, colour: Plane<WORDS>) -> Plane<WORDS> {
        let mut found = Plane::EMPTY;
        while seeds.any() {
            // Most chains show a second liberty long before they are flooded whole.
            let mut part = seeds.lowest();
            loop {
                let around = part.around();
                let fresh = (around & colour) - part;
                part |= fresh;
                if (around & self.empty).several() {
                    break;
                }
                if !fresh.any() {
                    found |= part;
                    break;
                }
            }
            seeds -= part;
        }
        found
    }

    /// The chains of `colour` in which one stone, or two that touch, have three liberties.
    #[inline(always)]
    pub(super) fn plainly_sturdy(&self, colour: Plane<WORDS>) -> Plane<WORDS> {
        let steps @ [a, b, c, d] = self.empty.steps();
        let three = (a & b & (c | d)) | (c & d & (a | b));
        // Stones that touch share no liberty.
        let two_and_one = Plane::in_two(steps) & (colour & (a | b | c | d)).around();
        (colour & (three | two_and_one)).flood(colour)
    }

    /// The chain that holds `stone`, or nothing if the point is empty.
    #[inline]
    pub(crate) fn chain(&self, stone: Plane<WORDS>) -> Plane<WORDS> {
        let colour = if (stone & self.own).any() { self.own } else { self.other };
        if (stone & colour).any() { stone.flood(colour) } else { Plane::EMPTY }
    }

    /// A hash of the stones. The same stones hash apart when the other side is to move.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        // Each word is mixed on its own, so that the multiplications overlap.
        let words = self.own.0.into_iter().chain(self.other.0).zip(0..);
        words.fold(0, |hash: u64, (word, place)| hash.wrapping_add(mix(word ^ mix(place))))
    }
}

/// The chain of `colour` that holds `stone`, unless it has two liberties.
#[inline(always)]
fn chain_in_atari<const WORDS: usize>(
    stone: usize,
    colour: &Plane<WORDS>,
    empty: &Plane<WORDS>,
) -> Option<Plane<WORDS>> {
    if empty.beside(stone).several() {
        return None;
    }
    let (mut chain, mut liberty) = (Plane::EMPTY, None);
    let mut waiting = ArrayVec::<u16, { HUGE * 64 }>::new();
    chain.flip(stone);
    waiting.push(stone as u16);
    while let Some(stone) = waiting.pop().map(usize::from) {
        if !empty.beside(stone).all(|next| *liberty.get_or_insert(next) == next) {
            return None;
        }
        for next in colour.beside(stone).without(chain.beside(stone)) {
            chain.flip(next);
            waiting.push(next as u16);
        }
    }
    Some(chain)
}
