//! `parlour._native`: plain values in and out. The Python modules beside it give them their shape.

mod batch;
mod catalogue;
mod encoding;
mod errors;
mod files;
mod guided;
mod interrupt;
mod puzzles;
mod recorded;
mod search;
mod session;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        catalogue::games,
        files::{load, load_all, read, save},
        guided::GuidedSearch,
        puzzles::{Generator, load_puzzles, save_puzzles},
        search::{Budget, advise, analyse, propose_dead, review, solve},
        session::Session,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
