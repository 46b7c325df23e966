//! The reading of one candidate question: estimates first, then a proof, then the other answers.

use std::collections::VecDeque;
use std::sync::Arc;

use parlour_core::{Game, Meter, Verdict};

use crate::problems::candidates::Candidate;
use crate::problems::first_look::FirstLook;
use crate::problems::frame::Frame;
use crate::problems::ko_status::{KoStatus, KoTest};
use crate::problems::local_search::{Estimate, LocalSearch, Proof, Terms, Trial, local_search};
use crate::problems::network::Net;
use crate::{Colour, Go, Move, Point};

pub(super) const FIRST_SLICE: u64 = 200;

/// The chances at which a success seems out of the question, more likely than not, and clear.
const HOPELESS: f32 = 0.1;
const LIKELY: f32 = 0.6;
const CLEAR: f32 = 0.8;

/// How much a ko looks like a problem's answer, beside an outright success.
const KO_FIT: f32 = 0.9;

/// The first moves that may work in a problem as it was meant.
const MOST_ANSWERS: usize = 2;

/// A candidate is a side issue beside one that is so many times as weighty.
const SIDE_ISSUE: f32 = 1.4;

/// Estimates from fewer nodes than this are too hasty to rule a candidate out.
const FAIR_HEARING: f32 = 10_000.0;

/// The proofs start afresh from the estimates when those have grown so many times.
const FRESH_ADVICE: u64 = 4;

/// What was proved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) status: KoStatus,
    /// The result after a pass, on the terms on which the side to move succeeds.
    pub(super) after_pass: Option<Proof>,
}

/// How a fight seems to go, with the ko threats in one side's hands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outlook {
    pub(super) first: Estimate,
    /// The opponent's chance after a pass.
    pub(super) urgency: f32,
}

/// The first moves of a fight in which the side to move succeeds.
#[derive(Clone, Debug, Default)]
pub(super) struct Answers {
    /// Those that are proved to work.
    pub(super) working: Vec<Point>,
    /// Those that are yet to be proved either way, each with the nodes for its next try.
    pub(super) open: VecDeque<(Point, u64)>,
}

pub(super) struct Hypothesis {
    pub(super) candidate: Candidate,
    pub(super) finding: Option<Finding>,
    pub(super) answers: Answers,
    game: Go,
    memory: usize,
    net: Arc<Net>,
    look: Arc<FirstLook>,
    search: Option<Box<dyn LocalSearch>>,
    /// With the ko threats against the side to move, and with them.
    outlooks: [Outlook; 2],
    ko_test: KoTest,
    /// The nodes spent on estimates, and on the proof.
    nodes: [u64; 2],
    /// Whether each can get no further, for want of memory or of anything left to find.
    is_stuck: [bool; 2],
    /// The favourite move and the nodes of the estimates that the proof follows.
    advised: (Option<Move>, u64),
}

impl Hypothesis {
    pub(super) fn new(
        game: &Go,
        candidate: Candidate,
        net: &Arc<Net>,
        look: &Arc<FirstLook>,
        memory: usize,
    ) -> Hypothesis {
        Hypothesis {
            candidate,
            finding: None,
            answers: Answers::default(),
            game: game.clone(),
            memory,
            net: net.clone(),
            look: look.clone(),
            search: None,
            outlooks: Default::default(),
            ko_test: KoTest::new(&[], game.to_move()),
            nodes: [0; 2],
            is_stuck: [false; 2],
            advised: (None, 0),
        }
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.candidate.frame
    }

    pub(super) fn search(&mut self) -> &mut dyn LocalSearch {
        &mut **self.search.get_or_insert_with(|| {
            let (frame, net) = (&self.candidate.frame, self.net.clone());
            let mut search = local_search(&self.game, frame, net, self.memory);
            if !self.look.moves.is_empty() {
                search.suggest(&self.look.moves);
            }
            search
        })
    }

    pub(super) fn mover(&self) -> Colour {
        self.game.to_move()
    }

    /// The nodes spent before the result was known.
    pub(super) fn nodes(&self) -> u64 {
        self.nodes[0] + self.nodes[1]
    }

