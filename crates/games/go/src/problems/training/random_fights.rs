//! Random fights to learn from.

use parlour_core::{Game, Rng};

use crate::problems::enclosure::{Enclosure, grown, height};
use crate::problems::frame::{Aim, Frame};
use crate::problems::local_search::bits::{Bits, Window};
use crate::problems::local_search::board::{Arena, Board, PASS};
use crate::problems::sketch::{Style, sketch, skirmish, some};
use crate::{Colour, Go, Move, Point, PointSet, Setup, Size};

const MOST_ROOM: usize = 15;

#[derive(Clone)]
pub(super) struct RandomFight {
    pub(super) arena: Arena<2>,
    pub(super) board: Board<2>,
}

impl RandomFight {
    pub(super) fn draw(rng: &mut Rng) -> RandomFight {
        loop {
            if let Some(fight) = RandomFight::try_draw(rng) {
                return fight;
            }
        }
    }

    fn try_draw(rng: &mut Rng) -> Option<RandomFight> {
        let room = 3 + rng.index(MOST_ROOM - 2);
        let style = Style { room, looseness: rng.fraction().sqrt(), has_cuts: true };
        let (mut game, seeds) = match rng.below(10) {
            0 => skirmish(Size::NINE, 8 + rng.index(20), rng)
                .map(|game| (game.clone(), game.stones(Colour::White)))?,
            1..=3 => {
                let style = Style { room: 2 + rng.index(7), ..style };
                let (game, seeds) = sketch(Size::THIRTEEN, Colour::White, style, rng)?;
                (with_allies(&thinned(&game, rng)?, rng)?, seeds)
            }
            4 => sketch(Size::THIRTEEN, Colour::White, style, rng)?,
            _ => {
                let (game, seeds) = sketch(Size::THIRTEEN, Colour::White, style, rng)?;
                (thinned(&game, rng)?, seeds)
            }
        };
        for _ in 0..rng.below(3) * rng.below(4) {
            game = scuffle(&game, seeds, rng);
        }
        let frame = pose(&game, Colour::White, seeds, rng)?;
        let window = Window::about(frame.region | frame.target, game.size());
        let (mut arena, board) =
            (window.cells() <= 128).then(|| Arena::new(&game, &frame, window))?;
        arena.threats = [[0, 0], [2, 0], [0, 2], [2, 0], [0, 2]][rng.index(5)];
        Some(RandomFight { arena, board })
    }
}

/// The problem with a few stones taken away or added, which often leaves its idea deeper down.
pub(super) fn varied<const N: usize>(
    arena: &Arena<N>,
    mut board: Board<N>,
    rng: &mut Rng,
) -> Board<N> {
    (board.ko, board.last) = (PASS, PASS);
    let choose = |cells: Bits<N>, rng: &mut Rng| cells.cells().nth(rng.index(cells.len().max(1)));
    for _ in 0..1 + rng.below(2) {
        // Each side loses a stone, or one side moves a stone a little way.
        let side = rng.index(2);
        for side in [side, 1 - side].into_iter().take(1 + rng.index(2)) {
            let loose = (board.stones[side] & arena.region) - board.target.lowest();
            let Some(stone) = choose(loose, rng).map(Bits::of) else {
                continue;
            };
            (board.stones[side], board.target) = (board.stones[side] - stone, board.target - stone);
            let near = arena.grid.around(stone) | arena.grid.diagonal_to(stone)[0];
            if side == board.mover()
                && let Some(cell) = choose(near & arena.empty(&board), rng)
                && rng.below(3) == 0
                && !arena.is_suicide(&board, cell)
            {
                board = arena.play(&board, cell);
            }
        }
        if rng.below(3) == 0 {
            board = arena.play(&board, PASS);
        }
    }
    board
}

/// The position without some stones that have neighbours to spare. Composers waste none.
fn thinned(game: &Go, rng: &mut Rng) -> Option<Go> {
    let mut setup = Setup::new(game.size());
    for colour in Colour::BOTH {
        let (mut stones, zeal) = (game.stones(colour), 0.4 + 0.6 * rng.fraction());
        let mut points: Vec<_> = stones.iter().collect();
        rng.shuffle(&mut points);
        for point in points {
            let count = |points: &mut dyn Iterator<Item = Point>| {
                points.filter(|&at| stones.contains(at)).count()
            };
            let beside = count(&mut game.size().neighbours(point));
            let is_clumped = beside > 1 && count(&mut game.size().diagonals(point)) > 0;
            let chance = match height(point, game.size()) {
                _ if is_clumped => 0.8,
                0 => 0.7,
                1 => {
                    if colour == Colour::Black {
                        0.7
                    } else {
                        0.45
                    }
                }
                _ => 0.12 * beside as f64,
            };
            if rng.fraction() < chance * zeal {
                stones.remove(point);
            }
        }
        setup = setup.with_stones(colour, stones.iter());
    }
    setup.build().ok()
}

