//! The interface of analysers: searches that rank the moves of a position.

use serde::Serialize;

use crate::{Budget, Facts, Game, Notation, Result, Verdict};

/// An estimate stays this far from 0 and 1, so that it never outranks a proof.
const LEAST_DOUBT: f64 = 0.001;

/// Which moves an [`Analyser`] is asked about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Query<M> {
    /// How many of the best moves to give: at least one.
    pub top: usize,
    /// A move to give as well, however it ranks, such as the one that was played.
    pub also: Option<M>,
}

impl<M> Query<M> {
    /// Asks for the best `count` moves.
    pub fn top(count: usize) -> Query<M> {
        Query { top: count.max(1), also: None }
    }

    /// Asks for this move as well. An illegal one is left out.
    #[must_use]
    pub fn and(self, mv: M) -> Query<M> {
        Query { also: Some(mv), ..self }
    }
}

impl<M> Default for Query<M> {
    /// The best five moves.
    fn default() -> Query<M> {
        Query::top(5)
    }
}

/// One move of a [`Ranking`]. All of it is from the side of the player who makes the move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedMove<M> {
    /// The move.
    #[serde(rename = "move")]
    pub mv: M,
    /// What best play gives after it, if that is proved.
    #[serde(rename = "result")]
    pub verdict: Verdict,
    /// The expected score, with a win as 1, a draw as ½ and a loss as 0. Only a proof is 0 or 1.
    pub chance: f64,
    /// The play expected, starting with the move itself.
    pub line: Vec<M>,
    /// The moves to the end of the game, this one included, where that is known.
    pub plies: Option<u32>,
    /// The positions or playouts spent on this move, where they are counted apart.
    pub nodes: u64,
}

impl<M: Clone> RankedMove<M> {
    /// A move whose result is proved. [`Verdict::Unknown`] gives an even chance.
    pub fn proved(mv: M, verdict: Verdict) -> RankedMove<M> {
        RankedMove {
            line: vec![mv.clone()],
            mv,
            verdict,
            chance: verdict.score().unwrap_or(0.5),
            plies: None,
            nodes: 0,
        }
    }

    /// A move with only an estimate of its chance, which is kept from 0.001 to 0.999.
    pub fn estimated(mv: M, chance: f64) -> RankedMove<M> {
        let chance = if chance.is_nan() { 0.5 } else { chance };
        RankedMove {
            chance: chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT),
            ..RankedMove::proved(mv, Verdict::Unknown)
        }
    }

    /// Sets the play that follows the move.
    #[must_use]
    pub fn followed_by(mut self, rest: impl IntoIterator<Item = M>) -> RankedMove<M> {
        self.line.truncate(1);
        self.line.extend(rest);
        self
    }

    /// Sets the moves to the end of the game.
    #[must_use]
    pub fn with_plies(self, plies: Option<u32>) -> RankedMove<M> {
        RankedMove { plies, ..self }
    }

    /// Sets the work spent on it.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> RankedMove<M> {
        RankedMove { nodes, ..self }
    }

    /// Orders moves of equal chance: quick wins and slow losses first, and a proof before a guess.
    fn tie_break(&self) -> i64 {
        match self.verdict {
            Verdict::Win => self.plies.map_or(i64::MAX, i64::from),
            Verdict::Loss => self.plies.map_or(i64::MIN, |plies| -i64::from(plies)),
            Verdict::Draw => 0,
            Verdict::Unknown => 1,
        }
    }
}

/// An [`Analyser`]'s answer, for the [side to move](Game::side).
///
/// ```
/// use parlour_core::{Query, RankedMove, Ranking, Verdict};
///
/// let moves = vec![RankedMove::estimated('a', 0.7), RankedMove::proved('b', Verdict::Win)];
/// let ranking = Ranking::new(moves, 2, 0).answering(&Query::top(1));
/// assert_eq!((ranking.verdict, ranking.chance(), ranking.moves.len()), (Verdict::Win, 1.0, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ranking<M> {
    /// The moves asked for, best first. There are none if the game is over.
    pub moves: Vec<RankedMove<M>>,
    /// The result of the position itself, if that is proved.
    #[serde(rename = "result")]
    pub verdict: Verdict,
    /// The positions looked at.
    pub nodes: u64,
    /// What only this game's analyser has to say.
    pub facts: Facts,
}

