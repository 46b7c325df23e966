//! The library's errors as Python's exceptions.

use std::io;

use parlour::{Error, Place};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

mod exceptions {
    pyo3::import_exception!(parlour.errors, Error);
    pyo3::import_exception!(parlour.errors, IllegalMove);
}

/// Either side's error, so that `?` takes both.
pub(crate) struct Exception(PyErr);

pub(crate) type Result<T> = std::result::Result<T, Exception>;

impl Exception {
    pub(crate) fn illegal_move(error: Error) -> Exception {
        Exception(exceptions::IllegalMove::new_err(arguments(&error)))
    }
}

fn arguments(error: &Error) -> (String, Vec<String>) {
    let places = error.places().iter().map(Place::to_string);
    (error.message(), places.collect())
}

impl From<Error> for Exception {
    fn from(error: Error) -> Exception {
        let Some(cause) = error.cause_as::<io::Error>() else {
            return Exception(exceptions::Error::new_err(arguments(&error)));
        };
        Exception(match (cause.raw_os_error(), error.places()) {
            // Python picks the subclass, such as `FileNotFoundError`, from the number.
            (Some(number), [Place::File(name), ..]) if cfg!(unix) => {
                PyOSError::new_err((number, error.message(), name.clone()))
            }
            _ => io::Error::new(cause.kind(), error.to_string()).into(),
        })
    }
}

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Exception {
        Exception(error)
    }
}

impl From<Exception> for PyErr {
    fn from(exception: Exception) -> PyErr {
        exception.0
    }
}
