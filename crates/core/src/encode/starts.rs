//! Where games begin.

use std::fmt;

use crate::{Error, Notation, Options, Result, Rng};

/// Where the games of a [`Batch`](crate::Batch) begin.
pub struct Starts<G> {
    pub(crate) listed: Vec<G>,
    deal: Option<Deal<G>>,
}

type Deal<G> = Box<dyn Fn(&mut Rng) -> G + Send + Sync>;

impl<G: Clone> Starts<G> {
    /// Each game begins at one of these positions, drawn at random.
    ///
    /// # Errors
    /// There is none.
    pub fn among(positions: impl IntoIterator<Item = G>) -> Result<Starts<G>> {
        let listed: Vec<G> = positions.into_iter().collect();
        if listed.is_empty() {
            return Err(Error::new("there is no position to start from"));
        }
        Ok(Starts { listed, deal: None })
    }

    /// Each game begins at a new deal. All deals must have the same [spaces](super::Spaces), and
    /// a move to make.
    pub fn dealt(deal: impl Fn(&mut Rng) -> G + Send + Sync + 'static) -> Starts<G> {
        Starts { listed: vec![deal(&mut Rng::new(0))], deal: Some(Box::new(deal)) }
    }

    /// The start of one game.
    pub fn draw(&self, rng: &mut Rng) -> G {
        self.draw_indexed(rng).1
    }

    /// A start with its index in the list, which is 0 for a deal.
    pub(crate) fn draw_indexed(&self, rng: &mut Rng) -> (usize, G) {
        if let Some(deal) = &self.deal {
            return (0, deal(rng));
        }
        let index = rng.index(self.listed.len());
        (index, self.listed[index].clone())
    }
}

impl<G: Notation> Starts<G> {
    /// A start that uses no chance is made once, and any other is dealt for each game.
    pub(super) fn from_options(options: &Options) -> Result<Starts<G>> {
        options.check_names(G::OPTIONS)?;
        let mut rng = Rng::new(0);
        let start = G::start(options, &mut rng)?;
        if rng == Rng::new(0) {
            return Ok(start.into());
        }
        let options = options.clone();
        Ok(Starts::dealt(move |rng| {
            G::start(&options, rng).expect("a start fails only on bad options")
        }))
    }
}

/// Every game begins at this position.
impl<G> From<G> for Starts<G> {
    fn from(start: G) -> Starts<G> {
        Starts { listed: vec![start], deal: None }
    }
}

impl<G> fmt::Debug for Starts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Starts").finish_non_exhaustive()
    }
}
