//! `peers CRATE WORK go NUMBER`: perft or playouts by another crate, from an empty board of the size
//! that is on standard input.

use std::error::Error;
use std::time::Instant;

use board_game::board::{Board as _, Player};
use board_game::games::go::{self, GoBoard, Komi, Tile};
use goban::pieces::stones::Stone;
use goban::rules::game::Game;
use goban::rules::{GobanSizes, IllegalRules, JAPANESE, Move, Rule};

type Point = (u8, u8);

/// What perft and a playout ask of a crate.
trait Go: Clone {
    fn perft(&self, depth: u32) -> u64;
    fn empty_points(&self) -> impl Iterator<Item = Point>;
    /// Whether a point is legal, and none of the mover's eyes.
    fn is_sensible(&self, point: Point) -> bool;
    fn advance(&mut self, point: Option<Point>);
}

impl Go for Game {
    fn perft(&self, depth: u32) -> u64 {
        let below = |point| {
            let mut child = self.clone();
            child.advance(point);
            child.perft(depth - 1)
        };
        match depth {
            0 => 1,
            _ if self.is_over() => 0,
            1 => self.legals().count() as u64 + 1,
            _ => self.legals().map(Some).chain([None]).map(below).sum(),
        }
    }

    fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.pseudo_legals()
    }

    fn is_sensible(&self, coord: Point) -> bool {
        self.check_point(coord).is_none() && !self.check_eye(Stone { coord, color: self.turn() })
    }

    fn advance(&mut self, point: Option<Point>) {
        self.play(point.map_or(Move::Pass, Move::from));
    }
}

impl Go for GoBoard {
    fn perft(&self, depth: u32) -> u64 {
        board_game::util::game_stats::perft_naive(self, depth)
    }

    fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.empty_tiles().map(|tile| (tile.x(), tile.y()))
    }

    fn is_sensible(&self, (x, y): Point) -> bool {
        let (tile, mover) = (Tile::new(x, y), self.next_player());
        let holds = |step: (i8, i8), player: Player| {
            let (x, y) = (x.checked_add_signed(step.0)?, y.checked_add_signed(step.1)?);
            (x.max(y) < self.size()).then(|| self.stone_at(Tile::new(x, y)) == Some(player))
        };
        let is_eye = tile.all_adjacent(self.size()).all(|it| self.stone_at(it) == Some(mover)) && {
            let corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|it| holds(it, mover.other()));
            let enemies = corners.iter().filter(|&&it| it == Some(true)).count();
            enemies + usize::from(corners.contains(&None)) < 2
        };
        !is_eye && self.is_available_move(go::Move::Place(tile)) == Ok(true)
    }

    fn advance(&mut self, point: Option<Point>) {
        let mv = point.map_or(go::Move::Pass, |(x, y)| go::Move::Place(Tile::new(x, y)));
        self.play(mv).expect("the move was checked");
    }
}

/// The moves of one random game, which is cut off at `cap`.
fn playout(mut game: impl Go, cap: u64, rng: &mut fastrand::Rng) -> u64 {
    let (mut moves, mut passes, mut points) = (0, 0, Vec::new());
    while passes < 2 && moves < cap {
        points.clear();
        points.extend(game.empty_points());
        let draw = || (!points.is_empty()).then(|| points.swap_remove(rng.usize(..points.len())));
        let point = std::iter::from_fn(draw).find(|&point| game.is_sensible(point));
        game.advance(point);
        (moves, passes) = (moves + 1, if point.is_some() { 0 } else { passes + 1 });
    }
    moves
}

fn measure(game: &impl Go, size: u8, work: &str, number: u32) {
    let (rng, cap) = (&mut fastrand::Rng::with_seed(1), 3 * u64::from(size).pow(2) + 60);
    let started = Instant::now();
    let count = match work {
        "perft" => game.perft(number),
        _ => (0..number).map(|_| playout(game.clone(), cap, rng)).sum(),
    };
    println!("{count} {}", started.elapsed().as_secs_f64());
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().collect();
    let [_, name, work, _, number] = &words[..] else {
        return Err("usage: peers goban|board-game perft|playouts go NUMBER".into());
    };
    let size = u8::try_from(std::io::read_to_string(std::io::stdin())?.matches('/').count() + 1)?;
    if name == "goban" {
        let rule = Rule { flag_illegal: IllegalRules::KO | IllegalRules::SUICIDE, ..JAPANESE };
        let game = Game::new(GobanSizes::Custom(size.into(), size.into()), rule);
        measure(&game, size, work, number.parse()?);
    } else {
        measure(&GoBoard::new(size, Komi::new(13), go::Rules::cgos()), size, work, number.parse()?);
    }
    Ok(())
}
