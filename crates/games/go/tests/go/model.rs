//! The rules written as plainly as possible, and compared with the fast code along random games.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use parlour_core::{Game, Outcome, Rng, Status};
use parlour_go::{Colour, Go, KoRule, Move, Point, Rules, Scoring, Size};
use proptest::prelude::*;

type Board = BTreeMap<Point, Colour>;

struct Model {
    size: Size,
    rules: Rules,
    /// Every position so far, with its side to move.
    past: Vec<(Board, Colour)>,
    prisoners: BTreeMap<Colour, usize>,
    passes: u8,
}

impl Model {
    fn now(&self) -> &(Board, Colour) {
        self.past.last().unwrap()
    }

    /// The points joined to `start` that hold what it holds, and the points that border them.
    fn region(&self, board: &Board, start: Point) -> (BTreeSet<Point>, BTreeSet<Point>) {
        let (mut inside, mut border, mut open) = (BTreeSet::new(), BTreeSet::new(), vec![start]);
        while let Some(point) = open.pop() {
            if board.get(&point) != board.get(&start) {
                border.insert(point);
            } else if inside.insert(point) {
                open.extend(self.size.neighbours(point));
            }
        }
        (inside, border)
    }

    fn liberties(&self, board: &Board, stone: Point) -> usize {
        self.region(board, stone).1.iter().filter(|point| !board.contains_key(point)).count()
    }

    fn board_after(&self, point: Point) -> Option<Board> {
        let (mut board, mover) = self.now().clone();
        if board.insert(point, mover).is_some() {
            return None;
        }
        for next in self.size.neighbours(point) {
            if board.get(&next) == Some(&mover.opponent()) && self.liberties(&board, next) == 0 {
                self.region(&board, next).0.iter().for_each(|stone| _ = board.remove(stone));
            }
        }
        let (chain, breathes) = (self.region(&board, point).0, self.liberties(&board, point) > 0);
        let is_suicide = !breathes && chain.len() > 1 && self.rules.allows_suicide();
        if is_suicide {
            board.retain(|stone, _| !chain.contains(stone));
        }
        let repeats = match self.rules.ko() {
            KoRule::Simple => self.past.iter().nth_back(1).is_some_and(|(old, _)| *old == board),
            KoRule::Positional => self.past.iter().any(|(old, _)| *old == board),
            _ => self.past.iter().any(|(old, side)| *old == board && *side != mover),
        };
        ((breathes || is_suicide) && !repeats).then_some(board)
    }

    fn moves(&self) -> Vec<Move> {
        let points = self.size.points().iter().filter(|&point| self.board_after(point).is_some());
        points.map(Move::Place).chain([Move::Pass]).filter(|_| self.passes < 2).collect()
    }

    fn play(&mut self, mv: Move) {
        let (before, mover) = self.now().clone();
        let board = mv.point().map_or(before.clone(), |point| self.board_after(point).unwrap());
        let taken = before.keys().filter(|point| !board.contains_key(point)).count();
        let is_suicide = mv.point().is_some_and(|point| !board.contains_key(&point));
        let captor = if is_suicide { mover.opponent() } else { mover };
        *self.prisoners.get_mut(&captor).unwrap() += taken + usize::from(is_suicide);
        self.passes = if mv == Move::Pass { self.passes + 1 } else { 0 };
        self.past.push((board, mover.opponent()));
    }

    fn points(&self, colour: Colour) -> f64 {
        let board = &self.now().0;
        let is_territory = |point: &Point| {
            let border = self.region(board, *point).1;
            !border.is_empty() && border.iter().all(|next| board[next] == colour)
        };
        let empty = self.size.points().iter().filter(|point| !board.contains_key(point));
        let extra = match self.rules.scoring() {
            Scoring::Area => board.values().filter(|stone| **stone == colour).count(),
            _ => self.prisoners[&colour],
        };
        let komi = if colour == Colour::White {
            self.rules.komi() + f64::from(self.rules.compensation())
        } else {
            0.0
        };
        (empty.filter(is_territory).count() + extra) as f64 + komi
    }
}

