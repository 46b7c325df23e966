//! Ctrl-C as a request to stop, for work that has something to show or keep.

use std::sync::{Mutex, Once};

use parlour::Cancel;

use crate::Exit;

static LISTENER: Mutex<Option<Cancel>> = Mutex::new(None);

/// A flag that the next Ctrl-C raises, in place of any earlier one. A second Ctrl-C before the
/// next call ends the program.
pub(crate) fn listen() -> Cancel {
    static INSTALL: Once = Once::new();
    let cancel = Cancel::new();
    if let Ok(mut listener) = LISTENER.lock() {
        *listener = Some(cancel.clone());
    }
    // If this fails, Ctrl-C keeps its usual meaning.
    INSTALL.call_once(|| drop(ctrlc::set_handler(raise)));
    cancel
}

fn raise() {
    match LISTENER.lock().ok().as_deref().and_then(Option::as_ref) {
        Some(cancel) if !cancel.is_cancelled() => cancel.cancel(),
        _ => std::process::exit(Exit::Interrupted as i32),
    }
}

/// How a command ends that may have been cut short.
pub(crate) fn exit(cancel: &Cancel) -> Exit {
    if cancel.is_cancelled() {
        Exit::Interrupted
    } else {
        Exit::Done
    }
}
