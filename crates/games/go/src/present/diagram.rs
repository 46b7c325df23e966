//! How a game of Go looks and reads to a person.

use parlour_core::{Error, Facts, Options, Outcome, Result};
use parlour_diagram::{self as diagram, Cell, Diagram, Gesture, Grid, Surface, Token};
use parlour_kit::{Present, Scene, Settlement};

use crate::rules::point::COLUMNS;
use crate::rules::setup::{handicap_points, most_handicap};
use crate::rules::{Change, Colour, Go, Move, Point, PointSet, Setup, Size};

/// The moves that fit on a line under the board.
const MOVES_SHOWN: usize = 12;

const RULES: &str = "\
Black and White take turns to put a stone on an empty crossing, Black first.
Stones never move. Whoever surrounds more of the board wins.

Stones of one colour that are joined along the lines form a chain. The empty
points next to a chain are its liberties. Take the last liberty of an enemy
chain and it comes off the board: its stones are your prisoners. A chain with
one liberty left is \"in atari\".

Two moves are forbidden:
  Suicide  Your stone may not leave its own chain without a liberty, unless it
           captures. So a group with two separate holes (eyes) is safe for good.
  Ko       When one stone has just taken one stone, you may not take it straight
           back if that brings back the same position. Play elsewhere first.

Pass when no move gains anything. Two passes in a row end the game. Stones that
could not escape capture are then agreed dead, and become prisoners. Each side
scores the empty points that it alone surrounds, plus its prisoners (under area
scoring, plus its stones on the board instead). White adds the komi, usually
6.5 points, for having moved second.

Type a move as a column and a row, such as D4 (there is no column I), or pass.";

impl Present for Go {
    const TITLE: &'static str = "Go";
    const RULES: &'static str = RULES;

    fn diagram(&self, scene: &Scene<'_, Go>) -> Diagram {
        let dead = scene.dead.iter().filter_map(|name| name.parse().ok()).collect();
        let last = scene.moves.last().and_then(|mv| mv.point());
        let mut diagram = draw(&self.to_setup(), last, dead);
        if !scene.moves.is_empty() {
            diagram = diagram.with_note(recent_moves(scene.moves));
        }
        if !scene.moves.is_empty() || self.state.prisoners != [0; 2] {
            let [black, white] = self.state.prisoners;
            diagram = diagram.with_note(format!("Prisoners: Black has {black}, White has {white}"));
        }
        if let Some(point) = self.ko() {
            diagram = diagram.with_note(format!("Ko: {} may not play {point} yet", self.to_move()));
        }
        diagram
    }

    fn narrate(&self, mv: Move, _: &Options) -> String {
        match self.changes(mv).map_or(0, |changes| changes.len().saturating_sub(1)) {
            _ if mv == Move::Pass => "a pass".to_owned(),
            0 => mv.to_string(),
            stones if mv.point().is_some_and(|point| self.is_allowed_suicide(point)) => {
                format!("{mv}, a suicide of {stones} stones")
            }
            1 => format!("{mv}, capturing 1 stone"),
            stones => format!("{mv}, capturing {stones} stones"),
        }
    }

    fn gesture(&self, mv: Move) -> Option<Gesture> {
        let Move::Place(point) = mv else {
            return Some(Gesture::button(mv));
        };
        let drawn = |change| match change {
            Change::Placed { colour, point } => diagram::Change::placed(point, token(colour)),
            Change::Removed { point, .. } => diagram::Change::removed(point),
        };
        Some(Gesture::new([point]).with_changes(self.changes(mv).ok()?.into_iter().map(drawn)))
    }

    fn targets(&self, terms: &Options) -> Vec<String> {
        let names = terms.get("target").unwrap_or_default().split([',', ' ']);
        let rectangles = names.filter_map(|name| {
            let (one, other) = name.split_once(':').unwrap_or((name, name));
            Some(PointSet::rectangle(one.parse().ok()?, other.parse().ok()?))
        });
        let points = rectangles.fold(PointSet::new(), |all, more| all | more);
        let chains = points.iter().map(|point| self.chain(point));
        chains.fold(PointSet::new(), |all, chain| all | chain).iter().map(String::from).collect()
    }

    fn facts(&self) -> Facts {
        Facts::new().with("captures", self.state.prisoners.map(u64::from).to_vec())
    }

    fn settle(&self, dead: &[String]) -> Result<Option<Settlement>> {
        let points: Result<PointSet> = dead.iter().map(|name| name.parse::<Point>()).collect();
        let score = self.score(points?.iter()).map_err(Error::new)?;
        let dead = score.dead().iter().map(String::from).collect();
        Ok(Some(Settlement::new(Outcome::Won(score.winner().into()), dead, score.to_string())))
    }
}

/// The board, with the `last` move and the `marked` stones pointed out.
pub(crate) fn draw(setup: &Setup, last: Option<Point>, marked: PointSet) -> Diagram {
    let size = setup.size();
    let stars = star_points(size);
    let cell = |column, row| {
        let Some(point) = size.point_from_top(column, row) else {
            return Cell::default();
        };
        let mut cell = Cell::new(setup.stone_at(point).map(token));
        cell.last = last == Some(point);
        cell.marked = marked.contains(point);
        cell.star = stars.contains(point);
        cell
    };
    Grid::new(Surface::Lines, size.width(), size.height(), cell).with_column_names(COLUMNS).into()
}

fn token(colour: Colour) -> Token {
    Token::Stone(match colour {
        Colour::Black => diagram::Colour::Black,
        Colour::White => diagram::Colour::White,
    })
}

/// Boards under 15 lines have no dots on their sides.
fn star_points(size: Size) -> PointSet {
    let wanted = if size.width().min(size.height()) < 15 { 5 } else { 9 };
    handicap_points(size, most_handicap(size).min(wanted)).unwrap_or_default()
}

fn recent_moves(moves: &[Move]) -> String {
    let skipped = moves.len().saturating_sub(MOVES_SHOWN);
    let names: Vec<_> = moves[skipped..].iter().map(Move::to_string).collect();
    match skipped {
        0 => format!("Moves: {}", names.join(" ")),
        _ => format!("Moves {} to {}: {}", skipped + 1, moves.len(), names.join(" ")),
    }
}
