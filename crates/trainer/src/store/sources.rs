//! Finding the files of an import.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use parlour_core::{Error, Result};
use parlour_kit::fs;
use walkdir::{DirEntry, WalkDir};

/// The files that a path means: itself, or those under it that have one of these endings.
///
/// Only regular files are given, since opening a named pipe waits for a writer. Standard input
/// and the like can still be named under `/dev`.
pub(super) fn files(path: &Path, endings: &[&str]) -> Vec<Result<PathBuf>> {
    if path.starts_with("/dev") && !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let mut folders = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let is_named = entry.depth() == 0;
        if !is_named && entry.file_name().as_encoded_bytes().starts_with(b".") {
            false
        } else if entry.file_type().is_dir() {
            entry.path().canonicalize().map_or(true, |it| folders.insert(it))
        } else {
            is_named || has_ending(entry.path(), endings)
        }
    };
    let walk = WalkDir::new(path).follow_links(true);
    let walk = walk.sort_by_key(|entry| in_counting_order(entry.file_name()));
    let file = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if entry.file_type().is_file() => Some(Ok(entry.into_path())),
        Ok(entry) => {
            Some(Err(Error::new("this is not a regular file").at(fs::place(entry.path()))))
        }
        Err(error) => {
            let at = error.path().unwrap_or(path).to_owned();
            let matters = error.depth() == 0 || at.is_dir() || has_ending(&at, endings);
            // A link back to a folder above has no cause, and holds nothing new.
            let cause = error.into_io_error().filter(|_| matters)?;
            Some(Err(Error::new(cause).at(fs::place(&at))))
        }
    };
    walk.into_iter().filter_entry(is_wanted).filter_map(file).collect()
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// A key by which `problem-2` comes before `problem-10`.
fn in_counting_order(name: &OsStr) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let digits = |run: &[u8]| match run[0].is_ascii_digit() {
        true => run.iter().skip_while(|&&digit| digit == b'0').count(),
        false => usize::MAX,
    };
    runs.map(|run| (digits(run), run.to_owned())).collect()
}

/// The name of a folder, even one that is called `.`.
pub(super) fn folder_name(folder: &Path) -> String {
    let real = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    let name = folder.file_name().or(real.file_name());
    name.unwrap_or_default().display().to_string()
}
