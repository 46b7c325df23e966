//! Following one solution of a one-player game from move to move.

use parlour_core::{Budget, Game, Outcome, Solution, Status, Verdict};

use crate::{DepthFirst, without_claims};

/// A solution, as each position's key and the place of its move in the game's own order.
///
/// A player that searched afresh at every move could lose a win that it had found, or go round
/// in a circle between two of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan(Vec<(u64, usize)>);

impl Plan {
    /// The rest of the plan if it wins from here, or else a new one.
    pub(crate) fn solve<G: Game>(&mut self, game: &G, budget: &Budget) -> Solution<G::Move> {
        if let Some(line) = self.line_from(game) {
            return Solution::new(Verdict::Win, line, 0);
        }
        let found = DepthFirst::new().find_short(game, budget);
        if found.verdict == Verdict::Win {
            self.remember(game, &found.line);
        }
        found
    }

    fn remember<G: Game>(&mut self, game: &G, line: &[G::Move]) {
        let mut game = without_claims(game);
        let step = |&mv: &G::Move| {
            let step = (game.key(), game.moves().iter().position(|&legal| legal == mv)?);
            game.play_unchecked(mv);
            Some(step)
        };
        self.0 = line.iter().map_while(step).collect();
    }

    /// It is played out, since a key leaves out the rules.
    fn line_from<G: Game>(&self, game: &G) -> Option<Vec<G::Move>> {
        let first = self.0.iter().position(|&(key, _)| key == game.key())?;
        let mut game = without_claims(game);
        let play = |&(_, place): &(u64, usize)| {
            let mv = *game.moves().get(place)?;
            game.play_unchecked(mv);
            Some(mv)
        };
        let line = self.0[first..].iter().map(play).collect::<Option<_>>()?;
        matches!(game.status(), Status::Over(Outcome::Won(_))).then_some(line)
    }
}
