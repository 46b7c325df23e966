//! The chance of a move that a solver has failed to decide.

use parlour_core::Verdict;

/// How often an undecided move of a solitaire turns out to win.
///
/// The first row is for a position that is proved won, and the second for one that is not. Column
/// *n* is for a move whose longest search failed after a number of nodes with *n* digits; the
/// first is for one that was never tried, and the last takes all longer searches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Undecided(pub [[f64; Undecided::COLUMNS]; 2]);

impl Undecided {
    /// The number of columns.
    pub const COLUMNS: usize = 6;

    /// For a game that has not been measured.
    pub const EVEN: Undecided = Undecided([[0.5; Undecided::COLUMNS]; 2]);

    /// The row and the column for a position with this verdict, and a search of so many nodes.
    pub fn cell(position: Verdict, nodes: u64) -> (usize, usize) {
        let digits = nodes.checked_ilog10().map_or(0, |log| log as usize + 1);
        (usize::from(position != Verdict::Win), digits.min(Undecided::COLUMNS - 1))
    }

    pub(crate) fn chance(&self, position: Verdict, nodes: u64) -> f64 {
        let (row, column) = Undecided::cell(position, nodes);
        self.0[row][column]
    }
}
