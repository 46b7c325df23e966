//! Turning, mirroring and recolouring a puzzle, with its words kept true.

use std::collections::HashMap;

use parlour_core::{Game, Notation, Options, Result, Rng, side_name};
use parlour_diagram::Mark;

use super::comment::Comment;
use super::definition::Puzzle;
use super::line::Line;
use super::moves::{LineStep, Moves};
use super::problem::Problem;

/// Words that a turned board would make false.
const DIRECTIONS: &[&str] = &[
    "top",
    "bottom",
    "upper",
    "lower",
    "above",
    "below",
    "row",
    "rows",
    "column",
    "columns",
    "rank",
    "file",
    "north",
    "south",
    "east",
    "west",
    "upwards",
    "downwards",
    "leftmost",
    "rightmost",
];

/// One of the eight ways to turn or mirror a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Whether columns become rows. That is done last.
    pub transposes: bool,
    /// Whether the columns change ends.
    pub flips_columns: bool,
    /// Whether the rows change ends.
    pub flips_rows: bool,
}

impl Turn {
    /// Any turn that moves a board of this size onto itself, but for leaving it as it is.
    pub fn random(width: u8, height: u8, rng: &mut Rng) -> Turn {
        let bits = 1 + rng.below(if width == height { 7 } else { 3 });
        Turn { transposes: bits & 4 != 0, flips_columns: bits & 1 != 0, flips_rows: bits & 2 != 0 }
    }

    /// Where a column and a row go, counted from 0.
    pub fn apply(self, (column, row): (u8, u8), width: u8, height: u8) -> (u8, u8) {
        let column = if self.flips_columns { width - 1 - column } else { column };
        let row = if self.flips_rows { height - 1 - row } else { row };
        if self.transposes { (row, column) } else { (column, row) }
    }
}

/// A position that plays just as another does, and how its parts are renamed.
#[derive(Clone, Debug)]
pub struct Symmetry<G> {
    image: G,
    /// By the old name in lower case.
    names: HashMap<String, String>,
    moves_places: bool,
    stale_words: &'static [&'static str],
}

impl<G: Game> Symmetry<G> {
    /// The board is turned into `image`, and each place goes to its new name. If the other side is
    /// to move there, the sides have changed colours.
    pub fn of_places<N: ToString>(image: G, names: impl IntoIterator<Item = (N, N)>) -> Self {
        let spell = |(old, new): (N, N)| (old.to_string().to_lowercase(), new.to_string());
        Symmetry {
            image,
            names: names.into_iter().map(spell).collect(),
            moves_places: true,
            stale_words: &[],
        }
    }

    /// Nothing moves, but each piece or card takes a new name, as when suits are exchanged.
    /// `stale_words` are those that would then be false, in lower case.
    pub fn of_pieces<N: ToString>(
        image: G,
        names: impl IntoIterator<Item = (N, N)>,
        stale_words: &'static [&'static str],
    ) -> Self {
        Symmetry { moves_places: false, stale_words, ..Symmetry::of_places(image, names) }
    }
}

impl<G: Notation> Symmetry<G> {
    /// The puzzle's image. A comment that cannot be reworded is left out, and there is no image if
    /// that is so of its task: the goal, or with none, the opening comment.
    pub(super) fn apply(&self, problem: &Problem<G>) -> Result<Option<Puzzle>> {
        let (old, swaps) = (&problem.puzzle, self.image.side() != problem.start.side());
        let task = if old.goal.is_empty() { &old.comment } else { &old.goal };
        if self.reword(task, swaps).is_none() {
            return Ok(None);
        }
        let words = |text: &str| self.reword(text, swaps).unwrap_or_default();
        let learner = if swaps { problem.learner.opponent() } else { problem.learner };
        let term = |terms: Options, (name, value): (&str, &str)| match value.parse::<f64>() {
            Ok(_) => terms.with(name, value),
            Err(_) => terms.with(name, self.rename(value)),
        };
        let mut new = Puzzle {
            position: self.image.to_text(),
            side: side_name::<G>(learner).to_owned(),
            title: self.reword(&old.title, swaps).unwrap_or_else(|| old.title.clone()),
            goal: words(&old.goal),
            terms: old.terms.iter().fold(Options::new(), term),
            comment: words(&old.comment),
            idea: words(&old.idea),
            marks: self.marks(&old.marks),
            ..old.clone()
        };
        let mut endings: HashMap<&Comment, Comment> = HashMap::new();
        let mut reached = vec![(Moves::new(), problem.start.clone())];
        for branch in problem.tree.branches() {
            let Some(mv) = branch.mv else { continue };
            let (before, mut game) = reached[branch.parent].clone();
            let step = LineStep::new(self.rename(&game.move_text(mv)))
                .with_comment(words(&branch.comment))
                .with_marks(self.marks(&branch.marks));
            let moves = before.then(step);
            for &index in &branch.ends {
                let Line { right, comment, .. } = &old.lines[index];
                let ending = endings.entry(comment).or_insert_with(|| words(comment).into());
                new.lines[index] = Line::new(moves.clone(), *right, ending.clone());
            }
            game.play_unchecked(mv);
            reached.push((moves, game));
        }
        new.check::<G>().map(|()| Some(new))
    }

