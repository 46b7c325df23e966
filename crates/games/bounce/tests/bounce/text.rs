//! Notation, serde and pictures.

use parlour_bounce::{Bounce, Colour, Invalid, Move, Rules};
use parlour_core::{Notation, Options, Rng};
use parlour_diagram::Style;
use parlour_kit::Session;
use proptest::prelude::*;

use crate::{game, start};

#[test]
fn typed_text_is_forgiving() {
    assert_eq!(game(" .br. / BRBR / rbrb/.RB.  Red "), start(4));
    for typed in ["B10xA1", " b10 a1 ", "b10a1", "b10 - a1"] {
        assert_eq!(typed.parse::<Move>().unwrap().to_string(), "b10-a1");
    }
    assert_eq!("X p16".parse::<Move>().unwrap().to_string(), "xp16");
    for typed in ["", "x", "b1", "b0-a1", "q1-a1", "b1-a17", "b1-a1-a2", "é1-a1"] {
        assert!(typed.parse::<Move>().is_err(), "{typed}");
    }
}

#[test]
fn each_bad_position_has_its_reason() {
    let reasons = [
        (".BR./BRBR/RBRB/.RB.", Invalid::SideToMove),
        (".BR./BRBR/RBRB/.RB. w", Invalid::SideToMove),
        ("BRB/RBR/BRB r", Invalid::Size("3".into())),
        (".BR./BRB/RBRB/.RB. r", Invalid::RowLength { row: 2, found: 3, size: 4 }),
        (".BR./BRBR/RBRB/.RBx r", Invalid::Character { square: "d1".parse().unwrap(), found: 'x' }),
        ("R.R./..../..../.... r", Invalid::NoCheckers(Colour::Blue)),
        ("R.../..../..../B..B r", Invalid::AlreadyWon(Colour::Red)),
    ];
    for (text, reason) in reasons {
        assert_eq!(text.parse::<Bounce>().unwrap_err().cause_as(), Some(&reason));
    }
}

#[test]
fn the_size_is_even_and_fits_the_position() {
    for size in ["7", "0", "18", "-4", "99999999999999999999", "big"] {
        let refusal = Bounce::start(&Options::new().with("size", size), &mut Rng::new(0));
        assert!(refusal.unwrap_err().to_string().contains("even number from 4 to 16"));
    }
    let refusal = Bounce::from_text(&start(4).to_text(), &Options::new().with("size", 6));
    assert_eq!(refusal.unwrap_err().cause_as(), Some(&Invalid::OtherSize { asked: 6, found: 4 }));
}

#[test]
fn serde_round_trips_and_validates() {
    let all = (start(10), "b1-a1".parse::<Move>().unwrap(), start(10).rules());
    assert_eq!(ron::from_str(&ron::to_string(&all).unwrap()), Ok(all));
    assert!(ron::from_str::<Rules>("(size: 200)").is_err());
    assert!(ron::from_str::<Move>(r#""xz9""#).is_err());
}

#[test]
fn turned_mirrored_and_recoloured_positions_are_one() {
    let canonical = game("RR.B/..../B.../..R. r").canonical();
    assert_eq!(game("B.RR/..../...B/.R.. r").canonical(), canonical);
    assert_eq!(game("B.R./B.../...B/R... b").canonical(), canonical);
    assert_ne!(game("RR.B/..../B.../..R. b").canonical(), canonical);
}

#[test]
fn the_picture_marks_the_last_move() {
    let mut session = Session::new(start(4));
    session.play("b1-a1".parse().unwrap()).unwrap();
    let picture = session.diagram(&Options::new(), false).to_text(Style::Plain, false);
    assert!(
        picture.starts_with("4  .  B  R  .\n") && picture.contains("1 (R) .  B  ."),
        "{picture}"
    );
}

proptest! {
    #[test]
    fn no_text_makes_a_reader_panic(text in "([RB.é ]{3,5}/){0,4}[RB.]{4} [rb]|[a-qxé0-9 -]{0,7}|.*") {
        if let Ok(read) = text.parse::<Bounce>() {
            prop_assert_eq!(game(&read.to_text()), read);
        }
        if let Ok(read) = text.parse::<Move>() {
            prop_assert_eq!(read.to_string().parse().ok(), Some(read));
        }
    }
}
