//! Text from outside: decoding it, and its limits.

mod decode;
mod lines;

pub use decode::{Decoded, Encoding, decode};
pub use lines::{lines, lines_in};
use parlour_core::{Error, Result};

/// The largest file that is read: 256 MiB.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The deepest nesting that is read.
pub const MAX_NESTING: usize = 10_000;

/// Refuses a file of more than [`MAX_FILE_BYTES`].
///
/// # Errors
/// The file is too large.
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > MAX_FILE_BYTES as u64 {
        return Err(Error::new("the file is larger than the limit of 256 MiB"));
    }
    Ok(())
}
