//! The line being searched, kept on the heap so that its length cannot overflow the stack.

use parlour_core::{Game, Outcome, Solution, Status, Verdict};

use super::Guide;
use crate::limits::has_room;

/// What a position is, at a glance.
pub(super) enum Glance {
    Won,
    Lost,
    Open,
}

#[inline(always)]
pub(super) fn glance<G: Game>(guide: &impl Guide<G>, game: &G) -> Glance {
    match game.status() {
        Status::Over(Outcome::Won(_)) => Glance::Won,
        Status::Over(_) => Glance::Lost,
        Status::Turn(_) if guide.is_hopeless(game) => Glance::Lost,
        Status::Turn(_) => Glance::Open,
    }
}

/// One position of the line, with a search's own `note` on it.
pub(super) struct Step<G, N> {
    game: G,
    pub(super) key: u64,
    pub(super) note: N,
    first_move: usize,
    next_move: usize,
}

pub(super) struct Trail<G: Game, N> {
    steps: Vec<Step<G, N>>,
    /// The moves of every step, end to end.
    moves: Vec<G::Move>,
    bytes_for_each_list: usize,
}

impl<G: Game, N> Trail<G, N> {
    /// A trail that takes a quarter of `memory`, and the bytes that this leaves for a table.
    pub(super) fn within(memory: usize) -> (Trail<G, N>, usize) {
        let trail = Trail {
            steps: Vec::new(),
            moves: Vec::new(),
            bytes_for_each_list: memory / 8,
        };
        (trail, memory / 4 * 3)
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// Goes on to a position, unless memory has run out.
    #[inline(always)]
    pub(super) fn push(&mut self, guide: &impl Guide<G>, game: G, key: u64, note: N) -> bool {
        let first_move = self.moves.len();
        if !has_room(&self.steps, 1, self.bytes_for_each_list)
            || !has_room(&self.moves, 1, self.bytes_for_each_list)
        {
            return false;
        }
        game.for_each_move(|mv| self.moves.push(mv));
        guide.order(&game, &mut self.moves[first_move..]);
        self.steps.push(Step {
            game,
            key,
            note,
            first_move,
            next_move: first_move,
        });
        true
    }

    /// The position after the next untried move of the last step.
    #[inline(always)]
    pub(super) fn next_child(&mut self) -> Option<G> {
        let step = self.steps.last_mut()?;
        let mv = *self.moves.get(step.next_move)?;
        step.next_move += 1;
        let mut child = step.game.clone();
        child.play_unchecked(mv);
        Some(child)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Step<G, N>> {
        self.steps
            .pop()
            .inspect(|step| self.moves.truncate(step.first_move))
    }

    #[inline(always)]
    pub(super) fn note_mut(&mut self, depth: usize) -> &mut N {
        &mut self.steps[depth].note
    }

    /// The moves to the position last given by [`next_child`](Trail::next_child).
    pub(super) fn line(&self) -> Vec<G::Move> {
        self.steps
            .iter()
            .map(|step| self.moves[step.next_move - 1])
            .collect()
    }

    /// The answer when the budget has run out: the first move that is not yet refuted.
    pub(super) fn unknown(&self, start: &G, nodes: u64) -> Solution<G::Move> {
        let trying = self
            .steps
            .first()
            .map(|step| step.next_move.saturating_sub(1));
        let mut solution = Solution::new(Verdict::Unknown, Vec::new(), nodes);
        solution.best = trying.and_then(|index| self.moves.get(index).copied());
        solution.best = solution.best.or_else(|| start.moves().first().copied());
        solution
    }
}

pub(super) fn win<M: Clone>(line: Vec<M>, nodes: u64) -> Solution<M> {
    let plies = u32::try_from(line.len()).ok();
    let mut solution = Solution::new(Verdict::Win, line, nodes);
    solution.plies = plies;
    solution
}

pub(super) fn loss<M: Clone>(nodes: u64) -> Solution<M> {
    Solution::new(Verdict::Loss, Vec::new(), nodes)
}
