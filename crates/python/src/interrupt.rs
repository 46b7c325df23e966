//! Long work that leaves Python free, and stops on Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parlour::Cancel;
use pyo3::prelude::*;

use crate::errors::Result;

const POLL: Duration = Duration::from_millis(50);

/// That of a main thread, where the command line runs the same searches.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` without the GIL, and raises `cancel` if a signal's handler raises an exception.
///
/// Python runs handlers only on its main thread, so that one watches while another works.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> parlour::Result<T> + Send,
) -> Result<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (working, finished) = mpsc::channel::<()>();
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                let _until_it_returns = working;
                work()
            });
            let worker = worker.map_err(PyErr::from)?;
            let mut signal = Ok(());
            while signal.is_ok() && finished.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                // An interpreter that is shutting down has no more signals to give.
                signal = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            if signal.is_err() {
                cancel.cancel();
            }
            let found = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            signal?;
            Ok(found?)
        })
    })
}
