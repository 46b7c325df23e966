//! The tools for Go.

use parlour_core::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {}
    }
}
