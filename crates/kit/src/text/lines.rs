//! The lines of a stream, read in constant memory.

use std::io::{self, BufRead};

use super::decode;
use parlour_core::{Error, Result};

/// The longest line that is read.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The lines of a stream, each as soon as it ends.
///
/// It takes any line end, and the encodings that [`decode`] does if UTF-16 has its byte-order
/// mark. A line of more than 1 MiB is an error, and the last item, as is a failure to read.
///
/// ```
/// let lines = parlour_kit::text::lines(&b"\xEF\xBB\xBFone\r\ntwo\rthree"[..]);
/// assert_eq!(lines.collect::<Result<Vec<_>, _>>()?, ["one", "two", "three"]);
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub fn lines(stream: impl BufRead) -> impl Iterator<Item = Result<String>> {
    let mut reader = Some(Reader {
        bytes: stream.bytes(),
        mark: None,
        is_after_return: false,
    });
    std::iter::from_fn(move || {
        let line = reader.as_mut()?.line().transpose();
        reader.take_if(|_| !matches!(line, Some(Ok(_))));
        line
    })
}

struct Reader<R> {
    bytes: io::Bytes<R>,
    /// The byte-order mark, once the stream is known to be UTF-16.
    mark: Option<[u8; 2]>,
    is_after_return: bool,
}

impl<R: BufRead> Reader<R> {
    fn line(&mut self) -> Result<Option<String>> {
        let mut line = Vec::from_iter(self.mark.into_iter().flatten());
        while let Some(byte) = self.bytes.next().transpose()? {
            line.push(byte);
            if let Ok(mark @ ([0xFF, 0xFE] | [0xFE, 0xFF])) = <[u8; 2]>::try_from(&line[..]) {
                self.mark = Some(mark);
            }
            let (unit, width) = match (self.mark, &line[..]) {
                (None, _) => (byte.into(), 1),
                (Some([0xFF, _]), &[.., low, high]) | (Some(_), &[.., high, low])
                    if line.len().is_multiple_of(2) =>
                {
                    (u16::from_be_bytes([high, low]), 2)
                }
                _ => continue,
            };
            let (is_return, is_feed) = (unit == u16::from(b'\r'), unit == u16::from(b'\n'));
            let ends_pair = std::mem::replace(&mut self.is_after_return, is_return) && is_feed;
            if is_return || is_feed {
                line.truncate(line.len() - width);
                if !ends_pair {
                    return Ok(Some(decode(&line).into_owned()));
                }
            } else if line.len() > MAX_LINE_BYTES {
                return Err(Error::new("the line is longer than the limit of 1 MiB"));
            }
        }
        Ok(Some(decode(&line).into_owned()).filter(|last| !last.is_empty()))
    }
}
