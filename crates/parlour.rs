#![doc = include_str!("../README.md")]

pub use parlour_core::*;
pub use parlour_search as search;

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
