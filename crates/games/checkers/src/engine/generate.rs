//! Making puzzles: shots and endings with one winning first move.

use std::cmp::Reverse;
use std::sync::Arc;

use parlour_core::{Budget, Error, Game, Meter, Notation, Outcome, Result, Rng, Side, Verdict};
use parlour_kit::{Generator, Line, Puzzle, check_level};
use parlour_search::{AlphaBeta, Known};
use serde::{Deserialize, Serialize};

use crate::engine::commentary::{explain, refutation, title, won_ending};
use crate::engine::exchange::Exchange;
use crate::engine::race::{Race, verdict_and_plies};
use crate::engine::tables::distances::Distances;
use crate::engine::themes::Study;
use crate::present::diagram;
use crate::rules::board::Board;
use crate::rules::options::WITHIN;
use crate::{Checkers, Colour, Endgames, Evaluation, Move, Piece, Rules, Square};

const FEWEST_CHOICES: u32 = 3;
const WRONG_LINES: usize = 3;

/// White's pieces and Black's in an ending, each pair as often as it is to be tried.
const ENDING_PIECES: [[u32; 2]; 5] = [[2, 2], [2, 2], [2, 2], [1, 2], [2, 1]];

/// By level, the most steps that the learner makes in an ending before it is plainly won.
const ENDING_STEPS: [u32; 4] = [2, 4, 7, 11];

/// By level, the most plies that a shot takes to reach a won ending.
const SHOT_PLIES: [u8; 4] = [5, 7, 9, 9];

/// No other first move may win even with this many more plies.
const SPARE_PLIES: u8 = 4;

/// A shot that leaves equal forces must end the game within this many plies.
const LONGEST_FINISH: u32 = 14;

/// A search of this size must score every other first move below the limit.
const RIVAL_NODES: u64 = 40_000;
const RIVAL_SCORE: i32 = 80;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Pieces are given away to force a won ending.
    Shot,
    /// Four pieces or fewer, where just one move wins.
    Ending,
}

/// The puzzle generator of checkers. White is to play and win, as in the books.
///
/// ```
/// use std::sync::Arc;
/// use parlour_checkers::{Checkers, CheckersGenerator, Endgames, Goal};
/// use parlour_core::Budget;
/// use parlour_kit::generate;
///
/// let generator = CheckersGenerator::new(Arc::new(Endgames::build())).with_goal(Goal::Shot);
/// let puzzle = generate::<Checkers>(generator, Some(1), 7, Budget::new()).next().unwrap()?;
/// assert_eq!(puzzle.goal, "White to play and win");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CheckersGenerator {
    endgames: Arc<Endgames>,
    goal: Option<Goal>,
}

impl Generator for CheckersGenerator {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        check_level(level)?;
        let level = level.unwrap_or_else(|| 1 + rng.below(4) as u8);
        let mixed = [Goal::Shot, Goal::Shot, Goal::Ending][rng.index(3)];
        let mut meter = meter_beside_tables(budget);
        if !self.endgames.prepare(budget) {
            return match meter.remaining().memory() {
                0 => Err(Error::new("checkers puzzles need 8 MB of memory for the endgame tables")),
                _ => Ok(None),
            };
        }
        while meter.tick() {
            let puzzle = match self.goal.unwrap_or(mixed) {
                Goal::Shot => {
                    let white = 3 + rng.below(2) + u32::from(level > 2);
                    let start = scatter([white, white + u32::from(rng.below(5) == 0)], 8, rng);
                    start.and_then(|start| self.shot(&start, level, &mut meter))
                }
                Goal::Ending => {
                    let start = scatter(ENDING_PIECES[rng.index(ENDING_PIECES.len())], 2, rng);
                    start.and_then(|start| self.ending(&start, level))
                }
            };
            if puzzle.is_some() && !meter.is_spent() {
                return Ok(puzzle);
            }
        }
        Ok(None)
    }
}

impl CheckersGenerator {
    /// A generator of two shots to every ending.
    pub fn new(endgames: Arc<Endgames>) -> CheckersGenerator {
        CheckersGenerator { endgames, goal: None }
    }

