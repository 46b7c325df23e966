//! The laws that every game obeys, tested along random games.
//!
//! The bundled games pass these, and a game of your own can too:
//!
//! ```
//! # use parlour_core::{conformance, Notation, Observe, Result};
//! fn test_game<G: Notation + Observe>(start: &G) -> Result<()> {
//!     conformance::rules(start, 20)?;
//!     conformance::notation(start, 20)?;
//!     conformance::views(start, 20)
//! }
//! ```
//!
//! Each takes a start and a number of games, and is the same on every run.

mod encoding;

use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::ControlFlow;

pub use encoding::{encoding, symmetry};

use crate::{Error, Game, Notation, Observe, Outcome, Place, Result, Rng, Side};

/// Keeps games that can cycle from making the tests slow.
const LONGEST_GAME: u32 = 300;

/// How many of a position's moves get the costlier tests.
const MOVES_SAMPLED: usize = 6;

/// How many moves of earlier positions are tried in each.
const MOVES_REMEMBERED: usize = 64;

/// One position in so many has its sequences counted, to the depth at which there are about so many.
const BULK_INTERVAL: usize = 16;
const MOST_SEQUENCES: u64 = 3000;

/// Tests the methods of [`Game`] against each other.
///
/// # Errors
/// The first law broken, and the moves that lead there.
pub fn rules<G: Game>(start: &G, games: u32) -> Result<()> {
    let mut met = Vec::new();
    walk(start, games, |game, played, rng| {
        if played.len() % BULK_INTERVAL == 0 {
            bulk_laws(game, rng)?;
        }
        let moves = game.moves();
        listing_laws(game, &moves)?;
        met.extend(rng.choose(&moves));
        met.drain(..met.len().saturating_sub(MOVES_REMEMBERED));
        check_laws(game, &moves, &met)?;
        child_laws(game, &moves, rng)?;
        chance_laws(game, &moves, rng)
    })
}

/// Tests that positions and moves come back from their text.
///
/// # Errors
/// The first law broken, and the moves that lead there.
pub fn notation<G: Notation>(start: &G, games: u32) -> Result<()> {
    walk(start, games, |game, _, rng| {
        let text = game.to_text();
        law(!text.contains('\n'), "a position is one line")?;
        game.options().check_names(G::OPTIONS)?;
        let read = G::from_text(&text, &game.options())?;
        same(&read.to_text(), &text, "a position's text round-trips")?;
        same(&read.options(), &game.options(), "a position's options round-trip")?;
        same(&read.key(), &game.key(), "a position read back has the same key")?;
        // History, which the text leaves out, can only forbid moves.
        let kept = game.moves().into_iter().all(|mv| read.check(mv).is_ok());
        law(kept, "a position read back keeps its moves")?;
        for mv in sample(&game.moves(), rng) {
            let text = game.move_text(mv);
            law(text.split_whitespace().count() == 1, "a move is one word")?;
            for typed in [text.to_lowercase(), format!(" {} ", text.to_uppercase()), text] {
                same(&game.parse_move(&typed)?, &mv, "a move's text round-trips in any case")?;
            }
        }
        Ok(())
    })
}

/// Tests that a sample cannot be told from the real position by the side to move.
///
/// # Errors
/// The first law broken, and the moves that lead there.
pub fn views<G: Observe>(start: &G, games: u32) -> Result<()> {
    walk(start, games, |game, _, rng| {
        let sampled = G::sample(&game.view(), rng);
        same(&sampled.status(), &game.status(), "a sample has the same status")?;
        same(&sampled.moves(), &game.moves(), "a sample has the same moves")?;
        // Equal views give equal samples, so a view that leaks shows up here.
        let resample = |game: &G| G::sample(&game.view(), &mut rng.clone()).key();
        same(&resample(&sampled), &resample(game), "a sample has the same view")
    })
}

fn listing_laws<G: Game>(game: &G, moves: &[G::Move]) -> Result<()> {
    let status = game.status();
    law(moves.is_empty() == status.is_over(), "a game has moves exactly when it is not over")?;
    law(status.turn().is_none_or(|side| side == game.side()), "side agrees with status")?;
    let seated = |side: Side| side.index() < G::SIDES.len();
    let named = status.turn().or(status.outcome().and_then(Outcome::winner));
    law(named.is_none_or(seated), "status names only sides that the game has")?;
    law(moves.iter().collect::<HashSet<_>>().len() == moves.len(), "no move is listed twice")?;
    same(&game.count_moves(), &moves.len(), "count_moves counts the moves listed")?;
    let mut visits = 0;
    let first = game.visit_moves(|mv| {
        visits += 1;
        ControlFlow::Break(mv)
    });
    law(visits <= 1 && first.break_value() == moves.first().copied(), "a break stops the visit")
}

