//! What a person may type in the editor.

use parlour::text::excerpt;
use parlour::{Draft, Error, Line, Options, Result, Scope, Side};

use super::Editor;
use crate::args::{budget, context};
use crate::start::play_typed;
use crate::typed::split_command;
use crate::{interrupt, progress, words};

const HELP: &[(&str, &str)] = &[
    (
        "title, author, goal, comment TEXT",
        "sets that text; the comment opens the puzzle",
    ),
    ("level N", "sets the level"),
    ("place PIECE SQUARE…", "puts pieces or stones on the board"),
    ("remove SQUARE…", "takes them off"),
    ("start SIDE", "chooses who starts"),
    ("position TEXT", "sets the whole position"),
    (
        "term NAME VALUE",
        "tells the solver the goal, as a flag of `solve` does",
    ),
    ("MOVE…, undo", "plays moves of a line, or takes one back"),
    (
        "right, wrong [COMMENT]",
        "ends the line, and goes back to the start",
    ),
    ("lines", "lists the lines"),
    ("mark N right|wrong [COMMENT]", "changes a line"),
    ("drop N", "removes a line"),
    ("board, moves", "shows the position, or the legal moves"),
    ("verify", "checks the lines against the solver"),
    ("save, quit", "stores the puzzle, or leaves"),
];

/// The solver's time for each position, unless `--time` or `--nodes` is given.
const VERIFY_SECONDS: u64 = 10;

