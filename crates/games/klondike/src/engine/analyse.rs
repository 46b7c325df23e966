//! The analyser.

use parlour_core::{Analyser, Budget, Query, Ranking, Result};
use parlour_search::SolvingRanker;

use crate::{Klondike, KlondikeSolver, Move};

/// Ranks moves by solving the position after each. It sees every card.
///
/// ```
/// use parlour_core::{Analyser, Budget, Verdict};
/// use parlour_klondike::{Klondike, KlondikeAnalyser, Rules};
///
/// let ranking = KlondikeAnalyser::new().analyse(&Klondike::from_seed(1, Rules::new()), &Budget::new())?;
/// assert_eq!(ranking.verdict, Verdict::Win);
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct KlondikeAnalyser(SolvingRanker<Klondike, KlondikeSolver>);

impl KlondikeAnalyser {
    /// An analyser. It takes memory as it needs it, up to each budget's limit.
    pub fn new() -> KlondikeAnalyser {
        KlondikeAnalyser(SolvingRanker::new(
            KlondikeSolver::new(),
            chance_if_undecided,
        ))
    }
}

impl Default for KlondikeAnalyser {
    fn default() -> KlondikeAnalyser {
        KlondikeAnalyser::new()
    }
}

impl Analyser<Klondike> for KlondikeAnalyser {
    fn analyse_with(
        &mut self,
        game: &Klondike,
        query: &Query<Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<Move>),
    ) -> Result<Ranking<Move>> {
        self.0.analyse_with(game, query, budget, progress)
    }
}

fn chance_if_undecided(_: &Klondike, _: u64) -> f64 {
    0.5
}
