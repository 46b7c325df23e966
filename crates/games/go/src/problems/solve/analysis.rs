//! The answer to a problem: the result, a line that shows it, and every first move that works.

use std::fmt;

use parlour_core::{Fact, Facts, Game, Meter, Solution, Verdict};
use serde::{Deserialize, Serialize};

use super::hypothesis::Hypothesis;
use super::main_line::MainLine;
use crate::problems::frame::Aim;
use crate::problems::ko_status::{KoStatus, KoTest};
use crate::problems::local_search::{LocalSearch, Terms};
use crate::problems::question::{Assumptions, runs};
use crate::{Colour, Go, Move};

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

/// What it would take to reach a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Need {
    /// Nothing was proved within the budget.
    Search,
    /// The question is in doubt. A goal and a target settle it.
    Question,
}

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Need::Search => "more search",
            Need::Question => "a goal and a target",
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
    /// Why there is no verdict, if there is none.
    pub needs: Option<Need>,
    /// In millionths.
    confidence: u32,
}

const MILLION: f64 = 1e6;

impl Analysis {
    /// The chance, from 0 to 1, that [`assumed`](Analysis::assumed) is the question meant. It is 1
    /// if the goal and the target were given.
    pub fn confidence(&self) -> f64 {
        f64::from(self.confidence) / MILLION
    }

    pub(super) fn with_confidence(self, confidence: f32) -> Analysis {
        Analysis { confidence: (f64::from(confidence) * MILLION) as u32, ..self }
    }

    /// The same move, with no claim about it.
    pub(super) fn withheld(self) -> Analysis {
        Analysis {
            verdict: Verdict::Unknown,
            detail: None,
            line: Vec::new(),
            working: Vec::new(),
            is_exhaustive: false,
            needs: self.needs.or(Some(Need::Question)),
            ..self
        }
    }
}

impl From<Analysis> for Solution<Move> {
    fn from(analysis: Analysis) -> Solution<Move> {
        let Assumptions { goal, target, region } = analysis.assumed;
        let assumed = Facts::new()
            .with("goal", goal.to_string())
            .with("target", target.iter().map(String::from).collect::<Vec<_>>())
            .with("region", runs(region));
        let confidence = Fact::share(analysis.confidence());
        let mut solution = Solution::new(analysis.verdict, analysis.line, analysis.nodes);
        solution.best = analysis.best;
        solution.facts = facts(analysis.detail, analysis.working, assumed.into())
            .with("confidence", confidence)
            .with("needs", analysis.needs.map(|need| need.to_string()));
        solution
    }
}

fn facts(detail: Option<Detail>, working: Vec<Move>, assumed: Fact) -> Facts {
    Facts::new()
        .with("detail", detail.map(|detail| detail.to_string()))
        .with("working", working.into_iter().map(String::from).collect::<Vec<_>>())
        .with("assumed", assumed)
}

/// The answer where there is no question.
pub(super) fn unposed(game: &Go) -> Solution<Move> {
    let mut solution = Solution::new(Verdict::Unknown, Vec::new(), 0);
    solution.best = game.check(Move::Pass).is_ok().then_some(Move::Pass);
    solution.facts = facts(None, Vec::new(), Fact::Nothing)
        .with("confidence", Fact::share(0.0))
        .with("needs", Need::Question.to_string());
    solution
}

/// Describes a hypothesis whose best move is `best`, with what is left of the budget.
pub(super) fn of_start(
    game: &Go,
    hypothesis: &mut Hypothesis,
    best: Option<Move>,
    meter: &mut Meter,
) -> Analysis {
    let mut status = hypothesis.finding.map(|it| it.status);
    if let Some(status) = &mut status {
        status.proof.best = hypothesis.best().map(Move::Place).or(status.proof.best);
        if status.proof.winner == game.to_move() && hypothesis.answers.working.is_empty() {
            status.proof.best = None;
        }
    }
    let mut analysis = describe(game, &[], hypothesis, status, best, meter);
    if matches!(analysis.verdict, Verdict::Win | Verdict::Draw) {
        let first = analysis.line.first().copied();
        let others = hypothesis.answers.working.iter().copied().map(Move::Place);
        analysis.working =
            first.into_iter().chain(others.filter(|&mv| Some(mv) != first)).collect();
        analysis.is_exhaustive = hypothesis.is_finished() && hypothesis.answers.open.is_empty();
    }
    analysis
}

