//! The challenge cards, which a new game starts from.

use std::sync::LazyLock;

use parlour_kit::{Pack, Puzzle};

pub(crate) const PACK: &str = include_str!("../../puzzles.ron");

/// The sixty challenge cards, from the easiest: fifteen at each of four levels.
pub(crate) fn cards() -> &'static [Puzzle] {
    static CARDS: LazyLock<Pack> =
        LazyLock::new(|| Pack::from_ron(PACK).expect("the tests read the bundled pack"));
    &CARDS.puzzles
}
