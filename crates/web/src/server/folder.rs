//! A shelf on the disk.

use std::io::ErrorKind;
use std::path::PathBuf;

use parlour::{Error, Result, fs};

use crate::request::Id;
use crate::shelf::Shelf;

/// One file for each game or draft.
pub(super) struct Folder(pub(super) PathBuf);

impl Folder {
    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name).with_extension("json")
    }
}

impl Shelf for Folder {
    fn names(&self) -> Vec<String> {
        let name = |entry: std::fs::DirEntry| {
            Some(Id::parse(entry.file_name().to_str()?.strip_suffix(".json")?)?.to_string())
        };
        self.0.read_dir().into_iter().flatten().flatten().filter_map(name).collect()
    }

    fn get(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.path(name)).ok()
    }

    fn set(&self, name: &str, text: Option<String>) -> Result<()> {
        let Some(text) = text else {
            return match std::fs::remove_file(self.path(name)) {
                Err(fault) if fault.kind() != ErrorKind::NotFound => Err(Error::new(fault)),
                _ => Ok(()),
            };
        };
        std::fs::create_dir_all(&self.0)?;
        fs::write(self.path(name), text)
    }
}
