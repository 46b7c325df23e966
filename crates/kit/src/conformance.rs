//! The laws of [`Present`], tested along random games.

use std::collections::{BTreeMap, HashSet};

use parlour_core::conformance::{law, same, sample, walk};
use parlour_core::{Error, Observe, Options, Outcome, Result, Status};
use parlour_diagram::{Board, Change, Diagram, Figure, Touch};

use crate::gestures::board;
use crate::present::{Present, Scene};

/// Tests that what a person is shown can be typed back or touched, and gives away nothing hidden.
///
/// # Errors
/// The first law broken, and the moves that lead there.
pub fn presentation<G: Present + Observe>(start: &G, games: u32) -> Result<()> {
    let options = Options::new();
    walk(start, games, |game, played, rng| {
        let scene = Scene::new(start, played);
        let sampled = G::sample(&game.view(), rng);
        let mut shown = board(game, &scene);
        if G::HIDES {
            let other = board(&sampled, &scene);
            same(&other.diagram, &shown.diagram, "a picture shows only the view")?;
            same(&other.moves, &shown.moves, "gestures show only the view")?;
        }
        gesture_laws(&shown)?;
        for mv in sample(&game.moves(), rng) {
            let read = game.read_move(&game.show_move(mv, &options), &options)?;
            same(&read, &mv, "a move as shown can be typed")?;
            let words = |game: &G| (game.show_move(mv, &options), game.narrate(mv, &options));
            same(&words(&sampled), &words(game), "a move's words tell only the view")?;

            let text = game.move_text(mv);
            let Some(gesture) = shown.gesture(&text).cloned() else {
                return law(false, "each legal move has a gesture");
            };
            let touches: Vec<_> = gesture.places.iter().map(|place| shown.touch(place)).collect();
            same(&touches.last(), &Some(&Touch::Move(text)), "a gesture makes its move")?;
            if game.gesture(mv).is_some() && !G::HIDES {
                let (mut next, moves) = (game.clone(), [played, &[mv]].concat());
                next.play_unchecked(mv);
                let after = occupied(&next.diagram(&Scene::new(start, &moves)));
                change_laws(occupied(&shown.diagram), &gesture.changes, after)?;
            }
        }
        let Some(finish) = game.obvious_finish() else {
            return Ok(());
        };
        let mut end = game.clone();
        finish.into_iter().try_for_each(|mv| end.play(mv)).map_err(Error::new)?;
        same(&end.status(), &Status::Over(Outcome::Won(game.side())), "an obvious finish wins")
    })
}

fn gesture_laws(board: &Board) -> Result<()> {
    let layout = board.diagram.layout();
    let names: HashSet<_> = layout.regions.iter().map(|region| &*region.place).collect();
    let stray = board.moves.iter().find_map(|(_, gesture)| {
        let changed = gesture.changes.iter().flat_map(Change::places);
        let mut places = gesture.places.iter().map(String::as_str).chain(changed);
        places.find(|place| !names.contains(place))
    });
    same(&stray, &None, "a gesture's places are in the diagram")?;
    let mut paths: Vec<_> = board.moves.iter().map(|(_, gesture)| &gesture.places).collect();
    paths.sort_unstable();
    let clash = paths.windows(2).find(|pair| pair[1].starts_with(pair[0]));
    same(&clash, &None, "a gesture leads to one move alone")
}

/// Whether each place of a board holds a piece.
fn occupied(diagram: &Diagram) -> BTreeMap<String, bool> {
    match &diagram.figure {
        Some(Figure::Grid(grid)) => {
            grid.places().map(|(place, cell)| (place, cell.token.is_some())).collect()
        }
        _ => BTreeMap::new(),
    }
}

fn change_laws(
    mut places: BTreeMap<String, bool>,
    changes: &[Change],
    after: BTreeMap<String, bool>,
) -> Result<()> {
    if changes.is_empty() || places.is_empty() {
        return Ok(());
    }
    for change in changes {
        match change.clone() {
            Change::Moved { from, to } => places.extend([(from, false), (to, true)]),
            Change::Placed { place, .. } => places.extend([(place, true)]),
            Change::Removed { place } => places.extend([(place, false)]),
            _ => {}
        }
    }
    let wrong = after.iter().find(|&(place, holds)| places.get(place) != Some(holds));
    same(&wrong, &None, "a move's changes lead to the next picture")
}
