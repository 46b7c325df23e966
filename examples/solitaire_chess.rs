//! Solitaire Chess through its types: build a position, have a move refused, solve it, count
//! solutions, and make a new card.

use parlour::diagram::Style;
use parlour::solitaire_chess::{
    Change, Illegal, Move, Piece, Rules, Setup, SolitaireChessGenerator,
};
use parlour::solitaire_chess::{SolitaireChess, SolitaireChessSolver, kit};
use parlour::{Budget, Game, Notation, Present, Scene, Solver, generate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Setup::new()
        .with("c4".parse()?, Piece::Bishop)
        .with("d3".parse()?, Piece::Rook)
        .with("b2".parse()?, Piece::Knight)
        .with("b1".parse()?, Piece::Pawn)
        .build()?;
    println!("{}", game.diagram(&Scene::new(&game, &[])).to_text(Style::Plain, false));

    let sideways = Move { from: "b1".parse()?, to: "b2".parse()? };
    if let Err(refusal @ Illegal::OutOfReach { .. }) = game.play(sideways) {
        println!("{sideways} is refused: {refusal}");
    }

    let (mut solver, budget) = (SolitaireChessSolver::new(), Budget::new());
    for mv in solver.solve(&game, &budget).line {
        for change in game.changes(mv)? {
            if let Change::Removed { piece, square } = change {
                println!("{mv} takes the {piece} on {square}");
            }
        }
        game.play(mv)?;
    }

    let crowded: SolitaireChess = "PQ2/2RB/1NPN/R1KB".parse()?;
    if let Some(count) = solver.count(&crowded, &budget).and_then(|found| found.solutions) {
        println!("\n{crowded} has {count} solutions");
    }

    let solo = SolitaireChess::parse("8/1R3B2/4N3/1P1Q4/2K2R2/3B4/1N6/8", Rules::SOLO_CHESS)?;
    let solution = solver.solve(&solo, &budget);
    println!(
        "Solo Chess {solo}: {} {}",
        solution.verdict,
        solo.line_text(&solution.line).join(" ")
    );

    let cards = kit().pack()?.puzzles;
    println!("\nThe last of the {} cards is {}", cards.len(), cards[59].position);
    let generator = SolitaireChessGenerator::new().with_pieces(8)?;
    for puzzle in generate::<SolitaireChess>(generator, None, 1, budget).take(3) {
        let puzzle = puzzle?;
        println!("A new one, of level {}: {}", puzzle.level, puzzle.position);
    }
    Ok(())
}
