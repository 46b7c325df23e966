//! Matches between players.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::kit::{Opening, Referee};
use parlour_core::{
    AnyPlayer, Budget, Error, Game, Observe, Outcome, Place, Player, Result, Rng, Side, Status,
    Verdict, map_on_threads, mix,
};

/// The 97.5th percentile of the normal distribution.
const Z_95: f64 = 1.959_964;

/// Games are handed to the threads this many at a time, which bounds the memory for results.
const GAMES_AT_A_TIME: u64 = 1024;

/// A match's results, for its first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost or given up.
    pub losses: u64,
    /// The games stopped at the [ply limit](Game::ply_limit).
    pub unfinished: u64,
    is_solitaire: bool,
}

impl Score {
    /// The games played.
    pub fn games(&self) -> u64 {
        [self.draws, self.losses, self.unfinished].into_iter().fold(self.wins, u64::saturating_add)
    }

    /// The share of the points, from 0 to 1. A draw is half a point, and so is an unfinished
    /// game between two.
    pub fn share(&self) -> f64 {
        let halves = self.draws.saturating_add(if self.is_solitaire { 0 } else { self.unfinished });
        (self.wins as f64 + halves as f64 / 2.0) / self.games().max(1) as f64
    }

    /// The [95% interval](wilson_interval) of the share. With draws it is a little wide.
    pub fn interval(&self) -> (f64, f64) {
        wilson_interval(self.share(), self.games())
    }
}

/// Wilson's 95% confidence interval for a `share` that was seen in some `trials`.
///
/// ```
/// let (low, high) = parlour_kit::wilson_interval(0.9, 100);
/// assert_eq!(format!("{low:.3} to {high:.3}"), "0.826 to 0.945");
/// ```
pub fn wilson_interval(share: f64, trials: u64) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let trials = trials as f64;
    let pull = Z_95 * Z_95 / trials;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = Z_95 * ((share * (1.0 - share) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
    ((centre - reach).max(0.0).min(share), (centre + reach).min(1.0).max(share))
}

type Deal<'a, G> = Box<dyn Fn(u64) -> Result<G> + Sync + 'a>;
type Entrant<'a, G> = Box<dyn Fn(u64) -> AnyPlayer<G> + Sync + 'a>;
type Judge<'a, G> = Box<dyn Fn(&G, &mut Rng, &Budget) -> Option<Outcome> + Sync + 'a>;

/// A series of games between two players, or by one player of a one-player game.
///
/// Two players swap sides after each game, and each opening is played from both sides. With
/// no time limit, the score depends on the seed alone.
///
/// ```
/// use parlour_kit::Match;
/// use parlour_core::RandomPlayer;
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let series = Match::<Nim>::new(nim(50)).with_player(|_| Formula).with_player(RandomPlayer::new);
/// let score = series.with_seed(1).play(20)?;
/// assert!(score.interval().0 > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Match<'a, G: Observe> {
    deal: Deal<'a, G>,
    entrants: Vec<Entrant<'a, G>>,
    opening: Opening<G>,
    judge: Option<Judge<'a, G>>,
    budget: Budget,
    seed: u64,
    progress: Box<dyn Fn() + Sync + 'a>,
}

