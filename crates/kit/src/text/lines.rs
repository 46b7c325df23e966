//! The lines of a stream, read in constant memory.

use std::io::{self, BufRead, BufReader};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use parlour_core::{Error, Result};

use super::decode::{Encoding, decode};

/// The longest line that is read.
const MAX_LINE_BYTES: usize = 1 << 20;

/// The lines of a stream, each as soon as it ends.
///
/// It takes any line end, and the encodings that [`decode`] does. A line of more than 1 MiB is an
/// error in its place. A failure to read is the last item.
///
/// ```
/// let lines = parlour_kit::text::lines(&b"\xEF\xBB\xBFone\r\ntwo\rthree"[..]);
/// assert_eq!(lines.collect::<Result<Vec<_>, _>>()?, ["one", "two", "three"]);
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub fn lines(stream: impl BufRead) -> impl Iterator<Item = Result<String>> {
    lines_in(stream, None)
}

/// The [`lines`] of a stream whose encoding may be known.
pub fn lines_in(
    stream: impl BufRead,
    encoding: Option<Encoding>,
) -> impl Iterator<Item = Result<String>> {
    let opened = std::iter::once_with(move || Source::open(stream, encoding));
    opened.flat_map(|source| Lines {
        source: Some(source),
        is_after_return: false,
        is_skipping: false,
    })
}

enum Source<R> {
    Plain(R),
    Transcoded(Box<BufReader<DecodeReaderBytes<R, Vec<u8>>>>),
}

impl<R: BufRead> Source<R> {
    fn open(mut stream: R, encoding: Option<Encoding>) -> Source<R> {
        // The decoder waits for three bytes, which would hold up a typed answer such as `1`.
        let is_unmarked = |ahead: &[u8]| ahead.first().is_none_or(u8::is_ascii);
        if encoding.is_none() && stream.fill_buf().is_ok_and(is_unmarked) {
            return Source::Plain(stream);
        }
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|Encoding(it)| it))
            .bom_override(true)
            .build(stream);
        Source::Transcoded(Box::new(BufReader::new(decoder)))
    }
}

struct Lines<R> {
    source: Option<Source<R>>,
    is_after_return: bool,
    /// Whether the rest of an over-long line is still to come.
    is_skipping: bool,
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let mut line = Vec::new();
        loop {
            let byte = match self.source.as_mut()? {
                Source::Plain(stream) => io::Read::bytes(stream).next(),
                Source::Transcoded(stream) => io::Read::bytes(stream).next(),
            };
            let byte = match byte {
                Some(Ok(byte)) => byte,
                Some(Err(cause)) => {
                    self.source = None;
                    return Some(Err(cause.into()));
                }
                None => {
                    self.source = None;
                    return (!line.is_empty()).then(|| Ok(decode(&line).into_owned()));
                }
            };
            let is_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
            match byte {
                b'\n' if is_after_return => {}
                b'\n' | b'\r' if self.is_skipping => self.is_skipping = false,
                b'\n' | b'\r' => return Some(Ok(decode(&line).into_owned())),
                _ if self.is_skipping => {}
                _ if line.len() < MAX_LINE_BYTES => line.push(byte),
                _ => {
                    self.is_skipping = true;
                    return Some(Err(Error::new("the line is longer than the limit of 1 MiB")));
                }
            }
        }
    }
}
