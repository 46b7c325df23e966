//! No command loses work.

use std::io::{BufRead, BufReader, Read, Write};

use crate::{Home, assert_has};

/// The command that a rescue printed, without the program's name.
pub(crate) fn rescue_command(err: &str) -> &str {
    let (_, command) = err.split_once("Unsaved work was kept: parlour ").unwrap();
    command.lines().next().unwrap()
}

#[test]
fn every_command_keeps_the_file_that_it_writes_over_unless_forced() {
    for (line, typed) in [
        ("generate solitaire-chess --seed 1 --out a.ron", ""),
        ("puzzle export 1 --out a.ron", ""),
        ("convert game.sgf a.ron", ""),
        ("play bounce", "save a.ron\n"),
        ("resume game.sgf", "save a.ron\n"),
    ] {
        let home = Home::new();
        home.write("game.sgf", "(;SZ[9];B[ee])");
        home.write("a.ron", "worthless");
        home.output(&format!("{line} --force"), typed);
        assert_has(&home.read("a.ron"), "version");
        assert!(!home.path("a.ron~").exists(), "{line}");

        home.write("a.ron", "precious");
        assert_has(&home.type_into(line, typed).err, "is kept as a.ron~");
        assert_eq!(home.read("a.ron~"), "precious", "{line}");
        assert_has(&home.read("a.ron"), "version");
    }
}

#[test]
fn a_closed_pipe_does_not_cut_a_pack_short() {
    let home = Home::new();
    let line = "generate solitaire-chess --count 40 --level 1 --seed 1 --out a.ron";
    let mut child = home.command(line).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(home.answers("inspect a.ron").len(), 40);
}

#[test]
fn a_named_encoding_overrides_the_declared_one() {
    let home = Home::new();
    // In GBK these two bytes are one character. In Latin-1 the second escapes the bracket.
    let sgf = b"(;CA[latin1]SZ[9]GN[\xB1\x5C];B[aa]C[x];W[bb])";
    std::fs::write(home.path("a.sgf"), sgf).unwrap();
    assert_eq!(home.answer("inspect a.sgf --encoding gbk")["plies"], 2);
    home.output("convert a.sgf b.sgf --encoding GBK", "");
    assert_has(&home.read("b.sgf"), "GN[盶]");
    home.output("show go --file a.sgf --ply 2 --encoding gbk", "");
    let reply = home.run("resume a.sgf --encoding utf-8");
    assert_has(&reply.err, "a.sgf: line 1: bytes that are not UTF-8");
}

#[test]
fn an_over_long_line_ends_neither_a_batch_nor_a_game() {
    let (home, long) = (Home::new(), "R".repeat(2 << 20));
    home.write("a.txt", &format!("{long}\nRPPN/4/4/4\n"));
    let reply = home.run("solve solitaire-chess --positions a.txt");
    assert_has(&reply.err, "a.txt, line 1: the line is longer");
    assert_has(&reply.out, "win\t");
    assert_has(&home.output("play go", &format!("{long}\nD4\n")), "plays D4");
}

#[test]
fn a_game_is_not_put_back_over_changes_made_meanwhile() {
    let home = Home::new();
    home.write("a.sgf", "(;SZ[9];B[ee])");
    let mut child = home.command("resume a.sgf --force").spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    out.read_line(&mut String::new()).unwrap();
    home.write("a.sgf", "(;SZ[9];B[aa]C[theirs])");
    child.stdin.take().unwrap().write_all(b"A1\nsave a.sgf\n").unwrap();
    let mut said = String::new();
    out.read_to_string(&mut said).unwrap();
    assert_has(&said, "has been changed since");
    assert_has(&home.read("a.sgf"), "theirs");
    let err = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert_has(&home.output(rescue_command(&err), "history\n"), "2. A1");
}

#[test]
fn a_rescued_game_comes_back_with_its_players_rules_notation_and_result() {
    let home = Home::new();
    let line = "play checkers --players human,random --notation algebraic --draw-rules off";
    let err = home.type_into(line, "11-15\nresign\n").err;
    let typed = "undo\nundo\n9-13\nhistory\nsave a.ron\n";
    let out = home.output(rescue_command(&err), typed);
    assert_has(&out, "Black resigns.");
    assert_has(&out, "Black plays g3-h4");
    assert_has(out.rsplit_once("g3-h4.").unwrap().1, "White plays");
    assert_has(&home.read("a.ron"), "\"draw-rules\": \"off\"");
}

#[cfg(unix)]
mod signals {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, ExitStatus};

    use nix::sys::signal::{SigHandler, Signal, kill, signal};
    use nix::unistd::Pid;

    use super::*;

    /// Starts a command that heeds a hang-up, even if the tests run under `nohup`.
    #[expect(unsafe_code, reason = "no safe call resets a child's signal")]
    fn spawn(home: &Home, line: &str) -> Child {
        // SAFETY: the default action installs no handler.
        let reset = || Ok(unsafe { signal(Signal::SIGHUP, SigHandler::SigDfl) }.map(drop)?);
        let mut command = home.command(line);
        // SAFETY: `signal` may be called between a fork and an exec.
        unsafe { command.pre_exec(reset) }.spawn().unwrap()
    }

    /// Sends a signal once the program has printed `cue`, and gives its standard error.
    fn signal_at(mut child: Child, cue: &str, signal: Signal) -> (ExitStatus, String) {
        let (_keys, mut out) = (child.stdin.take(), child.stdout.take().unwrap());
        let mut lines = BufReader::new(&mut out).lines();
        assert!(lines.any(|line| line.unwrap().contains(cue)), "no {cue}");
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        out.read_to_end(&mut Vec::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status, String::from_utf8(output.stderr).unwrap())
    }

    #[test]
    fn a_hang_up_or_a_termination_keeps_the_game() {
        for signal in [Signal::SIGHUP, Signal::SIGTERM] {
            let home = Home::new();
            let line = "play go --size 9 --data-dir 'my data'";
            let mut child = spawn(&home, line);
            let keys = child.stdin.as_mut().unwrap();
            keys.write_all(b"E5\nC3\nhistory\n").unwrap();
            let (status, err) = signal_at(child, "1. E5", signal);
            assert_eq!(status.signal(), Some(signal as i32));
            assert_has(&home.output(rescue_command(&err), "history\n"), "2. C3");
        }
    }

    #[test]
    fn any_signal_keeps_the_puzzles_made_so_far() {
        for signal in [Signal::SIGHUP, Signal::SIGTERM, Signal::SIGINT] {
            let home = Home::new();
            let line = "generate solitaire-chess --count 999999999 --seed 1 --out a.ron";
            let (_, err) = signal_at(spawn(&home, line), "level", signal);
            let count = home.answers("inspect a.ron").len();
            assert_has(&err, &format!("Wrote {count} puzzle"));
        }
    }
}
