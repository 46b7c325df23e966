//! Counting move sequences: the standard test and benchmark of a move generator.

use std::ops::ControlFlow;

use crate::{Game, accelerated, map_on_threads};

/// Enough subtrees for each thread that the last to finish holds up little.
const SUBTREES_PER_THREAD: usize = 64;

/// No more subtrees than this are set up at once, which bounds their memory.
const MOST_SUBTREES: usize = 1 << 16;

/// Only this many plies are searched by the fast path, whose stack frames can be large.
const FAST_PLIES: u8 = 20;

/// The number of move sequences of exactly `depth` moves.
///
/// No hash table is used, the last move is counted rather than played, and
/// [claims are waived](Game::waive_claims). Up to depth 20 it allocates nothing of its own.
pub fn perft<G: Game>(game: &G, depth: u8) -> u64 {
    far_leaves(&mut without_claims(game), depth)
}

/// [`perft`] on up to `threads` threads.
pub fn perft_on_threads<G: Game>(game: &G, depth: u8, threads: usize) -> u64 {
    if threads <= 1 {
        return perft(game, depth);
    }
    let mut roots = vec![without_claims(game)];
    let mut depth = depth;
    while depth > 2
        && roots.len() < threads.saturating_mul(SUBTREES_PER_THREAD)
        && roots.iter().map(G::count_moves).sum::<usize>() <= MOST_SUBTREES
    {
        roots = roots.iter().flat_map(children).map(|(_, child)| child).collect();
        depth -= 1;
    }
    map_on_threads(roots.len(), threads, |index| perft(&roots[index], depth)).into_iter().sum()
}

/// [`perft`] split by the first move. It is empty at depth 0.
pub fn divide<G: Game>(game: &G, depth: u8, threads: usize) -> Vec<(G::Move, u64)> {
    let Some(rest) = depth.checked_sub(1) else {
        return Vec::new();
    };
    children(&without_claims(game))
        .into_iter()
        .map(|(mv, child)| (mv, perft_on_threads(&child, rest, threads)))
        .collect()
}

fn without_claims<G: Game>(game: &G) -> G {
    let mut game = game.clone();
    game.waive_claims();
    game
}

#[inline(never)]
fn children<G: Game>(game: &G) -> Vec<(G::Move, G)> {
    let after = |mv| {
        let mut child = game.clone();
        child.play_unchecked(mv);
        (mv, child)
    };
    game.moves().into_iter().map(after).collect()
}

/// [`leaves`] at any depth, with each ply's moves on the heap until the end is near.
#[inline(never)]
fn far_leaves<G: Game>(game: &mut G, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => game.count_moves() as u64,
        2..=FAST_PLIES => leaves(game, depth),
        _ => game
            .moves()
            .into_iter()
            .map(|mv| game.with_move_unchecked(mv, |child| far_leaves(child, depth - 1)))
            .sum(),
    }
}

/// The sequences of `depth` moves, which is at least two.
#[inline(always)]
fn leaves<G: Game>(game: &mut G, depth: u8) -> u64 {
    match game.count_sequences(depth) {
        Some(count) => count,
        // Nearly all the work is in the last two plies, so those are compiled as one function.
        None if depth == 2 => sum_over_children(
            game,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |child| child.count_moves() as u64,
        ),
        None => sum_over_children(
            game,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |child| leaves(child, depth - 1),
        ),
    }
}

#[inline(always)]
fn sum_over_children<G: Game>(game: &mut G, count: impl Fn(&mut G) -> u64) -> u64 {
    accelerated(
        #[inline(always)]
        move || {
            let mut total = 0;
            let _: ControlFlow<()> = game.visit_children(
                #[inline(always)]
                |_, child| {
                    total += count(child);
                    ControlFlow::Continue(())
                },
            );
            total
        },
    )
}
