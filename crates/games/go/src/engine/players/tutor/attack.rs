//! The rules that go after the opponent's stones.

use parlour_core::Game;

use super::context::{Candidate, Chain, Context, candidates_for, liberties, surroundings};
use crate::rules::{Go, Move, Point};

/// A race is worth a move when the enemy chain has at most this many liberties.
const SHORT_OF_LIBERTIES: usize = 3;

fn starts_a_ko(context: &Context<'_>, point: Point) -> bool {
    context.own.after(point).is_some_and(|game| game.ko().is_some())
}

/// A capture that loses more stones straight back is left alone.
pub(super) fn capture(context: &Context<'_>) -> Vec<Candidate> {
    let pays = |chain: &Chain, point| {
        let loss = |game: Go| {
            if game.liberties(point).len() > 1 { 0 } else { game.chain(point).len() }
        };
        context.own.after(point).is_some_and(|game| loss(game) < chain.stones.len())
    };
    candidates_for(context.enemy.with_liberties(1), liberties, pays)
}

pub(super) fn take_ko(context: &Context<'_>) -> Vec<Candidate> {
    candidates_for(context.enemy.with_liberties(1), liberties, |_, point| {
        starts_a_ko(context, point)
    })
}

pub(super) fn snapback(context: &Context<'_>) -> Vec<Candidate> {
    let snaps = |chain: &Chain, point| {
        let Some((mut game, reply)) =
            context.own.after(point).zip((chain.liberties - point.into()).first())
        else {
            return false;
        };
        game.chain(point).len() == 1
            && game.liberties(point) == reply.into()
            && game.play(Move::Place(reply)).is_ok()
            && game.liberties(chain.anchor) == point.into()
            && game.check(point.into()).is_ok()
    };
    candidates_for(context.enemy.with_liberties(2), liberties, snaps)
}

pub(super) fn double_atari(context: &Context<'_>) -> Vec<Candidate> {
    context.enemy.double_ataris(&context.own)
}

pub(super) fn ladder(context: &Context<'_>) -> Vec<Candidate> {
    let catches = |chain: &Chain, point| {
        context.own.after(point).is_some_and(|game| game.is_laddered(chain.anchor))
    };
    candidates_for(context.enemy.with_liberties(2), liberties, catches)
}

/// After a net, each move near the chain leaves it to a ladder.
pub(super) fn net(context: &Context<'_>) -> Vec<Candidate> {
    let holds = |chain: &Chain, point| {
        let Some(game) = context.own.after(point).filter(|_| context.own.is_safe(point)) else {
            return false;
        };
        let guards = context.own.chains.iter().filter(|own| own.liberties.len() <= 2);
        let guards = guards.filter(|own| !(own.stones & chain.stones.neighbours()).is_empty());
        let tries = guards.fold(chain.liberties, |tries, own| tries | own.liberties);
        let mut escapes =
            tries.iter().map(Move::Place).filter(|&mv| game.check(mv).is_ok()).peekable();
        escapes.peek().is_some() && escapes.all(|mv| game.after(mv).is_laddered(chain.anchor))
    };
    let loose =
        context.enemy.with_liberties(2).filter(|chain| !context.own.game.is_laddered(chain.anchor));
    candidates_for(loose, |chain| surroundings(chain) - chain.liberties, holds)
}

pub(super) fn cut(context: &Context<'_>) -> Vec<Candidate> {
    context.enemy.cutting_points(&context.own)
}

pub(super) fn vital_point(context: &Context<'_>) -> Vec<Candidate> {
    context.enemy.vital_points()
}

pub(super) fn win_race(context: &Context<'_>) -> Vec<Candidate> {
    let is_racing = |enemy: &&Chain| {
        let is_rival = |own: &Chain| {
            (enemy.liberties.len()..=SHORT_OF_LIBERTIES + 1).contains(&own.liberties.len())
                && !(own.stones & enemy.stones.neighbours()).is_empty()
        };
        enemy.stones.len() > 1
            && enemy.liberties.len() <= SHORT_OF_LIBERTIES
            && context.own.chains.iter().any(is_rival)
    };
    let racing = context.enemy.chains.iter().filter(is_racing);
    let mut candidates = candidates_for(racing, liberties, |_, point| context.own.is_safe(point));
    // The liberty with most room behind it goes first.
    for candidate in &mut candidates {
        let room = context
            .game
            .size()
            .neighbours(candidate.point)
            .filter(|&at| context.game.stone_at(at).is_none());
        candidate.worth = 8 * candidate.worth + room.count();
    }
    candidates
}
