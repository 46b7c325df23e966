//! The tools for Bounce.

mod course;
mod fit;
mod self_play;

use parlour_bounce::BounceAnalyser;
use parlour_core::{Result, Rng};
use parlour_search::Calibration;

use self_play::{SelfPlay, opened};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Makes the bundled course, or brings its words and order up to date
    Course(course::Course),
    /// Fits the evaluation's weights to the results of self-play
    Fit(fit::Fit),
    /// Measures the analyser's chances in its own games, and fits their scale anew
    Calibrate {
        #[command(flatten)]
        play: SelfPlay,
        /// The seed of the games
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::Course(course) => course.run(),
            Command::Fit(fit) => fit.run(),
            Command::Calibrate { play, seed } => {
                let calibration = calibrate(&play, &mut Rng::new(seed))?;
                println!("{calibration}\nDivide the scale by {:.2} to fit.", calibration.stretch());
                Ok(())
            }
        }
    }
}

fn calibrate(play: &SelfPlay, rng: &mut Rng) -> Result<Calibration> {
    let mut calibration = Calibration::new();
    for _ in 0..play.games {
        calibration.play(&mut BounceAnalyser::new(), opened(play.start()?, rng), &play.budget())?;
    }
    Ok(calibration)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_of_bounce_come_true() {
        let play = SelfPlay { games: 200, nodes: 500, size: 8 };
        let calibration = calibrate(&play, &mut Rng::new(99)).unwrap();
        assert!(calibration.count() > 2000 && calibration.error() < 0.05, "{calibration}");
    }
}
