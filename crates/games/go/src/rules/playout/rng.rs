//! Chance for the inside of a playout.

use parlour_core::Rng;

/// A linear congruential generator, with Knuth's constants, seeded anew for each playout.
///
/// It takes one register where an [`Rng`] takes four, and its high bits are good enough for the
/// few hundred draws of one game.
pub(crate) struct Lcg(u64);

impl Lcg {
    #[inline(always)]
    pub(crate) fn new(rng: &mut Rng) -> Lcg {
        Lcg(rng.next_u64())
    }

    /// A number in `0..bound`, for a small bound.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bits = self.0 >> 32;
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        ((bits * bound as u64) >> 32) as usize
    }
}
