//! The maintainers' tools: training the networks, and fitting the games' constants.

#[cfg(feature = "bounce")]
mod bounce;
#[cfg(feature = "checkers")]
mod checkers;
#[cfg(feature = "go")]
mod go;
#[cfg(feature = "klondike")]
mod klondike;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "lab", about)]
enum Command {
    /// Bounce's evaluation
    #[cfg(feature = "bounce")]
    #[command(subcommand)]
    Bounce(bounce::Command),
    /// Checkers' network, chances and course
    #[cfg(feature = "checkers")]
    #[command(subcommand)]
    Checkers(checkers::Command),
    /// The network that reads Go problems
    #[cfg(feature = "go")]
    #[command(subcommand)]
    Go(go::Command),
    /// The constants of Klondike's solver and players
    #[cfg(feature = "klondike")]
    #[command(subcommand)]
    Klondike(klondike::Command),
}

fn main() -> ExitCode {
    let done: parlour_core::Result<()> = match Command::parse() {
        #[cfg(feature = "bounce")]
        Command::Bounce(command) => command.run(),
        #[cfg(feature = "checkers")]
        Command::Checkers(command) => command.run(),
        #[cfg(feature = "go")]
        Command::Go(command) => command.run(),
        #[cfg(feature = "klondike")]
        Command::Klondike(command) => command.run(),
    };
    done.inspect_err(|error| eprintln!("lab: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
