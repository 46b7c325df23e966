//! What the engine knows between two commands.

use parlour_core::{AnyPlayer, Budget, Game, Result, Rng};

use super::clock::Clock;
use crate::engine::players::dead_stones;
use crate::rules::{Colour, Go, Illegal, Move, PointSet, Rules, Score};

type FileReader = Box<dyn Fn(&str) -> Result<Vec<u8>> + Send>;

/// A player behind the protocol.
///
/// ```
/// use parlour_core::{AnyPlayer, Budget};
/// use parlour_go::{GtpEngine, TutorPlayer};
///
/// let mut engine = GtpEngine::new(AnyPlayer::new(TutorPlayer::new(0)), Budget::new(), 0);
/// let mut replies = Vec::new();
/// engine.serve(&b"boardsize 9\n1 play b E5\n2 play w E5\n"[..], &mut replies)?;
/// assert_eq!(replies, b"= \n\n=1 \n\n?2 illegal move\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct GtpEngine {
    pub(super) player: AnyPlayer<Go>,
    pub(super) budget: Budget,
    pub(super) seed: u64,
    pub(super) may_resign: bool,
    pub(super) read_file: Option<FileReader>,
    /// The rules of each new game. A loaded one has its own.
    pub(super) rules: Rules,
    pub(super) start: Go,
    pub(super) game: Go,
    /// The protocol lets one side move twice in a row, so each move has its colour.
    pub(super) moves: Vec<(Colour, Move)>,
    pub(super) clock: Clock,
    /// The last judgement of dead stones, so that the score and the lists agree under any budget.
    judged: Option<(u64, PointSet)>,
}

impl GtpEngine {
    /// An engine on an empty 19×19 board.
    ///
    /// Each move and each count gets `budget`, a move less if the controller's clock is short. The seed is for the
    /// judgement of dead stones and of a hopeless game.
    pub fn new(player: AnyPlayer<Go>, budget: Budget, seed: u64) -> GtpEngine {
        let (start, game, moves, clock) = Default::default();
        GtpEngine {
            player,
            budget,
            seed,
            may_resign: false,
            read_file: None,
            rules: Rules::new(),
            judged: None,
            start,
            game,
            moves,
            clock,
        }
    }

    /// Sets the rules, of which the protocol itself can set only the komi.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> GtpEngine {
        self.rules = rules;
        self.restart(Go::new(self.game.size(), rules));
        self
    }

    /// Sets whether it resigns, rather than play on, once it would lose clearly even with every
    /// point that is still in doubt. By default it does not.
    #[must_use]
    pub fn with_resignation(self, may_resign: bool) -> GtpEngine {
        GtpEngine { may_resign, ..self }
    }

    /// Lets `loadsgf` read files through `read`. Without it, the command fails.
    #[must_use]
    pub fn with_file_reader(
        self,
        read: impl Fn(&str) -> Result<Vec<u8>> + Send + 'static,
    ) -> GtpEngine {
        GtpEngine { read_file: Some(Box::new(read)), ..self }
    }

    pub(super) fn restart(&mut self, start: Go) {
        (self.start, self.game) = (start.clone(), start);
        self.moves.clear();
        self.judged = None;
    }

    /// The position with `colour` to move. The protocol lets a game go on after two passes.
    pub(super) fn turn_of(&self, colour: Colour) -> Go {
        let mut game = self.game.clone();
        game.state.passes = game.passes().min(1);
        if colour != game.to_move() {
            game.give_turn(colour);
        }
        game
    }

    pub(super) fn play(&mut self, colour: Colour, mv: Move) -> Result<(), Illegal> {
        let mut game = self.turn_of(colour);
        game.play(mv)?;
        self.game = game;
        self.moves.push((colour, mv));
        Ok(())
    }

    /// Takes back the last move, and tells whether there was one.
    pub(super) fn undo(&mut self) -> bool {
        let mut moves = std::mem::take(&mut self.moves);
        let had_move = moves.pop().is_some();
        self.game = self.start.clone();
        had_move && moves.into_iter().all(|(colour, mv)| self.play(colour, mv).is_ok())
    }

    pub(super) fn score(&mut self) -> Score {
        let key = self.game.key();
        let known = self.judged.filter(|(judged, _)| *judged == key);
        let judge = || dead_stones(&self.game, &mut Rng::new(self.seed), &self.budget);
        let dead = known.map_or_else(judge, |(_, dead)| dead);
        self.judged = Some((key, dead));
        self.game.score_without(dead)
    }
}
