//! Tests of `parlour-diagram`.

mod pictures;
mod places;
