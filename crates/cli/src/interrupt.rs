//! Signals. Ctrl-C is a request to stop a search; a signal that ends the program first keeps
//! the work in hand.

use std::sync::{Mutex, Once};

use parlour::{Cancel, locked};

use crate::exit::Exit;

type Keeper = Box<dyn Fn() + Send>;

static LISTENER: Mutex<Option<Cancel>> = Mutex::new(None);
static KEEPER: Mutex<Option<Keeper>> = Mutex::new(None);

/// A flag that the next Ctrl-C raises, in place of any earlier one. A second Ctrl-C before the
/// next call ends the program.
pub(crate) fn listen() -> Cancel {
    catch_ctrl_c();
    locked(&LISTENER).insert(Cancel::new()).clone()
}

/// How a command ends that may have been cut short.
pub(crate) fn exit(cancel: &Cancel) -> Exit {
    if cancel.is_cancelled() { Exit::Interrupted } else { Exit::Done }
}

/// Names what is to be done if a signal ends the program, in place of anything earlier.
///
/// It runs on another thread, so it works even while this one waits for a key or a full pipe.
pub(crate) fn on_ending(keep: impl Fn() + Send + 'static) {
    catch_ctrl_c();
    *locked(&KEEPER) = Some(Box::new(keep));
}

/// There is nothing left to keep.
pub(crate) fn forget_ending() {
    *locked(&KEEPER) = None;
}

fn catch_ctrl_c() {
    static INSTALL: Once = Once::new();
    let on_ctrl_c = || match &*locked(&LISTENER) {
        Some(cancel) if !cancel.is_cancelled() => cancel.cancel(),
        _ => keep_work_then(|| std::process::exit(Exit::Interrupted as i32)),
    };
    // If this fails, Ctrl-C keeps its usual meaning.
    INSTALL.call_once(|| drop(ctrlc::set_handler(on_ctrl_c)));
}

fn keep_work_then(end: impl FnOnce()) {
    let keeper = locked(&KEEPER);
    keeper.iter().for_each(|keep| keep());
    end();
}

#[cfg(unix)]
pub(crate) use unix::{watch_for_termination, with_terminal_restored};

#[cfg(unix)]
mod unix {
    use std::sync::Mutex;
    use std::{io, thread};

    use nix::sys::signal::{SigSet, Signal, raise};
    use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};

    use parlour::locked;

    use super::keep_work_then;

    /// The terminal's own settings, while the line editor has changed them.
    static SETTINGS: Mutex<Option<Termios>> = Mutex::new(None);

    /// Has a hang-up or a termination keep the work first. Later threads and child processes
    /// inherit the blocked signals.
    ///
    /// The signal is then raised again, not handled, so that `nohup` still outlives a hang-up.
    pub(crate) fn watch_for_termination() {
        let signals = SigSet::from_iter([Signal::SIGHUP, Signal::SIGTERM]);
        let watch = move || {
            while let Ok(signal) = signals.wait() {
                keep_work_then(|| {
                    if let Some(settings) = &*locked(&SETTINGS) {
                        let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, settings);
                    }
                    let _ = signals.thread_unblock().and_then(|()| raise(signal));
                    let _ = signals.thread_block();
                });
            }
        };
        if signals.thread_block().is_ok() && thread::Builder::new().spawn(watch).is_err() {
            let _ = signals.thread_unblock();
        }
    }

    /// Runs the line editor, which a termination must not leave in charge of the terminal.
    pub(crate) fn with_terminal_restored<T>(edit: impl FnOnce() -> T) -> T {
        *locked(&SETTINGS) = tcgetattr(io::stdin()).ok();
        let edited = edit();
        *locked(&SETTINGS) = None;
        edited
    }
}

#[cfg(not(unix))]
pub(crate) fn watch_for_termination() {}

#[cfg(not(unix))]
pub(crate) fn with_terminal_restored<T>(edit: impl FnOnce() -> T) -> T {
    edit()
}
