//! The players, and their reasons.

use std::cmp::Reverse;
use std::fmt;

use parlour_core::{Advice, Budget, Game, Player};
use parlour_search::{AlphaBeta, Forecast};

use crate::{Bounce, Evaluation, Move};

/// Why a player chose its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub enum Reason {
    /// It is the first legal move.
    First,
    /// No move makes a larger group than this one, of so many checkers.
    LargestGroup(u32),
    /// A checker must be removed, and this one leaves the fewest outside the largest group.
    FewestStrays,
    /// It is the search's choice.
    #[non_exhaustive]
    Search {
        /// What the search expects of it.
        forecast: Forecast,
        /// The size of the group that it makes: 0 for a removal.
        group: u32,
        /// How many groups the mover has after it.
        groups: usize,
    },
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Search { groups: 1, .. } => f.write_str("it leaves one group, which wins"),
            Reason::Search { forecast, group, groups } => {
                match group {
                    0 => write!(f, "it leaves {groups} groups to join")?,
                    _ => write!(
                        f,
                        "it makes a group of {group}, and leaves {groups} groups to join"
                    )?,
                }
                match forecast {
                    Forecast::Scores { .. } | Forecast::Unclear => Ok(()),
                    _ => write!(f, "; {forecast}"),
                }
            }
            Reason::First => f.write_str("it is the first legal move"),
            Reason::LargestGroup(size) => write!(f, "it makes the largest group, of {size}"),
            Reason::FewestStrays => {
                f.write_str("it leaves the fewest checkers outside the largest group")
            }
        }
    }
}

/// Plays the first legal move.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EasyPlayer {}

impl EasyPlayer {
    /// The player. It uses no chance.
    pub fn new() -> EasyPlayer {
        EasyPlayer::default()
    }
}

impl Player<Bounce> for EasyPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Bounce, _: &Budget) -> Option<Advice<Move, Reason>> {
        Some(Advice::new(game.first_move()?, Reason::First))
    }
}

/// Makes the largest group that it can, and takes the first of equal moves.
///
/// ```
/// use parlour_bounce::{Bounce, GreedyPlayer, Reason};
/// use parlour_core::{Budget, Player};
///
/// let advice = GreedyPlayer::new().choose(&Bounce::default(), &Budget::new());
/// assert_eq!(advice.map(|advice| advice.reason), Some(Reason::LargestGroup(3)));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GreedyPlayer {}

impl GreedyPlayer {
    /// The player. It uses no chance.
    pub fn new() -> GreedyPlayer {
        GreedyPlayer::default()
    }
}

impl Player<Bounce> for GreedyPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Bounce, _: &Budget) -> Option<Advice<Move, Reason>> {
        let mv = game.moves().into_iter().min_by_key(|&mv| Reverse(game.greed(mv)))?;
        let reason = match mv {
            Move::Shift { .. } => Reason::LargestGroup(game.landing_size(mv)),
            Move::Remove(_) => Reason::FewestStrays,
        };
        Some(Advice::new(mv, reason))
    }
}

/// Searches as deep as the budget allows, and keeps its table from move to move.
#[derive(Debug, Default)]
pub struct BestPlayer(AlphaBeta<Evaluation>);

impl BestPlayer {
    /// The player. It uses no chance.
    pub fn new() -> BestPlayer {
        BestPlayer::default()
    }
}

impl Player<Bounce> for BestPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Bounce, budget: &Budget) -> Option<Advice<Move, Reason>> {
        let advice = self.0.choose(game, budget)?;
        let mut after = *game;
        after.play_unchecked(advice.mv);
        let (group, groups) = (game.landing_size(advice.mv), after.groups(game.to_move()).len());
        Some(advice.map_reason(|forecast| Reason::Search { forecast, group, groups }))
    }
}
