//! A round robin between all the players of a two-player game.
//!
//! `cargo run --release --example tournament -- [GAME] [GAMES A PAIR] [NODES A MOVE]`

use parlour::any::Series;
use parlour::{Budget, Context, Error, Result};

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().unwrap_or_else(|| "bounce".to_owned());
    let mut number =
        |default| arguments.next().map_or(Ok(default), |it| it.parse().map_err(Error::new));
    let (games_a_pair, nodes) = (number(6)?, number(1000)?);

    let games = parlour::games();
    let game = games.get(&name)?;
    let players: Vec<_> = game.players().into_iter().map(|(name, _)| name).collect();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut points = vec![0.0; players.len()];
    for one in 0..players.len() {
        for other in 0..one {
            let mut series = Series::new(vec![players[one], players[other]], games_a_pair);
            series.budget = Budget::new().with_nodes(nodes).with_threads(threads);
            let score = game.play_match(&series, &Context::default())?;
            let (share, (low, high)) = (score.share(), score.interval());
            println!(
                "{} against {}: {share:.2} ({low:.2} to {high:.2})",
                players[one], players[other]
            );
            points[one] += share * games_a_pair as f64;
            points[other] += (1.0 - share) * games_a_pair as f64;
        }
    }

    let mut table: Vec<_> = points.into_iter().zip(players).collect();
    table.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!();
    table.iter().for_each(|(points, player)| println!("{points:5.1}  {player}"));
    Ok(())
}
