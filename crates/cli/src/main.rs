//! The `parlour` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    parlour_cli::run("parlour", &parlour::games())
}
