//! The rules that keep the tutor's own stones alive.

use super::context::{Candidate, Chain, Context, candidates_for, liberties, surroundings};
use crate::rules::{Point, PointSet};

/// Whether no series of ataris catches the chain after a move at `point`.
fn saves(context: &Context<'_>, chain: &Chain, point: Point) -> bool {
    context.own.after(point).is_some_and(|game| !game.is_laddered(chain.anchor))
}

fn joins_a_friend(context: &Context<'_>, point: Point) -> bool {
    context.own.touching(point).count() > 1
}

pub(super) fn capture_attacker(context: &Context<'_>) -> Vec<Candidate> {
    let captures = |chain: &Chain| -> PointSet {
        let touches = |enemy: &&Chain| !(enemy.stones & chain.stones.neighbours()).is_empty();
        context
            .enemy
            .with_liberties(1)
            .filter(touches)
            .flat_map(|enemy| enemy.liberties.iter())
            .collect()
    };
    candidates_for(context.own.with_liberties(1), captures, |chain, point| {
        saves(context, chain, point)
    })
}

pub(super) fn connect_from_atari(context: &Context<'_>) -> Vec<Candidate> {
    let connects =
        |chain: &Chain, point| joins_a_friend(context, point) && saves(context, chain, point);
    candidates_for(context.own.with_liberties(1), liberties, connects)
}

pub(super) fn extend_from_atari(context: &Context<'_>) -> Vec<Candidate> {
    candidates_for(context.own.with_liberties(1), liberties, |chain, point| {
        saves(context, chain, point)
    })
}

pub(super) fn avoid_ladder(context: &Context<'_>) -> Vec<Candidate> {
    let is_threatened = |chain: &&Chain| context.enemy.game.is_laddered(chain.anchor);
    let defends = |chain: &Chain, point| context.own.is_safe(point) && saves(context, chain, point);
    let threatened = context.own.with_liberties(2).filter(is_threatened);
    let mut candidates = candidates_for(threatened, surroundings, defends);
    // Among defences of the same stones, the one that gains most liberties is the plainest.
    for candidate in &mut candidates {
        let after = context.own.after(candidate.point).zip(candidate.stones.first());
        candidate.worth =
            8 * candidate.worth + after.map_or(0, |(game, at)| game.liberties(at).len().min(7));
    }
    candidates
}

pub(super) fn prevent_double_atari(context: &Context<'_>) -> Vec<Candidate> {
    let mut candidates = context.own.double_ataris(&context.enemy);
    candidates.retain(|candidate| context.own.is_safe(candidate.point));
    candidates
}

pub(super) fn connect(context: &Context<'_>) -> Vec<Candidate> {
    let mut candidates = context.own.cutting_points(&context.enemy);
    candidates.retain(|candidate| context.own.is_safe(candidate.point));
    candidates
}

pub(super) fn make_two_eyes(context: &Context<'_>) -> Vec<Candidate> {
    context.own.vital_points()
}