/// Moves met in other positions stand in for the illegal ones, which only the game could list.
fn check_laws<G: Game>(game: &G, moves: &[G::Move], met: &[G::Move]) -> Result<()> {
    for &mv in moves.iter().chain(met) {
        let (allowed, listed) = (game.check(mv).is_ok(), moves.contains(&mv));
        if allowed != listed {
            return Err(broken(&format!("check allows exactly the moves listed, but not {mv:?}")));
        }
    }
    Ok(())
}

fn child_laws<G: Game>(game: &G, moves: &[G::Move], rng: &mut Rng) -> Result<()> {
    let outline = |game: &G| (game.key(), game.status(), game.count_moves(), game.moves());
    let after = |mv| {
        let mut child = game.clone();
        child.play_unchecked(mv);
        outline(&child)
    };
    let sampled = sample(moves, rng);
    let mut lent = game.clone();
    for &mv in &sampled {
        let seen = lent.with_move_unchecked(mv, |child| outline(child));
        same(&seen, &after(mv), "with_move shows the position after the move")?;
        same(&outline(&lent), &outline(game), "with_move restores the position")?;
    }
    let mut visited = Vec::new();
    let stray = lent.visit_children(|mv, child| {
        visited.push(mv);
        let is_stray = sampled.contains(&mv) && outline(child) != after(mv);
        if is_stray { ControlFlow::Break(mv) } else { ControlFlow::Continue(()) }
    });
    same(&stray.break_value(), &None, "visit_children shows the position after each move")?;
    same(&visited.as_slice(), &moves, "visit_children visits the moves listed, in order")?;
    let _ = lent.visit_children(|_, _| ControlFlow::Break(()));
    same(&outline(&lent), &outline(game), "visit_children restores the position")
}

fn chance_laws<G: Game>(game: &G, moves: &[G::Move], rng: &mut Rng) -> Result<()> {
    let drawn = game.random_move(rng);
    law(drawn.map_or(moves.is_empty(), |mv| moves.contains(&mv)), "a random move is legal")?;
    let cap = rng.below(8);
    let again = game.playout(&mut rng.clone(), cap);
    let playout = game.playout(rng, cap);
    same(&playout, &again, "a playout depends on its chance alone")?;
    law(playout.moves <= cap, "a playout keeps to its cap")?;
    law(playout.outcome.is_some() || playout.moves == cap, "a playout goes on to its cap")
}

fn bulk_laws<G: Game>(game: &G, rng: &mut Rng) -> Result<()> {
    fn sequences<G: Game>(game: &mut G, depth: u8) -> u64 {
        let moves = game.moves().into_iter();
        match depth {
            1 => moves.len() as u64,
            _ => moves.map(|mv| game.with_move_unchecked(mv, |it| sequences(it, depth - 1))).sum(),
        }
    }
    let mut waived = game.clone();
    waived.waive_claims();
    for depth in 2..=8 {
        let Some(count) = waived.count_sequences(depth) else { continue };
        same(&count, &sequences(&mut waived, depth), "count_sequences counts the sequences")?;
        if count > MOST_SEQUENCES {
            break;
        }
    }
    let seed = rng.next_u64();
    if let [Some(first), Some(rest), Some(all)] =
        [0..2, 2..5, 0..5].map(|numbers| game.tally_playouts(numbers, seed))
    {
        same(&all.playouts, &5, "tally_playouts plays a game for each number")?;
        same(&(first + rest), &all, "a tallied game depends on its seed and number alone")?;
    }
    Ok(())
}

/// Tests each position of some random games, in which every legal move has the same chance.
#[doc(hidden)]
pub fn walk<G: Game>(
    start: &G,
    games: u32,
    mut test: impl FnMut(&G, &[G::Move], &mut Rng) -> Result<()>,
) -> Result<()> {
    for seed in 0..games {
        let mut rng = Rng::new(seed.into());
        let mut game = start.clone();
        let mut played = Vec::new();
        for _ in 0..=start.ply_limit().min(LONGEST_GAME) {
            test(&game, &played, &mut rng)
                .map_err(|error| error.at(Place::Part(format!("after {played:?}"))))?;
            let Some(&mv) = rng.choose(&game.moves()) else {
                break;
            };
            game.play_unchecked(mv);
            played.push(mv);
        }
    }
    Ok(())
}

#[doc(hidden)]
pub fn sample<M: Copy>(moves: &[M], rng: &mut Rng) -> Vec<M> {
    let mut moves = moves.to_vec();
    rng.shuffle(&mut moves);
    moves.truncate(MOVES_SAMPLED);
    moves
}

fn broken(statement: &str) -> Error {
    Error::new(format!("this law is broken: {statement}"))
}

#[doc(hidden)]
pub fn law(holds: bool, statement: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(broken(statement)) }
}

#[doc(hidden)]
pub fn same<T: PartialEq + Debug>(found: &T, wanted: &T, statement: &str) -> Result<()> {
    if found == wanted {
        return Ok(());
    }
    Err(broken(&format!("{statement} (found {found:?}, wanted {wanted:?})")))
}
