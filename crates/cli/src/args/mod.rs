//! The flags that commands share, and the values that they were given.

pub(crate) mod budget;
mod call;
mod flags;
pub(crate) mod options;

pub(crate) use call::{Call, context, fresh_seed};
pub(crate) use flags::*;
