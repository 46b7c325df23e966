//! The trait that every game implements.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use crate::{Playout, Rng, Side, Status, Tally};

/// The rules of a game. A value is one position, with whatever history the rules need.
///
/// Five methods are required. The rest have plain defaults, which a game overrides where it
/// can do better; [`conformance`](crate::conformance) tests that the two agree.
///
/// ```
/// use std::ops::ControlFlow;
/// use parlour_core::{Game, Outcome, Side, Status, perft};
///
/// /// Take one or two stones. Whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Nim { stones: u8, side: Side }
///
/// #[derive(Debug, thiserror::Error)]
/// #[error("take one or two of the stones that are left")]
/// struct BadTake;
///
/// impl Game for Nim {
///     type Move = u8;
///     type Illegal = BadTake;
///
///     fn status(&self) -> Status {
///         match self.stones {
///             0 => Status::Over(Outcome::Won(self.side.opponent())),
///             _ => Status::Turn(self.side),
///         }
///     }
///     fn visit_moves<B>(&self, visit: impl FnMut(u8) -> ControlFlow<B>) -> ControlFlow<B> {
///         (1..=self.stones.min(2)).try_for_each(visit)
///     }
///     fn check(&self, take: u8) -> Result<(), BadTake> {
///         (1..=self.stones.min(2)).contains(&take).then_some(()).ok_or(BadTake)
///     }
///     fn play_unchecked(&mut self, take: u8) {
///         *self = Nim { stones: self.stones - take, side: self.side.opponent() };
///     }
///     fn key(&self) -> u64 {
///         u64::from(self.stones) << 1 | self.side.index() as u64
///     }
/// }
///
/// assert_eq!(perft(&Nim { stones: 4, side: Side::First }, 3), 4);
/// ```
pub trait Game: Clone + Send + Sync + 'static {
    /// One move. It means something only in the position that it is played from.
    type Move: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// Why a move is refused.
    type Illegal: std::error::Error + Send + Sync + 'static;

    /// The names of the sides, first mover first. A one-player game has one name.
    const SIDES: &'static [&'static str] = &["first", "second"];

    /// Whose turn it is, or how the game ended.
    fn status(&self) -> Status;

    /// Calls `visit` with each legal move, in a fixed order, until it breaks.
    ///
    /// A game has moves exactly when it is not over.
    fn visit_moves<B>(&self, visit: impl FnMut(Self::Move) -> ControlFlow<B>) -> ControlFlow<B>;

    /// Tests a move without playing it.
    ///
    /// # Errors
    /// The rule that the move breaks.
    fn check(&self, mv: Self::Move) -> Result<(), Self::Illegal>;

    /// Plays a move that is known to be legal.
    ///
    /// Any other move may panic or leave a meaningless position, but stays memory-safe.
    fn play_unchecked(&mut self, mv: Self::Move);

    /// A hash of the position and the side to move. It leaves out history, and may collide.
    ///
    /// The bits need not be well spread: tables [`mix`](crate::mix) them.
    fn key(&self) -> u64;

    /// Plays a move if it is legal.
    ///
    /// # Errors
    /// The rule that the move breaks. The position is then unchanged.
    #[inline]
    fn play(&mut self, mv: Self::Move) -> Result<(), Self::Illegal> {
        self.check(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// The side to move, or the side that would be if the game were not over.
    ///
    /// The default cannot know the second, and answers [`Side::First`] there.
    #[inline]
    fn side(&self) -> Side {
        self.status().turn().unwrap_or(Side::First)
    }

    /// Calls `visit` with every legal move.
    #[inline(always)]
    fn for_each_move(&self, mut visit: impl FnMut(Self::Move)) {
        let _: ControlFlow<()> = self.visit_moves(
            #[inline(always)]
            |mv| {
                visit(mv);
                ControlFlow::Continue(())
            },
        );
    }

    /// The legal moves, in a new list. [`visit_moves`](Game::visit_moves) allocates nothing.
    #[inline(never)]
    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    /// The number of legal moves.
    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.for_each_move(|_| count += 1);
        count
    }

    /// Shows `look` the position after the legal move `mv`, then takes the move back.
    ///
    /// `look` must leave that position as it found it. The default plays on a clone; a game
    /// with a history copies its board and truncates the history instead.
    #[inline(always)]
    fn with_move_unchecked<T>(&mut self, mv: Self::Move, look: impl FnOnce(&mut Self) -> T) -> T {
        let mut child = self.clone();
        child.play_unchecked(mv);
        look(&mut child)
    }

    /// Shows `look` the position after `mv`, then takes the move back.
    ///
    /// `look` must leave that position as it found it.
    ///
    /// # Errors
    /// The rule that the move breaks.
    #[inline]
    fn with_move<T>(
        &mut self,
        mv: Self::Move,
        look: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Self::Illegal> {
        self.check(mv)?;
        Ok(self.with_move_unchecked(mv, look))
    }

    /// Calls `visit` with each legal move and the position after it, until it breaks.
    ///
    /// `visit` must leave each position as it found it. Overriding this lets a game share
    /// work between sibling moves.
    #[inline(always)]
    fn visit_children<B>(
        &mut self,
        mut visit: impl FnMut(Self::Move, &mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let parent = &*self;
        parent.visit_moves(
            #[inline(always)]
            |mv| {
                let mut child = parent.clone();
                child.play_unchecked(mv);
                visit(mv, &mut child)
            },
        )
    }

    /// The move that a playout would make, or `None` if the game is over.
    ///
    /// The default gives every legal move the same chance. A game may leave out moves that
    /// would keep a random game from ending, such as filling one's own eye in Go.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        let count = self.count_moves();
        if count == 0 {
            return None;
        }
        let mut skip = rng.index(count);
        self.visit_moves(|mv| {
            if skip == 0 {
                return ControlFlow::Break(mv);
            }
            skip -= 1;
            ControlFlow::Continue(())
        })
        .break_value()
    }

    /// Plays random moves from here to the end, or to `cap` moves, and reports how it went.
    #[inline(always)]
    fn playout(&self, rng: &mut Rng, cap: u32) -> Playout {
        let mut game = self.clone();
        let mut moves = 0;
        while moves < cap
            && let Some(mv) = game.random_move(rng)
        {
            game.play_unchecked(mv);
            moves += 1;
        }
        Playout::new(moves, game.status().outcome())
    }

    /// The tally of the random games with these numbers, if there is a faster way to it than one
    /// [`playout`](Game::playout) after another, such as several in [`lanes`](crate::lanes).
    ///
    /// Each game gives its moves the same chances as `playout` does, and depends on the seed and
    /// its number alone. [`playouts`](crate::playouts) asks this first.
    #[inline(always)]
    fn tally_playouts(&self, _numbers: Range<u64>, _seed: u64) -> Option<Tally> {
        None
    }

    /// The number of sequences of `depth` moves with [claims waived](Game::waive_claims), if there
    /// is a faster way to it than visiting each child.
    ///
    /// [`perft`](crate::perft) asks this first, in each position that has two plies or more to go.
    #[inline(always)]
    fn count_sequences(&self, _depth: u8) -> Option<u64> {
        None
    }

    /// The number of moves after which a playout or a match game is left unfinished.
    fn ply_limit(&self) -> u32 {
        1000
    }

    /// Switches off the endings that a player would have to claim, such as a draw by
    /// repetition. Perft and the solvers look at the game without them.
    fn waive_claims(&mut self) {}
}
