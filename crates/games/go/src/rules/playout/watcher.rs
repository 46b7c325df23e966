//! Looking in on the games in lanes, which tests do to replay them by the full rules.

use crate::rules::moves::Move;

/// Is shown each move, after the number of its game.
pub(super) type Watcher<'a> = &'a mut dyn FnMut(u64, Move);
