//! Cutting a file into its games.

use std::ops::Range;

use parlour_core::{Error, Notation, Place, Result};

use super::lexer::{Fault, Token, Tokens};
use super::tags::FEN;
use crate::Checkers;

/// The text of one game or problem.
pub(super) struct Entry<'a> {
    pub(super) text: &'a str,
    /// Text that belongs to no game, before this one, and after it if it is the last.
    pub(super) around: [&'a str; 2],
    /// The offset of `text` in the file.
    pub(super) start: usize,
    first_line: usize,
}

impl Entry<'_> {
    /// The line of the file that holds this offset of the entry.
    pub(super) fn line(&self, offset: usize) -> Place {
        Place::Line(self.first_line + line_ends(&self.text[..offset]))
    }
}

/// Any of LF, CR and CRLF ends a line.
fn line_ends(text: &str) -> usize {
    let count = |wanted: u8| text.bytes().filter(|&byte| byte == wanted).count();
    match count(b'\r') {
        0 => count(b'\n'),
        returns => returns + count(b'\n') - text.matches("\r\n").count(),
    }
}

/// What has been met since the last game ended.
#[derive(Default)]
struct Stretch<'a> {
    span: Range<usize>,
    first_tag: Option<&'a str>,
    has_fen: bool,
    has_play: bool,
    has_broken_tag: bool,
    first_move: Option<&'a str>,
    moves: usize,
    words: usize,
}

impl Stretch<'_> {
    /// Whether a tag that follows `gap` is the next game's.
    fn ends_before(&self, name: &str, gap: &str) -> bool {
        // Games repeat tags too, but not after an empty line.
        let starts_over = self.first_tag == Some(name) && line_ends(gap) > 1;
        self.has_play || starts_over || (self.has_fen && name.eq_ignore_ascii_case(FEN))
    }

    fn has_tags(&self) -> bool {
        self.first_tag.is_some() || self.has_broken_tag
    }

    /// A letter or a web page round a game may hold a date or a score that looks like a move.
    fn is_game(&self) -> bool {
        let opens_play = |text| Checkers::default().play_text(text).is_ok();
        let is_play = |first| self.words == 0 || (self.moves > 1 && opens_play(first));
        self.has_tags() || self.has_fen || self.first_move.is_some_and(is_play)
    }
}

/// The entries of a file. An error is a fault of the whole file, and ends them.
pub(super) struct Entries<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    /// The next game's span, once it has been looked for.
    ahead: Option<Result<Option<Range<usize>>>>,
    /// The end of the last entry, and its line.
    passed: (usize, usize),
}

impl<'a> Entries<'a> {
    pub(super) fn new(text: &'a str) -> Entries<'a> {
        Entries { text, tokens: Tokens::new(text), ahead: None, passed: (0, 1) }
    }

    fn next_game(&mut self) -> Result<Option<Range<usize>>> {
        while let Some(stretch) = self.next_stretch()? {
            if stretch.is_game() {
                return Ok(Some(stretch.span));
            }
        }
        Ok(None)
    }

    fn next_stretch(&mut self) -> Result<Option<Stretch<'a>>> {
        let mut stretch = Stretch::default();
        let mut tags_end = 0;
        loop {
            let before = self.tokens.clone();
            let Some((token, at)) = self.tokens.next() else {
                break;
            };
            let is_next_game = match token {
                Token::Tag(name, _) if stretch.has_tags() => {
                    stretch.ends_before(name, &self.text[tags_end..at])
                }
                Token::Tag(..) => !stretch.span.is_empty(),
                Token::Fault(Fault::BrokenTag) => stretch.has_play,
                // A heading ends at an empty line, even if the game under it has no tags.
                Token::Move(_) | Token::Number if !stretch.has_tags() && stretch.words > 0 => {
                    !stretch.is_game() && line_ends(&self.text[stretch.span.end..at]) > 1
                }
                _ => false,
            };
            if is_next_game {
                self.tokens = before;
                break;
            }
            let start = if stretch.span.is_empty() { at } else { stretch.span.start };
            stretch.span = start..self.tokens.offset();
            match token {
                Token::Tag(name, _) => {
                    stretch.first_tag.get_or_insert(name);
                    stretch.has_fen |= name.eq_ignore_ascii_case(FEN);
                    tags_end = stretch.span.end;
                }
                Token::Move(text) => {
                    stretch.first_move.get_or_insert(text);
                    stretch.moves += 1;
                    stretch.has_play = true;
                }
                Token::Result(_) => break,
                Token::Word(_) => stretch.words += 1,
                Token::SetUp(_) => (stretch.has_fen, stretch.has_play) = (true, true),
                Token::Fault(Fault::BrokenTag) => stretch.has_broken_tag = true,
                Token::Fault(fault @ Fault::TooDeep) => {
                    return Err(Error::new(fault).at(Place::Line(1 + line_ends(&self.text[..at]))));
                }
                Token::Fault(_) => stretch.has_play = true,
                _ => {}
            }
        }
        Ok((!stretch.span.is_empty()).then_some(stretch))
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>>;

    fn next(&mut self) -> Option<Result<Entry<'a>>> {
        let span = match self.ahead.take().unwrap_or_else(|| self.next_game()) {
            Ok(span) => span?,
            Err(error) => return Some(Err(error)),
        };
        let ahead = self.next_game();
        let after = if matches!(ahead, Ok(None)) { &self.text[span.end..] } else { "" };
        self.ahead = Some(ahead);
        let (before, text) = (&self.text[self.passed.0..span.start], &self.text[span.clone()]);
        let first_line = self.passed.1 + line_ends(before);
        self.passed = (span.end, first_line + line_ends(text));
        Some(Ok(Entry { text, around: [before, after], start: span.start, first_line }))
    }
}
