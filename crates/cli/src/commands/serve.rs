//! `parlour serve`.

use clap::{Command, value_parser};
use parlour::any::Games;
use parlour::{Options, Result};
use parlour_web::Server;
use serde_json::json;

use crate::args::{self, Call, budget, context, switch, valued};
use crate::exit::Exit;
use crate::output;

pub(super) fn command(_: &Games) -> Command {
    let about = "Opens a board in your browser, to play, train, edit and review on";
    let port = "The port on this computer; 0 takes a free one [default: 7275, if it is free]";
    args::command("serve", about, "serve --time 2")
        .arg(valued("port", "N", port).value_parser(value_parser!(u16)))
        .arg(switch("no-open", "Only prints the address"))
        .args(budget::flags())
}

pub(super) fn run(call: &Call<'_>) -> Result<Exit> {
    let (port, opens, budget) = (call.value("port"), !call.flag("no-open"), budget::for_one(call));
    call.refuse_unread()?;
    let (folder, context) = (call.folders.data()?.join("board"), context(Options::new(), 0));
    let server = Server::bind(port, call.games.clone(), call.store()?, folder, context, budget)?;
    let url = server.url();
    let words =
        || format!("The board is at {url}\nCtrl-C stops it. Games and drafts are kept as you go.");
    call.out.report(&json!({ "url": url }), words)?;
    if opens && let Err(fault) = open::that_detached(server.invitation()) {
        output::note(format_args!(
            "no browser could be started ({fault}): open the address in one"
        ));
    }
    server.run()?;
    Ok(Exit::Done)
}
