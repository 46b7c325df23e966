//! Setting the analyser's chances beside the results of played games.

use std::sync::Arc;

use parlour_checkers::{BestPlayer, Checkers, CheckersAnalyser, Endgames, ballot};
use parlour_core::{Analyser, Budget, Game, Player, Query, Result, Rng, Verdict};
use parlour_search::Calibration;

/// Each game has up to this many random moves, among its first plies, so that not all are level.
const MOST_SLIPS: u32 = 3;
const EARLY_PLIES: u32 = 40;

/// One position in this many is analysed.
const SAMPLING: u32 = 8;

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

impl Calibrate {
    pub(super) fn run(&self) -> Result<()> {
        let calibration = self.measure()?;
        println!("{calibration}\nDivide the scale by {:.2} to fit.", calibration.stretch());
        Ok(())
    }

    fn measure(&self) -> Result<Calibration> {
        let (endgames, mut calibration) = (Arc::new(Endgames::build()), Calibration::new());
        for game in 0..self.games {
            self.play(&endgames, &mut Rng::stream(self.seed, game), &mut calibration)?;
        }
        Ok(calibration)
    }

    /// Adds the estimates of one game, from after its last random move.
    fn play(
        &self,
        endgames: &Arc<Endgames>,
        rng: &mut Rng,
        calibration: &mut Calibration,
    ) -> Result<()> {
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
        for (side, chance) in estimates {
            score(side).inspect(|&score| calibration.add(chance, score));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_of_checkers_come_true() {
        let calibration = Calibrate { games: 150, nodes: 2000, seed: 99 }.measure().unwrap();
        assert!(calibration.count() > 1000 && calibration.error() < 0.05, "{calibration}");
    }
}
