//! The file that a network's weights are kept in: one line that names the network and its
//! shape, then the numbers.
//!
//! ```
//! use parlour_core::weights;
//!
//! let file = weights::with_header("toy", &[2, 1], &[7, 9]);
//! assert_eq!(weights::payload(&file, "toy", &[2, 1])?, [7, 9]);
//! assert!(weights::payload(&file, "toy", &[3, 1]).is_err());
//! assert!(weights::payload(&file[..file.len() - 1], "toy", &[2, 1]).is_err());
//! # Ok::<(), parlour_core::Error>(())
//! ```

use crate::text::excerpt;
use crate::{Error, Result};

/// A file of weights for the network of this name, whose layers have the sizes in `shape`.
pub fn with_header(network: &str, shape: &[usize], payload: &[u8]) -> Vec<u8> {
    [header(network, shape, payload).as_bytes(), b"\n", payload].concat()
}

/// The numbers in a file of weights.
///
/// # Errors
/// The file is for another network or shape, or is not of the length that it states.
pub fn payload<'a>(file: &'a [u8], network: &str, shape: &[usize]) -> Result<&'a [u8]> {
    let mut parts = file.splitn(2, |&byte| byte == b'\n');
    let (found, payload) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let wanted = header(network, shape, payload);
    if found != wanted.as_bytes() {
        let found = excerpt(&String::from_utf8_lossy(found));
        return Err(Error::new(format!("the weights are headed \"{found}\", not \"{wanted}\"")));
    }
    Ok(payload)
}

fn header(network: &str, shape: &[usize], payload: &[u8]) -> String {
    format!("{network} {shape:?} {} bytes", payload.len())
}
