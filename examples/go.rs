//! Go through its typed API: a set-up, a refusal, the tutor, the tree search, the count and SGF.

use parlour::diagram::Style;
use parlour::go::{
    BestPlayer, Colour, Go, Illegal, Move, Point, Rules, Setup, Sgf, Size, TutorPlayer, dead_stones,
};
use parlour::{Advice, Budget, Ending, Format, Game, Options, Player, Rng, Session};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    a_ko()?;
    a_game()
}

fn a_ko() -> Result<(), Box<dyn std::error::Error>> {
    let points = |names: &str| names.split(' ').map(str::parse).collect::<Result<Vec<Point>, _>>();
    let mut game = Setup::new(Size::NINE)
        .with_stones(Colour::Black, points("C5 D6 D4")?)
        .with_stones(Colour::White, points("D5 E6 E4 F5")?)
        .build()?;
    println!("In atari: {}", game.in_atari());

    // A move tells what it would change, for animation.
    let capture = Move::Place("E5".parse()?);
    println!("{capture} makes these changes: {:?}", game.changes(capture)?);
    game.play(capture)?;

    // A refusal is a value, so an app can word it in its own language.
    if let Err(Illegal::Ko(point)) = game.play("D5".parse()?) {
        println!("White must play elsewhere before {point}\n");
    }
    Ok(())
}

fn a_game() -> Result<(), Box<dyn std::error::Error>> {
    let mut session = Session::new(Go::new(Size::new(7, 7)?, Rules::new().with_komi(0.5)?));
    let (mut tutor, mut search) = (TutorPlayer::new(1), BestPlayer::new(1));
    let budget = Budget::new().with_nodes(500);
    loop {
        let game = session.game();
        let advice = match game.to_move() {
            Colour::Black => tutor.choose(game, &budget),
            Colour::White => search.choose(game, &budget),
        };
        let Some(Advice { mv, reason, .. }) = advice else {
            break;
        };
        if session.moves().len() < 12 {
            println!("{} {mv}: {reason}", game.to_move());
        }
        session.play(mv)?;
    }

    let dead = dead_stones(session.game(), &mut Rng::new(1), &budget);
    let score = session.game().score(dead.iter())?;
    session.end(Ending::Settled(dead.iter().map(String::from).collect()))?;
    println!("\n{}", session.diagram(&Options::new(), false).to_text(Style::Plain, false));
    println!("{score}\n\n{}", Sgf.write(&session.to_record())?.text);
    Ok(())
}
