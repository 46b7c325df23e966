//! The 3×3 shapes that call for a move at their centre: hanes, cuts and blocks.
//!
//! The idea and the families of shapes are from Gelly, Wang, Munos and Teytaud's MoGo.

use std::sync::LazyLock;

use crate::rules::playout::board::{BLACK, Board, Cell, EDGE, EMPTY, STONE, WHITE};

/// Rows from the top. `X` and `O` are stones of opposite colours, `x` and `o` anything but that
/// stone, `.` is empty, `#` off the board and `?` anything. A shape holds in every orientation,
/// in both colourings and for both sides.
const SHAPES: [[&str; 3]; 13] = [
    // Hanes: enclosing, with no cut, bending round, and next to a diagonal contact.
    ["XOX", "...", "???"],
    ["XO.", "...", "?.?"],
    ["XO?", "X..", "x.?"],
    [".O.", "X..", "..."],
    // Cuts: unprotected, after a peep, and pushing through.
    ["XO?", "O.o", "?o?"],
    ["XO?", "O.X", "???"],
    ["?X?", "O.O", "ooo"],
    ["OX?", "o.O", "???"],
    // On the edge: chasing, blocking a cut, blocking a link, descending and cutting.
    ["X.?", "O.?", "###"],
    ["OX?", "X.O", "###"],
    ["?X?", "x.O", "###"],
    ["?XO", "x.x", "###"],
    ["?OX", "X.O", "###"],
];

/// The eight cells round a point, clockwise from the top left, as places in a shape.
const RING: [(usize, usize); 8] = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)];

/// One bit for each [`code`].
pub(super) struct Patterns([u64; 1 << 10]);

pub(super) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let mut patterns = Patterns([0; 1 << 10]);
    for (shape, x) in SHAPES.iter().flat_map(|shape| [(shape, BLACK), (shape, WHITE)]) {
        let mut ring = RING.map(|(row, column)| allowed(shape[row].as_bytes()[column], x));
        for turn in 0..8 {
            ring.rotate_left(2);
            if turn == 4 {
                ring[1..].reverse();
            }
            patterns.add(ring, 0);
        }
    }
    patterns
});

fn allowed(symbol: u8, x: Cell) -> Cell {
    const ANY: Cell = STONE | EMPTY | EDGE;
    match symbol {
        b'X' => x,
        b'O' => x ^ STONE,
        b'x' => ANY ^ x,
        b'o' => ANY ^ x ^ STONE,
        b'.' => EMPTY,
        b'#' => EDGE,
        _ => ANY,
    }
}

/// Two bits for what each cell holds.
#[inline(always)]
fn code(ring: [Cell; 8]) -> usize {
    ring.iter().fold(0, |code, cell| code << 2 | cell.leading_zeros() as usize & 3)
}

impl Patterns {
    /// Adds every ring that `ring` allows, whose first `fixed` cells allow one thing each.
    fn add(&mut self, ring: [Cell; 8], fixed: usize) {
        if fixed == ring.len() {
            self.0[code(ring) / 64] |= 1 << (code(ring) % 64);
            return;
        }
        for kind in [BLACK, WHITE, EMPTY, EDGE].into_iter().filter(|kind| ring[fixed] & kind != 0) {
            let mut chosen = ring;
            chosen[fixed] = kind;
            self.add(chosen, fixed + 1);
        }
    }

    #[inline(always)]
    pub(super) fn matches<const CELLS: usize>(&self, board: &Board<CELLS>, at: usize) -> bool {
        let [south, west, east, north] = board.cells(Board::<CELLS>::neighbours(at));
        let [sw, se, nw, ne] = board.cells(Board::<CELLS>::diagonals(at));
        let code = code([nw, north, ne, east, se, south, sw, west]);
        self.0[code / 64] >> (code % 64) & 1 == 1
    }
}
