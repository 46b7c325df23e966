//! Depth-first proof-number search, on a stack of its own.
//!
//! Each open position keeps its list of moves with their numbers, so coming back to it costs one
//! look-up rather than a move generation and a look-up for each move.

use parlour_core::{Meter, accelerated};

use super::tree::{Answer, Branch, Question, State, bounded};
use crate::limits::has_room;
use crate::table::{Entry, Table, worth_of};

/// A move is searched until it seems this much harder than the next best, to switch less often.
const PATIENCE: f32 = 1.5;

/// What is left of a move's doubt once it has refuted a sibling of its position.
const KILLER_DOUBT: f32 = 0.5;

/// The `basis` of an answer that rests on no repetition.
const NO_REPETITION: usize = usize::MAX;

/// The size of the filter that tells quickly that a position is not on the line.
const FILTER: usize = 1024;

type AnswerTo<Q> = Answer<<Q as Question>::Move, <Q as Question>::Grounds>;

#[derive(Clone, Copy)]
struct Record<M, R> {
    /// The answer's grounds, or those gathered so far.
    grounds: R,
    /// The answer's move or, until then, the reply that refuted the last move.
    best: Option<M>,
    is_proved: Option<bool>,
    /// Where the open moves are shelved. They are gone if `shelving` is not the current one.
    start: u32,
    len: u16,
    shelving: u32,
    worth: u8,
}

impl<M, R: Default> Default for Record<M, R> {
    fn default() -> Record<M, R> {
        let grounds = R::default();
        Record { grounds, best: None, is_proved: None, start: 0, len: 0, shelving: 0, worth: 0 }
    }
}

impl<M: Copy, R: Copy + Default> Entry for Record<M, R> {
    fn worth(&self) -> u8 {
        self.worth
    }
}

impl<M: Copy, R: Copy> Record<M, R> {
    fn answer(&self) -> Option<Answer<M, R>> {
        Some(Answer { is_proved: self.is_proved?, best: self.best, grounds: self.grounds })
    }
}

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

/// Depth-first proof-number search of a [`Question`]. It can be stopped and resumed.
///
/// An answer that rests on a repetition is used only on the line where it holds.
pub struct Prover<Q: Question> {
    question: Q,
    table: Table<Record<Q::Move, Q::Grounds>>,
    shelf: Vec<Branch<Q::Move>>,
    shelving: u32,
    frames: Vec<Frame<Q>>,
    /// The moves of every frame, end to end.
    branches: Vec<Branch<Q::Move>>,
    on_line: Vec<u32>,
    memory: usize,
}

impl<Q: Question> Prover<Q> {
    /// A search that never holds more than `memory` bytes.
    pub fn new(question: Q, memory: usize) -> Prover<Q> {
        Prover {
            question,
            table: Table::new(memory / 2),
            shelf: Vec::new(),
            shelving: 1,
            frames: Vec::new(),
            branches: Vec::new(),
            on_line: vec![0; FILTER],
            memory,
        }
    }

    /// The question.
    pub fn question(&self) -> &Q {
        &self.question
    }

    /// Changes the question, and keeps those answers that `still_holds` accepts.
    pub fn revise(
        &mut self,
        change: impl FnOnce(&mut Q),
        still_holds: impl Fn(&AnswerTo<Q>) -> bool,
    ) {
        change(&mut self.question);
        self.table.retain(|record| record.answer().is_some_and(|answer| still_holds(&answer)));
        self.shelf.clear();
    }

    /// The moves that are not yet refuted in a position that was searched but not answered.
    pub fn open_moves(&self, node: &Q::Node) -> &[Branch<Q::Move>] {
        self.table.get(self.question.key(node)).map_or(&[], |record| self.shelved(record))
    }

