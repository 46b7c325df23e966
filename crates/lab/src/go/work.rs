//! The work folder, whose weights take the place of the bundled ones.

use std::path::Path;
use std::sync::Arc;

use parlour_core::{Error, Result};
use parlour_go::training::Weights;
use parlour_kit::fs;

use super::float_net::FloatNet;

pub(super) const SEARCH: &str = "search.bin";
pub(super) const BOOKS: &str = "books.bin";
pub(super) const CHOICE: &str = "choice.tsv";

pub(super) fn create(work: &Path) -> Result<()> {
    std::fs::create_dir_all(work).map_err(|error| Error::new(error).at(fs::place(work)))
}

pub(super) fn read_net(path: &Path) -> Result<FloatNet> {
    FloatNet::from_file(&fs::read(path)?).map_err(|error| error.at(fs::place(path)))
}

pub(super) fn read_text(path: &Path) -> Result<String> {
    String::from_utf8(fs::read(path)?).map_err(|error| Error::new(error).at(fs::place(path)))
}

/// The folder's weights, and the bundled ones where it has none.
pub(super) fn weights(work: &Path) -> Result<Weights> {
    work.read_dir().map_err(|error| Error::new(error).at(fs::place(work)))?;
    let mut weights = Weights::default();
    let existing = |name| Some(work.join(name)).filter(|path| path.exists());
    for (name, net) in [(SEARCH, &mut weights.search), (BOOKS, &mut weights.books)] {
        if let Some(path) = existing(name) {
            *net = Arc::new(read_net(&path)?.to_net());
        }
    }
    if let Some(path) = existing(CHOICE) {
        let choice = read_text(&path)?.parse().map_err(|it: Error| it.at(fs::place(&path)));
        weights.choice = Arc::new(choice?);
    }
    Ok(weights)
}
