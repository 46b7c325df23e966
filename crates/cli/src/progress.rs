//! Progress bars. They appear only on a terminal, and clear themselves when dropped.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(200);

/// A count of `things`, with a bar if the total is known.
pub(crate) fn counter(total: Option<u64>, things: &'static str) -> ProgressBar {
    match total {
        Some(_) => start(total, things, "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left"),
        None => start(total, things, "{spinner} {human_pos} {msg}, {elapsed}"),
    }
}

/// A bar for work whose size is set later, in units that mean nothing to a person.
pub(crate) fn share(doing: &'static str) -> ProgressBar {
    start(None, doing, "{msg} {wide_bar} {percent}%, {elapsed}")
}

/// A sign of life for work of unknown length.
pub(crate) fn spinner(doing: &'static str) -> ProgressBar {
    start(None, doing, "{spinner} {msg}, {elapsed}")
}

fn start(total: Option<u64>, message: &'static str, template: &str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(template);
    let bar = total
        .map_or_else(ProgressBar::no_length, ProgressBar::new)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(TICK);
    bar
}
