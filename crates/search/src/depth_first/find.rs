//! Finding any solution, and then a shorter one.

use parlour_core::{Budget, Game, Meter, Solution, Verdict, accelerated};

use super::Guide;
use super::trail::{Glance, Trail, glance, loss, win};
use crate::table::{Entry, PINNED, Table, worth_of};
use crate::without_claims;

/// A position that was entered. Those on the trail are pinned, so no line goes in a circle.
#[derive(Clone, Copy, Default)]
struct Seen(u8);

impl Entry for Seen {
    fn worth(&self) -> u8 {
        self.0
    }
}

/// A position that was entered with this many moves to spare.
#[derive(Clone, Copy, Default)]
struct Spare(u32);

impl Entry for Spare {
    fn worth(&self) -> u8 {
        self.0.min(u32::from(PINNED) - 1) as u8
    }
}

/// No position needs entering twice: whatever it leads to is either done or on the trail.
pub(super) fn any<G: Game, K: Guide<G>>(
    guide: &K,
    start: &G,
    budget: &Budget,
) -> Solution<G::Move> {
    let mut meter = Meter::new(budget);
    let (mut trail, bytes) = Trail::<G, u64>::within(budget.memory());
    let mut table = Table::new(bytes);
    let mut game = without_claims(start);
    accelerated(
        #[inline(always)]
        move || {
            loop {
                let key = guide.key(&game);
                if guide.solutions(&game) != Some(0) && table.get(key).is_none() {
                    match glance(guide, &game) {
                        Glance::Won => return win(trail.line(), meter.nodes()),
                        Glance::Lost => {}
                        Glance::Open => {
                            if (!K::IS_LAYERED && !table.insert(key, Seen(PINNED)))
                                || !trail.push(guide, game, key, meter.nodes())
                            {
                                break;
                            }
                        }
                    }
                }
                game = loop {
                    if let Some(child) = trail.next_child() {
                        break child;
                    }
                    let Some(step) = trail.pop() else {
                        return loss(meter.nodes());
                    };
                    table.insert(step.key, Seen(worth_of(meter.nodes() - step.note)));
                };
                if !meter.tick() {
                    break;
                }
            }
            trail.unknown(start, meter.nodes())
        },
    )
}

/// Tries each length in turn, up to that of the solution already `known`, if there is one.
pub(super) fn shorter<G: Game>(
    guide: &impl Guide<G>,
    start: &G,
    mut known: Solution<G::Move>,
    memory: usize,
    mut meter: Meter,
) -> Solution<G::Move> {
    let (mut trail, bytes) = Trail::within(memory);
    let mut table = Table::new(bytes);
    for length in guide.fewest_moves(start)..known.plies.unwrap_or(u32::MAX) {
        match within(guide, start, length, &mut trail, &mut table, &mut meter) {
            Verdict::Win => return win(trail.line(), meter.nodes()),
            Verdict::Loss => {}
            Verdict::Draw | Verdict::Unknown => {
                known.plies = None;
                break;
            }
        }
    }
    known.nodes = meter.nodes();
    known
}

/// Whether there is a solution of at most `length` moves. If so, it is left on the trail.
fn within<G: Game>(
    guide: &impl Guide<G>,
    start: &G,
    length: u32,
    trail: &mut Trail<G, ()>,
    table: &mut Table<Spare>,
    meter: &mut Meter,
) -> Verdict {
    let mut game = without_claims(start);
    while meter.tick() {
        let spare = length - trail.len() as u32;
        match glance(guide, &game) {
            Glance::Won => return Verdict::Win,
            Glance::Open if guide.fewest_moves(&game).max(1) <= spare => {
                let key = guide.key(&game);
                if table.get(key).is_none_or(|before| before.0 < spare) {
                    table.insert(key, Spare(spare));
                    if !trail.push(guide, game, key, ()) {
                        break;
                    }
                }
            }
            Glance::Open | Glance::Lost => {}
        }
        game = loop {
            if let Some(child) = trail.next_child() {
                break child;
            }
            if trail.pop().is_none() {
                return Verdict::Loss;
            }
        };
    }
    Verdict::Unknown
}
