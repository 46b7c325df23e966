//! The generator, the cards and the editor.

use std::collections::HashSet;

use parlour_core::{Budget, Game, Notation, Options, Rng, perft};
use parlour_kit::{Puzzle, generate, verify};
use parlour_solitaire_chess::{
    Piece, Rules, SolitaireChess, SolitaireChessGenerator, SolitaireChessSolver, kit,
};

use crate::themes::check_comments;
use crate::{KING_SAFE, under};

fn prove(puzzle: &Puzzle) {
    let findings =
        verify::<SolitaireChess>(puzzle, &mut SolitaireChessSolver::new(), &Budget::new());
    assert_eq!(findings.unwrap(), [], "{}", puzzle.position);
    for rules in [Rules::new(), KING_SAFE] {
        let game = under(rules, &puzzle.position);
        assert_eq!(perft(&game, game.piece_count() as u8 - 1), 1, "{game:?}");
    }
    let game: SolitaireChess = puzzle.start().unwrap();
    for kind in Piece::ALL {
        assert!(game.pieces().filter(|&(_, piece)| piece == kind).count() <= kind.in_set());
    }
    assert_eq!(puzzle.lines.len(), game.count_moves());
    check_comments(puzzle);
}

fn made(
    generator: SolitaireChessGenerator,
    level: Option<u8>,
) -> impl Iterator<Item = parlour_core::Result<Puzzle>> {
    generate::<SolitaireChess>(generator, level, 3, Budget::new())
}

fn of(pieces: usize) -> SolitaireChessGenerator {
    SolitaireChessGenerator::new().with_pieces(pieces).unwrap()
}

#[test]
fn the_sixty_cards_are_proved_and_all_different() {
    cards().iter().for_each(prove);
    let levels: Vec<_> = cards().iter().map(|card| card.level).collect();
    assert_eq!(levels, [[1; 15], [2; 15], [3; 15], [4; 15]].concat());
    let canonical = |card: &Puzzle| card.start::<SolitaireChess>().unwrap().canonical();
    assert_eq!(cards().iter().map(canonical).collect::<HashSet<_>>().len(), 60);
}

#[test]
fn a_game_starts_from_the_card_asked_for() {
    let start = |card| SolitaireChess::start(&Options::new().with("card", card), &mut Rng::new(0));
    assert_eq!(start(60).unwrap().to_text(), cards()[59].position);
    for card in [0, 61] {
        assert!(start(card).unwrap_err().to_string().contains("from 1 to 60"));
    }
}

#[test]
fn generated_puzzles_have_the_pieces_and_the_level_asked_for() {
    for pieces in 2..=9 {
        for puzzle in made(of(pieces), None).take(if pieces < 9 { 10 } else { 1 }) {
            let puzzle = puzzle.unwrap();
            assert_eq!(puzzle.start::<SolitaireChess>().unwrap().piece_count(), pieces);
            prove(&puzzle);
        }
    }
    for level in 1..=4 {
        assert!(
            made(SolitaireChessGenerator::new(), Some(level))
                .take(5)
                .all(|p| p.unwrap().level == level)
        );
    }
}

/// A run ends after many repeats in a row, so it may miss a few.
#[test]
fn a_run_ends_when_the_puzzles_are_used_up() {
    let mut wanted = HashSet::new();
    for (cells, kinds) in (0..256).flat_map(|cells| (0..36).map(move |kinds| (cells, kinds))) {
        let mut letters = ['.'; 16];
        letters[cells / 16] = Piece::ALL[kinds / 6].letter();
        letters[cells % 16] = Piece::ALL[kinds % 6].letter();
        let text = letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("/");
        let is_unique = |rules| under(rules, &text).count_moves() == 1;
        if is_unique(Rules::new()) && is_unique(KING_SAFE) {
            wanted.insert(under(Rules::new(), &text).canonical());
        }
    }
    let canonical = |puzzle: Puzzle| under(Rules::new(), &puzzle.position).canonical();
    let found: HashSet<_> = made(of(2), None).map_while(Result::ok).map(canonical).collect();
    assert!(found.is_subset(&wanted) && found.len() * 20 >= wanted.len() * 19);
}

#[test]
fn generated_puzzles_keep_to_a_limit_on_captures() {
    for puzzle in made(of(6).with_rules(Rules::SOLO_CHESS), None).take(10) {
        let puzzle = puzzle.unwrap();
        assert_eq!(puzzle.start::<SolitaireChess>().unwrap().rules(), Rules::SOLO_CHESS);
        prove(&puzzle);
    }
}

#[test]
fn what_does_not_exist_is_refused_with_the_reason() {
    let refusal = SolitaireChessGenerator::new().with_pieces(10).unwrap_err().to_string();
    assert!(refusal.contains("more than one solution"), "{refusal}");
    let refusal = made(of(3), Some(4)).next().unwrap().unwrap_err().to_string();
    assert_eq!(refusal, "no puzzle of 3 pieces has level 4: they have level 1");
    let one_each = of(9).with_rules(Rules::new().with_captures(1).unwrap());
    let refusal = made(one_each, None).next().unwrap().unwrap_err().to_string();
    assert!(refusal.contains("keeps to these rules"), "{refusal}");
}

#[test]
fn a_position_is_made_in_the_editor() {
    let mut draft = kit().editor().unwrap()(None, &Options::new()).unwrap();
    assert_eq!(draft.position().unwrap_err().to_string(), "the board has no pieces");
    for (piece, square) in [("Knight", "A1"), ("k", "b3"), ("pawn", "d4")] {
        draft.place(piece, square).unwrap();
    }
    draft.remove("d4").unwrap();
    assert_eq!(draft.position().unwrap(), "4/1K2/4/N3");
    assert_eq!(draft.place("rook", "e1").unwrap_err().to_string(), "e1 is off the board");
    assert!(draft.place("castle", "a1").is_err());
}

fn cards() -> Vec<Puzzle> {
    kit().pack().unwrap().puzzles
}
