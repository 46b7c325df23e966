//! How the game looks and reads to a person.

use parlour_core::{Notation, Options, Result};
use parlour_diagram::{self as diagram, Cell, Change, Diagram, Gesture, Grid, Surface, Token};
use parlour_kit::{Present, Scene};

use crate::{Bounce, Colour, Move, Setup, Square};

const RULES: &str = "\
Bounce, by Mark Steere (2023)

Red and Blue start in a checkerboard pattern, with the corners empty. Red moves
first. Checkers of one colour that touch along a side form a group; touching at
a corner does not count. A lone checker is a group of one.

You win if all your checkers form one group at the end of your turn.

On your turn, move one of your checkers to any empty square, however far away.
It must end up in a larger group than the one it left. It may split its old
group by leaving.

If you have no such move, you must remove one of your own checkers instead.
That can win too, if the rest form one group. There are no draws.

Type a move as two squares, b1-a1, and a removal as x and a square, xa4.";

impl Present for Bounce {
    const TITLE: &'static str = "Bounce";
    const RULES: &'static str = RULES;

    fn diagram(&self, scene: &Scene<'_, Bounce>) -> Diagram {
        let picture = draw(&self.to_setup(), scene.moves.last().copied());
        match self.first_move() {
            Some(Move::Remove(_)) => picture
                .with_note(format!("{} has no move, and must remove a checker", self.to_move)),
            _ => picture,
        }
    }

    fn gesture(&self, mv: Move) -> Option<Gesture> {
        Some(match mv {
            Move::Shift { from, to } => {
                Gesture::new([from, to]).with_changes([Change::moved(from, to)])
            }
            Move::Remove(square) => Gesture::new([square]).with_changes([Change::removed(square)]),
        })
    }

    fn read_gesture(&self, places: &[String]) -> Result<Move> {
        match places {
            [square] => self.parse_move(&format!("x{square}")),
            _ => self.parse_move(&places.join("-")),
        }
    }

    fn narrate(&self, mv: Move, _: &Options) -> String {
        match mv {
            Move::Shift { .. } => format!("{mv}, making a group of {}", self.landing_size(mv)),
            Move::Remove(_) => format!("{mv}, removing a checker"),
        }
    }
}

pub(crate) fn draw(setup: &Setup, last: Option<Move>) -> Diagram {
    let size = setup.rules.size();
    let cell = |column, row| {
        let square = Square::at(column, size - 1 - row);
        let mut cell = Cell::new(setup.checkers.get(&square).map(|colour| match colour {
            Colour::Red => Token::Man(diagram::Colour::Red),
            Colour::Blue => Token::Man(diagram::Colour::Blue),
        }));
        cell.last = last.and_then(Move::to) == Some(square);
        cell.vacated = last.map(Move::from) == Some(square);
        cell
    };
    Grid::new(Surface::Squares, size, size, cell).into()
}
