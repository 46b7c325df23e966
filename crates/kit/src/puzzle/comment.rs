//! An author's words, which many lines may share.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

/// Text that is stored once, however often it is cloned. It reads as a `str`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "String")]
pub struct Comment(Arc<str>);

impl Comment {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether there is no text.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Deref for Comment {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Comment {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self)
    }
}

impl From<&str> for Comment {
    fn from(text: &str) -> Comment {
        Comment(text.into())
    }
}

impl From<&String> for Comment {
    fn from(text: &String) -> Comment {
        text.as_str().into()
    }
}

impl From<String> for Comment {
    fn from(text: String) -> Comment {
        Comment(text.into())
    }
}

impl From<Arc<str>> for Comment {
    fn from(text: Arc<str>) -> Comment {
        Comment(text)
    }
}

impl From<Comment> for Arc<str> {
    fn from(comment: Comment) -> Arc<str> {
        comment.0
    }
}

impl PartialEq<&str> for Comment {
    fn eq(&self, text: &&str) -> bool {
        self.as_str() == *text
    }
}
