//! Finding the question that a position poses, by reading its likely questions side by side.
//!
//! A problem has an answer, and the answer matters: the side to move succeeds, and would fail
//! after a pass. The weightiest guess that is shown to be like that is taken to be the question.

use parlour_core::{Meter, Verdict};

use super::frame::Frame;
use super::guess::Guess;
use super::question::Goal;
use super::reading::{Estimate, Proof, Reader, Terms, reader};
use super::trial::{Ruling, Trial, slice};
use crate::{Colour, Go, Move};

const FIRST_SLICE: u64 = 200;

/// Only so many guesses are read.
const MOST_GUESSES: usize = 40;

/// The chances at which a success seems out of the question, more likely than not, and clear.
const HOPELESS: f32 = 0.1;
const LIKELY: f32 = 0.6;
const CLEAR: f32 = 0.8;

/// How much a ko looks like a problem's answer, beside an outright success.
const KO_FIT: f32 = 0.9;

/// The nodes given to a proof for each given to estimates, if the question is inferred or given.
const PROOF_SHARES: [f32; 2] = [0.5, 4.0];

/// A guess is a side issue beside one that is so many times as weighty.
const SIDE_ISSUE: f32 = 1.4;

/// Estimates from fewer nodes than this are too hasty to rule a guess out.
const FAIR_HEARING: f32 = 10_000.0;

/// What was proved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) ruling: Ruling,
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

/// The reading of one guess.
pub(super) struct Inquiry {
    guess: Guess,
    game: Go,
    memory: usize,
    reader: Option<Box<dyn Reader>>,
    /// With the ko threats against the side to move, and with them.
    outlooks: [Outlook; 2],
    trial: Trial,
    pub(super) finding: Option<Finding>,
    /// The nodes spent on estimates, and on the proof.
    nodes: [u64; 2],
    /// Whether each can get no further, for want of memory or of anything left to find.
    is_stuck: [bool; 2],
}

impl Inquiry {
    fn new(game: &Go, guess: Guess, memory: usize) -> Inquiry {
        let outlooks = [Outlook {
            first: Estimate {
                chance: 0.0,
                best: None,
            },
            urgency: 0.0,
        }; 2];
        let (game, trial) = (game.clone(), Trial::new(&[], game.to_move()));
        Inquiry {
            guess,
            game,
            memory,
            reader: None,
            outlooks,
            trial,
            finding: None,
            nodes: [0; 2],
            is_stuck: [false; 2],
        }
    }

    pub(super) fn goal(&self) -> Goal {
        self.guess.goal
    }

    pub(super) fn frame(&self) -> &Frame {
        &self.guess.frame
    }

    pub(super) fn reader(&mut self) -> &mut dyn Reader {
        &mut **self
            .reader
            .get_or_insert_with(|| reader(&self.game, &self.guess.frame, self.memory))
    }

    fn mover(&self) -> Colour {
        self.game.to_move()
    }

    /// The best move so far.
    pub(super) fn best(&mut self) -> Option<Move> {
        let proved = self.trial.success().and_then(|(_, proof)| proof.best);
        let likeliest = self.favourite(self.seems_a_ko());
        proved.or(likeliest).or_else(|| {
            self.reader()
                .instincts(&[])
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
            .is_some_and(|it| it.after_pass.is_some() || it.ruling.proof.winner != self.mover())
    }

    /// How much the fight looks like a problem, from 0 to 1.
    fn fit(&self) -> f32 {
        let mover = self.mover();
        let Some(Finding { ruling, after_pass }) = self.finding.filter(|_| self.is_finished())
        else {
            // The answer to a hard problem looks poor until it is read out, so a low chance is forgiven.
            let forgiven = |chance: f32| (chance + 0.15).min(3.0 * chance + 0.03).min(1.0);
            let fit = |it: Outlook| {
                forgiven(it.first.chance) * ((it.urgency + 0.1) * (it.urgency + 0.1)).min(1.0)
            };
            return fit(self.outlooks[0]).max(KO_FIT * fit(self.outlooks[1]));
        };
        match (ruling.verdict(mover), after_pass) {
            (_, Some(proof)) if proof.winner == mover => 0.01,
            (Verdict::Win, _) => 1.0,
            (Verdict::Draw, _) => KO_FIT,
            _ => 0.03,
        }
    }

    fn credit(&self) -> f32 {
        self.guess.weight * self.fit()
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
        self.guess.weight * (self.fit() + doubt).min(1.0)
    }

    /// Whether it is still open, and may turn out to be the question in the place of `other`.
    fn rivals(&self, other: &Inquiry) -> bool {
        !self.is_finished() && (self.hope() > other.credit() || self.overshadows(other))
    }

    /// Whether `other` is a skirmish for a few stones, inside this fight for the other side's life.
    fn overshadows(&self, other: &Inquiry) -> bool {
        self.frame().defender != other.frame().defender
            && self.guess.weight > SIDE_ISSUE * other.guess.weight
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
            true => drop(slice(meter, nodes * 2, |meter| self.prove(meter))),
            false => self.sound(nodes, meter),
        }
        let used = meter.nodes() - before;
        self.nodes[usize::from(is_proofs_turn)] += used;
        self.is_stuck[usize::from(is_proofs_turn)] = used < nodes / 4;
    }

    fn sound(&mut self, nodes: u64, meter: &mut Meter) {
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
            let first = slice(meter, nodes * share / 8, |meter| {
                self.reader().sound(&[], terms, meter)
            });
            let second = slice(meter, (nodes / 32).max(30), |meter| {
                self.reader().sound(&[Move::Pass], terms, meter)
            });
            self.outlooks[index] = Outlook {
                first,
                urgency: second.chance,
            };
        }
    }

