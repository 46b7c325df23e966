//! The tools for checkers.

mod float_net;
mod sample;
mod self_play;
mod train;

use parlour_core::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Trains the network by self-play, or goes on with the run in a folder
    Train(train::Train),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::Train(train) => train.run(),
        }
    }
}
