//! The rules as the rule sheet gives them, with no thought of speed, against the real ones.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::ControlFlow;

use parlour_bounce::{Bounce, Colour, Move, Rules, Setup, Square};
use parlour_core::{Game, Rng};
use proptest::prelude::*;

use crate::start;

#[derive(Clone)]
struct Model {
    squares: BTreeMap<Square, Option<Colour>>,
    to_move: Colour,
}

impl Model {
    fn of(game: &Bounce) -> Model {
        let squares = squares(game.rules().size()).map(|at| (at, game.checker_at(at))).collect();
        Model { squares, to_move: game.to_move() }
    }

    fn holding(&self, what: Option<Colour>) -> Vec<Square> {
        self.squares.keys().copied().filter(|at| self.squares[at] == what).collect()
    }

    fn group_size(&self, first: Square) -> usize {
        let (mut group, mut waiting) = (BTreeSet::new(), vec![first]);
        while let Some(at) = waiting.pop() {
            if self.squares.get(&at) == self.squares.get(&first) && group.insert(at) {
                waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].iter().filter_map(|&(x, y)| {
                    Square::new(at.file().wrapping_add_signed(x), at.rank().wrapping_add_signed(y))
                }));
            }
        }
        group.len()
    }

    fn after(&self, mv: Move) -> Model {
        let mut squares = self.squares.clone();
        squares.insert(mv.from(), None);
        squares.extend(mv.to().map(|to| (to, Some(self.to_move))));
        Model { squares, to_move: self.to_move.opponent() }
    }

    fn moves(&self) -> HashSet<Move> {
        let theirs = self.holding(Some(self.to_move.opponent()));
        let mut moves = HashSet::new();
        if self.group_size(theirs[0]) == theirs.len() {
            return moves;
        }
        let own = self.holding(Some(self.to_move));
        for to in self.holding(None) {
            for &from in &own {
                let mv = Move::Shift { from, to };
                if self.after(mv).group_size(to) > self.group_size(from) {
                    moves.insert(mv);
                }
            }
        }
        if moves.is_empty() { own.into_iter().map(Move::Remove).collect() } else { moves }
    }
}

fn squares(size: u8) -> impl Iterator<Item = Square> {
    (0..size).flat_map(move |rank| (0..size).filter_map(move |file| Square::new(file, rank)))
}

/// Compares every `stride`th position of a random game.
fn follow(mut game: Bounce, seed: u64, stride: usize) {
    let (mut model, mut rng) = (Model::of(&game), Rng::new(seed));
    for ply in 0.. {
        assert_eq!(Model::of(&game).squares, model.squares);
        if ply % stride == 0 || game.status().is_over() {
            compare(game, &model.moves());
        }
        let Some(mv) = game.random_move(&mut rng) else {
            return;
        };
        game.play(mv).unwrap();
        model = model.after(mv);
    }
}

fn compare(mut game: Bounce, wanted: &HashSet<Move>) {
    assert_eq!(&game.moves().into_iter().collect::<HashSet<_>>(), wanted, "{game}");
    assert_eq!(game.count_moves(), wanted.len(), "{game}");
    assert_eq!(game.status().is_over(), wanted.is_empty(), "{game}");
    for from in game.checkers(game.to_move()) {
        let shifts = squares(game.rules().size()).map(|to| Move::Shift { from, to });
        for mv in shifts.chain([Move::Remove(from)]) {
            assert_eq!(game.check(mv).is_ok(), wanted.contains(&mv), "{mv} in {game}");
        }
    }
    let _ = game.visit_children(|_, child| {
        assert_eq!(child.count_moves(), child.moves().len(), "{child}");
        ControlFlow::<()>::Continue(())
    });
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn games_from_the_start_agree(half in 2..=4usize, seed: u64) {
        follow(start(2 * half), seed, 1);
    }

    /// Random boards have more empty squares, and more groups that a move would split.
    #[test]
    fn games_from_any_board_agree(half in 2..=5u8, seed: u64) {
        let mut rng = Rng::new(seed);
        let mut setup = Setup::new().with_rules(Rules::new().with_size(usize::from(2 * half)).unwrap());
        for square in squares(2 * half) {
            setup = match rng.below(10) {
                0..5 => setup.with(square, Colour::Red),
                5..8 => setup.with(square, Colour::Blue),
                _ => setup,
            };
        }
        prop_assume!(setup.build().is_ok());
        follow(setup.build().unwrap(), seed, usize::from(2 * half - 3));
    }
}

#[test]
fn games_on_large_boards_agree() {
    for size in [10, 12, 14, 16] {
        follow(start(size), 1, 2 * size);
    }
}
