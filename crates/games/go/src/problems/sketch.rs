//! Random positions that look like problems: a group on the edge, inside a wall.

use parlour_core::{Game, Rng};

use super::enclosure::{grown, height};
use crate::{Colour, Go, Move, Point, PointSet, Setup, Size};

/// How a sketch is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// The points of the eye space, before stones are added and taken away.
    pub(crate) room: usize,
    /// From 0 to 1: how many gaps the outer wall has.
    pub(crate) looseness: f64,
    /// Whether the defender may have stones in and beyond that wall.
    pub(crate) has_cuts: bool,
}

/// A position in or near the lower left corner, with Black to move, and the defender's stones.
pub(crate) fn sketch(
    size: Size,
    defender: Colour,
    style: Style,
    rng: &mut Rng,
) -> Option<(Go, PointSet)> {
    let board = size.points();
    let room = room(size, style.room, rng)?;
    let fence = border(room, board, 0.5, rng);
    let gaps = some(fence.neighbours() & (board - room), 0.15 * rng.fraction(), rng);
    let shut_in = room | fence | gaps;
    let wall = border(shut_in, board, 0.6 - 0.3 * style.looseness, rng);
    let edge: PointSet =
        board.iter().filter(|point| point.row() == 0 || point.column() == 0).collect();

    // Walls stop short of the edge, as they do in play.
    let mut own =
        fence - some(fence & edge, 0.75, rng) - some(fence, 0.1 + 0.2 * rng.fraction(), rng);
    let mut other = wall - some(wall & edge, 0.9, rng);
    let opened = some(other, 0.35 * style.looseness, rng);
    let beyond = board - shut_in - wall - edge;
    other = (other - opened) | some(opened.neighbours() & beyond, 0.6, rng);
    other =
        other | some(wall.neighbours() & beyond, 0.1, rng) | some(fence - own - edge, 0.45, rng);
    let cuts = (wall - other - edge) | (wall.neighbours() & (beyond - other));
    own = own
        | some(
            cuts,
            0.25 * style.looseness
                * rng.fraction()
                * rng.fraction()
                * f64::from(u8::from(style.has_cuts)),
            rng,
        );
    let intruders = some(room, 0.35 * rng.fraction(), rng);
    own = own | some(room - intruders, 0.2 * rng.fraction(), rng);
    other = other | intruders;

    let setup = Setup::new(size).with_stones(defender, own.iter());
    let game = setup.with_stones(defender.opponent(), other.iter()).build().ok()?;
    Some((game, own & shut_in))
}

/// A fight in contact, played by turns from a stone near the lower left corner.
pub(crate) fn skirmish(size: Size, stones: usize, rng: &mut Rng) -> Option<Go> {
    let mut game = Setup::new(size).with_turn(Colour::BOTH[stones % 2]).build().ok()?;
    game.play(Move::Place(Point::new(2 + rng.below(3) as u8, 1 + rng.below(3) as u8)?)).ok()?;
    for _ in 1..stones {
        let near = (size.points() - game.empty_points()).neighbours() & size.points();
        let points = grown(near, game.empty_points()).iter();
        let moves = points.map(|point| (appeal(&game, point) * rng.fraction(), point));
        game.play(Move::Place(moves.max_by(|a, b| a.0.total_cmp(&b.0))?.1)).ok()?;
    }
    Some(game)
}

/// How natural a move is in a contact fight: cuts, hanes and extensions, but no clumps.
fn appeal(game: &Go, point: Point) -> f64 {
    let (size, mover, mut after) = (game.size(), game.to_move(), game.clone());
    let count = |points: &mut dyn Iterator<Item = Point>, colour| {
        points.filter(|&at| game.stone_at(at) == Some(colour)).count()
    };
    let [own, other] = [mover, mover.opponent()].map(|it| count(&mut size.neighbours(point), it));
    let own_diagonals = count(&mut size.diagonals(point), mover);
    if after.play(Move::Place(point)).is_err()
        || after.liberties(point).len() < 2
        || after.prisoners(mover) > 0
    {
        return 0.0;
    }
    let is_rescue = game
        .in_atari()
        .iter()
        .any(|stone| stone.distance(point) == 1 && game.stone_at(stone) == Some(mover));
    let shape = match (own, other) {
        _ if is_rescue => 6.0,
        (1.., _) if own + own_diagonals > 2 => 0.3,
        (0, 2..) => 2.5,
        (_, 1..) => 1.6,
        (1.., 0) => 1.2,
        (0, 0) => 1.0,
    };
    shape * [0.3, 0.9, 1.0][usize::from(height(point, size).min(2))]
}

/// A patch of points that grows along the lower edge, from the corner or away from it.
fn room(size: Size, points: usize, rng: &mut Rng) -> Option<PointSet> {
    let is_in_corner = rng.below(3) > 0;
    let seed = if is_in_corner { Point::new(0, 0)? } else { Point::new(size.width() / 2, 0)? };
    let steepness = 0.15 + 0.6 * rng.fraction();
    let mut room = PointSet::from(seed);
    while room.len() < points {
        let choices: Vec<_> = (room.neighbours() & size.points()).iter().collect();
        let point = *rng.choose(&choices)?;
        let height = if is_in_corner { point.row().min(point.column() + 1) } else { point.row() };
        let support = (PointSet::from(point).neighbours() & room).len() as f64;
        if rng.fraction() < (0..height).fold(support / 2.0, |chance, _| chance * steepness) {
            room.insert(point);
        }
    }
    Some(room)
}

/// The neighbours of a shape, and each point that joins two of them with chance `solidity`.
fn border(shape: PointSet, board: PointSet, solidity: f64, rng: &mut Rng) -> PointSet {
    let ring = shape.neighbours() & board;
    let joins = |point: &Point| (PointSet::from(*point).neighbours() & ring).len() >= 2;
    let corners = (grown(ring, board) - ring - shape).iter().filter(joins).collect();
    ring | some(corners, solidity, rng)
}

/// Each of the points with this chance.
pub(crate) fn some(points: PointSet, chance: f64, rng: &mut Rng) -> PointSet {
    points.iter().filter(|_| rng.fraction() < chance).collect()
}