    /// The best stone so far. Of several that work, it is the one that a player would choose.
    pub(super) fn best(&self) -> Option<Point> {
        let favourite = self.outlook().first.best.and_then(Move::point);
        let appeal = |point: &Point| {
            (self.look.chance_of(*point) + 0.01) * if Some(*point) == favourite { 3.0 } else { 1.0 }
        };
        let working = self.answers.working.iter().rev().copied();
        let proved = self.ko_test.success().and_then(|(_, proof)| proof.best?.point());
        working.max_by(|a, b| appeal(a).total_cmp(&appeal(b))).or(proved).or(favourite)
    }

    /// The outlook on the terms on which the side to move does best.
    pub(super) fn outlook(&self) -> Outlook {
        self.outlooks[usize::from(self.seems_a_ko())]
    }

    /// The first moves that were tried on those terms.
    pub(super) fn trials(&mut self) -> Vec<Trial> {
        let terms = self.terms(self.seems_a_ko());
        self.search.as_mut().map_or(Vec::new(), |search| search.trials(terms))
    }

    pub(super) fn seems_a_ko(&self) -> bool {
        let [outright, by_ko] = self.outlooks.map(|outlook| outlook.first.chance);
        match self.finding.map(|it| it.status.verdict(self.mover())) {
            Some(Verdict::Win) => false,
            Some(Verdict::Draw) => true,
            _ => outright < by_ko.min(LIKELY),
        }
    }

    fn terms(&self, is_ko: bool) -> Terms {
        Terms::with_threats_for(if is_ko { self.mover() } else { self.mover().opponent() })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finding.is_some_and(|it| {
            it.after_pass.is_some() || it.status.verdict(self.mover()) == Verdict::Loss
        })
    }

    /// Whether it is proved that the side to move succeeds, and that a pass fails.
    pub(super) fn is_a_problem(&self) -> bool {
        let after_pass = self.finding.and_then(|it| it.after_pass);
        after_pass.is_some_and(|proof| proof.winner != self.mover())
    }

    pub(super) fn can_advance(&self) -> bool {
        !self.is_finished() && self.is_stuck != [true; 2]
    }

    /// How much the fight looks like a problem, from 0 to 1.
    pub(super) fn fit(&self) -> f32 {
        let Some(Finding { status, .. }) = self.finding.filter(|_| self.is_finished()) else {
            // The answer to a hard problem looks poor until it is read out, so a low chance is forgiven.
            let forgiven = |chance: f32| (chance + 0.15).min(3.0 * chance + 0.03).min(1.0);
            let fit = |it: Outlook| {
                forgiven(it.first.chance) * ((it.urgency + 0.1) * (it.urgency + 0.1)).min(1.0)
            };
            return fit(self.outlooks[0]).max(KO_FIT * fit(self.outlooks[1]));
        };
        let sharpness = if self.answers.working.len() > MOST_ANSWERS { 0.5 } else { 1.0 };
        match status.verdict(self.mover()) {
            Verdict::Loss => 0.03,
            _ if !self.is_a_problem() => 0.01,
            Verdict::Win => sharpness,
            _ => sharpness * KO_FIT,
        }
    }

    pub(super) fn credit(&self) -> f32 {
        self.candidate.weight * self.fit()
    }

    /// The credit that it might yet earn.
    pub(super) fn hope(&self) -> f32 {
        // A way to succeed may turn up late, but a threat is seldom overlooked for long.
        let urgency = self.outlooks[0].urgency.max(self.outlooks[1].urgency);
        let haste = FAIR_HEARING / (FAIR_HEARING + self.nodes[0] as f32);
        let doubt = match self.nodes[0] {
            _ if self.is_finished() => 0.0,
            0 => 1.0,
            _ => (0.25 + 0.5 * haste) * (urgency + 0.2).min(1.0),
        };
        self.candidate.weight * (self.fit() + doubt).min(1.0)
    }

    /// Whether it is still open, and may turn out to be the question in the place of `other`.
    pub(super) fn rivals(&self, other: &Hypothesis) -> bool {
        !self.is_finished() && (self.hope() > other.credit() || self.overshadows(other))
    }

