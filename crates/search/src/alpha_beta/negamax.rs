//! One thread's search to one depth: principal variation search, then quiescence.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parlour_core::{Game, Meter, Side, Status, Verdict, accelerated};

use super::Evaluator;
use super::ordering::MoveStack;
use super::scores::{BEST_GUESS, FINAL, WON, is_decisive, nearer, score_of};
use super::transpositions::{TableEntry, TranspositionTable};

/// The stack that a search may use: half of what a new thread has.
const STACK_BYTES: usize = 1 << 20;

/// The `basis` of a value that rests on an evaluation.
const GUESS: i32 = -1;

/// The `basis` of a value that rests on the rules alone.
const RULES: i32 = i32::MAX;

/// Further from the horizon no shortcut is taken, so that a wrong guess cannot last for ever.
const DEEPEST_SHORTCUT: u32 = 40;

/// The longest line that the stack has room for.
pub(super) fn most_plies<G>() -> usize {
    (STACK_BYTES / (2 * size_of::<G>() + 2048)).clamp(4, usize::from(FINAL) - 1)
}

/// A score, and what it rests on.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) score: i32,
    /// [`GUESS`], [`RULES`], or the earliest ply whose repetition was scored as a draw. Such a
    /// value holds only below that ply, and is never stored as final.
    basis: i32,
}

impl Value {
    pub(super) fn is_final_at(self, ply: usize) -> bool {
        self.basis >= ply as i32
    }

    /// What an exact value proves of the root.
    pub(super) fn verdict(self) -> Verdict {
        match self.score {
            0 if self.is_final_at(0) => Verdict::Draw,
            score if !is_decisive(score) => Verdict::Unknown,
            1.. => Verdict::Win,
            _ => Verdict::Loss,
        }
    }
}

/// The scores that matter: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

/// What a thread keeps from one depth to the next.
pub(super) struct Worker<M> {
    moves: MoveStack<M>,
    /// The keys of the positions on the line.
    path: Vec<u64>,
    /// The best move at the root so far, its place in the game's order, and its score.
    pub(super) best: Option<(M, u16, i32)>,
    /// Whether any move was searched to less than the full depth.
    pub(super) has_reduced: bool,
}

impl<M: Copy + Eq + std::hash::Hash> Worker<M> {
    pub(super) fn new(plies: usize) -> Worker<M> {
        Worker { moves: MoveStack::new(plies), path: Vec::new(), best: None, has_reduced: false }
    }
}

pub(super) struct Negamax<'a, G: Game, E> {
    pub(super) evaluator: &'a E,
    pub(super) table: &'a TranspositionTable,
    pub(super) worker: &'a mut Worker<G::Move>,
    pub(super) meter: Meter,
    /// Raised by the first thread to finish.
    pub(super) is_done: &'a AtomicBool,
    /// The number of this thread, by which it varies its order of moves.
    pub(super) thread: usize,
}

