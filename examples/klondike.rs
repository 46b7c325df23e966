//! Klondike through its typed API: cards, a refusal, a fair player, and the solver.

use parlour::klondike::{
    BestPlayer, Card, Change, Draw, Illegal, Klondike, KlondikeSolver, Move, Pile, Rank, Rules,
    Suit,
};
use parlour::{Budget, Game, Observe, Options, Player, Present, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Klondike::pysol(1, Rules::new().with_draw(Draw::Three))?;
    for pile in Pile::ALL {
        let face_up: Vec<_> = game.face_up(pile).collect();
        println!("pile {pile}: {} face down, then {face_up:?}", game.face_down(pile).len());
    }

    // A refusal is a value, so an app can word it in its own language.
    let queen = Card::new(Rank::Queen, Suit::Hearts);
    if let Err(Illegal::DoesNotFit { card, on }) = game.play(Move::ToPile(queen, Pile::ALL[1])) {
        println!("\n{card} cannot go on {on}");
    }

    // A move tells what it would change, for animation.
    for change in game.changes(Move::ToFoundation("AH".parse()?))? {
        match change {
            Change::Moved { card, from, to } => println!("{card} would fly from {from} to {to}"),
            Change::TurnedUp { pile, .. } => println!("a card would turn up in pile {pile}"),
            _ => {}
        }
    }

    // The solver sees every card.
    let solution = KlondikeSolver::new().solve(&game, &Budget::new());
    println!("\nWith every card seen: {} in {} moves\n", solution.verdict, solution.line.len());

    // A player gets only the view.
    let (mut player, budget) = (BestPlayer::new(0), Budget::new().with_nodes(20_000));
    let mut moves = 0;
    while let Some(advice) = player.choose(&game.view(), &budget) {
        if advice.mv != Move::Draw && moves < 30 {
            println!("{}: {}", game.narrate(advice.mv, &Options::new()), advice.reason);
        }
        game.play(advice.mv)?;
        moves += 1;
    }
    let end = if game.is_stuck() { "is stuck" } else { "has won" };
    println!("…\nWithout peeking, the player {end} after {moves} moves.");
    Ok(())
}
