//! Monte Carlo tree search that takes its priors and values from the caller.

mod tree;
mod visits;

use parlour_core::encode::{Spaces, check_playable};
use parlour_core::{Budget, Encode, Error, Meter, Place, Result, Rng};

use tree::{Leaf, Stop, Tree};
pub use visits::{MoveVisits, Visits};

const SIMULATIONS: u64 = 800;
const EXPLORATION: f32 = 1.5;
const BATCH: usize = 8;

/// Positions that wait for priors and values, one after another in each array.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaves<'a> {
    /// How many there are.
    pub count: usize,
    /// Their [observations](Encode::write_observation).
    pub observations: &'a [f32],
    /// Their [masks](Encode::write_mask).
    pub masks: &'a [bool],
    /// Whether they are the positions being searched, to whose priors self-play adds noise.
    pub are_roots: bool,
}

/// Monte Carlo tree search of several positions at once, guided by the caller's priors and values
/// as in AlphaZero. It sees only the views: each simulation plays a new sample.
///
/// It calls nothing, so a network may run anywhere: take the [leaves](GuidedSearch::leaves) and
/// [answer](GuidedSearch::answer) them until there are none, or let [`run`](GuidedSearch::run) loop.
///
/// ```
/// use parlour_core::Budget;
/// use parlour_search::GuidedSearch;
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../core/tests/core/nim.rs")); }
/// # use nim::*;
///
/// // A network that knows nothing: every action is as likely, and every position even.
/// let search = GuidedSearch::<Nim>::new([nim(5), nim(7)], &Budget::new(), 0)?;
/// let found = search.run(|_leaves, priors, values| {
///     priors.fill(1.0);
///     values.fill(0.0);
///     Ok(())
/// })?;
/// let best: Vec<_> = found.iter().filter_map(|visits| Some(visits.best()?.mv)).collect();
/// assert_eq!(best, [1, 3]);
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct GuidedSearch<G: Encode> {
    trees: Vec<(Tree<G>, Meter)>,
    spaces: Spaces,
    exploration: f32,
    batch: usize,
    are_roots_answered: bool,
    /// Each leaf with the index of its tree.
    waiting: Vec<(usize, Leaf)>,
    observations: Vec<f32>,
    masks: Vec<bool>,
}

impl<G: Encode> GuidedSearch<G> {
    /// A search of each view. The budget's nodes are the simulations for each, and are 800 if it
    /// limits neither nodes nor time. Its memory is shared among them, and it uses one thread.
    ///
    /// # Errors
    /// There is no view, a game is over, or the games differ in their spaces.
    pub fn new(
        views: impl IntoIterator<Item = G::View>,
        budget: &Budget,
        seed: u64,
    ) -> Result<GuidedSearch<G>> {
        let views: Vec<_> = views.into_iter().collect();
        let sample = |view| G::sample(view, &mut Rng::new(seed));
        let no_view = || Error::new("there is no position to search");
        let spaces = sample(views.first().ok_or_else(no_view)?).spaces();
        for (index, view) in views.iter().enumerate() {
            let place = || Place::Part(format!("position {}", index + 1));
            check_playable(&sample(view), spaces).map_err(|it| it.at(place()))?;
        }
        let budget = budget.or_nodes(SIMULATIONS).capped(u32::MAX.into());
        let bytes = budget.memory() / views.len();
        let plant = |(view, index)| {
            let tree = Tree::new(view, bytes, Rng::stream(seed, index));
            (tree, Meter::new(&budget))
        };
        Ok(GuidedSearch {
            trees: views.into_iter().zip(0..).map(plant).collect(),
            spaces,
            exploration: EXPLORATION,
            batch: BATCH,
            are_roots_answered: false,
            waiting: Vec::new(),
            observations: Vec::new(),
            masks: Vec::new(),
        })
    }

    /// Sets the weight of the priors against the values found. The default is 1.5.
    #[must_use]
    pub fn with_exploration(mut self, exploration: f32) -> GuidedSearch<G> {
        self.exploration = exploration;
        self
    }

    /// Gathers up to so many leaves at a time, or one from each position if that is more. The
    /// default is 8. Several from one position are each chosen without the others' values.
    #[must_use]
    pub fn with_batch(mut self, leaves: usize) -> GuidedSearch<G> {
        self.batch = leaves;
        self
    }

    /// The spaces of each position.
    pub fn spaces(&self) -> Spaces {
        self.spaces
    }

