//! Phrases that several commands print.

use std::fmt::Display;

use parlour::any::AnySession;
use parlour::editor::Editor;
use parlour::text::{one_line, printable};
use parlour::trainer::PuzzleId;
use parlour::{Facts, Line, Puzzle};

pub(crate) use parlour::phrases::status;

const LINE_WIDTH: usize = 78;

pub(crate) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A number with its noun: `1 move`, `2 moves`.
pub(crate) fn count<N: Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Words joined by `separator`, on lines that fit a terminal.
pub(crate) fn wrapped(words: impl IntoIterator<Item: AsRef<str>>, separator: &str) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for word in words {
        let width = word.as_ref().chars().count();
        if column > 0 {
            let fits = column + separator.len() + width <= LINE_WIDTH;
            text.push_str(if fits { separator } else { "\n" });
            column = if fits { column + separator.len() } else { 0 };
        }
        text.push_str(word.as_ref());
        column += width;
    }
    text
}

/// Text from outside, made safe and wrapped, with its own line ends kept.
pub(crate) fn prose(text: &str) -> String {
    let text = printable(text);
    text.lines().map(|line| wrapped(line.split_whitespace(), " ")).collect::<Vec<_>>().join("\n")
}

/// Names and what they mean, in two columns.
pub(crate) fn glossary(rows: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let width = rows.iter().map(|(name, _)| name.as_ref().chars().count()).max().unwrap_or(0);
    let lines = rows.iter().map(|(name, meaning)| {
        format!("  {:width$}  {}", name.as_ref(), meaning.as_ref()).trim_end().to_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A line for each fact.
pub(crate) fn facts(facts: &Facts) -> impl Iterator<Item = String> {
    let line = |(name, fact)| format!("{}: {fact}", capitalised(name));
    facts.iter().map(line)
}

/// Moves played in turn from a position, as a person would type them.
pub(crate) fn line(session: &dyn AnySession, moves: &[String]) -> Vec<String> {
    let mut session = session.fork();
    let show = |mv: &String| {
        // A solver's line may run on past a draw that the players could claim.
        let shown = session.show_move(mv).unwrap_or_else(|_| mv.clone());
        let _ = session.play(mv);
        shown
    };
    moves.iter().map(show).collect()
}

/// The legal moves, as a person would type them.
pub(crate) fn legal_moves(session: &dyn AnySession) -> Vec<String> {
    session.moves().iter().filter_map(|mv| session.show_move(mv).ok()).collect()
}

/// How many were done each second, in round figures.
pub(crate) fn rate(done: u64, seconds: f64) -> String {
    match done as f64 / seconds.max(1e-9) {
        rate @ 1e9.. => format!("{:.2} billion a second", rate / 1e9),
        rate @ 1e6.. => format!("{:.1} million a second", rate / 1e6),
        rate => format!("{rate:.0} a second"),
    }
}

/// A stored puzzle's id, title, level and author.
pub(crate) fn heading(id: PuzzleId, puzzle: &Puzzle) -> String {
    let Puzzle { title, level, author, .. } = puzzle;
    let by = if author.is_empty() { String::new() } else { format!(", by {author}") };
    one_line(&format!("Puzzle {id}: {title} (level {level}{by})"))
}

/// What a puzzle asks of the learner, who is to move in `session`.
pub(crate) fn task(puzzle: &Puzzle, session: &dyn AnySession) -> String {
    let goal =
        if puzzle.goal.is_empty() { String::new() } else { format!("Goal: {}", puzzle.goal) };
    let parts = [prose(&puzzle.comment), prose(&goal), status(session)];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A puzzle's themes, if it has any.
pub(crate) fn themes(themes: &[String]) -> Option<String> {
    (!themes.is_empty()).then(|| prose(&format!("Themes: {}", themes.join(", "))))
}

/// A puzzle's lines of play, numbered, as a person would type them.
pub(crate) fn lines(editor: &Editor) -> String {
    let line = |(line, number): (&Line, usize)| {
        let mark = if line.right { "right" } else { "wrong" };
        let comment = if line.comment.is_empty() { "" } else { " -- " };
        prose(&format!("{number}. {mark}: {}{comment}{}", line.moves.join(" "), line.comment))
    };
    match editor.view().lines.iter().zip(1..).map(line).collect::<Vec<_>>() {
        lines if lines.is_empty() => "There are no lines of play.".to_owned(),
        lines => lines.join("\n"),
    }
}

/// The prompt of the side to move.
pub(crate) fn prompt(session: &dyn AnySession) -> String {
    let mover = session.status().turn().map(|side| session.side_name(side));
    format!("{}> ", mover.unwrap_or_default())
}
