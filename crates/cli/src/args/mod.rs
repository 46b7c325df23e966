//! The flags that commands share, and the values that they were given.

pub(crate) mod budget;
mod call;
mod flags;
pub(crate) mod options;

#[cfg(feature = "games")]
pub(crate) use call::ENGINE_TIMEOUT;
pub(crate) use call::{Call, ENGINE, context, fresh_seed};
pub(crate) use flags::*;
