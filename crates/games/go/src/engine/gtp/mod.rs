//! The Go Text Protocol, version 2, which Sabaki, GoGui and the Go servers speak.

mod clock;
mod commands;
mod state;

use std::io::{self, BufRead, Read as _, Write};

use parlour_core::Error;
use parlour_core::text::printable;

pub use self::state::GtpEngine;

/// No command comes near this, and a line that passes it is not kept in memory.
const LONGEST_LINE: u64 = 64 << 10;

impl GtpEngine {
    /// Answers commands until `quit` or the end of the input. A bad one gets `?`.
    ///
    /// # Errors
    /// The input cannot be read, or the output written.
    pub fn serve(&mut self, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
        loop {
            let mut bytes = Vec::new();
            let length = input
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)?;
            if length == 0 {
                return Ok(());
            }
            let is_cut = length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n");
            if is_cut {
                input.skip_until(b'\n')?;
            }
            let line = cleaned(&bytes);
            let mut words = line.split_whitespace().peekable();
            if words.peek().is_none() {
                continue;
            }
            let id = words
                .next_if(|word| word.bytes().all(|b| b.is_ascii_digit()))
                .unwrap_or("");
            let name = words.next().unwrap_or_default().to_ascii_lowercase();
            let reply = match is_cut {
                true => Err(Error::new("line too long")),
                false => commands::run(self, &name, &words.collect::<Vec<_>>()),
            };
            let (sign, text) =
                reply.map_or_else(|error| ('?', error.to_string()), |text| ('=', text));
            // An empty line ends a reply, so none may stand inside one.
            let text = printable(text.trim_end()).replace("\n\n", "\n \n");
            write!(output, "{sign}{id} {text}\n\n")?;
            output.flush()?;
            if name == "quit" {
                return Ok(());
            }
        }
    }
}

/// The line without its comment, control characters or byte-order mark.
fn cleaned(bytes: &[u8]) -> String {
    let line = String::from_utf8_lossy(bytes);
    let command = line.split('#').next().unwrap_or_default();
    command.replace(|c: char| c.is_control() && c != '\t' || c == '\u{FEFF}', "")
}
