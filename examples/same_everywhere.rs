//! Answers that rest on vector code, and are the same on x86, ARM and wasm.

use parlour::checkers::{Checkers, Evaluation};
use parlour::go::{Go, GoSolver};
use parlour::search::Evaluator;
use parlour::{Budget, Game, Options, Result, Rng};

/// One line of counts, random games and the networks' judgements.
pub(crate) fn answers() -> Result<String> {
    let mut answers = Vec::new();
    for (name, options, depth) in [
        ("solitaire-chess", Options::new(), 4),
        ("klondike", Options::new(), 5),
        ("checkers", Options::new(), 7),
        ("go", Options::new().with("size", 9), 2),
        ("go", Options::new().with("size", 13), 2),
        ("bounce", Options::new(), 2),
    ] {
        let session = parlour::games().get(name)?.start(&options, 0)?;
        let tally = session.playouts(0..20, 1, 1);
        answers.push(format!(
            "{name} {} {} {:?}",
            session.perft(depth, 1),
            tally.moves,
            tally.wins
        ));
    }

    let (mut game, rng, mut scores) = (Checkers::default(), &mut Rng::new(1), 0);
    while let Some(mv) = game.random_move(rng) {
        scores += Evaluation::new().evaluate(&game);
        game.play_unchecked(mv);
    }
    answers.push(format!("checkers' scores {scores}"));

    let problem: Go = "......./......./XXXXX../OOOOX../...OX.. b".parse()?;
    let analysis = GoSolver::new().analyse(&problem, &Budget::new().with_nodes(300));
    let analysis = analysis.map_err(parlour::Error::new)?;
    answers.push(format!("go's problem {:?} {}", analysis.best, analysis.confidence()));
    Ok(answers.join("; "))
}

fn main() -> Result<()> {
    println!("{}", answers()?);
    Ok(())
}
