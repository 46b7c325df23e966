//! Portable Draughts Notation, as people write it.

mod entry;
mod lexer;
mod problem;
mod replay;
mod writer;

use parlour_core::{Error, Options, Outcome, Result, Side};
use parlour_kit::text::{check_size, decode};
use parlour_kit::{Format, Puzzle, Record, Sink, Written};

use crate::{Checkers, Rules};
use entry::{Entries, Entry};
use lexer::{Token, Tokens};

const FEN: &str = "FEN";
const GAME_TYPE: &str = "GameType";
const RESULT: &str = "Result";
const SET_UP: &str = "SetUp";
const DRAW_RULES: &str = "DrawRules";

/// The `GameType` of English draughts.
const ENGLISH: &str = "21";

/// The PDN file format: games and problems, with their tags, comments and variations.
///
/// ```
/// use parlour_checkers::Pdn;
/// use parlour_kit::Format;
/// use parlour_core::Options;
///
/// let file = br#"[Event "Club night"] 1. 11-15 22-18 {an exchange} 2. 15-22 25-18 1/2-1/2"#;
/// let written = Pdn.write(&Pdn.read_all(file, &Options::new())?[0])?;
/// assert!(written.text.contains("1. 11-15 22-18 2. 15x22 25x18 1/2-1/2"));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Pdn;

impl Format<Checkers> for Pdn {
    fn name(&self) -> &'static str {
        "PDN"
    }

    fn extension(&self) -> &'static str {
        "pdn"
    }

    fn recognises(&self, head: &str) -> bool {
        let mut tokens = Tokens::new(head).map(|(token, _)| token);
        let first = tokens.find(|token| !matches!(token, Token::Comment(_) | Token::Number));
        matches!(first, Some(Token::Tag(..) | Token::Move(_))) || lexer::tag_line(head).is_some()
    }

    fn read(
        &self,
        bytes: &[u8],
        options: &Options,
        sink: Sink<'_, Record<Checkers>>,
    ) -> Result<()> {
        Rules::new().with_options(options)?;
        read_each(bytes, sink, |entry| {
            let mut record = replay::replay(entry, options, |_| ())?;
            if record.is_problem {
                record.terms = problem::terms(&record);
                record.correct = problem::right_first_moves(entry, &record);
            }
            Ok(record)
        })
    }

    fn write(&self, record: &Record<Checkers>) -> Result<Written> {
        writer::write_record(record)
    }

    fn read_puzzles(&self, bytes: &[u8], sink: Sink<'_, Option<Puzzle>>) -> Result<()> {
        read_each(bytes, sink, problem::read)
    }

    fn write_puzzle(&self, puzzle: &Puzzle) -> Result<Written> {
        problem::write(puzzle)
    }

    fn rewrite(&self, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()> {
        read_each(bytes, sink, writer::rewrite)
    }
}

fn read_each<T>(bytes: &[u8], sink: Sink<'_, T>, read: impl Fn(&Entry) -> Result<T>) -> Result<()> {
    check_size(bytes.len() as u64)?;
    let text = decode(bytes);
    let mut is_empty = true;
    for entry in Entries::new(&text) {
        is_empty = false;
        if sink(read(&entry?)).is_break() {
            break;
        }
    }
    if is_empty {
        Err(Error::new("there is no PDN game or problem in it"))
    } else {
        Ok(())
    }
}

/// A result as PDN writes it, the first mover's score first.
fn result_text(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won(Side::First)) => "1-0",
        Some(Outcome::Won(Side::Second)) => "0-1",
        Some(Outcome::Drawn) => "1/2-1/2",
        Some(Outcome::Lost) | None => "*",
    }
}
