//! Sentences about a game, for any front end. A solitaire's name no side and no opponent.

use parlour_core::{Outcome, Result, Side, Status, Verdict};
use parlour_kit::Ending;

use crate::any::AnySession;

/// Whether the game has only one side.
pub fn is_solitaire(session: &dyn AnySession) -> bool {
    session.side_name(Side::Second).is_empty()
}

/// A side's name at the start of a sentence.
pub fn side(session: &dyn AnySession, side: Side) -> String {
    let mut letters = session.side_name(side).chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Whose turn it is, or how the game ended, after any score on a line of its own.
pub fn status(session: &dyn AnySession) -> String {
    let is_solitaire = is_solitaire(session);
    let result = match session.status() {
        Status::Turn(_) if is_solitaire => return "Your move.".to_owned(),
        Status::Turn(mover) => return format!("{} to move.", side(session, mover)),
        Status::Over(Outcome::Won(_)) if is_solitaire => "The game is won.".to_owned(),
        Status::Over(Outcome::Won(winner)) => format!("{} wins.", side(session, winner)),
        Status::Over(Outcome::Drawn) => "The game is drawn.".to_owned(),
        Status::Over(Outcome::Lost) => "The game is lost.".to_owned(),
    };
    match (session.ending(), session.settlement()) {
        (Some(Ending::Resigned(_)), _) if is_solitaire => "The game is given up.".to_owned(),
        (Some(Ending::Resigned(loser)), _) => {
            format!("{} resigns. {result}", side(session, *loser))
        }
        (_, Some(settlement)) => format!("{}\n{result}", settlement.summary),
        _ => result,
    }
}

/// A move that is about to be played, with the number of one that follows `plies` others.
///
/// # Errors
/// It is not a legal move.
pub fn announcement(session: &dyn AnySession, plies: usize, mv: &str) -> Result<String> {
    let (number, narration) = (session.move_number(plies), session.narrate(mv)?);
    Ok(match session.status().turn() {
        Some(mover) if !is_solitaire(session) => {
            format!("{number} {} plays {narration}.", side(session, mover))
        }
        _ => format!("{number} {narration}."),
    })
}

/// What a solver's verdict means for the side to move.
pub fn outlook(session: &dyn AnySession, verdict: Verdict) -> &'static str {
    match (verdict, is_solitaire(session)) {
        (Verdict::Win, _) => "It can still be won.",
        (Verdict::Draw, false) => "With best play it is a draw.",
        (Verdict::Loss, false) => "It can no longer be won against best play.",
        (Verdict::Draw | Verdict::Loss, true) => "It can no longer be won.",
        (Verdict::Unknown, _) => "The solver cannot tell in the time that it has.",
    }
}
