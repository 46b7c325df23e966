//! Ranking moves by the tree search of the `best` player.

use std::cmp::Reverse;
use std::fmt;

use parlour_core::{Analyser, Budget, Facts, Game, Meter, Query, RankedMove, Ranking, Result, Rng};

use super::players::{Forest, MoveStats, Passing, dead_stones, passing};
use crate::rules::{Go, Move, Score};

/// With no limit, a position gets about this many moves of playouts: some 10,000 playouts on 9×9.
const DEFAULT_WORK: u64 = 800_000;

/// Rounds double from the first number of playouts, up to about a tenth of a second's work.
const FIRST_ROUND: u64 = 32;
const WORK_OF_A_ROUND: u64 = 160_000;

/// A move's results are drawn towards those of the whole search, as if by so many playouts.
const PRIOR_PLAYOUTS: f64 = 8.0;

/// What the log odds of the playouts are multiplied by, on an empty board and on one that is half
/// full. `lab go chances` measures them.
const SHARPNESS: [f64; 2] = [1.0, 2.2];

/// The chance that a count names the winner whom the players would agree on.
const COUNT_CONFIDENCE: f64 = 0.99;

/// Ranks moves by Monte Carlo tree search. A node of its [`Budget`] is one playout.
///
/// Half of the playouts search freely, to find the moves worth asking about. The rest even out the
/// work on those, so that their chances compare. Every chance is an estimate, since a game of Go
/// ends by agreement.
///
/// ```
/// use parlour_core::{Analyser, Budget};
/// use parlour_go::{Go, GoAnalyser};
///
/// // White's three stones are in atari, and so are Black's two on the edge.
/// let game: Go = "...../OOXXX/XXOOO/.OXX./..... b".parse()?;
/// let ranking = GoAnalyser::new(1).analyse(&game, &Budget::new().with_nodes(2000))?;
/// assert_eq!(ranking.moves[0].mv.to_string(), "E2");
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct GoAnalyser {
    rng: Rng,
    forest: Forest,
}

impl fmt::Debug for GoAnalyser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoAnalyser").finish_non_exhaustive()
    }
}

impl GoAnalyser {
    /// An analyser whose answers depend on the seed, the positions shown to it and the budget.
    pub fn new(seed: u64) -> GoAnalyser {
        GoAnalyser { rng: Rng::new(seed), forest: Forest::default() }
    }

    /// Judges a move that the tree leaves out, such as one that fills an eye or ends the game.
    fn search_after(&mut self, game: &Go, mv: Move, meter: &mut Meter) -> RankedMove<Move> {
        let (after, mut forest) = (game.after(mv), Forest::default());
        if after.state.is_over() {
            return counted_pass(game, &mut self.rng, meter);
        }
        forest.plant(&after, true, &meter.remaining());
        forest.grow(&[], &mut self.rng, meter);
        let stats = forest.stats();
        let reply = stats.iter().max_by_key(|it| it.playouts).map(|it| it.mv);
        RankedMove::estimated(mv, calibrated(1.0 - mean(&stats), game))
            .followed_by(reply.filter(|&reply| after.check(reply).is_ok()))
            .with_nodes(meter.nodes())
    }

    /// The `top` moves that the free search favours, and `also` if the tree has it.
    fn candidates(&self, query: &Query<Move>) -> Vec<MoveStats> {
        let mut stats = self.forest.stats();
        stats.sort_by(|a, b| b.chance().total_cmp(&a.chance()));
        stats.sort_by_key(|it| Reverse(it.free_playouts));
        let is_wanted =
            |(rank, it): &(usize, MoveStats)| *rank < query.top.max(1) || query.also == Some(it.mv);
        stats.into_iter().enumerate().filter(is_wanted).map(|(_, it)| it).collect()
    }

    fn estimates(&self, game: &Go, query: &Query<Move>) -> Vec<RankedMove<Move>> {
        let prior_wins = PRIOR_PLAYOUTS * mean(&self.forest.stats());
        let estimate = |it: MoveStats| {
            let share = (it.wins + prior_wins) / (it.playouts as f64 + PRIOR_PLAYOUTS);
            RankedMove::estimated(it.mv, calibrated(share, game))
                .followed_by(legal_after(game, it.mv, self.forest.line_after(it.mv)))
                .with_nodes(it.playouts)
        };
        self.candidates(query).into_iter().map(estimate).collect()
    }
}

