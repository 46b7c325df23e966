//! Making puzzles, from the ends of quick games.

use parlour_core::{Budget, Game, Meter, Notation};
use parlour_core::{Result, Rng, Solution, Solver, Verdict};
use parlour_kit::check_level;
use parlour_kit::{Generator, Line, Puzzle};
use parlour_search::{AlphaBeta, Evaluator, Known};

use crate::engine::themes::explanation;
use crate::{Bounce, Evaluation, Move, Rules, Square};

/// A position that needs more nodes than this for any one proof is passed over. A person could
/// not follow that proof either.
const NODES_FOR_A_PROOF: u64 = 600;

/// With fewer moves to choose from, a guess would do.
const FEWEST_CHOICES: usize = 4;

/// With more than this many moves for each file of the board, the search is a chore.
const MOST_CHOICES_A_FILE: usize = 3;

/// The most moves that the opponent may need to win after a wrong answer.
const LONGEST_REFUTATION: u32 = 4;

/// The last plies of a game that are played again, and how many times.
const ENDING: usize = 14;
const ENDINGS_EACH: u64 = 6;

/// The nodes spent on looking for a level that was chosen at random.
const NODES_FOR_A_LEVEL: u64 = 1_000_000;

/// The most nodes spent on one puzzle when the budget limits neither nodes nor time.
const NODES_FOR_A_PUZZLE: u64 = 100_000_000;

/// Makes puzzles of a win in one to three moves, in which every other first move loses.
///
/// A person first tries the move that makes the largest group, so a puzzle is harder if that is
/// not the answer:
///
/// | win in | the answer makes the largest group | it does not |
/// |---|---|---|
/// | 1 | level 1 | level 1 |
/// | 2 | level 1 | level 2 |
/// | 3 | level 3 | level 4 |
///
/// ```
/// use parlour_bounce::{Bounce, BounceGenerator, Rules};
/// use parlour_core::Budget;
/// use parlour_kit::generate;
///
/// let generator = BounceGenerator::new().with_rules(Rules::new().with_size(6)?);
/// for puzzle in generate::<Bounce>(generator, Some(2), 1, Budget::new()).take(2) {
///     assert_eq!(puzzle?.level, 2);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BounceGenerator {
    rules: Rules,
}

impl BounceGenerator {
    /// A generator for the default board.
    pub fn new() -> BounceGenerator {
        BounceGenerator::default()
    }

    /// Makes puzzles for the board of these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> BounceGenerator {
        BounceGenerator { rules }
    }
}

impl Generator for BounceGenerator {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        check_level(level)?;
        let aim = level.unwrap_or_else(|| 1 + rng.below(4) as u8);
        let choices = FEWEST_CHOICES..=MOST_CHOICES_A_FILE * usize::from(self.rules.size().max(8));
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_PUZZLE).with_threads(1));
        let mut opening = Bounce::new(self.rules);
        let bearing = rng.below(8);
        for round in 1.. {
            // Hard puzzles are rare on large boards. Unless one was asked for, settle for less.
            let lowered = (meter.nodes() / NODES_FOR_A_LEVEL).min(u64::from(aim - 1));
            let wanted = match (level, aim - lowered as u8) {
                (None, 3 | 4) => 3..=4,
                (_, aim) => level.unwrap_or(aim)..=level.unwrap_or(aim),
            };
            let most_moves = if *wanted.end() <= 2 { 2 } else { 3 };
            if !meter.tick() {
                break;
            }
            let positions = quick_game(opening, bearing, rng);
            for start in positions.iter().rev().filter(|at| choices.contains(&at.count_moves())) {
                let win = prove(start, most_moves, &mut meter);
                if win.verdict == Verdict::Unknown {
                    break;
                }
                if win.verdict == Verdict::Win
                    && let Some(level) = level_of(start, &win).filter(|at| wanted.contains(at))
                    && let Some(puzzle) = puzzle_of(start, &win, level, &mut meter)
                {
                    return Ok(Some(puzzle));
                }
            }
            // Only the ending matters, so one opening serves for several.
            opening = match positions.len().checked_sub(ENDING) {
                _ if round % ENDINGS_EACH == 0 => Bounce::new(self.rules),
                ply => positions[ply.unwrap_or(0)],
            };
        }
        Ok(None)
    }
}

