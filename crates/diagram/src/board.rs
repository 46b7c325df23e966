//! Turning touches into moves.

use serde::{Deserialize, Serialize};

use crate::figure::Diagram;
use crate::gesture::Gesture;
use crate::layout::Layout;

/// A diagram that can be played on. It follows touches one at a time, and knows no rules.
///
/// ```
/// use parlour_diagram::{Board, Cell, Gesture, Grid, Surface, Touch};
///
/// let grid = Grid::new(Surface::Squares, 2, 2, |_, _| Cell::new(None));
/// let moves = vec![("a1-b2".to_owned(), Gesture::new(["a1", "b2"]))];
/// let mut board = Board::new(grid.into(), moves);
/// assert_eq!(board.touch("a1"), Touch::Selected);
/// assert_eq!(board.next_places(), ["b2"]);
/// assert_eq!(board.touch("b2"), Touch::Move("a1-b2".into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// The picture, with a button for each move that needs one.
    pub diagram: Diagram,
    /// The text of each legal move, and its gesture.
    pub moves: Vec<(String, Gesture)>,
    selected: Vec<String>,
}

/// What came of touching a place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Touch {
    /// The place is selected, and another must follow.
    Selected,
    /// The selection was taken back.
    Cleared,
    /// The gesture of the move with this text is complete.
    Move(String),
    /// These places make no legal move. The game can say why.
    Refused(Vec<String>),
}

impl Board {
    /// A board with nothing selected.
    pub fn new(mut diagram: Diagram, moves: Vec<(String, Gesture)>) -> Board {
        let buttons = moves.iter().filter(|(_, gesture)| gesture.is_button);
        diagram.buttons = buttons.flat_map(|(_, gesture)| gesture.places.clone()).collect();
        Board { diagram, moves, selected: Vec::new() }
    }

    /// The gesture of the legal move with this text.
    pub fn gesture(&self, mv: &str) -> Option<&Gesture> {
        let (_, gesture) = self.moves.iter().find(|(text, _)| text == mv)?;
        Some(gesture)
    }

    /// The places touched so far.
    pub fn selected(&self) -> &[String] {
        &self.selected
    }

    /// The places that can come next in a legal move.
    pub fn next_places(&self) -> Vec<&str> {
        let mut places: Vec<_> = self
            .starting_with(&self.selected)
            .filter_map(|(_, gesture)| gesture.places.get(self.selected.len()))
            .map(String::as_str)
            .collect();
        places.sort_unstable();
        places.dedup();
        places
    }

    /// Takes the selection back.
    pub fn clear(&mut self) {
        self.selected.clear();
    }

    /// Touches a place.
    ///
    /// A card stands for its pile where the move needs a pile. Landings may be left out if the
    /// last one tells the move. Touching the selection again takes it back, and touching the start
    /// of another move begins that one.
    pub fn touch(&mut self, place: &str) -> Touch {
        let layout = Layout::new(self.diagram.figure.as_ref(), &[]);
        let region = layout.region(place);
        let target = region.and_then(|region| region.pile.as_deref()).unwrap_or(place);
        let before = std::mem::take(&mut self.selected);
        let after = |before: &[String], place: &str| [before, &[place.to_owned()]].concat();

        let mut go_on = |from| [place, target].iter().find_map(|to| self.follow(after(from, to)));
        if let Some(touch) = go_on(&before) {
            return touch;
        }
        if before.last().is_some_and(|last| last == place) {
            return Touch::Cleared;
        }
        if let Some(touch) =
            self.skip_to(&before, target).or_else(|| self.follow(after(&[], place)))
        {
            return touch;
        }
        if !before.is_empty() {
            return Touch::Refused(after(&before, target));
        }
        // A piece with no move can be picked up too: where it is put down tells why it can't go.
        let pieces_move = self.moves.iter().any(|(_, gesture)| gesture.places.len() > 1);
        if pieces_move && region.is_some_and(|region| region.holds.is_some()) {
            self.selected = after(&[], place);
            return Touch::Selected;
        }
        Touch::Refused(after(&[], place))
    }

    fn follow(&mut self, places: Vec<String>) -> Option<Touch> {
        let (mv, gesture) = self.starting_with(&places).next()?;
        if gesture.places.len() == places.len() {
            return Some(Touch::Move(mv.clone()));
        }
        self.selected = places;
        Some(Touch::Selected)
    }

    fn skip_to(&self, before: &[String], end: &str) -> Option<Touch> {
        let ends_there = |(_, gesture): &&(String, Gesture)| {
            !before.is_empty() && gesture.places.last().is_some_and(|last| last == end)
        };
        let mut moves = self.starting_with(before).filter(ends_there);
        let (mv, _) = moves.next()?;
        moves.next().is_none().then(|| Touch::Move(mv.clone()))
    }

    fn starting_with(&self, places: &[String]) -> impl Iterator<Item = &(String, Gesture)> {
        self.moves.iter().filter(move |(_, gesture)| gesture.places.starts_with(places))
    }
}
