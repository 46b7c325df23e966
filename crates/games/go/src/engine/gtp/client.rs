//! Another program as a player or an analyser.

use std::ffi::OsString;
use std::fmt;
use std::time::Duration;

use parlour_core::{
    Advice, Analyser, Budget, Error, Game, Meter, Place, Player, Query, RankedMove, Ranking,
    Result, Rng,
};

use super::connection::{Connection, visits};
use super::error::GtpError;
use super::process::{Patience, Process};
use crate::engine::analyse::{counted_pass, finished};
use crate::rules::{Go, Move};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// The time for a position, if the budget limits neither nodes nor time.
const DEFAULT_ANALYSIS: Duration = Duration::from_secs(1);

/// A move with a smaller share of the best one's visits has had too few to be judged by.
const FAIR_SHARE: u64 = 4;

/// A program that speaks GTP, such as GNU Go or KataGo: a [`Player`], and an [`Analyser`] if it
/// knows `kata-analyze` or `lz-analyze`.
///
/// The program is started when it is first asked something, and ended when this is dropped. After
/// a failure, whose cause is a [`GtpError`], the next question starts it anew.
///
/// ```no_run
/// use parlour_core::{Budget, Player};
/// use parlour_go::{Go, GtpClient};
///
/// let mut gnugo = GtpClient::new("gnugo", ["--mode", "gtp"]);
/// let advice = gnugo.try_choose(&Go::default(), &Budget::new())?;
/// # Ok::<(), parlour_core::Error>(())
/// ```
pub struct GtpClient {
    program: OsString,
    arguments: Vec<OsString>,
    timeout: Duration,
    connection: Option<Connection>,
    /// The position last analysed, and its best move. A review asks next about the one before.
    analysed: Option<(Go, RankedMove<Move>)>,
}

impl fmt::Debug for GtpClient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GtpClient { program, arguments, .. } = self;
        f.debug_struct("GtpClient")
            .field("program", program)
            .field("arguments", arguments)
            .finish_non_exhaustive()
    }
}

impl GtpClient {
    /// A client of the program that these arguments put in its GTP mode. No shell is involved.
    pub fn new(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> GtpClient {
        GtpClient {
            program: program.into(),
            arguments: arguments.into_iter().map(Into::into).collect(),
            timeout: DEFAULT_TIMEOUT,
            connection: None,
            analysed: None,
        }
    }

    /// Sets how long the program may take over any answer, beyond the budget's time, before it is
    /// taken to hang. The default is a minute.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> GtpClient {
        GtpClient { timeout, ..self }
    }

    /// Has a conversation with the program. It gives `None` if the budget is cancelled first.
    fn converse<T>(
        &mut self,
        budget: &Budget,
        talk: impl FnOnce(&mut Connection, &Patience) -> Result<T, GtpError>,
    ) -> Result<Option<T>> {
        let patience =
            Patience::new(self.timeout.saturating_add(budget.time().unwrap_or_default()), budget);
        // A Ctrl-C that was meant for some other search ends an idle program too.
        let running =
            self.connection.take().and_then(|mut it| it.process.is_running().then_some(it));
        let open = || Connection::open(Process::start(&self.program, &self.arguments)?, &patience);
        let talked = running.map_or_else(open, Ok).and_then(|mut connection| {
            let answer = talk(&mut connection, &patience)?;
            Ok((connection, answer))
        });
        match talked {
            Ok((connection, answer)) => {
                self.connection = Some(connection);
                Ok(Some(answer))
            }
            Err(_) if budget.is_cancelled() => Ok(None),
            Err(cause) => {
                Err(Error::new(cause)
                    .at(Place::Part(format!("the engine {}", self.program.display()))))
            }
        }
    }

