//! Solves a Go problem as a book prints it, refutes a wrong answer, and composes a new problem.
//!
//! Give it a position of your own as the argument: `cargo run --release --example go_problem -- "…"`.

use parlour::go::{Go, GoGenerator, GoSolver, Goal, Move};
use parlour::{Budget, Game, Generator, Notation, Rng, Solver};

const SIX_IN_THE_CORNER: &str =
    "........./........./........./........./........./XXXXX..../OOOOX..../...OX..../...OX.... b";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game: Go = std::env::args().nth(1).as_deref().unwrap_or(SIX_IN_THE_CORNER).parse()?;
    let budget = Budget::new().with_nodes(500_000);

    // Nothing is marked, so the solver works out what is being asked.
    let mut solver = GoSolver::new();
    let analysis = solver.analyse(&game, &budget)?;
    let assumed = analysis.assumed;
    println!("{} to {}, with {} at stake", game.to_move(), assumed.goal, assumed.target);
    println!("Result: {}, by {}", analysis.verdict, game.line_text(&analysis.line).join(" "));
    if let Some(detail) = analysis.detail {
        println!("It is a {detail}");
    }

    let is_wrong = |mv: &Move| game.check(*mv).is_ok() && !analysis.working.contains(mv);
    if let Some(wrong) = assumed.region.iter().map(Move::Place).find(is_wrong) {
        let reply = solver.solve_after(&game, &[wrong], &budget);
        let answer = reply.best.unwrap_or(Move::Pass);
        println!("After {wrong}, the opponent plays {answer}: a {} for them", reply.verdict);
    }

    let mut composer = GoGenerator::new().with_goal(Goal::Live);
    if let Some(puzzle) = composer.generate(Some(2), &mut Rng::new(1), &budget)? {
        println!("\n{}\n{}", puzzle.goal, puzzle.position.replace('/', "\n"));
        for line in &puzzle.lines {
            println!("{}: {}", line.moves.join(" "), line.comment);
        }
    }
    Ok(())
}
