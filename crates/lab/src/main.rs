//! The maintainers' tools: training the networks, fitting the games' constants, and racing peers.

// Its `println!` lets a long run go on when the reader of its output has gone.
#[macro_use]
extern crate anstream;

#[cfg(feature = "bounce")]
mod bounce;
#[cfg(feature = "checkers")]
mod checkers;
#[cfg(any(feature = "bounce", feature = "klondike"))]
mod checkpoint;
#[cfg(feature = "go")]
mod go;
#[cfg(feature = "klondike")]
mod klondike;
#[cfg(any(feature = "bounce", feature = "klondike", feature = "solitaire-chess"))]
mod pack;
#[cfg(feature = "peers")]
mod peers;
#[cfg(any(feature = "klondike", feature = "solitaire-chess"))]
mod solitaire;
#[cfg(feature = "solitaire-chess")]
mod solitaire_chess;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "lab", about)]
enum Command {
    /// Bounce's evaluation, chances and course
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
    /// The order of Klondike's solver, its chances and its puzzles
    #[cfg(feature = "klondike")]
    #[command(subcommand)]
    Klondike(klondike::Command),
    /// Measures move generation beside other programs, and prints a table of ratios
    #[cfg(feature = "peers")]
    Peers(peers::Args),
    /// The chances and the cards of Solitaire Chess
    #[cfg(feature = "solitaire-chess")]
    #[command(subcommand)]
    SolitaireChess(solitaire_chess::Command),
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
        #[cfg(feature = "peers")]
        Command::Peers(args) => peers::run(&args),
        #[cfg(feature = "solitaire-chess")]
        Command::SolitaireChess(command) => command.run(),
    };
    done.inspect_err(|error| eprintln!("lab: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