    /// Searches until the question is answered, or the meter or the memory runs out.
    pub fn prove(&mut self, node: Q::Node, meter: &mut Meter) -> Option<AnswerTo<Q>> {
        accelerated(
            #[inline(always)]
            || {
                let mut next = (node, Work { to_win: f32::INFINITY, to_refute: f32::INFINITY });
                loop {
                    if !self.has_room() || (!self.frames.is_empty() && !meter.tick()) {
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

    #[inline(always)]
    fn shelved(&self, record: &Record<Q::Move, Q::Grounds>) -> &[Branch<Q::Move>] {
        match record.shelving == self.shelving {
            true => &self.shelf[record.start as usize..][..usize::from(record.len)],
            false => &[],
        }
    }

    /// Answers a position at once, or else gives it a frame. `limit` is for the previous mover.
    #[inline(always)]
    fn enter(&mut self, node: Q::Node, limit: Work, nodes: u64) -> Option<Report<Q>> {
        let key = self.question.key(&node);
        let mut record = self.table.get(key).copied().unwrap_or_default();
        if let Some(answer) = record.answer() {
            return Some(Report::Answered(answer, NO_REPETITION));
        }
        if self.on_line[filter_slot(key)] > 0
            && let Some(ply) = self.frames.iter().rposition(|frame| frame.key == key)
        {
            let grounds = self.question.repetition_grounds(&node);
            return Some(Report::Answered(Answer::new(false, grounds), ply));
        }
        let first = self.branches.len();
        let is_known = !self.shelved(&record).is_empty();
        if is_known {
            let shelved = &self.shelf[record.start as usize..][..usize::from(record.len)];
            self.branches.extend_from_slice(shelved);
        } else if let Some(answer) = self.question.expand(&node, &mut self.branches) {
            self.branches.truncate(first);
            return Some(Report::Answered(answer, NO_REPETITION));
        } else {
            record = Record { worth: record.worth, ..Record::default() };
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
        let (mut least, mut second, mut sum, mut most) =
            (f32::INFINITY, f32::INFINITY, 0.0, 0.0_f32);
        for (index, branch) in self.branches.iter().enumerate().skip(frame.first) {
            if matches!(branch.state, State::Open | State::Favoured) {
                let work = branch.work_to_win();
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
        if let Some(Answer { is_proved, best, grounds }) = answer {
            let (is_proved, worth) = (Some(is_proved), record.worth);
            record = Record { grounds, best, is_proved, worth, ..Record::default() };
        } else {
            self.shelve(first, &mut record);
        }
        self.branches.truncate(first);
        self.table.insert(key, record);
    }

    /// Keeps the open moves from `first` on, where the record's were if that place is still there.
    #[inline(always)]
    fn shelve(&mut self, first: usize, record: &mut Record<Q::Move, Q::Grounds>) {
        let open = self.branches[first..].iter().filter(|branch| branch.state != State::Dismissed);
        let reopen = |&branch: &Branch<Q::Move>| match branch.state {
            State::Barred => Branch { state: State::Open, ..branch },
            _ => branch,
        };
        if record.shelving == self.shelving {
            record.len = 0;
            for (place, branch) in self.shelf[record.start as usize..].iter_mut().zip(open) {
                *place = reopen(branch);
                record.len += 1;
            }
            return;
        }
        let count = self.branches.len() - first;
        if self.shelf.len() + count > self.shelf.capacity() {
            // The old list and the new, twice its size, take three eighths of the memory at most.
            let most = (self.memory / 4 / size_of::<Branch<Q::Move>>()).min(u32::MAX as usize);
            let wanted = (self.shelf.capacity() * 2).max(count * 4);
            if wanted > most || self.shelf.try_reserve_exact(wanted - self.shelf.len()).is_err() {
                self.shelf.clear();
                self.shelving += 1;
            }
        }
        if self.shelf.len() + count <= self.shelf.capacity() && count <= usize::from(u16::MAX) {
            let start = self.shelf.len();
            self.shelf.extend(open.map(reopen));
            let (len, shelving) = ((self.shelf.len() - start) as u16, self.shelving);
            *record = Record { start: start as u32, len, shelving, ..*record };
        }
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
