//! Solving Go problems as books print them: with no wall, and no target marked.

mod analysis;
mod infer_goal;

use std::fmt;
use std::sync::Arc;

use parlour_core::{
    Assumption, Budget, Error, Game, Meter, Options, Result, Solution, Solver, Verdict,
};

use super::candidates::candidates;
use super::network::Net;
use super::question::{Given, Goal, Unposed};
use crate::{Go, Move, PointSet};
pub use analysis::{Analysis, Detail};
use infer_goal::{Hypothesis, infer_goal};

/// The nodes spent when the budget limits neither nodes nor time: about half a minute's worth.
const DEFAULT_NODES: u64 = 5_000_000;

/// The first moves that may work in a problem as it was meant.
const MOST_ANSWERS: usize = 2;

/// Solves local problems: capture, escape, connect, cut, kill or live, for the side to move.
///
/// Whatever is not given of the goal, the target and the region is inferred. It uses one thread.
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
    /// A network in the place of the bundled one.
    net: Option<Arc<Net>>,
    /// The last position whose lines were asked about, and the question that it poses.
    posed: Option<(Go, Hypothesis)>,
}

impl fmt::Debug for GoSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GoSolver")
            .field("given", &self.given)
            .finish_non_exhaustive()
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
        Ok(GoSolver {
            given: Given::from_options(options)?,
            net: None,
            posed: None,
        })
    }

    /// Sets what the side to move is to do.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> GoSolver {
        GoSolver {
            given: Given {
                goal: Some(goal),
                ..self.given
            },
            posed: None,
            ..self
        }
    }

    /// Sets the chains at stake, by at least one stone of each.
    #[must_use]
    pub fn with_target(self, target: PointSet) -> GoSolver {
        GoSolver {
            given: Given {
                target: Some(target),
                ..self.given
            },
            posed: None,
            ..self
        }
    }

    /// Sets where moves are tried.
    #[must_use]
    pub fn with_region(self, region: PointSet) -> GoSolver {
        GoSolver {
            given: Given {
                region: Some(region),
                ..self.given
            },
            posed: None,
            ..self
        }
    }

    /// Searches with another network.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    #[must_use]
    pub fn with_net(self, net: Arc<Net>) -> GoSolver {
        GoSolver {
            net: Some(net),
            ..self
        }
    }

    /// Finds the question that a position poses, its result, and the first moves that work.
    ///
    /// # Errors
    /// What was given does not fit the position, or nothing on the board is at stake.
    pub fn analyse(&self, game: &Go, budget: &Budget) -> Result<Analysis, Unposed> {
        let mut meter = Meter::new(&budget.or_nodes(DEFAULT_NODES));
        let mut hypothesis = self.pose(game, &mut meter)?;
        let mut analysis = analysis::of_start(game, &mut hypothesis, &mut meter);
        // A problem has one answer or two. With more, an assumed way out was probably too easy.
        let is_inferred = self.given.goal.is_none() && self.given.target.is_none();
        if is_inferred && hypothesis.frame().has_way_out() && analysis.working.len() > MOST_ANSWERS
        {
            (analysis.verdict, analysis.detail) = (Verdict::Unknown, None);
        }
        Ok(analysis)
    }

    fn pose(&self, game: &Go, meter: &mut Meter) -> Result<Hypothesis, Unposed> {
        self.given.check(game)?;
        let is_explicit = self.given.goal.is_some() && self.given.target.is_some();
        infer_goal(
            game,
            candidates(game, &self.given),
            &self.net.clone().unwrap_or_else(Net::for_search),
            is_explicit,
            meter,
        )
        .ok_or(Unposed::NothingAtStake)
    }

    /// The question of `start`, which is remembered so that all its lines are judged alike.
    fn posed(&mut self, start: &Go, meter: &mut Meter) -> Option<&mut Hypothesis> {
        let known = self.posed.take().filter(|(game, _)| game == start);
        self.posed = known.or_else(|| Some((start.clone(), self.pose(start, meter).ok()?)));
        self.posed.as_mut().map(|(_, hypothesis)| hypothesis)
    }
}

impl Solver<Go> for GoSolver {
    fn solve(&mut self, game: &Go, budget: &Budget) -> Solution<Move> {
        self.posed = None;
        self.analyse(game, budget)
            .map_or_else(|_| analysis::unposed(game), Solution::from)
    }

    fn solve_after(&mut self, start: &Go, line: &[Move], budget: &Budget) -> Solution<Move> {
        let mut game = start.clone();
        if line.iter().any(|&mv| game.play(mv).is_err()) {
            return Solution::new(Verdict::Unknown, Vec::new(), 0);
        }
        // Finding the question must leave something for answering it.
        let mut meter = Meter::new(&budget.or_nodes(DEFAULT_NODES));
        meter.within(&meter.remaining().share(2), |meter| {
            self.posed(start, meter).is_some()
        });
        let Some((_, hypothesis)) = &mut self.posed else {
            return analysis::unposed(&game);
        };
        analysis::of_line(&game, line, hypothesis, &mut meter).into()
    }

    /// The moves in the region. Any other is as good as a pass.
    fn rival_moves(&mut self, game: &Go) -> Vec<Move> {
        let region = match &self.posed {
            Some((_, hypothesis)) => Some(hypothesis.frame().region),
            None => self
                .posed(
                    game,
                    &mut Meter::new(&Budget::new().with_nodes(DEFAULT_NODES)),
                )
                .map(|it| it.frame().region),
        };
        let mut moves = game.moves();
        moves.retain(|mv| {
            mv.point()
                .is_some_and(|point| region.is_none_or(|all| all.contains(point)))
        });
        moves
    }

    fn assumption(&mut self, start: &Go, budget: &Budget) -> Option<Assumption<Move>> {
        if self.given.goal.is_some() && self.given.target.is_some() {
            return None;
        }
        let posed = self.posed(start, &mut Meter::new(&budget.or_nodes(DEFAULT_NODES)));
        let goal = posed.and_then(|it| Some(it.goal().worded(it.frame().target.first()?)));
        Some(Assumption {
            goal: goal.unwrap_or_default(),
            pass: Some(Move::Pass),
        })
    }

    fn accepts(&self, game: &Go) -> Result<()> {
        self.given.check(game).map_err(Error::new)
    }
}
