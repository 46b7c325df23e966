//! Solitaire Chess, tested as a user of the crate sees it.

mod model;
mod puzzles;
mod rules;
mod search;
mod text;
mod themes;

use parlour_core::Rng;
use parlour_solitaire_chess::{KingRule, Piece, Rules, Setup, SolitaireChess, Square};
use proptest::prelude::*;

const KING_SAFE: Rules = Rules::new().with_king(KingRule::Safe);

fn under(rules: Rules, text: &str) -> SolitaireChess {
    SolitaireChess::parse(text, rules).unwrap()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// The positions of `solutions.tsv` under either king rule, each with its number of solutions.
fn counted_positions() -> Vec<(SolitaireChess, u64)> {
    let file =
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../../fixtures/solitaire-chess/solutions.tsv");
    let mut positions = Vec::new();
    for row in std::fs::read_to_string(file).unwrap().lines().skip(1) {
        let (text, counts) = row.split_once('\t').unwrap();
        for (rules, count) in [Rules::new(), KING_SAFE].into_iter().zip(counts.split('\t')) {
            positions.push((under(rules, text), count.parse().unwrap()));
        }
    }
    positions
}

/// Any mix of up to `most` pieces under any rules. Half of the boards are 4×4.
fn any_position(most: usize) -> impl Strategy<Value = SolitaireChess> {
    let size = prop_oneof![Just((4, 4)), (4..=8u8, 4..=8u8)];
    (size, any::<bool>(), prop::option::of(1..=3u8), 1..=most, any::<u64>()).prop_map(
        |((width, height), is_safe, limit, pieces, seed)| {
            let rules = if is_safe { KING_SAFE } else { Rules::new() };
            let rules = limit.map_or(rules, |limit| rules.with_captures(limit).unwrap());
            let mut setup = Setup::new().with_size(width, height).with_rules(rules);
            let mut rng = Rng::new(seed);
            for _ in 0..pieces {
                let [file, rank] = [width, height].map(|lines| rng.below(lines.into()) as u8);
                setup = setup.with(Square::new(file, rank).unwrap(), Piece::ALL[rng.index(6)]);
            }
            setup.build().unwrap()
        },
    )
}
