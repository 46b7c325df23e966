//! Spreading numbered jobs over threads. Without the `threads` feature they run in turn.

/// Runs `job` for each index in `0..count` on up to `threads` threads, and returns the results
/// in order.
///
/// Without the `threads` feature, or if the system gives no threads, the caller's does all.
pub fn map_on_threads<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "threads")]
    if threads.min(count) > 1
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads.min(count)).build()
    {
        use rayon::prelude::*;
        // Jobs differ widely in length, so each is stolen alone.
        return pool.install(|| (0..count).into_par_iter().with_max_len(1).map(job).collect());
    }
    let _ = threads;
    (0..count).map(job).collect()
}
