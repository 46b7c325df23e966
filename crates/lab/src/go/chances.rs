//! Comparing the analyser's chances with the results of played games.

use std::path::PathBuf;

use parlour_core::{Analyser, Budget, Game, Query, Result, Rng, Side};
use parlour_go::{Colour, Go, GoAnalyser, Sgf};
use parlour_kit::{Format, Record, fs};

/// The favourite's chances are grouped from each of these up to the next.
const BANDS: [f64; 6] = [0.5, 0.6, 0.7, 0.8, 0.9, 1.0];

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

/// The chance given to the favourite, and whether it won.
type Forecast = (f64, bool);

pub(super) fn run(args: &Args) -> Result<()> {
    let (mut rng, budget) = (Rng::new(0), Budget::new().with_nodes(args.nodes));
    let mut parts = vec![Vec::new(); args.positions];
    for file in &args.files {
        for record in Sgf.read_all(&fs::read(file)?, &Default::default())? {
            let Some(winner) = winner(&record).filter(|_| record.setups.is_empty()) else {
                continue;
            };
            for (part, forecasts) in parts.iter_mut().enumerate() {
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
                let (chance, has_won) = (ranking.chance(), winner == game.side());
                forecasts.push(if chance < 0.5 {
                    (1.0 - chance, !has_won)
                } else {
                    (chance, has_won)
                });
            }
        }
    }
    let all = parts.concat();
    println!("chance\tpositions\tforecast\twon");
    for band in BANDS.windows(2) {
        let within: Vec<_> =
            all.iter().filter(|(chance, _)| (band[0]..band[1]).contains(chance)).collect();
        let (forecast, won) = within
            .iter()
            .fold((0.0, 0.0), |(a, b), (chance, won)| (a + chance, b + f64::from(*won)));
        let count = within.len().max(1) as f64;
        println!(
            "{} to {}\t{}\t{:.3}\t{:.3}",
            band[0],
            band[1],
            within.len(),
            forecast / count,
            won / count
        );
    }
    for (part, forecasts) in parts.iter().enumerate() {
        println!(
            "Part {} of the games: multiply the log odds by {:.2}",
            part + 1,
            best_factor(forecasts)
        );
    }
    Ok(())
}

fn winner(record: &Record<Go>) -> Option<Side> {
    let (_, result) = record.tags.iter().find(|(name, _)| name == "RE")?;
    result.split_once('+')?.0.parse::<Colour>().ok().map(Side::from)
}

/// The factor on the log odds under which the results are likeliest. It is 1 when they are right.
fn best_factor(forecasts: &[Forecast]) -> f64 {
    let surprise = |factor: f64| -> f64 {
        let of = |&(chance, won): &Forecast| {
            (1.0 / chance - 1.0).powf(if won { factor } else { -factor }).ln_1p()
        };
        forecasts.iter().map(of).sum()
    };
    let factors = (1..=400).map(|hundredths| f64::from(hundredths) / 100.0);
    factors.min_by(|&a, &b| surprise(a).total_cmp(&surprise(b))).unwrap_or(1.0)
}
