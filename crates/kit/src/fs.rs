//! Reading and writing files without losing anything. It needs the `fs` feature.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::text::{MAX_FILE_BYTES, check_size};
use crate::{Cache, Cached};
use parlour_core::{Error, Place, Result};

/// A file as the place of an error.
pub fn place(path: &Path) -> Place {
    Place::File(path.display().to_string())
}

/// Reads a whole file.
///
/// # Errors
/// It cannot be read, or is larger than [`MAX_FILE_BYTES`].
pub fn read(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = path.as_ref();
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        check_size(size)?;
        read_into(Vec::with_capacity(size as usize), file)
    };
    read().map_err(|error| error.at(place(path)))
}

/// Reads a stream, such as standard input, to its end.
///
/// # Errors
/// It cannot be read, or is longer than [`MAX_FILE_BYTES`].
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>> {
    read_into(Vec::new(), stream)
}

/// Writes a whole file, or nothing: a crash or a full disk leaves the old file as it was.
///
/// # Errors
/// The file or its folder cannot be written.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let path = path.as_ref();
    replace(path, contents.as_ref()).map_err(|cause| Error::new(cause).at(place(path)))
}

/// Copies a file to `NAME~` and gives that name, or `None` if there is no file to copy.
///
/// A different file of that name is first moved to `NAME.~1~`, or the next such name that is free.
///
/// # Errors
/// The file cannot be read, or the copy cannot be made.
pub fn back_up(path: impl AsRef<Path>) -> Result<Option<PathBuf>> {
    let path = path.as_ref();
    if !path.is_file() {
        return Ok(None);
    }
    let named = |ending: &str| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        PathBuf::from(name)
    };
    let is_free = |name: &PathBuf| name.symlink_metadata().is_err();
    let backup = named("~");
    let copy = || {
        if !is_free(&backup) {
            if is_copy(&backup, path) {
                return Ok(());
            }
            let older = (1..).map(|number| named(&format!(".~{number}~"))).find(is_free);
            fs::rename(&backup, older.unwrap_or_default())?;
        }
        fs::copy(path, &backup)?;
        File::options().write(true).open(&backup)?.sync_all()
    };
    copy().map_err(|cause| Error::new(cause).at(place(&backup)))?;
    Ok(Some(backup))
}

/// Whether a file, and not a link, holds the same bytes as another.
fn is_copy(copy: &Path, original: &Path) -> bool {
    copy.symlink_metadata().is_ok_and(|it| it.is_file())
        && matches!((read(copy), read(original)), (Ok(one), Ok(other)) if one == other)
}

/// Tests that a file could be [written](fn@write), before long work that ends in that.
///
/// # Errors
/// It is a folder or is read-only, or its folder takes no new files.
pub fn check_writable(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    stand_in(path).map(drop).map_err(|cause| Error::new(cause).at(place(path)))
}

/// A [`Cache`] of files in one folder, which is made when first needed.
#[derive(Clone, Debug)]
pub struct DiskCache(PathBuf);

impl DiskCache {
    /// A cache in this folder.
    pub fn new(folder: impl Into<PathBuf>) -> DiskCache {
        DiskCache(folder.into())
    }
}

impl Cache for DiskCache {
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        read(self.0.join(name)).ok()
    }

    fn store(&self, name: &str, bytes: &[u8]) {
        // A cache that cannot be written only costs time.
        let _ = fs::create_dir_all(&self.0).and_then(|()| replace(&self.0.join(name), bytes));
    }

    fn open(&self, name: &str) -> Option<Box<dyn Cached>> {
        Some(Box::new(File::open(self.0.join(name)).ok()?))
    }
}

fn read_into(mut bytes: Vec<u8>, stream: impl Read) -> Result<Vec<u8>> {
    stream.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let Some((mut new, path)) = stand_in(path)? else {
        return fs::write(path, contents);
    };
    new.as_file_mut().write_all(contents)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    // This makes the rename itself last. Not every system can open a folder.
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
    Ok(())
}

/// An empty file beside the one that it is to replace, and the true name of that. There is none
/// for a device or a pipe, which must be written to.
fn stand_in(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Ok(None),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let path = follow_links(path)?;
    // Opening the file ourselves gives it the usual permissions rather than private ones.
    let create = |name: &Path| {
        File::options().write(true).create_new(true).open(name).map_err(|cause| {
            io::Error::new(cause.kind(), format!("no file can be made in its folder: {cause}"))
        })
    };
    let new = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((new, path)))
}

/// The file that a name leads to, which need not exist yet. Replacing that keeps a link a link.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = path.with_file_name("").join(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}
