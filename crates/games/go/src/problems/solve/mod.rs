//! Solving Go problems as books print them: with no wall, and no target marked.

#![cfg_attr(
    not(feature = "training"),
    allow(unreachable_pub, reason = "the trainer alone sees some of these")
)]

mod analysis;
pub(crate) mod choice;
pub(crate) mod evidence;
mod hypothesis;
mod infer_goal;
pub(crate) mod main_line;

use std::fmt;
use std::sync::Arc;

use parlour_core::{
    Assumption, Budget, Error, Game, Meter, Options, Result, Solution, Solver, Verdict,
};

use super::candidates::candidates;
use super::first_look::FirstLook;
use super::network::Net;
use super::question::{Given, Goal, Unposed};
use crate::{Go, Move, PointSet};
pub use analysis::{Analysis, Detail, Need};
use choice::Choice;
use evidence::Evidence;
use hypothesis::Hypothesis;
use infer_goal::{MOST_GUESSES, best_by, read_side_by_side, read_stated};

/// The nodes spent when the budget limits neither nodes nor time: about half a minute's worth.
const DEFAULT_NODES: u64 = 5_000_000;

/// The confidence from which an inferred question's result is given as a verdict.
pub const LEAST_CONFIDENCE: f32 = 0.96;

/// One part in so many of the budget is kept for showing the result.
const PARTS: u32 = 16;

/// All that the solver has learnt.
#[derive(Clone)]
pub struct Weights {
    /// The network that guides the searches.
    pub search: Arc<Net>,
    /// The network that takes the first look.
    pub books: Arc<Net>,
    /// The weights of the evidence.
    pub choice: Arc<Choice>,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights { search: Net::for_search(), books: Net::for_books(), choice: Choice::bundled() }
    }
}

/// The question that a position was taken to pose.
struct Posed {
    start: Go,
    hypothesis: Hypothesis,
    best: Option<Move>,
    confidence: f32,
    /// Whether a result may be given as a verdict.
    is_trusted: bool,
}

impl Posed {
    fn qualify(&self, analysis: Analysis) -> Analysis {
        let analysis = analysis.with_confidence(self.confidence);
        if self.is_trusted { analysis } else { analysis.withheld() }
    }
}

/// Solves local problems: capture, escape, connect, cut, kill or live, for the side to move.
///
/// Whatever is not given of the goal, the target and the region is inferred, and a verdict is then
/// given only if the [confidence](Analysis::confidence) is high. It uses the threads of
/// its budget.
///
/// ```
/// use parlour_core::{Budget, Verdict};
/// use parlour_go::{Go, GoSolver, Goal};
///
/// let game: Go = "........./........./........./........./........./\
///                 ........./XXXXX..../OOOOX..../...OX.... b".parse()?;
/// let analysis = GoSolver::new().analyse(&game, &Budget::new())?;
/// assert_eq!(analysis.assumed.goal, Goal::Kill);
/// assert_eq!((analysis.verdict, analysis.working), (Verdict::Win, vec!["B1".parse()?]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct GoSolver {
    given: Given,
    /// Weights in the place of the bundled ones.
    weights: Option<Weights>,
    /// The last position whose lines were asked about.
    posed: Option<Posed>,
}

impl fmt::Debug for GoSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoSolver").field("given", &self.given).finish_non_exhaustive()
    }
}

impl GoSolver {
    /// A solver that infers everything.
    pub fn new() -> GoSolver {
        GoSolver::default()
    }

    /// A solver with the options `goal`, `target` and `region`, where they are set.
    ///
    /// # Errors
    /// One of them cannot be read.
    pub fn from_options(options: &Options) -> Result<GoSolver> {
        Ok(GoSolver { given: Given::from_options(options)?, weights: None, posed: None })
    }

