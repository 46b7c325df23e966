//! The ways to turn up one more card, found from the known cards alone.

use parlour_core::{Budget, Solver, Verdict};

use crate::engine::solve::{Action, Deal, Seen, State};
use crate::{Klondike, KlondikeSolver};

/// The search for the first plan ends here, whatever the budget.
const MOST_STATES: usize = 200_000;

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
pub(super) fn find(deal: &Deal, root: State, effort: usize) -> Option<Vec<Plan>> {
    let mut nodes = vec![Node {
        state: root,
        link: None,
        passed_over: [0; 2],
    }];
    let (mut seen, mut actions, mut plans) = (Seen::default(), Vec::new(), Vec::<Plan>::new());
    seen.insert(&root, deal.rules);
    for index in 0.. {
        let Some(&Node {
            state,
            mut passed_over,
            ..
        }) = nodes.get(index)
        else {
            break;
        };
        if index
            >= if plans.is_empty() {
                MOST_STATES
            } else {
                effort
            }
        {
            return (!plans.is_empty()).then_some(plans);
        }
        actions.clear();
        state.list_actions(deal, state.drawable(deal), &mut actions);
        let (first_child, known) = (nodes.len(), passed_over);
        for &action in &actions {
            let mut end = state;
            end.act(deal, action, |_| ());
            if end.face_down() == root.face_down() {
                if seen.reserve(usize::MAX) && seen.insert(&end, deal.rules) {
                    nodes.push(Node {
                        state: end,
                        link: Some((index, action)),
                        passed_over,
                    });
                }
                continue;
            }
            let (card, target) = (action.step.card.bit(), usize::from(action.step.goes_home));
            let is_simpler = |plan: &Plan| {
                plan.actions
                    .last()
                    .is_some_and(|last| last.step == action.step)
                    && plan.end.talon & end.talon == end.talon
                    && plan.end.dealt & end.dealt == end.dealt
            };
            if known[target] & card == 0 && !plans.iter().any(is_simpler) {
                plans.push(Plan {
                    actions: path(&nodes, index, action),
                    end,
                });
            }
            passed_over[target] |= if action.props == 0 { card } else { 0 };
        }
        nodes[first_child..]
            .iter_mut()
            .for_each(|node| node.passed_over = passed_over);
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
            && find(&deal, root, 0).is_some_and(|plans| plans.is_empty())
    }
}
