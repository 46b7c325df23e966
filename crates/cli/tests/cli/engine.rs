//! `--engine`, with `parlour gtp` as the other program.

use crate::{Home, assert_has};

fn engine(flags: &str) -> String {
    format!("--engine '\"{}\" gtp {flags}'", env!("CARGO_BIN_EXE_parlour"))
}

#[test]
fn an_engine_plays_a_match() {
    let line =
        format!("match go engine random --size 5 --games 2 {}", engine("--nodes 300 --seed 1"));
    assert_eq!(Home::new().answer(&line)["wins"], 2);
}

#[test]
fn an_engine_analyses_and_reviews() {
    let home = Home::new();
    home.write("race.sgf", "(;SZ[5]KM[0.5]AB[cb:eb][ac][bc][cd][dd]AW[ab][bb][cc:ec][bd];B[aa])");
    let flags = format!("--nodes 1000 {}", engine(""));
    assert_eq!(
        home.answer(&format!("analyse go --file race.sgf --ply 0 {flags}"))["moves"][0]["move"],
        "E2"
    );
    let judged = home.answer(&format!("review race.sgf {flags}"));
    assert!(judged["mark"].is_string() && judged["proved"] == false, "{judged}");
}

#[test]
fn the_game_outlives_an_engine_that_fails() {
    let reply = Home::new().type_into("play go --size 5 --engine ./missing", "C3\n");
    let said = reply.out + &reply.err;
    assert_has(&said, "the engine ./missing: it could not be started");
    let (_, command) = said.split_once("Unsaved work was kept: ").unwrap();
    assert_has(command, "--engine=./missing");
}

#[test]
fn an_engine_that_would_not_be_used_is_refused() {
    for line in ["play checkers", "analyse bounce", "match go random random"] {
        let reply = Home::new().run(&format!("{line} --engine ./missing"));
        assert_eq!(reply.code, 2, "{line}");
        assert_has(&reply.err, "--engine would have no effect");
    }
}
