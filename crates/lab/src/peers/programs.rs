//! The other programs: installing them, and asking one to do a row's work.
//!
//! A peer is run as `PEER WORK GAME NUMBER`, with the positions on its standard input. It prints
//! what it counted and the seconds that the work took.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use parlour_core::text::excerpt;
use parlour_core::{Error, Result};

use super::rows::{Row, Work};

/// A slow peer plays fewer games, enough to take about so many seconds.
const TURN: f64 = 0.3;

const OPEN_SPIEL: &str = "open_spiel==2.0.2";

#[derive(Clone, Copy)]
pub(super) struct Timed {
    /// What was asked for: see [`Row::number`].
    pub(super) number: u64,
    pub(super) count: u64,
    pub(super) seconds: f64,
}

impl Timed {
    pub(super) fn rate(self) -> f64 {
        self.count as f64 / self.seconds
    }

    pub(super) fn or_faster(self, other: Timed) -> Timed {
        if other.rate() > self.rate() { other } else { self }
    }
}

pub(super) struct Peer {
    pub(super) name: String,
    /// Parts of the names of the rows that it runs.
    pub(super) rows: Vec<String>,
    /// Whether its random games end by rules of its own, so that their lengths cannot agree.
    pub(super) has_other_endings: bool,
    /// The program, and any arguments before the work.
    command: Vec<PathBuf>,
}

impl Peer {
    /// From `ROWS=PATH`.
    pub(super) fn given(text: &str) -> Result<Peer> {
        let (rows, path) = text.split_once('=').ok_or_else(|| {
            Error::new(format!("--peer takes ROWS=PATH, such as go-9-playouts=./ego, not {text}"))
        })?;
        let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let command = vec![std::path::absolute(path)?];
        Ok(Peer { name, rows: vec![rows.into()], has_other_endings: false, command })
    }

    /// Builds those of the registries' peers that are wanted, for this processor.
    pub(super) fn installed(is_wanted: impl Fn(&Peer) -> bool) -> Result<Vec<Peer>> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers");
        let target = source.join("../../../target/peers");
        let (crates, python) = (target.join("release/peers"), target.join("venv/bin/python"));
        let peer = |name: &str, rows: &[&str], command: [PathBuf; 2]| Peer {
            name: name.into(),
            rows: rows.iter().map(|&row| row.into()).collect(),
            has_other_endings: command[0] == python,
            command: command.into(),
        };
        let go = ["go-9-perft", "go-9-playouts", "go-19-playouts"];
        let spiel = ["klondike-playouts", "checkers-playouts", go[1], go[2]];
        let mut peers = vec![
            peer("goban 0.20.1", &go, [crates.clone(), "goban".into()]),
            peer("board-game 0.8.2", &go, [crates.clone(), "board-game".into()]),
            peer("OpenSpiel 2.0.2", &spiel, [python.clone(), source.join("spiel.py")]),
        ];
        peers.retain(is_wanted);
        if peers.iter().any(|peer| peer.command[0] == crates) {
            let mut cargo = Command::new("cargo");
            cargo.args(["build", "--release", "--locked", "--quiet"]).current_dir(&source);
            output(cargo.env("RUSTFLAGS", "-Ctarget-cpu=native").env("CARGO_TARGET_DIR", &target))?;
        }
        if peers.iter().any(|peer| peer.command[0] == python) {
            output(Command::new("python3").args(["-m", "venv"]).arg(target.join("venv")))?;
            output(Command::new(&python).args(["-m", "pip", "install", "--quiet", OPEN_SPIEL]))?;
        }
        Ok(peers)
    }

    pub(super) fn runs(&self, row: &Row) -> bool {
        self.rows.iter().any(|part| row.name().contains(part))
    }

    /// The row's number, or fewer games if the peer would take long over them.
    pub(super) fn number_for(&self, row: &Row) -> Result<u64> {
        if row.work != Work::Playouts {
            return Ok(row.number);
        }
        let trial = self.run(row, row.number / 100)?;
        Ok(((trial.number as f64 * TURN / trial.seconds) as u64).clamp(trial.number, row.number))
    }

    pub(super) fn run(&self, row: &Row, number: u64) -> Result<Timed> {
        // A file, unlike a pipe, need not be read.
        let mut positions = tempfile::tempfile()?;
        positions.write_all(row.positions.as_bytes())?;
        positions.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).args([row.work.name(), row.game, &number.to_string()]);
        let text = output(command.stdin(positions))?;
        let timed = text.trim().split_once(' ').and_then(|(count, seconds)| {
            Some(Timed { number, count: count.parse().ok()?, seconds: seconds.parse().ok()? })
        });
        timed.filter(|timed| timed.seconds > 0.0).ok_or_else(|| {
            let (name, text) = (&self.name, excerpt(text.trim()));
            Error::new(format!("{name} printed \"{text}\", not a count and the seconds"))
        })
    }
}

fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let failed = |why: String| Error::new(format!("{program} failed: {why}"));
    let output = command.stderr(Stdio::inherit()).output().map_err(|it| failed(it.to_string()))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(failed(output.status.to_string())),
    }
}
