//! The analyser.

use parlour_core::{Analyser, Budget, Query, Ranking, Result};
use parlour_search::Ranker;

use crate::{Bounce, Evaluation, Move};

/// The score at which the odds of winning are *e* to 1. `lab bounce calibrate` fits it.
const SCALE: f64 = 120.0;

/// Ranks moves by the search of [`BestPlayer`](crate::BestPlayer), and proves what it can.
///
/// ```
/// use parlour_bounce::{Bounce, BounceAnalyser, Rules};
/// use parlour_core::{Analyser, Budget, Verdict};
///
/// let start = Bounce::new(Rules::new().with_size(4)?);
/// assert_eq!(BounceAnalyser::new().analyse(&start, &Budget::new())?.verdict, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct BounceAnalyser(Ranker<Evaluation>);

impl BounceAnalyser {
    /// An analyser. It keeps its table from call to call.
    pub fn new() -> BounceAnalyser {
        BounceAnalyser(Ranker::new(Evaluation, SCALE))
    }
}

impl Default for BounceAnalyser {
    fn default() -> BounceAnalyser {
        BounceAnalyser::new()
    }
}

impl Analyser<Bounce> for BounceAnalyser {
    fn analyse_with(
        &mut self,
        game: &Bounce,
        query: &Query<Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<Move>),
    ) -> Result<Ranking<Move>> {
        self.0.analyse_with(game, query, budget, progress)
    }
}
