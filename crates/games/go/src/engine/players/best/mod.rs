//! The strongest player: Monte Carlo tree search with RAVE, priors and informed playouts.

mod endgame;
mod forest;
mod priors;
mod tree;

use std::fmt;

use parlour_core::{Advice, Budget, Game, Meter, Player, Rng};

pub(crate) use self::endgame::{Passing, passing};
pub(crate) use self::forest::Forest;
pub(crate) use self::tree::MoveStats;
use crate::engine::players::reason::Reason;
use crate::rules::{Go, Move};

/// With no limit, a move gets about this many moves of playouts: some 20,000 playouts on 9×9.
const DEFAULT_WORK: u64 = 1_600_000;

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
    forest: Forest,
}

impl BestPlayer {
    /// A player whose moves depend on the seed, the positions shown to it and the budget.
    pub fn new(seed: u64) -> BestPlayer {
        BestPlayer { rng: Rng::new(seed), forest: Forest::default() }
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
        let passing = passing(game, &mut self.rng, &mut meter);
        if passing == Passing::Right {
            return Some(Advice::new(Move::Pass, Reason::Settled));
        }

        self.forest.plant(game, passing == Passing::Possible, &budget);
        if self.forest.stats().len() > 1 {
            self.forest.grow(&[], &mut self.rng, &mut meter);
        }
        let by_playouts = |a: &MoveStats, b: &MoveStats| {
            a.playouts.cmp(&b.playouts).then(a.chance().total_cmp(&b.chance()))
        };
        let best = self.forest.stats().into_iter().max_by(by_playouts)?;
        Some(Advice::new(
            best.mv,
            Reason::Searched { chance: best.chance(), playouts: best.playouts },
        ))
    }
}
