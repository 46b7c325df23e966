//! `analyse` and `review`, as commands and at the prompt.

use serde_json::json;

use crate::{Home, assert_has};

/// Taking the pawn beside the rook strands the others. Only `bxa2` wins.
const LOST: &str = "solitaire-chess --position 4/P3/P3/RP2 --moves a1-b1";

/// White's second move walks into a capture, in an ending that the tables know.
const PDN: &str = "[Event \"other\"]\n1. 9-13 *\n\n\
    [Event \"club\"]\n[FEN \"W:WK23:BK10\"]\n1... 23-18 {mine} 2. 10-6 18-14 3. 6-1 14-10 4. 1-6 *\n";

fn save(home: &Home) {
    home.output(&format!("play {LOST}"), "save game.ron\n\n");
}

#[test]
fn moves_are_ranked_from_the_best_in_every_game() {
    let home = Home::new();
    for game in ["solitaire-chess", "klondike", "checkers", "go --size 7", "bounce"] {
        let start = format!("{game} --seed 1");
        let legal = home.answer(&format!("moves {start}"))["moves"].clone();
        let answer = home.answer(&format!("analyse {start} --top 2 --nodes 2000"));
        let moves = answer["moves"].as_array().unwrap();
        assert_eq!(moves.len(), legal.as_array().unwrap().len().min(2), "{game}");
        let chances: Vec<_> = moves.iter().map(|it| it["chance"].as_f64().unwrap()).collect();
        assert!(chances.is_sorted_by(|a, b| a >= b), "{game}: {chances:?}");
        for ranked in moves {
            assert!(legal.as_array().unwrap().contains(&ranked["move"]), "{game}");
            assert_eq!(ranked["line"][0], ranked["move"], "{game}");
        }
    }
}

#[test]
fn a_search_that_sees_hidden_cards_says_so() {
    let reply = Home::new().run("analyse klondike --seed 1 --nodes 100 --json");
    assert_has(&reply.err, "sees every card");
}

#[test]
fn a_blunder_is_marked_drawn_and_made_a_puzzle() {
    let home = Home::new();
    save(&home);
    let judged = home.answer("review game.ron --out marked --graph g.svg --puzzles p.ron");
    let fields = ["ply", "move", "loss", "mark", "proved"].map(|name| judged[name].clone());
    assert_eq!(json!(fields), json!([1, "a1-b1", 1.0, "blunder", true]));
    assert_has(&home.read("marked"), "turns a win into a loss");
    assert_eq!(home.answer("inspect marked")["plies"], 1);
    assert_has(&home.read("g.svg"), "<svg");
    assert_eq!(home.answer("inspect p.ron")["correct"], json!([judged["best"]]));
    assert_eq!(home.answer("puzzle import p.ron")["imported"], 1);
}

#[test]
fn a_review_over_its_own_file_changes_that_record_alone() {
    let home = Home::new();
    home.write("club.pdn", PDN);
    home.output("review club.pdn --index 2 --out club.pdn", "");
    for part in ["[Event \"other\"]\n1. 9-13 *\n", "mine", "A blunder"] {
        assert_has(&home.read("club.pdn"), part);
    }
    assert_eq!(home.read("club.pdn~"), PDN);
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_work() {
    let home = Home::new();
    save(&home);
    for (flags, code) in [("--out a.sgf", 1), ("--out a.ron --puzzles a.ron", 2), ("--force", 2)] {
        let reply = home.run(&format!("review game.ron {flags}"));
        assert_eq!((reply.code, reply.out.as_str()), (code, ""), "{flags}");
    }
}

#[test]
fn solving_a_lost_solitaire_names_the_move_that_lost_it() {
    let home = Home::new();
    let losing = &home.answer(&format!("solve {LOST}"))["losing_move"];
    assert_eq!((&losing["ply"], &losing["move"]), (&json!(1), &json!("a1-b1")));
    assert_has(&home.output(&format!("solve {LOST}"), ""), "It was lost at move 1");
}

#[test]
fn the_prompt_reviews_jumps_and_analyses() {
    let typed = "review\ngoto 0\nanalyse\nanalyse 1\nanalyse all\nquit\nno\n";
    Home::new().assert_transcript("analysis", &[(&format!("play {LOST}"), typed)]);
}
