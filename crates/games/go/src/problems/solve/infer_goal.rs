//! Finding the question that a position poses, by reading its likely questions side by side.
//!
//! A problem has an answer, and the answer matters: the side to move succeeds, and would fail
//! after a pass. The weightiest candidate that is shown to be like that is taken to be the question.

use std::sync::Arc;

use parlour_core::{Meter, Verdict};

use crate::problems::candidates::Candidate;
use crate::problems::frame::Frame;
use crate::problems::ko_status::{KoStatus, KoTest};
use crate::problems::local_search::{Estimate, LocalSearch, Proof, Terms, local_search};
use crate::problems::network::Net;
use crate::problems::question::Goal;
use crate::{Colour, Go, Move};

const FIRST_SLICE: u64 = 200;

/// Only so many candidates are read.
const MOST_GUESSES: usize = 40;

/// The chances at which a success seems out of the question, more likely than not, and clear.
const HOPELESS: f32 = 0.1;
const LIKELY: f32 = 0.6;
const CLEAR: f32 = 0.8;

/// How much a ko looks like a problem's answer, beside an outright success.
const KO_FIT: f32 = 0.9;

/// The nodes given to a proof for each given to estimates, if the question is inferred or given.
const PROOF_SHARES: [f32; 2] = [0.5, 4.0];

/// A candidate is a side issue beside one that is so many times as weighty.
const SIDE_ISSUE: f32 = 1.4;

/// Estimates from fewer nodes than this are too hasty to rule a candidate out.
const FAIR_HEARING: f32 = 10_000.0;

/// What was proved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) status: KoStatus,
    /// The result after a pass, on the terms on which the side to move succeeds.
    pub(super) after_pass: Option<Proof>,
}

/// How a fight seems to go, with the ko threats in one side's hands.
#[derive(Clone, Copy, Debug)]
struct Outlook {
    first: Estimate,
    /// The opponent's chance after a pass.
    urgency: f32,
}

/// The reading of one candidate.
pub(super) struct Hypothesis {
    candidate: Candidate,
    game: Go,
    memory: usize,
    net: Arc<Net>,
    search: Option<Box<dyn LocalSearch>>,
    /// With the ko threats against the side to move, and with them.
    outlooks: [Outlook; 2],
    ko_test: KoTest,
    pub(super) finding: Option<Finding>,
    /// The nodes spent on estimates, and on the proof.
    nodes: [u64; 2],
    /// Whether each can get no further, for want of memory or of anything left to find.
    is_stuck: [bool; 2],
}

impl Hypothesis {
    fn new(game: &Go, candidate: Candidate, net: Arc<Net>, memory: usize) -> Hypothesis {
        let outlooks = [Outlook {
            first: Estimate {
                chance: 0.0,
                best: None,
            },
            urgency: 0.0,
        }; 2];
        let (game, ko_test) = (game.clone(), KoTest::new(&[], game.to_move()));
        Hypothesis {
            candidate,
            game,
            memory,
            net,
            search: None,
            outlooks,
            ko_test,
            finding: None,
            nodes: [0; 2],
            is_stuck: [false; 2],
        }
    }

    pub(super) fn goal(&self) -> Goal {
        self.candidate.goal
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.candidate.frame
    }

    pub(super) fn search(&mut self) -> &mut dyn LocalSearch {
        &mut **self.search.get_or_insert_with(|| {
            local_search(
                &self.game,
                &self.candidate.frame,
                self.net.clone(),
                self.memory,
            )
        })
    }

    fn mover(&self) -> Colour {
        self.game.to_move()
    }

    /// The best move so far.
    pub(super) fn best(&mut self) -> Option<Move> {
        let proved = self.ko_test.success().and_then(|(_, proof)| proof.best);
        let likeliest = self.favourite(self.seems_a_ko());
        proved.or(likeliest).or_else(|| {
            self.search()
                .policy_moves(&[])
                .into_iter()
                .find(|&mv| mv != Move::Pass)
        })
    }

    /// The move that looks best.
    pub(super) fn favourite(&self, is_ko: bool) -> Option<Move> {
        self.outlooks[usize::from(is_ko)].first.best
    }

