//! Positions and moves as text.

use crate::{Error, Game, OptionSpec, Options, Place, Result, Rng, Unreadable};

/// A game whose positions and moves can be written and read, and so saved.
///
/// Reading is forgiving about letter case and spaces. Writing has one form.
///
/// ```
/// use parlour_core::{Notation, Options};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/nim.rs")); }
/// # use nim::*;
///
/// let mut game = Nim::from_text("10 first", &Options::new())?;
/// game.play_line(["3", "1"])?;
/// assert_eq!(game.to_text(), "6 first");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Notation: Game {
    /// The game's name in saves and on the command line: lower case, with hyphens.
    const NAME: &'static str;

    /// The options that the game reads.
    const OPTIONS: &'static [OptionSpec] = &[];

    /// The standard start, or a random one if the game has none. Only the second uses `rng`.
    ///
    /// # Errors
    /// An option has a bad value.
    fn start(options: &Options, rng: &mut Rng) -> Result<Self>;

    /// Reads a position, to be played under the rules in `options`.
    ///
    /// # Errors
    /// The text is not a possible position, or an option has a bad value.
    fn from_text(text: &str, options: &Options) -> Result<Self>;

    /// The position as one line, hidden cards included.
    fn to_text(&self) -> String;

    /// A legal move as one word.
    fn move_text(&self, mv: Self::Move) -> String;

    /// The rule options, such that [`from_text`](Notation::from_text) gives this position back.
    fn options(&self) -> Options {
        Options::new()
    }

    /// Reads a move, which may still be illegal.
    ///
    /// The default looks for the text among the legal moves. A game that overrides it can leave
    /// [`check`](Game::check) to say which rule a move breaks.
    ///
    /// # Errors
    /// The text names no move, or more than one.
    fn parse_move(&self, text: &str) -> Result<Self::Move> {
        let is_meant = |mv: &Self::Move| self.move_text(*mv).eq_ignore_ascii_case(text.trim());
        let refusal = || Error::new(Unreadable::Move(text.to_owned()));
        self.moves().into_iter().find(is_meant).ok_or_else(refusal)
    }

    /// A text that is the same for positions that differ only by a symmetry of the game.
    fn canonical(&self) -> String {
        self.to_text()
    }

    /// Reads a move and plays it.
    ///
    /// # Errors
    /// The text is no move, or the move is illegal: then the cause is a [`Game::Illegal`].
    fn play_text(&mut self, text: &str) -> Result<Self::Move> {
        let mv = self.parse_move(text)?;
        self.play(mv).map_err(Error::new)?;
        Ok(mv)
    }

    /// Reads moves and plays them in turn.
    ///
    /// # Errors
    /// The first bad move, with its number. Those before it stay played.
    fn play_line(&mut self, moves: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<Self::Move>> {
        let play = |(index, text): (usize, _)| {
            let text: &str = AsRef::as_ref(&text);
            self.play_text(text).map_err(|error| error.at(Place::Move(index + 1, text.into())))
        };
        moves.into_iter().enumerate().map(play).collect()
    }

    /// The texts of moves played in turn from here, as far as they are legal.
    fn line_text(&self, moves: &[Self::Move]) -> Vec<String> {
        let mut game = self.clone();
        let write = |&mv| {
            game.check(mv).ok()?;
            let text = game.move_text(mv);
            game.play_unchecked(mv);
            Some(text)
        };
        moves.iter().map_while(write).collect()
    }
}
