//! The themes of life and death.

use super::motif::{Motif, counted};
use super::story::{Story, Turn, chains_by, with_stone};
use crate::problems::question::Goal;
use crate::{Colour, Go, Point, PointSet};

/// A larger eye space has no one vital point.
const LARGEST_EYE_SPACE: usize = 7;

/// An empty area of this size is the open board.
const OPEN_BOARD: usize = 16;

/// A chain with so many liberties is not about to be captured.
const STURDY: usize = 3;

/// The stones of a colour that belong to its surrounding wall: those with liberties to spare on
/// the open board, and those out of atari that are tied to them by diagonals.
fn wall(game: &Go, colour: Colour) -> PointSet {
    let (stones, empty) = (game.stones(colour) - game.in_atari(), game.empty_points());
    let open = empty.components().filter(|area| area.len() >= OPEN_BOARD);
    let open = open.fold(PointSet::new(), |all, area| all | area);
    let outer = (open.neighbours() & stones).flood(stones).components();
    let outer = outer.filter(|chain| (chain.neighbours() & empty).len() >= STURDY);
    let outer = outer.fold(PointSet::new(), |all, chain| all | chain);
    let is_tied = |&stone: &Point| {
        game.size().diagonals(stone).filter(|&it| outer.contains(it)).any(|friend| {
            let between = PointSet::from(stone).neighbours() & PointSet::from(friend).neighbours();
            !(between & empty).is_empty()
        })
    };
    (outer | (stones - outer).iter().filter(is_tied).collect()).flood(stones)
}

/// Whether stones of a colour lie all round an empty point.
fn is_surrounded(game: &Go, colour: Colour, point: Point) -> bool {
    game.stone_at(point).is_none()
        && game.size().neighbours(point).all(|it| game.stone_at(it) == Some(colour))
}

/// Whether a point looks like an eye of `owner`'s, but the other side's wall holds so many of its
/// diagonals that the chains around it will have to connect there.
pub(super) fn is_false_eye(game: &Go, owner: Colour, point: Point) -> bool {
    is_surrounded(game, owner, point) && chains_by(game, owner, point.into()).len() > 1 && {
        let (size, wall) = (game.size(), wall(game, owner.opponent()));
        size.diagonals(point).filter(|&it| wall.contains(it)).count()
            > usize::from(size.line(point) > 1)
    }
}

/// The learner makes an eye false, or takes the point that would make its own eye false.
pub(super) fn false_eye(story: &Story, turn: &Turn) -> Option<Motif> {
    let &Turn { point, before, after, learner, opponent, .. } = turn;
    let diagonals = || before.size().diagonals(point);
    let is_spoilt = |&eye: &Point| {
        is_false_eye(after, opponent, eye)
            && !is_false_eye(before, opponent, eye)
            && story.end().stone_at(point) == Some(learner)
    };
    if story.may_be(Goal::Kill)
        && let Some(eye) = diagonals().find(is_spoilt)
    {
        return Some(Motif::new("false-eye", format!("{point} makes the eye at {eye} false.")));
    }
    let is_guarded = |&eye: &Point| {
        is_surrounded(before, learner, eye)
            && !is_false_eye(before, learner, eye)
            && with_stone(before, opponent, point).is_some_and(|it| is_false_eye(&it, learner, eye))
    };
    let eye = diagonals().find(is_guarded).filter(|_| story.may_be(Goal::Live))?;
    Some(Motif::new("false-eye", format!("{point} keeps the eye at {eye} from being made false.")))
}

/// The first move takes the hub of a small eye space, or stands alone on the point with which the
/// opponent refutes other moves.
pub(super) fn vital_point(story: &Story, turn: &Turn) -> Option<Motif> {
    let &Turn { point, before, learner, opponent, .. } = turn;
    let owners = [(opponent, Goal::Kill), (learner, Goal::Live)];
    let owners =
        || owners.into_iter().filter(|it| turn.ply == 0 && story.may_be(it.1)).map(|it| it.0);
    let hub_of_space = |owner: Colour| {
        let space = PointSet::from(point).flood(before.size().points() - before.stones(owner));
        let links = |at: Point| (PointSet::from(at).neighbours() & space).len();
        let is_hub = || links(point) > 1 && space.iter().all(|other| links(other) <= links(point));
        (space.len() <= LARGEST_EYE_SPACE && is_hub()).then(|| {
            format!(
                "{point} is the vital point of an eye space of {}.",
                counted(space.len(), "point")
            )
        })
    };
    let placement = |owner: Colour| {
        let attackers = turn.beside(owner.opponent()) | turn.diagonal(owner.opponent());
        let is_inside = (attackers & wall(before, owner.opponent())).is_empty();
        let is_alone = turn.beside(learner).is_empty() && turn.captured().is_empty();
        (story.goal.is_some() && is_inside && is_alone && story.refutations.contains(point))
            .then(|| format!("{point} is the vital point, which {opponent} wants too."))
    };
    let sentence = owners().find_map(hub_of_space).or_else(|| owners().find_map(placement))?;
    Some(Motif::new("vital-point", sentence))
}

/// The attacker bends round the defender's stone from its own wall, on the first line.
pub(super) fn hane(story: &Story, turn: &Turn) -> Option<Motif> {
    let &Turn { point, before, after, learner, opponent, .. } = turn;
    let is_hane = story.goal == Some(Goal::Kill)
        && before.size().line(point) == 1
        && turn.beside(learner).is_empty()
        && after.liberties(point).len() > 1
        && !(turn.diagonal(learner) & turn.beside(opponent).neighbours() & wall(before, learner))
            .is_empty();
    is_hane.then(|| {
        Motif::new("hane", format!("The hane at {point} narrows the eye space from outside."))
    })
}

/// The defender's first move extends its group towards the wall, where the attacker would come in.
pub(super) fn eye_space(story: &Story, turn: &Turn) -> Option<Motif> {
    let &Turn { point, before, learner, opponent, .. } = turn;
    let is_block = story.goal == Some(Goal::Live)
        && turn.ply == 0
        && before.size().line(point) <= 2
        && story.refutations.contains(point)
        && turn.captured().is_empty()
        && chains_by(before, learner, point.into()).len() == 1
        && !((turn.beside(opponent) | turn.diagonal(opponent)) & wall(before, opponent)).is_empty();
    is_block.then(|| {
        Motif::new("eye-space", format!("{point} keeps {opponent} out of your eye space."))
    })
}

/// The line ends with two single eyes that the same chains surround.
pub(super) fn two_eyes(story: &Story) -> Option<Motif> {
    let (end, learner) = (story.end(), story.learner);
    let beside = end.stones(learner).neighbours() & end.empty_points();
    let eyes: PointSet =
        beside.iter().filter(|&point| is_surrounded(end, learner, point)).collect();
    let chains = |eye: Point| chains_by(end, learner, eye.into());
    let partner =
        |one: Point| Some((one, eyes.iter().find(|&it| it != one && chains(it) == chains(one))?));
    let (one, other) = eyes.iter().find_map(partner).filter(|_| story.goal == Some(Goal::Live))?;
    Some(Motif::new("two-eyes", format!("You have two eyes, at {one} and {other}.")))
}
