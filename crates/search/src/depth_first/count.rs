//! Counting solutions, with each position's count remembered.

use parlour_core::{Budget, Game, Meter, Solution, accelerated};

use super::Guide;
use super::trail::{Glance, Trail, glance, loss, win};
use crate::table::{Entry, PINNED, Table, worth_of};
use crate::without_claims;

/// The solutions from a position or, while it is pinned, its depth on the trail.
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
        Counted {
            halves: [value as u64, (value >> 64) as u64],
            worth,
        }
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

/// The count so far at one step of the trail.
struct Sum {
    solutions: u128,
    nodes_before: u64,
    /// Whether a line has come back to this position.
    recurs: bool,
}

pub(super) fn all<G: Game>(guide: &impl Guide<G>, start: &G, budget: &Budget) -> Solution<G::Move> {
    let mut meter = Meter::new(budget);
    let (mut trail, bytes) = Trail::within(budget.memory());
    let mut first_line = None;
    let total = accelerated(
        #[inline(always)]
        || {
            walk(
                guide,
                start,
                &mut trail,
                Table::new(bytes),
                &mut first_line,
                &mut meter,
            )
        },
    );
    let mut solution = match (first_line, total) {
        (Some(line), _) => win(line, meter.nodes()),
        (None, Some(_)) => loss(meter.nodes()),
        (None, None) => trail.unknown(start, meter.nodes()),
    };
    solution.solutions = total;
    solution
}

#[inline(always)]
fn walk<G: Game>(
    guide: &impl Guide<G>,
    start: &G,
    trail: &mut Trail<G, Sum>,
    mut table: Table<Counted>,
    first_line: &mut Option<Vec<G::Move>>,
    meter: &mut Meter,
) -> Option<u128> {
    let mut game = without_claims(start);
    loop {
        let mut found = 0;
        match glance(guide, &game) {
            Glance::Won => {
                first_line.get_or_insert_with(|| trail.line());
                found = 1;
            }
            Glance::Lost => {}
            Glance::Open => {
                let key = guide.key(&game);
                match table.get(key) {
                    Some(open) if open.worth == PINNED => {
                        trail.note_mut(open.value() as usize).recurs = true;
                    }
                    Some(counted) => found = counted.value(),
                    None => {
                        let sum = Sum {
                            solutions: 0,
                            nodes_before: meter.nodes(),
                            recurs: false,
                        };
                        if !(table.insert(key, Counted::new(trail.len() as u128, PINNED))
                            && trail.push(guide, game, key, sum))
                        {
                            return None;
                        }
                    }
                }
            }
        }
        game = loop {
            let Some(depth) = trail.len().checked_sub(1) else {
                return Some(found);
            };
            let sum = trail.note_mut(depth);
            sum.solutions = sum.solutions.checked_add(found)?;
            if let Some(child) = trail.next_child() {
                break child;
            }
            let step = trail.pop()?;
            found = step.note.solutions;
            if step.note.recurs && found > 0 {
                return None;
            }
            let worth = worth_of(meter.nodes() - step.note.nodes_before);
            table.insert(step.key, Counted::new(found, worth));
        };
        if !meter.tick() {
            return None;
        }
    }
}
