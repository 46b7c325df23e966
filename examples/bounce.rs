//! Bounce through its types: read the groups, have a move refused, solve the smallest board,
//! watch two players, and make a puzzle.

use parlour::bounce::{
    BestPlayer, Bounce, BounceGenerator, BounceSolver, Colour, GreedyPlayer, Illegal, Move, Rules,
};
use parlour::diagram::Style;
use parlour::{Advice, Budget, Game, Notation, Player, Present, Scene, Solver, generate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut small = Bounce::new(Rules::new().with_size(4)?);
    let lonely = Move::Shift { from: "b1".parse()?, to: "d1".parse()? };
    if let Err(Illegal::NoGrowth { before, after, .. }) = small.play(lonely) {
        println!("{lonely} is refused: its group would go from {before} to {after}");
    }
    let solution = BounceSolver::new().solve(&small, &Budget::new());
    let line = small.line_text(&solution.line).join(" ");
    println!("4×4 is a {} for Red: {line}\n", solution.verdict);

    let rules = Rules::new().with_size(6)?;
    let (mut game, mut greedy, mut best) =
        (Bounce::new(rules), GreedyPlayer::new(), BestPlayer::new());
    let budget = Budget::new().with_nodes(20_000);
    loop {
        let colour = game.to_move();
        let advice = match colour {
            Colour::Red => greedy.choose(&game, &budget),
            Colour::Blue => best.choose(&game, &budget),
        };
        let Some(Advice { mv, reason, .. }) = advice else {
            break;
        };
        game.play(mv)?;
        println!("{colour} plays {mv} (groups: {}): {reason}", game.groups(colour).len());
    }
    println!("\n{}", game.diagram(&Scene::new(&game, &[])).to_text(Style::Plain, false));
    println!("{} has one group, and wins.\n", game.to_move().opponent());

    let generator = BounceGenerator::new().with_rules(rules);
    for puzzle in generate::<Bounce>(generator, Some(2), 1, Budget::new()).take(2) {
        let puzzle = puzzle?;
        println!("{}: {}, by {}", puzzle.position, puzzle.title, puzzle.lines[0].moves[0]);
    }
    Ok(())
}
