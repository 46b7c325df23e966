//! Spreading jobs over threads. Without the `threads` feature they run in turn.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// No more threads than this are started, however many are asked for.
pub(crate) const MOST_THREADS: usize = 256;

/// Runs `job` for each index in `0..count` on up to `threads` threads, and on 256 at most. It
/// returns the results in order.
///
/// Without the `threads` feature, or if the system gives no threads, the caller's does all.
pub fn map_on_threads<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    let slots: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    for_each_on_threads(count, threads, &|index| *locked(&slots[index]) = Some(job(index)));
    slots.iter().filter_map(|slot| locked(slot).take()).collect()
}

/// The caller works too, so a job of a millisecond does not wait for a thread to wake.
fn for_each_on_threads(count: usize, threads: usize, job: &(dyn Fn(usize) + Sync)) {
    let threads = threads.min(count).min(MOST_THREADS);
    if threads <= 1 || !cfg!(feature = "threads") {
        return (0..count).for_each(job);
    }
    // Jobs differ widely in length, so each is taken alone.
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    let work = || std::iter::from_fn(take).for_each(job);
    std::thread::scope(|scope| {
        for _ in 1..threads {
            let _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

/// Takes a lock, even one that a panic left: that panic reaches whoever started the thread.
#[inline]
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// [`locked`] for a lock that is held for about a microsecond, which is less than it takes to
/// sleep and be woken.
#[inline]
pub fn locked_briefly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    const TRIES: usize = 200;
    const PAUSES: usize = 8;
    for _ in 0..TRIES {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(_) => (0..PAUSES).for_each(|_| std::hint::spin_loop()),
        }
    }
    locked(mutex)
}

/// Streams `inputs` through `workers`, each on a thread of its own, and gives `sink` the results
/// in order until it breaks. Memory stays constant, however many inputs there are.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut squares = Vec::new();
/// let square = |_: &mut (), number: u64| number * number;
/// parlour_core::map_in_order(1.., &mut [(), ()], square, |square| {
///     squares.push(square);
///     if square < 9 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// assert_eq!(squares, [1, 4, 9]);
/// ```
pub fn map_in_order<W: Send, I, T: Send>(
    mut inputs: impl Iterator<Item = I> + Send,
    workers: &mut [W],
    job: impl Fn(&mut W, I) -> T + Sync,
    mut sink: impl FnMut(T) -> ControlFlow<()>,
) {
    #[cfg(feature = "threads")]
    if workers.len() > 1 && stream_on_threads(&mut inputs, workers, &job, &mut sink) {
        return;
    }
    if let Some(worker) = workers.first_mut() {
        let _ = inputs.try_for_each(|input| sink(job(worker, input)));
    }
}

/// Tells whether the system gave any thread.
#[cfg(feature = "threads")]
fn stream_on_threads<W: Send, I, T: Send>(
    inputs: impl Iterator<Item = I> + Send,
    workers: &mut [W],
    job: &(impl Fn(&mut W, I) -> T + Sync),
    sink: impl FnMut(T) -> ControlFlow<()>,
) -> bool {
    use std::sync::mpsc;

    /// How far the other workers may run ahead of one slow job.
    const WINDOW: usize = 2048;

    let inputs = &Mutex::new(inputs.fuse());
    let (queue, in_order) = mpsc::sync_channel(WINDOW);
    std::thread::scope(|scope| {
        let spawn = |worker| {
            let queue = queue.clone();
            // Each result's place in the queue is taken under the same lock as its input.
            let take = move || {
                let mut inputs = inputs.lock().ok()?;
                let input = inputs.next()?;
                let (result, place) = mpsc::sync_channel(1);
                queue.send(place).ok().map(|()| (input, result))
            };
            let work = move || {
                let worker: &mut W = worker;
                while let Some((input, result)) = take() {
                    let _ = result.send(job(worker, input));
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let threads = workers.iter_mut().take(MOST_THREADS).filter_map(spawn).count();
        drop(queue);
        let _ = in_order.into_iter().map_while(|place| place.recv().ok()).try_for_each(sink);
        threads > 0
    })
}
