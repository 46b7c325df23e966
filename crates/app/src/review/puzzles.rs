//! Making puzzles of a player's own mistakes.

use parlour_core::{Budget, Result, Verdict};
use parlour_kit::{Context, Finding, Line, Puzzle};

use super::judgement::Judgement;
use super::report::Report;
use crate::any::{AnyGame, AnySession, AnySolver};

/// Between two players a longer answer is cut short, to its first [`SHORT_ANSWER`] moves.
const WHOLE_ANSWER: usize = 9;
const SHORT_ANSWER: usize = 3;

/// A solitaire with more solutions than this is too loose to be a puzzle.
const MOST_SOLUTIONS: usize = 24;

/// The nodes for each proof, where the budget sets no limit.
const NODES_FOR_A_PROOF: u64 = 20_000_000;

impl Report {
    /// A puzzle for each move that threw away a win or a draw which one move alone would have
    /// kept, and for each local fight that was missed. All are [verified](AnyGame::verify), within
    /// `budget` for each position.
    ///
    /// # Errors
    /// The session is not the one reviewed, or the game has no solver.
    pub fn puzzles(
        &self,
        game: &dyn AnyGame,
        session: &dyn AnySession,
        context: &Context,
        budget: &Budget,
    ) -> Result<Vec<Puzzle>> {
        let mut solver = game.solver(context)?;
        solver.prefer_short_lines();
        let budget = budget.or_nodes(NODES_FOR_A_PROOF);
        let mut composer = Composer { game, solver, context, budget };
        let (mut cursor, mut puzzles) = (session.fork(), Vec::new());
        for judged in self.moves.iter().filter(|judged| judged.mark.is_some()) {
            cursor.go_to(judged.parent)?;
            let puzzle = match judged.proved {
                true => composer.compose(cursor.to_puzzle(), judged)?,
                false => judged.missed.clone().filter(|it| !is_repeat(it, &puzzles)),
            };
            puzzles.extend(puzzle.map(|mut puzzle| {
                puzzle.title = format!("Instead of {} at move {}", judged.mv, judged.ply);
                puzzle
            }));
        }
        Ok(puzzles)
    }
}

/// A fight that both sides leave alone is missed at every move, and makes one puzzle.
fn is_repeat(puzzle: &Puzzle, earlier: &[Puzzle]) -> bool {
    let answer =
        |it: &Puzzle| it.solution().and_then(|line| line.moves.to_vec().into_iter().next());
    earlier.iter().any(|it| it.goal == puzzle.goal && answer(it) == answer(puzzle))
}

struct Composer<'a> {
    game: &'a dyn AnyGame,
    solver: Box<dyn AnySolver>,
    context: &'a Context,
    budget: Budget,
}

impl Composer<'_> {
    fn compose(&mut self, mut puzzle: Puzzle, judged: &Judgement) -> Result<Option<Puzzle>> {
        // A puzzle has no history, so it is proved anew.
        let (verdict, mut answer) = self.solve(&puzzle, &[])?;
        let (goal, praise) = match verdict {
            Verdict::Win => ("win", "That wins."),
            Verdict::Draw => ("draw", "That holds the draw."),
            Verdict::Loss | Verdict::Unknown => return Ok(None),
        };
        let is_solitaire = self.game.sides().len() == 1;
        if !is_solitaire && (answer.len() > WHOLE_ANSWER || verdict == Verdict::Draw) {
            answer.truncate(if verdict == Verdict::Draw { 1 } else { SHORT_ANSWER });
        }
        if answer.first().is_none_or(|first| *first == judged.mv) {
            return Ok(None);
        }
        let mut refutation = self.solve(&puzzle, std::slice::from_ref(&judged.mv))?.1;
        refutation.truncate(if is_solitaire { 1 } else { 2 });
        let regret = format!("That was played in the game, and leads to {}.", judged.after);
        puzzle.goal = goal.to_owned();
        puzzle.comment = "The game went wrong here. Find the better move.".to_owned();
        puzzle.lines = vec![Line::right(answer, praise), Line::wrong(refutation, regret)];
        self.complete(puzzle, praise)
    }

    /// Adds a solitaire's other ways to finish, and gives the puzzle if it is then sound.
    fn complete(&mut self, mut puzzle: Puzzle, praise: &str) -> Result<Option<Puzzle>> {
        while puzzle.lines.len() <= MOST_SOLUTIONS {
            let findings = self.game.verify(&puzzle, self.context, &self.budget)?;
            if findings.is_empty() {
                return Ok(Some(puzzle));
            }
            for finding in findings {
                match finding {
                    Finding::SecondSolution(moves) if moves.len() > 1 => {
                        let line = self.solve(&puzzle, &moves)?.1;
                        puzzle.lines.push(Line::right(line, praise));
                    }
                    _ => return Ok(None),
                }
            }
        }
        Ok(None)
    }

    /// The result after `moves`, and those moves with the play that follows them.
    fn solve(&mut self, puzzle: &Puzzle, moves: &[String]) -> Result<(Verdict, Vec<String>)> {
        let mut session = self.game.position(&puzzle.position, &puzzle.options)?;
        moves.iter().try_for_each(|mv| session.play(mv))?;
        let solution = self.solver.solve(&*session, &self.budget)?;
        let rest =
            if solution.line.is_empty() { Vec::from_iter(solution.best) } else { solution.line };
        Ok((solution.verdict, [moves, &rest].concat()))
    }
}
