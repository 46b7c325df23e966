//! The answer to a problem: the result, a line that shows it, and every first move that works.

use std::fmt;

use parlour_core::{Fact, Facts, Game, Meter, Solution, Verdict};
use serde::{Deserialize, Serialize};

use super::frame::Aim;
use super::inquiry::{Finding, Inquiry};
use super::question::{Assumptions, runs};
use super::reading::{Reader, Terms};
use super::trial::{Ruling, Trial, halfway, slice};
use crate::{Go, Move};

const LONGEST_LINE: usize = 400;
const FIRST_SLICE: u64 = 500;

/// What qualifies a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Detail {
    /// The side with more ko threats wins.
    Ko,
    /// The defender lives, but only in seki.
    Seki,
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Detail::Ko => "ko",
            Detail::Seki => "seki",
        })
    }
}

/// What a [`GoSolver`](super::GoSolver) found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The result for the side to move. A win or a loss is unconditional, and a ko is a draw.
    pub verdict: Verdict,
    /// Whether it is a ko or a seki.
    pub detail: Option<Detail>,
    /// The best move, or the most promising if nothing was proved.
    pub best: Option<Move>,
    /// Legal moves that show the result, as far as it is plain or a ko is to be fought.
    pub line: Vec<Move>,
    /// The first moves in the region that were proved to get the result, unless it is a loss.
    pub working: Vec<Move>,
    /// Whether every other first move in the region was proved to do worse.
    pub is_exhaustive: bool,
    /// The question that was answered.
    pub assumed: Assumptions,
    /// The positions looked at.
    pub nodes: u64,
}

impl From<Analysis> for Solution<Move> {
    fn from(analysis: Analysis) -> Solution<Move> {
        let Assumptions {
            goal,
            target,
            region,
        } = analysis.assumed;
        let assumed = Facts::new()
            .with("goal", goal.to_string())
            .with(
                "target",
                target.iter().map(String::from).collect::<Vec<_>>(),
            )
            .with("region", runs(region));
        let mut solution = Solution::new(analysis.verdict, analysis.line, analysis.nodes);
        solution.best = analysis.best;
        solution.facts = facts(analysis.detail, analysis.working, assumed.into());
        solution
    }
}

fn facts(detail: Option<Detail>, working: Vec<Move>, assumed: Fact) -> Facts {
    Facts::new()
        .with("detail", detail.map(|detail| detail.to_string()))
        .with(
            "working",
            working.into_iter().map(String::from).collect::<Vec<_>>(),
        )
        .with("assumed", assumed)
}

/// The answer where there is no question.
pub(super) fn unposed(game: &Go) -> Solution<Move> {
    let mut solution = Solution::new(Verdict::Unknown, Vec::new(), 0);
    solution.best = game.check(Move::Pass).is_ok().then_some(Move::Pass);
    solution.facts = facts(None, Vec::new(), Fact::Nothing);
    solution
}

/// Completes an inquiry with what is left of the budget.
pub(super) fn of_start(game: &Go, inquiry: &mut Inquiry, meter: &mut Meter) -> Analysis {
    let (best, mut exact) = (inquiry.best(), inquiry.finding);
    if let Some(Finding { ruling, .. }) = &mut exact
        && ruling.proof.winner != game.to_move()
    {
        // When all moves lose, the one that looked best is the hardest to answer.
        ruling.proof.best = inquiry.favourite(true).or(ruling.proof.best);
    }
    // Of several moves that work, the one that looked best is the one a player would choose.
    if let Some(Finding { ruling, .. }) = &mut exact
        && ruling.proof.winner == game.to_move()
        && let Some(mv) = inquiry.favourite(ruling.winner.is_none())
        && let Some(proof) = halfway(meter, |meter| {
            inquiry.reader().read(&[mv], ruling.terms, meter)
        })
        && proof.winner == game.to_move()
    {
        ruling.proof.best = Some(mv);
    }
    let mut analysis = describe(game, &[], inquiry, exact.map(|it| it.ruling), best, meter);
    if let Some(Finding { ruling, after_pass }) =
        exact.filter(|_| analysis.verdict != Verdict::Loss)
    {
        // A move outside the zone of a pass's refutation fails as the pass does.
        let refutation = after_pass.filter(|proof| proof.winner != game.to_move());
        let points = inquiry.frame().region & refutation.map_or(game.size().points(), |it| it.zone);
        let moves = (points & game.empty_points()).iter().map(Move::Place);
        let others = moves.filter(|&mv| Some(mv) != analysis.best && game.check(mv).is_ok());
        let mut open: Vec<_> = others.collect();
        analysis
            .working
            .extend(analysis.best.filter(|&mv| mv != Move::Pass));
        let terms = ruling.terms;
        let mut nodes = FIRST_SLICE;
        while !open.is_empty() && meter.poll() {
            open.retain(|&mv| {
                let proof = slice(meter, nodes, |meter| {
                    inquiry.reader().read(&[mv], terms, meter)
                });
                analysis
                    .working
                    .extend(proof.filter(|it| it.winner == game.to_move()).map(|_| mv));
                proof.is_none()
            });
            nodes = nodes.saturating_mul(2);
        }
        analysis.is_exhaustive = open.is_empty();
    }
    analysis.nodes = meter.nodes();
    analysis
}

