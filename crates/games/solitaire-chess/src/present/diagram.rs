//! How the game looks and reads to a person.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlour_core::Options;
use parlour_diagram::{Cell, Change, Chessman, Diagram, Gesture, Grid, Surface, Token};
use parlour_kit::{Present, Scene};

use crate::{KingRule, Move, Piece, Setup, SolitaireChess, Square};

const RULES: &str = "\
Solitaire Chess

Capture until one piece is left. Every move must capture, and any piece may
capture any other. If several are left and none can capture, you have lost:
undo, and try another order.

The pieces move as in chess, and only the knight jumps:
  K  king     one square in any direction
  Q  queen    any distance along a rank, a file or a diagonal
  R  rook     any distance along a rank or a file
  B  bishop   any distance along a diagonal
  N  knight   two squares one way and one square across
  P  pawn     one square diagonally upward; it never promotes

There is no check. The king can be captured, though no card's solution does so.
The option king safe forbids it, and the option captures limits how often each
piece may capture.

Type a move as in chess, Nxb3, or as two squares, d2-b3.";

impl Present for SolitaireChess {
    const TITLE: &'static str = "Solitaire Chess";
    const RULES: &'static str = RULES;

    fn diagram(&self, scene: &Scene<'_, SolitaireChess>) -> Diagram {
        let mut picture = draw(&self.to_setup(), &scene.start.to_setup(), scene.moves);
        if self.rules.king() == KingRule::Safe {
            picture = picture.with_note("The king cannot be captured");
        }
        if let Some(limit) = self.rules.captures() {
            let fewer = self.pieces().filter_map(|(square, _)| {
                let left = self.captures_left(square).filter(|&left| left < limit)?;
                Some(format!("{square} {left}, "))
            });
            let fewer: String = fewer.collect();
            let rest = if fewer.is_empty() { "every piece" } else { "any other piece" };
            picture = picture.with_note(format!("Captures left: {fewer}{rest} {limit}"));
        }
        picture
    }

    fn show_move(&self, mv: Move, _: &Options) -> String {
        self.write_algebraic(mv)
    }

    fn gesture(&self, Move { from, to }: Move) -> Option<Gesture> {
        Some(Gesture::new([from, to]).with_changes([Change::removed(to), Change::moved(from, to)]))
    }

    fn narrate(&self, mv: Move, _: &Options) -> String {
        match self.parties(mv) {
            Ok((hunter, prey)) => format!("{}, {hunter} takes {prey}", self.write_algebraic(mv)),
            Err(_) => mv.to_string(),
        }
    }
}

/// Draws `setup`, which came about from `start` by `moves`.
pub(crate) fn draw(setup: &Setup, start: &Setup, moves: &[Move]) -> Diagram {
    let numbers = piece_numbers(start, moves);
    let cell = |column, row| {
        let square = Square::at(column, setup.height - 1 - row);
        let number = numbers.get(&square).copied().unwrap_or(1);
        let token = |&piece| Token::Chess(chessman(piece), number);
        let mut cell = Cell::new(setup.pieces.get(&square).map(token));
        cell.last = moves.last().is_some_and(|mv| mv.to == square);
        cell.vacated = moves.last().is_some_and(|mv| mv.from == square);
        cell
    };
    Grid::new(Surface::Chequered, setup.width, setup.height, cell).into()
}

/// The pieces of a kind are numbered in reading order at the start, and keep their numbers.
fn piece_numbers(start: &Setup, moves: &[Move]) -> BTreeMap<Square, u8> {
    let mut pieces: Vec<_> = start.pieces.iter().collect();
    pieces.sort_by_key(|(square, _)| (Reverse(square.rank()), square.file()));
    let mut met = [0; Piece::ALL.len()];
    let mut numbers = BTreeMap::new();
    for (&square, &piece) in pieces {
        met[piece as usize] += 1;
        numbers.insert(square, met[piece as usize]);
    }
    for mv in moves {
        let number = numbers.remove(&mv.from);
        numbers.extend(number.map(|number| (mv.to, number)));
    }
    numbers
}

fn chessman(piece: Piece) -> Chessman {
    match piece {
        Piece::King => Chessman::King,
        Piece::Queen => Chessman::Queen,
        Piece::Rook => Chessman::Rook,
        Piece::Bishop => Chessman::Bishop,
        Piece::Knight => Chessman::Knight,
        Piece::Pawn => Chessman::Pawn,
    }
}
