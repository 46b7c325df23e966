//! Chance that is the same on every platform and in every release.

use std::hash::{Hash, Hasher};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};
use serde::{Deserialize, Deserializer, Serialize};

/// The source of all chance: xoshiro256++, seeded through SplitMix64.
///
/// Seeds are permanent. The bounded draw and the shuffle are written here, since those of
/// `rand` change between its versions. It serializes as its state, and goes on from there.
///
/// ```
/// use parlour_core::Rng;
///
/// let mut cards = [1, 2, 3, 4, 5];
/// Rng::new(7).shuffle(&mut cards);
/// let mut again = [1, 2, 3, 4, 5];
/// Rng::new(7).shuffle(&mut again);
/// assert_eq!(cards, again);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Rng(Xoshiro256PlusPlus);

impl Hash for Rng {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.clone().next_u64().hash(state);
    }
}

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Rng, D::Error> {
        let rng = Rng(Deserialize::deserialize(from)?);
        let mut next = rng.clone();
        next.next_u64();
        // Only the state of all zeros leads to itself, and no seed gives it.
        if next == rng {
            return Err(serde::de::Error::custom("the generator's state is all zeros"));
        }
        Ok(rng)
    }
}

impl Rng {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated generators under a seed, so that item `index` of a job gets the
    /// same chance however the job is split over threads.
    #[inline]
    pub fn stream(seed: u64, index: u64) -> Rng {
        Rng::new(mix(mix(seed).wrapping_add(index)))
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 if that is empty.
    ///
    /// One multiplication and no retry: no value's chance is off by more than 2⁻⁶⁴.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.scaled(u64::from(bound)) as u32
    }

    /// An index into a list of `len` items, or 0 if it is empty.
    #[inline(always)]
    pub fn index(&mut self, len: usize) -> usize {
        self.scaled(len as u64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of `items`, if there is any.
    #[inline]
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// Shuffles by Fisher and Yates's method, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    #[inline(always)]
    fn scaled(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }
}

/// Spreads the bits of a number, one to one: a step of SplitMix64.
///
/// It is `const`, so that a game can fill its Zobrist tables at compile time.
#[inline(always)]
pub const fn mix(value: u64) -> u64 {
    let mut bits = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}
