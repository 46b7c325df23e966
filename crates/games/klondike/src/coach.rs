//! How deals are varied, classified and explained.

use parlour_core::Rng;
use parlour_kit::{Coach, Symmetry};

use crate::engine::themes::{THEMES, explanation, lessons};
use crate::{Card, Klondike, Suit};

const SUIT_WORDS: &[&str] =
    &["red", "black", "club", "clubs", "diamond", "diamonds", "heart", "hearts", "spade", "spades"];

pub(crate) fn coach() -> Coach<Klondike> {
    Coach::new()
        .with_symmetry(symmetry)
        .with_themes(THEMES, |problem| {
            lessons(&problem.start, &problem.solution).iter().map(|(theme, _)| theme.name).collect()
        })
        .with_explanation(|problem| explanation(&problem.start, &problem.solution))
}

/// The red suits become the black ones, and the black the red.
fn symmetry(game: &Klondike, rng: &mut Rng) -> Option<Symmetry<Klondike>> {
    let (mut red, mut black) = ([Suit::Diamonds, Suit::Hearts], [Suit::Clubs, Suit::Spades]);
    red.rotate_left(rng.below(2) as usize);
    black.rotate_left(rng.below(2) as usize);
    let recoloured = |card: Card| {
        let suit = match card.suit() {
            Suit::Clubs => red[0],
            Suit::Spades => red[1],
            Suit::Diamonds => black[0],
            Suit::Hearts => black[1],
        };
        Card::new(card.rank(), suit)
    };
    let mut setup = game.to_setup();
    let piles = setup.face_down.iter_mut().chain(&mut setup.face_up);
    let others = [&mut setup.foundations, &mut setup.stock, &mut setup.waste];
    for card in piles.chain(others).flatten() {
        *card = recoloured(*card);
    }
    let names = Card::deck().map(|card| (card, recoloured(card)));
    Some(Symmetry::of_pieces(setup.build().ok()?, names, SUIT_WORDS))
}
