//! Tests of `parlour-diagram`.

mod pictures;