impl Analyser<Go> for GoAnalyser {
    fn analyse_with(
        &mut self,
        game: &Go,
        query: &Query<Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<Move>),
    ) -> Result<Ranking<Move>> {
        if game.state.is_over() {
            return Ok(finished(game, &mut self.rng, budget));
        }
        let area = game.size().area().max(81) as u64;
        let mut meter = Meter::new(&budget.or_nodes(DEFAULT_WORK / area));
        let passing =
            meter.within(&meter.remaining().share(8), |meter| passing(game, &mut self.rng, meter));
        // The tree plays on after two passes, so it cannot judge one that ends the game.
        self.forest.plant(game, passing == Passing::Possible && game.passes() == 0, budget);
        let settled = (passing == Passing::Right).then(|| {
            meter.within(&meter.remaining().share(4), |meter| {
                counted_pass(game, &mut self.rng, meter)
            })
        });
        let stats = self.forest.stats();
        let is_listed = |mv: Move| match mv {
            Move::Pass if settled.is_some() => true,
            Move::Pass if game.passes() > 0 => false,
            _ => stats.iter().any(|it| it.mv == mv),
        };
        let unlisted = query.also.filter(|&mv| game.check(mv).is_ok() && !is_listed(mv));
        let unlisted = unlisted.map(|mv| {
            meter.within(&meter.remaining().share(3), |meter| self.search_after(game, mv, meter))
        });

        let mut round = FIRST_ROUND * budget.threads() as u64;
        loop {
            let half = meter.remaining().nodes().map_or(round, |left| left.min(round)) / 2;
            meter.slice(half, |meter| self.forest.grow(&[], &mut self.rng, meter));
            let focus: Vec<_> = self.candidates(query).iter().map(|it| it.mv).collect();
            meter.slice(half.max(1), |meter| self.forest.grow(&focus, &mut self.rng, meter));
            round = (2 * round).min(WORK_OF_A_ROUND / area * budget.threads() as u64);

            let mut moves: Vec<_> = settled.iter().chain(&unlisted).cloned().collect();
            let mut searched = self.estimates(game, query);
            searched.retain(|it| moves.iter().all(|other| other.mv != it.mv));
            moves.extend(searched);
            // Once the borders are settled, no move does better than the count.
            let most = settled.as_ref().map_or(1.0, |pass| pass.chance);
            moves.iter_mut().for_each(|it| it.chance = it.chance.min(most));
            let ranking = Ranking::new(moves, game.count_moves(), meter.nodes()).answering(query);
            if !meter.poll() {
                return Ok(ranking);
            }
            progress(&ranking);
        }
    }
}

/// The answer for a game that both sides have passed in: no result, but a proposed count.
pub(super) fn finished(game: &Go, rng: &mut Rng, budget: &Budget) -> Ranking<Move> {
    let mut ranking = Ranking::new(Vec::new(), 0, 0);
    ranking.facts = Facts::new().with("score", count(game, rng, budget).result());
    ranking
}

/// A pass, rated by who would win if the game were counted as it stands.
pub(super) fn counted_pass(game: &Go, rng: &mut Rng, meter: &mut Meter) -> RankedMove<Move> {
    let winner = count(game, rng, &meter.remaining()).winner();
    let is_ahead = winner == game.to_move();
    RankedMove::estimated(
        Move::Pass,
        if is_ahead { COUNT_CONFIDENCE } else { 1.0 - COUNT_CONFIDENCE },
    )
}

fn count(game: &Go, rng: &mut Rng, budget: &Budget) -> Score {
    game.score_without(dead_stones(game, rng, budget))
}

/// As much of `line` as can be played after the legal move `mv`.
pub(super) fn legal_after(game: &Go, mv: Move, mut line: Vec<Move>) -> Vec<Move> {
    let mut game = game.clone();
    game.play_unchecked(mv);
    line.truncate(line.iter().take_while(|&&mv| game.play(mv).is_ok()).count());
    line
}

/// The share of all the playouts that the side to move has won.
fn mean(stats: &[MoveStats]) -> f64 {
    let (wins, playouts) = stats
        .iter()
        .fold((0.5, 1), |(wins, playouts), it| (wins + it.wins, playouts + it.playouts));
    wins / playouts as f64
}

/// The chance of winning a game whose playouts are won in this share.
fn calibrated(share: f64, game: &Go) -> f64 {
    let empty = game.empty_points().len() as f64 / game.size().area() as f64;
    let [early, late] = SHARPNESS;
    let sharpness = early + (late - early) * (2.0 * (1.0 - empty)).min(1.0);
    1.0 / (1.0 + (1.0 / share.clamp(0.0, 1.0) - 1.0).powf(sharpness))
}
