//! Where games and drafts wait between requests.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use parlour::Result;

/// Texts by name. A name is 16 hexadecimal digits.
pub trait Shelf: Send + Sync {
    /// The names of all that it holds.
    fn names(&self) -> Vec<String>;

    /// The text of this name, if there is one.
    fn get(&self, name: &str) -> Option<String>;

    /// Keeps a text, or with none removes it.
    ///
    /// # Errors
    /// It could not be written.
    fn set(&self, name: &str, text: Option<String>) -> Result<()>;
}

/// A [`Shelf`] in memory, which its clones share.
#[derive(Clone, Debug, Default)]
pub struct MemoryShelf(Arc<Mutex<BTreeMap<String, String>>>);

impl MemoryShelf {
    /// All its texts, to read or to replace.
    pub fn texts(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        lock(&self.0)
    }
}

impl Shelf for MemoryShelf {
    fn names(&self) -> Vec<String> {
        self.texts().keys().cloned().collect()
    }

    fn get(&self, name: &str) -> Option<String> {
        self.texts().get(name).cloned()
    }

    fn set(&self, name: &str, text: Option<String>) -> Result<()> {
        match text {
            Some(text) => self.texts().insert(name.to_owned(), text),
            None => self.texts().remove(name),
        };
        Ok(())
    }
}

/// One request that panics is no reason to refuse the rest.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
