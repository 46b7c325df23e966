//! A sixth game from nothing: Domineering. One side lays dominoes upright and the other flat,
//! and whoever has no room left loses. `own_game_extras` goes on to saves, matches and puzzles.

use std::ops::ControlFlow;

use parlour::search::Generalist;
use parlour::{Budget, Game, Outcome, PerfectInformation, Side, Solver, Status};

/// The board's width and height. Square `n` is bit `n`, row by row from the bottom left.
pub(crate) const SIZE: u8 = 5;

/// A position.
#[derive(Clone, Debug)]
pub(crate) struct Domineering {
    /// The squares that dominoes cover.
    pub(crate) covered: u32,
    /// Who lays the next one.
    pub(crate) side: Side,
}

/// Why a move is refused.
#[derive(Debug, thiserror::Error)]
#[error("a domino needs two free squares")]
pub(crate) struct NoRoom;

impl Domineering {
    /// The empty board.
    pub(crate) const START: Domineering = Domineering { covered: 0, side: Side::First };

    /// The squares that the mover's domino would cover, from its lower left one.
    fn domino(&self, square: u8) -> Option<u32> {
        let (step, fits) = match self.side {
            Side::First => (SIZE, square < SIZE * (SIZE - 1)),
            Side::Second => (1, square < SIZE * SIZE && square % SIZE < SIZE - 1),
        };
        fits.then(|| (1 | 1 << step) << square).filter(|domino| domino & self.covered == 0)
    }

    fn free_squares(&self) -> impl Iterator<Item = u8> {
        (0..SIZE * SIZE).filter(|&square| self.domino(square).is_some())
    }
}

impl Game for Domineering {
    type Move = u8;
    type Illegal = NoRoom;

    const SIDES: &[&str] = &["upright", "flat"];

    fn status(&self) -> Status {
        match self.free_squares().next() {
            Some(_) => Status::Turn(self.side),
            None => Status::Over(Outcome::Won(self.side.opponent())),
        }
    }

    fn visit_moves<B>(&self, visit: impl FnMut(u8) -> ControlFlow<B>) -> ControlFlow<B> {
        self.free_squares().try_for_each(visit)
    }

    fn check(&self, square: u8) -> Result<(), NoRoom> {
        self.domino(square).map(drop).ok_or(NoRoom)
    }

    fn play_unchecked(&mut self, square: u8) {
        self.covered |= self.domino(square).unwrap_or(0);
        self.side = self.side.opponent();
    }

    fn key(&self) -> u64 {
        u64::from(self.covered) << 1 | self.side.index() as u64
    }
}

impl PerfectInformation for Domineering {}

fn main() -> parlour::Result<()> {
    let start = Domineering::START;
    parlour::conformance::rules(&start, 100)?;
    parlour::conformance::views(&start, 100)?;
    println!("It conforms, and has {} ways to play four moves.", parlour::perft(&start, 4));

    let solution = Generalist::new(0).solve(&start, &Budget::new());
    println!(
        "For the first mover it is a {}, proved in {} nodes.",
        solution.verdict, solution.nodes
    );
    Ok(())
}
