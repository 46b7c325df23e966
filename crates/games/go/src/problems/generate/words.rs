//! The comments of generated problems.

use parlour_core::Game;

use crate::problems::question::{Assumptions, Goal};
use crate::problems::teaching::Story;
use crate::{Colour, Go, Move, PointSet};

/// What the learner reads first.
pub(super) fn task(question: &Assumptions, learner: Colour, is_ko: bool) -> String {
    let (opponent, stones) = (learner.opponent(), name(question.target));
    match question.goal {
        _ if is_ko => "It cannot be done outright. Find the move that makes it a ko.".to_owned(),
        Goal::Capture => format!("Capture {opponent}'s {stones}."),
        Goal::Escape => format!("Save your {stones}."),
        Goal::Connect => "Join your stones.".to_owned(),
        Goal::Cut => format!("Keep {opponent}'s stones apart."),
        Goal::Kill => format!("Find the one move that kills {opponent}'s group."),
        Goal::Live => "Find the one move that keeps your group alive.".to_owned(),
    }
}

/// What the learner reads at the end of a right line.
pub(super) fn praise(story: &Story, goal: Goal, opponent: Colour, is_ko: bool) -> String {
    let result = match goal {
        _ if is_ko => "It is a ko, which is the best there is.".to_owned(),
        Goal::Capture => format!("{opponent} cannot get away."),
        Goal::Escape => "Your stones get away.".to_owned(),
        Goal::Connect => "Your stones cannot be cut apart.".to_owned(),
        Goal::Cut => format!("{opponent} cannot connect."),
        Goal::Kill => format!("{opponent}'s group is dead."),
        Goal::Live => "Your group lives.".to_owned(),
    };
    format!("{} {result}", story.explanation()).trim_start().to_owned()
}

/// What the learner reads at the end of a wrong line.
pub(super) fn blame(
    question: &Assumptions,
    opponent: Colour,
    reply: Option<Move>,
    is_ko: bool,
) -> String {
    let (deed, state) = match question.goal {
        _ if is_ko => ("gets a ko. You can do better", "it is a ko. You can do better"),
        Goal::Capture => ("gets away", "the stones are safe"),
        Goal::Escape => ("catches your stones", "your stones are caught"),
        Goal::Connect => ("cuts", "your stones are cut apart"),
        Goal::Cut => ("connects", "the stones are connected"),
        Goal::Kill => ("lives", "the group is alive"),
        Goal::Live => ("kills the group", "your group is dead"),
    };
    match reply {
        Some(reply) => format!("{opponent} plays {reply} and {deed}."),
        None => format!("{opponent} need not even answer: {state}."),
    }
}

/// Whether the opponent captures any of the learner's stones along a line.
pub(super) fn is_sacrifice(start: &Go, line: &[Move]) -> bool {
    let (mut game, opponent) = (start.clone(), start.to_move().opponent());
    line.iter().all(|&mv| game.play(mv).is_ok())
        && game.prisoners(opponent) > start.prisoners(opponent)
}

fn name(stones: PointSet) -> String {
    let first = stones.first().map(String::from).unwrap_or_default();
    format!("{} at {first}", if stones.len() == 1 { "stone" } else { "stones" })
}
