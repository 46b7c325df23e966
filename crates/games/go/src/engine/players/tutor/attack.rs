//! The rules that go after the opponent's stones.

use parlour_core::Game;

use super::study::{Chain, Idea, Study, ideas_for, liberties, surroundings};
use crate::{Go, Move, Point};

/// A race is worth a move when the enemy chain has at most this many liberties.
const SHORT_OF_LIBERTIES: usize = 3;

fn starts_a_ko(study: &Study<'_>, point: Point) -> bool {
    study
        .own
        .after(point)
        .is_some_and(|game| game.ko().is_some())
}

/// A capture that loses more stones straight back is left alone.
pub(super) fn capture(study: &Study<'_>) -> Vec<Idea> {
    let pays = |chain: &Chain, point| {
        let loss = |game: Go| {
            if game.liberties(point).len() > 1 {
                0
            } else {
                game.chain(point).len()
            }
        };
        study
            .own
            .after(point)
            .is_some_and(|game| loss(game) < chain.stones.len())
    };
    ideas_for(study.enemy.with_liberties(1), liberties, pays)
}

pub(super) fn take_ko(study: &Study<'_>) -> Vec<Idea> {
    ideas_for(study.enemy.with_liberties(1), liberties, |_, point| {
        starts_a_ko(study, point)
    })
}

pub(super) fn snapback(study: &Study<'_>) -> Vec<Idea> {
    let snaps = |chain: &Chain, point| {
        let Some((mut game, reply)) = study
            .own
            .after(point)
            .zip((chain.liberties - point.into()).first())
        else {
            return false;
        };
        game.chain(point).len() == 1
            && game.liberties(point) == reply.into()
            && game.play(Move::Place(reply)).is_ok()
            && game.liberties(chain.anchor) == point.into()
            && game.check(point.into()).is_ok()
    };
    ideas_for(study.enemy.with_liberties(2), liberties, snaps)
}

pub(super) fn double_atari(study: &Study<'_>) -> Vec<Idea> {
    study.enemy.double_ataris(&study.own)
}

pub(super) fn ladder(study: &Study<'_>) -> Vec<Idea> {
    let catches = |chain: &Chain, point| {
        study
            .own
            .after(point)
            .is_some_and(|game| game.is_laddered(chain.anchor))
    };
    ideas_for(study.enemy.with_liberties(2), liberties, catches)
}

/// After a net, each move near the chain leaves it to a ladder.
pub(super) fn net(study: &Study<'_>) -> Vec<Idea> {
    let holds = |chain: &Chain, point| {
        let Some(game) = study.own.after(point).filter(|_| study.own.is_safe(point)) else {
            return false;
        };
        let guards = study
            .own
            .chains
            .iter()
            .filter(|own| own.liberties.len() <= 2);
        let guards = guards.filter(|own| !(own.stones & chain.stones.neighbours()).is_empty());
        let tries = guards.fold(chain.liberties, |tries, own| tries | own.liberties);
        let mut escapes = tries
            .iter()
            .map(Move::Place)
            .filter(|&mv| game.check(mv).is_ok())
            .peekable();
        escapes.peek().is_some() && escapes.all(|mv| game.after(mv).is_laddered(chain.anchor))
    };
    let loose = study
        .enemy
        .with_liberties(2)
        .filter(|chain| !study.own.game.is_laddered(chain.anchor));
    ideas_for(loose, |chain| surroundings(chain) - chain.liberties, holds)
}

pub(super) fn cut(study: &Study<'_>) -> Vec<Idea> {
    study.enemy.cutting_points(&study.own)
}

pub(super) fn vital_point(study: &Study<'_>) -> Vec<Idea> {
    study.enemy.vital_points()
}

pub(super) fn win_race(study: &Study<'_>) -> Vec<Idea> {
    let is_racing = |enemy: &&Chain| {
        let is_rival = |own: &Chain| {
            (enemy.liberties.len()..=SHORT_OF_LIBERTIES + 1).contains(&own.liberties.len())
                && !(own.stones & enemy.stones.neighbours()).is_empty()
        };
        enemy.stones.len() > 1
            && enemy.liberties.len() <= SHORT_OF_LIBERTIES
            && study.own.chains.iter().any(is_rival)
    };
    let racing = study.enemy.chains.iter().filter(is_racing);
    let mut ideas = ideas_for(racing, liberties, |_, point| study.own.is_safe(point));
    // The liberty with most room behind it goes first.
    for idea in &mut ideas {
        let room = study
            .game
            .size()
            .neighbours(idea.point)
            .filter(|&at| study.game.stone_at(at).is_none());
        idea.worth = 8 * idea.worth + room.count();
    }
    ideas
}
