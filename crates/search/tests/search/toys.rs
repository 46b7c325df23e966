// Two tiny games, for the tests and the examples in the documentation.

/// Climb this many stairs, one or two at a time.
#[derive(Clone, Debug)]
pub(crate) struct Stairs(pub(crate) u32);

/// Take one or two stones. Whoever takes the last one wins.
#[derive(Clone, Debug)]
pub(crate) struct Nim {
    pub(crate) stones: Stairs,
    pub(crate) side: parlour_core::Side,
}

impl Nim {
    pub(crate) fn new(stones: u32) -> Nim {
        Nim { stones: Stairs(stones), side: parlour_core::Side::First }
    }
}

const _: () = {
    use std::fmt::Error;
    use std::ops::ControlFlow;

    use parlour_core::{Game, Outcome, PerfectInformation, Side, Status};

    impl PerfectInformation for Stairs {}

    impl Game for Stairs {
        type Move = u32;
        type Illegal = Error;
        const SIDES: &'static [&'static str] = &["player"];

        fn status(&self) -> Status {
            match self.0 {
                0 => Status::Over(Outcome::Won(Side::First)),
                _ => Status::Turn(Side::First),
            }
        }
        fn visit_moves<B>(&self, visit: impl FnMut(u32) -> ControlFlow<B>) -> ControlFlow<B> {
            (1..=self.0.min(2)).try_for_each(visit)
        }
        fn check(&self, step: u32) -> Result<(), Error> {
            (1..=self.0.min(2)).contains(&step).then_some(()).ok_or(Error)
        }
        fn play_unchecked(&mut self, step: u32) {
            self.0 -= step;
        }
        fn key(&self) -> u64 {
            u64::from(self.0)
        }
    }

    impl PerfectInformation for Nim {}

    impl Game for Nim {
        type Move = u32;
        type Illegal = Error;

        fn status(&self) -> Status {
            match self.stones.0 {
                0 => Status::Over(Outcome::Won(self.side.opponent())),
                _ => Status::Turn(self.side),
            }
        }
        fn visit_moves<B>(&self, visit: impl FnMut(u32) -> ControlFlow<B>) -> ControlFlow<B> {
            self.stones.visit_moves(visit)
        }
        fn check(&self, take: u32) -> Result<(), Error> {
            self.stones.check(take)
        }
        fn play_unchecked(&mut self, take: u32) {
            self.stones.play_unchecked(take);
            self.side = self.side.opponent();
        }
        fn key(&self) -> u64 {
            self.stones.key() << 1 | self.side.index() as u64
        }
    }
};
