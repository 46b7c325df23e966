//! [`Encode`] for a game that is chosen by name.

use std::marker::PhantomData;

use parlour::any::AnySession;
use parlour::bounce::Bounce;
use parlour::checkers::Checkers;
use parlour::encode::{Spaces, Starts, Symmetry};
use parlour::go::Go;
use parlour::klondike::Klondike;
use parlour::search::{GuidedSearch, Leaves};
use parlour::solitaire_chess::SolitaireChess;
use parlour::{Batch, Budget, Encode, Error, Notation, Options, Present, Result};

use crate::catalogue::GAMES;
use crate::recorded::{AnyBatch, Recorded};

pub(crate) fn encoding(game: &str) -> Result<&'static dyn Encoding> {
    Ok(match GAMES.get(game)?.name() {
        Bounce::NAME => &Of::<Bounce>(PhantomData),
        Checkers::NAME => &Of::<Checkers>(PhantomData),
        Go::NAME => &Of::<Go>(PhantomData),
        Klondike::NAME => &Of::<Klondike>(PhantomData),
        SolitaireChess::NAME => &Of::<SolitaireChess>(PhantomData),
        name => return Err(Error::new(format!("{name} has no actions"))),
    })
}

/// Where a batch's games begin.
pub(crate) enum Origin {
    Options(Options),
    Positions(Vec<Box<dyn AnySession>>),
}

pub(crate) struct BatchPlan {
    pub(crate) origin: Origin,
    pub(crate) count: usize,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) ply_limit: Option<u32>,
}

pub(crate) struct SearchPlan<'a> {
    pub(crate) roots: Vec<&'a dyn AnySession>,
    pub(crate) budget: &'a Budget,
    pub(crate) seed: u64,
    pub(crate) batch: usize,
    pub(crate) exploration: f32,
}

pub(crate) trait Encoding {
    fn spaces(&self, session: &dyn AnySession) -> Result<Spaces>;
    fn observation(&self, session: &dyn AnySession) -> Result<Vec<f32>>;
    fn mask(&self, session: &dyn AnySession) -> Result<Vec<bool>>;
    fn action_of(&self, session: &dyn AnySession, mv: &str) -> Result<usize>;
    fn move_of(&self, session: &dyn AnySession, action: usize) -> Result<Option<String>>;
    fn symmetries(&self, session: &dyn AnySession) -> Result<Vec<Symmetry>>;
    fn batch(&self, plan: BatchPlan) -> Result<Box<dyn AnyBatch>>;
    fn search(&self, plan: SearchPlan<'_>) -> Result<Box<dyn AnyGuided>>;
}

struct Of<G>(PhantomData<G>);

impl<G: Encode + Present> Of<G> {
    fn game(session: &dyn AnySession) -> Result<&G> {
        Ok(session.typed::<G>()?.game())
    }

    /// A game that its players ended still has moves, which must not be offered.
    fn unfinished(session: &dyn AnySession) -> Result<&G> {
        match session.status().is_over() {
            true => Err(Error::new("the game is already over")),
            false => Self::game(session),
        }
    }
}

impl<G: Encode + Present> Encoding for Of<G> {
    fn spaces(&self, session: &dyn AnySession) -> Result<Spaces> {
        Ok(Self::game(session)?.spaces())
    }

    fn observation(&self, session: &dyn AnySession) -> Result<Vec<f32>> {
        let game = Self::game(session)?;
        let mut cells = vec![0.0; game.spaces().cells()];
        G::write_observation(&game.view(), &mut cells);
        Ok(cells)
    }

    fn mask(&self, session: &dyn AnySession) -> Result<Vec<bool>> {
        let mut mask = vec![false; self.spaces(session)?.actions];
        if let Ok(game) = Self::unfinished(session) {
            game.write_mask(&mut mask);
        }
        Ok(mask)
    }

    fn action_of(&self, session: &dyn AnySession, mv: &str) -> Result<usize> {
        let game = Self::unfinished(session)?;
        let mv = game.parse_move(mv)?;
        game.check(mv).map_err(Error::new)?;
        Ok(game.action_of(mv))
    }

    fn move_of(&self, session: &dyn AnySession, action: usize) -> Result<Option<String>> {
        let game = Self::unfinished(session)?;
        Ok(game.move_of(action).map(|mv| game.move_text(mv)))
    }

    fn symmetries(&self, session: &dyn AnySession) -> Result<Vec<Symmetry>> {
        Ok(Self::game(session)?.symmetries())
    }

    fn batch(&self, plan: BatchPlan) -> Result<Box<dyn AnyBatch>> {
        let (starts, given) = match plan.origin {
            Origin::Options(options) => (G::starts(&options)?, Vec::new()),
            Origin::Positions(sessions) => {
                let games = sessions.iter().map(|it| Self::unfinished(&**it).cloned());
                (Starts::among(games.collect::<Result<Vec<_>>>()?)?, sessions)
            }
        };
        let batch = Batch::new(starts, plan.count, plan.seed)?.with_threads(plan.threads);
        let limit = plan.ply_limit.into_iter();
        Ok(Box::new(Recorded::new(limit.fold(batch, Batch::with_ply_limit), given)))
    }

    fn search(&self, plan: SearchPlan<'_>) -> Result<Box<dyn AnyGuided>> {
        let views = plan.roots.iter().map(|&it| Ok(Self::unfinished(it)?.view()));
        let views = views.collect::<Result<Vec<_>>>()?;
        let search = GuidedSearch::<G>::new(views, plan.budget, plan.seed)?;
        let search = search.with_batch(plan.batch);
        Ok(Box::new(search.with_exploration(plan.exploration)))
    }
}

pub(crate) trait AnyGuided: Send + Sync {
    fn spaces(&self) -> Spaces;
    fn leaves(&mut self) -> Option<Leaves<'_>>;
    fn answer(&mut self, priors: &[f32], values: &[f32]) -> Result<()>;
    /// The visits of every action of each position, and each position's value.
    fn visits(&self) -> (Vec<i64>, Vec<f32>);
}

impl<G: Encode> AnyGuided for GuidedSearch<G> {
    fn spaces(&self) -> Spaces {
        self.spaces()
    }

    fn leaves(&mut self) -> Option<Leaves<'_>> {
        self.leaves()
    }

    fn answer(&mut self, priors: &[f32], values: &[f32]) -> Result<()> {
        self.answer(priors, values)
    }

    fn visits(&self) -> (Vec<i64>, Vec<f32>) {
        let (found, actions) = (self.visits(), self.spaces().actions);
        let mut counts = vec![0; found.len() * actions];
        for (row, visits) in counts.chunks_mut(actions).zip(&found) {
            for mv in &visits.moves {
                row[mv.action] = mv.visits.into();
            }
        }
        (counts, found.iter().map(|visits| visits.value).collect())
    }
}
