//! The analyser.

use parlour_core::{Analyser, Budget, Query, Ranking, Result};
use parlour_search::{SolvingRanker, Undecided};

use crate::{Move, SolitaireChess, SolitaireChessSolver};

/// `lab solitaire-chess calibrate` measures these. A cell with few moves follows its neighbours.
const UNDECIDED: Undecided =
    Undecided([[0.74, 0.67, 0.60, 0.60, 0.67, 0.67], [0.37, 0.37, 0.33, 0.33, 0.19, 0.19]]);

/// Ranks moves by solving the position after each.
///
/// ```
/// use parlour_core::{Analyser, Budget, Verdict};
/// use parlour_solitaire_chess::SolitaireChessAnalyser;
///
/// let ranking = SolitaireChessAnalyser::new().analyse(&"2R1/1Q2/P3/3N".parse()?, &Budget::new())?;
/// assert!(ranking.moves.iter().all(|ranked| ranked.verdict != Verdict::Unknown));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SolitaireChessAnalyser(SolvingRanker<SolitaireChessSolver>);

impl SolitaireChessAnalyser {
    /// An analyser. It takes memory as it needs it, up to each budget's limit.
    pub fn new() -> SolitaireChessAnalyser {
        SolitaireChessAnalyser(SolvingRanker::new(SolitaireChessSolver::new(), UNDECIDED))
    }
}

impl Default for SolitaireChessAnalyser {
    fn default() -> SolitaireChessAnalyser {
        SolitaireChessAnalyser::new()
    }
}

impl Analyser<SolitaireChess> for SolitaireChessAnalyser {
    fn analyse_with(
        &mut self,
        game: &SolitaireChess,
        query: &Query<Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<Move>),
    ) -> Result<Ranking<Move>> {
        self.0.analyse_with(game, query, budget, progress)
    }
}
