//! How a model has its host run a search, so that the model itself never blocks.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering};

use parlour_core::Budget;

type Job = Box<dyn FnOnce(&Budget) -> Box<dyn Any + Send> + Send>;

/// Work that a model wants done. The host runs it on any thread, and hands the [`Answer`] back to
/// the model as a command.
///
/// ```
/// use parlour_app::Pending;
/// use parlour_core::Budget;
///
/// let mut pending = Pending::new();
/// pending.ask("counting", |budget| budget.threads());
/// let search = pending.take_search().expect("one was asked for");
/// let answer = std::thread::spawn(|| search.run(&Budget::new())).join().expect("it ran");
/// assert_eq!(pending.accept(answer), Some(1));
/// ```
pub struct Search {
    ticket: usize,
    doing: &'static str,
    job: Job,
}

impl Search {
    /// What it does, to show beside a spinner: `thinking`.
    pub fn doing(&self) -> &'static str {
        self.doing
    }

    /// Does the work. It ends in good time even if the budget limits nothing, and early if the
    /// budget's [`Cancel`](parlour_core::Cancel) is raised.
    pub fn run(self, budget: &Budget) -> Answer {
        Answer {
            ticket: self.ticket,
            value: (self.job)(budget),
            was_cancelled: budget.is_cancelled(),
        }
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search").field(&self.doing).finish()
    }
}

/// What a [`Search`] found. Only the model that asked can open it, and only while it still waits.
#[derive(Debug)]
pub struct Answer {
    ticket: usize,
    value: Box<dyn Any + Send>,
    was_cancelled: bool,
}

impl Answer {
    /// Whether the search was told to stop.
    pub fn was_cancelled(&self) -> bool {
        self.was_cancelled
    }
}

/// A model's side of the exchange: the one search, giving a `T`, that it waits for.
#[derive(Debug)]
pub struct Pending<T> {
    awaited: Option<(usize, &'static str)>,
    search: Option<Search>,
    found: PhantomData<fn() -> T>,
}

impl<T: Send + 'static> Default for Pending<T> {
    fn default() -> Pending<T> {
        Pending::new()
    }
}

impl<T: Send + 'static> Pending<T> {
    /// Waits for nothing.
    pub fn new() -> Pending<T> {
        Pending { awaited: None, search: None, found: PhantomData }
    }

    /// Asks for a search, in place of any earlier one.
    pub fn ask(&mut self, doing: &'static str, job: impl FnOnce(&Budget) -> T + Send + 'static) {
        // No two searches share a ticket, so an answer that reaches another model is stale too.
        static TICKETS: AtomicUsize = AtomicUsize::new(0);
        let ticket = TICKETS.fetch_add(1, Ordering::Relaxed);
        let job: Job = Box::new(|budget| Box::new(job(budget)));
        self.awaited = Some((ticket, doing));
        self.search = Some(Search { ticket, doing, job });
    }

    /// The search for the host to run. Each is given once.
    pub fn take_search(&mut self) -> Option<Search> {
        self.search.take()
    }

    /// What the awaited search [does](Search::doing), if there is one.
    pub fn doing(&self) -> Option<&'static str> {
        self.awaited.map(|(_, doing)| doing)
    }

    /// Stops waiting, which makes the answer stale.
    pub fn forget(&mut self) {
        *self = Pending::new();
    }

    /// What the awaited search found, or `None` for a stale answer.
    pub fn accept(&mut self, answer: Answer) -> Option<T> {
        self.awaited.take_if(|(it, _)| *it == answer.ticket)?;
        answer.value.downcast().ok().map(|found| *found)
    }
}

#[cfg(test)]
mod tests {
    use super::{Budget, Pending};

    #[test]
    fn only_the_last_search_of_the_same_model_is_answered() {
        let (mut pending, mut other) = (Pending::new(), Pending::new());
        let answer = |pending: &mut Pending<u8>, value: u8| {
            pending.ask("thinking", move |_| value);
            pending.take_search().unwrap().run(&Budget::new())
        };
        let forgotten = answer(&mut pending, 1);
        pending.forget();
        assert_eq!(pending.accept(forgotten), None);
        let (replaced, last) = (answer(&mut pending, 2), answer(&mut pending, 3));
        assert_eq!(pending.accept(replaced), None);
        assert_eq!(pending.accept(answer(&mut other, 4)), None);
        assert_eq!(pending.doing(), Some("thinking"));
        assert_eq!((pending.accept(last), pending.doing()), (Some(3), None));
    }
}
