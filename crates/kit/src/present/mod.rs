//! How a game looks and reads to a person.

use parlour_core::{Facts, Game, Notation, Options, Outcome, Result};
use parlour_diagram::{Diagram, Gesture};

/// What a picture may show besides the position.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scene<'a, G: Game> {
    /// Where the game started.
    pub start: &'a G,
    /// The moves from there to the position drawn.
    pub moves: &'a [G::Move],
    /// Whether hidden cards are shown.
    pub open: bool,
    /// The [display options](parlour_core::Scope::Display).
    pub options: &'a Options,
    /// The points of the pieces that are agreed to be dead.
    pub dead: &'a [String],
}

impl<'a, G: Game> Scene<'a, G> {
    /// The scene after `moves` from `start`, with hidden cards hidden and no options.
    pub fn new(start: &'a G, moves: &'a [G::Move]) -> Scene<'a, G> {
        static NO_OPTIONS: Options = Options::new();
        Scene { start, moves, open: false, options: &NO_OPTIONS, dead: &[] }
    }
}

/// A finished game's result once dead pieces are taken off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settlement {
    /// Who won.
    pub outcome: Outcome,
    /// The point of every dead piece.
    pub dead: Vec<String>,
    /// The score, in a sentence.
    pub summary: String,
}

impl Settlement {
    /// A settlement from its parts.
    pub fn new(outcome: Outcome, dead: Vec<String>, summary: String) -> Settlement {
        Settlement { outcome, dead, summary }
    }
}

/// A game that can be shown to a person and played at a prompt. Everything has a default.
///
/// Wherever `options` is taken, it holds the [display options](parlour_core::Scope::Display). No
/// text but a [line's](Present::show_line) may give away a hidden card.
pub trait Present: Notation {
    /// The game's name in a sentence or a menu.
    const TITLE: &'static str = Self::NAME;

    /// The rules and how to type a move, for a newcomer, in a screenful.
    const RULES: &'static str = "";

    /// A picture of the position. The default is its text.
    fn diagram(&self, _scene: &Scene<'_, Self>) -> Diagram {
        Diagram::default().with_note(self.to_text())
    }

    /// A legal move as a person would type it.
    fn show_move(&self, mv: Self::Move, _options: &Options) -> String {
        self.move_text(mv)
    }

    /// Legal moves in turn, for a person to read. The default shows each by itself. A game may
    /// write several as one item and, as a solver's line does anyway, give away hidden cards.
    fn show_line(&self, moves: &[Self::Move], options: &Options) -> Vec<String> {
        let mut game = self.clone();
        let show = |&mv| {
            let text = game.show_move(mv, options);
            game.play_unchecked(mv);
            text
        };
        moves.iter().map(show).collect()
    }

    /// Reads a move that a person typed. It may still be illegal.
    ///
    /// # Errors
    /// The text names no move, or more than one.
    fn read_move(&self, text: &str, _options: &Options) -> Result<Self::Move> {
        self.parse_move(text)
    }

    /// The places of the [diagram](Present::diagram) that a person touches to make a legal move,
    /// and what it changes. No gesture may be the start of another.
    ///
    /// The default, `None`, leaves [`board`](crate::board) to work it out.
    fn gesture(&self, _mv: Self::Move) -> Option<Gesture> {
        None
    }

    /// The move meant by touches that are no legal move's gesture, so that
    /// [`check`](Game::check) can say which rule it breaks. The default reads `a1-b2`.
    ///
    /// # Errors
    /// The places name no move.
    fn read_gesture(&self, places: &[String]) -> Result<Self::Move> {
        self.parse_move(&places.join("-"))
    }

    /// A legal move as it is announced before it is played, to follow the words "Black plays".
    fn narrate(&self, mv: Self::Move, options: &Options) -> String {
        self.show_move(mv, options)
    }

    /// The number written before the move that follows `plies` moves from this start.
    fn move_number(&self, plies: usize) -> String {
        format!("{}.", plies + 1)
    }

    /// The places of what is at stake in a puzzle with these
    /// [terms](parlour_core::Scope::Solve), which its picture points out.
    fn targets(&self, _terms: &Options) -> Vec<String> {
        Vec::new()
    }

    /// A refusal in words.
    fn explain(illegal: &Self::Illegal, _options: &Options) -> String {
        illegal.to_string()
    }

    /// What a report on a game that got here should add, such as Go's `captures`.
    fn facts(&self) -> Facts {
        Facts::new()
    }

    /// The remaining moves of a game that is so plainly won that nobody wants to type them.
    fn obvious_finish(&self) -> Option<Vec<Self::Move>> {
        None
    }

    /// Scores a finished game with the groups at the points `dead` taken off, or answers `None`
    /// if the game has no such step.
    ///
    /// # Errors
    /// A point is not on the board, or holds nothing.
    fn settle(&self, _dead: &[String]) -> Result<Option<Settlement>> {
        Ok(None)
    }
}
