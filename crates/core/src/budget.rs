//! What a search may spend, and the meter that holds it to that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::parallel::{MOST_THREADS, map_on_threads};

const DEFAULT_MEMORY: usize = 512_000_000;

/// The clock and the cancel flag are read once in this many nodes.
const POLL_INTERVAL: u64 = 256;

/// Threads that share nodes take this many at a time, so that they run out together.
const RATION: u64 = 32;

/// A flag that stops a search from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Asks every search that holds this flag to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is raised.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Flags are equal if they are shared.
impl PartialEq for Cancel {
    fn eq(&self, other: &Cancel) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Cancel {}

/// What one search may spend. By default: any nodes and time, 512 MB, and one thread.
///
/// With one thread and no time limit a search reads no clock, and the same seed gives the same
/// answer on every platform, within a release. It serializes without its cancel flag.
///
/// ```
/// use std::time::Duration;
/// use parlour_core::Budget;
///
/// let budget = Budget::new().with_time(Duration::from_secs(3)).with_nodes(1_000_000);
/// assert_eq!(budget.nodes(), Some(1_000_000));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Budget {
    nodes: Option<u64>,
    time: Option<Duration>,
    memory: usize,
    threads: usize,
    #[serde(skip)]
    cancel: Option<Cancel>,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget::new()
    }
}

impl Budget {
    /// The default budget.
    pub const fn new() -> Budget {
        Budget { nodes: None, time: None, memory: DEFAULT_MEMORY, threads: 1, cancel: None }
    }

    /// Limits the positions looked at.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), ..self }
    }

    /// Limits the time, counted from the start of each search.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Budget {
        Budget { time: Some(time), ..self }
    }

    /// Limits the bytes held by the search's tables, on all its threads together.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Budget {
        Budget { memory: bytes, ..self }
    }

    /// Allows this many threads, from 1 to 256.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Budget {
        Budget { threads, ..self }
    }

    /// Stops the search when this flag is raised.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Budget {
        Budget { cancel: Some(cancel), ..self }
    }

    /// This budget if it limits nodes or time, and otherwise with a limit of `nodes`.
    ///
    /// A player uses it to move in good time when the caller set no limit.
    #[must_use]
    pub fn or_nodes(&self, nodes: u64) -> Budget {
        if self.is_limited() { self.clone() } else { self.clone().with_nodes(nodes) }
    }

    /// This budget with no more than `nodes`, whatever else it limits.
    #[must_use]
    pub fn capped(&self, nodes: u64) -> Budget {
        let nodes = self.nodes.map_or(nodes, |limit| limit.min(nodes));
        self.clone().with_nodes(nodes)
    }

    /// One of `ways` equal shares of the nodes and time, for searches that run in turn.
    #[must_use]
    pub fn share(&self, ways: u32) -> Budget {
        let ways = ways.max(1);
        Budget {
            nodes: self.nodes.map(|nodes| nodes / u64::from(ways)),
            time: self.time.map(|time| time / ways),
            ..self.clone()
        }
    }

    /// One of `ways` equal shares of the nodes and memory, for searches that run at once, each
    /// on one thread.
    #[must_use]
    pub fn per_thread(&self, ways: usize) -> Budget {
        let ways = ways.max(1);
        Budget {
            nodes: self.nodes.map(|nodes| nodes / ways as u64),
            memory: self.memory / ways,
            threads: 1,
            ..self.clone()
        }
    }

    /// Whether nodes or time are limited.
    pub fn is_limited(&self) -> bool {
        self.nodes.is_some() || self.time.is_some()
    }

    /// Whether the cancel flag is raised.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The limit on nodes.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The limit on time.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on memory, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The threads allowed.
    pub fn threads(&self) -> usize {
        self.threads.clamp(1, MOST_THREADS)
    }
}

/// A running search's account of its [`Budget`].
///
/// ```
/// use parlour_core::{Budget, Meter};
///
/// let mut meter = Meter::new(&Budget::new().with_nodes(1000));
/// while meter.tick() {}
/// assert_eq!(meter.nodes(), 1000);
/// ```
#[derive(Clone, Debug)]
pub struct Meter {
    budget: Budget,
    started: Option<Instant>,
    nodes: u64,
    next_poll: u64,
    spent: bool,
    /// The nodes that this meter and other threads' may yet take.
    pool: Option<Arc<AtomicU64>>,
}

