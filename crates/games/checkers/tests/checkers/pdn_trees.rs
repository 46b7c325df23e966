//! PDN 3.0 as a game tree: variations, notes, game types, and changing one record of a file.

use parlour_checkers::{Checkers, Pdn};
use parlour_core::{Game, Options, Outcome, Rng, Side};
use parlour_kit::{Ending, Format, GameTree, NodeId, Property, Step, Strength, Visit};
use proptest::prelude::*;

use crate::pdn::{puzzles, record, records, rewritten};
use crate::{any_position, position};

fn tree(text: &str) -> GameTree<Checkers> {
    Pdn.read_tree(text.as_bytes(), 1, &Options::new()).unwrap()
}

fn body_of(tree: &GameTree<Checkers>) -> String {
    let text = Pdn.write_tree(tree).unwrap().text;
    text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

fn refusal(text: &str) -> String {
    records(text).remove(0).unwrap_err().to_string()
}

#[test]
fn all_that_stands_among_the_moves_is_written_back() {
    let bodies = [
        "{intro} 1. 11-15! $1 {one} 23-19 (1... 22-18?! 2. 15x22 (2. 9-14 {no}) 25x18) 2. 8-11 *",
        "1. 11-15(!) (1. 9-13(?)) (1. 9-14!!! $140) 23-19 $4 *",
        "1. 11-15 ({or else} 1. 9-13 22-18 2. 9-14 {illegal} 18x9) 23-19 *",
        "1. 11-15 (23-19 {not in its place} 8-11) 22-18 *",
        "1. 11-15 (see {game 4} (or 5)) 22-18 *",
        r#"1. 11-15 (/FEN "B:W30:B1"/ 1. 1-5) /FEN "B:W29:B2"/ {anew} 1... 2-6 *"#,
    ];
    for body in bodies {
        assert_eq!(body_of(&tree(body)), body);
    }
    let tidied = [
        ("(9-13) 11-15", "1. 11-15 (1. 9-13) *"),
        ("11-15* so 22-18 (9-14 is bad) we 0-1", "1. 11-15 $7 {so} 22-18 {9-14 is bad we} *"),
        ("11-15 ! ? 22 - 18", "1. 11-15! {?} 22-18 *"),
    ];
    for (written, standard) in tidied {
        assert_eq!(body_of(&tree(written)), standard);
    }
}

#[test]
fn a_mark_in_parentheses_is_a_strength() {
    let problem =
        r#"[FEN "W:W18,21,26,31:B10,11,16,19"] 18-15 (26-22(!) 10-15) (21-17(?)) 11x18 *"#;
    assert_eq!(format!("{:?}", record(problem).correct), "[18-15, 26-22]");
    assert_eq!(record("11-15(!) 22-18").omitted, ["marks"]);
    let mut tree = tree("11-15(!) $14 22-18");
    let first = tree.main_line().nth(1).unwrap();
    let notes = tree.notes_mut(first).unwrap();
    assert_eq!(notes.strength.replace(Strength::Blunder), Some(Strength::Good));
    assert_eq!(body_of(&tree), "1. 11-15?? $14 22-18 *");
}

#[test]
fn a_jump_is_written_by_its_ends_unless_they_fit_another() {
    let body = |fen, jump| body_of(&tree(&format!("[FEN \"{fen}\"] {jump}")));
    assert_eq!(body("B:W14,22,32:B10", "10x17x26"), "1. 10x26 *");
    assert_eq!(body("B:W14,15,22,23:B10", "10x17x26"), "1. 10x17x26 *");
    assert_eq!(body("B:W14,15,22,23:BK10", "10x19x26x17x10"), "1. 10x19x26x17x10 *");
}

#[test]
fn a_result_is_left_to_its_tag() {
    let cases = [
        ("11-15 2-0", "1-0"),
        ("11-15 0-0", "0-0"),
        ("[Result \"0-0\"] 11-15 *", "0-0"),
        ("[Result \"0-1 (time)\"] 11-15 0-1", "0-1 (time)"),
        ("[Result \"0-1 (time)\"] 11-15 1-0", "1-0"),
        ("[Result \"adjourned\"] 11-15", "adjourned"),
        ("[FEN \"W:W30:B1\"] 1/2-1/2", "1/2-1/2"),
    ];
    for (text, result) in cases {
        let written = rewritten(text);
        assert!(written.starts_with(&format!("[Result \"{result}\"]\n")), "{written}");
        assert!(written.ends_with("*\n\n") && rewritten(&written) == written, "{written}");
    }
    assert_eq!(record("11-15 0-0").ending, None);
}

#[test]
fn a_game_type_names_the_colours_and_the_squares() {
    let types = [
        ("21,B,8,8,N1,0", "11-15 22-18 15x22"),
        ("21,W,8,8,N0,1", "11-15 22-18 15x22"),
        ("21,W,8,8,A0,0", "c3-d4 f6-e5 d4xf6"),
        ("21,W,8,8,N2,0", "22-18 11-15 18x11"),
        ("21,B,8,8,N1,1", "10-14 23-19 14x23"),
        ("21,B,8,8,N2,1", "23-19 10-14 19x10"),
    ];
    for (game_type, moves) in types {
        let text =
            format!("[White \"Ann\"][WhiteRating \"9\"][GameType \"{game_type}\"] {moves} 1-0");
        let game = record(&text);
        assert_eq!(format!("{:?}", game.moves), "[11-15, 22-18, 15x22]", "{game_type}");
        let ann = if game_type.contains('W') { "Black" } else { "White" };
        assert_eq!((&*game.tags[0].0, &game.tags[1].0), (ann, &format!("{ann}Rating")));
        assert_eq!(game.ending, Some(Ending::Declared(Outcome::Won(Side::First))));
        let written = rewritten(&text);
        assert!(
            written.starts_with("[White \"Ann\"]") && written.contains(&moves[..5]),
            "{written}"
        );
        assert_eq!(record(&written).moves, game.moves);
    }
    for (game_type, fen) in [("21,W,8,8,N2,0", "W:W32:BK3"), ("21,W,8,8,A0,0", "W:Wg1:BKf8")] {
        let text = format!("[FEN \"{fen}\"][GameType \"{game_type}\"][Learner \"white\"]");
        assert_eq!(record(&text).start, position("B:WK30:B1"));
        assert_eq!(record(&rewritten(&text)).start, position("B:WK30:B1"));
        assert_eq!(puzzles(&text).remove(0).unwrap().unwrap().side, "black");
    }
    let refused = [
        ("21,B,10,10,N1", "10×10"),
        ("21,R", "colour"),
        ("21,B,8,8,S0", "notation"),
        ("25", "Russian"),
    ];
    for (game_type, cause) in refused {
        assert!(refusal(&format!("[GameType \"{game_type}\"] 11-15")).contains(cause));
    }
}

#[test]
fn the_larger_board_is_refused_by_name() {
    let international = [
        "32-28 19-23",
        "1. 34-29 *",
        "[FEN \"W:W27,45:B3\"]",
        "[FEN \"W:W28:B23\"] 28-22 23-29 22-17 29-34",
    ];
    for text in international {
        assert!(refusal(text).contains("international"), "{text}");
    }
    for text in ["11-15 32-28", "[GameType \"21\"] 32-28", "[FEN \"B:W30:B1:H0:F40\"] 1-7"] {
        assert!(!refusal(text).contains("international"), "{text}");
    }
}

#[test]
fn a_variation_may_play_on_past_a_draw() {
    let text = format!("[FEN \"B:WK29:BK4\"] 4-8 ({})", "4-8 29-25 8-4 25-29 ".repeat(3));
    let tree = tree(&text);
    assert!(!tree.start().rules().draw_rules());
    assert_eq!(tree.line_from(tree[NodeId::ROOT].children()[1]).count(), 12);
}

#[test]
fn replacing_a_record_leaves_the_other_bytes_alone() {
    let head = "Chers amis,\r\n[Event \"Café de la gare\"]\r\n11-15 {déjà vu}  23-19 1-0\r\n\r\n";
    let tail = "\r\n\r\n[Event \"Soirée\"] 11-19 (broken\r\n";
    let file = format!("{head}[Event \"Été\"] 9-13 {{a note}} (9-14) *{tail}");
    let latin = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<_>>();
    let encodings = [latin, |text: &str| text.into()];
    for (mark, encode) in [("", encodings[0]), ("", encodings[1]), ("\u{FEFF}", encodings[1])] {
        let bytes = encode(&format!("{mark}{file}"));
        let mut tree = Pdn.read_tree(&bytes, 2, &Options::new()).unwrap();
        tree.add_line(tree.main_line().last().unwrap(), &["22-18".parse().unwrap()]).unwrap();
        let new = "[Event \"Été\"]\n[Result \"*\"]\n[GameType \"21\"]\n\n1. 9-13 {a note} (1. 9-14) 22-18 *";
        let wanted = encode(&format!("{mark}{head}{}{tail}", new.replace('\n', "\r\n")));
        assert_eq!(Pdn.replace(&bytes, 2, &tree).unwrap().bytes, wanted);
        assert!(Pdn.replace(&bytes, 4, &tree).is_err());
    }
    let bare = Pdn.replace(b"[Event \"a\"]\n\n[Event \"b\"]", 2, &tree("9-13")).unwrap();
    assert_eq!(records(bare.bytes).len(), 2);
    let damaged = b"\xEF\xBB\xBF11-15 * 9-13 {\xFF} *";
    assert!(records(damaged)[1].as_ref().unwrap().warnings[0].contains("line 1"));
    assert!(Pdn.replace(damaged, 1, &tree("9-13")).is_err());
}

#[test]
fn a_property_cannot_break_out_of_its_place() {
    let mut tree = tree("11-15");
    let properties =
        [("Aside", "a) 9-13 (b"), ("Glyphs", "* 9-13"), ("Unplayed", "22-18"), ("BL", "3")];
    let properties =
        properties.map(|(name, value)| Property { name: name.into(), values: vec![value.into()] });
    tree.notes_mut(NodeId::ROOT).unwrap().properties = properties.into();
    let written = Pdn.write_tree(&tree).unwrap();
    assert_eq!(format!("{:?}", record(&written.text).moves), "[11-15]");
    assert_eq!(written.dropped, ["the property \"BL\""]);
}

fn outline(tree: &GameTree<Checkers>) -> Vec<String> {
    let mut outline = Vec::new();
    tree.walk(|visit| match visit {
        Visit::Enter(id, _) => outline.push(format!("{:?} {:?}", tree[id].step(), tree[id].notes)),
        Visit::Leave(_) => outline.push(String::new()),
    });
    outline
}

proptest! {
    #[test]
    fn a_written_tree_is_read_back(start in any_position(), seed: u64, words in "[a-z()%*0-9-]{1,6}(\n[a-z]{2})?") {
        let (mut written, mut nodes, mut rng) = (GameTree::new(start), vec![NodeId::ROOT], Rng::new(seed));
        for _ in 0..30 {
            let parent = *rng.choose(&nodes).unwrap();
            if let Some(mv) = written.position(parent).unwrap().random_move(&mut rng) {
                let node = written.add(parent, Step::Move(mv))?;
                let notes = written.notes_mut(node).unwrap();
                notes.strength = Strength::ALL.get(rng.index(12)).copied();
                notes.comment = words.repeat(rng.index(2));
                nodes.push(node);
            }
        }
        prop_assert_eq!(outline(&tree(&Pdn.write_tree(&written)?.text)), outline(&written));
    }
}
