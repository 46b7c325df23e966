//! Agreeing on the dead stones of a finished game.

use parlour::any::AnySession;
use parlour::{Budget, Ending, Result};

use crate::console::Console;
use crate::{interrupt, progress, words};

const HOW: &str =
    "Type points to mark their groups dead or alive, undo to play on, or done to score.";

/// Ends the game with the engine's proposal, as changed by the people playing. It answers `false`
/// if they would rather play on.
pub(super) fn settle(
    console: &mut Console,
    session: &mut dyn AnySession,
    seed: u64,
    budget: &Budget,
    may_mark: bool,
) -> Result<bool> {
    let spinner = progress::spinner("looking for dead stones");
    let proposal = session.propose_dead(seed, &budget.clone().with_cancel(interrupt::listen()));
    drop(spinner);
    session.end(Ending::Settled(proposal))?;
    show(console, session)?;
    if !may_mark {
        return Ok(true);
    }
    console.say(HOW)?;
    while let Some(line) = console.ask("dead> ")? {
        match line.to_lowercase().as_str() {
            "" | "done" | "quit" => break,
            "undo" => return Ok(false),
            "help" | "?" => console.say(HOW)?,
            points => {
                let mut points = points.split([' ', ',']).filter(|point| !point.is_empty());
                console.tolerate(points.try_for_each(|point| session.toggle_dead(point)))?;
                show(console, session)?;
            }
        }
    }
    Ok(true)
}

fn show(console: &Console, session: &dyn AnySession) -> Result<()> {
    let dead = session
        .settlement()
        .map(|settlement| settlement.dead)
        .unwrap_or_default();
    if dead.is_empty() {
        return console.say("No stone is marked dead.");
    }
    let picture = console.out.picture(&session.diagram(false));
    let dead = words::prose(&format!("Marked dead: {}", dead.join(" ")));
    console.say(format_args!("\n{picture}\n\n{dead}"))
}
