//! The rules written as steps over a map of pieces, against the real ones.

use std::collections::BTreeMap;

use parlour_core::{Game, Outcome, Rng, Side};
use parlour_solitaire_chess::{KingRule, Move, Piece, Rules, SolitaireChess, Square};
use proptest::prelude::*;

use crate::any_position;

const STRAIGHT: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [(i8, i8); 4] = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
const JUMPS: [(i8, i8); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

/// Each piece, with the captures that it has left.
type Pieces = BTreeMap<Square, (Piece, Option<u8>)>;

fn pieces_of(game: &SolitaireChess) -> Pieces {
    game.pieces().map(|(square, piece)| (square, (piece, game.captures_left(square)))).collect()
}

fn captures(pieces: &Pieces, rules: Rules) -> Vec<Move> {
    let mut moves = Vec::new();
    for (&from, &(piece, left)) in pieces {
        let (steps, range) = match piece {
            Piece::King => ([STRAIGHT, DIAGONAL].concat(), 1),
            Piece::Queen => ([STRAIGHT, DIAGONAL].concat(), 7),
            Piece::Rook => (STRAIGHT.to_vec(), 7),
            Piece::Bishop => (DIAGONAL.to_vec(), 7),
            Piece::Knight => (JUMPS.to_vec(), 1),
            Piece::Pawn => (vec![(-1, 1), (1, 1)], 1),
        };
        for (x, y) in steps {
            let step = |times: i8| {
                let file = from.file().checked_add_signed(x * times)?;
                Square::new(file, from.rank().checked_add_signed(y * times)?)
            };
            if let Some(to) = (1..=range).filter_map(step).find(|to| pieces.contains_key(to))
                && left != Some(0)
                && (pieces[&to].0 != Piece::King || rules.king() == KingRule::Capturable)
            {
                moves.push(Move { from, to });
            }
        }
    }
    moves.sort_by_key(|mv| (mv.from, mv.to));
    moves
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(500))]

    #[test]
    fn random_games_agree(mut game in any_position(30), seed: u64) {
        let (mut pieces, mut rng) = (pieces_of(&game), Rng::new(seed));
        loop {
            let wanted = captures(&pieces, game.rules());
            prop_assert_eq!(&pieces_of(&game), &pieces);
            prop_assert_eq!(&game.moves(), &wanted);
            prop_assert_eq!(game.count_moves(), wanted.len());
            for &from in pieces.keys() {
                for mv in pieces.keys().map(|&to| Move { from, to }) {
                    prop_assert_eq!(game.check(mv).is_ok(), wanted.contains(&mv));
                }
            }
            let Some(&mv) = rng.choose(&wanted) else { break };
            game.play(mv).unwrap();
            let (piece, left) = pieces.remove(&mv.from).unwrap();
            pieces.insert(mv.to, (piece, left.map(|left| left - 1)));
        }
        let end = if pieces.len() == 1 { Outcome::Won(Side::First) } else { Outcome::Lost };
        prop_assert_eq!(game.status().outcome(), Some(end));
    }
}
