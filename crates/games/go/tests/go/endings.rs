use parlour_core::{Budget, Notation, Options, Rng};
use parlour_go::{Go, PointSet, Score, dead_stones};

/// Each side has a group with one eye along the top, and they share C7.
pub(crate) const SEKI: &str = ".X.O.OX/XXXOOOX/OOOXXXX/O.OX.X./OOOXXXX/O.OX.../OOOX... b";

/// Black's group at the bottom has an eye of two points, as White's has.
const BIG_EYES: &str = ".O.OX.X./OOOOXXXX/XXXXOOOO/..X.O..O b";

fn dead(game: &Go) -> PointSet {
    dead_stones(game, &mut Rng::new(0), &Budget::new().with_nodes(200))
}

fn score(text: &str, options: &Options) -> Score {
    let game = Go::from_text(text, &Options::new().with("komi", 0).with_all(options)).unwrap();
    game.score(dead(&game).iter()).unwrap()
}

#[test]
fn one_eye_is_dead_and_seki_is_alive() {
    for (text, stones) in [
        (".X.X.X/XXXXXX/OOOX.X/..OXXX b", "C1 A2 B2 C2"),
        (
            ".X.X.XX/XXXXXXX/OOOOOOO/OO.XX.O/OOOXXOO w",
            "A1 B1 C1 F1 G1 A2 B2 G2 A3 B3 C3 D3 E3 F3 G3",
        ),
        (".X.X.X/XXXXXX/OOOOOX/.O.OOX b", ""),
        (".X.X.XX/XXXXXXX/OOOOOOO/O.XXX.O b", ""),
        (SEKI, ""),
    ] {
        assert_eq!(dead(&text.parse().unwrap()).to_string(), stones, "{text}");
    }
}

#[test]
fn eyes_in_a_seki_score_as_the_rules_say() {
    let black_and_white = |text, options: &[(&str, &str)]| {
        let options =
            options.iter().fold(Options::new(), |all, (name, value)| all.with(name, value));
        let game = Go::from_text(text, &options.with("komi", 0)).unwrap();
        parlour_go::Colour::BOTH.map(|colour| game.score([]).unwrap().points(colour))
    };
    assert_eq!(black_and_white(SEKI, &[]), [8.0, 2.0]);
    assert_eq!(black_and_white(SEKI, &[("seki-eyes", "on")]), [9.0, 3.0]);
    assert_eq!(black_and_white(SEKI, &[("scoring", "area")]), [27.0, 21.0]);
    assert_eq!(black_and_white(SEKI, &[("scoring", "area"), ("seki-eyes", "off")]), [26.0, 20.0]);
    assert_eq!(black_and_white(BIG_EYES, &[]), [2.0, 2.0]);
}

#[test]
fn an_unfilled_neutral_point_makes_no_seki() {
    for text in [".X.X.O.O./XXXX.OOOO b", ".X.X..X.O..O.O./XXXXXXXXOOOOOOO b"] {
        assert!(score(text, &Options::new()).seki().is_empty(), "{text}");
    }
    assert_eq!(score(SEKI, &Options::new()).seki().len(), 11);
}

#[test]
fn compensation_goes_to_white() {
    let score = score(SEKI, &Options::new().with("scoring", "area").with("compensation", 7));
    assert_eq!(score.result(), "W+1");
    assert!(score.to_string().contains("komi 0, for the handicap 7)"));
}
