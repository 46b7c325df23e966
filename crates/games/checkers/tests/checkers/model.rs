//! A deliberately naive model of the rules, and the fast code compared with it.

use std::collections::BTreeMap;

use parlour_checkers::{Checkers, Colour, Move, Piece, Square};
use parlour_core::{Game, Outcome, Rng, Status};
use proptest::prelude::*;

use crate::{any_position, position};

type Point = (i8, i8);
type Pieces = BTreeMap<Point, Piece>;

struct Model {
    pieces: Pieces,
    side: Colour,
    /// The positions since the last capture or move of a man, this one included.
    seen: Vec<(Pieces, Colour)>,
}

fn point(square: Square) -> Point {
    (square.file() as i8, square.rank() as i8)
}

fn square_at((file, rank): Point) -> Option<Square> {
    Square::at(file as u8, rank as u8)
}

fn pieces_of(game: &Checkers) -> Pieces {
    game.pieces().map(|(square, piece)| (point(square), piece)).collect()
}

fn directions(piece: Piece) -> Vec<Point> {
    match piece {
        Piece::King(_) => vec![(-1, 1), (1, 1), (-1, -1), (1, -1)],
        Piece::Man(Colour::Black) => vec![(-1, 1), (1, 1)],
        Piece::Man(_) => vec![(-1, -1), (1, -1)],
    }
}

fn is_free(pieces: &Pieces, at: Point) -> bool {
    square_at(at).is_some() && !pieces.contains_key(&at)
}

/// The ways to finish a jump whose piece is already lifted from `pieces`.
fn jumps(pieces: &Pieces, piece: Piece, path: Vec<Point>) -> Vec<Vec<Point>> {
    let (x, y) = *path.last().unwrap();
    let mut found = Vec::new();
    for (dx, dy) in directions(piece) {
        let (over, to) = ((x + dx, y + dy), (x + 2 * dx, y + 2 * dy));
        if pieces.get(&over).is_some_and(|prey| prey.colour() != piece.colour())
            && is_free(pieces, to)
        {
            let mut rest = pieces.clone();
            rest.remove(&over);
            found.extend(jumps(&rest, piece, [path.clone(), vec![to]].concat()));
        }
    }
    if found.is_empty() && path.len() > 1 { vec![path] } else { found }
}

impl Model {
    fn new(game: &Checkers) -> Model {
        let (pieces, side) = (pieces_of(game), game.to_move());
        Model { seen: vec![(pieces.clone(), side)], pieces, side }
    }

    fn paths(&self) -> Vec<Vec<Point>> {
        let (mut steps, mut captures) = (Vec::new(), Vec::new());
        for (&(x, y), &piece) in self.pieces.iter().filter(|(_, piece)| piece.colour() == self.side)
        {
            let mut lifted = self.pieces.clone();
            lifted.remove(&(x, y));
            captures.extend(jumps(&lifted, piece, vec![(x, y)]));
            let ends = directions(piece).into_iter().map(|(dx, dy)| (x + dx, y + dy));
            steps.extend(ends.filter(|&to| is_free(&lifted, to)).map(|to| vec![(x, y), to]));
        }
        if captures.is_empty() { steps } else { captures }
    }

    fn status(&self) -> Status {
        let occurrences = self.seen.iter().filter(|seen| Some(*seen) == self.seen.last()).count();
        if self.paths().is_empty() {
            Status::Over(Outcome::Won(self.side.opponent().into()))
        } else if occurrences == 3 || self.seen.len() > 80 {
            Status::Over(Outcome::Drawn)
        } else {
            Status::Turn(self.side.into())
        }
    }

    fn play(&mut self, path: &[Point]) {
        let count = self.pieces.len();
        let piece = self.pieces.remove(&path[0]).unwrap();
        for leg in path.windows(2).filter(|leg| leg[0].0.abs_diff(leg[1].0) == 2) {
            self.pieces.remove(&((leg[0].0 + leg[1].0) / 2, (leg[0].1 + leg[1].1) / 2));
        }
        let end = *path.last().unwrap();
        let is_on_last_row = end.1 == if self.side == Colour::Black { 7 } else { 0 };
        self.pieces.insert(end, if is_on_last_row { Piece::King(self.side) } else { piece });
        self.side = self.side.opponent();
        if !piece.is_king() || self.pieces.len() < count {
            self.seen.clear();
        }
        self.seen.push((self.pieces.clone(), self.side));
    }
}

/// Plays a random game on both, and returns its last position.
fn compare(mut game: Checkers, seed: u64, plies: usize) -> Checkers {
    let (mut model, mut rng) = (Model::new(&game), Rng::new(seed));
    for _ in 0..plies {
        assert_eq!((pieces_of(&game), game.status()), (model.pieces.clone(), model.status()));
        let path = |mv: Move| mv.path().map(point).collect::<Vec<_>>();
        let mut listed: Vec<_> = game.moves().into_iter().map(path).collect();
        let mut wanted = if model.status().is_over() { Vec::new() } else { model.paths() };
        listed.sort();
        wanted.sort();
        assert_eq!((&listed, game.count_moves()), (&wanted, wanted.len()), "in {game}");
        let Some(mv) = game.random_move(&mut rng) else {
            break;
        };
        game.play(mv).unwrap();
        model.play(&path(mv));
    }
    game
}

proptest! {
    #[test]
    fn games_from_the_start_agree(seed: u64) {
        compare(Checkers::default(), seed, 200);
    }

    #[test]
    fn games_from_any_position_agree(game in any_position(), seed: u64) {
        compare(game, seed, 30);
    }

    #[test]
    fn check_allows_just_the_moves_listed(game in any_position()) {
        let moves = game.moves();
        let mut paths: Vec<_> = Square::all().map(|from| vec![from]).collect();
        for _ in 0..2 {
            let longer = |path: &Vec<Square>| {
                Square::all().map(|to| [path.clone(), vec![to]].concat()).collect::<Vec<_>>()
            };
            paths = paths.iter().flat_map(longer).filter(|path| Move::along(path).is_ok()).collect();
            for mv in paths.iter().map(|path| Move::along(path).unwrap()) {
                prop_assert_eq!(game.check(mv).is_ok(), moves.contains(&mv), "{}", mv);
            }
        }
    }
}

#[test]
fn both_draw_rules_agree() {
    let ends = (0..300).map(|seed| compare(position("B:WK29,K30:BK3,K4"), seed, 400));
    let draws: std::collections::HashSet<_> = ends.filter_map(|end| end.draw()).collect();
    assert_eq!(draws.len(), 2);
}

#[test]
fn the_longest_and_widest_jumps_agree() {
    for fen in ["B:W6,7,8,14,15,16,22,23,24:BK1,K2,K10", "W:WK3,K4,K19:B6,7,8,14,15,16,22,23,24"] {
        let game = position(fen);
        assert!(game.moves().iter().any(|mv| mv.captured().count() >= 6));
        compare(game, 0, 1);
    }
    let nine = position("B:W6,7,8,14,15,16,22,23,24:BK4");
    assert!(nine.moves().iter().any(|mv| mv.captured().count() == 9));
    compare(nine, 0, 2);
}
