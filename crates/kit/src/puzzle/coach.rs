//! What a game knows about teaching its puzzles.

use parlour_core::{Game, Notation, Result, Rng};
use serde::Serialize;

use super::definition::Puzzle;
use super::problem::Problem;
use super::symmetry::Symmetry;

/// A technique that a puzzle can teach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Theme {
    /// Its name in packs and lists, in lower case with hyphens: `throw-in`.
    pub name: &'static str,
    /// The first hint of a puzzle with this theme: a sentence that names no move.
    pub idea: &'static str,
}

/// What a [`Coach`] makes of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Assessment {
    /// How hard it is, on the scale of learners' ratings.
    pub rating: u16,
    /// What it teaches, the main theme first.
    pub themes: Vec<String>,
}

/// Where to look for a move, short of the move itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Pointer {
    /// The hint in a sentence.
    pub words: String,
    /// The places of the diagram to light up.
    pub places: Vec<String>,
}

impl Pointer {
    /// A pointer from its parts.
    pub fn new(words: impl Into<String>, places: impl IntoIterator<Item: ToString>) -> Pointer {
        Pointer {
            words: words.into(),
            places: places.into_iter().map(|it| it.to_string()).collect(),
        }
    }
}

/// The rating that a puzzle of this level has, and that a learner of this level starts from.
pub fn rating_of_level(level: u8) -> u16 {
    600 + 300 * u16::from(level.min(7))
}

/// A game's way to vary, classify, rate and explain its puzzles. Give it to
/// [`Kit::with_coach`](crate::Kit::with_coach).
///
/// Themes and estimates are made for each puzzle of an import, so they should take well under a
/// millisecond: they read the puzzle's solution, and run no solver.
#[derive(Clone, Debug)]
pub struct Coach<G: Game> {
    symmetry: fn(&G, &mut Rng) -> Option<Symmetry<G>>,
    themes: &'static [Theme],
    find_themes: fn(&Problem<G>) -> Vec<&'static str>,
    estimate: fn(&Problem<G>) -> f64,
    explain: fn(&Problem<G>) -> String,
    pointer: fn(&G, G::Move) -> Option<Pointer>,
}

impl<G: Notation> Default for Coach<G> {
    fn default() -> Coach<G> {
        Coach::new()
    }
}

impl<G: Notation> Coach<G> {
    /// A coach with no symmetry and no theme, who rates a puzzle by its level and by the choices
    /// along its solution.
    pub fn new() -> Coach<G> {
        Coach {
            symmetry: |_, _| None,
            themes: &[],
            find_themes: |_| Vec::new(),
            estimate: estimate_by_choices,
            explain: |_| String::new(),
            pointer: |_, _| None,
        }
    }

    /// Sets how a start position is turned, mirrored or recoloured, in one way picked at random.
    #[must_use]
    pub fn with_symmetry(self, symmetry: fn(&G, &mut Rng) -> Option<Symmetry<G>>) -> Coach<G> {
        Coach { symmetry, ..self }
    }

    /// Sets the game's themes, and what finds the names of those that a
    /// [solution](Problem::solution) shows, the main one first. The solution is never empty.
    #[must_use]
    pub fn with_themes(
        self,
        themes: &'static [Theme],
        find_themes: fn(&Problem<G>) -> Vec<&'static str>,
    ) -> Coach<G> {
        Coach { themes, find_themes, ..self }
    }

    /// Sets how a puzzle's first rating is estimated. See [`rating_of_level`] for the scale.
    #[must_use]
    pub fn with_estimate(self, estimate: fn(&Problem<G>) -> f64) -> Coach<G> {
        Coach { estimate, ..self }
    }

    /// Sets what says why a [solution](Problem::solution) works, where its author does not. The
    /// solution is never empty, and the words may be.
    #[must_use]
    pub fn with_explanation(self, explain: fn(&Problem<G>) -> String) -> Coach<G> {
        Coach { explain, ..self }
    }

    /// Sets the hint that comes between the idea and a right move. Without one, a learner is
    /// shown the piece to move, or the area to play in.
    #[must_use]
    pub fn with_pointer(self, pointer: fn(&G, G::Move) -> Option<Pointer>) -> Coach<G> {
        Coach { pointer, ..self }
    }

    /// Why a puzzle's solution works, or nothing.
    pub fn explain(&self, problem: &Problem<G>) -> String {
        match problem.solution.is_empty() {
            true => String::new(),
            false => (self.explain)(problem),
        }
    }

    /// The game's own way to point towards a legal move, if it has one.
    pub fn pointer(&self, game: &G, mv: G::Move) -> Option<Pointer> {
        (self.pointer)(game, mv)
    }

    /// The game's themes.
    pub fn themes(&self) -> &'static [Theme] {
        self.themes
    }

    /// A puzzle's rating and themes: those that it states, or else those found here.
    pub fn assess(&self, problem: &Problem<G>) -> Assessment {
        let estimate = || (self.estimate)(problem).clamp(400.0, 3000.0).round() as u16;
        Assessment {
            rating: problem.puzzle.rating.unwrap_or_else(estimate),
            themes: self.themes_of(problem),
        }
    }

    /// A puzzle's first hint: its own, or else that of its main theme.
    pub fn idea(&self, problem: &Problem<G>) -> Option<String> {
        if !problem.puzzle.idea.is_empty() {
            return Some(problem.puzzle.idea.clone());
        }
        let known = |name: &String| self.themes.iter().find(|theme| theme.name == name);
        let theme = self.themes_of(problem).iter().find_map(known)?;
        Some(theme.idea.to_owned())
    }

    /// The same puzzle in another guise, or as it is if the game or its words allow none.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check), or the game's symmetry is not one.
    pub fn vary(&self, puzzle: &Puzzle, rng: &mut Rng) -> Result<Puzzle> {
        let problem = Problem::<G>::new(puzzle)?;
        let symmetry = (self.symmetry)(&problem.start, rng);
        let image = symmetry.map(|it| it.apply(&problem)).transpose()?;
        Ok(image.flatten().unwrap_or(problem.puzzle))
    }

    fn themes_of(&self, problem: &Problem<G>) -> Vec<String> {
        if !problem.puzzle.themes.is_empty() || problem.solution.is_empty() {
            return problem.puzzle.themes.clone();
        }
        let found = (self.find_themes)(problem);
        found.into_iter().map(String::from).collect()
    }
}

/// The level's rating, moved by the bits that it takes to pick the learner's moves blind.
fn estimate_by_choices<G: Notation>(problem: &Problem<G>) -> f64 {
    const USUAL_BITS: f64 = 4.0;
    const POINTS_A_DOUBLING: f64 = 150.0;
    let choices = problem.replay().map(|(game, _)| game);
    let choices = choices.filter(|game| game.side() == problem.learner);
    let bits: f64 = choices.map(|game| (game.count_moves() as f64).log2()).sum();
    let bits = if problem.solution.is_empty() { USUAL_BITS } else { bits };
    let doublings = ((1.0 + bits) / (1.0 + USUAL_BITS)).log2();
    f64::from(rating_of_level(problem.puzzle.level)) + POINTS_A_DOUBLING * doublings
}
