//! Using the processor's newer instructions without asking for compiler flags.

/// Runs `work` compiled for the best instruction set that this processor has.
///
/// The x86-64 baseline has no population count, which bitboards live on. Only code that is
/// inlined into `work` gains, so mark the closure and the hot functions under it
/// `#[inline(always)]`. A call costs a load and a branch.
///
/// ```
/// let boards = [0b1011_u64, 0b1];
/// let pieces: u32 = parlour_core::accelerated(
///     #[inline(always)]
///     || boards.iter().map(|board| board.count_ones()).sum(),
/// );
/// assert_eq!(pieces, 4);
/// ```
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt", "x86_64+popcnt"))]
pub fn accelerated<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
