// The game of the tests, and of the examples in the documentation. Take one to three stones;
// whoever takes the last wins. Multiples of four are lost.

use std::ops::ControlFlow;

use parlour_core::*;

/// `FLAW` breaks one law, for the conformance kit to find.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Flawed<const FLAW: u8> {
    pub(crate) stones: u8,
    pub(crate) side: Side,
}

pub(crate) type Nim = Flawed<0>;

pub(crate) const MISCOUNTS: u8 = 1;
pub(crate) const CHECKS_LOOSELY: u8 = 2;
pub(crate) const FORGETS_SIDE: u8 = 3;
pub(crate) const KEEPS_MOVE: u8 = 4;
pub(crate) const SHARES_ACTION: u8 = 5;
pub(crate) const SKIPS_CELL: u8 = 6;
pub(crate) const GUESSES_SEQUENCES: u8 = 7;
pub(crate) const TALLIES_ONE_GAME: u8 = 8;

pub(crate) fn nim<const FLAW: u8>(stones: u8) -> Flawed<FLAW> {
    Flawed { stones, side: Side::First }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("take one to three of the stones that are left")]
pub(crate) struct BadTake;

impl<const FLAW: u8> Game for Flawed<FLAW> {
    type Move = u8;
    type Illegal = BadTake;

    fn status(&self) -> Status {
        match self.stones {
            0 => Status::Over(Outcome::Won(self.side.opponent())),
            _ => Status::Turn(self.side),
        }
    }

    fn side(&self) -> Side {
        self.side
    }

    fn visit_moves<B>(&self, visit: impl FnMut(u8) -> ControlFlow<B>) -> ControlFlow<B> {
        (1..=self.stones.min(3)).try_for_each(visit)
    }

    fn count_moves(&self) -> usize {
        self.stones.min(if FLAW == MISCOUNTS { 2 } else { 3 }).into()
    }

    fn check(&self, take: u8) -> Result<(), BadTake> {
        let most = if FLAW == CHECKS_LOOSELY { 3 } else { self.stones.min(3) };
        (1..=most).contains(&take).then_some(()).ok_or(BadTake)
    }

    fn play_unchecked(&mut self, take: u8) {
        *self = Flawed { stones: self.stones - take, side: self.side.opponent() };
    }

    fn with_move_unchecked<T>(&mut self, take: u8, look: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.clone();
        self.play_unchecked(take);
        let seen = look(self);
        if FLAW != KEEPS_MOVE {
            *self = before;
        }
        seen
    }

    fn count_sequences(&self, depth: u8) -> Option<u64> {
        (FLAW == GUESSES_SEQUENCES).then(|| 3_u64.pow(depth.into()))
    }

    fn tally_playouts(&self, _: std::ops::Range<u64>, seed: u64) -> Option<Tally> {
        (FLAW == TALLIES_ONE_GAME).then(|| playouts(&nim::<0>(self.stones), 1, seed))
    }

    fn key(&self) -> u64 {
        u64::from(self.stones) << 1 | self.side.index() as u64
    }
}

impl<const FLAW: u8> Notation for Flawed<FLAW> {
    const NAME: &str = "nim";

    fn start(_: &Options, _: &mut Rng) -> Result<Self> {
        Ok(nim(10))
    }

    fn from_text(text: &str, _: &Options) -> Result<Self> {
        let (stones, side) = text.split_once(' ').unwrap_or((text, "first"));
        let side = if FLAW == FORGETS_SIDE { Side::First } else { side_named::<Self>(side)? };
        Ok(Flawed { stones: stones.parse().map_err(Error::new)?, side })
    }

    fn to_text(&self) -> String {
        format!("{} {}", self.stones, side_name::<Self>(self.side))
    }

    fn move_text(&self, take: u8) -> String {
        take.to_string()
    }
}

impl<const FLAW: u8> PerfectInformation for Flawed<FLAW> {}

/// An action is the stones taken, less one. A cell is 1 if there are more stones than its index.
impl<const FLAW: u8> Encode for Flawed<FLAW> {
    fn spaces(&self) -> encode::Spaces {
        encode::Spaces { actions: 3, shape: [1, 1, 10] }
    }

    fn action_of(&self, take: u8) -> usize {
        usize::from(take - 1).min(if FLAW == SHARES_ACTION { 1 } else { 2 })
    }

    fn write_observation(game: &Self, cells: &mut [f32]) {
        for (index, cell) in (0..).zip(cells).skip(usize::from(FLAW == SKIPS_CELL)) {
            *cell = f32::from(game.stones > index);
        }
    }
}

/// Plays and solves by the formula. With no nodes to spend it proves nothing.
pub(crate) struct Formula;

impl Solver<Nim> for Formula {
    fn solve(&mut self, game: &Nim, budget: &Budget) -> Solution<u8> {
        match game.stones % 4 {
            _ if budget.nodes() == Some(0) => Solution::new(Verdict::Unknown, game.moves(), 0),
            0 => Solution::new(Verdict::Loss, game.moves().into_iter().take(1).collect(), 1),
            take => Solution::new(Verdict::Win, vec![take], 1),
        }
    }
}

impl Player<Nim> for Formula {
    type Reason = Verdict;

    fn choose(&mut self, game: &Nim, budget: &Budget) -> Option<Advice<u8, Verdict>> {
        let solution = self.solve(game, budget);
        Some(Advice::new(solution.best?, solution.verdict))
    }
}