    /// Sets what the side to move is to do.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> GoSolver {
        GoSolver { given: Given { goal: Some(goal), ..self.given }, posed: None, ..self }
    }

    /// Sets the chains at stake, by at least one stone of each.
    #[must_use]
    pub fn with_target(self, target: PointSet) -> GoSolver {
        GoSolver { given: Given { target: Some(target), ..self.given }, posed: None, ..self }
    }

    /// Sets where moves are tried.
    #[must_use]
    pub fn with_region(self, region: PointSet) -> GoSolver {
        GoSolver { given: Given { region: Some(region), ..self.given }, posed: None, ..self }
    }

    /// Searches with other weights.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> GoSolver {
        GoSolver { weights: Some(weights), posed: None, ..self }
    }

    /// What [`analyse`](GoSolver::analyse) would weigh, if it had to infer the question.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    pub fn evidence(&self, game: &Go, budget: &Budget) -> Vec<Evidence> {
        self.read(game, &mut Meter::new(&most_of(budget))).1
    }

    /// Finds the question that a position poses, its result, and the first moves that work.
    ///
    /// # Errors
    /// What was given does not fit the position, or nothing on the board is at stake.
    pub fn analyse(&self, game: &Go, budget: &Budget) -> Result<Analysis, Unposed> {
        let mut meter = Meter::new(&budget.or_nodes(DEFAULT_NODES));
        let mut posed = meter.within(&most_of(&meter.remaining()), |meter| {
            let mut posed = self.pose(game, meter)?;
            while posed.is_trusted && !posed.hypothesis.answers.open.is_empty() && meter.poll() {
                posed.hypothesis.try_another_answer(meter);
            }
            Ok(posed)
        })?;
        let mut analysis = analysis::of_start(game, &mut posed.hypothesis, posed.best, &mut meter);
        let best = posed.best.filter(|&mv| !posed.is_trusted && game.check(mv).is_ok());
        analysis.best = best.or(analysis.best);
        Ok(posed.qualify(analysis))
    }

    fn is_stated(&self) -> bool {
        self.given.goal.is_some() && self.given.target.is_some()
    }

    fn pose(&self, game: &Go, meter: &mut Meter) -> Result<Posed, Unposed> {
        self.given.check(game)?;
        let (start, weights) = (game.clone(), self.weights.clone().unwrap_or_default());
        if self.is_stated() {
            let candidate = candidates(game, &self.given).into_iter().next();
            let candidate = candidate.ok_or(Unposed::NothingAtStake)?;
            let hypothesis = read_stated(game, candidate, &weights.search, meter);
            let best = hypothesis.best().map(Move::Place);
            return Ok(Posed { start, hypothesis, best, confidence: 1.0, is_trusted: true });
        }
        let (mut hypotheses, evidence) = self.read(game, meter);
        let chosen = weights.choice.choose(&evidence);
        let place = chosen.map(|(it, _)| it.hypothesis);
        let place = place.or_else(|| best_by(&hypotheses, |_| true, Hypothesis::credit));
        let place = place.ok_or(Unposed::NothingAtStake)?;
        // A target leaves only its way out in doubt. If that changes nothing, nothing is in doubt.
        let result = |it: &Hypothesis| it.finding.map(|it| it.status.winner);
        let is_settled = self.given.target.is_some()
            && hypotheses.iter().all(|it| it.is_finished() && !it.is_a_problem())
            && hypotheses.iter().all(|it| result(it) == result(&hypotheses[place]));
        let (confidence, is_trusted) = match chosen {
            _ if is_settled => (1.0, true),
            Some((it, confidence)) => (confidence, it.is_proved && confidence >= LEAST_CONFIDENCE),
            None => (0.0, false),
        };
        let (hypothesis, best) =
            (hypotheses.swap_remove(place), chosen.map(|it| it.0.point.into()));
        Ok(Posed { start, hypothesis, best, confidence, is_trusted })
    }

    /// Reads the candidate questions, and gathers what they say.
    fn read(&self, game: &Go, meter: &mut Meter) -> (Vec<Hypothesis>, Vec<Evidence>) {
        let (weights, mut candidates) =
            (self.weights.clone().unwrap_or_default(), candidates(game, &self.given));
        candidates.truncate(MOST_GUESSES);
        let look = Arc::new(FirstLook::new(game, &candidates, &weights.books));
        let mut hypotheses = read_side_by_side(game, candidates, &weights.search, &look, meter);
        let evidence = evidence::gather(game, &mut hypotheses, &look);
        (hypotheses, evidence)
    }

    /// The question of `start`, which is remembered so that all its lines are judged alike.
    fn posed(&mut self, start: &Go, meter: &mut Meter) -> Option<&mut Posed> {
        let known = self.posed.take().filter(|posed| posed.start == *start);
        self.posed = known.or_else(|| self.pose(start, meter).ok());
        self.posed.as_mut()
    }
}

/// A budget less the part that is kept for showing the result.
fn most_of(budget: &Budget) -> Budget {
    let (mut most, kept) = (budget.clone(), budget.share(PARTS));
    if let Some((all, kept)) = budget.nodes().zip(kept.nodes()) {
        most = most.with_nodes(all - kept);
    }
    if let Some((all, kept)) = budget.time().zip(kept.time()) {
        most = most.with_time(all - kept);
    }
    most
}

impl Solver<Go> for GoSolver {
    fn solve(&mut self, game: &Go, budget: &Budget) -> Solution<Move> {
        self.posed = None;
        self.analyse(game, budget).map_or_else(|_| analysis::unposed(game), Solution::from)
    }

    fn solve_after(&mut self, start: &Go, line: &[Move], budget: &Budget) -> Solution<Move> {
        let mut game = start.clone();
        if line.iter().any(|&mv| game.play(mv).is_err()) {
            return Solution::new(Verdict::Unknown, Vec::new(), 0);
        }
        // Finding the question must leave something for answering it.
        let mut meter = Meter::new(&budget.or_nodes(DEFAULT_NODES));
        meter.within(&meter.remaining().share(2), |meter| self.posed(start, meter).is_some());
        let Some(posed) = &mut self.posed else {
            return analysis::unposed(&game);
        };
        let analysis = analysis::of_line(&game, line, &mut posed.hypothesis, &mut meter);
        posed.qualify(analysis).into()
    }

    /// The moves in the region. Any other is as good as a pass.
    fn rival_moves(&mut self, game: &Go) -> Vec<Move> {
        let region = match &self.posed {
            Some(posed) => Some(posed.hypothesis.frame().region),
            None => self
                .posed(game, &mut Meter::new(&Budget::new().with_nodes(DEFAULT_NODES)))
                .map(|it| it.hypothesis.frame().region),
        };
        let mut moves = game.moves();
        moves.retain(|mv| {
            mv.point().is_some_and(|point| region.is_none_or(|all| all.contains(point)))
        });
        moves
    }

    /// A caller that has asked knows that the goal is a guess, so no verdict is withheld from it.
    fn assumption(&mut self, start: &Go, budget: &Budget) -> Option<Assumption<Move>> {
        if self.is_stated() {
            return None;
        }
        let posed = self.posed(start, &mut Meter::new(&budget.or_nodes(DEFAULT_NODES)));
        let goal = posed.and_then(|posed| {
            posed.is_trusted = true;
            let candidate = &posed.hypothesis.candidate;
            Some(candidate.goal.worded(candidate.frame.target.first()?))
        });
        Some(Assumption { goal: goal.unwrap_or_default(), pass: Some(Move::Pass) })
    }

    fn accepts(&self, game: &Go) -> Result<()> {
        self.given.check(game).map_err(Error::new)
    }
}
