//! Checkers through its typed API: moves and refusals, a hint, a proof, and a PDN file.

use std::sync::Arc;

use parlour::checkers::{BestPlayer, Checkers, CheckersSolver, Endgames, Illegal, Pdn};
use parlour::diagram::Style;
use parlour::{Budget, Format, Game, Notation, Player, Present, Record, Scene, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Checkers::default();
    game.play_line(["11-15", "22-18"])?;

    // A refusal is a value, so an app can act on it or translate it.
    if let Err(Illegal::MustCapture(jump)) = game.play("9-13".parse()?) {
        println!("9-13 is refused, since {jump} captures: {:?}\n", game.changes(jump)?);
    }

    let shot: Checkers = "W:W18,21,26,31:B10,11,16,19".parse()?;
    println!("{}", shot.diagram(&Scene::new(&shot, &[])).to_text(Style::Unicode, false));

    // The tables are built once, and shared by every player and solver.
    let endgames = Arc::new(Endgames::build());
    let budget = Budget::new().with_nodes(100_000);
    if let Some(advice) = BestPlayer::new(endgames.clone()).choose(&shot, &budget) {
        println!("Try {}: {}.", advice.mv, advice.reason);
    }

    let solution = CheckersSolver::new(endgames).solve(&shot, &budget);
    println!("It is a {} for White, proved in {} nodes:\n", solution.verdict, solution.nodes);
    let mut record = Record::new(shot);
    solution.line.into_iter().try_for_each(|mv| record.play(mv))?;
    print!("{}", Pdn.write(&record)?.text);
    Ok(())
}