    /// The program's moves, best first. There are none only if the budget is cancelled.
    fn rank(
        &mut self,
        game: &Go,
        budget: &Budget,
        progress: &mut dyn FnMut(&[RankedMove<Move>]),
    ) -> Result<Vec<RankedMove<Move>>> {
        let mut latest = Vec::new();
        self.converse(budget, |connection, patience| {
            connection.analyse(game, budget, patience, &mut |mut moves| {
                // A move that was hardly visited may have a high win rate, and must not outrank.
                (1..moves.len()).for_each(|rank| {
                    moves[rank].chance = moves[rank].chance.min(moves[rank - 1].chance)
                });
                progress(&moves);
                latest = moves;
            })
        })?;
        Ok(latest)
    }

    /// Judges a move by the position after it.
    fn rank_after(
        &mut self,
        game: &Go,
        mv: Move,
        known: Option<RankedMove<Move>>,
        budget: &Budget,
    ) -> Result<RankedMove<Move>> {
        let mut after = game.clone();
        after.play_unchecked(mv);
        if after.state.is_over() {
            return Ok(counted_pass(game, &mut Rng::new(0), &mut Meter::new(budget)));
        }
        let reply = match known {
            Some(reply) => Some(reply),
            None => self.rank(&after, budget, &mut |_| {})?.into_iter().next(),
        };
        Ok(reply.map_or(RankedMove::estimated(mv, 0.5), |reply| {
            RankedMove::estimated(mv, 1.0 - reply.chance)
                .with_nodes(reply.nodes)
                .followed_by(reply.line)
        }))
    }
}

impl Player<Go> for GtpClient {
    type Reason = &'static str;

    /// A program that fails gives up. [`try_choose`](Player::try_choose) tells why.
    fn choose(&mut self, game: &Go, budget: &Budget) -> Option<Advice<Move, &'static str>> {
        self.try_choose(game, budget).ok()?
    }

    /// The program is told the budget's time, rounded up to a second. Its other limits are its own.
    fn try_choose(
        &mut self,
        game: &Go,
        budget: &Budget,
    ) -> Result<Option<Advice<Move, &'static str>>> {
        if game.state.is_over() {
            return Ok(None);
        }
        Ok(
            match self.converse(budget, |connection, patience| {
                connection.choose(game, budget.time(), patience)
            })? {
                Some(mv) => mv.map(|mv| Advice::new(mv, "the engine chose it")),
                None => Some(Advice::new(Move::Pass, "the engine was stopped")),
            },
        )
    }
}

/// A node of the budget is one of the program's visits. With no limit, a position gets a second.
impl Analyser<Go> for GtpClient {
    fn analyse_with(
        &mut self,
        game: &Go,
        query: &Query<Move>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Ranking<Move>),
    ) -> Result<Ranking<Move>> {
        if game.state.is_over() {
            return Ok(finished(game, &mut Rng::new(0), budget));
        }
        let budget = if budget.is_limited() {
            budget.clone()
        } else {
            budget.clone().with_time(DEFAULT_ANALYSIS)
        };
        let ranking = |moves: &[RankedMove<Move>]| {
            Ranking::new(moves.to_vec(), game.count_moves(), visits(moves)).answering(query)
        };
        let also = query.also.filter(|&mv| game.check(mv).is_ok());
        let follows = |(later, _): &(Go, _)| {
            also.map(|mv| game.after(mv))
                .is_some_and(|it| it.stones == later.stones && it.state == later.state)
        };
        let known = self.analysed.take().filter(follows).map(|(_, reply)| reply);
        let share = budget.share(if also.is_some() && known.is_none() { 2 } else { 1 });
        let mut moves = self.rank(game, &share, &mut |so_far| progress(&ranking(so_far)))?;
        self.analysed = moves.first().map(|best| (game.clone(), best.clone()));

        let enough = moves.first().map_or(0, |best| best.nodes / FAIR_SHARE);
        if let Some(mv) =
            also.filter(|&mv| !moves.iter().any(|it| it.mv == mv && it.nodes >= enough))
        {
            moves.retain(|it| it.mv != mv);
            moves.push(self.rank_after(game, mv, known, &share)?);
        }
        Ok(ranking(&moves))
    }
}