/// Reads the position `game`, which is reached by `line` from the inquiry's start.
pub(super) fn of_line(
    game: &Go,
    line: &[Move],
    inquiry: &mut Inquiry,
    meter: &mut Meter,
) -> Analysis {
    let mut trial = Trial::new(line, game.to_move());
    let ruling = trial.advance(inquiry.reader(), meter);
    let best = inquiry.reader().instincts(line).first().copied();
    describe(game, line, inquiry, ruling, best, meter)
}

fn describe(
    game: &Go,
    line: &[Move],
    inquiry: &mut Inquiry,
    ruling: Option<Ruling>,
    best: Option<Move>,
    meter: &mut Meter,
) -> Analysis {
    let (frame, mover) = (inquiry.frame(), game.to_move());
    let assumed = Assumptions {
        goal: inquiry.goal(),
        target: frame.target,
        region: frame.region,
    };
    // Telling seki from life is a second proof, which judging a line can do without.
    let may_be_seki = line.is_empty() && matches!(frame.aim, Aim::Life | Aim::Stones);
    let (defender, reader) = (frame.defender, inquiry.reader());
    let (mut detail, mut shown) = (None, Vec::new());
    if let Some(ruling @ Ruling { terms, proof, .. }) = ruling {
        shown = follow(game, line, reader, terms, proof.best, meter);
        if ruling.winner.is_none() {
            detail = Some(Detail::Ko);
        } else if ruling.winner == Some(defender) && may_be_seki {
            let terms = Terms {
                ko_master: Some(defender.opponent()),
                bars_seki: true,
            };
            let strict = halfway(meter, |meter| reader.read(line, terms, meter));
            match strict {
                Some(proof) if proof.winner != defender => detail = Some(Detail::Seki),
                // Two eyes are better than a seki, if that is all that the first choice gives.
                Some(strict) if mover == defender && strict.best != proof.best => {
                    let after = [line, proof.best.as_slice()].concat();
                    let chosen = halfway(meter, |meter| reader.read(&after, terms, meter));
                    if chosen.is_some_and(|chosen| chosen.winner != defender) {
                        shown = follow(game, line, reader, terms, strict.best, meter);
                    }
                }
                _ => {}
            }
        }
    }
    // Where the fight is plainly over, all that is left is to take the target off.
    let liberties = (assumed.target.neighbours() & assumed.region)
        .iter()
        .filter(|_| mover != defender);
    let last_resorts = liberties.map(Move::Place).chain([Move::Pass]);
    let is_legal = |mv: &Move| game.check(*mv).is_ok();
    Analysis {
        verdict: ruling.map_or(Verdict::Unknown, |ruling| ruling.verdict(mover)),
        detail,
        best: shown
            .first()
            .copied()
            .into_iter()
            .chain(best)
            .chain(last_resorts)
            .find(is_legal),
        line: shown,
        working: Vec::new(),
        is_exhaustive: ruling.is_some_and(|ruling| ruling.verdict(mover) == Verdict::Loss),
        assumed,
        nodes: meter.nodes(),
    }
}

/// The moves of a proof from `first` on, until one side passes or a ko has to be fought.
fn follow(
    game: &Go,
    before: &[Move],
    reader: &mut dyn Reader,
    terms: Terms,
    first: Option<Move>,
    meter: &mut Meter,
) -> Vec<Move> {
    let (mut game, mut line, mut next) = (game.clone(), before.to_vec(), first);
    while let Some(mv @ Move::Place(_)) = next
        && line.len() < LONGEST_LINE
        && game.play(mv).is_ok()
    {
        line.push(mv);
        next = reader
            .read(&line, terms, meter)
            .and_then(|proof| proof.best);
    }
    line.split_off(before.len())
}
