//! The interface of position editors.

use parlour_core::{Result, Side};
use parlour_diagram::Diagram;

/// A position that is being set up by hand, and so need not be possible yet.
pub trait Draft: Send {
    /// The words that [`place`](Draft::place) takes for a piece.
    fn pieces(&self) -> &'static [&'static str];

    /// Puts a piece on a square, in place of whatever is there. Either letter case will do.
    ///
    /// # Errors
    /// There is no such piece or square.
    fn place(&mut self, piece: &str, square: &str) -> Result<()>;

    /// Empties a square.
    ///
    /// # Errors
    /// There is no such square.
    fn remove(&mut self, square: &str) -> Result<()>;

    /// Chooses who starts.
    fn set_side(&mut self, _side: Side) {}

    /// A picture of what is set up.
    fn diagram(&self) -> Diagram;

    /// The [text](parlour_core::Notation::to_text) of the position.
    ///
    /// # Errors
    /// Why it is not a possible position.
    fn position(&self) -> Result<String>;
}