/// The position with White's stones around a part of Black's wall, to join or to race with.
fn with_allies(game: &Go, rng: &mut Rng) -> Option<Go> {
    let black = game.stones(Colour::Black);
    let last = black.iter().filter(|point| point.row() < 4).map(Point::column).max()?;
    let (mut column, lowest) = (last + rng.below(3) as u8, 1 + rng.below(2) as u8);
    let mut allies = PointSet::new();
    for row in lowest..=lowest + rng.below(4) as u8 {
        while Point::new(column, row).is_some_and(|point| game.stone_at(point).is_some()) {
            column += 1;
        }
        allies.insert(Point::new(column, row).filter(|_| column < 11)?);
        allies = allies | some(Point::new(column + 1, row)?.into(), 0.4, rng);
        column = (column + rng.below(4).min(2) as u8).saturating_sub(1 + rng.below(2) as u8);
    }
    let white = (game.stones(Colour::White) | allies) - black;
    let setup = Setup::new(game.size()).with_stones(Colour::Black, black.iter());
    setup.with_stones(Colour::White, white.iter()).build().ok()
}

/// The position with one more stone, of either colour, in contact near the group.
fn scuffle(game: &Go, group: PointSet, rng: &mut Rng) -> Go {
    let mut game = game.with_turn(Colour::BOTH[rng.index(2)]);
    let near = (0..3).fold(group, |near, _| grown(near, game.size().points()));
    let contact = game.stones(game.to_move().opponent()).neighbours() & game.empty_points() & near;
    let points: Vec<_> = contact.iter().filter(|point| point.row() > 0).collect();
    if let Some(&point) = rng.choose(&points) {
        game.play(Move::Place(point)).ok();
    }
    game
}

/// A random question about a position.
fn pose(game: &Go, defender: Colour, seeds: PointSet, rng: &mut Rng) -> Option<Frame> {
    let enclosure = Enclosure::new(game);
    // Now and then the stones at stake are some that the group itself has shut in.
    let captives = enclosure.groups(defender.opponent(), 8);
    let captive = rng.choose(&captives).filter(|group| group.stones.len() > 1 && rng.below(4) == 0);
    let (defender, seeds) = captive.map_or((defender, seeds), |group| (group.colour, group.stones));
    let own = game.stones(defender);
    let chains: Vec<_> = (seeds & own).flood(own).components().collect();
    let chain = *rng.choose(&chains)?;
    let largest = chains.iter().copied().max_by_key(|chain| chain.len())?;
    let group = enclosure.group_of(defender, seeds & own, 4);
    let area = enclosure.area(&group, [1, 2, 2, 2, 2][rng.index(5)]);
    // A group that is not shut in fights in an imagined box, which is like no problem.
    let is_shut_in = enclosure.outer(defender, 2).iter().all(|point| !largest.contains(point));
    let walled =
        |aim, target, rng: &mut Rng| enclosure.frame(&group, aim, target, area, rng.below(2) == 0);
    Some(match rng.below(40) {
        0 => Frame::open(game, defender, Aim::Link, chain | largest, area),
        1..=2 => {
            let colour = Colour::BOTH[rng.index(2)];
            let liberties = |chain: &PointSet| (chain.neighbours() & game.empty_points()).len();
            let weak: Vec<_> =
                game.stones(colour).components().filter(|chain| liberties(chain) <= 3).collect();
            let target = *rng.choose(&weak)?;
            let area = (0..5).fold(target, |area, _| grown(area, game.size().points()));
            Frame::open(
                game,
                colour,
                Aim::Chase { liberties: liberties(&target) as u8 + 2 },
                target,
                area,
            )
        }
        _ if !is_shut_in => return None,
        3..=8 => walled(Aim::Stones, chain | largest, rng),
        9..=12 => walled(Aim::Life, largest, rng),
        _ => walled(Aim::Life, group.stones, rng),
    })
}
