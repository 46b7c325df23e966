//! The strongest player: Monte Carlo tree search with RAVE, priors and informed playouts.

mod endgame;
mod priors;
mod tree;

use std::fmt;
use std::sync::{Mutex, PoisonError};

use parlour_core::{Advice, Budget, Game, Meter, Player, Rng, map_on_threads};

use self::endgame::Passing;
use self::tree::Tree;
use crate::engine::players::reason::Reason;
use crate::rules::playout::board::with_cells;
use crate::rules::{Go, Move};

/// With no limit, a move gets about this many moves of playouts: some 20,000 playouts on 9×9.
const DEFAULT_WORK: u64 = 1_600_000;

const MOST_THREADS: usize = 64;

/// A Monte Carlo tree search. A node of its [`Budget`] is one playout.
///
/// It keeps its tree from one move to the next, and each thread grows a tree of its own. It
/// passes when the borders are settled. Resigning is left to a [`GtpEngine`](crate::GtpEngine).
///
/// ```
/// use parlour_core::{Budget, Player};
/// use parlour_go::{Go, BestPlayer};
///
/// // White's three stones are in atari, and so are Black's two on the edge.
/// let game: Go = "...../OOXXX/XXOOO/.OXX./..... b".parse()?;
/// let advice = BestPlayer::new(1).choose(&game, &Budget::new().with_nodes(2000)).unwrap();
/// assert_eq!(advice.mv.to_string(), "E2");
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct BestPlayer {
    rng: Rng,
    trees: Vec<Mutex<Tree>>,
}

impl BestPlayer {
    /// A player whose moves depend on the seed, the positions shown to it and the budget.
    pub fn new(seed: u64) -> BestPlayer {
        BestPlayer {
            rng: Rng::new(seed),
            trees: Vec::new(),
        }
    }
}

impl fmt::Debug for BestPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestPlayer").finish_non_exhaustive()
    }
}

impl Player<Go> for BestPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Go, budget: &Budget) -> Option<Advice<Move, Reason>> {
        game.status().turn()?;
        let budget = budget.or_nodes(DEFAULT_WORK / game.size().area().max(81) as u64);
        let mut meter = Meter::new(&budget);
        let passing = endgame::passing(game, &mut self.rng, &mut meter);
        if passing == Passing::Right {
            return Some(Advice::new(Move::Pass, Reason::Settled));
        }

        let threads = budget.threads().min(MOST_THREADS);
        self.trees.resize_with(threads, Mutex::default);
        let seed = self.rng.next_u64();
        let results = map_on_threads(threads, threads, |index| {
            let share = meter.remaining().per_thread(threads);
            let mut tree = self.trees[index]
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            let may_pass = passing == Passing::Possible;
            let mut rng = Rng::stream(seed, index as u64);
            with_cells!(game, CELLS => tree.search::<CELLS>(game, may_pass, &mut rng, &share))
        });

        // Every tree lists the same moves in the same order.
        let pooled = (0..results[0].len()).map(|index| {
            let stats = results.iter().map(|result| result[index]);
            let playouts: u64 = stats.clone().map(|stat| u64::from(stat.playouts)).sum();
            let chance = stats.map(|stat| stat.chance).sum::<f32>() / threads as f32;
            (playouts, chance, results[0][index].mv)
        });
        let (playouts, chance, mv) =
            pooled.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some(Advice::new(mv, Reason::Searched { chance, playouts }))
    }
}