/// Reads the position `game`, which is reached by `line` from the hypothesis's start.
pub(super) fn of_line(
    game: &Go,
    line: &[Move],
    hypothesis: &mut Hypothesis,
    meter: &mut Meter,
) -> Analysis {
    let status = KoTest::new(line, game.to_move()).advance(hypothesis.search(), meter);
    describe(game, line, hypothesis, status, None, meter)
}

fn describe(
    game: &Go,
    line: &[Move],
    hypothesis: &mut Hypothesis,
    mut status: Option<KoStatus>,
    best: Option<Move>,
    meter: &mut Meter,
) -> Analysis {
    let (frame, mover) = (hypothesis.frame(), game.to_move());
    let (goal, target, region) = (hypothesis.candidate.goal, frame.target, frame.region);
    // Telling seki from life is a second proof, which judging a line can do without.
    let may_be_seki = line.is_empty() && matches!(frame.aim, Aim::Life | Aim::Stones);
    let (defender, search) = (frame.defender, hypothesis.search());
    let (mut detail, mut shown) = (None, Vec::new());
    if let Some(status) = &mut status {
        let mut has_eyes = false;
        if status.winner.is_none() {
            detail = Some(Detail::Ko);
        } else if status.winner == Some(defender) && may_be_seki {
            let share = meter.remaining().share(2);
            let eyes =
                meter.within(&share, |meter| seek_eyes(status, defender, mover, search, meter));
            (detail, has_eyes) =
                ((eyes == Some(false)).then_some(Detail::Seki), eyes == Some(true));
        }
        let KoStatus { terms, proof, .. } = *status;
        let is_standoff =
            detail.is_some() || (proof.winner == defender && may_be_seki && !has_eyes);
        let mut main_line =
            MainLine { search: &mut *search, terms, winner: proof.winner, is_standoff };
        shown = main_line.follow(game, line, proof.best, meter);
    }
    // Where the fight is plainly over, all that is left is to take the target off.
    let liberties = (target.neighbours() & region).iter().filter(|_| mover != defender);
    let stones = search.policy_moves(line).into_iter().filter(|&mv| mv != Move::Pass);
    let last_resorts = stones.chain(liberties.map(Move::Place)).chain([Move::Pass]);
    let mut moves = shown.first().copied().into_iter().chain(best).chain(last_resorts);
    let verdict = status.map_or(Verdict::Unknown, |status| status.verdict(mover));
    // A proved success that needs no move is not put at risk by one.
    let is_settled = verdict == Verdict::Win && shown.is_empty() && mover == defender;
    Analysis {
        verdict,
        detail,
        best: moves.find(|&mv| game.check(mv).is_ok() && (!is_settled || mv == Move::Pass)),
        line: shown,
        working: Vec::new(),
        is_exhaustive: verdict == Verdict::Loss,
        assumed: Assumptions { goal, target, region },
        nodes: meter.nodes(),
        needs: status.is_none().then_some(Need::Search),
        confidence: MILLION as u32,
    }
}

/// Whether a defender that lives can do better than seki. If so, `status` becomes that proof, and
/// keeps its first move if that will do.
fn seek_eyes(
    status: &mut KoStatus,
    defender: Colour,
    mover: Colour,
    search: &mut dyn LocalSearch,
    meter: &mut Meter,
) -> Option<bool> {
    let terms = Terms { bars_seki: true, ..Terms::with_threats_for(defender.opponent()) };
    let first = status.proof.best.filter(|&mv| mv != Move::Pass);
    if mover == defender
        && let Some(mv) = first
        && search.prove(&[mv], terms, meter)?.winner == defender
    {
        status.terms = terms;
        return Some(true);
    }
    let strict = search.prove(&[], terms, meter)?;
    if strict.winner == defender {
        status.terms = terms;
        status.proof.best = if mover == defender { strict.best } else { first };
    }
    Some(strict.winner == defender)
}