    /// Makes only one kind.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> CheckersGenerator {
        CheckersGenerator { goal: Some(goal), ..self }
    }

    /// The puzzle that a position with White to move makes, if it makes one and the budget is
    /// enough to prove it.
    pub fn compose(&self, start: &Checkers, budget: &Budget) -> Option<Puzzle> {
        (start.to_move() == Colour::White && self.endgames.prepare(budget)).then_some(())?;
        let mut meter = meter_beside_tables(budget);
        let puzzle = (1..=4).find_map(|level| match self.endgames.probe(start) {
            Some(_) => self.ending(start, level),
            None => self.shot(start, level, &mut meter),
        });
        puzzle.filter(|_| !meter.is_spent())
    }

    fn ending(&self, start: &Checkers, level: u8) -> Option<Puzzle> {
        let result = |mv| self.endgames.distances.probe(&start.board.after(mv));
        let (winners, mut rivals): (Vec<_>, Vec<_>) =
            start.moves().into_iter().partition(|&mv| matches!(result(mv), Some(Known::Loss(_))));
        let is_tempting = |&mv: &Move| !start.board.after(mv).can_jump();
        if winners.len() != 1 || !rivals.iter().any(is_tempting) {
            return None;
        }
        let line = self.until_plain(start.board, self.endgames.line(start))?;
        let exchange = Exchange::of(start.board, &line);
        let steps = exchange.pitches + exchange.quiet_steps;
        if steps < 2
            || ENDING_STEPS.iter().position(|&most| steps <= most)? + 1 != usize::from(level)
        {
            return None;
        }
        let mut puzzle = self.puzzle(start, level, &line);
        puzzle.comment = "Only one move wins.".into();
        rivals.sort_by_key(|mv| (!is_tempting(mv), result(*mv) != Some(Known::Draw)));
        for mv in rivals.into_iter().take(WRONG_LINES) {
            let reply = self.endgames.line(&after(start, mv)).first().copied();
            let is_drawn = result(mv) == Some(Known::Draw);
            let comment = if is_drawn { "Now Black draws." } else { "Now it is Black who wins." };
            puzzle.lines.push(wrong_line(start, mv, reply, comment));
        }
        Some(puzzle)
    }

    fn shot(&self, start: &Checkers, level: u8, meter: &mut Meter) -> Option<Puzzle> {
        let most_plies = SHOT_PLIES[usize::from(level) - 1];
        if !self.is_forced_win(start.board, most_plies) {
            return None;
        }
        let race = |board, plies_left, meter: &mut Meter| {
            let race = Race { board, attacker: Colour::White, plies_left };
            let solution = race.solve(&self.endgames.distances, &meter.remaining());
            meter.charge(solution.nodes);
            solution
        };
        let mut line = race(start.board, most_plies, meter).line;
        let within = line.len() as u8 + SPARE_PLIES;
        let reached = line.iter().fold(start.board, |board, &mv| board.after(mv));
        line.extend(self.endgames.line(&Checkers::on(reached, Rules::NO_DRAWS)));
        let line = self.until_plain(start.board, line)?;
        let exchange = Exchange::of(start.board, &line);
        if exchange.pitches == 0 || shot_level(&exchange) != u32::from(level) {
            return None;
        }
        let mut rivals = Vec::new();
        for mv in start.moves().into_iter().filter(|&mv| mv != line[0]) {
            let escape = race(start.board.after(mv), within - 1, meter);
            if escape.verdict != Verdict::Win {
                return None;
            }
            // A seed gives the same puzzles whether or not the large tables are built.
            let evaluation =
                Evaluation::new().with_endgames(self.endgames.clone()).avoiding(Vec::new());
            let budget = meter.remaining().capped(RIVAL_NODES);
            let defence = AlphaBeta::new(evaluation).analyse(&after(start, mv), &budget);
            meter.charge(defence.nodes);
            if -defence.score > RIVAL_SCORE {
                return None;
            }
            rivals.push((-defence.score, mv, [defence.line.first().copied(), escape.best]));
        }
        let mut puzzle = self.puzzle(start, level, &line);
        puzzle.terms.set(WITHIN, within);
        puzzle.comment = "Black must take whatever is offered. Find the shot.".into();
        rivals.sort_by_key(|&(score, ..)| Reverse(score));
        for (_, mv, replies) in rivals.into_iter().take(WRONG_LINES) {
            let reached = |reply| start.board.after(mv).after(reply);
            let escapes =
                |&reply: &Move| race(reached(reply), within - 2, meter).verdict == Verdict::Loss;
            let reply = replies.into_iter().flatten().find(escapes)?;
            puzzle.lines.push(wrong_line(
                start,
                mv,
                Some(reply),
                &refutation(reply, &reached(reply)),
            ));
        }
        Some(puzzle)
    }

    /// Whether White wins by moves that each capture or offer a capture. It is far quicker than
    /// a proof, and turns nearly all positions away.
    fn is_forced_win(&self, board: Board, plies: u8) -> bool {
        let is_whites_turn = board.side == Colour::White;
        match self.endgames.distances.probe(&board) {
            Some(Known::Win(_)) => return is_whites_turn,
            Some(Known::Loss(_)) => return !is_whites_turn,
            None if plies > 0 && (is_whites_turn || board.can_jump()) => {}
            _ => return !is_whites_turn && !board.can_move(),
        }
        let is_way_out = |mv| self.is_forced_win(board.after(mv), plies - 1) == is_whites_turn;
        board.moves().into_iter().any(is_way_out) == is_whites_turn
    }

    /// A winning line as far as White's move after which nothing is left to find: the game is
    /// over, or an exchange has ended and left White ahead or about to win.
    fn until_plain(&self, mut board: Board, mut line: Vec<Move>) -> Option<Vec<Move>> {
        let is_plain = |mv: Move, board: &Board| match self.endgames.distances.probe(board) {
            _ if board.side == Colour::White || board.can_jump() => false,
            Some(Known::Loss(plies)) if mv.is_jump() => {
                plies <= LONGEST_FINISH
                    || board.enemy.pieces.count_ones() > board.own.pieces.count_ones()
            }
            _ => !board.can_move(),
        };
        let last = line.iter().position(|&mv| {
            board = board.after(mv);
            is_plain(mv, &board)
        })?;
        line.truncate(last + 1);
        Some(line)
    }

    fn puzzle(&self, start: &Checkers, level: u8, line: &[Move]) -> Puzzle {
        let study = Study::new(start.board, line, Colour::White);
        let end = study.end();
        let won =
            self.endgames.distances.probe(&end).map(verdict_and_plies).and_then(|(_, plies)| plies);
        let outlook = won.filter(|&plies| plies > 0).map(|plies| won_ending(&end, plies));
        let comment = [explain(&study), outlook.unwrap_or_default()].join(" ");
        let mut puzzle = Puzzle::new(start);
        puzzle.title = title(&study);
        (puzzle.level, puzzle.goal) =
            (level, diagram::goal(Colour::White, Outcome::Won(Side::Second)));
        puzzle.lines.push(Line::right(start.line_text(line), comment.trim()));
        puzzle
    }
}

