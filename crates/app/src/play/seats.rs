//! Who plays each side.

use std::sync::{Arc, Mutex};

use parlour_core::{Advice, AnyReason, Budget, Error, Result, Side, locked, mix};
use parlour_kit::Context;

use crate::any::{AnyAdviser, AnyGame, AnySession};

/// The name of a player who is a person.
pub const HUMAN: &str = "human";

/// More players were named than the game has sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{game} takes {sides} player{}, not {given}", if *sides == 1 { "" } else { "s" })]
pub struct TooManyPlayers {
    game: &'static str,
    sides: usize,
    given: usize,
}

/// A player that is lent to one search at a time, and keeps its tables and plans between them.
#[derive(Clone)]
pub(super) struct Computer(Arc<Mutex<Box<dyn AnyAdviser>>>);

impl Computer {
    fn new(game: &dyn AnyGame, name: &str, context: &Context) -> Result<Computer> {
        Ok(Computer(Arc::new(Mutex::new(game.player(name, context)?))))
    }

    pub(super) fn advise(
        &self,
        session: &dyn AnySession,
        budget: &Budget,
    ) -> Result<Option<Advice<String, AnyReason>>> {
        let mut player = locked(&self.0);
        player.advise(session, budget)
    }
}

pub(super) struct Seats {
    names: Vec<String>,
    /// The computer that plays each side, unless a person does.
    computers: Vec<Option<Computer>>,
    /// Who gave the last hint, by name.
    adviser: Option<(String, Computer)>,
}

impl Seats {
    /// People play the sides that are not named.
    pub(super) fn new(
        game: &dyn AnyGame,
        names: &[impl AsRef<str>],
        context: &Context,
    ) -> Result<Seats> {
        let (sides, given) = (game.sides().len(), names.len());
        if given > sides {
            let game = game.name();
            return Err(Error::new(TooManyPlayers { game, sides, given }));
        }
        let names = names.iter().map(|name| name.as_ref().trim().to_lowercase());
        let mut names: Vec<_> = names.collect();
        names.resize(sides, HUMAN.to_owned());
        let computer = |(name, side): (&String, u64)| {
            let context = context.clone().with_seed(mix(context.seed ^ side));
            let computer = (name != HUMAN).then(|| Computer::new(game, name, &context));
            computer.transpose()
        };
        Ok(Seats {
            computers: names.iter().zip(1..).map(computer).collect::<Result<_>>()?,
            names,
            adviser: None,
        })
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn computer(&self, side: Side) -> Option<&Computer> {
        self.computers.get(side.index())?.as_ref()
    }

    pub(super) fn has_person(&self) -> bool {
        self.computers.iter().any(Option::is_none)
    }

    /// The player to ask for a hint: the one named, or else the strongest.
    pub(super) fn adviser(
        &mut self,
        game: &dyn AnyGame,
        name: Option<&str>,
        context: &Context,
    ) -> Result<Computer> {
        let players = game.players();
        let best = players.iter().find(|(name, _)| *name == "best");
        let strongest = best.or(players.last()).map(|&(name, _)| name);
        let name = name.or(strongest).unwrap_or_default();
        let adviser = match self.adviser.take().filter(|(last, _)| last == name) {
            Some(same) => same,
            None => (name.to_owned(), Computer::new(game, name, context)?),
        };
        Ok(self.adviser.insert(adviser).1.clone())
    }

    /// Frees the adviser's share of the memory for another search.
    pub(super) fn dismiss_adviser(&mut self) {
        self.adviser = None;
    }

    /// The shares that memory is split into: one for each computer, and one for any other search.
    pub(super) fn memory_shares(&self) -> usize {
        1 + self.computers.iter().flatten().count()
    }
}
