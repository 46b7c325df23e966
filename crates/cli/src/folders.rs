//! Where the program keeps files of its own.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use directories::ProjectDirs;
use parlour::fs::DiskCache;
use parlour::{Cache, Error, Result};

/// The data folder, unless `--data-dir` or `PARLOUR_DATA` moves it, and the cache.
pub(crate) struct Folders {
    program: &'static str,
    moved_to: Option<PathBuf>,
}

impl Folders {
    pub(crate) fn new(program: &'static str, data_dir: Option<&Path>) -> Folders {
        let from_environment = || from_environment("PARLOUR_DATA");
        Folders { program, moved_to: data_dir.map(Path::to_owned).or_else(from_environment) }
    }

    pub(crate) fn data(&self) -> Result<PathBuf> {
        let usual = || platform(self.program).map(|folders| folders.data_dir().to_owned());
        let homeless = || Error::new("there is no home folder: give --data-dir or PARLOUR_DATA");
        self.moved_to.clone().or_else(usual).ok_or_else(homeless)
    }

    pub(crate) fn cache() -> Option<Arc<dyn Cache>> {
        let usual = || platform("parlour").map(|folders| folders.cache_dir().to_owned());
        Some(Arc::new(DiskCache::new(from_environment("PARLOUR_CACHE").or_else(usual)?)))
    }
}

fn from_environment(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn platform(program: &str) -> Option<ProjectDirs> {
    ProjectDirs::from("", "", program)
}
