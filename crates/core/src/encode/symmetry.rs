//! Symmetries, as orders of cells and actions.

use super::spaces::Spaces;

/// A symmetry of a game, which makes one more training sample out of each.
///
/// Both lists say where to look in the original: cell `i` of the image is cell `cells[i]` of the
/// original, and a mask or a policy is read through `actions` in the same way.
///
/// ```
/// use parlour_core::encode::{Spaces, Symmetry};
///
/// // One row of three points, and a pass.
/// let spaces = Spaces { actions: 4, shape: [1, 1, 3] };
/// let mirror = Symmetry::of_points(spaces, &[2, 1, 0], |points, action| {
///     points.get(action).copied().unwrap_or(action)
/// });
/// assert_eq!(mirror.observation(&[1.0, 0.0, 0.0]), [0.0, 0.0, 1.0]);
/// assert_eq!(mirror.policy(&[0.7, 0.1, 0.0, 0.2]), [0.0, 0.1, 0.7, 0.2]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// For each cell of the image, the original's cell.
    pub cells: Vec<usize>,
    /// For each action of the image, the original's action.
    pub actions: Vec<usize>,
}

impl Symmetry {
    /// The symmetry that changes nothing.
    pub fn identity(spaces: Spaces) -> Symmetry {
        Symmetry { cells: (0..spaces.cells()).collect(), actions: (0..spaces.actions).collect() }
    }

    /// The symmetry that reads every plane through `points`. Given those, `action` tells what an
    /// action of the image was in the original.
    pub fn of_points(
        spaces: Spaces,
        points: &[usize],
        action: impl Fn(&[usize], usize) -> usize,
    ) -> Symmetry {
        let cell = |cell: usize| cell - cell % points.len() + points[cell % points.len()];
        Symmetry {
            cells: (0..spaces.cells()).map(cell).collect(),
            actions: (0..spaces.actions).map(|it| action(points, it)).collect(),
        }
    }

    /// The symmetries of a board, each made [of its points](Symmetry::of_points).
    ///
    /// Bit 0 of a symmetry's index reverses the columns, bit 1 reverses the rows, and bit 2 first
    /// swaps rows for columns. A board that is not square has only the first four.
    pub fn of_board(spaces: Spaces, action: impl Fn(&[usize], usize) -> usize) -> Vec<Symmetry> {
        let [_, rows, columns] = spaces.shape;
        let symmetry = |index: u8| {
            let original = |point: usize| {
                let (row, column) = (point / columns, point % columns);
                let column = [column, columns - 1 - column][usize::from(index & 1)];
                let row = [row, rows - 1 - row][usize::from(index >> 1 & 1)];
                [row * columns + column, column * columns + row][usize::from(index >> 2)]
            };
            let points: Vec<_> = (0..rows * columns).map(original).collect();
            Symmetry::of_points(spaces, &points, &action)
        };
        let count = if rows == columns { 8 } else { 4 };
        (0..count).map(symmetry).collect()
    }

    /// The symmetries [of a board](Symmetry::of_board) whose actions are `from * points + to`.
    pub fn of_board_with_pairs(spaces: Spaces) -> Vec<Symmetry> {
        Symmetry::of_board(spaces, |points, action| {
            let area = points.len();
            points[action / area] * area + points[action % area]
        })
    }

    /// The image of an observation.
    pub fn observation(&self, cells: &[f32]) -> Vec<f32> {
        self.cells.iter().map(|&cell| cells[cell]).collect()
    }

    /// The image of a mask, or of anything else that has an item for each action.
    pub fn policy<T: Copy>(&self, items: &[T]) -> Vec<T> {
        self.actions.iter().map(|&action| items[action]).collect()
    }
}
