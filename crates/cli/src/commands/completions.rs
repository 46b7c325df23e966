//! `parlour completions`.

use clap::{Command, value_parser};
use clap_complete::Shell;
use parlour::Result;
use parlour::any::Games;
use serde_json::json;

use crate::args::{self, Call, positional};
use crate::exit::Exit;

pub(super) fn command(_: &Games) -> Command {
    let example = "completions bash > ~/.local/share/bash-completion/completions/parlour";
    args::command("completions", "Prints a shell's completion script", example)
        .arg(positional("SHELL", "The shell").value_parser(value_parser!(Shell)).ignore_case(true))
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let mut script = Vec::new();
    let shell = call.required::<Shell>("SHELL")?;
    clap_complete::generate(shell, &mut call.tree.clone(), call.program, &mut script);
    let script = String::from_utf8_lossy(&script);
    call.out.report(&json!({ "script": script }), || script.trim_end().to_owned())?;
    Ok(Exit::Done)
}