fn compare(game: &Go, model: &Model) {
    let (board, mover) = model.now();
    assert_eq!(game.moves(), model.moves(), "{game}");
    assert_eq!((game.to_move(), game.count_moves()), (*mover, game.moves().len()));
    let in_atari = game.in_atari();
    for point in game.size().points().iter() {
        assert_eq!(game.stone_at(point), board.get(&point).copied());
        let liberties = game.stone_at(point).map_or(0, |_| model.liberties(board, point));
        assert_eq!(
            (game.liberties(point).len(), in_atari.contains(point)),
            (liberties, liberties == 1)
        );
    }
    assert!(Colour::BOTH.iter().all(|&c| game.prisoners(c) as usize == model.prisoners[&c]));
    let _ = game.clone().visit_children(|mv, child| {
        let mut played = game.clone();
        played.play(mv).unwrap();
        assert_eq!(*child, played, "{mv} in {game}");
        ControlFlow::<()>::Continue(())
    });
}

/// Compares every `step`th position of a random game, and its score.
fn play_both(size: Size, rules: Rules, seed: u64, step: usize) {
    let rules = rules.with_seki_eyes(true);
    let (mut game, mut rng) = (Go::new(size, rules), Rng::new(seed));
    let (past, prisoners) =
        (vec![(Board::new(), Colour::Black)], Colour::BOTH.map(|c| (c, 0)).into());
    let mut model = Model { size, rules, past, prisoners, passes: 0 };
    for ply in 0..3 * size.area() + 20 {
        if ply % step == 0 {
            compare(&game, &model);
        }
        let Some(&mv) = rng.choose(&game.moves()) else {
            break;
        };
        game.play(mv).unwrap();
        model.play(mv);
    }
    let [black, white] = Colour::BOTH.map(|colour| model.points(colour));
    let score = game.score([]).unwrap();
    assert_eq!(Colour::BOTH.map(|colour| score.points(colour)), [black, white]);
    let winner = if black > white { Colour::Black } else { Colour::White };
    assert_eq!(game.status() == Status::Over(Outcome::Won(winner.into())), model.passes == 2);
}

pub(crate) fn any_rules() -> impl Strategy<Value = Rules> {
    let kos = prop::sample::select(&[KoRule::Simple, KoRule::Positional, KoRule::Situational][..]);
    let scorings = prop::sample::select(&[Scoring::Territory, Scoring::Area][..]);
    (kos, scorings, -4..16, any::<(bool, bool)>(), 0..3u8).prop_map(
        |(ko, scoring, halves, (suicide, eyes), compensation)| {
            Rules::new()
                .with_ko(ko)
                .with_scoring(scoring)
                .with_suicide(suicide)
                .with_seki_eyes(eyes)
                .with_compensation(compensation)
                .with_komi(f64::from(halves) / 2.0)
                .unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(150))]

    #[test]
    fn small_boards_follow_the_model(width in 2..6usize, height in 2..6usize, rules in any_rules(), seed: u64) {
        play_both(Size::new(width, height).unwrap(), rules, seed, 1);
    }
}

#[test]
fn the_edges_of_every_size_class_follow_the_model() {
    for (width, height) in [(9, 9), (10, 2), (2, 10), (19, 3), (3, 19), (20, 2), (25, 3), (3, 25)] {
        play_both(Size::new(width, height).unwrap(), Rules::new(), 1, 3);
    }
    play_both(Size::new(11, 3).unwrap(), Rules::new().with_suicide(true), 1, 1);
    play_both(Size::NINETEEN, Rules::new(), 1, 150);
    play_both(Size::new(25, 25).unwrap(), Rules::new().with_ko(KoRule::Positional), 1, 600);
}