fn meter_beside_tables(budget: &Budget) -> Meter {
    let memory = budget.memory().saturating_sub(Distances::bytes_for(Endgames::PIECES as usize));
    Meter::new(&budget.clone().with_threads(1).with_memory(memory))
}

/// Each piece offered is a step to find, and so is each move that forces nothing.
fn shot_level(exchange: &Exchange) -> u32 {
    exchange.pitches + 2 * exchange.quiet_steps
}

/// A quiet position with these numbers of White's and Black's pieces, if chance allows. Men
/// stay out of the last rows, where they would soon be crowned.
fn scatter(counts: [u32; 2], king_one_in: u32, rng: &mut Rng) -> Option<Checkers> {
    let mut board = Board::empty(Colour::White);
    for (side, count) in [Colour::White, Colour::Black].into_iter().zip(counts) {
        while board.army(side).pieces.count_ones() < count {
            let is_king = rng.below(king_one_in) == 0;
            let from_home = rng.below(if is_king { 32 } else { 24 }) as u8;
            let square =
                Square::new(if side == Colour::Black { 1 + from_home } else { 32 - from_home })?;
            if board.piece_at(square).is_none() {
                board.put(square, Some(if is_king { Piece::King(side) } else { Piece::Man(side) }));
            }
        }
    }
    let is_quiet = !board.can_jump() && !board.passed().can_jump() && board.passed().can_move();
    (is_quiet && board.count_moves() >= FEWEST_CHOICES).then(|| Checkers::on(board, Rules::new()))
}

fn after(start: &Checkers, mv: Move) -> Checkers {
    Checkers::on(start.board.after(mv), Rules::NO_DRAWS)
}

fn wrong_line(start: &Checkers, mv: Move, reply: Option<Move>, comment: &str) -> Line {
    let moves: Vec<_> = [mv].into_iter().chain(reply).collect();
    Line::wrong(start.line_text(&moves), comment)
}