    fn prove(&mut self, meter: &mut Meter) -> Option<()> {
        let mut trial = self.trial.clone();
        trial.advance(self.reader(), meter);
        self.trial = trial;
        let ruling = self.trial.ruling?;
        let has_won = ruling.proof.winner == self.mover();
        let after_pass = has_won
            .then(|| self.reader().read(&[Move::Pass], ruling.terms, meter))
            .flatten();
        self.finding = Some(Finding { ruling, after_pass });
        Some(())
    }
}

/// Reads the guesses, the likelier the longer, until the likeliest is proved. Gives that one.
///
/// If the question `is_explicit`, the first guess is the only one.
pub(super) fn inquire(
    game: &Go,
    mut guesses: Vec<Guess>,
    is_explicit: bool,
    meter: &mut Meter,
) -> Option<Inquiry> {
    guesses.truncate(if is_explicit { 1 } else { MOST_GUESSES });
    let total: f32 = guesses
        .iter()
        .map(|guess| guess.weight * guess.weight)
        .sum();
    let memory = meter.remaining().memory() as f32 * 0.95;
    let begin = |guess: Guess| {
        Inquiry::new(
            game,
            guess.clone(),
            (memory * guess.weight * guess.weight / total) as usize,
        )
    };
    let mut inquiries: Vec<_> = guesses.into_iter().map(begin).collect();
    while meter.poll() {
        let finished = inquiries.iter().filter(|it| it.is_finished());
        let leader = finished.max_by(|a, b| a.credit().total_cmp(&b.credit()));
        let urgency = |it: &Inquiry| {
            (it.hope() * it.hope() * it.hope() * it.hope())
                / (it.nodes[0] + it.nodes[1] + FIRST_SLICE) as f32
        };
        let open = inquiries.iter().enumerate().filter(|(_, it)| {
            it.is_stuck != [true; 2] && leader.map_or(!it.is_finished(), |leader| it.rivals(leader))
        });
        let most_urgent = open.max_by(|a, b| urgency(a.1).total_cmp(&urgency(b.1)));
        let Some((index, _)) = most_urgent else { break };
        inquiries[index].advance(PROOF_SHARES[usize::from(is_explicit)], meter);
    }
    likeliest(inquiries, is_explicit)
}

/// The inquiry with the most credit, counting a third of that of the others that favour the same move.
fn likeliest(mut inquiries: Vec<Inquiry>, is_explicit: bool) -> Option<Inquiry> {
    let votes: Vec<_> = inquiries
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
    let mut chosen = inquiries.swap_remove(index);
    // A proof is not offered as the answer while it may well answer the wrong question.
    let is_rival = |it: &Inquiry| {
        it.rivals(&chosen) && (it.overshadows(&chosen) || it.hope() > 0.5 * chosen.guess.weight)
    };
    if !is_explicit && (!chosen.is_finished() || inquiries.iter().any(is_rival)) {
        chosen.finding = None;
    }
    Some(chosen)
}
