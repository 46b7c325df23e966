//! Checkers as numbers.

use std::sync::LazyLock;

use parlour_core::encode::Spaces;
use parlour_core::{Encode, Game};

use crate::rules::bitboard::squares;
use crate::rules::history::MOST_IDLE_PLIES;
use crate::rules::moves::Move;
use crate::rules::position::Checkers;
use crate::rules::square::{Colour, Square};

const SQUARES: usize = 32;
const PLANE: usize = 8 * 8;

static PATHS: LazyLock<Paths> = LazyLock::new(Paths::new);

/// Every step and every series of jumps that a king could make, numbered from the shortest.
///
/// A start and an end would not do as an action: two jumps can go round either side of a square.
struct Paths {
    /// Each path as Black's move, and as White's, for whom the board is turned round.
    moves: Vec<[Move; 2]>,
    /// A trie by the squares stood on. The 32 starts come first, and then the paths in order.
    longer: Vec<[u16; SQUARES]>,
}

impl Paths {
    fn new() -> Paths {
        let mut paths: Vec<Vec<Square>> = Square::all().map(|start| vec![start]).collect();
        let (mut moves, mut longer) = (Vec::new(), Vec::new());
        while let Some(path) = paths.get(longer.len()).cloned() {
            let mut children = [0; SQUARES];
            for (child, landing) in children.iter_mut().zip(Square::all()) {
                let path = [&path[..], &[landing]].concat();
                let turned: Vec<_> = path.iter().map(|&at| seen_by(Colour::White, at)).collect();
                if let (Ok(black), Ok(white)) = (Move::along(&path), Move::along(&turned)) {
                    *child = paths.len() as u16;
                    paths.push(path);
                    moves.push([black, white]);
                }
            }
            longer.push(children);
        }
        Paths { moves, longer }
    }
}

/// The square as it lies when this colour is at the bottom.
#[inline(always)]
fn seen_by(colour: Colour, square: Square) -> Square {
    match colour {
        Colour::Black => square,
        Colour::White => Square::new(33 - square.number()).unwrap_or(square),
    }
}

/// An action is a whole path, a step or a series of jumps, as the mover sees it from the bottom of
/// the board. Shorter paths come first, and then they are in the order of their squares' numbers.
///
/// | plane | holds |
/// |---|---|
/// | 0, 1 | The mover's men and kings |
/// | 2, 3 | The opponent's men and kings |
/// | 4 | Everywhere, the share of the forty idle moves that have been made |
///
/// Rows run from the mover's side. The earlier positions, which a draw by repetition asks about,
/// are not shown. A mirror would put the pieces on the light squares, so there is no symmetry.
impl Encode for Checkers {
    #[inline]
    fn spaces(&self) -> Spaces {
        Spaces { actions: PATHS.moves.len(), shape: [5, 8, 8] }
    }

    #[inline(always)]
    fn action_of(&self, mv: Move) -> usize {
        let index = |square| usize::from(seen_by(self.to_move(), square).number() - 1);
        let follow = |node: usize, to| usize::from(PATHS.longer[node][index(to)]);
        let node = match mv.is_jump() {
            true => mv.path().skip(1).fold(index(mv.from()), follow),
            false => follow(index(mv.from()), mv.to()),
        };
        node - SQUARES
    }

    #[inline]
    fn move_of(&self, action: usize) -> Option<Move> {
        let mv = PATHS.moves.get(action)?[self.side().index()];
        self.check(mv).is_ok().then_some(mv)
    }

    #[inline(always)]
    fn write_observation(game: &Checkers, cells: &mut [f32]) {
        let board = game.board.for_black();
        let (own, enemy) = (board.own, board.enemy);
        let (pieces, idle) = cells.split_at_mut(4 * PLANE);
        pieces.fill(0.0);
        let sets = [own.men(), own.kings, enemy.men(), enemy.kings];
        for (plane, set) in pieces.chunks_mut(PLANE).zip(sets) {
            for square in squares(set) {
                plane[usize::from(8 * square.rank() + square.file())] = 1.0;
            }
        }
        idle.fill(f32::from(game.history.len) / MOST_IDLE_PLIES as f32);
    }
}