impl<M: Clone + PartialEq> Ranking<M> {
    /// Sorts some of a position's `legal` moves, and draws from them what is proved of the
    /// position. Moves that tie keep their order.
    pub fn new(mut moves: Vec<RankedMove<M>>, legal: usize, nodes: u64) -> Ranking<M> {
        moves.sort_by(|a, b| {
            let by_chance = b.chance.total_cmp(&a.chance);
            by_chance.then(a.tie_break().cmp(&b.tie_break()))
        });
        let proved = moves.iter().filter(|mv| mv.verdict != Verdict::Unknown);
        let verdict = match moves.first() {
            Some(best) if best.verdict == Verdict::Win || proved.count() == legal => best.verdict,
            _ => Verdict::Unknown,
        };
        Ranking { moves, verdict, nodes, facts: Facts::new() }
    }

    /// The answer for a game that is over, or `None` if it is not.
    pub fn if_over<G: Game<Move = M>>(game: &G) -> Option<Ranking<M>> {
        Some(Ranking {
            verdict: Verdict::of(game.status().outcome()?, game.side()),
            ..Ranking::new(Vec::new(), 0, 0)
        })
    }

    /// Keeps only the moves that `query` asks for.
    #[must_use]
    pub fn answering(mut self, query: &Query<M>) -> Ranking<M> {
        let mut rank = 0;
        self.moves.retain(|ranked| {
            rank += 1;
            rank <= query.top.max(1) || query.also.as_ref() == Some(&ranked.mv)
        });
        self
    }

    /// The best move, unless the game is over.
    pub fn best(&self) -> Option<&RankedMove<M>> {
        self.moves.first()
    }

    /// What was found of this move, if it is among those given.
    pub fn get(&self, mv: &M) -> Option<&RankedMove<M>> {
        self.moves.iter().find(|ranked| ranked.mv == *mv)
    }

    /// The expected score of the side to move.
    pub fn chance(&self) -> f64 {
        let estimate = self.best().map(|best| best.chance);
        self.verdict.score().or(estimate).unwrap_or(0.5)
    }

    /// The same answer about `game`, with its moves as text.
    pub fn worded<G: Notation<Move = M>>(&self, game: &G) -> Ranking<String> {
        let mut game = game.clone();
        game.waive_claims();
        let worded = |ranked: &RankedMove<M>| RankedMove {
            mv: game.move_text(ranked.mv.clone()),
            verdict: ranked.verdict,
            chance: ranked.chance,
            line: game.line_text(&ranked.line),
            plies: ranked.plies,
            nodes: ranked.nodes,
        };
        Ranking {
            moves: self.moves.iter().map(worded).collect(),
            verdict: self.verdict,
            nodes: self.nodes,
            facts: self.facts.clone(),
        }
    }
}

/// A search that ranks moves. Like a [`Solver`](crate::Solver), it sees hidden cards, and its
/// proofs [waive claims](Game::waive_claims).
///
/// It may remember its earlier searches, but must answer for any position.
pub trait Analyser<G: Game>: Send {
    /// Ranks the moves that `query` asks for, and shows `progress` the ranking so far whenever
    /// a stage of the search ends.
    ///
    /// A spent or [cancelled](crate::Cancel) budget still gives a ranking. If the budget limits
    /// neither nodes nor time, the analyser decides how long to think.
    ///
    /// # Errors
    /// It relies on something that failed, such as another program.
    fn analyse_with(
        &mut self,
        game: &G,
        query: &Query<G::Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<G::Move>),
    ) -> Result<Ranking<G::Move>>;

    /// Ranks the best five moves.
    ///
    /// # Errors
    /// Those of [`analyse_with`](Analyser::analyse_with).
    fn analyse(&mut self, game: &G, budget: &Budget) -> Result<Ranking<G::Move>> {
        self.analyse_with(game, &Query::default(), budget, &mut |_| {})
    }
}
