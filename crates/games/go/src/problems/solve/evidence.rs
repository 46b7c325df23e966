//! What the readings of a position say for each first move, as numbers that can be weighed.

use super::hypothesis::Hypothesis;
use super::infer_goal::best_by;
use crate::problems::first_look::FirstLook;
use crate::problems::frame::Aim;
use crate::problems::local_search::Trial;
use crate::problems::network::log2;
use crate::{Go, Point, PointSet};

/// The first look's likeliest moves are weighed even if no reading favours them.
const SUGGESTIONS: usize = 4;

/// One first move, and the question that it answers.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The move.
    pub point: Point,
    /// Whether the question is proved to be a problem that this move solves.
    pub is_proved: bool,
    /// The moves that are proved to solve it.
    #[cfg_attr(not(feature = "training"), expect(dead_code, reason = "the lab alone reads it"))]
    pub working: Vec<Point>,
    /// Each sign by its name.
    pub signs: Vec<(&'static str, f32)>,
    /// The question's place among the hypotheses.
    pub(super) hypothesis: usize,
}

/// The evidence for each move that some reading or the first look favours.
pub(super) fn gather(game: &Go, hypotheses: &mut [Hypothesis], look: &FirstLook) -> Vec<Evidence> {
    let trials: Vec<_> = hypotheses.iter_mut().map(Hypothesis::trials).collect();
    let readings = Readings { game, hypotheses, trials, look };
    let favoured = readings.hypotheses.iter().filter_map(Hypothesis::best);
    let points: PointSet =
        favoured.chain(look.moves.iter().take(SUGGESTIONS).map(|it| it.0)).collect();
    points.iter().filter_map(|point| readings.evidence(point)).collect()
}

struct Readings<'a> {
    game: &'a Go,
    hypotheses: &'a [Hypothesis],
    /// By hypothesis.
    trials: Vec<Vec<Trial>>,
    look: &'a FirstLook,
}

impl Readings<'_> {
    fn evidence(&self, point: Point) -> Option<Evidence> {
        let favours = |it: &Hypothesis| it.best() == Some(point);
        // A proof counts for more than a guess at a slightly weightier question.
        let merit = |it: &Hypothesis| it.credit() * if it.is_a_problem() { 2.0 } else { 1.0 };
        let own = best_by(self.hypotheses, favours, merit);
        let place = own.or_else(|| best_by(self.hypotheses, |_| true, Hypothesis::credit))?;
        let hypothesis = &self.hypotheses[place];
        let is_proved = own.is_some() && hypothesis.is_a_problem();
        let only_if = |holds: bool| move |(name, sign)| (name, if holds { sign } else { 0.0 });
        let mut signs = self.of_move(point).to_vec();
        signs.extend(self.of_question(place, point).map(only_if(own.is_some())));
        signs.extend(self.of_proof(hypothesis).map(only_if(is_proved)));
        let working = if is_proved { hypothesis.answers.working.clone() } else { Vec::new() };
        Some(Evidence { point, is_proved, working, signs, hypothesis: place })
    }

    /// The mean of a value over the hypotheses, each with the say that it is given.
    fn mean(&self, say: impl Fn(usize) -> f32, value: impl Fn(usize) -> f32) -> f32 {
        let places = || 0..self.hypotheses.len();
        places().map(|at| say(at) * value(at)).sum::<f32>()
            / (places().map(&say).sum::<f32>() + 1e-9)
    }

    fn of_move(&self, point: Point) -> [(&'static str, f32); 9] {
        let (all, prior) = (self.hypotheses, self.look.chance_of(point));
        let by_credit = |at: usize| all[at].credit() * all[at].credit();
        let by_look = |at: usize| (self.look.questions[at] + 0.01) * all[at].fit();
        let vote = |at: usize| f32::from(all[at].best() == Some(point));
        let trial = |at: usize| self.trials[at].iter().find(|it| it.point == point);
        let chance = |at: usize| match all[at].is_a_problem() {
            true => f32::from(all[at].answers.working.contains(&point)),
            false => trial(at).map_or(0.0, |it| it.chance),
        };
        let share = |at: usize| trial(at).map_or(0.0, |it| it.share).max(vote(at) * chance(at));
        let leader = best_by(all, |_| true, Hypothesis::credit);
        [
            ("first look", prior),
            ("log first look", log2(prior + 0.002) / 4.0),
            ("votes by credit", self.mean(by_credit, vote)),
            ("votes by first look", self.mean(by_look, vote)),
            ("vote of the leader", leader.map_or(0.0, vote)),
            ("chance by credit", self.mean(by_credit, chance)),
            ("chance by first look", self.mean(by_look, chance)),
            ("visits", self.mean(by_credit, share)),
            ("log visits", log2(self.mean(by_look, share) + 0.01) / 4.0),
        ]
    }

    fn of_question(&self, place: usize, point: Point) -> [(&'static str, f32); 14] {
        let (all, own) = (self.hypotheses, &self.hypotheses[place]);
        let frame = own.frame();
        let dissenting = || all.iter().filter(|it| it.best() != Some(point));
        let highest = |score: fn(&Hypothesis) -> f32| {
            let most = dissenting().map(score).fold(0.0, f32::max);
            most / (most + own.credit())
        };
        let others = self.trials[place].iter().filter(|it| it.point != point && it.share > 0.02);
        let is_overshadowed = dissenting().any(|it| !it.is_finished() && it.overshadows(own));
        [
            ("favoured", 1.0),
            ("weight", own.candidate.weight / all[0].candidate.weight),
            ("question's first look", self.look.questions[place].sqrt()),
            ("fit", own.fit()),
            ("own chance", own.outlook().first.chance),
            ("second move's chance", others.map(|it| it.chance).fold(0.0, f32::max)),
            ("ko", f32::from(own.seems_a_ko())),
            ("chase", f32::from(matches!(frame.aim, Aim::Chase { .. }))),
            ("way out", f32::from(frame.has_way_out())),
            ("defending", f32::from(frame.defender == self.game.to_move())),
            ("log target", log2(frame.target.len() as f32) / 4.0),
            ("dissenting credit", highest(Hypothesis::credit)),
            ("dissenting hope", highest(Hypothesis::hope)),
            ("overshadowed", f32::from(is_overshadowed)),
        ]
    }

    fn of_proof(&self, own: &Hypothesis) -> [(&'static str, f32); 8] {
        let (answers, frame) = (&own.answers, own.frame());
        let proof = own.finding.map(|it| it.status.proof);
        let zone = proof.map_or(PointSet::new(), |it| it.zone);
        let outside = self.game.empty_points() - frame.region;
        let prior = |point: &Point| self.look.chance_of(*point);
        [
            ("proved", 1.0),
            ("only answer", f32::from(answers.working.len() == 1 && answers.open.is_empty())),
            ("log answers", log2(answers.working.len().max(1) as f32)),
            ("first look of answers", answers.working.iter().map(prior).sum()),
            ("first look of open moves", answers.open.iter().map(|it| prior(&it.0)).sum()),
            ("log proof", log2(proof.map_or(1, |it| it.size.clamp(1, 1000)) as f32) / 8.0),
            (
                "zone at the border",
                f32::from(!(zone & frame.region & outside.neighbours()).is_empty()),
            ),
            (
                "zone's share",
                (zone & frame.region).len() as f32 / (frame.region.len() as f32 + 1.0),
            ),
        ]
    }
}
