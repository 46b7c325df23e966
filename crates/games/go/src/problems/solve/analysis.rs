//! The answer to a problem: the result, a line that shows it, and every first move that works.

use std::fmt;

use parlour_core::{Fact, Facts, Game, Meter, Solution, Verdict};
use serde::{Deserialize, Serialize};

use super::infer_goal::{Finding, Hypothesis};
use crate::problems::frame::Aim;
use crate::problems::ko_status::{KoStatus, KoTest};
use crate::problems::local_search::{LocalSearch, Terms};
use crate::problems::question::{Assumptions, runs};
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

/// Completes a hypothesis with what is left of the budget.
pub(super) fn of_start(game: &Go, hypothesis: &mut Hypothesis, meter: &mut Meter) -> Analysis {
    let (best, mut exact) = (hypothesis.best(), hypothesis.finding);
    if let Some(Finding { status, .. }) = &mut exact
        && status.proof.winner != game.to_move()
    {
        // When all moves lose, the one that looked best is the hardest to answer.
        status.proof.best = hypothesis.favourite(true).or(status.proof.best);
    }
    // Of several moves that work, the one that looked best is the one a player would choose.
    if let Some(Finding { status, .. }) = &mut exact
        && status.proof.winner == game.to_move()
        && let Some(mv) = hypothesis.favourite(status.winner.is_none())
        && let Some(proof) = meter.within(&meter.remaining().share(2), |meter| {
            hypothesis.search().prove(&[mv], status.terms, meter)
        })
        && proof.winner == game.to_move()
    {
        status.proof.best = Some(mv);
    }
    let mut analysis = describe(
        game,
        &[],
        hypothesis,
        exact.map(|it| it.status),
        best,
        meter,
    );
    if let Some(Finding { status, after_pass }) =
        exact.filter(|_| analysis.verdict != Verdict::Loss)
    {
        // A move outside the zone of a pass's refutation fails as the pass does.
        let refutation = after_pass.filter(|proof| proof.winner != game.to_move());
        let points =
            hypothesis.frame().region & refutation.map_or(game.size().points(), |it| it.zone);
        let moves = (points & game.empty_points()).iter().map(Move::Place);
        let others = moves.filter(|&mv| Some(mv) != analysis.best && game.check(mv).is_ok());
        let mut open: Vec<_> = others.collect();
        analysis
            .working
            .extend(analysis.best.filter(|&mv| mv != Move::Pass));
        let terms = status.terms;
        let mut nodes = FIRST_SLICE;
        while !open.is_empty() && meter.poll() {
            open.retain(|&mv| {
                let proof = meter.slice(nodes, |meter| {
                    hypothesis.search().prove(&[mv], terms, meter)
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

/// Reads the position `game`, which is reached by `line` from the hypothesis's start.
pub(super) fn of_line(
    game: &Go,
    line: &[Move],
    hypothesis: &mut Hypothesis,
    meter: &mut Meter,
) -> Analysis {
    let mut ko_test = KoTest::new(line, game.to_move());
    let status = ko_test.advance(hypothesis.search(), meter);
    let best = hypothesis.search().policy_moves(line).first().copied();
    describe(game, line, hypothesis, status, best, meter)
}

fn describe(
    game: &Go,
    line: &[Move],
    hypothesis: &mut Hypothesis,
    status: Option<KoStatus>,
    best: Option<Move>,
    meter: &mut Meter,
) -> Analysis {
    let (frame, mover) = (hypothesis.frame(), game.to_move());
    let assumed = Assumptions {
        goal: hypothesis.goal(),
        target: frame.target,
        region: frame.region,
    };
    // Telling seki from life is a second proof, which judging a line can do without.
    let may_be_seki = line.is_empty() && matches!(frame.aim, Aim::Life | Aim::Stones);
    let (defender, search) = (frame.defender, hypothesis.search());
    let (mut detail, mut shown) = (None, Vec::new());
    if let Some(status @ KoStatus { terms, proof, .. }) = status {
        shown = follow(game, line, search, terms, proof.best, meter);
        if status.winner.is_none() {
            detail = Some(Detail::Ko);
        } else if status.winner == Some(defender) && may_be_seki {
            let terms = Terms {
                ko_master: Some(defender.opponent()),
                bars_seki: true,
            };
            let strict = meter.within(&meter.remaining().share(2), |meter| {
                search.prove(line, terms, meter)
            });
            match strict {
                Some(proof) if proof.winner != defender => detail = Some(Detail::Seki),
                // Two eyes are better than a seki, if that is all that the first choice gives.
                Some(strict) if mover == defender && strict.best != proof.best => {
                    let after = [line, proof.best.as_slice()].concat();
                    let chosen = meter.within(&meter.remaining().share(2), |meter| {
                        search.prove(&after, terms, meter)
                    });
                    if chosen.is_some_and(|chosen| chosen.winner != defender) {
                        shown = follow(game, line, search, terms, strict.best, meter);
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
        verdict: status.map_or(Verdict::Unknown, |status| status.verdict(mover)),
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
        is_exhaustive: status.is_some_and(|status| status.verdict(mover) == Verdict::Loss),
        assumed,
        nodes: meter.nodes(),
    }
}

/// The moves of a proof from `first` on, until one side passes or a ko has to be fought.
fn follow(
    game: &Go,
    before: &[Move],
    search: &mut dyn LocalSearch,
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
        next = search
            .prove(&line, terms, meter)
            .and_then(|proof| proof.best);
    }
    line.split_off(before.len())
}