impl Editor<'_> {
    pub(super) fn obey(&mut self, word: &str, rest: &str, line: &str) -> Result<()> {
        let before = self.puzzle.clone();
        let done = self.dispatch(word, rest, line);
        self.is_saved &= self.puzzle == before;
        done
    }

    fn dispatch(&mut self, word: &str, rest: &str, line: &str) -> Result<()> {
        let (first, others) = split_command(rest);
        match word {
            "" => {}
            "help" | "?" => self.help()?,
            "title" => rest.clone_into(&mut self.puzzle.title),
            "author" => rest.clone_into(&mut self.puzzle.author),
            "goal" => rest.clone_into(&mut self.puzzle.goal),
            "comment" => rest.clone_into(&mut self.puzzle.comment),
            "level" => self.puzzle.level = number(rest, u8::MAX.into())? as u8,
            "place" => self.set_up(others, |draft, square| draft.place(&first, square))?,
            "remove" => self.set_up(rest, |draft, square| draft.remove(square))?,
            "start" => self.choose_starter(rest)?,
            "position" => self.set_position(rest)?,
            "term" => self.set_term(&first, others)?,
            "right" | "wrong" => self.end_line(word == "right", rest)?,
            "lines" => self.console.say(words::lines(&self.puzzle))?,
            "mark" => self.mark(&first, others)?,
            "drop" => drop(
                self.puzzle
                    .lines
                    .remove(number(rest, self.puzzle.lines.len())? - 1),
            ),
            "board" => self.draw()?,
            "moves" => {
                let now = self
                    .line
                    .as_ref()
                    .map_or_else(|| self.start(), |it| Ok(it.fork()))?;
                self.console
                    .say(words::wrapped(words::legal_moves(&*now), "  "))?;
            }
            "undo" if self.line.as_mut().is_some_and(|line| line.undo()) => self.draw()?,
            "undo" => return Err(Error::new("there is no move to take back")),
            "verify" => self.verify()?,
            "save" => self.save()?,
            _ => self.play(if word == "play" { rest } else { line })?,
        }
        Ok(())
    }

    fn help(&self) -> Result<()> {
        self.console.say(words::glossary(HELP))?;
        let Some(draft) = &self.draft else {
            return Ok(());
        };
        self.console.say(format_args!(
            "The pieces are: {}.",
            draft.pieces().join(", ")
        ))
    }

    /// Changes each of some squares.
    fn set_up(
        &mut self,
        squares: &str,
        change: impl Fn(&mut dyn Draft, &str) -> Result<()>,
    ) -> Result<()> {
        let no_board = || Error::new("this game is set up whole, with: position TEXT");
        let draft = self.draft.as_deref_mut().ok_or_else(no_board)?;
        if squares.is_empty() {
            return Err(Error::new("name a square too; help shows how"));
        }
        let mut squares = squares
            .split([' ', ','])
            .filter(|square| !square.is_empty());
        let changed = squares.try_for_each(|square| change(draft, square));
        if let Ok(position) = draft.position() {
            self.puzzle.position = position;
        }
        (self.line, self.is_saved) = (None, false);
        changed.and_then(|()| self.draw())
    }

    fn choose_starter(&mut self, name: &str) -> Result<()> {
        let sides = self.game.sides();
        let side = Side::BOTH
            .into_iter()
            .zip(sides)
            .find(|(_, it)| it.eq_ignore_ascii_case(name));
        let (side, _) = side.ok_or_else(|| Error::new(format!("choose {}", sides.join(" or "))))?;
        self.set_up(name, |draft, _| {
            draft.set_side(side);
            Ok(())
        })?;
        self.puzzle.side.clear();
        Ok(())
    }

    fn set_position(&mut self, text: &str) -> Result<()> {
        let given = self.game.position(text, &self.puzzle.options)?.to_puzzle();
        self.draft = self.game.edit(Some(&given.position), &given.options).ok();
        (self.puzzle.position, self.puzzle.options) = (given.position, given.options);
        self.puzzle.side.clear();
        self.line = None;
        self.draw()
    }

    /// An empty value removes the term.
    fn set_term(&mut self, name: &str, value: &str) -> Result<()> {
        let specs = self
            .game
            .options()
            .iter()
            .filter(|spec| spec.scope == Scope::Solve);
        let terms = self.puzzle.terms.clone().with(name, value);
        terms.check_names(&specs.copied().collect::<Vec<_>>())?;
        let given = terms.iter().filter(|(_, value)| !value.is_empty());
        let terms = given.fold(Options::new(), |terms, (name, value)| {
            terms.with(name, value)
        });
        self.game.solver(&context(terms.clone(), 0))?;
        self.puzzle.terms = terms;
        Ok(())
    }

    fn play(&mut self, moves: &str) -> Result<()> {
        let mut line = self
            .line
            .as_ref()
            .map_or_else(|| self.start(), |line| Ok(line.fork()))?;
        play_typed(&mut *line, moves)?;
        self.line = Some(line);
        self.draw()
    }

    fn end_line(&mut self, is_right: bool, comment: &str) -> Result<()> {
        let moves = self
            .line
            .take()
            .map(|line| line.history())
            .filter(|it| !it.is_empty());
        let moves = moves.ok_or_else(|| Error::new("play the line's moves first"))?;
        let mut line = Line::right(moves, comment);
        line.right = is_right;
        self.puzzle.lines.retain(|other| other.moves != line.moves);
        self.puzzle.lines.push(line);
        self.console.say(format_args!(
            "{}\nBack at the start.",
            words::lines(&self.puzzle)
        ))
    }

    fn mark(&mut self, which: &str, how: &str) -> Result<()> {
        let index = number(which, self.puzzle.lines.len())? - 1;
        let (line, (mark, comment)) = (&mut self.puzzle.lines[index], split_command(how));
        if mark != "right" && mark != "wrong" {
            return Err(Error::new("mark it right or wrong"));
        }
        line.right = mark == "right";
        if !comment.is_empty() {
            line.comment = comment.into();
        }
        self.console.say(words::lines(&self.puzzle))
    }

    fn verify(&self) -> Result<()> {
        self.start()?;
        let budget = budget::or_seconds(budget::for_one(self.call), VERIFY_SECONDS);
        let (budget, spinner) = (
            budget.with_cancel(interrupt::listen()),
            progress::spinner("solving"),
        );
        let findings = self
            .game
            .verify(&self.puzzle, &context(Options::new(), 0), &budget)?;
        drop(spinner);
        if findings.is_empty() {
            return self.console.say("The puzzle is sound.");
        }
        findings
            .iter()
            .try_for_each(|finding| self.console.say(finding))
    }
}

fn number(text: &str, most: usize) -> Result<usize> {
    let number = text
        .parse()
        .ok()
        .filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| match most {
        0 => Error::new("there are no lines yet"),
        _ => Error::new(format!(
            "\"{}\" is not a number from 1 to {most}",
            excerpt(text)
        )),
    })
}
