//! Finding any solution, and then a shorter one.

use parlour_core::{Budget, Game, Meter, Solution, Verdict, accelerated};

use super::Guide;
use super::stack::{NodeKind, Stack, classify, loss, win};
use crate::table::{Entry, PINNED, Table, worth_of};
use crate::without_claims;

/// A position that was entered. Those on the stack are pinned, so no line goes in a circle.
#[derive(Clone, Copy, Default)]
struct Visited(u8);

impl Entry for Visited {
    fn worth(&self) -> u8 {
        self.0
    }
}

/// A position that was entered with this many moves left.
#[derive(Clone, Copy, Default)]
struct DepthLeft(u32);

impl Entry for DepthLeft {
    fn worth(&self) -> u8 {
        self.0.min(u32::from(PINNED) - 1) as u8
    }
}

/// No position needs entering twice: whatever it leads to is either done or on the stack.
pub(super) fn any<G: Game, K: Guide<G>>(
    guide: &K,
    start: &G,
    budget: &Budget,
) -> Solution<G::Move> {
    let mut meter = Meter::new(budget);
    let (mut stack, bytes) = Stack::<G, u64>::within(budget.memory());
    let mut table = Table::new(bytes);
    let mut game = without_claims(start);
    accelerated(
        #[inline(always)]
        move || {
            loop {
                let key = guide.key(&game);
                if guide.solutions(&game) != Some(0) && table.get(key).is_none() {
                    match classify(guide, &game) {
                        NodeKind::Won => return win(stack.line(), meter.nodes()),
                        NodeKind::Lost => {}
                        NodeKind::Open => {
                            if (!K::IS_LAYERED && !table.insert(key, Visited(PINNED)))
                                || !stack.push(guide, game, key, meter.nodes())
                            {
                                break;
                            }
                        }
                    }
                }
                game = loop {
                    if let Some(child) = stack.next_child() {
                        break child;
                    }
                    let Some(frame) = stack.pop() else {
                        return loss(meter.nodes());
                    };
                    table.insert(frame.key, Visited(worth_of(meter.nodes() - frame.data)));
                };
                if !meter.tick() {
                    break;
                }
            }
            stack.unknown(start, meter.nodes())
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
    let (mut stack, bytes) = Stack::within(memory);
    let mut table = Table::new(bytes);
    for length in guide.fewest_moves(start)..known.plies.unwrap_or(u32::MAX) {
        match within(guide, start, length, &mut stack, &mut table, &mut meter) {
            Verdict::Win => return win(stack.line(), meter.nodes()),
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

/// Whether there is a solution of at most `length` moves. If so, it is left on the stack.
fn within<G: Game>(
    guide: &impl Guide<G>,
    start: &G,
    length: u32,
    stack: &mut Stack<G, ()>,
    table: &mut Table<DepthLeft>,
    meter: &mut Meter,
) -> Verdict {
    let mut game = without_claims(start);
    while meter.tick() {
        let depth_left = length - stack.len() as u32;
        match classify(guide, &game) {
            NodeKind::Won => return Verdict::Win,
            NodeKind::Open if guide.fewest_moves(&game).max(1) <= depth_left => {
                let key = guide.key(&game);
                if table.get(key).is_none_or(|before| before.0 < depth_left) {
                    table.insert(key, DepthLeft(depth_left));
                    if !stack.push(guide, game, key, ()) {
                        break;
                    }
                }
            }
            NodeKind::Open | NodeKind::Lost => {}
        }
        game = loop {
            if let Some(child) = stack.next_child() {
                break child;
            }
            if stack.pop().is_none() {
                return Verdict::Loss;
            }
        };
    }
    Verdict::Unknown
}
