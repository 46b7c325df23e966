//! Comparing the analyser's chances with the results of played games.

use std::path::PathBuf;

use parlour_core::{Analyser, Budget, Game, Query, Result, Rng, Side};
use parlour_go::{Colour, Go, GoAnalyser, Sgf};
use parlour_kit::{Format, Record, fs};
use parlour_search::Calibration;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// SGF files of games that name their winner
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The positions to draw from each game, one from each equal part of it
    #[arg(long, default_value_t = 3)]
    positions: usize,
    /// The playouts for each position
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (all, parts) = measure(args)?;
    println!("{all}");
    for (number, part) in (1..).zip(parts) {
        println!("In part {number} of the games, multiply the log odds by {:.2}.", part.stretch());
    }
    Ok(())
}

/// The calibration of all the positions, and of each part of the games.
fn measure(args: &Args) -> Result<(Calibration, Vec<Calibration>)> {
    let (mut rng, budget) = (Rng::new(0), Budget::new().with_nodes(args.nodes));
    let (mut all, mut parts) = (Calibration::new(), vec![Calibration::new(); args.positions]);
    for file in &args.files {
        for record in Sgf.read_all(&fs::read(file)?, &Default::default())? {
            let Some(winner) = winner(&record).filter(|_| record.setups.is_empty()) else {
                continue;
            };
            for (part, calibration) in parts.iter_mut().enumerate() {
                let length = record.moves.len();
                let ply = (part * length + rng.index(length.max(1))) / args.positions;
                let mut game = record.start.clone();
                record.moves[..ply].iter().for_each(|&mv| game.play_unchecked(mv));
                let ranking = GoAnalyser::new(rng.next_u64()).analyse_with(
                    &game,
                    &Query::top(1),
                    &budget,
                    &mut |_| {},
                )?;
                let score = f64::from(winner == game.side());
                calibration.add(ranking.chance(), score);
                all.add(ranking.chance(), score);
            }
        }
    }
    Ok((all, parts))
}

fn winner(record: &Record<Go>) -> Option<Side> {
    let (_, result) = record.tags.iter().find(|(name, _)| name == "RE")?;
    result.split_once('+')?.0.parse::<Colour>().ok().map(Side::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_of_go_come_true() {
        let games = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/go/played.sgf");
        let (all, _) =
            measure(&Args { files: vec![games.into()], positions: 3, nodes: 500 }).unwrap();
        assert!(all.count() == 300 && all.error() < 0.08, "{all}");
    }
}
