//! Reading a controller's lines, and writing the replies.

use std::io::{self, BufRead, Read as _, Write};
use std::{panic, thread};

use parlour_core::text::printable;
use parlour_core::{Budget, Cancel, Error};

use super::commands::{self, ANALYSE};
use super::state::GtpEngine;
use super::watch::{MOST_PLAYOUTS, Watch};

/// No command comes near this, and a line that passes it is not kept in memory.
const LONGEST_LINE: u64 = 64 << 10;

/// A line without its comment, control characters or byte-order mark.
struct Line {
    text: String,
    is_cut: bool,
}

impl GtpEngine {
    /// Answers commands until `quit` or the end of the input. A bad one gets `?`.
    ///
    /// It needs no thread: `lz-analyze` spends the budget of a move, and then ends.
    ///
    /// # Errors
    /// The input cannot be read, or the output written.
    pub fn serve(&mut self, input: impl BufRead, output: impl Write) -> io::Result<()> {
        self.converse(input, output, |watch, budget, input, output| {
            watch.run(budget, &Cancel::new(), output)?;
            end_reply(output)?;
            read_line(input)
        })
    }

    /// The same for a board such as Sabaki or Lizzie: `lz-analyze` goes on until the next line
    /// comes, and reports from a thread of its own.
    ///
    /// # Errors
    /// The input cannot be read, or the output written.
    pub fn serve_live(&mut self, input: impl BufRead, output: impl Write + Send) -> io::Result<()> {
        self.converse(input, output, |watch, budget, input, output| {
            let endless = Budget::new().with_nodes(MOST_PLAYOUTS).with_memory(budget.memory());
            let (endless, stop) = (endless.with_threads(budget.threads()), Cancel::new());
            let line = thread::scope(|scope| {
                let search = scope.spawn(|| watch.run(&endless, &stop, output));
                let line = read_line(input);
                stop.cancel();
                search.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).and(line)
            })?;
            end_reply(output).map(|()| line)
        })
    }

    /// `analyse` completes the reply to `lz-analyze`, and gives the next line.
    fn converse<R: BufRead, W: Write>(
        &mut self,
        mut input: R,
        mut output: W,
        analyse: impl Fn(&Watch, &Budget, &mut R, &mut W) -> io::Result<Option<Line>>,
    ) -> io::Result<()> {
        let mut next = read_line(&mut input)?;
        while let Some(line) = next {
            let words: Vec<_> = line.text.split_whitespace().collect();
            let (id, command) = match &words[..] {
                [id, command @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => {
                    (*id, command)
                }
                command => ("", command),
            };
            let name = command.first().map(|name| name.to_ascii_lowercase()).unwrap_or_default();
            let arguments = command.get(1..).unwrap_or_default();
            let reply = match name.as_str() {
                _ if words.is_empty() => None,
                _ if line.is_cut => Some(Err(Error::new("line too long"))),
                ANALYSE => match Watch::new(self, arguments) {
                    Ok(watch) => {
                        writeln!(output, "={id}")?;
                        output.flush()?;
                        next = analyse(&watch, &self.budget, &mut input, &mut output)?;
                        continue;
                    }
                    Err(error) => Some(Err(error)),
                },
                _ => Some(commands::run(self, &name, arguments)),
            };
            if let Some(reply) = reply {
                let (sign, text) =
                    reply.map_or_else(|error| ('?', error.to_string()), |text| ('=', text));
                // An empty line ends a reply, so none may stand inside one.
                writeln!(
                    output,
                    "{sign}{id} {}",
                    printable(text.trim_end()).replace("\n\n", "\n \n")
                )?;
                end_reply(&mut output)?;
            }
            next = if name == "quit" { None } else { read_line(&mut input)? };
        }
        Ok(())
    }
}

fn end_reply(output: &mut impl Write) -> io::Result<()> {
    writeln!(output)?;
    output.flush()
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    let is_cut = length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n')?;
    }
    let line = String::from_utf8_lossy(&bytes);
    let command = line.split('#').next().unwrap_or_default();
    let text = command.replace(|c: char| c.is_control() && c != '\t' || c == '\u{FEFF}', "");
    Ok((length > 0).then_some(Line { text, is_cut }))
}