impl<G: Game, E: Evaluator<G>> Negamax<'_, G, E> {
    /// The value of the position, or `None` if the search was stopped.
    pub(super) fn root(&mut self, game: &mut G, depth: u32) -> Option<Value> {
        self.worker.path.clear();
        self.worker.moves.truncate(0);
        self.visit(game, game.side(), depth, 0, Window { alpha: -WON, beta: WON })
    }

    /// The value of one move of the root. One that is no more than `alpha` is an upper bound.
    pub(super) fn root_move(
        &mut self,
        game: &mut G,
        mv: G::Move,
        depth: u32,
        alpha: i32,
    ) -> Option<Value> {
        self.worker.path.clear();
        self.worker.moves.truncate(0);
        // The root is left off the path: a move that comes back to a won position still wins.
        let side = game.side();
        game.with_move_unchecked(mv, |child| {
            if alpha > -WON {
                let beta = alpha + 1;
                let scout = self.visit(child, side, depth - 1, 1, Window { alpha, beta })?;
                if scout.score <= alpha {
                    return Some(scout);
                }
            }
            self.visit(child, side, depth - 1, 1, Window { alpha, beta: WON })
        })
    }

    /// The value of a position for `viewer`, who need not be the side to move.
    #[inline(never)]
    fn visit(
        &mut self,
        game: &mut G,
        viewer: Side,
        depth: u32,
        ply: usize,
        window: Window,
    ) -> Option<Value> {
        if !self.meter.tick() || self.is_done.load(Relaxed) {
            return None;
        }
        accelerated(
            #[inline(always)]
            || {
                let side = match game.status() {
                    Status::Turn(side) => side,
                    Status::Over(outcome) => {
                        let score = match Verdict::of(outcome, viewer) {
                            Verdict::Win => WON - ply as i32,
                            Verdict::Loss => ply as i32 - WON,
                            Verdict::Draw | Verdict::Unknown => 0,
                        };
                        return Some(Value { score, basis: RULES });
                    }
                };
                let turned = Window { alpha: -window.beta, beta: -window.alpha };
                let window = if side == viewer { window } else { turned };
                let value = self.for_mover(game, side, depth, ply, window)?;
                Some(if side == viewer { value } else { Value { score: -value.score, ..value } })
            },
        )
    }

    #[inline(always)]
    fn for_mover(
        &mut self,
        game: &mut G,
        side: Side,
        depth: u32,
        ply: usize,
        window: Window,
    ) -> Option<Value> {
        if ply > 0
            && let Some(known) = self.evaluator.known(game)
        {
            return Some(Value { score: score_of(known, ply), basis: RULES });
        }
        if depth == 0 || ply >= most_plies::<G>() {
            return self.quiesce(game, side, ply, window);
        }
        let key = game.key();
        if let Some(earlier) = self.worker.path.iter().position(|&seen| seen == key) {
            return Some(Value { score: 0, basis: earlier as i32 });
        }
        let entry = self.table.get(key);
        if ply > 0
            && let Some(value) = entry.and_then(|entry| table_cutoff(entry, depth, ply, window))
        {
            return Some(value);
        }
        if let Some(value) = self.try_shortcut(game, side, depth, ply, window, entry)? {
            return Some(value);
        }
        let entry = entry.or_else(|| (depth > 2).then(|| self.table.get(key))?);
        let hash_move = match self.worker.best {
            Some((_, place, _)) if ply == 0 => Some(place),
            _ => entry.map(|entry| entry.best),
        };
        let first = self.worker.moves.len();
        self.worker.moves.push_all(self.evaluator, game, side, ply, hash_move);
        self.worker.path.push(key);
        let is_forcing = ply > 0 && self.evaluator.extends(game, self.worker.moves.len() - first);
        let reach = depth + u32::from(is_forcing);
        let (value, best) = self.try_moves(game, side, first, reach, ply, window)?;
        self.worker.path.pop();
        self.worker.moves.truncate(first);
        let entry = TableEntry {
            score: nearer(value.score, ply as i32) as i16,
            best,
            depth: if value.is_final_at(ply) { FINAL } else { depth as u8 },
            is_lower_bound: value.score > window.alpha,
            is_upper_bound: value.score < window.beta,
        };
        self.table.set(key, entry);
        Some(value)
    }

    /// A value that is good enough to cut the search off, if the evaluator's shortcut gives one.
    /// It is decisive only if the shallow search proved it so.
    #[inline(always)]
    fn try_shortcut(
        &mut self,
        game: &mut G,
        side: Side,
        depth: u32,
        ply: usize,
        Window { alpha, beta }: Window,
        entry: Option<TableEntry>,
    ) -> Option<Option<Value>> {
        let may_guess = alpha + 1 == beta && !is_decisive(beta) && depth <= DEEPEST_SHORTCUT;
        let Some(shortcut) = may_guess.then(|| self.evaluator.shortcut(game, depth)).flatten()
        else {
            return Some(None);
        };
        let bar = beta + shortcut.margin.clamp(0, BEST_GUESS - beta);
        let shallow = shortcut.depth.min(depth - 1);
        let falls_short = |entry: TableEntry| {
            entry.is_upper_bound
                && u32::from(entry.depth) >= shallow
                && i32::from(entry.score) < bar
        };
        if entry.is_some_and(falls_short) {
            return Some(None);
        }
        let value = self.visit(game, side, shallow, ply, Window { alpha: bar - 1, beta: bar })?;
        if value.score < bar {
            return Some(None);
        }
        self.worker.has_reduced = true;
        let is_proved = is_decisive(value.score) || value.is_final_at(ply);
        let guess = Value { score: value.score - (bar - beta), basis: GUESS };
        Some(Some(if is_proved { value } else { guess }))
    }

    /// The best of the moves stacked from `first` on, and its place in the game's order.
    #[inline(always)]
    fn try_moves(
        &mut self,
        game: &mut G,
        side: Side,
        first: usize,
        depth: u32,
        ply: usize,
        Window { mut alpha, beta }: Window,
    ) -> Option<(Value, u16)> {
        let (mut best, mut best_place) = (Value { score: -WON, basis: RULES }, 0);
        if ply == 0 && self.thread > 0 {
            self.worker.moves.stagger(first, self.thread);
        }
        // How slowly a move loses matters only if all of them do.
        let mut basis_of_losses = RULES;
        let mut rank = 0;
        while let Some(scored) = self.worker.moves.pick(first, rank) {
            let cut = match rank {
                0 => 0,
                _ => self.evaluator.reduction(game, scored.mv, depth, rank).min(depth - 1),
            };
            self.worker.has_reduced |= cut > 0;
            let value = game.with_move_unchecked(
                scored.mv,
                #[inline(always)]
                |child| {
                    if rank > 0 {
                        let narrow = Window { alpha, beta: alpha + 1 };
                        let mut scout =
                            self.visit(child, side, depth - 1 - cut, ply + 1, narrow)?;
                        if cut > 0 && scout.score > alpha {
                            scout = self.visit(child, side, depth - 1, ply + 1, narrow)?;
                        }
                        if scout.score <= alpha || scout.score >= beta {
                            return Some(scout);
                        }
                    }
                    self.visit(child, side, depth - 1, ply + 1, Window { alpha, beta })
                },
            )?;
            if value.score < -BEST_GUESS {
                basis_of_losses = basis_of_losses.min(value.basis);
            } else {
                best.basis = best.basis.min(value.basis);
            }
            if value.score > best.score {
                (best.score, best_place) = (value.score, scored.place);
                alpha = alpha.max(value.score);
                if ply == 0 {
                    self.worker.best = Some((scored.mv, scored.place, value.score));
                }
            }
            // Nothing beats a win on the spot.
            if value.score >= beta.min(WON - ply as i32 - 1) {
                self.worker.moves.reward(first, rank, side, ply, depth);
                return Some((value, scored.place));
            }
            rank += 1;
        }
        if best.score < -BEST_GUESS {
            best.basis = basis_of_losses;
        }
        Some((best, best_place))
    }

    /// Beyond the horizon: plays on until the position is fit to evaluate.
    #[inline(always)]
    fn quiesce(&mut self, game: &mut G, side: Side, ply: usize, window: Window) -> Option<Value> {
        let first = self.worker.moves.len();
        let has_room = ply < most_plies::<G>();
        let mut score = -WON;
        if has_room && !self.evaluator.is_quiet(game) {
            self.worker.moves.push_all(self.evaluator, game, side, ply, None);
        } else {
            score = self.evaluator.evaluate(game).clamp(-BEST_GUESS, BEST_GUESS);
            if has_room && score < window.beta {
                self.worker.moves.push_noisy(self.evaluator, game);
            }
        }
        let mut rank = 0;
        while score < window.beta
            && let Some(scored) = self.worker.moves.pick(first, rank)
        {
            let window = Window { alpha: window.alpha.max(score), ..window };
            let look = |child: &mut G| self.visit(child, side, 0, ply + 1, window);
            score = score.max(game.with_move_unchecked(scored.mv, look)?.score);
            rank += 1;
        }
        self.worker.moves.truncate(first);
        Some(Value { score, basis: GUESS })
    }
}

/// The value that an entry gives, if it settles the position for this depth and window.
#[inline(always)]
fn table_cutoff(entry: TableEntry, depth: u32, ply: usize, window: Window) -> Option<Value> {
    let score = nearer(i32::from(entry.score), -(ply as i32));
    let is_above = entry.is_lower_bound && score >= window.beta;
    let is_below = entry.is_upper_bound && score <= window.alpha;
    let settles = if u32::from(entry.depth) >= depth {
        is_above || is_below || (entry.is_lower_bound && entry.is_upper_bound)
    } else {
        // A proof holds at any depth.
        is_decisive(score) && if score > 0 { is_above } else { is_below }
    };
    settles.then_some(Value { score, basis: if entry.depth == FINAL { RULES } else { GUESS } })
}
