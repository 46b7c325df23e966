//! Choosing among plans by dealing the unseen cards at random and searching.

use parlour_core::{Budget, Game, Meter, Observe, Rng};

use crate::engine::solve::{Action, Deal, End, Search, State};
use crate::{Klondike, Move, View};

const MOST_SAMPLES: usize = 2000;

/// Plans that trail the leader by this many standard errors are dropped.
const MARGIN: f64 = 2.0;
const SAMPLES_BETWEEN_CUTS: usize = 8;

/// The nodes that a trial may use beyond one for each card still to be moved. Wins are harder
/// to find when passes are limited.
const SPARE_NODES: u64 = 20;
const SPARE_NODES_WITH_LIMITED_PASSES: u64 = 300;

/// A plan on trial.
pub(super) struct Candidate {
    /// The actions from the settled state. With none, the plan is to draw.
    pub(super) actions: Vec<Action>,
    /// What its wins are multiplied by: a little under 1 for a plan that commits to more.
    weight: f64,
    /// Whether each sample was won after it.
    results: Vec<bool>,
}

impl Candidate {
    pub(super) fn new(actions: Vec<Action>, weight: f64) -> Candidate {
        Candidate { actions, weight, results: Vec::new() }
    }

    pub(super) fn samples(&self) -> u32 {
        self.results.len() as u32
    }

    pub(super) fn wins(&self) -> u32 {
        self.results.iter().filter(|&&is_won| is_won).count() as u32
    }

    /// The head start lets the weights decide when no sample is won.
    fn score(&self) -> f64 {
        (2.0 + f64::from(self.wins())) * self.weight
    }

    fn trails(&self, leader: &Candidate) -> bool {
        let differences = self.results.iter().zip(&leader.results).filter(|(a, b)| a != b).count();
        leader.score() - self.score() > MARGIN * (1.0 + differences as f64).sqrt()
    }
}

/// Tries every candidate on the same samples, drops those that fall clearly behind, and gives
/// the best.
pub(super) fn race(
    view: &View,
    mut field: Vec<Candidate>,
    rng: &mut Rng,
    budget: &Budget,
) -> Option<Candidate> {
    let rank = |field: &mut Vec<Candidate>| field.sort_by(|a, b| b.score().total_cmp(&a.score()));
    let (mut meter, mut search) = (Meter::new(budget), Search::default());
    for samples in 1..=MOST_SAMPLES {
        if field.len() < 2 || !meter.poll() {
            break;
        }
        let mut sample = Klondike::sample(view, rng);
        let (deal, root) = Deal::settled(&sample, sample.rules);
        for candidate in &mut field {
            let is_won = if candidate.actions.is_empty() {
                sample.play_unchecked(Move::Draw);
                let (deal, drawn) = Deal::settled(&sample, sample.rules);
                trial(&mut search, &deal, drawn, &mut meter)
            } else {
                let mut state = root;
                candidate.actions.iter().for_each(|&action| state.act(&deal, action, |_| ()));
                trial(&mut search, &deal, state, &mut meter)
            };
            candidate.results.push(is_won);
        }
        if samples % SAMPLES_BETWEEN_CUTS == 0 {
            rank(&mut field);
            let leader = field.remove(0);
            field.retain(|other| !other.trails(&leader));
            field.insert(0, leader);
        }
    }
    rank(&mut field);
    field.into_iter().next()
}

/// Whether a short search wins. It sees every card, which a player does not, so it is allowed few
/// wrong turns.
fn trial(search: &mut Search, deal: &Deal, state: State, meter: &mut Meter) -> bool {
    let mut own_meter = Meter::new(&Budget::new());
    let spare = deal.rules.passes().map_or(SPARE_NODES, |_| SPARE_NODES_WITH_LIMITED_PASSES);
    let nodes = spare + u64::from((state.dealt | state.talon).count_ones());
    search.start(deal, state);
    let end = search.run(deal, nodes, usize::MAX, &mut own_meter);
    meter.spend(own_meter.nodes() + 1);
    end == End::Won
}
