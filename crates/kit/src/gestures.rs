//! The gestures of a position, whether its game states them or not.

use std::collections::HashMap;

use parlour_core::Observe;
use parlour_diagram::{Board, Change, Diagram, Figure, Gesture, Token};

use crate::present::{Present, Scene};

/// The picture of a position, with the gesture of each legal move.
///
/// Where a game [states no gesture](Present::gesture), a move whose text is a row of places, such
/// as `c3`, `c3-d4` or `c3xe5`, is made by touching them. Any other move gets a button. What it
/// changes is read from the pictures before and after, unless the game hides something.
pub fn board<G: Present + Observe>(game: &G, scene: &Scene<'_, G>) -> Board {
    let diagram = game.diagram(scene);
    let legal = game.moves();
    let stated: Vec<_> = legal.iter().map(|&mv| game.gesture(mv)).collect();
    let texts: Vec<_> = legal.iter().map(|&mv| game.move_text(mv)).collect();
    let names: HashMap<_, _> = (diagram.layout().regions.into_iter())
        .map(|region| (region.place.to_lowercase(), region.place))
        .collect();
    let paths: Vec<_> = (stated.iter().zip(&texts))
        .map(|(gesture, text)| match gesture {
            Some(gesture) => Some(gesture.places.clone()),
            None => places_in(&text.to_lowercase(), &names),
        })
        .collect();

    let inferred = |index: usize| {
        let leads_on = |path: &[String]| {
            paths.iter().flatten().filter(|other| other.starts_with(path)).count() > 1
        };
        let gesture = match &paths[index] {
            Some(path) if !leads_on(path) => Gesture::new(path),
            _ if names.contains_key(&texts[index].to_lowercase()) => {
                Gesture::button(format!("play {}", texts[index]))
            }
            _ => Gesture::button(&texts[index]),
        };
        if G::HIDES {
            return gesture;
        }
        let (mut next, moves) = (game.clone(), [scene.moves, &[legal[index]]].concat());
        next.play_unchecked(legal[index]);
        let after = next.diagram(&Scene { moves: &moves, ..*scene });
        let changes = differences(&diagram, &after, &gesture.places);
        gesture.with_changes(changes)
    };
    let gestures = stated.into_iter().enumerate();
    let gestures: Vec<_> =
        gestures.map(|(index, gesture)| gesture.unwrap_or_else(|| inferred(index))).collect();
    Board::new(diagram, texts.into_iter().zip(gestures).collect())
}

/// Reads all of a move's text as places, taking the longest name at each step.
fn places_in(mut text: &str, names: &HashMap<String, String>) -> Option<Vec<String>> {
    let mut places = Vec::new();
    loop {
        let name_at = |end| Some((end, names.get(text.get(..end)?)?));
        let (end, place) = (1..=text.len()).rev().find_map(name_at)?;
        places.push(place.clone());
        text = &text[end..];
        if text.is_empty() {
            return Some(places);
        }
        text = text.strip_prefix(['-', 'x', ':', ',', '>']).unwrap_or(text);
    }
}

fn tokens(diagram: &Diagram) -> Vec<(String, Option<Token>)> {
    match &diagram.figure {
        Some(Figure::Grid(grid)) => {
            grid.places().map(|(place, cell)| (place, cell.token)).collect()
        }
        _ => Vec::new(),
    }
}

/// What turns one board into the other. A piece that leaves the first place touched has moved
/// to the last, if it is found there.
fn differences(before: &Diagram, after: &Diagram, touched: &[String]) -> Vec<Change> {
    let (before, after) = (tokens(before), HashMap::<_, _>::from_iter(tokens(after)));
    let now = |place: &String| after.get(place).copied().flatten();
    let was = |place: &String| before.iter().find(|(name, _)| name == place)?.1;
    let slide = match touched {
        [from, .., to] if now(from).is_none() && was(from).is_some() && was(from) == now(to) => {
            Some((from, to))
        }
        _ => None,
    };
    let (mut removed, mut placed) = (Vec::new(), Vec::new());
    for (place, token) in &before {
        match slide {
            Some((from, _)) if from == place => {}
            Some((_, to)) if to == place => removed.extend(token.map(|_| Change::removed(place))),
            _ if *token == now(place) => {}
            _ => {
                removed.extend(token.map(|_| Change::removed(place)));
                placed.extend(now(place).map(|token| Change::placed(place, token)));
            }
        }
    }
    let moved = slide.map(|(from, to)| Change::moved(from, to));
    removed.into_iter().chain(moved).chain(placed).collect()
}
