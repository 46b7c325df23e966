//! A puzzle and its answer as diagrams.

use std::collections::BTreeMap;

use parlour_core::{Observe, Options, Result};
use parlour_diagram::{Arrow, Change, Diagram, Figure, Gesture, Mark, Sheet, Symbol};

use crate::gestures::board;
use crate::present::{Present, Scene};
use crate::puzzle::Puzzle;

/// More arrows than this can't be followed. The whole line is written under the diagram.
const MOST_ARROWS: usize = 9;

impl Puzzle {
    /// What is drawn on the start: the puzzle's own marks, or else a triangle on each
    /// [target](Present::targets). Labels are drawn in either case.
    pub fn start_marks<G: Present>(&self, start: &G) -> Vec<Mark> {
        let has_shapes = self.marks.iter().any(|mark| !matches!(mark.symbol, Symbol::Label(_)));
        let targets = if has_shapes { Vec::new() } else { start.targets(&self.terms) };
        let triangles = targets.into_iter().map(|place| Mark::new(place, Symbol::Triangle));
        triangles.chain(self.marks.iter().cloned()).collect()
    }

    /// Adds the puzzle to a printable sheet with its task, and its solution as a numbered diagram.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check).
    pub fn print_on<G: Present + Observe>(&self, sheet: &mut Sheet) -> Result<()> {
        self.check::<G>()?;
        let start = self.start::<G>()?;
        let moves = start.clone().play_line(self.solution().iter().flat_map(|line| &line.moves))?;
        // On paper no card can be turned, so all are shown.
        let picture = start.diagram(&Scene { open: true, ..Scene::new(&start, &[]) });
        let gestures = gestures_along(&start, &moves);
        let played: Vec<_> =
            gestures.iter().flat_map(|(gesture, _)| gesture.places.clone()).collect();
        let marks = self.start_marks(&start);
        let task = picture.with_marks(&marks).cropped_around(&played);

        let caption = format!("Level {}. {}", self.level, self.task(&start));
        match self.solution() {
            Some(line) => {
                let steps = line.moves.steps().map(|step| &*step.comment);
                let comments: Vec<_> =
                    steps.chain([&*line.comment]).filter(|text| !text.is_empty()).collect();
                let answer = format!("{}\n{}", written(&start, &moves), comments.join("\n"));
                let solved = numbered(task.clone(), &gestures);
                sheet.add_solved(task, &self.title, &caption, solved, &answer);
            }
            None => sheet.add(task, &self.title, &caption, "No answer is recorded."),
        }
        Ok(())
    }

    /// The goal, after who is to play unless the author says so, and then the comment.
    fn task<G: Present>(&self, start: &G) -> String {
        let (mover, comment) = (parlour_core::side_name::<G>(start.side()), &self.comment);
        let goal = match (self.goal.as_str(), G::SIDES.len()) {
            ("", 1) => "Win".to_owned(),
            ("", _) if comment.to_lowercase().starts_with(&format!("{mover} to ")) => {
                return comment.clone();
            }
            ("", _) => format!("{mover} to play"),
            (goal, 2) if !goal.to_lowercase().contains(mover) => format!("{mover} to play: {goal}"),
            (goal, _) => goal.to_owned(),
        };
        format!("{}\n{comment}", sentence(&goal))
    }
}

fn sentence(text: &str) -> String {
    let mut letters = text.trim().chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = text.trim().ends_with(char::is_alphanumeric).then_some('.');
    first.chain(letters).chain(stop).collect()
}

/// The gesture of each move, and whether it is a reply to the first mover.
fn gestures_along<G: Present + Observe>(start: &G, moves: &[G::Move]) -> Vec<(Gesture, bool)> {
    let mut game = start.clone();
    let next = |(ply, &mv)| {
        let inferred = || {
            let board = board(&game, &Scene::new(start, &moves[..ply]));
            board.gesture(&game.move_text(mv)).cloned()
        };
        let step = (game.gesture(mv).or_else(inferred)?, game.side() != start.side());
        game.play_unchecked(mv);
        Some(step)
    };
    moves.iter().enumerate().map_while(next).collect()
}

/// The line in words, numbered as in its diagram. A run of one move is written once.
fn written<G: Present>(start: &G, moves: &[G::Move]) -> String {
    let mut game = start.clone();
    let show = |&mv| {
        let text = game.show_move(mv, &Options::new());
        game.play_unchecked(mv);
        text
    };
    let texts: Vec<_> = moves.iter().map(show).collect();
    let mut number = 1;
    let run = |run: &[String]| {
        let first = number;
        number += run.len();
        match run.len() {
            1 => format!("({first}){}", run[0]),
            _ => format!("({first}–{}){}", number - 1, run[0]),
        }
    };
    let runs: Vec<_> = texts.chunk_by(|one, next| one == next).map(run).collect();
    runs.join(" ")
}

/// Draws a line on its start as books do: a new piece carries its number, and so does the arrow
/// of a piece that moves.
fn numbered(mut diagram: Diagram, gestures: &[(Gesture, bool)]) -> Diagram {
    let layout = diagram.layout();
    let mut labels: BTreeMap<&str, String> = BTreeMap::new();
    let mut repeats = Vec::new();
    diagram.notes.clear();
    for (number, (gesture, is_reply)) in (1..).zip(gestures) {
        let placed = gesture.changes.iter().filter_map(|change| match change {
            Change::Placed { place, token } => Some((place, *token)),
            _ => None,
        });
        let placed: Vec<_> = placed.collect();
        let is_drawn = gesture.places.iter().all(|place| layout.region(place).is_some());
        match (&gesture.places[..], &mut diagram.figure) {
            _ if gesture.is_button => {}
            _ if !is_drawn => break,
            ([place], Some(Figure::Grid(grid))) => match labels.get(place.as_str()) {
                Some(first) => repeats.push(format!("{number} at {first}")),
                None => {
                    // A point that is played on after a capture keeps the stone that stood there.
                    let was_taken =
                        layout.region(place).is_some_and(|region| region.holds.is_some());
                    if was_taken && !placed.is_empty() {
                        repeats.push(format!("{number} at {place}"));
                    } else {
                        placed.iter().for_each(|(place, token)| grid.put(place, *token));
                        labels.insert(place, number.to_string());
                    }
                }
            },
            ([_], _) => {}
            _ if diagram.arrows.len() == MOST_ARROWS => break,
            (places, _) => diagram.arrows.push(Arrow::new(places, number, *is_reply)),
        }
    }
    if !repeats.is_empty() {
        diagram.notes.push(repeats.join(", ") + ".");
    }
    let mark = |(place, label)| Mark::new(place, Symbol::Label(label));
    diagram.with_marks(&labels.into_iter().map(mark).collect::<Vec<_>>())
}