impl Meter {
    /// Starts the clock, if the budget limits time.
    pub fn new(budget: &Budget) -> Meter {
        let started = budget.time.map(|_| Instant::now());
        Meter { budget: budget.clone(), started, nodes: 0, next_poll: 0, spent: false, pool: None }
    }

    /// Asks for one more node. Once it answers `false`, it always does.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        self.spend(1)
    }

    /// Asks for a step that costs `nodes`. It is granted if anything is left.
    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> bool {
        if self.nodes >= self.next_poll && !self.poll() {
            return false;
        }
        self.nodes = self.nodes.saturating_add(nodes);
        true
    }

    /// Reads the clock and the cancel flag now, and tells whether anything is left.
    #[cold]
    pub fn poll(&mut self) -> bool {
        if let Some((pool, limit)) = self.pool.as_ref().zip(self.budget.nodes.as_mut())
            && self.nodes >= *limit
        {
            let wanted = (self.nodes - *limit).saturating_add(RATION);
            let take = |left: u64| Some(left.saturating_sub(wanted));
            let left = pool.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take);
            *limit += left.unwrap_or(0).min(wanted);
        }
        let limit = self.budget.nodes.unwrap_or(u64::MAX);
        self.spent = self.spent
            || self.nodes >= limit
            || self.budget.is_cancelled()
            || self.time_left().is_some_and(|time| time.is_zero());
        self.next_poll =
            if self.spent { 0 } else { self.nodes.saturating_add(POLL_INTERVAL).min(limit) };
        !self.spent
    }

    /// Counts the nodes that an inner search has already used.
    pub fn charge(&mut self, nodes: u64) {
        self.nodes = self.nodes.saturating_add(nodes);
        self.poll();
    }

    /// Whether the budget was found to have run out.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// The nodes used.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// What is left, as a budget for an inner search.
    pub fn remaining(&self) -> Budget {
        let nodes = self.budget.nodes.map(|limit| limit.saturating_sub(self.nodes));
        Budget { nodes, time: self.time_left(), ..self.budget.clone() }
    }

    /// Runs `work` on a meter of its own for `share`, which should come from
    /// [`remaining`](Meter::remaining), and counts what it used.
    ///
    /// Work that stops with budget left costs at least a node, so a loop around it always ends.
    pub fn within<T>(&mut self, share: &Budget, work: impl FnOnce(&mut Meter) -> T) -> T {
        let mut inner = Meter::new(share);
        let result = work(&mut inner);
        self.charge(inner.nodes.max(u64::from(!inner.spent)));
        result
    }

    /// Runs `work` [`within`](Meter::within) at most `nodes` of what is left.
    ///
    /// ```
    /// use parlour_core::{Budget, Meter};
    ///
    /// let mut meter = Meter::new(&Budget::new().with_nodes(1000));
    /// meter.slice(600, |inner| while inner.tick() {});
    /// meter.slice(600, |inner| while inner.tick() {});
    /// assert_eq!(meter.nodes(), 1000);
    /// ```
    pub fn slice<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Meter) -> T) -> T {
        self.within(&self.remaining().capped(nodes), work)
    }

    /// Runs `work` on each thread of the budget, with the thread's number and its part of the
    /// memory. They draw on the nodes that are left as they go, so none waits for a slower one.
    pub fn on_threads<T: Send>(
        &mut self,
        work: impl Fn(usize, &mut Meter) -> T + Send + Sync,
    ) -> Vec<T> {
        let (left, threads) = (self.remaining(), self.budget.threads());
        let pool = left.nodes.map(|nodes| Arc::new(AtomicU64::new(nodes)));
        let parts = map_on_threads(threads, threads, |thread| {
            let nodes = left.nodes.map(|_| 0);
            let mut meter = Meter::new(&Budget { nodes, ..left.per_thread(threads) });
            meter.pool.clone_from(&pool);
            meter.started = self.started;
            meter.budget.time = self.budget.time;
            (work(thread, &mut meter), meter.nodes)
        });
        self.charge(parts.iter().map(|part| part.1).sum());
        parts.into_iter().map(|part| part.0).collect()
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.budget.time?.saturating_sub(self.started?.elapsed()))
    }
}
