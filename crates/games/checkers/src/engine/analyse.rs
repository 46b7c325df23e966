//! Ranking the moves of a position.

use std::sync::Arc;

use parlour_core::{Analyser, Budget, Game, Meter, Query, RankedMove, Ranking, Result};
use parlour_search::Ranker;

use crate::engine::race::verdict_and_plies;
use crate::engine::technique::Technique;
use crate::{Checkers, Endgames, Evaluation, Move, Rules};

/// The score that multiplies the odds by *e*, as `lab checkers calibrate` fits it to played games.
pub(crate) const SCORE_PER_LOGIT: f64 = 87.0;

/// The nodes for a position when the budget limits neither nodes nor time.
const NODES_FOR_A_RANKING: u64 = 400_000;

/// The most nodes for a line, where the tables give the result.
const NODES_FOR_A_LINE: u64 = 100_000;

/// The analyser of checkers: alpha-beta with the tuned [`Evaluation`], and the endgame tables.
///
/// ```
/// use std::sync::Arc;
/// use parlour_checkers::{CheckersAnalyser, Endgames};
/// use parlour_core::{Analyser, Budget, Verdict};
///
/// let mut analyser = CheckersAnalyser::new(Arc::new(Endgames::build()));
/// let ranking = analyser.analyse(&"W:W17,21,27,31:B11,16,18,19".parse()?, &Budget::new())?;
/// assert_eq!((ranking.verdict, ranking.moves[0].mv), (Verdict::Win, "27-23".parse()?));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Debug)]
pub struct CheckersAnalyser {
    ranker: Ranker<Evaluation>,
    endgames: Arc<Endgames>,
}

impl CheckersAnalyser {
    /// An analyser that looks endings up in these tables.
    pub fn new(endgames: Arc<Endgames>) -> CheckersAnalyser {
        let evaluation = Evaluation::new().with_endgames(endgames.clone());
        CheckersAnalyser { ranker: Ranker::new(evaluation, SCORE_PER_LOGIT), endgames }
    }

    /// A move that leads into the tables of distances, with its whole line.
    fn measured(&self, game: &Checkers, mv: Move) -> Option<RankedMove<Move>> {
        let after = Checkers::on(game.board.after(mv), Rules::NO_DRAWS);
        let (verdict, plies) = verdict_and_plies(self.endgames.probe(&after)?);
        let ranked =
            RankedMove::proved(mv, verdict.reversed()).followed_by(self.endgames.line(&after));
        Some(ranked.with_plies(plies.map(|plies| plies + 1)))
    }

    /// The ranking of a position that the tables hold.
    fn looked_up(
        &mut self,
        game: &Checkers,
        query: &Query<Move>,
        budget: &Budget,
    ) -> Option<Ranking<Move>> {
        let legal = game.count_moves();
        if let Some(moves) = game.moves().into_iter().map(|mv| self.measured(game, mv)).collect() {
            return Some(Ranking::new(moves, legal, legal as u64).answering(query));
        }
        let technique = Technique::new(self.endgames.clone());
        let mut results = technique.results(&game.board)?;
        // The last search's table gives its memory to the ending's.
        self.ranker.forget();
        let mut meter = Meter::new(budget);
        let share = budget.share(query.top.min(legal) as u32 + 1).capped(NODES_FOR_A_LINE);
        let best = meter.within(&share, |meter| technique.searched(game, meter, &share))?;
        results.sort_by_key(|&(mv, _)| mv != best.mv);
        let proved = results.into_iter().map(|(mv, verdict)| RankedMove::proved(mv, verdict));
        let mut ranking = Ranking::new(proved.collect(), legal, 0).answering(query);
        for ranked in &mut ranking.moves {
            let after = Checkers::on(game.board.after(ranked.mv), Rules::NO_DRAWS);
            if let Some(measured) = self.measured(game, ranked.mv) {
                *ranked = measured;
            } else if ranked.mv == best.mv {
                (ranked.line, ranked.plies) = (best.line.clone(), best.plies);
            } else if let Some(reply) = technique.searched(&after, &mut meter, &share) {
                ranked.line.extend(reply.line);
                ranked.plies = reply.plies.map(|plies| plies + 1);
            }
        }
        ranking.nodes = meter.nodes();
        Some(ranking)
    }
}

impl Analyser<Checkers> for CheckersAnalyser {
    fn analyse_with(
        &mut self,
        game: &Checkers,
        query: &Query<Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<Move>),
    ) -> Result<Ranking<Move>> {
        if let Some(ranking) = Ranking::if_over(game) {
            return Ok(ranking);
        }
        let budget = &self.endgames.make_room(game, &budget.or_nodes(NODES_FOR_A_RANKING));
        match self.looked_up(game, query, budget) {
            Some(ranking) => {
                progress(&ranking);
                Ok(ranking)
            }
            None => self.ranker.analyse_with(game, query, budget, progress),
        }
    }
}