/// The unfinished positions of a game. Two moves in three are greedy, which makes shapes like
/// those of real games.
///
/// Ties go toward the edge and corner that `bearing` picks, one of eight. That packs the groups
/// tightly, and tight groups give puzzles twice as often.
fn quick_game(mut game: Bounce, bearing: u32, rng: &mut Rng) -> Vec<Bounce> {
    let mirror = [0, 0x0F, 0xF0, 0xFF][bearing as usize % 4];
    let pull = |square: Square| (square.0 ^ mirror).rotate_left(bearing & 4);
    let mut positions = Vec::new();
    loop {
        let mv = match rng.below(3) {
            0 => game.random_move(rng),
            _ => (game.moves().into_iter())
                .max_by_key(|&mv| (game.greed(mv), mv.to().map(pull), pull(mv.from()))),
        };
        let Some(mv) = mv else { return positions };
        positions.push(game);
        game.play_unchecked(mv);
    }
}

/// The solver's knowledge without its evaluation, which a short proof does not repay.
struct WinsOnly;

impl Evaluator<Bounce> for WinsOnly {
    #[inline(always)]
    fn evaluate(&self, _: &Bounce) -> i32 {
        0
    }

    #[inline(always)]
    fn known(&self, game: &Bounce) -> Option<Known> {
        Evaluation.known(game)
    }
}

/// Looks for a win in at most `moves` moves.
fn prove(game: &Bounce, moves: u32, meter: &mut Meter) -> Solution<Move> {
    // The last move is known without a search.
    let mut search = AlphaBeta::new(WinsOnly).with_depth(2 * moves - 2);
    let solution = search.solve(game, &meter.remaining().capped(NODES_FOR_A_PROOF));
    meter.charge(solution.nodes);
    solution
}

/// The level of a win, if it is fit for a puzzle and its whole line is known.
fn level_of(start: &Bounce, win: &Solution<Move>) -> Option<u8> {
    let moves = win.plies.filter(|&plies| plies as usize == win.line.len())?.div_ceil(2);
    let most = start.moves().into_iter().map(|mv| start.greed(mv)).max();
    let is_hidden = most != Some(start.greed(win.best?));
    match moves {
        1 => Some(1),
        2 => Some(1 + u8::from(is_hidden)),
        3 => Some(3 + u8::from(is_hidden)),
        _ => None,
    }
}

/// The puzzle, if every other first move is proved to lose.
fn puzzle_of(start: &Bounce, win: &Solution<Move>, level: u8, meter: &mut Meter) -> Option<Puzzle> {
    let mut rivals: Vec<_> = start.moves().into_iter().filter(|&mv| Some(mv) != win.best).collect();
    // The greediest are the likeliest to win too, and to tempt the learner.
    rivals.sort_by_key(|&mv| std::cmp::Reverse(start.greed(mv)));
    let refute = |&mv: &Move| {
        let mut after = *start;
        after.play_unchecked(mv);
        Some(prove(&after, LONGEST_REFUTATION, meter)).filter(|reply| reply.verdict == Verdict::Win)
    };
    let refutations: Vec<_> = rivals.iter().map(refute).collect::<Option<_>>()?;

    let (learner, opponent) = (start.to_move(), start.to_move().opponent());
    let moves = win.line.len().div_ceil(2);
    let mut puzzle = Puzzle::new(start);
    puzzle.level = level;
    puzzle.title = format!("{learner} wins in {moves}");
    puzzle.goal = format!("win in {moves} {}", if moves == 1 { "move" } else { "moves" });
    puzzle.comment = format!("Every first move but one lets {opponent} win.");
    let mut game = *start;
    let step = |&mv: &Move| {
        let before = game;
        game.play_unchecked(mv);
        (before, mv)
    };
    let praise = explanation(&win.line.iter().map(step).collect::<Vec<_>>());
    puzzle.lines.push(Line::right(start.line_text(&win.line), praise));
    let (tempting, reply) = (*rivals.first()?, refutations.first()?);
    let how = match reply.plies.map(|plies| plies.div_ceil(2)) {
        Some(1) => "wins at once".to_owned(),
        Some(2) => "wins with the move after".to_owned(),
        Some(moves) => format!("wins within {} more moves", moves - 1),
        None => "wins by force".to_owned(),
    };
    let comment = format!("That is tempting, but {opponent} answers {} and {how}.", reply.best?);
    puzzle.lines.push(Line::wrong(start.line_text(&[tempting, reply.best?]), comment));
    Some(puzzle)
}
