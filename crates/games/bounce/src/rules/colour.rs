//! The two colours.

use serde::{Deserialize, Serialize};

/// The colour of a checker. Red moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Colour {
    /// [`Side::First`](parlour_core::Side::First).
    Red,
    /// [`Side::Second`](parlour_core::Side::Second).
    Blue,
}

parlour_core::colours_of_sides!(Colour { Red, Blue });
