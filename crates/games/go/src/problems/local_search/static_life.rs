//! Results that need no search, each with the zone of the board that it rests on.

use super::bits::Bits;
use super::board::{ATTACKER, Arena, Board, DEFENDER, LADDER_LIBERTIES, MOVES_FOR_A_LIBERTY};
use crate::problems::frame::Aim;

/// The liberties at which joined stones count as connected for good.
const LIBERTIES_OF_A_LINK: usize = 3;

/// What the defender has to work with.
pub(crate) struct Prospects<const N: usize> {
    /// By side, the stones that cannot be captured.
    pub(crate) safe: [Bits<N>; 2],
    /// The cells that the target could still be joined to.
    pub(crate) reach: Bits<N>,
    /// The cells of those, the defender's stones aside, that could be part of an eye.
    pub(crate) eye_space: Bits<N>,
}

impl<const N: usize> Arena<N> {
    /// The winner and the zone, or else the defender's prospects.
    pub(crate) fn judge(&self, board: &Board<N>) -> Result<(usize, Bits<N>), Prospects<N>> {
        if !board.target.any() {
            return Ok((ATTACKER, Bits::NONE));
        }
        let safe = [self.safe(board, DEFENDER), self.safe(board, ATTACKER)];
        if let Some(zone) = self.is_saved(board, safe) {
            return Ok((DEFENDER, zone));
        }
        let (grid, walls) = (self.grid, safe[ATTACKER]);
        let room = (self.region | board.stones[DEFENDER]) - walls;
        let reach = grid.flood(board.target, room);
        let [one_diagonal, two_diagonals] = grid.diagonal_to(walls);
        let bounds = walls & (grid.around(reach) | grid.diagonal_to(reach)[0]);
        if self.aim == Aim::Link && (board.target - grid.flood(board.target.lowest(), room)).any() {
            return Ok((ATTACKER, bounds));
        }
        // An eye cannot touch a safe stone, and is false if they hold too many of its diagonals.
        // Around the attacker's loose stones even a false eye may serve, for a seki.
        let inner = reach - grid.around(walls);
        let loose = board.stones[ATTACKER] & reach;
        let false_eyes =
            (two_diagonals | (one_diagonal & self.lines[0])) - loose - grid.around(loose);
        let eye_space = inner - false_eyes - board.stones[DEFENDER];
        if !reach.meets(self.havens[DEFENDER]) && self.is_one_eye_at_most(eye_space, loose) {
            let filled_eyes = (inner - false_eyes) & board.stones[DEFENDER];
            let nakade = if eye_space.len() > 2 { eye_space } else { Bits::NONE };
            return Ok((ATTACKER, bounds | filled_eyes | nakade));
        }
        Err(Prospects { safe, reach, eye_space })
    }

    /// Whether an eye space is too small for two eyes, or has the attacker on the one point that
    /// touches all the others. Any part of such a shape that is captured is dead in the same way.
    fn is_one_eye_at_most(&self, space: Bits<N>, attackers: Bits<N>) -> bool {
        let is_hub = |cell| !(space - Bits::of(cell) - self.grid.around(Bits::of(cell))).any();
        match space.len() {
            0 | 1 => true,
            2 => space.cells().any(is_hub),
            3..=5 => (space & attackers).cells().any(is_hub),
            _ => false,
        }
    }

    /// The zone of the defender's win, if it has reached its aim.
    fn is_saved(&self, board: &Board<N>, safe: [Bits<N>; 2]) -> Option<Bits<N>> {
        let (grid, stones) = (self.grid, board.stones[DEFENDER]);
        if self.aim == Aim::Life {
            if safe[DEFENDER].meets(board.target) {
                return Some(grid.flood(board.target & safe[DEFENDER], stones));
            }
            let (alive, eyes) = self.unconditionally_alive(board);
            return alive.meets(board.target).then_some(alive | eyes);
        }
        let enough = match self.aim {
            Aim::Link if !self.is_linked(board) => return None,
            Aim::Link => LIBERTIES_OF_A_LINK,
            Aim::Chase { .. } => {
                usize::from(LADDER_LIBERTIES)
                    + usize::from(board.slack.div_ceil(MOVES_FOR_A_LIBERTY))
            }
            Aim::Life | Aim::Stones => usize::MAX,
        };
        let (alive, eyes) = self.unconditionally_alive(board);
        let mut zone = if alive.meets(board.target) { alive | eyes } else { Bits::NONE };
        for chain in grid.parts(board.target - alive, stones) {
            zone |= chain;
            if !chain.meets(safe[DEFENDER]) {
                let liberties = grid.around(chain) & self.empty(board);
                zone |= (liberties.len() >= enough).then_some(liberties)?;
            }
        }
        Some(zone)
    }

    /// Whether the target is one chain.
    pub(crate) fn is_linked(&self, board: &Board<N>) -> bool {
        !(board.target - self.grid.flood(board.target.lowest(), board.stones[DEFENDER])).any()
    }

    /// The defender's chains that would live however often it passed, and their eyes, by
    /// Benson's algorithm.
    fn unconditionally_alive(&self, board: &Board<N>) -> (Bits<N>, Bits<N>) {
        let (grid, stones, empty) = (self.grid, board.stones[DEFENDER], self.empty(board));
        let rest = self.cells - stones;
        let open =
            (empty - grid.around(stones)) | (self.cells - self.region) | self.havens[ATTACKER];
        let mut eyes = rest - grid.flood(open, rest);
        while (eyes - grid.flood(eyes.lowest(), eyes)).any() {
            let mut doomed = Bits::NONE;
            for chain in grid.parts(grid.around(eyes), stones) {
                let beside = grid.around(chain);
                let vital = eyes - grid.flood((eyes & empty) - beside, eyes);
                let first = grid.flood((vital & beside).lowest(), vital);
                if !((vital & beside) - first).any() {
                    doomed |= chain;
                }
            }
            if !doomed.any() {
                return (grid.flood(grid.around(eyes), stones), eyes);
            }
            eyes = eyes - grid.flood(grid.around(doomed), eyes);
        }
        (Bits::NONE, Bits::NONE)
    }
}
