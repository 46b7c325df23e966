//! Playing fights out against itself.

use std::sync::Arc;

use parlour_core::{Budget, Meter, Rng};

use super::random_fights::{RandomFight, varied};
use super::samples::{Notes, Sample};
use crate::problems::local_search::board::{Board, PASS};
use crate::problems::local_search::fight::Fight;
use crate::problems::local_search::puct::Puct;
use crate::problems::network::Net;

/// The nodes for a line's proofs, beside those for one of its moves.
pub(super) const PROOF_SHARE: u64 = 4;

/// Far more than any one search of the training needs.
pub(super) const SEARCH_MEMORY: usize = 1 << 30;

/// The fights with a surprise in them that are gathered before any is varied.
const FEWEST_SURPRISES: usize = 50;

/// Searches `count` random fights, with about `nodes` for each move.
///
/// Clever moves are rare in random fights, so it varies those that had one.
pub fn play_random_fights(net: &Arc<Net>, count: usize, nodes: u64, rng: &mut Rng) -> Vec<Sample> {
    let (mut samples, mut surprises) = (Vec::new(), Vec::<RandomFight>::new());
    for _ in 0..count {
        let known = rng
            .choose(&surprises)
            .filter(|_| surprises.len() > FEWEST_SURPRISES && rng.below(5) < 3);
        let plies = if known.is_some() { 12 } else { 30 };
        let RandomFight { arena, board } = match known {
            Some(known) => {
                RandomFight { board: varied(&known.arena, known.board, rng), ..known.clone() }
            }
            None => RandomFight::draw(rng),
        };
        let (mut fight, mut puct) = (Fight::new(arena, net.clone()), Puct::new(SEARCH_MEMORY));
        let line =
            play_out(&mut fight, &mut puct, board, Playout { plies, nodes, winner: None }, rng);
        let mut notes = Notes { samples: &mut samples, surprise: None, rng };
        notes.review(&mut fight, &puct);
        let searched = notes.surprise.take();
        notes.prove(&fight, &line, &mut meter(nodes * PROOF_SHARE));
        for (_, board) in searched.into_iter().chain(notes.surprise) {
            surprises.push(RandomFight { arena: fight.arena.clone(), board });
        }
    }
    samples
}

pub(super) fn meter(nodes: u64) -> Meter {
    Meter::new(&Budget::new().with_nodes(nodes))
}

/// How a fight is played out.
#[derive(Clone, Copy)]
pub(super) struct Playout {
    pub(super) plies: usize,
    /// The nodes for a move that is in doubt.
    pub(super) nodes: u64,
    /// The side that a book says must win. It searches harder where it sees no way.
    pub(super) winner: Option<usize>,
}

/// The plies in which a book's word on the winner is still likely to hold.
const PLIES_ON_TRUST: usize = 6;

/// Plays a fight, in which the side that is far ahead passes, to keep it in the balance. Gives the
/// positions.
pub(super) fn play_out<const N: usize>(
    fight: &mut Fight<N>,
    puct: &mut Puct<N>,
    mut board: Board<N>,
    Playout { plies, nodes, winner }: Playout,
    rng: &mut Rng,
) -> Vec<Board<N>> {
    let (mut passes, mut line) = (0, Vec::new());
    for ply in 0..plies {
        let root = puct.search(fight, board, &mut meter(nodes / 12));
        let passed = fight.arena.play(&board, PASS);
        let is_far_ahead = puct.nodes[root].chance > 0.9 && passes < plies / 5 && {
            let idle = puct.search(fight, passed, &mut meter(nodes / 24));
            puct.nodes[idle].chance < 0.4 || rng.below(4) == 0
        };
        // An answer is likelier to be overlooked than a threat.
        if (0.08..0.85).contains(&puct.nodes[root].chance) || rng.below(12) == 0 {
            puct.search(fight, board, &mut meter(nodes));
        }
        let must_win = winner == Some(board.mover()) && passes == 0 && ply < PLIES_ON_TRUST;
        if must_win && puct.nodes[root].chance < 0.5 {
            puct.search(fight, board, &mut meter(2 * nodes));
        }
        let root = &puct.nodes[root];
        let is_open = !root.is_final && (passes < plies / 5 || (0.02..0.98).contains(&root.chance));
        let Some(cell) = puct.best(root, |cell| cell != PASS).filter(|_| is_open) else {
            break;
        };
        passes += usize::from(is_far_ahead);
        line.push(board);
        board = if is_far_ahead { passed } else { fight.arena.play(&board, cell) };
    }
    // What the later searches found out is carried back to the earlier positions.
    for &earlier in line.iter().rev() {
        let root = puct.search(fight, earlier, &mut meter(0));
        let more = puct.nodes[root].visits.min(nodes as f32) as u64 / 3;
        puct.search(fight, earlier, &mut meter(more));
    }
    line
}
