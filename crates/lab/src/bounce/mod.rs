//! The tools for Bounce.

mod fit;
mod self_play;

use parlour_bounce::BounceAnalyser;
use parlour_core::{Result, Rng};
use parlour_search::Calibration;

use self_play::{SelfPlay, opened};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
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
            Command::Fit(fit) => fit.run(),
            Command::Calibrate { play, seed } => calibrate(&play, &mut Rng::new(seed)),
        }
    }
}

fn calibrate(play: &SelfPlay, rng: &mut Rng) -> Result<()> {
    let mut calibration = Calibration::new();
    for _ in 0..play.games {
        calibration.play(&mut BounceAnalyser::new(), opened(play.start()?, rng), &play.budget())?;
    }
    println!("{calibration}\nDivide the scale by {:.2} to fit these games.", calibration.stretch());
    Ok(())
}
