//! The line that shows a proof to a person.

use parlour_core::{Game, Meter};

use crate::problems::local_search::{LocalSearch, Terms};
use crate::{Colour, Go, Move};

const LONGEST_LINE: usize = 400;

/// The moves that are weighed at each turn, in the order of the network's policy.
const MOVES_WEIGHED: usize = 4;

/// A result to be played out.
pub(crate) struct MainLine<'a> {
    pub(crate) search: &'a mut dyn LocalSearch,
    pub(crate) terms: Terms,
    pub(crate) winner: Colour,
    /// Whether the result is plain once the loser has no threat left, as in a seki or a ko.
    pub(crate) is_standoff: bool,
}

impl MainLine<'_> {
    /// The moves from `first` on in `game`, which is reached by `before`. They go on until the
    /// result needs no reading, as with a capture or two eyes, or a ko has to be fought.
    pub(crate) fn follow(
        &mut self,
        game: &Go,
        before: &[Move],
        first: Option<Move>,
        meter: &mut Meter,
    ) -> Vec<Move> {
        let (mut game, mut line) = (game.clone(), before.to_vec());
        let mut next = first.filter(|&mv| mv != Move::Pass);
        if next.is_none() {
            next = self.next_move(&game, &line, meter);
        }
        while let Some(mv) = next
            && line.len() < LONGEST_LINE
            && game.play(mv).is_ok()
        {
            line.push(mv);
            next = self.next_move(&game, &line, meter);
        }
        // A last try that needs no answer shows nothing.
        if game.to_move() == self.winner && line.len() > before.len() + 1 && next.is_none() {
            line.pop();
        }
        line.split_off(before.len())
    }

    fn next_move(&mut self, game: &Go, line: &[Move], meter: &mut Meter) -> Option<Move> {
        let proof = self.search.prove(line, self.terms, meter)?;
        let proved = proof.best?;
        let mut moves = self.search.policy_moves(line);
        moves.retain(|&mv| mv != Move::Pass && game.check(mv).is_ok());
        moves.truncate(MOVES_WEIGHED);
        let mut winner_after = |more: &[Move]| {
            let proof = self.search.prove(&[line, more].concat(), self.terms, meter);
            proof.map(|proof| proof.winner)
        };
        if game.to_move() == self.winner {
            let is_needed = proved != Move::Pass;
            let natural = moves.into_iter().find(|&mv| winner_after(&[mv]) == Some(self.winner));
            // Where the proof retakes a ko, the line ends.
            return natural
                .filter(|_| is_needed || !self.is_standoff)
                .or(is_needed.then_some(proved));
        }
        let is_threat = |&mv: &Move| winner_after(&[mv, Move::Pass]) == Some(game.to_move());
        let threat = moves.iter().copied().find(is_threat);
        threat.or(moves.first().copied().filter(|_| !self.is_standoff))
    }
}
