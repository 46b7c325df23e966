//! The tools for Go: training and checking the problem solver, and making the course.

mod books;
mod calibrate;
mod chances;
mod check_proofs;
mod course;
mod first_look;
mod float_net;
mod logistic;
mod optimiser;
mod rows;
mod samples;
mod score;
mod self_play;
mod work;

use parlour_core::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Trains the search's network by expert iteration. Run again, it resumes
    SelfPlay(self_play::Args),
    /// Trains the network that takes the first look. Run again, it resumes
    FirstLook(first_look::Args),
    /// Fits the choice of move, and the confidence in a verdict. Run again, it resumes
    Calibrate(calibrate::Args),
    /// Checks the solver's proofs by the game's own rules
    CheckProofs(check_proofs::Args),
    /// Fills the chapters of the bundled course with generated problems
    Course(course::Args),
    /// Compares the analyser's chances with the results of played games
    Chances(chances::Args),
    /// Scores the solver against the books' moves
    Score(score::Args),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Command::SelfPlay(args) => self_play::run(&args),
            Command::FirstLook(args) => first_look::run(&args),
            Command::Calibrate(args) => calibrate::run(&args),
            Command::CheckProofs(args) => check_proofs::run(&args),
            Command::Course(args) => course::run(&args),
            Command::Chances(args) => chances::run(&args),
            Command::Score(args) => score::run(&args),
        }
    }
}
