//! Depth-first proof-number search, on a stack of its own.
//!
//! Each open position keeps its list of moves with their numbers, so coming back to it costs one
//! look-up rather than a move generation and a look-up for each move.

use std::sync::Mutex;

use parlour_core::{Meter, accelerated, locked_briefly};

use super::store::{Record, Store};
use super::team::Teammate;
use super::tree::{Answer, Branch, Question, State, bounded};
use crate::limits::has_room;
use crate::table::worth_of;

/// A move is searched until it seems this much harder than the next best, to switch less often.
const PATIENCE: f32 = 1.5;

/// What is left of a move's doubt once it has refuted a sibling of its position.
const KILLER_DOUBT: f32 = 0.5;

/// A move seems this much harder for each other thread that is searching it.
const CROWDING: f32 = 3.0;

/// The `basis` of an answer that rests on no repetition.
const NO_REPETITION: usize = usize::MAX;

/// The size of the filter that tells quickly that a position is not on the line.
const FILTER: usize = 1024;

pub(super) type AnswerTo<Q> = Answer<<Q as Question>::Move, <Q as Question>::Grounds>;

/// The work to win and to be refuted, for the side to move.
#[derive(Clone, Copy)]
struct Work {
    to_win: f32,
    to_refute: f32,
}

impl Work {
    #[inline(always)]
    fn turned_if(self, turn: bool) -> Work {
        if turn { Work { to_win: self.to_refute, to_refute: self.to_win } } else { self }
    }
}

struct Frame<Q: Question> {
    node: Q::Node,
    key: u64,
    is_provers: bool,
    record: Record<Q::Move, Q::Grounds>,
    /// The frame returns when its work reaches either of these.
    limit: Work,
    /// Where its moves begin in the list, and which is being searched.
    first: usize,
    current: usize,
    /// Whether it must search a move before it may return, which assures progress.
    must_descend: bool,
    last_refuted: Option<Q::Move>,
    /// The earliest ply whose repetition refuted one of its moves.
    basis: usize,
    nodes_before: u64,
}

/// What a position hands back to the one before it.
enum Report<Q: Question> {
    Answered(AnswerTo<Q>, usize),
    /// The work left, and whether the prover is to move.
    Open(Work, bool),
}

/// One thread's search.
pub(super) struct Reader<'a, Q: Question> {
    question: &'a mut Q,
    store: &'a Mutex<Store<Q::Move, Q::Grounds>>,
    team: Option<Teammate<'a, Q::Move>>,
    frames: Vec<Frame<Q>>,
    /// The moves of every frame, end to end.
    branches: Vec<Branch<Q::Move>>,
    /// The moves that other threads are searching from the last frame.
    taken: Vec<Q::Move>,
    on_line: [u32; FILTER],
    memory: usize,
}

