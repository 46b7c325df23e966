//! A puzzle generator for any game.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use crate::{Generator, Line, Puzzle, check_level};
use parlour_core::{Budget, Error, Meter, Notation, Observe, Options, Result, Rng};
use parlour_core::{Solution, Solver, Verdict};

use parlour_search::{DepthFirst, Generalist};

/// The most nodes spent on one proof. A position that needs more is passed over.
const NODES_FOR_A_PROOF: u64 = 100_000;

/// The most nodes spent on counting the solutions of one position, and on all the positions that
/// follow one win. Those with a single solution are near the end, where counting is quick.
const NODES_FOR_A_COUNT: u64 = 20_000;
const NODES_AFTER_A_WIN: u64 = 500_000;

/// The most nodes spent on one puzzle when the budget limits neither nodes nor time.
const NODES_FOR_A_PUZZLE: u64 = 200_000_000;

/// After this many random games with no puzzle, the game is taken to have none of that level.
const MOST_GAMES: usize = 5000;

/// Makes puzzles for any game, by stepping back from the ends of random games.
///
/// Between two players, exactly one first move wins. Alone, there is exactly one solution. The
/// level is the number of the learner's turns in the solution that offer a choice, up to 4.
///
/// It refuses a game that [hides](Observe::HIDES) something: its proofs would rest on what the
/// learner cannot see.
#[derive(Clone, Debug)]
pub struct OnlyWins<G> {
    options: Options,
    game: PhantomData<G>,
}

impl<G: Notation> OnlyWins<G> {
    /// A generator for games that [start](Notation::start) under these options.
    pub fn new(options: Options) -> OnlyWins<G> {
        OnlyWins { options, game: PhantomData }
    }

    /// The unfinished positions of a random game.
    fn random_game(&self, rng: &mut Rng) -> Result<Vec<G>> {
        let mut game = G::start(&self.options, rng)?;
        let mut positions = Vec::new();
        while positions.len() < game.ply_limit() as usize
            && let Some(mv) = game.random_move(rng)
        {
            positions.push(game.clone());
            game.play_unchecked(mv);
        }
        Ok(positions)
    }
}

impl<G: Notation + Observe> Generator for OnlyWins<G> {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        check_level(level)?;
        if G::HIDES {
            return Err(Error::new(format!(
                "{} hides part of a position, so its puzzles need a generator of its own: \
                 an answer proved by seeing everything would be a guess to the learner",
                G::NAME
            )));
        }
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_PUZZLE).with_threads(1));
        let wanted = level.unwrap_or_else(|| 1 + rng.below(4) as u8);
        for round in 0..MOST_GAMES {
            // With no level asked for, settle for a lower one as time goes on.
            let least = level.unwrap_or(wanted.saturating_sub((round / 8).min(4) as u8));
            let positions = self.random_game(rng)?;
            let puzzle = match G::SIDES.len() {
                1 => alone(&positions, least..=wanted, rng, &mut meter)?,
                _ => between_two(&positions, least..=wanted, &mut meter)?,
            };
            if puzzle.is_some() {
                return Ok(puzzle);
            }
            if !meter.tick() {
                return Ok(None);
            }
        }
        Err(Error::new(format!("{MOST_GAMES} random games gave no puzzle of this kind")))
    }
}

/// A puzzle among the last positions of a game, as far back as they can be solved.
fn between_two<G: Notation>(
    positions: &[G],
    levels: RangeInclusive<u8>,
    meter: &mut Meter,
) -> Result<Option<Puzzle>> {
    for position in positions.iter().rev() {
        let start = without_history(position)?;
        let solution = prove(&start, meter);
        if solution.verdict == Verdict::Unknown {
            break;
        }
        if solution.verdict == Verdict::Win
            && solution.plies.is_some()
            && levels.contains(&grade(&start, &solution.line))
            && let Some(puzzle) = puzzle_of(&start, &solution, meter)
        {
            return Ok(Some(puzzle));
        }
    }
    Ok(None)
}

