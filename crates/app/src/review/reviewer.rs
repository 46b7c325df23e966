//! Judging the moves of a game, one at a time.

use std::collections::HashSet;

use parlour_core::{Budget, Error, Query, RankedMove, Ranking, Result, Side, Verdict};
use parlour_kit::NodeId;

use super::judgement::{Judgement, Outlook};
use super::report::Report;
use crate::any::{AnyAnalyser, AnyNode, AnySession, AnyStep};

/// Judges each move of a session's [line](parlour_kit::Session::line). It sees hidden cards.
///
/// It works from the last move to the first, since an ending is the easiest to prove, and what is
/// proved of a position settles the move that led there.
pub struct Reviewer {
    cursor: Box<dyn AnySession>,
    analyser: Box<dyn AnyAnalyser>,
    waiting: Vec<AnyNode>,
    /// From the last move.
    judged: Vec<Judgement>,
}

impl Reviewer {
    /// A reviewer that has judged nothing yet.
    pub fn new(session: &dyn AnySession, analyser: Box<dyn AnyAnalyser>) -> Reviewer {
        let line: HashSet<NodeId> = session.line().into_iter().collect();
        let mut waiting = session.nodes();
        waiting.retain(|node| line.contains(&node.id) && matches!(node.step, AnyStep::Move { .. }));
        Reviewer { cursor: session.fork(), analyser, waiting, judged: Vec::new() }
    }

    /// The number of moves still to judge.
    pub fn remaining(&self) -> usize {
        self.waiting.len()
    }

    /// Judges one more move, within `budget` for each position. A cancelled step judges none.
    ///
    /// # Errors
    /// The analyser fails, or is of another game.
    pub fn step(&mut self, budget: &Budget) -> Result<()> {
        let Some(node) = self.waiting.last().cloned() else {
            return Ok(());
        };
        let judgement = self.judge(&node, budget)?;
        if !budget.is_cancelled() {
            self.waiting.pop();
            self.judged.push(judgement);
        }
        Ok(())
    }

    /// Judges the remaining moves until the budget is cancelled, and calls `progress` after each.
    ///
    /// # Errors
    /// Those of [`step`](Reviewer::step).
    pub fn finish(mut self, budget: &Budget, progress: &mut dyn FnMut()) -> Result<Report> {
        while self.remaining() > 0 && !budget.is_cancelled() {
            self.step(budget)?;
            progress();
        }
        Ok(self.report())
    }

    /// What has been judged so far.
    pub fn report(&self) -> Report {
        let mut moves: Vec<Judgement> = Vec::new();
        for mut judgement in self.judged.iter().rev().cloned() {
            let earlier = moves.last().filter(|it| it.node == judgement.parent);
            if let Some(earlier) = earlier.filter(|it| it.after.is_proved())
                && !judgement.before.is_proved()
            {
                judgement.before = earlier.after.seen_by(earlier.mover == judgement.mover);
                judgement.grade();
            }
            moves.push(judgement);
        }
        let names = Side::BOTH.map(|side| self.cursor.side_name(side));
        Report { sides: names.into_iter().filter(|name| !name.is_empty()).collect(), moves }
    }

    fn judge(&mut self, node: &AnyNode, budget: &Budget) -> Result<Judgement> {
        let (AnyStep::Move { text: mv, side: mover, .. }, Some(parent)) = (&node.step, node.parent)
        else {
            unreachable!("only moves wait to be judged")
        };
        let known = self.proof_after(node.id, *mover, budget)?;
        self.cursor.go_to(parent)?;
        let mut ranking = self.rank(&Query::top(1).and(mv.clone()), budget)?;
        let played = ranking.get(mv).ok_or_else(|| unranked(mv))?;
        let after = known.unwrap_or(Outlook::of(played));
        let is_refuted = after.chance < played.chance;
        if is_refuted && ranking.best() == Some(played) {
            ranking = self.rank(&Query::top(2), budget)?;
        }
        let stands = |ranked: &&RankedMove<String>| !is_refuted || ranked.mv != *mv;
        let best = ranking.moves.iter().find(stands);
        let before = match (Outlook::proved(ranking.verdict), best) {
            (Some(proved), Some(_)) if !is_refuted || best == ranking.best() => proved,
            (_, Some(best)) if best.verdict == Verdict::Win => Outlook::of(best),
            (_, Some(best)) => Outlook { result: Verdict::Unknown, chance: best.chance },
            (_, None) => after,
        };
        let is_settled = before.is_proved() && after.is_proved();
        let mut judgement = Judgement {
            ply: node.ply,
            mv: mv.clone(),
            best: mv.clone(),
            loss: 0.0,
            mark: None,
            proved: false,
            side: self.cursor.side_name(*mover),
            before,
            after,
            line: best.map(|best| best.line.clone()).unwrap_or_default(),
            missed: if is_settled { None } else { self.cursor.missed(mv, budget) },
            node: node.id,
            parent,
            mover: *mover,
        };
        judgement.grade();
        Ok(judgement)
    }

    /// What is proved, for `mover`, of the position after a node.
    fn proof_after(
        &mut self,
        node: NodeId,
        mover: Side,
        budget: &Budget,
    ) -> Result<Option<Outlook>> {
        if let Some(later) = self.judged.last().filter(|later| later.parent == node) {
            return Ok(Some(later.before.seen_by(later.mover == mover)).filter(|it| it.is_proved()));
        }
        self.cursor.go_to(node)?;
        let status = self.cursor.status();
        Ok(match (status.outcome(), status.turn()) {
            // A score that waits for the dead pieces to be agreed is no result yet.
            (Some(_), _) if self.cursor.settlement().is_some() => None,
            (Some(outcome), _) => Outlook::proved(Verdict::of(outcome, mover)),
            (None, turn) => Outlook::proved(self.rank(&Query::top(1), budget)?.verdict)
                .map(|outlook| outlook.seen_by(turn == Some(mover))),
        })
    }

    fn rank(&mut self, query: &Query<String>, budget: &Budget) -> Result<Ranking<String>> {
        self.analyser.analyse(&*self.cursor, query, budget, &mut |_| {})
    }
}

fn unranked(mv: &str) -> Error {
    Error::new(format!("the analyser said nothing of the move {mv}"))
}
