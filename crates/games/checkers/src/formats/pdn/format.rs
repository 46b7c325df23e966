//! PDN as a [`Format`].

use parlour_core::{Error, Options, Result};
use parlour_kit::no_record;
use parlour_kit::text::{Decoded, check_size};
use parlour_kit::{Format, GameTree, NodeId, Puzzle, Record, Replaced, Sink, Written};

use super::entry::{Entries, Entry};
use super::lexer::{self, Token, Tokens, is_blank};
use super::replay::replay;
use super::{problem, tree, writer};
use crate::{Checkers, Rules};

/// The PDN file format: games and problems, with their tags, comments and variations.
///
/// ```
/// use parlour_checkers::Pdn;
/// use parlour_kit::Format;
/// use parlour_core::Options;
///
/// let file = br#"[Event "Club night"] 1. 11-15 22-18 {an exchange} 2. 15-22 25-18 1/2-1/2"#;
/// let written = Pdn.write_tree(&Pdn.read_tree(file, 1, &Options::new())?)?;
/// assert!(written.text.contains("1. 11-15 22-18 {an exchange} 2. 15x22 25x18 *"));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
        let Decoded { text, mut warning, .. } = decoded(bytes)?;
        read_each(&text, sink, |entry| {
            let (mut record, _) = replay(entry, options, &mut |_| {})?;
            let holds_bad_bytes = |_: &mut _| {
                let mut parts = entry.around.iter().chain([&entry.text]);
                parts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
            };
            record.warnings.extend(warning.take_if(holds_bad_bytes));
            if record.is_problem {
                record.terms = problem::terms(&record);
                record.correct = problem::right_first_moves(entry, &record);
            }
            Ok(record)
        })
    }

    fn write(&self, record: &Record<Checkers>) -> Result<Written> {
        writer::write(&record.to_tree()?)
    }

    fn read_tree(
        &self,
        bytes: &[u8],
        number: usize,
        options: &Options,
    ) -> Result<GameTree<Checkers>> {
        tree::read(&nth_entry(&decoded(bytes)?.text, number)?, options)
    }

    fn write_tree(&self, tree: &GameTree<Checkers>) -> Result<Written> {
        writer::write(tree)
    }

    fn replace(&self, bytes: &[u8], number: usize, tree: &GameTree<Checkers>) -> Result<Replaced> {
        let file = decoded(bytes)?;
        let entry = nth_entry(&file.text, number)?;
        let (before, after) =
            (&file.text[..entry.start], &file.text[entry.start + entry.text.len()..]);
        let Written { text, dropped, .. } = writer::write(tree)?;
        let line_end = ["\r\n", "\r"].into_iter().find(|&end| file.text.contains(end));
        let record = text.trim_end().replace('\n', line_end.unwrap_or("\n"));
        // A record of tags alone has no end but the first tag of the next, which may have changed.
        let starts_entry = |text: &str| nth_entry(text, number).is_ok_and(|it| it.text == record);
        let mut text = [before, &record, after].concat();
        if !starts_entry(&text) {
            text = [before, "* ", &record, after].concat();
        }
        Ok(Replaced { bytes: file.encode(&text)?, dropped })
    }

    fn read_puzzles(&self, bytes: &[u8], sink: Sink<'_, Option<Puzzle>>) -> Result<()> {
        read_each(&decoded(bytes)?.text, sink, problem::read)
    }

    fn write_puzzle(&self, puzzle: &Puzzle) -> Result<Written> {
        problem::write(puzzle)
    }

    /// Text between the records becomes comments in them.
    fn rewrite(&self, bytes: &[u8], sink: Sink<'_, Written>) -> Result<()> {
        read_each(&decoded(bytes)?.text, sink, |entry| {
            let mut tree = tree::read(entry, &Options::new())?;
            let [before, after] =
                entry.around.map(|text| text.trim_matches(|c| is_blank(c) || "%{}".contains(c)));
            if let Some(notes) = tree.notes_mut(NodeId::ROOT) {
                let own = std::mem::replace(&mut notes.comment, before.to_owned());
                notes.add_comment(&own);
            }
            let last = tree.main_line().last().unwrap_or(NodeId::ROOT);
            if let Some(notes) = tree.notes_mut(last) {
                notes.add_comment(after);
            }
            writer::write(&tree)
        })
    }
}

fn decoded(bytes: &[u8]) -> Result<Decoded<'_>> {
    check_size(bytes.len() as u64)?;
    Ok(Decoded::new(bytes, None))
}

fn nth_entry(text: &str, number: usize) -> Result<Entry<'_>> {
    let mut count = 0;
    for entry in Entries::new(text) {
        let entry = entry?;
        count += 1;
        if count == number {
            return Ok(entry);
        }
    }
    Err(no_record(number, count))
}

fn read_each<T>(
    text: &str,
    sink: Sink<'_, T>,
    mut read: impl FnMut(&Entry) -> Result<T>,
) -> Result<()> {
    let mut is_empty = true;
    for entry in Entries::new(text) {
        is_empty = false;
        if sink(read(&entry?)).is_break() {
            break;
        }
    }
    if is_empty { Err(Error::new("there is no PDN game or problem in it")) } else { Ok(()) }
}