/// A puzzle among the last positions of a game, or else on the ways to win from them.
///
/// A random game of a solitaire is mostly lost early, when it still had many solutions. Those
/// with only one lie further along the winning lines.
fn alone<G: Notation>(
    positions: &[G],
    levels: RangeInclusive<u8>,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Puzzle>> {
    let mut won = Vec::new();
    for position in positions.iter().rev() {
        let solution = prove(position, meter);
        match solution.verdict {
            Verdict::Unknown => break,
            Verdict::Win => {
                let mut game = position.clone();
                for &mv in &solution.line {
                    won.push(game.clone());
                    game.play_unchecked(mv);
                }
                // Every earlier position is won too.
                won.splice(
                    ..0,
                    positions.iter().take_while(|at| at.key() != position.key()).cloned(),
                );
                break;
            }
            Verdict::Loss | Verdict::Draw => {}
        }
    }
    let countable = won.iter().rev().take_while(|game| count(*game, meter).solutions.is_some());
    let mut waiting: Vec<_> = countable.cloned().collect();
    let (mut seen, limit) = (HashSet::new(), meter.nodes() + NODES_AFTER_A_WIN);
    while meter.nodes() < limit && meter.tick() && !waiting.is_empty() {
        let start = without_history(&waiting.swap_remove(rng.index(waiting.len())))?;
        let counted = count(&start, meter);
        if counted.solutions == Some(1)
            && levels.contains(&grade(&start, &counted.line))
            && let Some(puzzle) = puzzle_of(&start, &counted, meter)
        {
            return Ok(Some(puzzle));
        }
        if counted.verdict == Verdict::Win {
            start.for_each_move(|mv| {
                let mut child = start.clone();
                child.play_unchecked(mv);
                waiting.extend(seen.insert(child.key()).then_some(child));
            });
        }
    }
    Ok(None)
}

/// A puzzle's text holds no history, so it is proved without.
fn without_history<G: Notation>(position: &G) -> Result<G> {
    G::from_text(&position.to_text(), &position.options())
}

fn prove<G: Notation>(game: &G, meter: &mut Meter) -> Solution<G::Move> {
    let solution = Generalist::new(0).solve(game, &meter.remaining().capped(NODES_FOR_A_PROOF));
    meter.charge(solution.nodes);
    solution
}

fn count<G: Notation>(game: &G, meter: &mut Meter) -> Solution<G::Move> {
    let solution = DepthFirst::new().count(game, &meter.remaining().capped(NODES_FOR_A_COUNT));
    meter.charge(solution.nodes);
    solution
}

fn grade<G: Notation>(start: &G, line: &[G::Move]) -> u8 {
    let (mut game, mut choices) = (start.clone(), 0);
    for &mv in line {
        choices += usize::from(game.side() == start.side() && game.count_moves() > 1);
        game.play_unchecked(mv);
    }
    choices.min(4) as u8
}

/// The puzzle that a won position makes, if its first move is a choice and every other fails.
fn puzzle_of<G: Notation>(start: &G, win: &Solution<G::Move>, meter: &mut Meter) -> Option<Puzzle> {
    if start.count_moves() < 2 {
        return None;
    }
    let mut puzzle = Puzzle::new(start);
    puzzle.level = grade(start, &win.line);
    puzzle.goal = "win".to_owned();
    puzzle.comment = "Only one move wins. Find it.".to_owned();
    puzzle.lines.push(Line::right(start.line_text(&win.line), "That wins."));
    for mv in start.moves().into_iter().filter(|&mv| Some(mv) != win.best) {
        let mut after = start.clone();
        after.play_unchecked(mv);
        let reply = prove(&after, meter);
        let is_learners = after.side() == start.side();
        let comment = match if is_learners { reply.verdict } else { reply.verdict.reversed() } {
            Verdict::Win | Verdict::Unknown => return None,
            Verdict::Draw => "That only draws.",
            Verdict::Loss => "That loses.",
        };
        let line: Vec<_> = [mv].into_iter().chain(reply.best.filter(|_| !is_learners)).collect();
        puzzle.lines.push(Line::wrong(start.line_text(&line), comment));
    }
    Some(puzzle)
}
