//! What every search promises about its budget.

use std::fmt::Error;
use std::ops::ControlFlow;

use parlour_core::{Budget, Cancel, Game, Outcome, PerfectInformation, Player, Side, Solver};
use parlour_core::{Status, Verdict, mix};
use parlour_search::{AlphaBeta, Blind, DepthFirst, Generalist, MonteCarlo, ProofNumber};

/// A tree too large to solve: four moves a turn, and forty turns.
#[derive(Clone, Default)]
struct Vast {
    path: u64,
    ply: usize,
    is_hopeless: bool,
}

impl PerfectInformation for Vast {}

impl Game for Vast {
    type Move = u64;
    type Illegal = Error;

    fn status(&self) -> Status {
        match self.ply {
            ..40 => Status::Turn(Side::BOTH[self.ply % 2]),
            _ if self.is_hopeless => Status::Over(Outcome::Lost),
            _ => Status::Over(Outcome::Won(Side::BOTH[self.path as usize % 2])),
        }
    }
    fn visit_moves<B>(&self, visit: impl FnMut(u64) -> ControlFlow<B>) -> ControlFlow<B> {
        (0..4).filter(|_| self.ply < 40).try_for_each(visit)
    }
    fn check(&self, mv: u64) -> Result<(), Error> {
        (mv < 4 && self.ply < 40).then_some(()).ok_or(Error)
    }
    fn play_unchecked(&mut self, mv: u64) {
        (self.path, self.ply) = (mix(self.path ^ mv), self.ply + 1);
    }
    fn key(&self) -> u64 {
        self.path
    }
}

fn solvers() -> [(Box<dyn Solver<Vast>>, Vast); 4] {
    [
        (Box::new(DepthFirst::new()), Vast { is_hopeless: true, ..Vast::default() }),
        (Box::new(AlphaBeta::new(Blind)), Vast::default()),
        (Box::new(ProofNumber::new()), Vast::default()),
        (Box::new(Generalist::new(0)), Vast::default()),
    ]
}

#[test]
fn running_out_gives_unknown_and_a_move() {
    let cancel = Cancel::new();
    cancel.cancel();
    let budgets = [
        Budget::new().with_nodes(0),
        Budget::new().with_nodes(50_000).with_threads(2),
        Budget::new().with_nodes(1000).with_memory(0),
        Budget::new().with_time(std::time::Duration::from_millis(5)),
        Budget::new().with_cancel(cancel),
    ];
    for budget in &budgets {
        for (mut solver, game) in solvers() {
            let solution = solver.solve(&game, budget);
            assert_eq!(solution.verdict, Verdict::Unknown);
            assert!(
                solution.best.is_some() && solution.nodes <= budget.nodes().unwrap_or(u64::MAX)
            );
        }
        assert!(
            Player::<Vast>::choose(&mut Generalist::new(0), &Vast::default(), budget).is_some()
        );
    }
}

#[test]
fn memory_is_never_exceeded() {
    let budget = Budget::new().with_nodes(400_000).with_memory(300_000);
    for (mut solver, game) in solvers() {
        let used = allocation_counter::measure(|| {
            drop((solver.solve(&game, &budget), solver.count(&game, &budget)))
        });
        assert!(used.bytes_max <= 300_000, "{used:?}");
    }
    let choose = || {
        assert!(
            Player::<Vast>::choose(&mut MonteCarlo::new(0), &Vast::default(), &budget).is_some()
        )
    };
    assert!(allocation_counter::measure(choose).bytes_max <= 300_000);
}

#[test]
fn a_tiny_search_takes_little_memory() {
    for (mut solver, game) in solvers() {
        let used = allocation_counter::measure(|| {
            drop(solver.solve(&Vast { ply: 38, ..game }, &Budget::new()))
        });
        assert!(used.bytes_max < 50_000, "{used:?}");
    }
}

#[test]
fn the_same_seed_and_nodes_give_the_same_answer() {
    let budget = Budget::new().with_nodes(20_000);
    for (mut solver, game) in solvers() {
        assert_eq!(solver.solve(&game, &budget), solver.solve(&game, &budget));
    }
    let choose = || Player::<Vast>::choose(&mut MonteCarlo::new(5), &Vast::default(), &budget);
    assert_eq!(choose(), choose());
}
