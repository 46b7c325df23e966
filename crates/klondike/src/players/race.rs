//! Choosing among plans by dealing the unseen cards at random and searching.

use parlour_core::{Budget, Game, Meter, Observe, Rng};

use crate::solve::{Action, Deal, End, Search, State};
use crate::{Klondike, Move, View};

const MOST_SAMPLES: usize = 1000;

/// Plans that trail the leader by this many standard errors are dropped.
const MARGIN: f64 = 2.0;
const SAMPLES_BETWEEN_CUTS: usize = 8;

/// The nodes that a trial may use beyond one for each card still to be moved.
const SPARE_NODES: u64 = 60;

/// A win that took this many wrong turns counts for half.
const HALVING_NODES: f64 = 8.0;

/// A plan on trial.
pub(super) struct Candidate {
    /// The actions from the settled state. With none, the plan is to draw.
    pub(super) actions: Vec<Action>,
    /// What its marks are multiplied by: a little under 1 for a plan that commits to more.
    weight: f64,
    /// Its mark for each sample, from 0 for no win to 1 for a win with no wrong turn.
    marks: Vec<f64>,
}

impl Candidate {
    pub(super) fn new(actions: Vec<Action>, weight: f64) -> Candidate {
        Candidate { actions, weight, marks: Vec::new() }
    }

    pub(super) fn samples(&self) -> u32 {
        self.marks.len() as u32
    }

    pub(super) fn wins(&self) -> u32 {
        self.marks.iter().filter(|&&mark| mark > 0.0).count() as u32
    }

    /// The head start lets the weights decide when no sample is won.
    fn score(&self) -> f64 {
        (2.0 + self.marks.iter().sum::<f64>()) * self.weight
    }

    fn trails(&self, leader: &Candidate) -> bool {
        let squares = self.marks.iter().zip(&leader.marks).map(|(a, b)| (a - b) * (a - b));
        leader.score() - self.score() > MARGIN * (1.0 + squares.sum::<f64>()).sqrt()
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
            let mark = if candidate.actions.is_empty() {
                sample.play_unchecked(Move::Draw);
                let (deal, drawn) = Deal::settled(&sample, sample.rules);
                trial(&mut search, &deal, drawn, &mut meter)
            } else {
                let mut state = root;
                candidate.actions.iter().for_each(|&action| state.act(&deal, action, |_| ()));
                trial(&mut search, &deal, state, &mut meter)
            };
            candidate.marks.push(mark);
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

/// Marks a sample by a short search. The search sees every card and can take moves back, which
/// a player cannot, so a win counts for less the more of that it needed.
fn trial(search: &mut Search, deal: &Deal, state: State, meter: &mut Meter) -> f64 {
    let mut own_meter = Meter::new(&Budget::new());
    let nodes = SPARE_NODES + u64::from((state.dealt | state.talon).count_ones());
    search.start(deal, state);
    let end = search.run(deal, nodes, usize::MAX, &mut own_meter);
    meter.spend(own_meter.nodes() + 1);
    let wrong_turns = own_meter.nodes() as f64 - search.line().len() as f64;
    if end == End::Won { HALVING_NODES / (HALVING_NODES + wrong_turns) } else { 0.0 }
}
