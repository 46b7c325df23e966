//! One function for any game: count its moves, play it at random, and draw where that ends.

use parlour::bounce::Bounce;
use parlour::checkers::Checkers;
use parlour::diagram::Style;
use parlour::go::Go;
use parlour::klondike::Klondike;
use parlour::solitaire_chess::SolitaireChess;
use parlour::{Options, Present, Result, Rng, Session, perft, playouts};

fn tour<G: Present>(options: &Options) -> Result<()> {
    let mut rng = Rng::new(7);
    let start = G::start(options, &mut rng)?;
    println!("{}: {} ways to play three moves", G::TITLE, perft(&start, 3));

    let tally = playouts(&start, 100, 7);
    println!("A random game lasts {} moves. Here is one after ten:", tally.moves / tally.playouts);

    let mut session = Session::new(start);
    while session.moves().len() < 10
        && let Some(mv) = session.game().random_move(&mut rng)
    {
        session.play(mv).map_err(parlour::Error::new)?;
    }
    println!("{}", session.diagram(options, false).to_text(Style::Plain, false));
    Ok(())
}

fn main() -> Result<()> {
    tour::<SolitaireChess>(&Options::new())?;
    tour::<Klondike>(&Options::new().with("draw", 3))?;
    tour::<Checkers>(&Options::new())?;
    tour::<Go>(&Options::new().with("size", 9))?;
    tour::<Bounce>(&Options::new().with("size", 6))
}
