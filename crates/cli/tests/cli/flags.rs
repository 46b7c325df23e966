//! A flag is obeyed or refused, never ignored.

use serde_json::json;

use crate::{Home, assert_has};

#[test]
fn a_flag_that_would_have_no_effect_is_refused_before_any_work() {
    let home = Home::new();
    home.write("go.sgf", "(;SZ[9];B[ee])");
    for (line, flag) in [
        ("show go --position ../..", "--handicap 2"),
        ("show go --file go.sgf", "--handicap 2"),
        ("play solitaire-chess --position RPPN/4/4/4", "--card 3"),
        ("solve klondike --positions go.sgf", "--pysol 3"),
        ("solve klondike --positions go.sgf", "--winnable"),
        ("solve solitaire-chess --card 3", "--seeds 0..3"),
        ("solve checkers", "--seeds 0..3"),
        ("solve klondike --seeds 0..3", "--encoding gbk"),
        ("generate klondike", "--winnable"),
        ("generate bounce", "--force"),
        ("resume go.sgf", "--suits spanish"),
        ("gtp", "--json"),
        ("show go --svg", "--style classic"),
        ("show go", "--encoding gbk"),
        ("moves go", "--encoding gbk"),
        ("perft go 1", "--encoding gbk"),
        ("playouts go 1", "--encoding gbk"),
        ("hint go", "--encoding gbk"),
        ("solve go", "--encoding gbk"),
        ("match go random", "--encoding gbk"),
        ("play go", "--encoding gbk"),
    ] {
        let reply = home.run(&format!("{line} {flag}"));
        assert_eq!((reply.code, reply.out.as_str()), (2, ""), "{line} {flag}");
        assert_has(&reply.err, flag.split(' ').next().unwrap());
    }
}

#[test]
fn a_generator_says_why_it_cannot_take_an_option() {
    for (game, option) in [("go", "handicap"), ("klondike", "pysol"), ("solitaire-chess", "card")] {
        let reply = Home::new().run(&format!("generate {game} --{option} 3"));
        assert_eq!((reply.code, reply.out.as_str()), (1, ""), "{game}");
        assert_has(&reply.err, &format!("option {option}: "));
    }
}

#[test]
fn a_size_beside_a_position_must_agree_with_it() {
    let home = Home::new();
    let line = "show bounce --position '.BR./BRBR/RBRB/.RB. r' --size";
    let codes = [4, 6].map(|size| home.run(&format!("{line} {size}")).code);
    assert_eq!(codes, [0, 1]);
}

#[test]
fn a_notation_holds_for_every_move_that_is_printed() {
    let home = Home::new();
    let start = "checkers --position B:W18:B14 --notation algebraic";
    let mv = home.answer(&format!("moves {start}"))["moves"][0].clone();
    assert_eq!(mv, "f4xd6");
    let solved = home.answer(&format!("solve {start}"));
    assert_eq!((&solved["move"], &solved["line"]), (&mv, &json!([mv])));
    let divided = home.answer(&format!("perft {start} 1 --divide"));
    assert_eq!(divided["divide"], json!({ "f4xd6": 1 }));
}
