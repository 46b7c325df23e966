//! How the program ends.

use std::{fmt, io};

use parlour::Error;

use crate::output::complain;

/// How a command went, as its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    BadInput = 1,
    BadUsage = 2,
    Unproved = 3,
    Interrupted = 130,
}

impl Exit {
    pub(crate) fn after_faults(count: usize) -> Exit {
        if count == 0 { Exit::Done } else { Exit::BadInput }
    }

    /// Reports the error that ends the program. A closed pipe is no fault.
    pub(crate) fn after(error: &Error) -> Exit {
        let cause = error.cause_as::<io::Error>();
        if cause.is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        complain(error);
        match error.cause_as::<Usage>() {
            Some(_) => Exit::BadUsage,
            None => Exit::BadInput,
        }
    }
}

/// A mistake in the command line that only shows once it is parsed.
pub(crate) fn usage(mistake: impl Into<String>) -> Error {
    Error::new(Usage(mistake.into()))
}

#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}
