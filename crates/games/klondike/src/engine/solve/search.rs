//! The search: several depth-first dives that take turns and share what they have visited.
//!
//! One depth-first search can spend minutes under an early mistake. So a dive that has had
//! its turn hands its earliest alternatives to a new dive. No state is searched twice, so
//! proving a loss costs no more than before.

use std::collections::VecDeque;

use parlour_core::{Meter, accelerated};

use super::actions::Action;
use super::order::MoveOrder;
use super::state::{Deal, State};
use super::visited::Visited;

const TURN_NODES: u64 = 100;
const MOST_DIVES: usize = 256;

/// How a spell of searching ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Won,
    Lost,
    /// It can be resumed.
    Paused,
    /// The budget is spent.
    Stopped,
}

/// An action that is still to be tried.
#[derive(Clone, Copy)]
struct Branch {
    action: Action,
    /// The place on the path of the state that it starts from.
    depth: u32,
    priority: i32,
}

#[derive(Clone, Default)]
struct Dive {
    /// The states from the root, and the actions between them.
    states: Vec<State>,
    actions: Vec<Action>,
    /// From the shallowest to the deepest, and at each depth from the least promising.
    branches: Vec<Branch>,
}

/// A search, whose memory serves one position after another.
#[derive(Clone, Default)]
pub(crate) struct Search {
    pub(super) order: MoveOrder,
    visited: Visited,
    dive: Dive,
    waiting: VecDeque<Dive>,
    listed: Vec<Action>,
    is_won: bool,
}

impl Search {
    /// Starts from a [settled](State::settle) state.
    pub(crate) fn start(&mut self, deal: &Deal, root: State) {
        self.release();
        self.dive.states.clear();
        self.dive.actions.clear();
        self.dive.branches.clear();
        accelerated(
            #[inline(always)]
            || self.enter(deal, root),
        );
    }

    /// Searches on for about `nodes` actions, with at most `memory` bytes for the states visited.
    pub(crate) fn run(&mut self, deal: &Deal, nodes: u64, memory: usize, meter: &mut Meter) -> End {
        let pause_at = meter.nodes().saturating_add(nodes);
        loop {
            let turn = pause_at.saturating_sub(meter.nodes()).min(TURN_NODES);
            match accelerated(
                #[inline(always)]
                || self.take_turn(deal, turn, memory, meter),
            ) {
                End::Paused if meter.nodes() >= pause_at => return End::Paused,
                End::Paused => self.split(),
                End::Lost => match self.waiting.pop_front() {
                    Some(dive) => self.dive = dive,
                    None => return End::Lost,
                },
                end => return end,
            }
        }
    }

    /// Gives back the memory of a large search.
    pub(crate) fn release(&mut self) {
        self.visited.clear();
        self.waiting.clear();
    }

    /// The actions that lead to the win, once there is one.
    pub(crate) fn line(&self) -> &[Action] {
        &self.dive.actions
    }

    #[inline(always)]
    fn take_turn(&mut self, deal: &Deal, nodes: u64, memory: usize, meter: &mut Meter) -> End {
        for _ in 0..nodes {
            if self.is_won {
                break;
            }
            let Some(&Branch { action, depth, .. }) = self.dive.branches.last() else {
                return End::Lost;
            };
            if !meter.tick() || !self.visited.reserve(memory) {
                return End::Stopped;
            }
            let Dive { states, actions, branches } = &mut self.dive;
            branches.pop();
            states.truncate(depth as usize + 1);
            actions.truncate(depth as usize);
            actions.push(action);
            let mut state = states[depth as usize];
            state.act(deal, action, |_| ());
            self.enter(deal, state);
        }
        if self.is_won { End::Won } else { End::Paused }
    }

    #[inline(always)]
    fn enter(&mut self, deal: &Deal, state: State) {
        self.is_won = state.is_won(deal.rules);
        if self.is_won || !self.visited.insert(&state, deal.rules) {
            return;
        }
        let drawable = state.drawable(deal);
        if state.is_deadlocked(deal, drawable) {
            return;
        }
        let Dive { states, branches, .. } = &mut self.dive;
        let (depth, first) = (states.len() as u32, branches.len());
        states.push(state);
        self.listed.clear();
        state.list_actions(deal, drawable, &mut self.listed);
        for &action in &self.listed {
            let branch =
                Branch { action, depth, priority: self.order.priority(&state, deal, action) };
            let mut place = branches.len();
            branches.push(branch);
            while place > first && branches[place - 1].priority > branch.priority {
                branches.swap(place - 1, place);
                place -= 1;
            }
        }
    }

    /// Sends the current dive to the back of the queue, behind a new one if there is room.
    fn split(&mut self) {
        if self.waiting.len() < MOST_DIVES && self.dive.branches.len() > 1 {
            let Dive { states, actions, branches } = &mut self.dive;
            let depth = branches[0].depth;
            let shared = branches.partition_point(|branch| branch.depth <= depth);
            self.waiting.push_back(Dive {
                states: states[..=depth as usize].to_vec(),
                actions: actions[..depth as usize].to_vec(),
                branches: branches.drain(..shared.min(branches.len() - 1)).collect(),
            });
        }
        if let Some(next) = self.waiting.pop_front() {
            self.waiting.push_back(std::mem::replace(&mut self.dive, next));
        }
    }
}
