//! The analyser.

use parlour_core::{Analyser, Budget, Game, Meter, Query, Ranking, Result, Verdict};
use parlour_search::{SolvingRanker, Undecided};

use crate::engine::solve::abridge;
use crate::{Klondike, KlondikeSolver, Move};

/// `lab klondike calibrate` measures these. A cell with few moves follows its neighbours.
const UNDECIDED: Undecided =
    Undecided([[0.99, 0.98, 0.95, 0.50, 0.33, 0.33], [0.82, 0.82, 0.80, 0.33, 0.22, 0.22]]);

/// The most winning lines that are made short. Each takes as long as a hundred proofs.
const MOST_ABRIDGED: usize = 5;

/// Ranks moves by solving the position after each. It sees every card.
///
/// Winning lines are made short for a person to read, unless the move that the query
/// [names](Query::also) wins too: then nobody needs to be shown a better one.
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
pub struct KlondikeAnalyser(SolvingRanker<KlondikeSolver>);

impl KlondikeAnalyser {
    /// An analyser. It takes memory as it needs it, up to each budget's limit.
    pub fn new() -> KlondikeAnalyser {
        KlondikeAnalyser(SolvingRanker::new(KlondikeSolver::new(), UNDECIDED))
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
        let mut meter = Meter::new(budget);
        let mut ranking = self.0.analyse_with(game, query, budget, progress)?;
        let named = query.also.and_then(|mv| ranking.get(&mv));
        if ranking.verdict != Verdict::Win || named.is_some_and(|it| it.verdict == Verdict::Win) {
            return Ok(ranking);
        }
        meter.charge(ranking.nodes);
        let wins = ranking.moves.iter().take_while(|it| it.verdict == Verdict::Win).count();
        for ranked in ranking.moves[..wins].iter_mut().take(MOST_ABRIDGED) {
            let (mut after, mut rest) = (game.clone(), ranked.line.split_off(1));
            after.play_unchecked(ranked.mv);
            abridge(&after, &mut rest, &mut meter);
            ranked.line.extend(rest);
            ranked.plies = Some(ranked.line.len() as u32);
        }
        ranking.moves[..wins].sort_by_key(|ranked| ranked.plies);
        ranking.nodes = meter.nodes();
        Ok(ranking)
    }
}
