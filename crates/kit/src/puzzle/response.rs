//! What a learner's move comes to.

use parlour_core::Notation;
use serde::Serialize;

use super::comment::Comment;

/// How an attempt stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Progress {
    /// The opponent starts, and no line says how: [open](crate::Attempt::open) the attempt.
    Opening,
    /// It is the learner's move.
    Going,
    /// The goal is reached.
    Solved,
    /// The goal is missed.
    Failed,
}

/// Why a move was judged as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub enum Grounds {
    /// The puzzle's lines say so.
    Lines,
    /// It is not listed, and the solver proved it right or wrong.
    Proof,
    /// It is not listed, and was not proved right. It may not be wrong.
    NoProof,
}

/// The response to a learner's move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Response<M> {
    /// The moves that followed, already played: the opponent's, or a whole refutation.
    pub replies: Vec<M>,
    /// How the attempt stands after them.
    pub progress: Progress,
    /// Why.
    pub grounds: Grounds,
    /// The comment of the line that ends here, if one does.
    pub comment: Comment,
}

impl<M> Response<M> {
    /// The same response with its replies, which are played from `game`, as text.
    pub fn worded<G: Notation<Move = M>>(self, game: &G) -> Response<String> {
        Response {
            replies: game.line_text(&self.replies),
            progress: self.progress,
            grounds: self.grounds,
            comment: self.comment,
        }
    }
}
