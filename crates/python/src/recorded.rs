//! A batch that remembers its games' moves.
//!
//! Python saves and pickles a game as its start and its moves. A bare position would lose what the
//! rules remember, such as the boards that superko forbids.

use std::mem;

use parlour::any::AnySession;
use parlour::batch::Buffers;
use parlour::encode::Spaces;
use parlour::{Batch, Encode, Error, Options, Present, Result, Session};

use crate::catalogue::GAMES;

pub(crate) trait AnyBatch: Send + Sync {
    fn spaces(&self) -> Spaces;
    fn reset(&mut self, buffers: Buffers<'_>) -> Result<()>;
    fn step(&mut self, actions: &[usize], buffers: Buffers<'_>) -> Result<()>;
    fn random_actions(&mut self, actions: &mut [usize]) -> Result<()>;
    fn game(&self, index: usize) -> Result<Box<dyn AnySession>>;
    fn finished(&self) -> Result<Vec<(usize, Box<dyn AnySession>)>>;
}

pub(crate) struct Recorded<G: Encode> {
    batch: Batch<G>,
    /// The games that were given as starts, if any were.
    given: Vec<Box<dyn AnySession>>,
    current: Vec<Record<G>>,
    previous: Vec<Record<G>>,
}

#[derive(Clone)]
struct Record<G> {
    start: G,
    origin: usize,
    actions: Vec<u32>,
}

impl<G: Encode + Present> Recorded<G> {
    pub(crate) fn new(batch: Batch<G>, given: Vec<Box<dyn AnySession>>) -> Recorded<G> {
        let current = fresh_records(&batch);
        Recorded { batch, given, previous: current.clone(), current }
    }

    fn replay(&self, record: &Record<G>) -> Result<Box<dyn AnySession>> {
        let mut session = match self.given.get(record.origin) {
            Some(given) => given.fork(),
            None => {
                let mut session = GAMES.get(G::NAME)?.start(&Options::new(), 0)?;
                *session.typed_mut()? = Session::new(record.start.clone());
                session
            }
        };
        let typed = session.typed_mut::<G>()?;
        for &action in &record.actions {
            let mv = typed.game().move_of(action as usize).expect("the batch has played it");
            typed.play(mv).map_err(Error::new)?;
        }
        Ok(session)
    }
}

fn fresh_records<G: Encode>(batch: &Batch<G>) -> Vec<Record<G>> {
    let record = |(start, origin)| Record { start, origin, actions: Vec::new() };
    batch.games().cloned().zip(batch.origins()).map(record).collect()
}

impl<G: Encode + Present> AnyBatch for Recorded<G> {
    fn spaces(&self) -> Spaces {
        self.batch.spaces()
    }

    fn reset(&mut self, buffers: Buffers<'_>) -> Result<()> {
        self.batch.reset(buffers)?;
        self.current = fresh_records(&self.batch);
        Ok(())
    }

    fn step(&mut self, actions: &[usize], buffers: Buffers<'_>) -> Result<()> {
        let (terminated, truncated) = (buffers.terminated, buffers.truncated);
        self.batch.step(actions, Buffers { terminated, truncated, ..buffers })?;
        for (index, (game, origin)) in self.batch.games().zip(self.batch.origins()).enumerate() {
            let record = &mut self.current[index];
            record.actions.push(actions[index] as u32);
            if terminated[index] || truncated[index] {
                mem::swap(record, &mut self.previous[index]);
                (record.start, record.origin) = (game.clone(), origin);
                record.actions.clear();
            }
        }
        Ok(())
    }

    fn random_actions(&mut self, actions: &mut [usize]) -> Result<()> {
        self.batch.random_actions(actions)
    }

    fn game(&self, index: usize) -> Result<Box<dyn AnySession>> {
        let missing = || Error::new(format!("there is no game {index}"));
        self.replay(self.current.get(index).ok_or_else(missing)?)
    }

    fn finished(&self) -> Result<Vec<(usize, Box<dyn AnySession>)>> {
        let replayed = |(index, _)| Ok((index, self.replay(&self.previous[index])?));
        self.batch.finished().map(replayed).collect()
    }
}
