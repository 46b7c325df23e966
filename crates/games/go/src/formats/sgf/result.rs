//! How a game ended: `RE`, and the dead stones.

use parlour_core::text::one_line;
use parlour_core::{Error, Outcome, Result};
use parlour_kit::{Ending, GameTree, NodeId, Step};

use super::private::Private;
use crate::rules::{Colour, Go, Point, PointSet, Score};

/// The ending that a value of `RE` declares.
pub(super) fn declared(result: &str) -> Option<Ending> {
    let result = result.trim().to_ascii_lowercase();
    if matches!(result.as_str(), "0" | "draw" | "jigo") {
        return Some(Ending::Declared(Outcome::Drawn));
    }
    let (winner, how) = result.split_once('+')?;
    let winner: Colour = winner.parse().ok()?;
    Some(match how.trim_start().starts_with('r') {
        true => Ending::Resigned(winner.opponent().into()),
        false => Ending::Declared(Outcome::Won(winner.into())),
    })
}

/// Whether `result` gives the winner of this count, and its margin.
fn states(result: &str, score: &Score) -> bool {
    result.split_once('+').is_some_and(|(winner, margin)| {
        winner.parse().ok() == Some(score.winner()) && margin.trim().parse() == Ok(score.margin())
    })
}

/// The ending of a game that stopped at `end`. A result that the count does not bear out stands.
pub(super) fn ending(
    end: &Go,
    result: Option<&str>,
    private: &Private,
    [black, white]: [PointSet; 2],
) -> Option<Ending> {
    let declared = result.and_then(declared);
    // Dead stones are those that stand in the other side's marked territory.
    let dead = match private.get("dead") {
        Some(names) => Some(names.split(' ').filter_map(|name| name.parse().ok()).collect()),
        None if end.state.is_over() => {
            Some((black & end.stones(Colour::White)) | (white & end.stones(Colour::Black)))
                .filter(|dead| !dead.is_empty())
        }
        None => return declared,
    };
    let Ok(score) = end.score(dead.unwrap_or_default().iter()) else {
        return declared;
    };
    let is_own_tie = private.get("tie").is_some() && score.margin() == 0.0;
    if !is_own_tie && result.is_some_and(|result| !states(result, &score)) {
        return declared;
    }
    dead.map(|_| Ending::Settled(score.dead().iter().map(String::from).collect()))
}

/// Ends a variation as the `XP` of its last node says. `RE` is only for the main line.
pub(super) fn end_variation(tree: &mut GameTree<Go>, last: NodeId, end: &Go) {
    let private = Private::of(&tree[last].notes);
    if let Some(result) = private.get("result")
        && let Some(ending) = ending(end, Some(result), &private, Default::default())
    {
        tree.add_unchecked(last, Step::End(ending));
    }
}

/// The count, if that is what ended the game.
pub(super) fn count(end: &Go, ending: Option<&Ending>) -> Result<Option<Score>> {
    let dead = match ending {
        Some(Ending::Settled(names)) => names.as_slice(),
        None if end.state.is_over() => &[],
        _ => return Ok(None),
    };
    let points: Result<Vec<Point>> = dead.iter().map(|name| name.parse()).collect();
    end.score(points?).map(Some).map_err(Error::new)
}

/// The value of `RE`, with what it cannot say put in `private`. The `stated` one may say more, but
/// is stale if the game has changed.
pub(super) fn text(
    ending: Option<&Ending>,
    score: Option<Score>,
    stated: Option<&str>,
    private: &mut Private,
) -> String {
    let initial = |side| Colour::from(side).initial();
    if let (Some(Ending::Settled(_)), Some(score)) = (ending, score) {
        let dead = score.dead();
        private.set("dead", if dead.is_empty() { "none".to_owned() } else { dead.to_string() });
    }
    let still_holds = |stated: &&str| {
        declared(stated).as_ref() == ending || score.is_some_and(|score| states(stated, &score))
    };
    match (stated.filter(still_holds), score, ending) {
        (Some(stated), ..) => one_line(stated),
        (_, Some(score), _) => {
            // To other programs `0` is a draw, and to these rules a win for White.
            private.set("tie", if score.margin() == 0.0 { "white" } else { "" });
            score.result()
        }
        (.., Some(Ending::Resigned(side))) => format!("{}+R", initial(side.opponent())),
        (.., Some(Ending::Declared(Outcome::Won(side)))) => format!("{}+", initial(*side)),
        (.., Some(Ending::Declared(Outcome::Drawn))) => "0".to_owned(),
        _ => String::new(),
    }
}
