//! Games of the network against itself, as positions labelled with their chance of winning.

use parlour_checkers::{Checkers, Evaluation, Network};
use parlour_core::{Budget, Game, Rng, Verdict};
use parlour_search::AlphaBeta;

use super::float_net::chance;
use super::sample::Sample;

const MOST_RANDOM_OPENING_PLIES: u32 = 10;
const MOST_PLIES: usize = 180;

/// One move in this many is random, so that the network also learns what bad moves lead to.
const RANDOM_ONE_IN: u32 = 40;

/// A label blends the search of its position with this share of the next position's label.
const HINDSIGHT: f32 = 0.7;

/// Each ply fades a result toward a draw, so that a quick win is worth more than a slow one.
const PATIENCE: f32 = 0.998;

/// A position, the searched chance of its side to move, and whether the best move followed.
struct Ply {
    game: Checkers,
    /// A forced capture is not searched.
    chance: Option<f32>,
    is_followed: bool,
}

/// At least `count` samples, from games with `nodes` a move.
pub(super) fn samples(player: Evaluation, count: usize, nodes: u64, rng: &mut Rng) -> Vec<Sample> {
    let budget = Budget::new().with_nodes(nodes);
    let mut search = AlphaBeta::new(player);
    let mut samples = Vec::new();
    while samples.len() < count {
        let mut later = None;
        for ply in play(&mut search, &budget, rng).into_iter().rev() {
            let Some(chance) = ply.chance.or(later) else {
                continue;
            };
            let hindsight = later.filter(|_| ply.is_followed).unwrap_or(chance);
            let label = chance + HINDSIGHT * (hindsight - chance);
            later = Some(0.5 + PATIENCE * (0.5 - label));
            // The search never evaluates a position with a capture to make.
            if !ply.game.must_capture() {
                samples.push(Sample::new(&ply.game, label));
            }
        }
    }
    samples
}

fn play(search: &mut AlphaBeta<Evaluation>, budget: &Budget, rng: &mut Rng) -> Vec<Ply> {
    let mut game = Checkers::default();
    for _ in 0..2 + rng.below(MOST_RANDOM_OPENING_PLIES) {
        game.random_move(rng).inspect(|&mv| game.play_unchecked(mv));
    }
    let mut plies = Vec::new();
    while plies.len() < MOST_PLIES {
        if let [only] = game.moves()[..]
            && game.must_capture()
        {
            plies.push(Ply { game: game.clone(), chance: None, is_followed: true });
            game.play_unchecked(only);
            continue;
        }
        let analysis = search.analyse(&game, budget);
        let chance = match analysis.plies() {
            Some(plies) => 0.5 + 0.5 * analysis.score.signum() as f32 * PATIENCE.powi(plies as i32),
            None => chance(analysis.score as f32 / Network::SCORE_PER_LOGIT as f32),
        };
        let best = analysis.line.first().copied();
        let mv = if rng.below(RANDOM_ONE_IN) == 0 { game.random_move(rng) } else { best };
        plies.push(Ply { game: game.clone(), chance: Some(chance), is_followed: mv == best });
        match mv {
            Some(mv) if analysis.verdict == Verdict::Unknown => game.play_unchecked(mv),
            _ => break,
        }
    }
    plies
}