    fn seems_a_ko(&self) -> bool {
        let [outright, by_ko] = self.outlooks.map(|outlook| outlook.first.chance);
        outright < by_ko.min(LIKELY)
    }

    fn is_finished(&self) -> bool {
        self.finding
            .is_some_and(|it| it.after_pass.is_some() || it.status.proof.winner != self.mover())
    }

    /// How much the fight looks like a problem, from 0 to 1.
    fn fit(&self) -> f32 {
        let mover = self.mover();
        let Some(Finding { status, after_pass }) = self.finding.filter(|_| self.is_finished())
        else {
            // The answer to a hard problem looks poor until it is read out, so a low chance is forgiven.
            let forgiven = |chance: f32| (chance + 0.15).min(3.0 * chance + 0.03).min(1.0);
            let fit = |it: Outlook| {
                forgiven(it.first.chance) * ((it.urgency + 0.1) * (it.urgency + 0.1)).min(1.0)
            };
            return fit(self.outlooks[0]).max(KO_FIT * fit(self.outlooks[1]));
        };
        match (status.verdict(mover), after_pass) {
            (_, Some(proof)) if proof.winner == mover => 0.01,
            (Verdict::Win, _) => 1.0,
            (Verdict::Draw, _) => KO_FIT,
            _ => 0.03,
        }
    }

    fn credit(&self) -> f32 {
        self.candidate.weight * self.fit()
    }

    /// The credit that it might yet earn.
    fn hope(&self) -> f32 {
        // A way to succeed may turn up late, but a threat is seldom overlooked for long.
        let urgency = self.outlooks[0].urgency.max(self.outlooks[1].urgency);
        let haste = FAIR_HEARING / (FAIR_HEARING + self.nodes[0] as f32);
        let doubt = if self.nodes[0] == 0 {
            1.0
        } else {
            (0.25 + 0.5 * haste) * (urgency + 0.2).min(1.0)
        };
        self.candidate.weight * (self.fit() + doubt).min(1.0)
    }

    /// Whether it is still open, and may turn out to be the question in the place of `other`.
    fn rivals(&self, other: &Hypothesis) -> bool {
        !self.is_finished() && (self.hope() > other.credit() || self.overshadows(other))
    }

    /// Whether `other` is a skirmish for a few stones, inside this fight for the other side's life.
    fn overshadows(&self, other: &Hypothesis) -> bool {
        self.frame().defender != other.frame().defender
            && self.candidate.weight > SIDE_ISSUE * other.candidate.weight
    }

    fn advance(&mut self, proof_share: f32, meter: &mut Meter) {
        // A proof is worth the most effort when it looks within reach, and when only an exhaustive
        // search could still find a way.
        let chance = self.outlooks[0]
            .first
            .chance
            .max(self.outlooks[1].first.chance);
        let is_clear = !(HOPELESS..CLEAR).contains(&chance);
        let proof_share = proof_share * if is_clear { 1.0 } else { 0.25 };
        let is_owed = (self.nodes[1] as f32) < self.nodes[0] as f32 * proof_share;
        let is_proofs_turn = self.is_stuck[0] || (is_owed && !self.is_stuck[1]);
        let (before, spent) = (meter.nodes(), self.nodes[usize::from(is_proofs_turn)]);
        let nodes = FIRST_SLICE.max(spent / 4);
        match is_proofs_turn {
            true => drop(meter.slice(nodes * 2, |meter| self.prove(meter))),
            false => self.estimate(nodes, meter),
        }
        let used = meter.nodes() - before;
        self.nodes[usize::from(is_proofs_turn)] += used;
        self.is_stuck[usize::from(is_proofs_turn)] = used < nodes / 4;
    }