impl<'a, Q: Question> Reader<'a, Q> {
    /// A reader that takes an eighth of `memory` at most.
    pub(super) fn new(
        question: &'a mut Q,
        store: &'a Mutex<Store<Q::Move, Q::Grounds>>,
        team: Option<Teammate<'a, Q::Move>>,
        memory: usize,
    ) -> Reader<'a, Q> {
        let (frames, branches, taken) = (Vec::new(), Vec::new(), Vec::new());
        Reader { question, store, team, frames, branches, taken, on_line: [0; FILTER], memory }
    }

    /// Searches until the question is answered, the meter or the memory runs out, or another
    /// thread answers a position of the line.
    pub(super) fn read(&mut self, node: Q::Node, meter: &mut Meter) -> Option<AnswerTo<Q>> {
        accelerated(
            #[inline(always)]
            || {
                let mut next = (node, Work { to_win: f32::INFINITY, to_refute: f32::INFINITY });
                loop {
                    let is_stopped = !self.frames.is_empty()
                        && (!meter.tick() || self.team.is_some_and(|it| it.is_overtaken()));
                    if is_stopped || !self.has_room() {
                        while !self.frames.is_empty() {
                            self.pop(None, meter.nodes());
                        }
                        return None;
                    }
                    let mut report = self.enter(next.0, next.1, meter.nodes());
                    next = loop {
                        let answer = match report {
                            Some(Report::Answered(answer, _)) if self.frames.is_empty() => {
                                return Some(answer);
                            }
                            Some(report) => self.absorb(report),
                            None => None,
                        };
                        report = match answer.map_or_else(|| self.select(), Err) {
                            Ok(next) => break next,
                            Err(report) => Some(self.leave(report, meter.nodes())),
                        };
                    };
                }
            },
        )
    }

    #[inline(always)]
    fn has_room(&self) -> bool {
        has_room(&self.frames, 1, self.memory / 12) && has_room(&self.branches, 1, self.memory / 24)
    }

    /// Answers a position at once, or else gives it a frame. `limit` is for the previous mover.
    #[inline(always)]
    fn enter(&mut self, node: Q::Node, limit: Work, nodes: u64) -> Option<Report<Q>> {
        let key = self.question.key(&node);
        let first = self.branches.len();
        let mut record = {
            let store = locked_briefly(self.store);
            let (record, open) = store.recall(key);
            self.branches.extend_from_slice(open);
            record
        };
        if let Some(answer) = record.answer() {
            return Some(Report::Answered(answer, NO_REPETITION));
        }
        if self.on_line[filter_slot(key)] > 0
            && let Some(ply) = self.frames.iter().rposition(|frame| frame.key == key)
        {
            self.branches.truncate(first);
            let grounds = self.question.repetition_grounds(&node);
            return Some(Report::Answered(Answer::new(false, grounds), ply));
        }
        let is_known = self.branches.len() > first;
        if !is_known {
            if let Some(answer) = self.question.expand(&node, &mut self.branches) {
                self.branches.truncate(first);
                return Some(Report::Answered(answer, NO_REPETITION));
            }
            record = record.cleared();
        }
        let is_provers = self.question.is_provers_turn(&node);
        let parent = self.frames.last();
        if let Some(killer) = parent.and_then(|parent| parent.record.best) {
            favour(&mut self.branches[first..], killer);
        }
        let limit = limit.turned_if(parent.is_some_and(|parent| parent.is_provers != is_provers));
        self.on_line[filter_slot(key)] += 1;
        self.frames.push(Frame {
            node,
            key,
            is_provers,
            record,
            limit,
            first,
            current: first,
            must_descend: is_known,
            last_refuted: None,
            basis: NO_REPETITION,
            nodes_before: nodes,
        });
        None
    }

    /// Takes in the report on the last frame's current move, and gives its own if that move wins.
    #[inline(always)]
    fn absorb(&mut self, report: Report<Q>) -> Option<Report<Q>> {
        let frame = self.frames.last_mut()?;
        let branch = &mut self.branches[frame.current];
        let mv = branch.mv;
        match report {
            Report::Open(work, is_provers) => {
                let work = work.turned_if(is_provers != frame.is_provers);
                (branch.to_win, branch.to_refute) = (work.to_win, work.to_refute);
            }
            Report::Answered(answer, basis) if answer.is_proved == frame.is_provers => {
                let grounds = self.question.win_grounds(&frame.node, mv, answer.grounds);
                return Some(Report::Answered(Answer { best: Some(mv), grounds, ..answer }, basis));
            }
            Report::Answered(answer, basis) => {
                let holds_anywhere = basis == NO_REPETITION;
                branch.state = if holds_anywhere { State::Dismissed } else { State::Barred };
                let end = if holds_anywhere { self.branches.len() } else { frame.first };
                let (others, gathered) =
                    (&mut self.branches[frame.first..end], &mut frame.record.grounds);
                self.question.refuted(&frame.node, mv, answer.grounds, gathered, others);
                frame.record.best = answer.best.or(frame.record.best);
                frame.last_refuted = Some(mv);
                frame.basis = frame.basis.min(basis);
            }
        }
        None
    }

    /// The position to search next and its limit, or else the last frame's report.
    #[inline(always)]
    fn select(&mut self) -> Result<(Q::Node, Work), Report<Q>> {
        let last = self.frames.len() - 1;
        let frame = &mut self.frames[last];
        if let Some(team) = self.team {
            self.taken.clear();
            self.taken.extend(team.taken(last, frame.key));
        }
        let (mut least, mut second, mut sum, mut most) =
            (f32::INFINITY, f32::INFINITY, 0.0, 0.0_f32);
        for (index, branch) in self.branches.iter().enumerate().skip(frame.first) {
            if matches!(branch.state, State::Open | State::Favoured) {
                let crowd = self.taken.iter().filter(|&&mv| mv == branch.mv);
                let work = crowd.fold(branch.work_to_win(), |work, _| bounded(work * CROWDING));
                if work < least {
                    (second, least, frame.current) = (least, work, index);
                } else if work < second {
                    second = work;
                }
                sum += branch.to_refute;
                most = most.max(branch.to_refute);
            }
        }
        if least == f32::INFINITY {
            let grounds = self.question.loss_grounds(&frame.node, frame.record.grounds);
            let answer = Answer { is_proved: !frame.is_provers, best: frame.last_refuted, grounds };
            return Err(Report::Answered(answer, frame.basis));
        }
        let to_refute = bounded(most + (sum - most) * Q::SIBLING_SHARE);
        let work = Work { to_win: bounded(least), to_refute };
        let is_over_limit = work.to_win > frame.limit.to_win || to_refute > frame.limit.to_refute;
        if !std::mem::take(&mut frame.must_descend) && is_over_limit {
            return Err(Report::Open(work, frame.is_provers));
        }
        let branch = &self.branches[frame.current];
        if let Some(team) = self.team {
            team.descend(last, frame.key, branch.mv);
        }
        let limit = Work {
            to_win: frame.limit.to_win.min(second * PATIENCE) / branch.doubt,
            to_refute: frame.limit.to_refute - to_refute + branch.to_refute,
        };
        Ok((self.question.play(&frame.node, branch.mv), limit))
    }

    /// Ends the last frame with its report, and gives the report as the frame before sees it.
    #[inline(always)]
    fn leave(&mut self, report: Report<Q>, nodes: u64) -> Report<Q> {
        match report {
            Report::Answered(answer, basis) if basis >= self.frames.len() - 1 => {
                self.pop(Some(answer), nodes);
                Report::Answered(answer, NO_REPETITION)
            }
            _ => {
                self.pop(None, nodes);
                report
            }
        }
    }

    /// Drops the last frame, and records its answer or else its open moves.
    #[inline(always)]
    fn pop(&mut self, answer: Option<AnswerTo<Q>>, nodes: u64) {
        let Some(Frame { key, mut record, first, nodes_before, .. }) = self.frames.pop() else {
            return;
        };
        self.on_line[filter_slot(key)] -= 1;
        record.worth = record.worth.max(worth_of(nodes - nodes_before));
        match answer {
            Some(answer) => locked_briefly(self.store).keep_answer(key, answer, record.worth),
            None => locked_briefly(self.store).keep_open(key, record, &self.branches[first..]),
        }
        if let Some(team) = self.team {
            team.leave(self.frames.len(), key, answer.is_some());
        }
        self.branches.truncate(first);
    }
}

/// Puts first the move that refuted a sibling: it often works here too.
#[inline(always)]
fn favour<M: Copy + Eq>(branches: &mut [Branch<M>], killer: M) {
    let is_killer = |branch: &&mut Branch<M>| branch.mv == killer && branch.state == State::Open;
    if let Some(branch) = branches.iter_mut().find(is_killer) {
        (branch.doubt, branch.state) = (branch.doubt.min(1.0) * KILLER_DOUBT, State::Favoured);
    }
}

#[inline(always)]
fn filter_slot(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - FILTER.ilog2())) as usize
}
