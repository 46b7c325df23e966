//! The comments of generated problems.

use parlour_core::Game;

use crate::problems::enclosure::height;
use crate::problems::question::{Assumptions, Goal};
use crate::{Colour, Go, Move, Point, PointSet};

/// What the learner reads first.
pub(super) fn task(question: &Assumptions, learner: Colour) -> String {
    let (opponent, stones) = (learner.opponent(), name(question.target));
    match question.goal {
        Goal::Capture => format!("Capture {opponent}'s {stones}."),
        Goal::Escape => format!("Save your {stones}."),
        Goal::Connect => "Join your stones.".to_owned(),
        Goal::Cut => format!("Keep {opponent}'s stones apart."),
        Goal::Kill => format!("Find the one move that keeps {opponent} from making two eyes."),
        Goal::Live => "Find the one move that keeps your group alive.".to_owned(),
    }
}

/// What the learner reads at the end of a right line.
pub(super) fn praise(start: &Go, question: &Assumptions, line: &[Move], is_ko: bool) -> String {
    let opponent = start.to_move().opponent();
    let result = match question.goal {
        _ if is_ko => "It is a ko, which is the best there is.".to_owned(),
        Goal::Capture => format!("{opponent} cannot get away."),
        Goal::Escape => "Your stones are safe.".to_owned(),
        Goal::Connect => "Your stones cannot be cut apart.".to_owned(),
        Goal::Cut => format!("{opponent} cannot connect."),
        Goal::Kill => format!("{opponent} cannot make two eyes."),
        Goal::Live => "Your group lives.".to_owned(),
    };
    let Some(point) = line.first().and_then(|mv| mv.point()) else {
        return result;
    };
    let sacrifice = if is_sacrifice(start, line) {
        " A sacrifice is the key."
    } else {
        ""
    };
    format!(
        "{point} {}.{sacrifice} {result}",
        idea(start, question, point)
    )
}

/// What the learner reads at the end of a wrong line.
pub(super) fn blame(
    question: &Assumptions,
    opponent: Colour,
    reply: Option<Move>,
    is_ko: bool,
) -> String {
    let result = match question.goal {
        _ if is_ko => "gets a ko. You can do better",
        Goal::Capture => "gets away",
        Goal::Escape => "catches your stones",
        Goal::Connect => "cuts",
        Goal::Cut => "connects",
        Goal::Kill => "lives",
        Goal::Live => "kills the group",
    };
    match reply {
        Some(reply) => format!("{opponent} plays {reply} and {result}."),
        None => format!("{opponent} need not even answer, and {result}."),
    }
}

/// Whether the opponent captures any of the learner's stones along a line.
pub(super) fn is_sacrifice(start: &Go, line: &[Move]) -> bool {
    let (mut game, opponent) = (start.clone(), start.to_move().opponent());
    line.iter().all(|&mv| game.play(mv).is_ok())
        && game.prisoners(opponent) > start.prisoners(opponent)
}

/// The kind of move that a stone at `point` is.
fn idea(start: &Go, question: &Assumptions, point: Point) -> &'static str {
    let (learner, size, mut after) = (start.to_move(), start.size(), start.clone());
    after.play(Move::Place(point)).ok();
    let beside: PointSet = size.neighbours(point).collect();
    let (own, other) = (
        beside & start.stones(learner),
        beside & start.stones(learner.opponent()),
    );
    let is_diagonal_to_own = size
        .diagonals(point)
        .any(|at| start.stone_at(at) == Some(learner));
    let is_attack = question.goal.defender(learner) != learner;
    let is_on_edge = height(point, size) == 0;
    match () {
        () if after.prisoners(learner) > start.prisoners(learner) => "captures",
        () if after.liberties(point).len() == 1 => {
            "is a throw-in: a stone given up to spoil the shape"
        }
        () if !(after.in_atari() & other).is_empty() => "is the right atari",
        () if own.flood(start.stones(learner)).components().count() > 1 => "connects",
        () if question.goal == Goal::Capture && (other & question.target).is_empty() => {
            "blocks the way out from a distance"
        }
        () if question.goal == Goal::Capture => "takes the liberty that matters",
        () if question.goal == Goal::Escape && !(own & question.target).is_empty() => {
            "extends the right way"
        }
        () if question.goal == Goal::Escape => "helps from a distance",
        () if own.is_empty() && is_diagonal_to_own && !other.is_empty() && is_attack => {
            "shrinks the eye space from outside"
        }
        () if own.is_empty() && is_attack => {
            "is the vital point, where the defender would like to play"
        }
        () if !own.is_empty() && is_on_edge && is_attack => {
            "reaches down to the edge, and spoils an eye"
        }
        () if is_attack => "pushes in, and spoils an eye",
        () if after.eyes(learner).len() > start.eyes(learner).len() => {
            "makes one eye, and leaves room for another"
        }
        () if !own.is_empty() && !other.is_empty() => "blocks, and keeps the eye space large",
        () => "is the vital point of the eye space",
    }
}

fn name(stones: PointSet) -> String {
    let first = stones.first().map(String::from).unwrap_or_default();
    format!(
        "{} at {first}",
        if stones.len() == 1 { "stone" } else { "stones" }
    )
}
