//! The rules that keep the tutor's own stones alive.

use super::study::{Chain, Idea, Study, ideas_for, liberties, surroundings};
use crate::{Point, PointSet};

/// Whether no series of ataris catches the chain after a move at `point`.
fn saves(study: &Study<'_>, chain: &Chain, point: Point) -> bool {
    study
        .own
        .after(point)
        .is_some_and(|game| !game.is_laddered(chain.anchor))
}

fn joins_a_friend(study: &Study<'_>, point: Point) -> bool {
    study.own.touching(point).count() > 1
}

pub(super) fn capture_attacker(study: &Study<'_>) -> Vec<Idea> {
    let captures = |chain: &Chain| -> PointSet {
        let touches = |enemy: &&Chain| !(enemy.stones & chain.stones.neighbours()).is_empty();
        study
            .enemy
            .with_liberties(1)
            .filter(touches)
            .flat_map(|enemy| enemy.liberties.iter())
            .collect()
    };
    ideas_for(study.own.with_liberties(1), captures, |chain, point| {
        saves(study, chain, point)
    })
}

pub(super) fn connect_from_atari(study: &Study<'_>) -> Vec<Idea> {
    let connects =
        |chain: &Chain, point| joins_a_friend(study, point) && saves(study, chain, point);
    ideas_for(study.own.with_liberties(1), liberties, connects)
}

pub(super) fn extend_from_atari(study: &Study<'_>) -> Vec<Idea> {
    ideas_for(study.own.with_liberties(1), liberties, |chain, point| {
        saves(study, chain, point)
    })
}

pub(super) fn avoid_ladder(study: &Study<'_>) -> Vec<Idea> {
    let is_threatened = |chain: &&Chain| study.enemy.game.is_laddered(chain.anchor);
    let defends = |chain: &Chain, point| study.own.is_safe(point) && saves(study, chain, point);
    let threatened = study.own.with_liberties(2).filter(is_threatened);
    let mut ideas = ideas_for(threatened, surroundings, defends);
    // Among defences of the same stones, the one that gains most liberties is the plainest.
    for idea in &mut ideas {
        let after = study.own.after(idea.point).zip(idea.stones.first());
        idea.worth = 8 * idea.worth + after.map_or(0, |(game, at)| game.liberties(at).len().min(7));
    }
    ideas
}

pub(super) fn prevent_double_atari(study: &Study<'_>) -> Vec<Idea> {
    let mut ideas = study.own.double_ataris(&study.enemy);
    ideas.retain(|idea| study.own.is_safe(idea.point));
    ideas
}

pub(super) fn connect(study: &Study<'_>) -> Vec<Idea> {
    let mut ideas = study.own.cutting_points(&study.enemy);
    ideas.retain(|idea| study.own.is_safe(idea.point));
    ideas
}

pub(super) fn make_two_eyes(study: &Study<'_>) -> Vec<Idea> {
    study.own.vital_points()
}
