//! A player's reason, whatever its type.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// The reason of any player. It prints, compares and serializes as its text, and keeps its type.
///
/// ```
/// use parlour_core::{AnyReason, Verdict};
///
/// let reason = AnyReason::new(Verdict::Win);
/// assert_eq!(reason, "win");
/// assert_eq!(reason.downcast_ref(), Some(&Verdict::Win));
/// ```
#[derive(Clone)]
pub struct AnyReason {
    text: String,
    value: Arc<dyn Any + Send + Sync>,
}

impl AnyReason {
    /// Hides a reason's type, unless that is already done.
    pub fn new(reason: impl Display + Send + Sync + 'static) -> AnyReason {
        let text = reason.to_string();
        let value: Arc<dyn Any + Send + Sync> = Arc::new(reason);
        let hidden = value.downcast_ref().cloned();
        hidden.unwrap_or(AnyReason { text, value })
    }

    /// The reason as the player gave it, if it is of type `R`.
    pub fn downcast_ref<R: 'static>(&self) -> Option<&R> {
        self.value.downcast_ref()
    }
}

impl Deref for AnyReason {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Display for AnyReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Debug for AnyReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.text, f)
    }
}

impl PartialEq for AnyReason {
    fn eq(&self, other: &AnyReason) -> bool {
        self.text == other.text
    }
}

impl PartialEq<&str> for AnyReason {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

impl Eq for AnyReason {}

impl Hash for AnyReason {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

impl Serialize for AnyReason {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.text)
    }
}