    /// The positions to [answer](GuidedSearch::answer) next, or `None` once the budget is spent.
    ///
    /// The roots come first, even on a spent budget. There may be no leaves in a round whose
    /// simulations all reached the end of a game.
    pub fn leaves(&mut self) -> Option<Leaves<'_>> {
        if self.waiting.is_empty() && !self.gather() {
            return None;
        }
        Some(Leaves {
            count: self.waiting.len(),
            observations: &self.observations,
            masks: &self.masks,
            are_roots: !self.are_roots_answered,
        })
    }

    /// Gives each leaf a prior for every action, and the [reward](parlour_core::batch::reward) that
    /// its side to move can expect. Priors are weights: the legal ones are scaled to a sum of 1.
    ///
    /// # Errors
    /// A length is wrong, a value is not from -1 to 1, or a legal action's prior is negative or
    /// not finite. Nothing has then changed.
    pub fn answer(&mut self, priors: &[f32], values: &[f32]) -> Result<()> {
        self.check(priors, values)?;
        self.are_roots_answered |= !self.waiting.is_empty();
        let answers = priors.chunks(self.spaces.actions).zip(values);
        for ((tree, leaf), (priors, &value)) in self.waiting.drain(..).zip(answers) {
            self.trees[tree].0.evaluate(&leaf, priors, value);
        }
        self.observations.clear();
        self.masks.clear();
        Ok(())
    }

    /// What has been found so far of each position, in order.
    pub fn visits(&self) -> Vec<Visits<G::Move>> {
        self.trees.iter().map(|(tree, _)| tree.visits()).collect()
    }

    /// Searches until the budget is spent, with `network` writing the priors and values of leaves.
    ///
    /// # Errors
    /// The network's own, and those of [`answer`](GuidedSearch::answer).
    pub fn run(
        mut self,
        mut network: impl FnMut(Leaves<'_>, &mut [f32], &mut [f32]) -> Result<()>,
    ) -> Result<Vec<Visits<G::Move>>> {
        let (mut priors, mut values) = (Vec::new(), Vec::new());
        while let Some(leaves) = self.leaves() {
            priors.resize(leaves.masks.len(), 0.0);
            values.resize(leaves.count, 0.0);
            if leaves.count > 0 {
                network(leaves, &mut priors, &mut values)?;
            }
            self.answer(&priors, &values)?;
        }
        Ok(self.visits())
    }

    /// Makes one round of simulations, and tells whether any budget was left for it.
    fn gather(&mut self) -> bool {
        let is_first = !self.are_roots_answered;
        let share = (self.batch / self.trees.len()).max(1);
        let mut has_run = false;
        for (index, (tree, meter)) in self.trees.iter_mut().enumerate() {
            for _ in 0..if is_first { 1 } else { share } {
                if !is_first && !meter.poll() {
                    break;
                }
                has_run = true;
                match tree.simulate(self.exploration) {
                    Stop::Collided => break,
                    Stop::Ended => {}
                    Stop::Leaf(game, leaf) => {
                        let cells = extend(&mut self.observations, self.spaces.cells());
                        G::write_observation(&game.view(), cells);
                        game.write_mask(extend(&mut self.masks, self.spaces.actions));
                        self.waiting.push((index, leaf));
                    }
                }
                meter.spend(u64::from(!is_first));
            }
        }
        has_run
    }

    fn check(&self, priors: &[f32], values: &[f32]) -> Result<()> {
        let (found, wanted) = ((priors.len(), values.len()), self.waiting.len());
        let mut legal = priors.iter().zip(&self.masks).filter(|pair| *pair.1);
        let words = if found != (self.masks.len(), wanted) {
            let (priors, values, actions) = (found.0, found.1, self.masks.len());
            format!("{priors} priors and {values} values are not {actions} and {wanted}")
        } else if let Some(value) = values.iter().find(|it| !(-1.0..=1.0).contains(*it)) {
            format!("a value is from -1 to 1, and {value} is not")
        } else if let Some((prior, _)) = legal.find(|it| !(0.0..=f32::MAX).contains(it.0)) {
            format!("a prior is a weight of 0 or more, not a logit such as {prior}")
        } else {
            return Ok(());
        };
        Err(Error::new(words))
    }
}

/// Lengthens a list, and gives the new part.
fn extend<T: Clone + Default>(items: &mut Vec<T>, by: usize) -> &mut [T] {
    let old = items.len();
    items.resize(old + by, T::default());
    &mut items[old..]
}
