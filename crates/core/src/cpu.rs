//! Using the processor's newer instructions without asking for compiler flags.

/// Runs `work` compiled for AVX2 and the bit instructions, if this processor has them.
///
/// The x86-64 baseline has no population count, which bitboards live on. Only code that is
/// inlined into `work` gains, so mark the closure and the hot functions under it
/// `#[inline(always)]`. A call costs a load and a branch, and `work` is compiled twice.
///
/// ```
/// let boards = [0b1011_u64, 0b1];
/// let pieces: u32 = parlour_core::accelerated(
///     #[inline(always)]
///     || boards.iter().map(|board| board.count_ones()).sum(),
/// );
/// assert_eq!(pieces, 4);
/// ```
#[inline(always)]
pub fn accelerated<T, F: FnOnce() -> T>(work: F) -> T {
    #[cfg(target_arch = "x86_64")]
    return x86_64::dispatch(work);
    #[cfg(not(target_arch = "x86_64"))]
    work()
}

/// The test is inlined into the caller. Behind a call, as `multiversion` puts it, it takes 6% of
/// checkers perft.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "a function compiled for newer instructions is unsafe to call")]
mod x86_64 {
    use std::is_x86_feature_detected as has;
    use std::sync::atomic::{AtomicBool, Ordering};

    static HAS_AVX2_AND_BITS: AtomicBool = AtomicBool::new(false);

    #[inline(always)]
    pub(super) fn dispatch<T>(work: impl FnOnce() -> T) -> T {
        if HAS_AVX2_AND_BITS.load(Ordering::Relaxed) || detect() {
            // SAFETY: `detect` has found every feature that the function enables.
            unsafe { with_avx2_and_bits(work) }
        } else {
            plainly(work)
        }
    }

    #[cold]
    fn detect() -> bool {
        let has_all =
            has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
        if has_all {
            HAS_AVX2_AND_BITS.store(true, Ordering::Relaxed);
        }
        has_all
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn with_avx2_and_bits<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Kept out of line, so that the caller does not pay for its stack frame.
    #[inline(never)]
    fn plainly<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
