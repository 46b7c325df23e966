//! Four pieces on the small board, whose children are [trios](crate::rules::trio).
//!
//! The three captures of one piece leave the same three cells, and two of the three pieces where
//! they were. So the twelve conceivable children share most of their look-ups.

use std::ops::ControlFlow;

use crate::rules::small::Small;
use crate::rules::square::ones;
use crate::rules::trio::allowed;

/// A capture's number is four times the place of its mover among the cells, plus that of its prey.
pub(crate) struct Quartet {
    cells: [usize; 4],
    /// A bit for each legal capture.
    captures: u64,
    /// For each conceivable capture, the legal bits of the trio that it leaves.
    trios: [u32; 16],
}

impl Quartet {
    /// The quartet on a board that has exactly four pieces.
    #[inline(always)]
    pub(crate) fn on(board: &Small) -> Quartet {
        let mut quartet = Quartet { cells: board.first_cells(), captures: 0, trios: [0; 16] };
        // Written out, so that every place is a constant.
        quartet.add_captures(board, 0, [1, 2, 3]);
        quartet.add_captures(board, 1, [0, 2, 3]);
        quartet.add_captures(board, 2, [0, 1, 3]);
        quartet.add_captures(board, 3, [0, 1, 2]);
        quartet
    }

    #[inline(always)]
    fn add_captures(&mut self, board: &Small, mover: usize, [a, b, c]: [usize; 3]) {
        let cells = self.cells;
        let code = |place: usize| usize::from(board.code(cells[place]));
        let targets = u64::from(board.targets(cells[mover]));
        let allowed = allowed([cells[a], cells[b], cells[c]]);
        let [by_a, by_b, by_c] = [allowed[0][code(a)], allowed[1][code(b)], allowed[2][code(c)]];
        let children = [(a, by_b & by_c), (b, by_a & by_c), (c, by_a & by_b)];
        for (place, (prey, by_bystanders)) in children.into_iter().enumerate() {
            self.captures |= (targets >> cells[prey] & 1) << (4 * mover + prey);
            self.trios[4 * mover + prey] = allowed[place][code(mover)] & by_bystanders;
        }
    }

    /// Calls `visit` with the cells of each capture, and the legal bits of the trio that it leaves.
    #[inline(always)]
    pub(crate) fn visit_captures<B>(
        &self,
        mut visit: impl FnMut(usize, usize, u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for capture in ones(self.captures) {
            visit(self.cells[capture / 4 % 4], self.cells[capture % 4], self.trios[capture % 16])?;
        }
        ControlFlow::Continue(())
    }
}
