//! One puzzle in the trainer, and the tries at it.

use parlour::any::{AnyAttempt, AnySession};
use parlour::trainer::{Grade, PuzzleId};
use parlour::{Budget, Error, Progress, Puzzle, Result};

use crate::console::Console;
use crate::{interrupt, progress, words};

/// What the learner has been told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Help {
    None,
    Hint,
    Solution,
}

pub(super) struct Exercise {
    pub(super) id: PuzzleId,
    puzzle: Puzzle,
    attempt: Box<dyn AnyAttempt>,
    help: Help,
    /// Whether the solution has been shown since the last retry.
    is_given_up: bool,
}

impl Exercise {
    pub(super) fn new(id: PuzzleId, puzzle: Puzzle, attempt: Box<dyn AnyAttempt>) -> Exercise {
        Exercise {
            id,
            puzzle,
            attempt,
            help: Help::None,
            is_given_up: false,
        }
    }

    pub(super) fn is_going(&self) -> bool {
        self.attempt.progress() == Progress::Going && !self.is_given_up
    }

    pub(super) fn prompt(&self) -> String {
        words::prompt(&*self.attempt.session())
    }

    pub(super) fn pose(&self, console: &Console) -> Result<()> {
        let session = self.attempt.session();
        console.say(format_args!("\n{}", words::heading(self.id, &self.puzzle)))?;
        draw(console, &*session)?;
        console.say(words::task(&self.puzzle, &*session))
    }

    /// Obeys a typed line, and gives the grade of a try that it ends.
    pub(super) fn obey(
        &mut self,
        console: &Console,
        line: &str,
        budget: &Budget,
    ) -> Result<Option<Grade>> {
        let budget = budget.clone().with_cancel(interrupt::listen());
        let session = self.attempt.session();
        let was_going = self.is_going();
        let counts = self.help < Help::Solution;
        match line.to_lowercase().as_str() {
            "board" => draw(console, &*session)?,
            "moves" => console.say(words::wrapped(words::legal_moves(&*session), "  "))?,
            "retry" | "undo" => {
                self.attempt.restart();
                self.is_given_up = false;
                self.pose(console)?;
            }
            "solution" => self.show_solution(console, &budget)?,
            _ if !was_going => {
                return Err(Error::new("this try is over: type retry, solution or next"));
            }
            "hint" => self.hint(console, &*session, &budget)?,
            _ => self.play(console, session, line, &budget)?,
        }
        let grade = match (self.attempt.progress(), self.help) {
            (Progress::Solved, Help::None) => Grade::Solved,
            (Progress::Solved, _) => Grade::Helped,
            _ => Grade::Missed,
        };
        Ok((was_going && !self.is_going() && counts).then_some(grade))
    }

    fn hint(&mut self, console: &Console, session: &dyn AnySession, budget: &Budget) -> Result<()> {
        let Some(mv) = self.attempt.hint(budget) else {
            return console.say("No right move is known from here. Type retry to start again.");
        };
        self.help = self.help.max(Help::Hint);
        console.say(format_args!("Hint: try {}.", session.show_move(&mv)?))
    }

    fn play(
        &mut self,
        console: &Console,
        mut session: Box<dyn AnySession>,
        typed: &str,
        budget: &Budget,
    ) -> Result<()> {
        let mv = session.read_move(typed)?;
        let spinner = progress::spinner("thinking");
        let answer = self.attempt.play(&mv, budget)?;
        drop(spinner);
        play_out(console, &mut *session, [mv].iter().chain(&answer.replies))?;
        if !answer.comment.is_empty() {
            console.say(words::prose(&answer.comment))?;
        }
        console.say(match (answer.progress, answer.is_listed) {
            (Progress::Going, _) => return Ok(()),
            (Progress::Solved, true) => "Solved! Press Enter for the next puzzle.",
            (Progress::Solved, false) => "Solved, in a way of your own! Press Enter for the next.",
            (Progress::Failed, _) => "That does not work. Type retry, solution or next.",
        })
    }

    fn show_solution(&mut self, console: &Console, budget: &Budget) -> Result<()> {
        self.attempt.restart();
        (self.help, self.is_given_up) = (Help::Solution, true);
        let mut session = self.attempt.session();
        let Some(line) = self.puzzle.solution() else {
            let mv = self
                .attempt
                .hint(budget)
                .ok_or_else(|| Error::new("no solution is known"))?;
            return console.say(format_args!(
                "The solver's answer is {}.",
                session.show_move(&mv)?
            ));
        };
        session.rewind();
        play_out(console, &mut *session, &line.moves.to_vec())?;
        console.say(words::prose(
            format!("{}\nType retry or next.", line.comment).trim(),
        ))
    }
}

fn play_out<'a>(
    console: &Console,
    session: &mut dyn AnySession,
    moves: impl IntoIterator<Item = &'a String>,
) -> Result<()> {
    for mv in moves {
        console.say(words::announcement(session, mv)?)?;
        session.play(mv)?;
    }
    draw(console, session)
}

/// A puzzle is judged with every card known, so every card is shown.
fn draw(console: &Console, session: &dyn AnySession) -> Result<()> {
    console.say(format_args!(
        "\n{}\n",
        console.out.picture(&session.diagram(true).cropped())
    ))
}
