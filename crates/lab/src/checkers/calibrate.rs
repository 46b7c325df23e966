//! Setting the analyser's chances beside the results of played games.

use std::sync::Arc;

use parlour_checkers::{BestPlayer, Checkers, CheckersAnalyser, Endgames, ballot};
use parlour_core::{Analyser, Budget, Game, Player, Query, Result, Rng, Verdict};

/// Each game has up to this many random moves, among its first plies, so that not all are level.
const MOST_SLIPS: u32 = 3;
const EARLY_PLIES: u32 = 40;

/// One position in this many is analysed.
const SAMPLING: u32 = 8;

const BINS: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Calibrate {
    /// The games to play
    #[arg(long, default_value_t = 400)]
    games: u64,
    /// The nodes for each move, and for each analysis
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// The seed of the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// An estimate, and the score that the side to move went on to make.
struct Forecast {
    chance: f64,
    score: f64,
}

impl Calibrate {
    pub(super) fn run(&self) -> Result<()> {
        let (endgames, mut forecasts) = (Arc::new(Endgames::build()), Vec::new());
        for game in 0..self.games {
            forecasts.extend(self.play(&endgames, &mut Rng::stream(self.seed, game))?);
        }
        println!("chance\tscore\tpositions");
        let mut error = 0.0;
        for bin in 0..BINS {
            let members = Vec::from_iter(
                forecasts.iter().filter(|it| (it.chance * BINS as f64) as usize == bin),
            );
            let count = members.len().max(1) as f64;
            let chance = members.iter().map(|it| it.chance).sum::<f64>() / count;
            let score = members.iter().map(|it| it.score).sum::<f64>() / count;
            println!("{chance:.3}\t{score:.3}\t{}", members.len());
            error += (chance - score).abs() * count / forecasts.len() as f64;
        }
        println!(
            "mean error {error:.3}; the best fit multiplies SCORE_PER_LOGIT by {:.2}",
            best_stretch(&forecasts)
        );
        Ok(())
    }

    /// The estimates of one game, from after its last random move.
    fn play(&self, endgames: &Arc<Endgames>, rng: &mut Rng) -> Result<Vec<Forecast>> {
        let (mut game, budget) = (Checkers::default(), Budget::new().with_nodes(self.nodes));
        ballot(&game, rng).into_iter().for_each(|mv| game.play_unchecked(mv));
        let slips = Vec::from_iter((0..rng.below(MOST_SLIPS + 1)).map(|_| rng.below(EARLY_PLIES)));
        let mut players = [(); 2].map(|()| BestPlayer::new(endgames.clone()));
        let (mut analyser, mut estimates) = (CheckersAnalyser::new(endgames.clone()), Vec::new());
        for ply in 0.. {
            if slips.iter().all(|&slip| slip < ply) && rng.below(SAMPLING) == 0 {
                let ranking = analyser.analyse_with(&game, &Query::top(1), &budget, &mut |_| {})?;
                let estimate = ranking.best().filter(|best| best.verdict == Verdict::Unknown);
                estimates.extend(estimate.map(|best| (game.side(), best.chance)));
            }
            let mv = match slips.contains(&ply) {
                true => game.random_move(rng),
                false => {
                    players[game.side().index()].choose(&game, &budget).map(|advice| advice.mv)
                }
            };
            let Some(mv) = mv else { break };
            game.play_unchecked(mv);
        }
        let score = |side| Verdict::of(game.status().outcome()?, side).score();
        Ok(estimates
            .into_iter()
            .filter_map(|(side, chance)| Some(Forecast { chance, score: score(side)? }))
            .collect())
    }
}

/// What to divide the log-odds by for the least squared error.
fn best_stretch(forecasts: &[Forecast]) -> f64 {
    let error = |stretch: f64| -> f64 {
        let stretched = |chance: f64| 1.0 / (1.0 + (1.0 / chance - 1.0).powf(1.0 / stretch));
        forecasts.iter().map(|it| (stretched(it.chance) - it.score).powi(2)).sum()
    };
    let stretches = (25..=400).map(|hundredths| f64::from(hundredths) / 100.0);
    stretches.min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(1.0)
}
