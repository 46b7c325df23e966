//! The themes, and every claim of the bundled comments, checked on the table.

use std::collections::HashSet;

use parlour_core::{Game, Notation, Options, Rng};
use parlour_kit::{Line, Problem, Puzzle};
use parlour_klondike::{Card, Change, Klondike, Move, Pile, Rank, Spot, kit};

use crate::solver::is_won;

/// Checks one sentence about a solution, and gives the theme that it shows.
fn check(sentence: &str, problem: &Problem<Klondike>) -> Option<&'static str> {
    let words = || sentence.split([' ', ',', '.']);
    let cards: Vec<Card> = words().filter_map(|word| word.parse().ok()).collect();
    let happens = |is_it: &dyn Fn(&Klondike, Move) -> bool| {
        problem.replay().any(|(game, mv)| is_it(&game, mv))
    };
    let lays = |mv, card| matches!(mv, Move::ToPile(moved, _) if moved == card);
    let (start, says) = (&problem.start, |phrase| sentence.contains(phrase));
    let (theme, holds) = if says("Every card is home") {
        assert!(is_won(&problem.after(&problem.solution)));
        return None;
    } else if says("comes back") {
        let is_home = |game: &Klondike| matches!(game.spot(cards[0]), Spot::Foundation(_));
        ("worry-back", happens(&|game, mv| lays(mv, cards[0]) && is_home(game)))
    } else if says("moves off") {
        let can_go = |game: &Klondike| game.check(Move::ToFoundation(cards[1])).is_ok();
        let frees = |game: &Klondike, mv| {
            !can_go(game) && game.clone().with_move(mv, |it| can_go(it)).unwrap()
        };
        ("split-run", happens(&|game, mv| lays(mv, cards[0]) && frees(game, mv)))
    } else if says("dug out") {
        let Spot::Pile(pile) = start.spot(cards[0]) else { panic!("{sentence}") };
        let column = start.face_down(pile).iter().copied().chain(start.face_up(pile));
        let above = column.skip_while(|&card| card != cards[0]).count() - 1;
        ("buried-ace", cards[0].rank() == Rank::Ace && says(&format!(" {above} cards")))
    } else if says("Drawing reaches") {
        let mut game = start.clone();
        let shows = |_| game.play(Move::Draw).is_ok() && game.waste().last() == Some(cards[0]);
        ("stock-order", start.spot(cards[0]) == Spot::Stock && !(0..100).any(shows))
    } else if says("stays to hold") {
        let covers = |game: &Klondike, mv| {
            Pile::ALL.into_iter().any(|pile| {
                mv == Move::ToPile(cards[1], pile) && game.face_up(pile).last() == Some(cards[0])
            })
        };
        (
            "hold-back",
            happens(&|game, mv| {
                covers(game, mv) && game.check(Move::ToFoundation(cards[0])).is_ok()
            }),
        )
    } else {
        let turns_up =
            |change: &Change| matches!(change, Change::TurnedUp { card, .. } if *card == cards[1]);
        let moves = happens(&|game, mv| {
            lays(mv, cards[0]) && game.changes(mv).unwrap().iter().any(turns_up)
        });
        ("king-space", says("empty pile") && cards[0].rank() == Rank::King && moves)
    };
    assert!(holds, "{sentence} {start}");
    Some(theme)
}

/// Checks what a puzzle says of its solution, and gives the themes that it tells of.
pub(crate) fn check_comments(puzzle: &Puzzle) -> Vec<&'static str> {
    let problem = Problem::<Klondike>::new(puzzle).unwrap();
    let sentences = puzzle.lines[0].comment.split_inclusive('.');
    sentences.filter_map(|sentence| check(sentence, &problem)).collect()
}

#[test]
fn the_bundled_deals_teach_every_theme_and_say_only_what_is_true() {
    let (kit, rng) = (kit(), &mut Rng::new(0));
    let mut taught = HashSet::from(["worry-back"]);
    for puzzle in kit.pack().unwrap().puzzles {
        let (shown, problem) = (check_comments(&puzzle), Problem::new(&puzzle).unwrap());
        assert_eq!(puzzle.lines[0].comment.as_str(), kit.coach().explain(&problem));
        assert_eq!(kit.coach().assess(&problem).themes[..shown.len()], shown);
        assert_eq!(check_comments(&kit.coach().vary(&puzzle, rng).unwrap()), shown);
        taught.extend(shown);
    }
    assert_eq!(taught, kit.coach().themes().iter().map(|theme| theme.name).collect());
}

#[test]
fn a_card_that_comes_back_is_a_theme() {
    let text = "- / (QH) KH / - / - / - / - / - | foundations KC KD JH KS";
    let mut puzzle = Puzzle::new(&Klondike::from_text(text, &Options::new()).unwrap());
    let mut explain = |line: &str| {
        puzzle.lines = vec![Line::right(line.split(' ').map(String::from).collect(), "")];
        kit().coach().explain(&Problem::new(&puzzle).unwrap())
    };
    let plain = "KH moves to an empty pile, and turns up QH. Every card is home.";
    assert_eq!(explain("KH-1 QH-f KH-f"), plain);
    let longer = explain("KH-1 KS-3 KS-f QH-f KH-f");
    assert_eq!(longer, format!("KS comes back from its foundation. {plain}"));
    assert_eq!(explain("KH-1"), "");
}
