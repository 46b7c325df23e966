//! The tools for checkers.

mod calibrate;
mod course;
mod float_net;
mod sample;
mod self_play;
mod train;

use parlour_core::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Trains the network by self-play, or goes on with the run in a folder
    Train(train::Train),
    /// Sets the analyser's chances beside the results of played games, and fits their scale
    Calibrate(calibrate::Calibrate),
    /// Makes the bundled course of puzzles
    Course(course::Course),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::Train(train) => train.run(),
            Command::Calibrate(calibrate) => calibrate.run(),
            Command::Course(course) => course.run(),
        }
    }
}
