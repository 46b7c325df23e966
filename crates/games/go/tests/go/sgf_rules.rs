use parlour_core::{Outcome, Side};
use parlour_go::{KoRule, Rules, Scoring, Sgf};
use parlour_kit::{Ending, Format, Session};

use crate::sgf_reading::{record, rewritten};

#[test]
fn a_rule_set_gives_its_ko_suicide_and_compensation() {
    let area = Rules::new().with_scoring(Scoring::Area);
    let (positional, situational) =
        (area.with_ko(KoRule::Positional), area.with_ko(KoRule::Situational));
    for (name, rules) in [
        ("Japanese", Rules::new()),
        ("korean", Rules::new()),
        ("Chinese", area.with_compensation(3)),
        ("AGA (Area)", situational.with_compensation(2)),
        ("New Zealand", situational.with_suicide(true)),
        ("Tromp-Taylor", positional.with_suicide(true)),
        ("GOE", area.with_suicide(true).with_compensation(3)),
        ("koPOSITIONALscoreAREAtaxNONEsui1", positional.with_suicide(true)),
        (
            "koSITUATIONALscoreAREAtaxSEKIsui0whbN-1",
            situational.with_seki_eyes(false).with_compensation(2),
        ),
        ("koSIMPLEscoreTERRITORYtaxNONEsui0", Rules::new().with_seki_eyes(true)),
    ] {
        let game = record(format!("(;RU[{name}]HA[3];W[aa])"));
        assert_eq!((game.start.rules(), game.warnings.len()), (rules, 0), "{name}");
        assert_eq!(record(Sgf.write(&game).unwrap().text).start.rules(), rules, "{name}");
    }
    for name in ["House", "koSIMPLEscoreAREAtaxALLsui0"] {
        assert!(record(format!("(;RU[{name}])")).warnings[0].contains("not a known rule set"));
    }
}

#[test]
fn foxs_komi_is_in_hundredths() {
    for (stated, komi) in
        [(375, 7.5), (750, 7.5), (325, 6.5), (650, 6.5), (50, 0.5), (0, 0.0), (7, 7.0)]
    {
        let game = record(format!("(;KM[{stated}]AP[GNU Go:3.8]AP[foxwq])"));
        assert_eq!((game.start.rules().komi(), game.warnings.len()), (komi, 0));
    }
    for stated in ["375", "3.75", "-120"] {
        assert!(record(format!("(;KM[{stated}])")).warnings[0].contains("unlikely komi"));
    }
}

#[test]
fn results_and_dead_stones_are_read() {
    let ending = |rest| record(format!("(;SZ[3:2]KM[0]{rest})")).ending;
    assert_eq!(ending("RE[B+T]"), Some(Ending::Declared(Outcome::Won(Side::First))));
    assert_eq!(ending("RE[Jigo]"), Some(Ending::Declared(Outcome::Drawn)));
    assert_eq!(ending("RE[0];B[];W[]"), Some(Ending::Declared(Outcome::Drawn)));
    assert_eq!(ending("RE[Void]"), None);
    let counted = "RE[B+6];B[ba];W[aa];B[];W[]TB[aa][ab]";
    assert_eq!(ending(counted), Some(Ending::Settled(vec!["A2".into()])));
}

#[test]
fn a_recorded_result_is_kept() {
    for result in
        ["Void", "?", "B+T", "W+F", "B+6.00", "B+5", "W+1.5", "Draw", "B+Resign", "黑中盘胜"]
    {
        for rest in ["", ";B[];W[]", ";B[];W[]TB[aa][ab]"] {
            let text = format!("(;SZ[3:2]KM[0]RE[{result}];B[ba];W[aa]{rest})");
            let session =
                Session::from_record(&record(&text), 2 + 2 * usize::from(!rest.is_empty()))
                    .unwrap();
            for written in
                [Sgf.write(&session.to_record()).unwrap(), rewritten(&text).remove(0).unwrap()]
            {
                assert!(
                    written.text.contains(&format!("RE[{result}]")),
                    "{text}: {}",
                    written.text
                );
            }
        }
    }
}

#[test]
fn a_tie_is_written_as_one() {
    let text = Sgf.write(&record("(;SZ[5]KM[25]RU[Chinese];B[cc];W[];B[])")).unwrap().text;
    assert!(text.contains("RE[0]"), "{text}");
    assert_eq!(record(text).ending, None);
}
