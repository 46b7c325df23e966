//! Asking and telling, on a terminal or through a pipe.

use std::fmt::Display;
use std::io::{self, BufReader, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parlour::text::{self, excerpt, printable};
use parlour::{Cancel, Error, Result};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::output::Output;
use crate::{interrupt, words};

/// How often a wait looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);

enum Source {
    Terminal(Box<DefaultEditor>),
    /// A pipe that has not been read from yet.
    Untouched,
    Pipe(Receiver<Result<String>>),
    Closed,
}

/// The person at the keyboard, or the script that stands in for them.
pub(crate) struct Console {
    pub(crate) out: Output,
    source: Source,
}

impl Console {
    pub(crate) fn new(out: Output) -> Console {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal() && !out.is_json;
        // Pasted lines then arrive one by one, as if they were typed.
        let open = || DefaultEditor::with_config(Config::builder().bracketed_paste(false).build());
        let editor = is_terminal.then(open).and_then(Result::ok);
        let source = editor.map_or(Source::Untouched, |it| Source::Terminal(Box::new(it)));
        Console { out, source }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(self.source, Source::Terminal(_))
    }

    pub(crate) fn say(&self, text: impl Display) -> Result<()> {
        self.out.say(text)
    }

    /// Tells the person why something was not done, and lets the conversation go on.
    pub(crate) fn tolerate<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => self.say(format_args!("Sorry: {error}")).map(|()| None),
        }
    }

    /// The next line, or `None` for Ctrl-C, Ctrl-D or the end of a pipe.
    pub(crate) fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let line = match &mut self.source {
            Source::Terminal(editor) => {
                match interrupt::with_terminal_restored(|| editor.readline(prompt)) {
                    Ok(line) => {
                        editor.add_history_entry(&line).map(|_| Some(line)).map_err(Error::new)
                    }
                    Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
                    Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => {
                        Ok(Some(char::REPLACEMENT_CHARACTER.into()))
                    }
                    Err(cause) => Err(Error::new(cause)),
                }
            }
            Source::Untouched => {
                self.source = Source::Pipe(read_on_a_thread());
                return self.ask(prompt);
            }
            Source::Pipe(lines) => next_line(lines, prompt, self.out),
            Source::Closed => Ok(None),
        };
        if line.is_err() || (matches!(line, Ok(None)) && !self.is_terminal()) {
            self.source = Source::Closed;
        }
        Ok(line?.map(|line| line.trim().to_owned()))
    }

    /// Asks a question whose safe answer is no.
    pub(crate) fn confirm(&mut self, question: &str) -> Result<bool> {
        let answer = self.ask(&format!("{question} (yes/no) "))?.unwrap_or_default();
        Ok(["y", "yes"].contains(&answer.to_lowercase().as_str()))
    }

    /// Offers names, each with a line about it, and takes one by its number, or by its name or
    /// the start of it. Enter takes the `default`, if there is one.
    pub(crate) fn choose(
        &mut self,
        question: &str,
        choices: &[(&str, &str)],
        default: Option<usize>,
    ) -> Result<Option<usize>> {
        let row =
            |(&(name, about), number): (&(&str, _), usize)| (format!("{number}. {name}"), about);
        let rows: Vec<(_, &str)> = choices.iter().zip(1..).map(row).collect();
        self.say(format_args!("\n{question}\n{}", words::glossary(&rows)))?;
        let default_name = default.and_then(|index| choices.get(index)).map(|(name, _)| name);
        let prompt = default_name.map_or("> ".to_owned(), |name| format!("[{name}] > "));
        while let Some(answer) = self.ask(&prompt)? {
            let chosen = if answer.is_empty() { default } else { find(choices, &answer) };
            if chosen.is_some() {
                return Ok(chosen);
            } else if answer.eq_ignore_ascii_case("quit") {
                break;
            } else if !answer.is_empty() {
                let (answer, last) = (excerpt(&answer), choices.len());
                self.say(format_args!("\"{answer}\" is not one of them: type 1 to {last}."))?;
            }
        }
        Ok(None)
    }

    /// Gives a person at a terminal time to look, unless they press Ctrl-C.
    pub(crate) fn pause(&self, mut time: Duration, cancel: &Cancel) {
        while self.is_terminal() && !time.is_zero() && !cancel.is_cancelled() {
            thread::sleep(time.min(GLANCE));
            time = time.saturating_sub(GLANCE);
        }
    }
}

fn find(choices: &[(&str, &str)], answer: &str) -> Option<usize> {
    if let Ok(number) = answer.parse::<usize>() {
        return number.checked_sub(1).filter(|&index| index < choices.len());
    }
    let plain = |name: &str| name.to_lowercase().replace('-', " ");
    let (answer, names) = (plain(answer), choices.iter().map(|(name, _)| plain(name)));
    let begun: Vec<_> = names.enumerate().filter(|(_, name)| name.starts_with(&answer)).collect();
    let chosen = begun.iter().find(|(_, name)| *name == answer || begun.len() == 1);
    chosen.map(|&(index, _)| index)
}

/// A read cannot be interrupted, so it waits on a thread of its own.
fn read_on_a_thread() -> Receiver<Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(0);
    let read = move || text::lines(BufReader::new(io::stdin())).try_for_each(|it| sender.send(it));
    // With no thread the sender is dropped, and the input counts as ended.
    let _ = thread::Builder::new().spawn(read);
    receiver
}

/// Prints the prompt and then the line, as a terminal would have shown them.
fn next_line(
    lines: &Receiver<Result<String>>,
    prompt: &str,
    out: Output,
) -> Result<Option<String>> {
    let cancel = interrupt::listen();
    out.say_part(prompt)?;
    let line = loop {
        match lines.recv_timeout(GLANCE) {
            Ok(Ok(line)) => break Some(line),
            Ok(Err(error)) if error.cause_as::<io::Error>().is_some() => return Err(error),
            Ok(Err(error)) => out.say_part(&format!("\nSorry: {error}\n{prompt}"))?,
            Err(RecvTimeoutError::Timeout) if !cancel.is_cancelled() => {}
            Err(_) => break None,
        }
    };
    if !io::stdin().is_terminal() || line.is_none() {
        out.say(printable(line.as_deref().unwrap_or_default()))?;
    }
    Ok(line)
}
