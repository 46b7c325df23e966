//! The questions that proof-number search answers.

/// A yes-or-no question as a tree: the prover needs one good move, and must answer every move
/// of the doubter. A line that repeats a position proves nothing, so the doubter wins it.
///
/// [`ProofNumber`](crate::ProofNumber) asks "does this side win?" of any game. Implement this to
/// ask something else, such as whether a group can be captured, or to add knowledge.
pub trait Question {
    /// A position.
    type Node;

    /// A move.
    type Move: Copy + Eq;

    /// The part of a position that a result rests on, by which one refutation can answer many
    /// moves. Use `()` for none.
    type Grounds: Copy + Default;

    /// How much the refutations of all moves but the hardest add to the work of refuting a
    /// position, from 0 to 1. Less than 1 suits games where they overlap by transposition.
    const SIBLING_SHARE: f32 = 1.0;

    /// A hash of all that the answer depends on.
    fn key(&self, node: &Self::Node) -> u64;

    /// Whether the prover is to move.
    fn is_provers_turn(&self, node: &Self::Node) -> bool;

    /// The position after a move.
    fn play(&self, node: &Self::Node, mv: Self::Move) -> Self::Node;

    /// Answers the question if that takes no search, and otherwise adds the moves to
    /// `branches`. A side with no move loses.
    fn expand(
        &mut self,
        node: &Self::Node,
        branches: &mut Vec<Branch<Self::Move>>,
    ) -> Option<Answer<Self::Move, Self::Grounds>>;

    /// The grounds of a win by `mv`, from those of the position after it.
    #[inline(always)]
    fn win_grounds(
        &mut self,
        _node: &Self::Node,
        _mv: Self::Move,
        after: Self::Grounds,
    ) -> Self::Grounds {
        after
    }

    /// Adds the grounds on which `mv` fails to those `gathered` from the position's other moves,
    /// and [dismisses](Branch::dismiss) the `others` that must fail in the same way.
    #[inline(always)]
    fn refuted(
        &mut self,
        _node: &Self::Node,
        _mv: Self::Move,
        _after: Self::Grounds,
        _gathered: &mut Self::Grounds,
        _others: &mut [Branch<Self::Move>],
    ) {
    }

    /// The grounds of a loss, from those `gathered` from all the moves.
    #[inline(always)]
    fn loss_grounds(&mut self, _node: &Self::Node, gathered: Self::Grounds) -> Self::Grounds {
        gathered
    }

    /// The grounds on which the doubter wins by repeating this position.
    #[inline(always)]
    fn repetition_grounds(&mut self, _node: &Self::Node) -> Self::Grounds {
        Self::Grounds::default()
    }
}

/// The answer to a [`Question`] in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<M, R> {
    /// Whether the prover wins.
    pub is_proved: bool,
    /// The move that wins or, for the loser, the last to be refuted.
    pub best: Option<M>,
    /// What the answer rests on.
    pub grounds: R,
}

impl<M, R> Answer<M, R> {
    /// An answer that needed no search, and so names no move.
    #[inline(always)]
    pub fn new(is_proved: bool, grounds: R) -> Answer<M, R> {
        Answer { is_proved, best: None, grounds }
    }
}

/// A move that is still open, with the work that it is thought to need.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Branch<M> {
    pub(super) mv: M,
    pub(super) to_win: f32,
    pub(super) to_refute: f32,
    pub(super) doubt: f32,
    pub(super) state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Open,
    /// Open, and already promoted for having refuted a sibling.
    Favoured,
    /// Refuted for as long as the line to it stays the same.
    Barred,
    Dismissed,
}

impl<M: Copy> Branch<M> {
    /// A move of which nothing is known.
    #[inline(always)]
    pub fn new(mv: M) -> Branch<M> {
        Branch { mv, to_win: 1.0, to_refute: 1.0, doubt: 1.0, state: State::Open }
    }

    /// Guesses the work of showing that the move wins, and that it fails. Searching it replaces
    /// both guesses.
    #[inline(always)]
    #[must_use]
    pub fn with_work(self, to_win: f32, to_refute: f32) -> Branch<M> {
        Branch { to_win: bounded(to_win), to_refute: bounded(to_refute), ..self }
    }

    /// Makes the move seem this many times harder to win with, however long it is searched.
    #[inline(always)]
    #[must_use]
    pub fn with_doubt(self, doubt: f32) -> Branch<M> {
        Branch { doubt: bounded(doubt), ..self }
    }

    /// The move.
    #[inline(always)]
    pub fn mv(&self) -> M {
        self.mv
    }

    /// The work thought to be left to show that the move wins, doubt included.
    #[inline(always)]
    pub fn work_to_win(&self) -> f32 {
        self.to_win * self.doubt
    }

    /// Marks the move as failing, so that it is not searched.
    #[inline(always)]
    pub fn dismiss(&mut self) {
        self.state = State::Dismissed;
    }
}

/// Keeps sums and products of work finite and above zero.
#[inline(always)]
pub(super) fn bounded(work: f32) -> f32 {
    if work > 1e-6 { work.min(1e15) } else { 1e-6 }
}
