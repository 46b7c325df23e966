use parlour_core::{Game, Notation, Options, Rng, Side};
use parlour_go::{Move, Sgf, Size};
use parlour_kit::{Ending, Format, Line, Puzzle, Record};
use proptest::prelude::*;

use crate::model::any_rules;
use crate::sgf_reading::{CLUB, puzzles, record, rewritten};
use crate::{position, random_position};

#[test]
fn a_rewrite_keeps_everything_and_is_then_stable() {
    let clean = rewritten(CLUB).remove(0).unwrap();
    for kept in ["ZZ[our own]", "C[Too soon.]", "TR[eg]", "PB[Zoë]"] {
        assert!(clean.text.contains(kept), "{}", clean.text);
    }
    assert!(clean.dropped.is_empty());
    assert_eq!(rewritten(&clean.text), [Ok(clean)]);
}

#[test]
fn a_rewrite_mends_old_forms_and_says_what_it_drops() {
    let clean = rewritten("Hi (;FF[1]SiZe[3]AB[aa]PL[2]AB[BB]C[\u{1b}[2J];W[pass]LB[aa:a\\:b])")
        .remove(0)
        .unwrap();
    assert_eq!(
        clean.text,
        concat!(
            "(;GM[1]FF[4]CA[UTF-8]AP[Parlour:",
            env!("CARGO_PKG_VERSION"),
            "]SZ[3]AB[aa][bb]PL[W]C[�[2J]\n;W[]LB[aa:a:b])\n"
        )
    );
    assert_eq!(clean.dropped, ["control characters", "text outside the record"]);
}

#[test]
fn tags_stay_text_and_a_stale_result_is_replaced() {
    let mut game = record(CLUB);
    game.tags.extend([("Site".into(), "x];B[aa]\\".into()), ("AB".into(), "aa".into())]);
    game.ending = Some(Ending::Resigned(Side::Second));
    let written = Sgf.write(&game).unwrap();
    assert_eq!(written.dropped, ["the tag AB"]);
    let read = record(&written.text);
    assert_eq!((read.end, read.ending), (game.end, game.ending));
    assert!(read.tags.contains(&("Site".into(), "x];B[aa]\\".into())));
}

#[test]
fn a_record_that_does_not_replay_is_refused() {
    let mut game = Record::new(position("X./.. w"));
    game.moves.push("A2".parse().unwrap());
    assert_eq!(Sgf.write(&game).unwrap_err().to_string(), "move 1 (A2): A2 is occupied");
}

#[test]
fn a_set_up_before_the_first_move_is_written_as_the_start() {
    let mut game = Record::new(position("X../.../... w passes=2"));
    game.setups.push((0, position("O../.../... b")));
    game.moves.push(Move::Pass);
    let read = Sgf.read_all(Sgf.write(&game).unwrap().text.as_bytes(), &Options::new()).unwrap();
    assert_eq!(read[0].end, position("O../.../... w passes=1"));
}

proptest! {
    #[test]
    fn a_record_comes_back(width in 2..26usize, height in 2..8usize, rules in any_rules(), plies in 0..30usize, seed: u64) {
        let start = random_position(Size::new(width, height).unwrap(), rules, plies, seed);
        let mut game = Record::new(start.to_setup().build().unwrap());
        let mut rng = Rng::new(seed);
        game.is_problem = rng.below(2) == 0;
        while let Some(mv) = game.end.random_move(&mut rng).filter(|_| rng.below(60) > 0) {
            game.play(if rng.below(8) == 0 { Move::Pass } else { mv }).unwrap();
        }
        let stone = (game.end.size().points() - game.end.empty_points()).first();
        game.ending = match rng.below(3) {
            0 if game.end.status().is_over() => {
                Some(Ending::Settled(game.end.score(stone).unwrap().dead().iter().map(String::from).collect()))
            }
            1 => Some(Ending::Resigned(game.end.side())),
            _ => None,
        };
        let read = record(Sgf.write(&game).unwrap().text);
        prop_assert_eq!((read.start, read.moves, read.end), (game.start, game.moves, game.end));
        prop_assert_eq!((read.ending, read.is_problem), (game.ending, game.is_problem));
    }

    #[test]
    fn a_puzzle_comes_back(
        rules in any_rules(),
        seed: u64,
        words in r"[a-zé黑][\[\]\\();:a-z]{0,8}",
        comments in prop::collection::vec((r"(Correct|RIGHT|Wrong|黑失败|a\nb|\]|\\){0,2}", any::<bool>()), 0..6),
    ) {
        let start = random_position(Size::new(4, 3).unwrap(), rules, seed as usize % 9, seed);
        let start = start.to_setup().build().unwrap();
        let mut puzzle = Puzzle::new(&start);
        let mut rng = Rng::new(seed);
        (puzzle.title, puzzle.author, puzzle.goal, puzzle.comment) = (words.clone(), words.clone(), words.clone(), words);
        puzzle.level = 1 + rng.below(4) as u8;
        puzzle.terms = Options::new().with("goal", "kill").with("target", "B2,A1").with("region", "A1:C3");
        for (comment, right) in comments {
            let mut game = start.clone();
            let moves = (0..=rng.below(3)).map_while(|_| {
                let mv = *game.moves().get(rng.index(2)).or(game.moves().first())?;
                game.play_text(&mv.to_string()).ok().map(String::from)
            });
            let line = if right { Line::right } else { Line::wrong };
            puzzle.lines.push(line(moves.collect(), comment));
        }
        let mut read = puzzles(Sgf.write_puzzle(&puzzle).unwrap().text).remove(0).unwrap().unwrap();
        // A tree keeps lines that start alike together.
        for lines in [&mut read.lines, &mut puzzle.lines] {
            lines.sort_by_key(|line| line.moves.to_vec());
        }
        prop_assert_eq!(read, puzzle);
    }
}
