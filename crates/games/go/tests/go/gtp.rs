use std::io::{self, BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use parlour_core::{Advice, AnyPlayer, Budget, Error, Game, Player};
use parlour_go::{Go, GtpEngine, Move, Rules, Scoring, TutorPlayer};
use proptest::prelude::*;

use crate::sgf_reading::CLUB;

fn engine() -> GtpEngine {
    let read = |path: &str| {
        match path {
        "club.sgf" => Ok(CLUB.into()),
        "end.sgf" => {
            Ok(b"(;SZ[8:4]KM[0.5]AB[ba][da][ab:db][dc][ad:dd]AW[ea:ed][ga:gd][fb][fd][bc])".into())
        }
        "bare.sgf" => Ok(b"(;SZ[3];B[bb])".into()),
        "seki.sgf" => Ok(b"(;SZ[8:4]KM[0]RU[Chinese]AB[ea][ga][eb:hb][ac:dc][cd]AW[ba][da][ab:db][ec:hc][ed][hd])".into()),
        _ => Err(Error::new("no such file")),
    }
    };
    GtpEngine::new(AnyPlayer::new(TutorPlayer::new(0)), Budget::new(), 0).with_file_reader(read)
}

fn replies(engine: &mut GtpEngine, input: &str) -> Vec<String> {
    let mut output = Vec::new();
    engine.serve(input.as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    output.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect()
}

fn expect(dialogue: &[(&str, &str)]) {
    let mut engine = engine();
    for (command, reply) in dialogue {
        assert_eq!(replies(&mut engine, command), [*reply], "{command}");
    }
}

#[test]
fn lines_are_read_as_the_protocol_says() {
    let input = "# hello\n\n \r\n7\tprotocol_version # why\r\nna\u{7}me\n8\nquit\nname\n";
    assert_eq!(replies(&mut engine(), input), ["=7 2", "= Parlour", "?8 unknown command", "="]);
    let long = format!("play b {}\nname", "x".repeat(100_000));
    assert_eq!(replies(&mut engine(), &long), ["? line too long", "= Parlour"]);
}

#[test]
fn a_bad_command_changes_nothing() {
    expect(&[
        ("known_command genmove", "= true"),
        ("known_command dance", "= false"),
        ("boardsize 26", "? unacceptable size"),
        ("boardsize five", "? syntax error"),
        ("boardsize 5", "="),
        ("komi nan", "? komi is a number from -1000 to 1000"),
        ("play b F1", "? illegal move"),
        ("play green A1", "? syntax error"),
        ("undo", "? cannot undo"),
        ("final_score", "= W+6.5"),
    ]);
}

#[test]
fn one_side_may_move_twice_and_undo() {
    expect(&[
        ("boardsize 5", "="),
        ("play W a1", "="),
        ("play B a2", "="),
        ("reg_genmove b", "= B1"),
        ("genmove black", "= B1"),
        ("play w A1", "? illegal move"),
        ("undo", "="),
        ("play b A1", "? illegal move"),
        ("play b pass", "="),
        ("play w pass", "="),
        ("play b B1", "="),
    ]);
    let board = replies(&mut engine(), "boardsize 3\nplay b b2\nshowboard");
    assert!(board.len() == 3 && board[2].contains("Moves: B2"), "{board:?}");
}

#[test]
fn handicaps_need_an_empty_board() {
    expect(&[
        ("fixed_handicap 10", "? invalid number of stones"),
        ("fixed_handicap 2", "= D4 Q16"),
        ("fixed_handicap 2", "? board not empty"),
        ("undo", "? cannot undo"),
        ("clear_board", "="),
        ("set_free_handicap A1 A1", "? bad vertex list"),
        ("set_free_handicap A1 Z25", "? bad vertex list"),
        ("set_free_handicap A1 B2", "="),
        ("play w B2", "? illegal move"),
    ]);
    assert_eq!(replies(&mut engine(), "place_free_handicap 13")[0].split(' ').count(), 14);
}

#[test]
fn a_file_is_loaded_and_counted() {
    expect(&[
        ("loadsgf lost.sgf", "? cannot load file: no such file"),
        ("loadsgf club.sgf 2", "= white"),
        ("play w E5", "? illegal move"),
        ("play w G5", "="),
        ("loadsgf end.sgf", "= black"),
        ("final_status_list dead", "= B2"),
        ("final_score", "= W+0.5"),
    ]);
}

#[test]
fn a_loaded_game_has_its_own_rules_and_the_next_has_the_sessions() {
    let mut engine = engine().with_rules(Rules::new().with_scoring(Scoring::Area));
    let mut last = |commands: &str| replies(&mut engine, commands).pop().unwrap();
    assert_eq!(last("komi 0.5\nloadsgf bare.sgf\nfinal_score"), "= B+8.5");
    assert_eq!(last("loadsgf club.sgf\nboardsize 3\nplay b b2\nfinal_score"), "= B+8.5");
}

#[test]
fn a_seki_is_listed_and_counted() {
    let mut engine = engine();
    let answers =
        replies(&mut engine, "loadsgf seki.sgf\nfinal_status_list dead\nfinal_status_list seki");
    assert_eq!(answers[1], "=");
    assert!(
        answers[2].contains("A2 B2 C2 D2") && answers[2].contains("E2 F2 G2 H2"),
        "{answers:?}"
    );
}

#[test]
fn an_analysis_lists_its_moves_best_first() {
    let mut engine = GtpEngine::new(AnyPlayer::new(Stubborn), Budget::new().with_nodes(600), 0)
        .with_file_reader(|_| {
            Ok(b"(;SZ[5]KM[0.5]AB[cb:eb][ac][bc][cd][dd]AW[ab][bb][cc:ec][bd])".into())
        });
    let answers = replies(
        &mut engine,
        "loadsgf race\n7 lz-analyze b interval 9999 maxmoves 3\nlist_commands",
    );
    let (id, line) = answers[1].split_once('\n').unwrap();
    assert_eq!((id, line.matches("info move").count()), ("=7", 3));
    assert!(line.starts_with("info move E2 visits ") && line.contains(" order 0 pv E2"), "{line}");
    assert!(answers[2].ends_with("lz-analyze"));
    expect(&[("known_command lz-analyze", "= true"), ("lz-analyze b soon", "? syntax error")]);
}

#[test]
fn a_live_analysis_goes_on_until_the_next_line() {
    let ((input, mut commands), (answers, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let server = thread::spawn(|| engine().serve_live(BufReader::new(input), output));
    commands.write_all(b"boardsize 5\nlz-analyze 1\n").unwrap();
    let mut lines = BufReader::new(answers).lines().map(Result::unwrap);
    let opening: Vec<_> = lines.by_ref().take(6).collect();
    assert!(opening[2] == "=" && opening[3..].iter().all(|line| line.starts_with("info move ")));
    commands.write_all(b"name\nquit\n").unwrap();
    let rest: Vec<_> = lines.skip_while(|line| line.starts_with("info")).collect();
    assert_eq!(rest, ["", "= Parlour", "", "= ", ""]);
    server.join().unwrap().unwrap();
}

/// Passes, and reports the time that it was given.
struct Timekeeper(mpsc::Sender<Option<Duration>>);

impl Player<Go> for Timekeeper {
    type Reason = &'static str;

    fn choose(&mut self, _: &Go, budget: &Budget) -> Option<Advice<Move, &'static str>> {
        self.0.send(budget.time()).ok()?;
        Some(Advice::new(Move::Pass, ""))
    }
}

#[test]
fn the_clock_is_shared_among_the_moves() {
    let (sender, times) = mpsc::channel();
    let mut engine = GtpEngine::new(AnyPlayer::new(Timekeeper(sender)), Budget::new(), 0);
    for (command, seconds) in [
        ("boardsize 9", None),
        ("time_settings 270 0 0", Some(8.0)),
        ("time_left b 10 4", Some(2.0)),
        ("time_settings 0 30 3", Some(8.0)),
        ("time_settings 0 1 0", None),
    ] {
        replies(&mut engine, &format!("{command}\ngenmove b"));
        assert_eq!(times.recv().unwrap().map(|time| time.as_secs_f64()), seconds, "{command}");
    }
}

/// Plays the first legal move, however pointless.
struct Stubborn;

impl Player<Go> for Stubborn {
    type Reason = &'static str;

    fn choose(&mut self, game: &Go, _: &Budget) -> Option<Advice<Move, &'static str>> {
        Some(Advice::new(*game.moves().first()?, ""))
    }
}

#[test]
fn it_resigns_only_a_hopeless_game_and_only_if_it_may() {
    // Both sides live, and Black has three columns more than White.
    let board = b"(;SZ[9:5]AB[ba:be][da:de][fa:fe][ab][ad][cb][cd][ec]AW[ga:ge][ha:he][ib][id])";
    let resigns = |may_resign, commands: &str| {
        let mut engine = GtpEngine::new(AnyPlayer::new(Stubborn), Budget::new(), 0)
            .with_resignation(may_resign)
            .with_file_reader(|_| Ok(board.into()));
        let answers = replies(&mut engine, &format!("loadsgf board\n{commands}"));
        assert!(answers.iter().all(|answer| answer.starts_with('=')), "{answers:?}");
        answers.last().unwrap() == "= resign"
    };
    assert!(resigns(true, "komi 0.5\ngenmove w"));
    assert!(resigns(true, "komi 20\ngenmove b"));
    assert!(!resigns(false, "komi 0.5\ngenmove w"));
    assert!(!resigns(true, "komi 0.5\ngenmove b"));
    assert!(!resigns(true, "komi 20\ngenmove w"));
    assert!(!resigns(true, "boardsize 9\nfixed_handicap 9\ngenmove w"));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(60))]

    #[test]
    fn every_command_gets_one_reply(commands in prop::collection::vec(
        "(boardsize|komi|play [bw]|genmove|undo|showboard|(fixed|place_free|set_free)_handicap|time_left b|time_settings 1)\
         ( (b|w|[a-c][1-3]|pass|[0-7]|-1|1e300)){0,2}",
        1..30,
    )) {
        let answers = replies(&mut engine(), &format!("boardsize 4\n{}", commands.join("\n")));
        prop_assert_eq!(answers.len(), commands.len() + 1);
        prop_assert!(answers.iter().all(|answer| answer.starts_with(['=', '?'])));
    }
}