    fn estimate(&mut self, nodes: u64, meter: &mut Meter) {
        // Until some way to succeed is in sight, the easier search is the likelier to find one.
        let [outright, by_ko] = self.outlooks.map(|outlook| outlook.first.chance);
        let ko_share = match () {
            () if outright > CLEAR => 0,
            () if by_ko < LIKELY => 6,
            () => 3,
        };
        for (index, master, share) in [
            (0, self.mover().opponent(), 8 - ko_share),
            (1, self.mover(), ko_share),
        ] {
            if share == 0 {
                break;
            }
            let terms = Terms {
                ko_master: Some(master),
                bars_seki: false,
            };
            let first = meter.slice(nodes * share / 8, |meter| {
                self.search().estimate(&[], terms, meter)
            });
            let second = meter.slice((nodes / 32).max(30), |meter| {
                self.search().estimate(&[Move::Pass], terms, meter)
            });
            self.outlooks[index] = Outlook {
                first,
                urgency: second.chance,
            };
        }
    }

    fn prove(&mut self, meter: &mut Meter) -> Option<()> {
        let mut ko_test = self.ko_test.clone();
        ko_test.advance(self.search(), meter);
        self.ko_test = ko_test;
        let status = self.ko_test.status?;
        let has_won = status.proof.winner == self.mover();
        let after_pass = has_won
            .then(|| self.search().prove(&[Move::Pass], status.terms, meter))
            .flatten();
        self.finding = Some(Finding { status, after_pass });
        Some(())
    }
}

/// Reads the candidates, the likelier the longer, until the likeliest is proved. Gives that one.
///
/// If the question `is_explicit`, the first candidate is the only one.
pub(super) fn infer_goal(
    game: &Go,
    mut candidates: Vec<Candidate>,
    net: &Arc<Net>,
    is_explicit: bool,
    meter: &mut Meter,
) -> Option<Hypothesis> {
    candidates.truncate(if is_explicit { 1 } else { MOST_GUESSES });
    let total: f32 = candidates
        .iter()
        .map(|candidate| candidate.weight * candidate.weight)
        .sum();
    let memory = meter.remaining().memory() as f32 * 0.95;
    let begin = |candidate: Candidate| {
        Hypothesis::new(
            game,
            candidate.clone(),
            net.clone(),
            (memory * candidate.weight * candidate.weight / total) as usize,
        )
    };
    let mut hypotheses: Vec<_> = candidates.into_iter().map(begin).collect();
    while meter.poll() {
        let finished = hypotheses.iter().filter(|it| it.is_finished());
        let leader = finished.max_by(|a, b| a.credit().total_cmp(&b.credit()));
        let urgency = |it: &Hypothesis| {
            (it.hope() * it.hope() * it.hope() * it.hope())
                / (it.nodes[0] + it.nodes[1] + FIRST_SLICE) as f32
        };
        let open = hypotheses.iter().enumerate().filter(|(_, it)| {
            it.is_stuck != [true; 2] && leader.map_or(!it.is_finished(), |leader| it.rivals(leader))
        });
        let most_urgent = open.max_by(|a, b| urgency(a.1).total_cmp(&urgency(b.1)));
        let Some((index, _)) = most_urgent else { break };
        hypotheses[index].advance(PROOF_SHARES[usize::from(is_explicit)], meter);
    }
    likeliest(hypotheses, is_explicit)
}

/// The hypothesis with the most credit, counting a third of that of the others that favour the same move.
fn likeliest(mut hypotheses: Vec<Hypothesis>, is_explicit: bool) -> Option<Hypothesis> {
    let votes: Vec<_> = hypotheses
        .iter()
        .map(|it| (it.favourite(it.seems_a_ko()), it.credit()))
        .collect();
    let support = |&index: &usize| {
        let (mv, credit) = votes[index];
        votes
            .iter()
            .filter(|vote| vote.0 == mv)
            .fold(credit * 2.0, |sum, vote| sum + vote.1)
    };
    let index = (0..votes.len())
        .rev()
        .max_by(|a, b| support(a).total_cmp(&support(b)))?;
    let mut chosen = hypotheses.swap_remove(index);
    // A proof is not offered as the answer while it may well answer the wrong question.
    let is_rival = |it: &Hypothesis| {
        it.rivals(&chosen) && (it.overshadows(&chosen) || it.hope() > 0.5 * chosen.candidate.weight)
    };
    if !is_explicit && (!chosen.is_finished() || hypotheses.iter().any(is_rival)) {
        chosen.finding = None;
    }
    Some(chosen)
}