    /// Whether `other` is a skirmish for a few stones, inside this fight for the other side's life.
    pub(super) fn overshadows(&self, other: &Hypothesis) -> bool {
        self.frame().defender != other.frame().defender
            && self.candidate.weight > SIDE_ISSUE * other.candidate.weight
    }

    /// Reads a little further. The proof gets `proof_share` nodes for each of the estimates'.
    pub(super) fn advance(&mut self, proof_share: f32, meter: &mut Meter) {
        // A proof is worth the most effort when it looks within reach, and when only an exhaustive
        // search could still find a way.
        let chance = self.outlooks[0].first.chance.max(self.outlooks[1].first.chance);
        let keenness = match chance {
            CLEAR.. if self.outlook().urgency > CLEAR => 4.0,
            HOPELESS..CLEAR => 0.25,
            _ => 1.0,
        };
        let is_owed = (self.nodes[1] as f32) < self.nodes[0] as f32 * proof_share * keenness;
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
        for (is_ko, share) in [(false, 8 - ko_share), (true, ko_share)] {
            if share > 0 {
                let (terms, search) = (self.terms(is_ko), self.search());
                let first = meter.slice(nodes * share / 8, |it| search.estimate(&[], terms, it));
                let nodes = (nodes / 32).max(30);
                let second = meter.slice(nodes, |it| search.estimate(&[Move::Pass], terms, it));
                self.outlooks[usize::from(is_ko)] = Outlook { first, urgency: second.chance };
            }
        }
    }

    fn prove(&mut self, meter: &mut Meter) -> Option<()> {
        let (favourite, nodes) = (self.outlook().first.best, self.nodes[0]);
        if favourite != self.advised.0 || nodes > FRESH_ADVICE * self.advised.1 {
            self.advised = (favourite, nodes);
            self.search().follow_estimates();
        }
        let mut ko_test = self.ko_test.clone();
        ko_test.advance(self.search(), meter);
        self.ko_test = ko_test;
        self.search().follow_proofs();
        let status = self.ko_test.status?;
        self.finding = Some(Finding { status, after_pass: None });
        if status.proof.winner == self.mover() {
            self.answers.working = status.proof.best.and_then(Move::point).into_iter().collect();
            let after_pass = self.search().prove(&[Move::Pass], status.terms, meter)?;
            self.finding = Some(Finding { status, after_pass: Some(after_pass) });
            self.list_other_moves(after_pass);
        }
        Some(())
    }

    /// Lists the first moves that may work too, the likeliest first.
    fn list_other_moves(&mut self, after_pass: Proof) {
        let mut points = self.frame().region & self.game.empty_points();
        // A move outside the zone of a pass's refutation fails as the pass does.
        if after_pass.winner != self.mover() {
            points = points & after_pass.zone;
        }
        let is_new = |point: &Point| {
            !self.answers.working.contains(point) && self.game.check(Move::Place(*point)).is_ok()
        };
        let mut others: Vec<_> = points.iter().filter(is_new).collect();
        let favourite = self.outlook().first.best.and_then(Move::point);
        let appeal = |point| self.look.chance_of(point) + f32::from(Some(point) == favourite);
        others.sort_by(|&a, &b| appeal(b).total_cmp(&appeal(a)));
        self.answers.open = others.into_iter().map(|point| (point, FIRST_SLICE)).collect();
    }

    /// Reads the next of the open first moves a little further.
    pub(super) fn try_another_answer(&mut self, meter: &mut Meter) {
        let Some((finding, (point, nodes))) = self.finding.zip(self.answers.open.pop_front())
        else {
            return;
        };
        let (line, terms) = ([Move::Place(point)], finding.status.terms);
        match meter.slice(nodes, |meter| self.search().prove(&line, terms, meter)) {
            Some(proof) if proof.winner == self.mover() => self.answers.working.push(point),
            Some(_) => {}
            None => self.answers.open.push_back((point, nodes.saturating_mul(2))),
        }
    }
}
