#![doc = include_str!("../README.md")]

pub use parlour_app::*;
pub use parlour_core::*;
pub use parlour_diagram as diagram;
pub use parlour_kit::*;

/// The laws that every game obeys, tested along random games.
pub mod conformance {
    pub use parlour_core::conformance::{encoding, notation, rules, symmetry, views};
    pub use parlour_kit::conformance::*;
}

/// Solvers and players for any game, and the kit that bundles them.
pub mod search {
    pub use parlour_kit::generic::*;
    pub use parlour_search::*;
}

/// Text from outside: decoding it, its limits, and making it safe to print.
pub mod text {
    pub use parlour_core::text::*;
    pub use parlour_kit::text::*;
}

#[cfg(feature = "bounce")]
pub use parlour_bounce as bounce;
#[cfg(feature = "checkers")]
pub use parlour_checkers as checkers;
#[cfg(feature = "go")]
pub use parlour_go as go;
#[cfg(feature = "klondike")]
pub use parlour_klondike as klondike;
#[cfg(feature = "solitaire-chess")]
pub use parlour_solitaire_chess as solitaire_chess;
#[cfg(feature = "trainer")]
pub use parlour_trainer as trainer;

/// The games whose features are on, for a program that chooses its game at run time.
///
/// ```
/// for game in parlour::games().iter() {
///     let session = game.start(&parlour::Options::new(), 7)?;
///     println!("{} opens with {} moves", game.title(), session.moves().len());
/// }
/// # Ok::<(), parlour::Error>(())
/// ```
pub fn games() -> any::Games {
    parlour_catalogue::games()
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/analysis.md")]
#[doc = include_str!("../docs/learning.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/puzzles.md")]
struct Manual;
