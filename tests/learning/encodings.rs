use std::collections::HashSet;

use parlour::bounce::Bounce;
use parlour::checkers::Checkers;
use parlour::go::Go;
use parlour::klondike::{Card, Klondike, Rules, Suit};
use parlour::solitaire_chess::SolitaireChess;
use parlour::{Encode, Game, Notation, Rng, conformance};

use crate::{observation, options, start};

fn position<G: Notation>(text: &str, settings: &str) -> G {
    G::from_text(text, &options(settings)).unwrap()
}

fn after<G: Notation>(settings: &str, moves: &str) -> G {
    let mut game: G = start(settings);
    game.play_line(moves.split_whitespace()).unwrap();
    game
}

fn action<G: Encode + Notation>(game: &G, mv: &str) -> usize {
    game.action_of(game.parse_move(mv).unwrap())
}

/// The cells of one plane that are not 0, each with its index there.
fn plane<G: Encode>(game: &G, plane: usize) -> Vec<(usize, f32)> {
    let [_, rows, columns] = game.spaces().shape;
    let cells = observation(game).into_iter().skip(plane * rows * columns);
    let cells = cells.take(rows * columns).enumerate();
    cells.filter(|cell| cell.1 != 0.0).collect()
}

fn conforms<G: Encode + Notation>(settings: &str, games: u32) {
    let found = conformance::encoding(&start::<G>(settings), games);
    found.unwrap_or_else(|error| panic!("{} {settings}: {error}", G::NAME));
}

#[test]
fn every_game_conforms() {
    for settings in [
        "size=9",
        "size=19",
        "size=13 handicap=3",
        "size=25x20",
        "size=3x5 ko=positional suicide=on",
        "size=2 scoring=area komi=0",
    ] {
        conforms::<Go>(settings, 1);
    }
    conforms::<Checkers>("", 10);
    conforms::<Bounce>("size=4", 10);
    conforms::<Bounce>("size=10", 1);
    conforms::<Klondike>("", 3);
    conforms::<Klondike>("draw=3 passes=3", 3);
    conforms::<SolitaireChess>("card=60", 20);
    conforms::<SolitaireChess>("card=45 king=safe captures=2", 20);
}

#[test]
fn go_shows_stones_ko_passes_and_the_lead() {
    let game: Go = after("size=4x3 komi=2", "B1 C1 A2 D2 B3 C3 C2 B2");
    assert_eq!((action(&game, "D3"), action(&game, "pass")), (11, 12));
    assert_eq!(plane(&game, 0), [(1, 1.0), (4, 1.0), (9, 1.0)]);
    assert_eq!(plane(&game, 1), [(2, 1.0), (5, 1.0), (7, 1.0), (10, 1.0)]);
    assert_eq!(plane(&game, 2), [(6, 1.0)]);
    assert_eq!(plane(&game, 3)[11], (11, -3.5 / 12.0));
    let passed: Go = after("size=4x3 komi=2", "pass");
    assert_eq!(plane(&passed, 2).len(), 12);
    assert_eq!(plane(&passed, 3)[0], (0, 2.5 / 12.0));
}

#[test]
fn go_gives_each_action_the_same_chance() {
    let game: Go = position(".X./XXX/.X. b", "");
    let (mut rng, mut counts) = (Rng::new(0), [0; 10]);
    (0..5000).for_each(|_| counts[game.random_action(&mut rng).unwrap()] += 1);
    for action in [0, 2, 6, 8, 9] {
        assert!((900..1100).contains(&counts[action]), "{counts:?}");
    }
}

#[test]
fn checkers_jumps_that_share_both_ends_have_their_own_actions() {
    for (text, count) in
        [("B:W6,7,14,15:B2", 2), ("W:W31:B27,26,19,18", 2), ("B:W6,7,8,14,15,16,22,23,24:BK2", 12)]
    {
        let game: Checkers = position(text, "");
        let moves = game.moves();
        let ends: HashSet<_> = moves.iter().map(|mv| (mv.from(), mv.to())).collect();
        assert!(ends.len() < moves.len() && moves.len() >= count, "{moves:?}");
        for mv in moves {
            assert_eq!(game.move_of(game.action_of(mv)), Some(mv));
        }
    }
}

