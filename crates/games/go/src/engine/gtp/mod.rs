//! The Go Text Protocol, version 2, which Sabaki, GoGui and the Go servers speak.

mod clock;
mod commands;

use std::io::{self, BufRead, Read as _, Write};

use parlour_core::text::printable;
use parlour_core::{AnyPlayer, Budget, Error, Result};

use self::clock::Clock;
use crate::{Colour, Go, Move, Rules};

/// No command comes near this, and a line that passes it is not kept in memory.
const LONGEST_LINE: u64 = 64 << 10;

type FileReader = Box<dyn Fn(&str) -> Result<Vec<u8>> + Send>;

/// A player behind the protocol.
///
/// ```
/// use parlour_core::{AnyPlayer, Budget};
/// use parlour_go::{GtpEngine, TutorPlayer};
///
/// let mut engine = GtpEngine::new(AnyPlayer::new(TutorPlayer::new(0)), Budget::new(), 0);
/// let mut replies = Vec::new();
/// engine.serve(&b"boardsize 9\n1 play b E5\n2 play w E5\n"[..], &mut replies)?;
/// assert_eq!(replies, b"= \n\n=1 \n\n?2 illegal move\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct GtpEngine {
    player: AnyPlayer<Go>,
    budget: Budget,
    seed: u64,
    may_resign: bool,
    read_file: Option<FileReader>,
    start: Go,
    game: Go,
    /// The protocol lets one side move twice in a row, so each move has its colour.
    moves: Vec<(Colour, Move)>,
    clock: Clock,
}

impl GtpEngine {
    /// An engine on an empty 19×19 board.
    ///
    /// Each move gets `budget`, or less if the controller's clock is short. The seed is for the
    /// judgement of dead stones and of a hopeless game.
    pub fn new(player: AnyPlayer<Go>, budget: Budget, seed: u64) -> GtpEngine {
        let (start, game, moves, clock) = Default::default();
        GtpEngine {
            player,
            budget,
            seed,
            may_resign: false,
            read_file: None,
            start,
            game,
            moves,
            clock,
        }
    }

    /// Sets the rules, of which the protocol itself can set only the komi.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> GtpEngine {
        self.restart(Go::new(self.game.size(), rules));
        self
    }

    /// Sets whether it resigns, rather than play on, once it would lose clearly even with every
    /// point that is still in doubt. By default it does not.
    #[must_use]
    pub fn with_resignation(self, may_resign: bool) -> GtpEngine {
        GtpEngine { may_resign, ..self }
    }

    /// Lets `loadsgf` read files through `read`. Without it, the command fails.
    #[must_use]
    pub fn with_file_reader(
        self,
        read: impl Fn(&str) -> Result<Vec<u8>> + Send + 'static,
    ) -> GtpEngine {
        GtpEngine {
            read_file: Some(Box::new(read)),
            ..self
        }
    }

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

    fn restart(&mut self, start: Go) {
        (self.start, self.game) = (start.clone(), start);
        self.moves.clear();
    }
}

/// The line without its comment, control characters or byte-order mark.
fn cleaned(bytes: &[u8]) -> String {
    let line = String::from_utf8_lossy(bytes);
    let command = line.split('#').next().unwrap_or_default();
    command.replace(|c: char| c.is_control() && c != '\t' || c == '\u{FEFF}', "")
}
