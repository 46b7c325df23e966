//! Solvers, players and analysers for any game of the Parlour engine.
//!
//! | search | for | a game adds |
//! |---|---|---|
//! | [`DepthFirst`] | One player: find a solution, the shortest, or count them | a [`Guide`] |
//! | [`AlphaBeta`] | Two players: good moves, and the quickest wins | an [`Evaluator`] |
//! | [`ProofNumber`], [`Prover`] | Two players: deep proofs, and draws by repetition | a [`Question`] |
//! | [`MonteCarlo`] | Any game, hidden cards included: good moves with no evaluation | a [`Simulator`] |
//! | [`GuidedSearch`] | Any game: Monte Carlo with a network's priors and values | [`Encode`](parlour_core::Encode) |
//!
//! [`Ranker`] and [`SolvingRanker`] rank moves with them, and [`Generalist`] picks among them all.
//! [`Calibration`] measures whether their chances come true.
//!
//! ```
//! use parlour_core::{Budget, Solver, Verdict};
//! use parlour_search::Generalist;
//! # mod toys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/search/toys.rs")); }
//! # use toys::*;
//!
//! // Take one or two of ten stones. Whoever takes the last one wins.
//! let solution = Generalist::new(0).solve(&Nim::new(10), &Budget::new().with_nodes(10_000));
//! assert_eq!((solution.verdict, solution.best), (Verdict::Win, Some(1)));
//! ```

mod alpha_beta;
mod blind;
mod calibration;
mod depth_first;
mod forecast;
mod generalist;
mod guided;
mod limits;
mod monte_carlo;
mod plan;
mod proof;
mod solving_ranker;
mod table;
mod undecided;

pub use alpha_beta::{AlphaBeta, Analysis, Evaluator, Known, Ranker, Shortcut};
pub use blind::Blind;
use blind::without_claims;
pub use calibration::Calibration;
pub use depth_first::{DepthFirst, Guide};
pub use forecast::Forecast;
pub use generalist::Generalist;
pub use guided::{GuidedSearch, Leaves, MoveVisits, Visits};
pub use monte_carlo::{MonteCarlo, Simulation, Simulator};
pub use proof::{Answer, Branch, ProofNumber, Prover, Question};
pub use solving_ranker::SolvingRanker;
pub use undecided::Undecided;
