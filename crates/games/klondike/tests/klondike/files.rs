//! Other programs' deals and files.

use std::ops::ControlFlow;

use parlour_core::{Notation, Options, Result};
use parlour_kit::{Format, Record};
use parlour_klondike::{Invalid, Klondike, Rules, Solvitaire};
use proptest::prelude::*;

use crate::{any_position, position, table};

const JSON: &str = include_str!("../../../../../fixtures/klondike/deal.json");
const DIGITS: &str = "024112091083043013032113122014054131022072051061123101044071094092053081\
                      011133124073103031041093021102063082064052111132134074023121114034104062\
                      084033012042";

fn read(bytes: &[u8], options: &Options) -> Result<Vec<Result<Klondike>>> {
    let mut games = Vec::new();
    Solvitaire.read(bytes, options, &mut |record| {
        games.push(record.map(|record| record.start));
        ControlFlow::Continue(())
    })?;
    Ok(games)
}

fn texts(bytes: &[u8]) -> Vec<String> {
    let text = |game: Result<Klondike>| game.map_or_else(|e| e.to_string(), |game| game.to_text());
    read(bytes, &Options::new()).unwrap().into_iter().map(text).collect()
}

#[test]
fn pysol_numbers_give_their_deals() {
    for row in table("pysol") {
        let game = Klondike::pysol(row[0].parse().unwrap(), Rules::new()).unwrap();
        assert_eq!(game.to_text(), row[1]);
    }
    assert_eq!(Klondike::pysol(10_u128.pow(20), Rules::new()), Err(Invalid::NoSuchDeal));
}

#[test]
fn pysol_numbers_are_read_as_it_shows_them() {
    let deal = |name: &str| {
        let options = Options::new().with("pysol", name);
        Klondike::start(&options, &mut parlour_core::Rng::new(0)).map(|game| game.to_text())
    };
    for row in table("pysol-ms") {
        assert_eq!(deal(&row[0]).unwrap(), row[1]);
    }
    for (shown, plain) in [("#ms123", "123"), ("# MS 123", "123"), ("#12345-67890", "1234567890")] {
        assert_eq!(deal(shown).unwrap(), deal(plain).unwrap());
    }
    assert_ne!(deal("ms32000").unwrap(), deal("32000").unwrap());
    for bad in ["", "ms", "-5", "1.5", "1-10", "old7", "+3"] {
        let cause = parlour_klondike::ParseError::DealNumber(bad.into());
        assert_eq!(deal(bad).unwrap_err().cause_as(), Some(&cause));
    }
    assert_eq!(deal("ms8589934592").unwrap_err().cause_as(), Some(&Invalid::NoSuchDeal));
}

#[test]
fn digits_are_dealt_in_rows() {
    assert!(position(DIGITS, "1").to_text().starts_with("2S JD JH 9C QD 7D 8H AS 5C 4S"));
    let cause = |text: &str| Klondike::from_text(text, &Options::new()).unwrap_err().to_string();
    assert_eq!(cause(&DIGITS[3..]), "a deal in digits has 156 of them, not 153");
    assert!(cause(&DIGITS.replacen("024", "145", 1)).starts_with("\"145\" is not a card"));
}

#[test]
fn json_is_read_however_it_was_saved() {
    let deal = table("deals")[2][0].clone();
    let utf16: Vec<_> =
        format!("\u{FEFF}{JSON}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(texts(&utf16), [deal.as_str()]);
    let numbered = JSON.replace("\"A", "\"1").replace("\"K", "\"13");
    for text in [JSON.replace('\n', "\r\n"), format!("A deal:\n[{JSON}]\nEnjoy"), numbered] {
        assert_eq!(texts(text.as_bytes()), [deal.as_str()]);
    }
}

#[test]
fn a_bad_record_is_placed_and_the_rest_are_read() {
    let bad = [JSON.replace("3d", "3x"), JSON.replace("3d", "4d"), JSON.into(), JSON[..60].into()];
    let read = texts(bad.concat().as_bytes());
    assert!(read[0].starts_with("line 5: \"3x\" is not a card"), "{read:?}");
    assert_eq!(read[1], "line 13: 4D is there twice");
    assert_eq!(read[2], table("deals")[2][0]);
    assert!(read[3].contains("EOF"), "{read:?}");
}

#[test]
fn empty_long_and_deep_files_are_refused() {
    assert!(read(b"", &Options::new()).is_err());
    let long = JSON.replace("\"6H\"", &["\"6H\""; 60].join(","));
    assert!(texts(long.as_bytes())[0].contains("longer than a deck"));
    let deep = format!("{{\"foundations\": {}", "[".repeat(100_000));
    assert!(texts(deep.as_bytes())[0].starts_with("line 1: invalid type"));
}

/// The text with a few stretches replaced by pieces that mean something to some reader.
fn damaged(text: String) -> impl Strategy<Value = String> {
    let piece = r#"[\[\]{}()"\\|/,: \n0-9AKTchsHS♥é-]{0,3}|pass |stock |\PC"#;
    prop::collection::vec((any::<usize>(), 0..6_usize, piece), 1..4).prop_map(move |edits| {
        let mut chars: Vec<_> = text.chars().collect();
        for (at, length, piece) in edits {
            let at = at % (chars.len() + 1);
            chars.splice(at..(at + length).min(chars.len()), piece.chars());
        }
        chars.into_iter().collect()
    })
}

fn any_text() -> impl Strategy<Value = String> {
    let json = |game| Solvitaire.write(&Record::new(game)).unwrap().text;
    let whole = prop_oneof![
        any_position().prop_map(|game| game.to_text()),
        any_position().prop_map(json),
        Just(DIGITS.to_owned()),
        Just("10H-3".to_owned()),
    ];
    whole.prop_flat_map(damaged)
}

proptest! {
    #[test]
    fn written_json_reads_back(game in any_position()) {
        let written = Solvitaire.write(&Record::new(game.clone())).unwrap();
        let mut setup = read(written.text.as_bytes(), &game.options()).unwrap().remove(0).unwrap().to_setup();
        prop_assert_eq!(written.dropped.iter().any(|loss| loss.contains("passes")), game.pass() > 1);
        setup.pass = game.pass();
        prop_assert_eq!(setup, game.to_setup());
    }

    #[test]
    fn damaged_text_is_refused_or_read_as_a_sound_position(text in any_text()) {
        let none = Options::new();
        let mut games = read(text.as_bytes(), &none).unwrap_or_default();
        games.push(Klondike::from_text(&text, &none));
        let mut game = position(DIGITS, "1");
        games.push(game.play_text(&text).map(|_| game));
        for game in games.into_iter().flatten() {
            prop_assert_eq!(position(&game.to_text(), "1"), game);
        }
    }
}
