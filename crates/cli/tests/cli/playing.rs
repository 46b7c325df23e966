use crate::{Home, assert_has};

/// Plays and saves, loads and finishes, then loads the finished game.
fn assert_played(game: &str, start: &str, first: &str, second: &str, winner: &str) {
    let home = Home::new();
    home.assert_transcript(
        game,
        &[
            (&format!("play {game} {start}"), &format!("{first}\nsave game.ron\nquit\n")),
            ("resume game.ron --nodes 2000 --seed 1", &format!("{second}\nsave game.ron\n\n")),
        ],
    );
    assert_eq!(home.answer("resume game.ron")["winner"], winner);
}

#[test]
fn solitaire_chess() {
    let first = "a4-a3\nmoves\nA4xB4\nundo\nredo";
    assert_played(
        "solitaire-chess",
        "--position RPPN/4/4/4 --style classic",
        first,
        "b4c4\nc4 d4",
        "player",
    );
}

#[test]
fn klondike() {
    let start = "--position 'KD / (JS) KH / (QS) KS / KC / - / - / - | foundations TS QH QD QC'";
    assert_played("klondike", start, "JS-f\nKD-f", "solve\nKH-f\nJS-f\nKS-5", "player");
}

#[test]
fn checkers() {
    assert_played(
        "checkers",
        "--position B:W22,26:B9,10",
        "9-14\n22-18\n10-15",
        "14x30\n30-25",
        "black",
    );
}

#[test]
fn go() {
    let first = "C1\nD1\nC2\nD2\nC3\nD3\nC4\nA1\nA1";
    assert_played(
        "go",
        "--size 4 --komi 0.5",
        first,
        "pass\npass\nundo\nD4\npass\nB2\nA1\nA1\ndone",
        "black",
    );
}

#[test]
fn bounce() {
    assert_played("bounce", "--position 'RB../B.../...B/..BR r'", "a4-a1\nxa4\nundo", "xd1", "red");
}

#[test]
fn the_menu_asks_for_a_game_its_options_and_its_players() {
    let typed = "nonsense\nnew\nsol\ncard 99\ncard 1\n\nbest\nprofiles\nadd Ada\nback\nload\nabsent.ron\nquit\n";
    Home::new().assert_transcript("menu", &[("", typed)]);
}

#[test]
fn the_computer_answers_and_undo_takes_back_both_moves() {
    let out = Home::new()
        .output("play checkers --players human,random --seed 1", "11-15\nundo\nhistory\n");
    assert_has(&out, "1... White plays ");
    assert_has(&out, "No move has been played.");
}

#[test]
fn quitting_offers_to_save_and_a_failed_save_asks_again() {
    let home = Home::new();
    home.output("play go", "D4\nquit\ncancel\nQ16\nquit\nyes\nabsent/a.sgf\nyes\na.sgf\n");
    assert_eq!(home.answer("inspect a.sgf")["plies"], 2);
}

#[test]
fn the_end_of_input_keeps_an_unfinished_game() {
    let home = Home::new();
    let reply = home.type_into("play checkers", "11-15\n");
    let (_, command) = reply.err.trim().split_once("parlour ").unwrap();
    assert_eq!(home.answer(command)["to_move"], "white");
}

#[test]
fn klondike_never_shows_a_hidden_card() {
    let home = Home::new();
    let deal = home.answer("show klondike --seed 4")["position"].as_str().unwrap().to_owned();
    let cards: Vec<_> = deal.split(' ').collect();
    let out = home.output("play klondike --seed 4 --nodes 500", "moves\nhint\nhistory\nboard\n");
    let face_up = [0, 2, 5, 9, 14, 20, 27];
    let shown: Vec<_> = out.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    for (place, card) in cards.iter().enumerate().filter(|(_, card)| !card.starts_with('T')) {
        assert_eq!(shown.contains(card), face_up.contains(&place), "{card} in:\n{out}");
    }
}
