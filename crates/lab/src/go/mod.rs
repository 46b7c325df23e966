//! The tools for Go: training and scoring the problem solver.

mod books;
mod float_net;
mod optimiser;
mod rows;
mod samples;
mod score;
mod self_play;

use parlour_core::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Trains the search's network by expert iteration. Run again, it resumes
    SelfPlay(self_play::Args),
    /// Scores the solver against the books' moves
    Score(score::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::SelfPlay(args) => self_play::run(&args),
            Command::Score(args) => score::run(&args),
        }
    }
}
