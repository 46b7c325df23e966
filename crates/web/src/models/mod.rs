//! The library's models, each behind one interface of JSON.

pub(crate) mod drill;
pub(crate) mod model;
pub(crate) mod play;
pub(crate) mod review;
