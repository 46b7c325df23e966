//! Ranking moves by alpha-beta search: several principal variations at once.

use std::cmp::Reverse;

use parlour_core::{Analyser, Budget, Game, Meter, Query, RankedMove, Ranking, Result, Verdict};

use super::negamax::{Negamax, Value};
use super::scores::{WON, is_decisive};
use super::{AlphaBeta, Analysis, Evaluator};
use crate::limits::NODES_FOR_A_MOVE;
use crate::without_claims;

/// An [`Analyser`] of two-player games, by [`AlphaBeta`] search.
///
/// The moves asked for get exact scores, and the others are only shown to be no better. It stops
/// once all that were asked for are proved, and keeps its table from call to call.
///
/// ```
/// use parlour_core::{Analyser, Budget, Verdict};
/// use parlour_search::{Blind, Ranker};
/// # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
/// # use toys::*;
///
/// let ranking = Ranker::new(Blind, 100.0).analyse(&Nim::new(8), &Budget::new())?;
/// let results: Vec<_> = ranking.moves.iter().map(|ranked| (ranked.mv, ranked.verdict)).collect();
/// assert_eq!(results, [(2, Verdict::Win), (1, Verdict::Loss)]);
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Ranker<E> {
    search: AlphaBeta<E>,
    scale: f64,
}

/// A move of the root, as the last finished depth left it.
#[derive(Clone, Copy)]
struct RootMove<M> {
    mv: M,
    value: Option<Value>,
    /// Whether the value is exact, rather than an upper bound.
    is_exact: bool,
}

impl<M> RootMove<M> {
    fn verdict(&self) -> Verdict {
        match self.value.map_or(Verdict::Unknown, Value::verdict) {
            verdict if self.is_exact || verdict == Verdict::Loss => verdict,
            _ => Verdict::Unknown,
        }
    }

    fn cannot_win(&self) -> bool {
        self.verdict() == Verdict::Loss
            || (self.value).is_some_and(|value| value.score <= 0 && value.is_final_at(0))
    }
}

impl<E> Ranker<E> {
    /// An analyser for which a score of *s* is a chance of 1 / (1 + exp(−*s* / `scale`)).
    pub fn new(evaluator: E, scale: f64) -> Ranker<E> {
        Ranker { search: AlphaBeta::new(evaluator), scale }
    }

    /// Forgets the earlier searches. Do so before going on to a game with other rules.
    pub fn forget(&mut self) {
        self.search.forget();
    }

    fn ranking<G: Game>(
        &self,
        game: &G,
        moves: &[RootMove<G::Move>],
        query: &Query<G::Move>,
        depth: u32,
        nodes: u64,
    ) -> Ranking<G::Move> {
        let rank = |root: &RootMove<G::Move>| {
            let found = Analysis {
                verdict: root.verdict(),
                score: root.value.map_or(0, |value| value.score),
                depth,
                line: Vec::new(),
                nodes,
                is_quickest: false,
            };
            let ranked = match found.verdict {
                Verdict::Unknown => {
                    let odds_against = (-f64::from(found.score) / self.scale).exp();
                    RankedMove::estimated(root.mv, 1.0 / (1.0 + odds_against))
                }
                verdict => RankedMove::proved(root.mv, verdict).with_plies(found.plies()),
            };
            let line = self.search.expected_line(game, Some(root.mv), &found);
            ranked.followed_by(line.into_iter().skip(1))
        };
        let asked = asked_for(moves, query).map(rank).collect();
        let mut ranking = Ranking::new(asked, moves.len(), nodes);
        ranking.verdict = verdict_of(moves);
        ranking.facts = ranking.facts.with("depth", u64::from(depth));
        ranking
    }
}

fn asked_for<'a, M: Copy + PartialEq>(
    moves: &'a [RootMove<M>],
    query: &'a Query<M>,
) -> impl Iterator<Item = &'a RootMove<M>> {
    let is_asked = |&(rank, root): &(usize, &RootMove<M>)| {
        rank < query.top.max(1) || query.also == Some(root.mv)
    };
    moves.iter().enumerate().filter(is_asked).map(|(_, root)| root)
}

/// What is proved of a position whose moves are sorted.
fn verdict_of<M>(moves: &[RootMove<M>]) -> Verdict {
    match moves[0].verdict() {
        Verdict::Draw if !moves.iter().all(RootMove::cannot_win) => Verdict::Unknown,
        verdict => verdict,
    }
}

/// Searches every move to one depth, and sorts them.
fn search_moves<G: Game, E: Evaluator<G>>(
    search: &mut Negamax<'_, G, E>,
    game: &G,
    mut moves: Vec<RootMove<G::Move>>,
    query: &Query<G::Move>,
    depth: u32,
) -> Option<Vec<RootMove<G::Move>>> {
    let (mut game, top) = (game.clone(), query.top.clamp(1, moves.len()));
    // Threads share their table, so they gain most by starting on different moves.
    let helped = search.thread % top;
    moves[..top].rotate_left(helped);
    let mut scores: Vec<i32> = Vec::new();
    for root in &mut moves {
        let is_settled = root.is_exact
            && (root.value).is_some_and(|value| is_decisive(value.score) || value.is_final_at(0));
        if !is_settled {
            let bar = scores.get(top - 1).filter(|_| query.also != Some(root.mv));
            let alpha = bar.copied().unwrap_or(-WON);
            let value = search.root_move(&mut game, root.mv, depth, alpha)?;
            (root.value, root.is_exact) = (Some(value), value.score > alpha);
        }
        if let Some(value) = root.value.filter(|_| root.is_exact) {
            scores.insert(scores.partition_point(|&score| score >= value.score), value.score);
        }
    }
    moves.sort_by_key(|root| Reverse((root.value.map(|value| value.score), root.is_exact)));
    Some(moves)
}

impl<G: Game, E: Evaluator<G>> Analyser<G> for Ranker<E> {
    fn analyse_with(
        &mut self,
        game: &G,
        query: &Query<G::Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<G::Move>),
    ) -> Result<Ranking<G::Move>> {
        if let Some(ranking) = Ranking::if_over(game) {
            return Ok(ranking);
        }
        let (game, budget) = (&without_claims(game), &budget.or_nodes(NODES_FOR_A_MOVE));
        let unsearched = |mv| RootMove { mv, value: None, is_exact: false };
        let mut moves: Vec<_> = game.moves().into_iter().map(unsearched).collect();
        let mut meter = Meter::new(budget);
        let mut workers = self.search.begin::<G>(budget);
        let mut ranking = self.ranking(game, &moves, query, 0, 0);
        for depth in 1..=self.search.deepest::<G>() {
            self.search.grow::<G>(&mut workers, &meter, budget);
            let (found, _) = self.search.on_all_threads(&mut workers, &mut meter, |search| {
                search_moves(search, game, moves.clone(), query, depth)
            });
            let Some(found) = found else { break };
            moves = found;
            ranking = self.ranking(game, &moves, query, depth, meter.nodes());
            progress(&ranking);
            if ranking.verdict != Verdict::Unknown
                && asked_for(&moves, query).all(|root| root.verdict() != Verdict::Unknown)
            {
                break;
            }
        }
        ranking.nodes = meter.nodes();
        Ok(ranking)
    }
}
