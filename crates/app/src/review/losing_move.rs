//! Finding where a solitaire was lost.

use parlour_core::{Budget, Meter, Result, Verdict};
use serde::Serialize;

use crate::any::{AnySession, AnySolver};
use crate::phrases;

/// The move before which a solitaire could be won, and after which it could not.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct LosingMove {
    /// Its number, from 1.
    pub ply: usize,
    /// The move, in the game's notation.
    #[serde(rename = "move")]
    pub mv: String,
    /// A move that would have won in its place.
    pub best: String,
}

impl LosingMove {
    /// The same in a sentence.
    ///
    /// # Errors
    /// The session is not the one that it was found in.
    pub fn blame(&self, session: &dyn AnySession) -> Result<String> {
        let mut before = session.fork();
        before.go_to_ply(self.ply - 1)?;
        let (ply, played, best) =
            (self.ply, before.show_move(&self.mv)?, before.show_move(&self.best)?);
        Ok(format!("It was lost at move {ply}, {played}, where {best} would have won."))
    }
}

/// The move that lost a solitaire which is known to be lost now. There is none in a game for two,
/// if it was lost from the start, or if the budget, which is for all the solving together, runs out.
///
/// # Errors
/// The solver is of another game.
pub fn losing_move(
    session: &dyn AnySession,
    solver: &mut dyn AnySolver,
    budget: &Budget,
) -> Result<Option<LosingMove>> {
    if !phrases::is_solitaire(session) {
        return Ok(None);
    }
    let (mut cursor, mut meter) = (session.fork(), Meter::new(budget));
    // A lost solitaire stays lost, so the move can be found by halving.
    let (mut lost, mut unsolved, mut won) = (session.plies(), 0, None);
    while unsolved < lost {
        let ply = usize::midpoint(unsolved, lost - 1);
        cursor.go_to_ply(ply)?;
        let solution = solver.solve(&*cursor, &meter.remaining())?;
        meter.charge(solution.nodes);
        match solution.verdict {
            Verdict::Win => (unsolved, won) = (ply + 1, solution.best),
            Verdict::Loss | Verdict::Draw => lost = ply,
            Verdict::Unknown => return Ok(None),
        }
    }
    Ok(won.map(|best| LosingMove { ply: lost, mv: session.history().swap_remove(lost - 1), best }))
}
