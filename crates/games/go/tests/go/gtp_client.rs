//! Shell scripts stand in for the other program.

use std::time::Duration;

use parlour_core::{Analyser, Budget, Cancel, Notation, Player, Query};
use parlour_go::{Go, GtpClient, GtpError, Illegal, Move, Rules};

use crate::{after, at};

/// Obeys the `case` arms given, and agrees to all else. `$heard` holds the commands so far.
fn mock(arms: &str) -> GtpClient {
    let script = format!(
        r#"while read -r line; do heard="$heard$line;"; case $line in {arms};; quit) exit;; *) printf '=\n\n';; esac; done"#
    );
    GtpClient::new("sh", ["-c", &script])
}

fn failure(client: &mut GtpClient, game: &Go) -> GtpError {
    let error = client.try_choose(game, &Budget::new()).unwrap_err();
    assert!(error.to_string().starts_with("the engine "), "{error}");
    error.cause_as::<GtpError>().unwrap().clone()
}

fn choice(client: &mut GtpClient, game: &Go) -> Option<Move> {
    client.try_choose(game, &Budget::new()).unwrap().map(|advice| advice.mv)
}

#[test]
fn a_ko_and_prisoners_are_set_up_by_moves_and_komi() {
    let game: Go = "...O/OX../X.X. w ko=B1 prisoners=3:1".parse().unwrap();
    let GtpError::Refused { reason, .. } =
        failure(&mut mock(r#"genmove*) printf '? %s\n\n' "$heard""#), &game)
    else {
        panic!()
    };
    let expected = "list_commands;rectangular_boardsize 4 3;clear_board;komi 5.5;\
                    play B C1;play B B2;play W B1;play W A2;play W D3;play B A1;genmove W;";
    assert_eq!(reason, expected);
}

#[test]
fn a_game_that_goes_on_is_sent_move_by_move() {
    let mut client = mock(
        r#"'genmove B') heard=; printf '= c3\r\n\r\n';; 'genmove W') printf '? %s\n\n' "$heard""#,
    );
    assert_eq!(choice(&mut client, &after("5", Rules::new(), "")), Some(at("C3").into()));
    let GtpError::Refused { reason, .. } =
        failure(&mut client, &after("5", Rules::new(), "C3 pass D4"))
    else {
        panic!()
    };
    assert_eq!(reason, "play W pass;play B D4;genmove W;");
}

#[test]
fn each_way_of_failing_has_its_error() {
    let game = after("5", Rules::new(), "C3");
    let fails = |arm: &str| failure(&mut mock(&format!("genmove*) {arm}")), &game);
    let (command, how) =
        ("genmove W".to_owned(), "exit status: 3; its last message: no memory".to_owned());
    assert_eq!(fails("echo no memory >&2; exit 3"), GtpError::Stopped { command, how });
    assert_eq!(fails(r"printf '= C3\n\n'"), GtpError::Illegal(Illegal::Occupied(at("C3"))));
    for babble in [
        r"printf '= banana\n\n'",
        "echo hello",
        r"printf '\377\n'",
        "exec yes = C4 C4 C4 C4 C4 C4 C4",
    ] {
        assert!(matches!(fails(babble), GtpError::Nonsense { .. }), "{babble}");
    }
    let mut hanging = mock("genmove*) :").with_timeout(Duration::from_millis(200));
    assert!(matches!(failure(&mut hanging, &game), GtpError::Silent { .. }));
    let mut missing = GtpClient::new("./no such program", [""; 0]);
    assert!(matches!(failure(&mut missing, &game), GtpError::NotStarted(_)));
    assert_eq!(choice(&mut mock(r"genmove*) printf '= resign\n\n'"), &game), None);
}

#[test]
fn a_failed_program_is_started_anew_and_a_cancelled_one_is_no_failure() {
    let mut client = mock(r"'genmove B') exit;; 'genmove W') printf '= PASS\n\n'");
    assert!(matches!(
        failure(&mut client, &after("5", Rules::new(), "")),
        GtpError::Stopped { .. }
    ));
    assert_eq!(choice(&mut client, &after("5", Rules::new(), "C3")), Some(Move::Pass));
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(
        mock("genmove*) :").try_choose(&Go::default(), &Budget::new().with_cancel(cancel)).is_ok()
    );
}

fn analyst(command: &str, for_black: &str, for_white: &str) -> GtpClient {
    mock(&format!(
        r"list_commands) printf '= play\n{command}\n\n';; protocol_version) printf '\n= 2\n\n';;
          '{command} B'*) printf '=\n{for_black}\n';; '{command} W'*) printf '=\n{for_white}\n'"
    ))
}

#[test]
fn both_dialects_of_analysis_give_chances_for_the_mover() {
    let game = after("5", Rules::new(), "");
    for (command, [best, lucky, reply]) in
        [("lz-analyze", ["7500", "9000", "8750"]), ("kata-analyze", ["0.75", "0.9", "0.875"])]
    {
        let for_black = format!(
            "info move B2 visits 1 winrate {lucky} order 1 pv B2 info move C3 visits 99 winrate {best} prior 1 order 0 pv C3 C2 C3 D2"
        );
        let mut client =
            analyst(command, &for_black, &format!("info move C3 visits 100 winrate {reply} pv C3"));
        let query = Query::top(2).and(at("A1").into());
        let ranking = client
            .analyse_with(&game, &query, &Budget::new().with_nodes(100), &mut |_| {})
            .unwrap();
        let rows: Vec<_> = ranking
            .moves
            .iter()
            .map(|it| (game.line_text(&it.line).join(" "), it.chance))
            .collect();
        assert_eq!(
            rows,
            [("C3 C2".to_owned(), 0.75), ("B2".to_owned(), 0.75), ("A1 C3".to_owned(), 0.125)]
        );
    }
}

#[test]
fn an_analyst_that_cannot_analyse_says_so() {
    let cause = |mut client: GtpClient| {
        let error = client.analyse(&after("5", Rules::new(), ""), &Budget::new()).unwrap_err();
        error.cause_as::<GtpError>().unwrap().clone()
    };
    assert_eq!(cause(mock("name) :")), GtpError::CannotAnalyse);
    for line in [
        "thinking",
        "info move C3 visits 5 winrate 20000",
        "info move C3 visits many winrate 1",
        "",
    ] {
        assert!(
            matches!(cause(analyst("lz-analyze", line, "")), GtpError::Nonsense { .. }),
            "{line}"
        );
    }
    assert!(matches!(
        cause(analyst("lz-analyze", "info move T19 visits 5 winrate 1", "")),
        GtpError::Illegal(_)
    ));
}