    fn marks(&self, marks: &[Mark]) -> Vec<Mark> {
        let moved = |mark: &Mark| Mark::new(self.rename(&mark.place), mark.symbol.clone());
        marks.iter().map(moved).collect()
    }

    fn rename(&self, text: &str) -> String {
        let renamed = |word: &str| self.rename_word(word).unwrap_or_else(|| word.to_owned());
        runs(text).map(renamed).collect()
    }

    /// A name, or a capture such as `14x23` or `Rxd1`, or a piece on its square such as `Rd1`.
    fn rename_word(&self, word: &str) -> Option<String> {
        let name = |part: &str| self.names.get(&part.to_lowercase()).cloned();
        let on_square = |part: &str| {
            let (piece, square) = part.split_at_checked(1)?;
            let is_piece = piece.chars().all(|letter| letter.is_ascii_uppercase());
            let is_square = square.starts_with(|letter: char| letter.is_ascii_lowercase());
            (is_piece && is_square).then_some(piece.to_owned() + &name(square)?)
        };
        let (first, rest) = word.split_once('x').unwrap_or((word, ""));
        let head = name(first).or_else(|| on_square(first));
        if first == word {
            return head;
        }
        let landings: Vec<_> = rest.split('x').map(name).collect::<Option<_>>()?;
        Some(format!("{}x{}", head.as_deref().unwrap_or(first), landings.join("x")))
    }

    /// A text as it is true of the image, if its words can be understood.
    fn reword(&self, text: &str, swaps_sides: bool) -> Option<String> {
        let runs: Vec<_> = runs(text).collect();
        let near = |index: usize, by: isize| {
            let run = index.checked_add_signed(by).and_then(|it| runs.get(it));
            run.map(|run| run.to_lowercase()).unwrap_or_default()
        };
        let mut reworded = String::new();
        for (index, &run) in runs.iter().enumerate() {
            let word = run.to_lowercase();
            let is_side_of_board = match word.as_str() {
                "left" => near(index, -2) == "the",
                "right" => {
                    ["on", "to", "from", "at", "along"].contains(&&*near(index, -4))
                        || ["side", "edge", "corner", "hand"].contains(&&*near(index, 2))
                }
                _ => false,
            };
            let is_direction = is_side_of_board || DIRECTIONS.contains(&word.as_str());
            // A number on its own may be a square or a count.
            let is_bare_number = word.parse::<u32>().is_ok()
                && self.names.contains_key(&word)
                && near(index, -1) != "-"
                && near(index, 1) != "-";
            // Books write `W` for White, and their `B` may as well be a label.
            let is_short_for_side = swaps_sides && run == "W";
            let is_foreign = run.chars().any(|it| it.is_alphabetic() && !it.is_ascii());
            if (is_direction && self.moves_places)
                || is_bare_number
                || is_foreign
                || is_short_for_side
                || self.stale_words.contains(&word.as_str())
            {
                return None;
            }
            let side = G::SIDES.iter().position(|side| *side == word);
            reworded += &match side.filter(|_| swaps_sides) {
                Some(side) => in_case_of(run, G::SIDES[1 - side]),
                // `As` is a word, and only `AS` is the ace of spades.
                None if run.chars().all(char::is_alphabetic) && run != run.to_uppercase() => {
                    run.to_owned()
                }
                None => self.rename(run),
            };
        }
        Some(reworded)
    }
}

/// The words of a text, and what lies between them.
fn runs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_word = text.chars().next()?.is_alphanumeric();
        let end = text.find(|it: char| it.is_alphanumeric() != is_word);
        let run;
        (run, text) = text.split_at(end.unwrap_or(text.len()));
        Some(run)
    })
}

fn in_case_of(model: &str, word: &str) -> String {
    let mut word = word.to_owned();
    if model.starts_with(char::is_uppercase)
        && let Some(first) = word.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    word
}