#[test]
fn checkers_looks_the_same_to_both_sides() {
    let black: Checkers = position("B:W30,K20:B1,K11", "");
    let white: Checkers = position("W:W32,K22:B3,K13", "");
    assert_eq!(observation(&black), observation(&white));
    assert_eq!(action(&black, "11-15"), action(&white, "22-18"));
    assert_eq!([plane(&black, 0), plane(&black, 1)], [[(6, 1.0)], [(18, 1.0)]]);
    assert_eq!((action(&black, "1-5"), black.spaces().actions), (0, 1426));

    let mut idle = black;
    idle.play_line(["11-15", "20-24"]).unwrap();
    assert_eq!(plane(&idle, 4)[63], (63, 2.0 / 80.0));
}

#[test]
fn bounce_numbers_shifts_and_removals_and_has_eight_symmetries() {
    let game: Bounce = start("size=4");
    assert_eq!((action(&game, "b1-a1"), action(&game, "xa2")), (16, 68));
    let game: Bounce = position("RB.R/.BBR/B..R/RRB. b", "");
    let symmetries = game.symmetries();
    for (index, text) in
        [(1, "R.BR/RBB./R..B/.BRR b"), (2, "RRB./B..R/.BBR/RB.R b"), (4, ".RRR/B.B./R.BB/RB.R b")]
    {
        conformance::symmetry(&game, &position(text, ""), &symmetries[index], 10).unwrap();
    }
    assert_eq!(symmetries.len(), 8);
}

#[test]
fn solitaire_chess_shows_pieces_and_captures_left_and_has_a_mirror() {
    let mut game: SolitaireChess = position("2R1/1Q2/P3/3N", "captures=2");
    let mirror = position("1R2/2Q1/3P/N3", "captures=2");
    conformance::symmetry(&game, &mirror, &game.symmetries()[1], 10).unwrap();
    assert_eq!(action(&game, "a2-b3"), 4 * 16 + 9);
    game.play_text("a2-b3").unwrap();
    assert_eq!(plane(&game, 5), [(9, 1.0)]);
    assert_eq!(plane(&game, 6), [(3, 1.0), (9, 0.5), (14, 1.0)]);
}

#[test]
fn klondike_shows_a_card_only_once_it_is_turned() {
    let mut deck = Card::deck();
    let game = Klondike::deal(&deck, Rules::new()).unwrap();
    // The bottom card of pile 2, and the first of the stock.
    deck.swap(1, 28);
    let other = Klondike::deal(&deck, Rules::new()).unwrap();
    assert_eq!(observation(&game), observation(&other));
    assert_eq!((plane(&game, 0), plane(&game, 11).len()), (vec![(0, 1.0)], 45));
    assert_eq!((action(&game, "AC-f"), action(&game, "draw")), (7, 416));

    let [game, other] = [game, other].map(|mut game| {
        game.play_line(["draw", "AC-f"]).unwrap();
        game
    });
    assert_eq!([plane(&game, 8), plane(&other, 8)], [[(7, 1.0)], [(13, 1.0)]]);
    assert_eq!([plane(&game, 7), plane(&game, 9)], [[(0, 1.0)], [(7, 1.0 / 24.0)]]);
    assert_eq!(plane(&game, 10), []);
    let counts = &plane(&game, 12)[5..9];
    assert_eq!(counts, [(6, 1.0), (7, 23.0 / 24.0), (8, 1.0 / 24.0), (9, 1.0)]);
}

#[test]
fn each_swap_of_klondikes_suits_is_a_symmetry() {
    let mut deck = Card::deck();
    Rng::new(3).shuffle(&mut deck);
    let game = Klondike::deal(&deck, Rules::new()).unwrap();
    let symmetries = game.symmetries();
    assert_eq!(symmetries.iter().collect::<HashSet<_>>().len(), 8);
    for symmetry in &symmetries {
        let image_of = |card: Card| {
            let is_image =
                |suit: &Suit| symmetry.cells[*suit as usize * 13] / 13 == card.suit() as usize;
            Card::new(card.rank(), Suit::ALL.into_iter().find(is_image).unwrap())
        };
        let image = Klondike::deal(&deck.map(image_of), Rules::new()).unwrap();
        conformance::symmetry(&game, &image, symmetry, 2).unwrap();
    }
}
