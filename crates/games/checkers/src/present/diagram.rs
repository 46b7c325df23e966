//! How checkers looks and reads to a person.

use std::fmt::Display;

use parlour_core::{Options, Outcome};
use parlour_diagram::{self as diagram, Cell, Diagram, Gesture, Grid, Surface, Token};
use parlour_kit::{Present, Scene};

use crate::rules::board::Board;
use crate::rules::options::NOTATION;
use crate::{Change, Checkers, Colour, Draw, Illegal, Move, Piece, Square};

const RULES: &str = "\
Each side starts with twelve men on the dark squares, and Black moves first.

A man steps one square diagonally forward. If an enemy piece is in the way and
the square beyond it is empty, the man jumps it and takes it off the board.

If you can jump, you must. You may choose between jumps, but the piece has to go
on jumping for as long as it can, and all of that is one move.

A man that reaches the far row is crowned, which ends the move. A king steps and
jumps backward as well as forward.

You win when the opponent has no move, being out of pieces or blocked. The game
is drawn when a position occurs for the third time, or after 40 moves each with
no capture and no man moved.

The squares are numbered from 1 to 32, and Black starts on 1 to 12. Type a step
as 11-15 and a jump as 15x22 or 10x17x26; its start and end are usually enough.
With --notation algebraic the squares are named as in chess: c3-d4.";

impl Present for Checkers {
    const TITLE: &'static str = "Checkers";
    const RULES: &'static str = RULES;

    fn diagram(&self, scene: &Scene<'_, Checkers>) -> Diagram {
        let diagram = picture(&self.board, scene.moves.last().copied(), scene.options);
        match self.draw() {
            Some(Draw::Repetition) => diagram.with_note("The position has occurred three times."),
            Some(Draw::FortyMoves) => {
                diagram.with_note("Forty moves each, with no capture and no man moved.")
            }
            None => diagram,
        }
    }

    fn show_move(&self, mv: Move, options: &Options) -> String {
        worded(mv, options)
    }

    fn gesture(&self, mv: Move) -> Option<Gesture> {
        let drawn = |change| match change {
            Change::Moved { from, to, .. } => diagram::Change::moved(from, to),
            Change::Removed { square, .. } => diagram::Change::removed(square),
            Change::Crowned { square } => diagram::Change::crowned(square),
        };
        Some(Gesture::new(mv.path()).with_changes(self.changes(mv).ok()?.into_iter().map(drawn)))
    }

    /// As in PDN, a number covers a move and its reply.
    fn move_number(&self, plies: usize) -> String {
        format!("{}{}", plies / 2 + 1, [".", "..."][plies % 2])
    }

    fn narrate(&self, mv: Move, options: &Options) -> String {
        let changes = self.changes(mv).unwrap_or_default();
        let is_crowned = matches!(changes.last(), Some(Change::Crowned { .. }));
        worded(mv, options) + if is_crowned { ", and is crowned" } else { "" }
    }

    fn explain(illegal: &Illegal, options: &Options) -> String {
        worded(illegal, options)
    }
}

/// A puzzle's goal, such as "White to play and win".
pub(crate) fn goal(mover: Colour, result: Outcome) -> String {
    match result.winner().map(Colour::from) {
        None => format!("{mover} to play and draw"),
        Some(winner) if winner == mover => format!("{mover} to play and win"),
        Some(winner) => format!("{mover} to play, and {winner} to win"),
    }
}

fn is_algebraic(options: &Options) -> bool {
    options.get(NOTATION).is_some_and(|name| name.eq_ignore_ascii_case("algebraic"))
}

fn worded(subject: impl Display, options: &Options) -> String {
    if is_algebraic(options) { format!("{subject:#}") } else { subject.to_string() }
}

/// A numbered board has Black at the top, as in the books, and a lettered one at the bottom.
pub(crate) fn picture(board: &Board, last: Option<Move>, options: &Options) -> Diagram {
    let is_algebraic = is_algebraic(options);
    let cell = |column, row| {
        let (file, rank) = if is_algebraic { (column, 7 - row) } else { (7 - column, row) };
        let Some(square) = Square::at(file, rank) else {
            return Cell::default();
        };
        let mut cell = Cell::new(board.piece_at(square).map(token));
        cell.number = Some(square.number());
        if let Some(mv) = last {
            cell.last = square == mv.to();
            cell.vacated = !cell.last && (mv.from().mask() | mv.captures()) & square.mask() != 0;
        }
        cell
    };
    let grid = Grid::new(Surface::Chequered, 8, 8, cell);
    Diagram::from(if is_algebraic { grid } else { grid.without_names() })
}

fn token(piece: Piece) -> Token {
    let colour = if piece.colour() == Colour::Black {
        diagram::Colour::Black
    } else {
        diagram::Colour::White
    };
    if piece.is_king() { Token::King(colour) } else { Token::Man(colour) }
}
