//! What a review finds of a whole game.

use std::fmt;

use serde::Serialize;

use super::judgement::{Grade, Judgement};

/// A [`Reviewer`](super::Reviewer)'s judgements.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The names of the game's sides.
    pub sides: Vec<&'static str>,
    /// The moves in order. A review that was cut short lacks the first ones.
    pub moves: Vec<Judgement>,
}

/// How one side played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The side's name.
    pub side: &'static str,
    /// Its moves.
    pub moves: usize,
    /// Those marked as inaccuracies.
    pub inaccuracies: usize,
    /// Those marked as mistakes.
    pub mistakes: usize,
    /// Those marked as blunders.
    pub blunders: usize,
    /// The chance that a move gave away, on average.
    pub mean_loss: f64,
}

impl Report {
    /// How each side played.
    pub fn summaries(&self) -> Vec<Summary> {
        let summary = |&side: &&'static str| {
            let own = || self.moves.iter().filter(move |judged| judged.side == side);
            let marked = |grade| own().filter(|judged| judged.mark == Some(grade)).count();
            Summary {
                side,
                moves: own().count(),
                inaccuracies: marked(Grade::Inaccuracy),
                mistakes: marked(Grade::Mistake),
                blunders: marked(Grade::Blunder),
                mean_loss: own().fold(0.0, |sum, it| sum + it.loss) / own().count().max(1) as f64,
            }
        };
        self.sides.iter().map(summary).collect()
    }

    /// The first side's chance before the first move and after each, with the moves played by then.
    pub fn chances(&self) -> Vec<(usize, f64)> {
        let is_first = |judged: &Judgement| judged.mover.index() == 0;
        let start = self.moves.first().map(|it| (it.ply - 1, it.before.seen_by(is_first(it))));
        let after = self.moves.iter().map(|it| (it.ply, it.after.seen_by(is_first(it))));
        start.into_iter().chain(after).map(|(ply, outlook)| (ply, outlook.chance)).collect()
    }
}

/// The counts, without the side's name.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        write!(
            f,
            "{}, {} and {} in {}; a move gave away {:.1}% on average",
            count(self.inaccuracies, "inaccuracy", "inaccuracies"),
            count(self.mistakes, "mistake", "mistakes"),
            count(self.blunders, "blunder", "blunders"),
            count(self.moves, "move", "moves"),
            100.0 * self.mean_loss,
        )
    }
}