impl<'a, G: Observe> Match<'a, G> {
    /// A match whose games all begin at `start`.
    pub fn new(start: G) -> Match<'a, G> {
        Match::dealt(move |_| Ok(start.clone()))
    }

    /// A match whose games begin where `deal` says, given the seeds from the match's upwards.
    pub fn dealt(deal: impl Fn(u64) -> Result<G> + Sync + 'a) -> Match<'a, G> {
        Match {
            deal: Box::new(deal),
            entrants: Vec::new(),
            opening: two_random_moves,
            judge: None,
            budget: Budget::new(),
            seed: 0,
            progress: Box::new(|| ()),
        }
    }

    /// Adds a player, made anew for each game from a seed.
    #[must_use]
    pub fn with_player<P: Player<G> + 'static>(
        mut self,
        make: impl Fn(u64) -> P + Sync + 'a,
    ) -> Self {
        self.entrants.push(Box::new(move |seed| AnyPlayer::new(make(seed))));
        self
    }

    /// Sets how two-player games are varied. The default is two random moves.
    #[must_use]
    pub fn with_opening(self, opening: Opening<G>) -> Self {
        Match { opening, ..self }
    }

    /// Sets the budget for each move. Its threads each play a game, and share its memory.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Match { budget, ..self }
    }

    /// Seeds the deals, the openings and the players.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Match { seed, ..self }
    }

    /// Calls `progress` after each game.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn() + Sync + 'a) -> Self {
        Match { progress: Box::new(progress), ..self }
    }

    /// Scores finished games without the pieces that `referee` calls dead.
    #[must_use]
    pub fn with_referee(self, referee: Referee<G>) -> Self
    where
        G: crate::Present,
    {
        let judge = move |game: &G, rng: &mut Rng, budget: &Budget| {
            Some(game.settle(&referee(game, rng, budget)).ok()??.outcome)
        };
        Match { judge: Some(Box::new(judge)), ..self }
    }

    /// Plays the games. If the budget is cancelled, it scores those that were completed.
    ///
    /// # Errors
    /// The match has not one player for each side, a deal fails, or a player fails or moves
    /// illegally.
    pub fn play(&self, games: u64) -> Result<Score> {
        let (sides, entrants) = (G::SIDES.len(), self.entrants.len());
        if sides != entrants {
            return Err(Error::new(format!("this game takes {sides} player(s), not {entrants}")));
        }
        let threads = self.budget.threads();
        let budget = self.budget.clone().with_threads(1);
        let budget = budget.with_memory(self.budget.memory() / threads / sides.max(1));
        let mut score = Score { is_solitaire: sides == 1, ..Score::default() };
        while score.games() < games && !budget.is_cancelled() {
            let first = score.games();
            let count = (games - first).min(GAMES_AT_A_TIME) as usize;
            // A player that hangs would otherwise be waited for in every game.
            let has_failed = AtomicBool::new(false);
            let play = |index| {
                if has_failed.load(Ordering::Relaxed) {
                    return None;
                }
                let number = first + index as u64;
                let place = || Place::Part(format!("game {}", number + 1));
                let verdict = self.play_game(number, &budget).map_err(|error| error.at(place()));
                has_failed.fetch_or(verdict.is_err(), Ordering::Relaxed);
                (self.progress)();
                (!budget.is_cancelled()).then_some(verdict)
            };
            for verdict in map_on_threads(count, threads, play).into_iter().flatten() {
                match verdict? {
                    Verdict::Win => score.wins += 1,
                    Verdict::Draw => score.draws += 1,
                    Verdict::Loss => score.losses += 1,
                    Verdict::Unknown => score.unfinished += 1,
                }
            }
        }
        Ok(score)
    }

    fn play_game(&self, number: u64, budget: &Budget) -> Result<Verdict> {
        let sides = self.entrants.len() as u64;
        let round = number / sides;
        let mut game = (self.deal)(self.seed.wrapping_add(round))?;
        // Players must not share chance with the deal, or a sample could repeat it.
        let mut rng = Rng::stream(mix(self.seed), number);
        let own_side =
            if number.is_multiple_of(sides) { game.side() } else { game.side().opponent() };
        if sides > 1 {
            let opening = (self.opening)(&game, &mut Rng::stream(self.seed, round));
            opening.into_iter().try_for_each(|mv| game.play(mv)).map_err(Error::new)?;
        }
        let mut players: Vec<_> = self.entrants.iter().map(|make| make(rng.next_u64())).collect();
        for _ in 0..game.ply_limit() {
            let Some(side) = game.status().turn().filter(|_| !budget.is_cancelled()) else {
                break;
            };
            let player = players.get_mut(usize::from(side != own_side));
            let advice = player.map(|player| player.try_choose(&game.view(), budget));
            match advice.transpose()?.flatten() {
                Some(advice) => game.play(advice.mv).map_err(Error::new)?,
                None => {
                    return Ok(if side == own_side { Verdict::Loss } else { Verdict::Win });
                }
            }
        }
        let Status::Over(outcome) = game.status() else {
            return Ok(Verdict::Unknown);
        };
        let judged = self.judge.as_ref().and_then(|judge| judge(&game, &mut rng, budget));
        Ok(Verdict::of(judged.unwrap_or(outcome), own_side))
    }
}

/// A move for each side, but none that ends the game.
fn two_random_moves<G: Game>(start: &G, rng: &mut Rng) -> Vec<G::Move> {
    let mut game = start.clone();
    let mut play = |_: &Side| {
        let mv = game.random_move(rng)?;
        game.play_unchecked(mv);
        (!game.status().is_over()).then_some(mv)
    };
    Side::BOTH.iter().map_while(&mut play).collect()
}
