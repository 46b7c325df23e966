use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::{Home, assert_has, objects};

fn fields(answer: &Value, names: &str) -> Value {
    names
        .split(' ')
        .map(|name| answer.get(name).unwrap_or_else(|| panic!("no {name}")).clone())
        .collect()
}

#[test]
fn games_lists_options_and_players() {
    let games = Home::new().answers("games");
    let names: Vec<_> = games.iter().map(|game| &game["name"]).collect();
    assert_eq!(names, ["solitaire-chess", "klondike", "checkers", "go", "bounce"]);
    assert_eq!(
        fields(&games[4], "options players"),
        json!([["size"], ["random", "easy", "greedy", "best"]])
    );
}

#[test]
fn positions_moves_and_counts() {
    let home = Home::new();
    let shown = home.answer("show Checkers --position B:W18:B14 --moves '14 23'");
    assert_eq!(fields(&shown, "position to_move winner"), json!(["W:W:B23", null, "black"]));
    assert_eq!(home.answer("moves checkers --moves '11-15, 22 - 18'")["moves"], json!(["15x22"]));
    let counted = home.answer("perft checkers 5 --divide --threads 2");
    assert_eq!((&counted["nodes"], &counted["divide"]["11-15"]), (&json!(7361), &json!(860)));
    assert_eq!(home.answer("perft go 0 --divide")["nodes"], 1);
}

#[test]
fn playouts_do_not_depend_on_the_threads() {
    let home = Home::new();
    let tally = |threads| {
        let answer = home.answer(&format!("playouts bounce 700 --size 6 --threads {threads}"));
        fields(&answer, "playouts moves wins unfinished")
    };
    assert_eq!(tally(1), tally(2));
    assert_eq!(tally(1)[0], 700);
}

#[test]
fn a_random_start_names_the_seed_that_repeats_it() {
    let home = Home::new();
    let first = home.answer("show klondike");
    assert_eq!(home.answer(&format!("show klondike --seed {}", first["seed"])), first);
}

#[test]
fn solving_hinting_and_matches() {
    let home = Home::new();
    let solved = home.answer("solve solitaire-chess --position RPPN/4/4/4 --count");
    assert_eq!(fields(&solved, "result move plies solutions"), json!(["win", "a4-b4", 3, 1]));
    let cut_short = home.answer("solve bounce --nodes 500");
    assert!(cut_short["result"] == "unknown" && cut_short["move"].is_string());
    assert_eq!(home.answer("hint solitaire-chess --position RPPN/4/4/4")["move"], "a4-b4");
    let series = home.answer("match go tutor random --size 7 --games 4 --nodes 200");
    assert_eq!(fields(&series, "games wins draws losses unfinished"), json!([4, 4, 0, 0, 0]));
}

#[test]
fn a_batch_answers_in_order_past_a_bad_line() {
    let input = "RPPN/4/4/4\r\n\n# comment\nnonsense\nP3/4/4/3P\n";
    let reply = Home::new().type_into("solve solitaire-chess --positions - --json", input);
    let answers = objects(&reply.out);
    let results: Value = answers.iter().map(|answer| answer["result"].clone()).collect();
    assert_eq!((reply.code, results), (1, json!(["win", null, "loss"])));
    assert_has(&reply.err, "standard input, line 4: ");
    assert_has(&reply.err, "1 won, 1 lost, 0 drawn, 0 unknown, 1 bad");
}

#[test]
fn seed_ranges_join() {
    let home = Home::new();
    let solve = |seeds| {
        let answers = home.answers(&format!("solve solitaire-chess --seeds {seeds}"));
        answers.iter().map(|answer| fields(answer, "seed position line")).collect::<Vec<_>>()
    };
    assert_eq!([solve("0..3"), solve("3..3"), solve("3..8")].concat(), solve("0..8"));
    assert_eq!(solve("0..8").len(), 8);
}

#[test]
fn a_closed_pipe_ends_an_endless_batch_quietly() {
    let home = Home::new();
    let mut child = home.command("solve solitaire-chess --seeds 0..99999999999").spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn generated_puzzles_are_written_inspected_and_verified() {
    let home = Home::new();
    let made = home.answers("generate solitaire-chess --count 3 --level 2 --seed 1 --out pack.ron");
    let records = home.answers("inspect pack.ron");
    assert_eq!((made.len(), records.len()), (3, 3));
    for (puzzle, record) in made.iter().zip(&records) {
        assert_eq!(
            fields(record, "start correct"),
            json!([puzzle["position"], [puzzle["line"][0]]])
        );
        assert_eq!(puzzle["level"], 2);
    }
    assert!(home.answers("puzzle verify pack.ron").iter().all(|it| it["result"] == "sound"));
    assert_eq!(
        home.answer("show solitaire-chess --file pack.ron --index 2")["position"],
        made[1]["position"]
    );
}

#[test]
fn a_conversion_says_what_it_drops_and_keeps_its_source() {
    let (home, sgf) = (Home::new(), "(;SZ[9];B[ee]C[centre];W[cc])(;SZ[9])(;SZ[9];B[zz])");
    home.write("a.sgf", sgf);
    assert_has(
        &home.run("convert a.sgf a.ron").err,
        "dropped from a.ron: every record but the first",
    );
    assert_eq!(home.answer("show go --file a.ron --ply 1")["to_move"], "white");
    assert_has(&home.run("convert a.sgf ./a.sgf").err, "is kept as ./a.sgf~");
    assert_eq!(home.read("a.sgf~"), sgf);
}

#[test]
fn gtp_goes_on_after_a_bad_command() {
    let out = Home::new()
        .output("gtp --player tutor", "1 protocol_version\n2 frobnicate\n3 boardsize 9\nquit\n");
    let replies: Vec<_> = out.split_terminator("\n\n").map(str::trim_end).collect();
    assert_eq!(replies, ["=1 2", "?2 unknown command", "=3", "="]);
}

#[test]
fn completions_know_the_games_options() {
    assert_has(&Home::new().output("completions bash", ""), "--worry-back");
}
