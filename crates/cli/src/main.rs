//! The `parlour` command: arguments, prompts and printing over the `parlour` library.

mod args;
mod commands;
mod folders;
mod interrupt;
mod output;
mod progress;
mod prompt;
mod words;

use std::io;
use std::process::ExitCode;

/// How a command went, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done = 0,
    BadInput = 1,
    BadUsage = 2,
    Unproved = 3,
    Interrupted = 130,
}

impl Exit {
    fn after_faults(count: usize) -> Exit {
        if count == 0 {
            Exit::Done
        } else {
            Exit::BadInput
        }
    }
}

fn main() -> ExitCode {
    ExitCode::from(
        commands::run(&parlour::games()).map_or_else(|error| fail(&error), |it| it as u8),
    )
}

/// Reports the error that ends the program, and gives the exit code. A closed pipe is no fault.
fn fail(error: &parlour::Error) -> u8 {
    if error
        .cause_as::<io::Error>()
        .is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
    {
        return Exit::Done as u8;
    }
    output::complain(error);
    (if error.cause_as::<args::Usage>().is_some() {
        Exit::BadUsage
    } else {
        Exit::BadInput
    }) as u8
}
