//! The themes of capturing.

use super::eyes::is_false_eye;
use super::motif::{Motif, counted};
use super::story::{Story, Turn, chains_by, with_stone};
use crate::{Go, Point, PointSet};

/// A chase is a ladder once the stones have run so many times.
const RUNGS: usize = 3;

/// A lone stone that can be captured at once. It is a snapback if its captors are then captured,
/// and a throw-in if they are left with a false eye or fewer liberties.
pub(super) fn sacrifice(turn: &Turn) -> Option<Motif> {
    let &Turn { point, before, after, learner, opponent, .. } = turn;
    let liberties = after.liberties(point);
    if liberties.len() > 1 || !turn.beside(learner).is_empty() || !turn.captured().is_empty() {
        return None;
    }
    let capture = liberties.first()?;
    let taken = with_stone(after, opponent, capture)?;
    let (captors, left) = (taken.chain(capture).len(), taken.liberties(capture).len());
    if left == 1 && captors > 1 && taken.liberties(capture).contains(point) {
        let stones = counted(captors, "stone");
        return Some(Motif::new(
            "snapback",
            format!(
                "{point} sets up a snapback: if {opponent} captures at {capture}, you play {point} again and take {stones}."
            ),
        ));
    }
    let is_shorter = |stone| taken.liberties(stone).len() < before.liberties(stone).len();
    let effect = match () {
        () if taken.ko().is_some() => "starts a ko",
        () if is_false_eye(&taken, opponent, point) => "makes only a false eye",
        () if turn.beside(opponent).iter().any(is_shorter) => "costs a liberty",
        () => return None,
    };
    Some(Motif::new(
        "throw-in",
        format!("{point} is a throw-in: to capture it at {capture} {effect}."),
    ))
}

/// A stone that does not touch a chain with two liberties, and stops it from running out by either.
pub(super) fn net(turn: &Turn) -> Option<Motif> {
    let &Turn { point, before, after, learner, opponent, .. } = turn;
    let around = PointSet::from(point).neighbours() & after.empty_points();
    let can_run = |game: &Go, stone: Point| {
        let weak =
            chains_by(game, learner, game.chain(stone)).into_iter().map(|it| game.liberties(it));
        let ways = weak.filter(|it| it.len() == 1).fold(game.liberties(stone), |all, it| all | it);
        ways.iter()
            .filter_map(|way| with_stone(game, opponent, way))
            .any(|it| !it.is_laddered(stone))
    };
    let is_netted = |&stone: &Point| {
        let liberties = before.liberties(stone);
        liberties.len() == 2
            && liberties == after.liberties(stone)
            && liberties.iter().all(|liberty| after.size().line(liberty) > 1)
            && can_run(before, stone)
            && !can_run(after, stone)
    };
    let stone = chains_by(after, opponent, around).into_iter().find(is_netted)?;
    let stones = if after.chain(stone).len() == 1 { "stone" } else { "stones" };
    Some(Motif::new(
        "net",
        format!("{point} is a net: the {stones} at {stone} cannot run out either way."),
    ))
}

/// Ataris from alternate sides, which the stones run from in a zigzag until they are caught.
pub(super) fn ladder(story: &Story, turn: &Turn) -> Option<Motif> {
    let is_ladder = |&prey: &Point| {
        let run = |turn: Turn| {
            let liberties = turn.after.liberties(prey);
            story.stone(turn.ply + 1).filter(|&run| liberties == run.into())
        };
        let runs: Vec<_> =
            story.turns().skip_while(|it| it.ply < turn.ply).map_while(run).collect();
        let is_bend = |three: &[Point]| {
            three[0].row().abs_diff(three[2].row()) == 1
                && three[0].column().abs_diff(three[2].column()) == 1
        };
        runs.len() >= RUNGS && runs.windows(3).any(is_bend) && turn.after.is_laddered(prey)
    };
    let prey = turn.beside(turn.opponent).iter().find(is_ladder)?;
    let point = turn.point;
    Some(Motif::new(
        "ladder",
        format!("{point} starts a ladder: the chain at {prey} is in atari however far it runs."),
    ))
}

pub(super) fn double_atari(turn: &Turn) -> Option<Motif> {
    let &Turn { point, after, opponent, .. } = turn;
    let mut chains = chains_by(after, opponent, point.into());
    chains.retain(|&stone| after.liberties(stone).len() == 1);
    let [one, other, ..] = chains[..] else { return None };
    (after.liberties(point).len() > 1 && after.liberties(one) != after.liberties(other)).then(
        || Motif::new("double-atari", format!("{point} is a double atari, on {one} and {other}.")),
    )
}

/// The opponent cannot connect a chain in atari, or cannot give atari from either side, without
/// putting its own stones in atari.
pub(super) fn shortage_of_liberties(turn: &Turn) -> Option<Motif> {
    let &Turn { point, before, after, learner, opponent, .. } = turn;
    // The stones that the opponent would put in atari, or smother, by playing on a point.
    let at_risk = |game: &Go, at: Point| match with_stone(game, opponent, at) {
        Some(next)
            if next.liberties(at).len() > 1 || next.stones(learner) != game.stones(learner) =>
        {
            0
        }
        Some(next) => next.chain(at).len(),
        None if game.ko() == Some(at) => 0,
        None => PointSet::from(at).flood(game.stones(opponent) | at.into()).len(),
    };
    let connection = |stone: Point| {
        let liberty =
            after.liberties(stone).first().filter(|_| after.liberties(stone).len() == 1)?;
        let joins = chains_by(after, opponent, liberty.into()).len() > 1;
        (joins && at_risk(after, liberty) > 2).then(|| {
            format!("After {point}, {opponent} is too short of liberties to connect at {liberty}.")
        })
    };
    let is_unapproachable = |game: &Go, stone: Point| {
        let liberties = game.liberties(stone);
        liberties.len() == 2 && liberties.iter().all(|liberty| at_risk(game, liberty) > 2)
    };
    let approach = |stone: Point| {
        let was_so = stone != point && is_unapproachable(before, stone);
        let [one, other] = after.liberties(stone).iter().collect::<Vec<_>>().try_into().ok()?;
        let is_legal = |at| with_stone(after, opponent, at).is_some();
        (is_unapproachable(after, stone) && !was_so && is_legal(one) && is_legal(other)).then(|| {
            format!(
                "After {point}, {opponent} is short of liberties: both {one} and {other} would be self-atari."
            )
        })
    };
    let enemies = chains_by(after, opponent, point.into());
    let their_chains = enemies.iter().fold(PointSet::new(), |all, &it| all | after.chain(it));
    let friends = chains_by(after, learner, their_chains);
    let sentence = enemies
        .into_iter()
        .find_map(connection)
        .or_else(|| friends.into_iter().find_map(approach))?;
    Some(Motif::new("shortage-of-liberties", sentence))
}

pub(super) fn capture(turn: &Turn) -> Option<Motif> {
    let count = turn.captured().len();
    (count > 0).then(|| {
        Motif::new("capture", format!("{} captures {}.", turn.point, counted(count, "stone")))
    })
}
