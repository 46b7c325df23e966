//! Solving Go problems as books print them: with no wall, and no target marked.

mod analysis;
mod frame;
mod guess;
mod inquiry;
mod question;
pub(crate) mod reading;
mod survey;
mod trial;

use std::fmt;

use parlour_core::{Budget, Error, Game, Meter, Options, Result, Solution, Solver, Verdict};

pub use analysis::{Analysis, Detail};
pub use question::{Assumptions, Goal, Unposed};
pub(crate) use reading::{Reader, Terms};
pub(crate) use survey::{Survey, grown, height};
pub(crate) use trial::{Trial, slice};

use crate::{Go, Move, PointSet};
use inquiry::{Inquiry, inquire};
use question::Given;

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
    /// The last position whose lines were asked about, and the question that it poses.
    posed: Option<(Go, Inquiry)>,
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
        }
    }

    /// Finds the question that a position poses, its result, and the first moves that work.
    ///
    /// # Errors
    /// What was given does not fit the position, or nothing on the board is at stake.
    pub fn analyse(&self, game: &Go, budget: &Budget) -> Result<Analysis, Unposed> {
        let mut meter = Meter::new(&budget.or_nodes(DEFAULT_NODES));
        let mut inquiry = self.pose(game, &mut meter)?;
        let mut analysis = analysis::of_start(game, &mut inquiry, &mut meter);
        // A problem has one answer or two. With more, an assumed way out was probably too easy.
        let is_inferred = self.given.goal.is_none() && self.given.target.is_none();
        if is_inferred && inquiry.frame().has_way_out() && analysis.working.len() > MOST_ANSWERS {
            (analysis.verdict, analysis.detail) = (Verdict::Unknown, None);
        }
        Ok(analysis)
    }

    fn pose(&self, game: &Go, meter: &mut Meter) -> Result<Inquiry, Unposed> {
        self.given.check(game)?;
        let is_explicit = self.given.goal.is_some() && self.given.target.is_some();
        inquire(game, guess::guesses(game, &self.given), is_explicit, meter)
            .ok_or(Unposed::NothingAtStake)
    }

    /// The question of `start`, which is remembered so that all its lines are judged alike.
    fn posed(&mut self, start: &Go, meter: &mut Meter) -> Option<&mut Inquiry> {
        let known = self.posed.take().filter(|(game, _)| game == start);
        self.posed = known.or_else(|| Some((start.clone(), self.pose(start, meter).ok()?)));
        self.posed.as_mut().map(|(_, inquiry)| inquiry)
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
        trial::halfway(&mut meter, |meter| self.posed(start, meter).is_some());
        let Some((_, inquiry)) = &mut self.posed else {
            return analysis::unposed(&game);
        };
        analysis::of_line(&game, line, inquiry, &mut meter).into()
    }

    /// The moves in the region. Any other is as good as a pass.
    fn rival_moves(&mut self, game: &Go) -> Vec<Move> {
        let region = match &self.posed {
            Some((_, inquiry)) => Some(inquiry.frame().region),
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

    fn accepts(&self, game: &Go) -> Result<()> {
        self.given.check(game).map_err(Error::new)
    }
}

/// A reader of the fight that a solver would read, if it were given all of `question`.
pub(crate) fn reader_for(
    game: &Go,
    question: Assumptions,
    memory: usize,
) -> Option<Box<dyn Reader>> {
    let Assumptions {
        goal,
        target,
        region,
    } = question;
    let given = Given {
        goal: Some(goal),
        target: Some(target),
        region: Some(region),
    };
    Some(reading::reader(
        game,
        &guess::guesses(game, &given).first()?.frame,
        memory,
    ))
}
