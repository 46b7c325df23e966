//! A board as the page's element takes it.

use std::collections::BTreeMap;
use std::mem::take;

use parlour::diagram::{Board, Change, Diagram, Figure, Gesture, Surface};
use serde_json::{Value, json};

/// What `<parlour-board>` draws: the SVG, where its places lie, and the gesture of each legal move.
///
/// ```
/// use parlour::Options;
///
/// let session = parlour::games().get("go")?.start(&Options::new().with("size", 5), 0)?;
/// let picture = parlour_web::picture(&session.board(false), false);
/// assert_eq!(picture["regions"].as_array().map(Vec::len), Some(25));
/// # Ok::<(), parlour::Error>(())
/// ```
pub fn picture(board: &Board, is_turned: bool) -> Value {
    // The element sets the notes and the buttons as text, outside the SVG.
    let mut diagram = board.diagram.clone();
    let (notes, buttons) = (take(&mut diagram.notes), take(&mut diagram.buttons));
    if is_turned {
        diagram = diagram.turned();
    }
    if let Some(Figure::Table(table)) = &mut diagram.figure {
        // A label is cut to fit a terminal. Here there is room for the name.
        table.rows.iter_mut().flatten().for_each(|pile| pile.label.clone_from(&pile.name));
    }
    let layout = diagram.layout();
    let surface = match &diagram.figure {
        Some(Figure::Table(_)) => "table",
        Some(Figure::Grid(grid)) if grid.surface() == Surface::Lines => "lines",
        _ => "squares",
    };
    let ghosts = board.moves.iter().filter_map(|(_, gesture)| placed(gesture));
    let ghosts: BTreeMap<_, _> = ghosts.map(|token| (token.to_string(), token)).collect();
    let ghosts: BTreeMap<_, _> =
        ghosts.into_iter().map(|(name, token)| (name, token.to_svg())).collect();
    let choice = |(mv, gesture): &(String, Gesture)| {
        let ghost = placed(gesture).map(|token| token.to_string());
        json!({ "move": mv, "places": gesture.places, "is_quick": gesture.is_quick, "ghost": ghost })
    };
    // The page has a move list of its own.
    let notes: Vec<_> = notes.iter().filter(|note| !note.starts_with("Moves")).collect();
    json!({
        "svg": diagram.figure.is_some().then(|| diagram.to_svg()),
        "surface": surface,
        "width": layout.width,
        "height": layout.height,
        "regions": layout.regions,
        "moves": board.moves.iter().map(choice).collect::<Vec<_>>(),
        "ghosts": ghosts,
        "buttons": buttons,
        "notes": notes,
    })
}

/// A model's view, with a picture in place of its board.
pub(crate) fn with_picture(mut view: Value, board: &Board, is_turned: bool) -> Value {
    view["board"] = picture(board, is_turned);
    view
}

/// A picture that is only looked at. Of its places it keeps those that say how to paint a piece.
pub(crate) fn thumbnail(diagram: Diagram) -> Value {
    let mut picture = picture(&Board::new(diagram, Vec::new()), false);
    let is_table = picture["surface"] == "table";
    if let Some(regions) = picture["regions"].as_array_mut() {
        regions.retain(|region| !is_table && !region["holds"].is_null());
    }
    picture
}

/// Whether the side to move sits at the top of a chequered board, as Black does in checkers.
pub(crate) fn mover_sits_at_top(board: &Board) -> bool {
    let layout = board.diagram.layout();
    let is_high = |(_, gesture): &(String, Gesture)| {
        let start = gesture.places.first().and_then(|place| layout.rect(place));
        start.is_some_and(|rect| rect.centre().1 < layout.height / 2.0)
    };
    board.moves.iter().all(is_high)
}

/// Whether a board has a near side and a far one.
pub(crate) fn has_ends(diagram: &Diagram) -> bool {
    matches!(&diagram.figure, Some(Figure::Grid(grid)) if grid.surface() == Surface::Chequered)
}

fn placed(gesture: &Gesture) -> Option<parlour::diagram::Token> {
    gesture.changes.iter().find_map(|change| match change {
        Change::Placed { place, token } if gesture.places.last() == Some(place) => Some(*token),
        _ => None,
    })
}
