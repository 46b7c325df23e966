//! A puzzle generator for any game.

use std::marker::PhantomData;

use crate::{Generator, Line, Puzzle};
use parlour_core::{Budget, Error, Meter, Notation, Options, Result, Rng};
use parlour_core::{Solution, Solver, Verdict};

use parlour_search::Generalist;

/// The most nodes spent on one proof. A position that needs more is passed over.
const NODES_FOR_A_PROOF: u64 = 100_000;

/// The most nodes spent on one puzzle when the budget limits neither nodes nor time.
const NODES_FOR_A_PUZZLE: u64 = 200_000_000;

/// After this many random games with no puzzle, the game is taken to have none of that level.
const MOST_GAMES: usize = 5000;

/// Makes puzzles for any game, by stepping back from the ends of random games.
///
/// Between two players, exactly one first move wins. Alone, there is exactly one solution. The
/// level is the number of the learner's turns in the solution that offer a choice, up to 4.
#[derive(Clone, Debug)]
pub struct OnlyWins<G> {
    options: Options,
    game: PhantomData<G>,
}

impl<G: Notation> OnlyWins<G> {
    /// A generator for games that [start](Notation::start) under these options.
    pub fn new(options: Options) -> OnlyWins<G> {
        OnlyWins {
            options,
            game: PhantomData,
        }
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

impl<G: Notation> Generator for OnlyWins<G> {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_PUZZLE).with_threads(1));
        let wanted = level.unwrap_or_else(|| 1 + rng.below(4) as u8);
        for round in 0..MOST_GAMES {
            // With no level asked for, settle for a lower one as time goes on.
            let least = level.unwrap_or(wanted.saturating_sub((round / 8).min(4) as u8));
            for position in self.random_game(rng)?.iter().rev() {
                // A puzzle's text holds no history, so it is proved without.
                let start = G::from_text(&position.to_text(), &position.options())?;
                let solution = prove(&start, &mut meter);
                if solution.verdict == Verdict::Unknown {
                    break;
                }
                if solution.verdict == Verdict::Win
                    && (least..=wanted).contains(&grade(&start, &solution.line))
                    && let Some(puzzle) = puzzle_of(&start, &solution, &mut meter)
                {
                    return Ok(Some(puzzle));
                }
            }
            if !meter.tick() {
                return Ok(None);
            }
        }
        Err(Error::new(format!(
            "{MOST_GAMES} random games gave no puzzle of this kind"
        )))
    }
}

fn prove<G: Notation>(game: &G, meter: &mut Meter) -> Solution<G::Move> {
    let left = meter.remaining();
    let nodes = left.nodes().unwrap_or(u64::MAX).min(NODES_FOR_A_PROOF);
    let (mut solver, budget) = (Generalist::new(0), left.with_nodes(nodes));
    let solution = solver
        .count(game, &budget)
        .unwrap_or_else(|| solver.solve(game, &budget));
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
    let is_sharp = if G::SIDES.len() == 1 {
        win.solutions == Some(1)
    } else {
        win.plies.is_some()
    };
    if !is_sharp || start.count_moves() < 2 {
        return None;
    }
    let mut puzzle = Puzzle::new(start);
    puzzle.level = grade(start, &win.line);
    puzzle.goal = "win".to_owned();
    puzzle.comment = "Only one move wins. Find it.".to_owned();
    puzzle
        .lines
        .push(Line::right(start.line_text(&win.line), "That wins."));
    for mv in start.moves().into_iter().filter(|&mv| Some(mv) != win.best) {
        let mut after = start.clone();
        after.play_unchecked(mv);
        let reply = prove(&after, meter);
        let is_learners = after.side() == start.side();
        let comment = match if is_learners {
            reply.verdict
        } else {
            reply.verdict.reversed()
        } {
            Verdict::Win | Verdict::Unknown => return None,
            Verdict::Draw => "That only draws.",
            Verdict::Loss => "That loses.",
        };
        let line: Vec<_> = [mv]
            .into_iter()
            .chain(reply.best.filter(|_| !is_learners))
            .collect();
        puzzle
            .lines
            .push(Line::wrong(start.line_text(&line), comment));
    }
    Some(puzzle)
}
