//! The line being searched, kept on the heap so that its length cannot overflow the stack.

use parlour_core::{Game, Outcome, Solution, Status, Verdict};

use super::Guide;
use crate::limits::has_room;

/// Whether a position ends the line.
pub(super) enum NodeKind {
    Won,
    Lost,
    Open,
}

#[inline(always)]
pub(super) fn classify<G: Game>(guide: &impl Guide<G>, game: &G) -> NodeKind {
    match game.status() {
        Status::Over(Outcome::Won(_)) => NodeKind::Won,
        Status::Over(_) => NodeKind::Lost,
        Status::Turn(_) if guide.is_hopeless(game) => NodeKind::Lost,
        Status::Turn(_) => NodeKind::Open,
    }
}

/// One position of the line, with a search's own `data` on it.
pub(super) struct Frame<G, N> {
    game: G,
    pub(super) key: u64,
    pub(super) data: N,
    first_move: usize,
    next_move: usize,
}

pub(super) struct Stack<G: Game, N> {
    frames: Vec<Frame<G, N>>,
    /// The moves of every frame, end to end.
    moves: Vec<G::Move>,
    bytes_for_each_list: usize,
}

impl<G: Game, N> Stack<G, N> {
    /// A stack that takes a quarter of `memory`, and the bytes that this leaves for a table.
    pub(super) fn within(memory: usize) -> (Stack<G, N>, usize) {
        let stack =
            Stack { frames: Vec::new(), moves: Vec::new(), bytes_for_each_list: memory / 8 };
        (stack, memory / 4 * 3)
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.frames.len()
    }

    /// Goes on to a position, unless memory has run out.
    #[inline(always)]
    pub(super) fn push(&mut self, guide: &impl Guide<G>, game: G, key: u64, data: N) -> bool {
        let first_move = self.moves.len();
        if !has_room(&self.frames, 1, self.bytes_for_each_list)
            || !has_room(&self.moves, 1, self.bytes_for_each_list)
        {
            return false;
        }
        game.for_each_move(|mv| self.moves.push(mv));
        guide.order(&game, &mut self.moves[first_move..]);
        self.frames.push(Frame { game, key, data, first_move, next_move: first_move });
        true
    }

    /// The position after the next untried move of the last frame.
    #[inline(always)]
    pub(super) fn next_child(&mut self) -> Option<G> {
        let frame = self.frames.last_mut()?;
        let mv = *self.moves.get(frame.next_move)?;
        frame.next_move += 1;
        let mut child = frame.game.clone();
        child.play_unchecked(mv);
        Some(child)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Frame<G, N>> {
        self.frames.pop().inspect(|frame| self.moves.truncate(frame.first_move))
    }

    #[inline(always)]
    pub(super) fn data_mut(&mut self, depth: usize) -> &mut N {
        &mut self.frames[depth].data
    }

    /// The moves to the position last given by [`next_child`](Stack::next_child).
    pub(super) fn line(&self) -> Vec<G::Move> {
        self.frames.iter().map(|frame| self.moves[frame.next_move - 1]).collect()
    }

    /// The answer when the budget has run out: the first move that is not yet refuted.
    pub(super) fn unknown(&self, start: &G, nodes: u64) -> Solution<G::Move> {
        let trying = self.frames.first().map(|frame| frame.next_move.saturating_sub(1));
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
