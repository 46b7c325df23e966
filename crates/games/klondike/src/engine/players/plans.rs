//! The ways to turn up one more card, found from the known cards alone.

use parlour_core::{Budget, Meter, Solver, Verdict};

use crate::engine::solve::{Action, Deal, State, Visited};
use crate::{Klondike, KlondikeSolver};

/// The search for the first plan ends here, whatever the limit on nodes.
const MOST_STATES: usize = 200_000;

/// This many states are searched even with no time or memory left: it takes microseconds, and
/// finds a plan nearly always.
const FEWEST_STATES: usize = 100;

/// Actions that end by turning up a card.
#[derive(Clone)]
pub(super) struct Plan {
    pub(super) actions: Vec<Action>,
    /// Where they lead, with stand-ins for the unseen cards.
    pub(super) end: State,
}

struct Node {
    state: State,
    /// The node before, and the action from there.
    link: Option<(usize, Action)>,
    /// The cards that could already leave their piles on the way here: to a pile, and up.
    passed_over: [u64; 2],
}

/// The plans from a settled state, shortest first, out of about `effort` states. Moves that a
/// plan does not need can wait until the card is seen, so such plans are left out.
///
/// It answers `None` if it found no plan but had to stop looking.
pub(super) fn find(deal: &Deal, root: State, effort: usize, budget: &Budget) -> Option<Vec<Plan>> {
    let mut meter = Meter::new(&budget.clone().with_nodes(MOST_STATES as u64));
    // Each list may hold three times its items while it doubles.
    let most_nodes = budget.memory() / (3 * (size_of::<Node>() + 2 * size_of::<u64>()));
    let mut nodes = vec![Node { state: root, link: None, passed_over: [0; 2] }];
    let (mut visited, mut actions, mut plans) =
        (Visited::default(), Vec::new(), Vec::<Plan>::new());
    visited.insert(&root, deal.rules);
    for index in 0.. {
        let Some(&Node { state, mut passed_over, .. }) = nodes.get(index) else {
            break;
        };
        let is_spent = !meter.tick() || nodes.len() > most_nodes;
        if (is_spent && index >= FEWEST_STATES) || (!plans.is_empty() && index >= effort) {
            return (!plans.is_empty()).then_some(plans);
        }
        actions.clear();
        state.list_actions(deal, state.drawable(deal), &mut actions);
        let (first_child, known) = (nodes.len(), passed_over);
        for &action in &actions {
            let mut end = state;
            end.act(deal, action, |_| ());
            if end.face_down() == root.face_down() {
                if visited.reserve(usize::MAX) && visited.insert(&end, deal.rules) {
                    nodes.push(Node { state: end, link: Some((index, action)), passed_over });
                }
                continue;
            }
            let (card, target) = (action.step.card.bit(), usize::from(action.step.goes_home));
            let is_simpler = |plan: &Plan| {
                plan.actions.last().is_some_and(|last| last.step == action.step)
                    && plan.end.talon & end.talon == end.talon
                    && plan.end.dealt & end.dealt == end.dealt
            };
            if known[target] & card == 0 && !plans.iter().any(is_simpler) {
                plans.push(Plan { actions: path(&nodes, index, action), end });
            }
            passed_over[target] |= if action.supports == 0 { card } else { 0 };
        }
        nodes[first_child..].iter_mut().for_each(|node| node.passed_over = passed_over);
    }
    Some(plans)
}

fn path(nodes: &[Node], index: usize, last: Action) -> Vec<Action> {
    let links = std::iter::successors(Some((index, last)), |&(index, _)| nodes[index].link);
    let mut actions: Vec<_> = links.map(|(_, action)| action).collect();
    actions.reverse();
    actions
}

impl Klondike {
    /// Whether the player can tell, without peeking, that no progress is possible: the whole
    /// stock has been seen, and no line turns up another card or wins.
    pub fn is_stuck(&self) -> bool {
        if !self.is_stock_known() {
            return false;
        }
        if self.face_down_count() == 0 {
            let budget = Budget::new().with_nodes(MOST_STATES as u64);
            return KlondikeSolver::new().solve(self, &budget).verdict == Verdict::Loss;
        }
        let (deal, root) = Deal::settled(self, self.rules);
        root.face_down().count_ones() as usize == self.face_down_count()
            && find(&deal, root, 0, &Budget::new()).is_some_and(|plans| plans.is_empty())
    }
}
