//! Another program's pipes: a command goes in, and the lines of its reply come out.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parlour_core::{Budget, Meter, locked};

use super::error::GtpError;

/// How often the clock and the cancel flag are read while the program is silent.
const TICK: Duration = Duration::from_millis(20);

/// The ticks that a program gets to end by itself.
const TICKS_OF_GRACE: usize = 25;

/// These bound the memory that a babbling program can take.
const LONGEST_LINE: u64 = 1 << 20;
const LINES_AHEAD: usize = 16;

const LONGEST_COMPLAINT: usize = 300;

/// The time that a program has for an answer. The budget's cancel flag cuts it short.
pub(super) struct Patience(Budget);

impl Patience {
    pub(super) fn new(time: Duration, budget: &Budget) -> Patience {
        Patience(budget.clone().with_nodes(u64::MAX).with_time(time))
    }

    pub(super) fn start(&self) -> Meter {
        Meter::new(&self.0)
    }
}

pub(super) struct Process {
    child: Child,
    lines: Receiver<String>,
    /// The last line of its standard error, and the thread that keeps it.
    complaint: (Arc<Mutex<String>>, JoinHandle<()>),
    /// What it was last asked.
    command: String,
}

impl Process {
    pub(super) fn start(program: &OsString, arguments: &[OsString]) -> Result<Process, GtpError> {
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|cause| GtpError::NotStarted(cause.to_string()))?;
        let (sender, lines) = mpsc::sync_channel(LINES_AHEAD);
        let (output, errors) = (child.stdout.take(), child.stderr.take());
        thread::spawn(move || {
            output.into_iter().flat_map(lines_of).try_for_each(|line| sender.send(line))
        });
        let complaint = Arc::new(Mutex::new(String::new()));
        let last = Arc::clone(&complaint);
        let keeper = thread::spawn(move || {
            for line in errors.into_iter().flat_map(lines_of).filter(|line| !line.is_empty()) {
                *locked(&last) = line.chars().take(LONGEST_COMPLAINT).collect();
            }
        });
        Ok(Process { child, lines, complaint: (complaint, keeper), command: String::new() })
    }

    pub(super) fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Sends a command, and gives its whole reply.
    pub(super) fn ask(&mut self, command: &str, patience: &Patience) -> Result<String, GtpError> {
        self.send(command)?;
        self.reply(patience)
    }

    pub(super) fn send(&mut self, command: &str) -> Result<(), GtpError> {
        command.clone_into(&mut self.command);
        let line = format!("{command}\n");
        match self.child.stdin.as_mut().map(|input| input.write_all(line.as_bytes())) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.stopped()),
        }
    }

    pub(super) fn reply(&mut self, patience: &Patience) -> Result<String, GtpError> {
        let mut reply = self.first_line(patience)?;
        self.read_to_end_of_reply(patience, |line| {
            reply.extend(["\n", line].into_iter().filter(|_| !line.is_empty()));
            reply.len() < LONGEST_LINE as usize
        })?;
        Ok(reply)
    }

    /// What follows the `=` that opens a reply.
    pub(super) fn first_line(&mut self, patience: &Patience) -> Result<String, GtpError> {
        let mut meter = patience.start();
        while meter.poll() {
            let line = self.listen()?.unwrap_or_default();
            match line.split_at_checked(1) {
                _ if line.is_empty() => {}
                Some(("=", text)) => return Ok(text.trim().to_owned()),
                Some(("?", reason)) => {
                    let reason = reason.trim().chars().take(LONGEST_COMPLAINT).collect();
                    return Err(GtpError::Refused { command: self.command.clone(), reason });
                }
                _ => return Err(self.nonsense(&line)),
            }
        }
        Err(self.silent(patience))
    }

    /// Shows `accepts` each line up to the empty one that ends a reply.
    pub(super) fn read_to_end_of_reply(
        &mut self,
        patience: &Patience,
        mut accepts: impl FnMut(&str) -> bool,
    ) -> Result<(), GtpError> {
        let mut meter = patience.start();
        while meter.poll() {
            match self.listen()? {
                Some(line) if line.is_empty() => return Ok(()),
                Some(line) if !accepts(&line) => return Err(self.nonsense(&line)),
                _ => {}
            }
        }
        Err(self.silent(patience))
    }

    /// The next line, if one comes within a moment.
    pub(super) fn listen(&mut self) -> Result<Option<String>, GtpError> {
        match self.lines.recv_timeout(TICK) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(self.stopped()),
        }
    }

    pub(super) fn nonsense(&self, answer: &str) -> GtpError {
        GtpError::Nonsense { command: self.command.clone(), answer: answer.to_owned() }
    }

    pub(super) fn silent(&self, patience: &Patience) -> GtpError {
        GtpError::Silent {
            command: self.command.clone(),
            waited: patience.0.time().unwrap_or_default(),
        }
    }

    fn stopped(&mut self) -> GtpError {
        self.wait_until(|process| !process.is_running() && process.complaint.1.is_finished());
        let status = self.child.try_wait().ok().flatten();
        let mut how = status.map_or("it closed its pipes".to_owned(), |status| status.to_string());
        let complaint = locked(&self.complaint.0);
        if !complaint.is_empty() {
            how = format!("{how}; its last message: {complaint}");
        }
        GtpError::Stopped { command: self.command.clone(), how }
    }

    fn wait_until(&mut self, is_done: impl Fn(&mut Process) -> bool) {
        for _ in 0..TICKS_OF_GRACE {
            if is_done(self) {
                return;
            }
            thread::sleep(TICK);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // None of these can fail but for the program having ended already.
        let _ = self.child.stdin.take().map(|mut input| input.write_all(b"quit\n"));
        self.wait_until(|process| !process.is_running());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn lines_of(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        (length > 0)
            .then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
    })
}
