//! Counting solutions, with each position's count remembered.

use parlour_core::{Budget, Game, Meter, Solution, accelerated};

use super::Guide;
use super::stack::{NodeKind, Stack, classify, loss, win};
use crate::table::{Entry, PINNED, Table, worth_of};
use crate::without_claims;

/// The solutions from a position or, while it is pinned, its depth on the stack.
///
/// Two halves, since a `u128` would pad the table's slots.
#[derive(Clone, Copy, Default)]
struct Counted {
    halves: [u64; 2],
    worth: u8,
}

impl Counted {
    #[inline(always)]
    fn new(value: u128, worth: u8) -> Counted {
        Counted { halves: [value as u64, (value >> 64) as u64], worth }
    }

    #[inline(always)]
    fn value(&self) -> u128 {
        u128::from(self.halves[0]) | u128::from(self.halves[1]) << 64
    }
}

impl Entry for Counted {
    fn worth(&self) -> u8 {
        self.worth
    }
}

/// The count so far at one frame of the stack.
struct Sum {
    solutions: u128,
    nodes_before: u64,
    /// Whether a line has come back to this position.
    recurs: bool,
}

pub(super) fn all<G: Game>(guide: &impl Guide<G>, start: &G, budget: &Budget) -> Solution<G::Move> {
    let mut meter = Meter::new(budget);
    let (mut stack, bytes) = Stack::within(budget.memory());
    let mut first_line = None;
    let total = accelerated(
        #[inline(always)]
        || walk(guide, start, &mut stack, Table::new(bytes), &mut first_line, &mut meter),
    );
    let mut solution = match (first_line, total) {
        (Some(line), _) => win(line, meter.nodes()),
        (None, Some(_)) => loss(meter.nodes()),
        (None, None) => stack.unknown(start, meter.nodes()),
    };
    solution.solutions = total;
    solution
}

#[inline(always)]
fn walk<G: Game>(
    guide: &impl Guide<G>,
    start: &G,
    stack: &mut Stack<G, Sum>,
    mut table: Table<Counted>,
    first_line: &mut Option<Vec<G::Move>>,
    meter: &mut Meter,
) -> Option<u128> {
    let mut game = without_claims(start);
    loop {
        let mut found = 0;
        match classify(guide, &game) {
            NodeKind::Won => {
                first_line.get_or_insert_with(|| stack.line());
                found = 1;
            }
            NodeKind::Lost => {}
            NodeKind::Open => {
                let key = guide.key(&game);
                match table.get(key) {
                    Some(open) if open.worth == PINNED => {
                        stack.data_mut(open.value() as usize).recurs = true;
                    }
                    Some(counted) => found = counted.value(),
                    None => {
                        let sum = Sum { solutions: 0, nodes_before: meter.nodes(), recurs: false };
                        if !(table.insert(key, Counted::new(stack.len() as u128, PINNED))
                            && stack.push(guide, game, key, sum))
                        {
                            return None;
                        }
                    }
                }
            }
        }
        game = loop {
            let Some(depth) = stack.len().checked_sub(1) else {
                return Some(found);
            };
            let sum = stack.data_mut(depth);
            sum.solutions = sum.solutions.checked_add(found)?;
            if let Some(child) = stack.next_child() {
                break child;
            }
            let frame = stack.pop()?;
            found = frame.data.solutions;
            if frame.data.recurs && found > 0 {
                return None;
            }
            let worth = worth_of(meter.nodes() - frame.data.nodes_before);
            table.insert(frame.key, Counted::new(found, worth));
        };
        if !meter.tick() {
            return None;
        }
    }
}
