//! Tests that run the `parlour` binary as a person or a script would.
//!
//! `SNAPSHOTS=overwrite cargo test` rewrites the transcripts; read the changes before keeping them.

mod analysis;
mod bad_input;
mod engine;
mod flags;
mod model;
mod playing;
mod safety;
mod scripting;
mod training;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A working folder, with a data folder of its own.
struct Home(TempDir);

struct Reply {
    code: i32,
    out: String,
    err: String,
}

/// Splits at spaces, except between single quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts
        .flat_map(
            |(at, part)| {
                if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            },
        )
        .collect()
}

impl Home {
    fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_parlour"));
        command.args(words(line)).current_dir(self.0.path()).env("PARLOUR_DATA", "data");
        command.env("PARLOUR_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn type_into(&self, line: &str, input: &str) -> Reply {
        let mut child = self.command(line).spawn().unwrap();
        // A command that fails early need not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Reply {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    fn run(&self, line: &str) -> Reply {
        self.type_into(line, "")
    }

    /// What a command that succeeds prints.
    fn output(&self, line: &str, input: &str) -> String {
        let reply = self.type_into(line, input);
        assert_eq!(reply.code, 0, "{line}: {}", reply.err);
        reply.out
    }

    fn answers(&self, line: &str) -> Vec<Value> {
        objects(&self.output(&format!("{line} --json"), ""))
    }

    fn answer(&self, line: &str) -> Value {
        let [answer] = self.answers(line).try_into().unwrap();
        answer
    }

    /// Runs commands, each with what is typed into it, and compares all that is printed.
    fn assert_transcript(&self, name: &str, steps: &[(&str, &str)]) {
        let step = |&(line, input): &(&str, &str)| {
            format!("$ parlour {line}\n{}\n", self.output(line, input))
        };
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/transcripts/{name}.txt"));
        let expected = snapbox::Data::read_from(&path, None).raw();
        snapbox::assert_data_eq!(steps.iter().map(step).collect::<String>(), expected);
    }
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
