use std::collections::BTreeSet;

use parlour_core::{Budget, Game, Player, RandomPlayer};
use parlour_go::{Go, Lesson, Reason, Rules, Size, TutorPlayer, TutorRule};
use parlour_kit::Match;

use crate::position;

fn reason(text: &str) -> Lesson {
    lesson(TutorPlayer::new(0).choose(&position(text), &Budget::new()).unwrap().reason)
}

fn lesson(reason: Reason) -> Lesson {
    let Reason::Lesson(lesson) = reason else { panic!("{reason:?}") };
    lesson
}

#[test]
fn each_tactical_rule_finds_its_textbook_move() {
    for (rule, moves, text) in [
        (TutorRule::CaptureAttacker, "C3", "....../....../.X..../XO..../OX..../.O.... b"),
        (TutorRule::ConnectFromAtari, "C3", "....../..X.../..X.../....../.OXO../..O... b"),
        (
            TutorRule::ExtendFromAtari,
            "D3",
            "......./......./...O.../..OXO../......./......./....... b",
        ),
        (
            TutorRule::PreventDoubleAtari,
            "C5 D4",
            "......./...O.../...XO../.OX..../..O..../......./....... b",
        ),
        (TutorRule::Connect, "C4", "......./......./..X..../.O...../..X..../......./....... b"),
        (TutorRule::MakeTwoEyes, "B1", "......./......./OOOOO../XXXXO../...XO.. b"),
        (TutorRule::Capture, "C2", "...../..X../.XOX./...../..... b"),
        (TutorRule::TakeKo, "D4", "......./......./.XXO.../.XO.O../.XXO.../......./....... b"),
        (TutorRule::Snapback, "A1 B1", "......./......./XXXX.../OOOX.../..OX... b"),
        (
            TutorRule::DoubleAtari,
            "C5 D4",
            "......./...X.../...OX../.XO..../..X..../......./....... b",
        ),
        (TutorRule::Ladder, "D5 C4", "......./......./......./...OX../..XXX../......./....... b"),
        (TutorRule::Cut, "C4", "......./......./..O..../.X...../..O..../......./....... b"),
        (TutorRule::VitalPoint, "B1", "......./......./XXXXX../OOOOX../...OX.. b"),
        (TutorRule::Pass, "pass", ".XO./XXOO/.XO. b"),
    ] {
        let reason = reason(text);
        let is_meant = moves.split(' ').any(|mv| mv == reason.mv().to_string());
        assert!(reason.rule() == rule && is_meant, "{rule:?}, not {:?}: {reason}", reason.rule());
    }
}

#[test]
fn it_reads_a_ladder_before_it_runs() {
    let with_corner =
        |corner| format!("......./.....{corner}./......./..O..../.OX..../..OO.../....... b");
    assert_ne!(reason(&with_corner('.')).rule(), TutorRule::ExtendFromAtari);
    assert_eq!(reason(&with_corner('X')).to_string(), "your stone at C3 is in atari: extend at D3");
}

#[test]
fn it_casts_a_net_where_the_ladders_fail() {
    let net = reason(
        "........./........./......O../........./..X....../..XO...../..XXX..../........./......... b",
    );
    assert_eq!((net.rule(), net.mv().to_string()), (TutorRule::Net, "E5".into()));
}

#[test]
fn its_games_end_fill_no_eye_and_use_the_quiet_rules() {
    let mut used = BTreeSet::new();
    for (size, seed) in [(Size::NINE, 0), (Size::NINE, 1), (Size::THIRTEEN, 2), (Size::NINETEEN, 3)]
    {
        let (mut game, mut tutor) = (Go::new(size, Rules::new()), TutorPlayer::new(seed));
        for _ in 0..game.ply_limit() {
            let Some(advice) = tutor.choose(&game, &Budget::new()) else {
                break;
            };
            assert!(
                advice.mv.point().is_none_or(|point| !game.eyes(game.to_move()).contains(point))
            );
            game.play(advice.mv).unwrap();
            used.insert(lesson(advice.reason).rule());
        }
        assert!(game.status().is_over());
    }
    let quiet = [
        TutorRule::AvoidLadder,
        TutorRule::WinRace,
        TutorRule::AnswerContact,
        TutorRule::EmptyCorner,
        TutorRule::ApproachCorner,
    ];
    let late = [
        TutorRule::ExtendAlongSide,
        TutorRule::ClaimGround,
        TutorRule::PushBorder,
        TutorRule::FillNeutral,
    ];
    assert!(quiet.iter().chain(&late).all(|rule| used.contains(rule)), "{used:?}");
}

#[test]
fn it_beats_random_play() {
    let start = Go::new(Size::NINE, Rules::new());
    let series = Match::dealt(|_| Ok(start.clone()))
        .with_player(TutorPlayer::new)
        .with_player(RandomPlayer::new);
    assert!(series.play(100).unwrap().wins >= 99);
}
