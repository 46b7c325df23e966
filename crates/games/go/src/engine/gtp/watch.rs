//! `lz-analyze`: reporting on a search while it runs.

use std::io::{self, Write};
use std::time::Duration;

use parlour_core::{Analyser, Budget, Cancel, Error, Meter, Query, Result};

use super::info;
use super::state::GtpEngine;
use crate::engine::analyse::GoAnalyser;
use crate::rules::{Colour, Go};

const DEFAULT_MOVES: usize = 8;

/// The tree's sums would lose their precision not far beyond this.
pub(super) const MOST_PLAYOUTS: u64 = 10_000_000;

pub(super) struct Watch {
    game: Go,
    seed: u64,
    interval: Duration,
    moves: usize,
}

impl Watch {
    /// Reads `[COLOUR] [CENTISECONDS]`, and then any of `interval`, `minmoves` and `maxmoves`.
    pub(super) fn new(engine: &GtpEngine, words: &[&str]) -> Result<Watch> {
        let mut words = words.iter().peekable();
        let colour =
            words.next_if(|word| word.parse::<Colour>().is_ok()).and_then(|word| word.parse().ok());
        let game = engine.turn_of(colour.unwrap_or(engine.game.to_move()));
        let (mut interval, mut fewest, mut most) = (0, DEFAULT_MOVES, usize::MAX);
        while let Some(&word) = words.peek() {
            let setting = match *word {
                "minmoves" => &mut fewest,
                "maxmoves" => &mut most,
                _ => &mut interval,
            };
            words.next_if(|&&word| matches!(word, "interval" | "minmoves" | "maxmoves"));
            *setting = words
                .next()
                .and_then(|word| word.parse().ok())
                .ok_or_else(|| Error::new("syntax error"))?;
        }
        let interval = Duration::from_millis((interval as u64).saturating_mul(10));
        Ok(Watch { game, seed: engine.seed, interval, moves: fewest.max(DEFAULT_MOVES).min(most) })
    }

    /// Writes a line at each interval and one at the end, which `stop` or a failure to write brings.
    pub(super) fn run(
        &self,
        budget: &Budget,
        stop: &Cancel,
        output: &mut impl Write,
    ) -> io::Result<()> {
        // The player's tree keeps its own part of the memory.
        let budget = budget.clone().with_memory(budget.memory() / 2).with_cancel(stop.clone());
        let timer = || Meter::new(&Budget::new().with_time(self.interval));
        let (mut due, mut written) = (timer(), Ok(()));
        let mut report = |line: String| writeln!(output, "{line}").and_then(|()| output.flush());
        let ranking = GoAnalyser::new(self.seed).analyse_with(
            &self.game,
            &Query::top(self.moves),
            &budget,
            &mut |so_far| {
                if !due.poll() {
                    (due, written) =
                        (timer(), report(info::write(so_far)).inspect_err(|_| stop.cancel()));
                }
            },
        );
        written?;
        report(info::write(&ranking.map_err(io::Error::other)?))
    }
}
