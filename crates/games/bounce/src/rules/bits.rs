//! Sets of squares, as bits.
//!
//! Bit 0 is `a1`, and the bits run along each rank. Boards up to 8×8 take one word, with 8 bits
//! a rank. Larger ones take four words, with 16 bits a rank:
//!
//! ```text
//!      u64                  Wide
//! 2 |  8  9 .. 15      2 | 16 17 .. 31
//! 1 |  0  1 ..  7      1 |  0  1 .. 15
//!      a  b     h           a  b     p
//! ```

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use parlour_core::{accelerated, mix};

use crate::Square;

/// A set of squares. The rules are written once, for either width.
pub(crate) trait Bits:
    Copy
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const EMPTY: Self;

    /// The number of a square's bit.
    fn index(square: Square) -> u8;
    /// The square of a bit's number.
    fn square(index: u8) -> Square;
    fn bit(index: u8) -> Self;
    /// The number of the lowest bit of a set that is not empty.
    fn first(self) -> u8;
    fn without_first(self) -> Self;
    fn count(self) -> u32;
    fn north(self) -> Self;
    fn south(self) -> Self;
    fn east(self) -> Self;
    fn west(self) -> Self;
    /// One word that stands for the set.
    fn digest(self) -> u64;
    /// Runs one of the longer steps of the rules. For a word it is inlined. For a wide set it is
    /// compiled once and called, since its copies would be most of the time to compile the game.
    fn step<T>(work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn of(square: Square) -> Self {
        Self::bit(Self::index(square))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.without_first()
    }

    /// The squares next to any of these. Some may be off a board that is smaller than the set.
    #[inline(always)]
    fn neighbours(self) -> Self {
        self.north() | self.south() | self.east() | self.west()
    }

    /// These squares, and all that they are joined to through `within`, which includes them.
    #[inline(always)]
    fn flood(self, within: Self) -> Self {
        let mut reached = self;
        loop {
            // Two steps at a time: the test that ends the loop costs more than a step.
            let nearer = (reached | reached.neighbours()) & within;
            reached = (nearer | nearer.neighbours()) & within;
            if reached == nearer {
                return reached;
            }
        }
    }

    /// Whether these squares, of which there is at least one, form one group.
    #[inline(always)]
    fn is_one_group(self) -> bool {
        Self::step(
            #[inline(always)]
            move || {
                // Most positions have a lone checker, which settles it without a flood.
                if self.meets(!self.neighbours()) {
                    return self.without_first().is_empty();
                }
                self.lowest().flood(self) == self
            },
        )
    }

    #[inline(always)]
    fn indices(self) -> Indices<Self> {
        Indices(self)
    }
}

/// The numbers of a set's bits, from the lowest.
pub(crate) struct Indices<S>(S);

impl<S: Bits> Iterator for Indices<S> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if self.0.is_empty() {
            return None;
        }
        let index = self.0.first();
        self.0 = self.0.without_first();
        Some(index)
    }
}

const FILE_A: u64 = 0x0101_0101_0101_0101;

impl Bits for u64 {
    const EMPTY: u64 = 0;

    #[inline(always)]
    fn index(square: Square) -> u8 {
        square.rank() * 8 + square.file()
    }

    #[inline(always)]
    fn square(index: u8) -> Square {
        Square::at(index % 8, index / 8)
    }

    #[inline(always)]
    fn bit(index: u8) -> u64 {
        1u64.wrapping_shl(index.into())
    }

    #[inline(always)]
    fn first(self) -> u8 {
        self.trailing_zeros() as u8
    }

    #[inline(always)]
    fn without_first(self) -> u64 {
        self & self.wrapping_sub(1)
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn north(self) -> u64 {
        self << 8
    }

    #[inline(always)]
    fn south(self) -> u64 {
        self >> 8
    }

    #[inline(always)]
    fn east(self) -> u64 {
        (self << 1) & !FILE_A
    }

    #[inline(always)]
    fn west(self) -> u64 {
        (self & !FILE_A) >> 1
    }

    #[inline(always)]
    fn digest(self) -> u64 {
        self
    }

    #[inline(always)]
    fn step<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// A set of the squares of a 16×16 board: four ranks a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Wide([u64; 4]);

const WIDE_FILE_A: u64 = 0x0001_0001_0001_0001;

impl Bits for Wide {
    const EMPTY: Wide = Wide([0; 4]);

    #[inline(always)]
    fn index(square: Square) -> u8 {
        square.0
    }

    #[inline(always)]
    fn square(index: u8) -> Square {
        Square(index)
    }

    #[inline(always)]
    fn bit(index: u8) -> Wide {
        Wide(from_fn(|word| u64::from(word == usize::from(index / 64)) << (index % 64)))
    }

    #[inline(always)]
    fn first(self) -> u8 {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        word as u8 * 64 + self.0[word].first()
    }

    #[inline(always)]
    fn without_first(self) -> Wide {
        self & !Wide::bit(self.first())
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0[0].count() + self.0[1].count() + self.0[2].count() + self.0[3].count()
    }

    #[inline(always)]
    fn north(self) -> Wide {
        let [a, b, c, d] = self.0;
        Wide([a << 16, b << 16 | a >> 48, c << 16 | b >> 48, d << 16 | c >> 48])
    }

    #[inline(always)]
    fn south(self) -> Wide {
        let [a, b, c, d] = self.0;
        Wide([a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16])
    }

    #[inline(always)]
    fn east(self) -> Wide {
        Wide(from_fn(|word| (self.0[word] << 1) & !WIDE_FILE_A))
    }

    #[inline(always)]
    fn west(self) -> Wide {
        Wide(from_fn(|word| (self.0[word] & !WIDE_FILE_A) >> 1))
    }

    #[inline(always)]
    fn digest(self) -> u64 {
        self.0.into_iter().fold(0, |digest, word| mix(digest ^ word))
    }

    #[inline(never)]
    fn step<T>(work: impl FnOnce() -> T) -> T {
        accelerated(work)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }
}

macro_rules! word_by_word {
    ($($operator:ident :: $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Wide;

            #[inline(always)]
            fn $method(self, other: Wide) -> Wide {
                Wide(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Wide {
    type Output = Wide;

    #[inline(always)]
    fn not(self) -> Wide {
        self ^ Wide([u64::MAX; 4])
    }
}
