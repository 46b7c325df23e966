//! A proof that can be stopped, resumed and shared among threads.

use std::sync::Mutex;

use parlour_core::{Meter, locked};

use super::engine::{AnswerTo, Reader};
use super::store::Store;
use super::team::{Seat, Teammate};
use super::tree::{Branch, Question};

/// Depth-first proof-number search of a [`Question`]. It can be stopped and resumed.
///
/// An answer that rests on a repetition is used only on the line where it holds.
pub struct Prover<Q: Question> {
    question: Q,
    store: Mutex<Store<Q::Move, Q::Grounds>>,
    memory: usize,
}

impl<Q: Question> Prover<Q> {
    /// A search that never holds more than `memory` bytes.
    pub fn new(question: Q, memory: usize) -> Prover<Q> {
        Prover { question, store: Mutex::new(Store::new(memory)), memory }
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
        locked(&self.store).retain(still_holds);
    }

    /// What is known of a position, with no search.
    pub fn recall(&self, node: &Q::Node) -> Option<AnswerTo<Q>> {
        locked(&self.store).recall(self.question.key(node)).0.answer()
    }

    /// The moves that are not yet refuted in a position that was searched but not answered.
    pub fn open_moves(&self, node: &Q::Node) -> Vec<Branch<Q::Move>> {
        locked(&self.store).recall(self.question.key(node)).1.to_vec()
    }

    /// Searches on one thread, until the question is answered or the meter or the memory runs out.
    pub fn prove(&mut self, node: Q::Node, meter: &mut Meter) -> Option<AnswerTo<Q>> {
        Reader::new(&mut self.question, &self.store, None, self.memory).read(node, meter)
    }

    /// [`prove`](Prover::prove) on the threads of the meter's budget.
    ///
    /// They share all that they find, and each shuns the moves that the others are searching. They
    /// take turns at the table, so they gain only where [`Question::expand`] takes microseconds.
    pub fn prove_on_threads(&mut self, node: Q::Node, meter: &mut Meter) -> Option<AnswerTo<Q>>
    where
        Q: Clone + Sync,
        Q::Node: Clone + Sync,
        Q::Move: Send,
        Q::Grounds: Send,
    {
        let threads = meter.remaining().threads();
        if threads == 1 || self.recall(&node).is_some() {
            return self.prove(node, meter);
        }
        let seats: Vec<_> = (0..threads).map(|_| Seat::new()).collect();
        let answers = meter.on_threads(|thread, meter| {
            let (mut question, team) = (self.question.clone(), Teammate { seats: &seats, thread });
            let mut reader =
                Reader::new(&mut question, &self.store, Some(team), self.memory / threads);
            loop {
                let answer = reader.read(node.clone(), meter);
                if answer.is_some() || !team.take_overtaken() {
                    return answer;
                }
            }
        });
        answers.into_iter().flatten().next()
    }
}
