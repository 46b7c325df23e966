//! One game tree as a stream of tokens.

use std::borrow::Cow;

use memchr::memchr2_iter;
use parlour_core::text::excerpt;
use parlour_core::{Error, Place, Result};
use parlour_kit::text::MAX_NESTING;

use crate::rules::Colour;

pub(super) enum Token<'a> {
    /// `(`
    Open,
    /// `)`
    Close,
    /// `;`
    Node,
    Property(Property<'a>),
}

#[derive(Clone)]
pub(super) struct Property<'a> {
    /// In capitals alone: the old `SiZe` is `SZ`.
    pub(super) name: Cow<'a, str>,
    /// The first value, still escaped.
    first: &'a str,
    /// From there to the last `]`.
    rest: &'a str,
    /// Where it starts in the file.
    pub(super) offset: usize,
}

impl<'a> Property<'a> {
    /// The values, still escaped.
    pub(super) fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (rest, mut close) = (self.rest, 0);
        std::iter::once(self.first).chain(std::iter::from_fn(move || {
            let start = skip_space(rest, close + 1) + 1;
            close = value_end(rest, start)?;
            Some(&rest[start..close])
        }))
    }

    /// The first value, still escaped.
    pub(super) fn value(&self) -> &'a str {
        self.first
    }

    /// The colour, if it is `B` or `W`.
    #[inline]
    pub(super) fn colour(&self) -> Option<Colour> {
        match &*self.name {
            "B" => Some(Colour::Black),
            "W" => Some(Colour::White),
            _ => None,
        }
    }

    /// The colour, if it is a move. `B[aa][bb]` is none, but a careless `AB`.
    #[inline]
    pub(super) fn mover(&self) -> Option<Colour> {
        let is_one = || self.rest.len() == 1 || self.values().all(|value| value == self.first);
        self.colour().filter(|_| is_one())
    }

    /// Whether it puts stones on the board other than by a move.
    pub(super) fn adds_stones(&self) -> bool {
        let is_list = self.colour().is_some() && self.mover().is_none();
        is_list || matches!(&*self.name, "AB" | "AW") && !self.first.trim().is_empty()
    }
}

/// Turns offsets into line numbers, counting only from the last one that was asked for.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    file: &'a str,
    offset: usize,
    ends_before: usize,
}

impl Lines<'_> {
    pub(super) fn new(file: &str) -> Lines<'_> {
        Lines { file, offset: 0, ends_before: 0 }
    }

    fn number(&mut self, offset: usize) -> usize {
        let bytes = self.file.as_bytes();
        let ends = |from: usize, to: usize| {
            let is_end = |at: &usize| !bytes[from + at..].starts_with(b"\r\n");
            memchr2_iter(b'\r', b'\n', bytes.get(from..to).unwrap_or_default())
                .filter(is_end)
                .count()
        };
        self.ends_before += ends(self.offset, offset);
        self.ends_before -= ends(offset, self.offset);
        self.offset = offset;
        self.ends_before + 1
    }
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) lines: Lines<'a>,
    start: usize,
    pub(super) depth: usize,
    /// Whether the text ended between two properties, so that a `)` had to be supplied.
    pub(super) is_unclosed: bool,
    is_done: bool,
    /// Whether the last token was `(` or `)`, after which a property has lost its `;`.
    is_between_nodes: bool,
}

impl<'a> Lexer<'a> {
    /// A lexer for the tree whose `(` is at `start`.
    pub(super) fn new(text: &'a str, start: usize, lines: Lines<'a>) -> Lexer<'a> {
        Lexer {
            text,
            at: start,
            lines,
            start,
            depth: 0,
            is_unclosed: false,
            is_done: false,
            is_between_nodes: true,
        }
    }

    /// An error placed at the line of `offset`.
    pub(super) fn fault(&mut self, offset: usize, cause: Error) -> Error {
        cause.at(Place::Line(self.lines.number(offset)))
    }

    /// An error of the whole record, placed at its first line.
    pub(super) fn record_fault(&mut self, cause: Error) -> Error {
        self.fault(self.start, cause)
    }

    /// The next token, or `None` after the `)` that closes the tree.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Token<'a>>> {
        if self.is_done {
            return Ok(None);
        }
        self.at = skip_space(self.text, self.at);
        let token = match self.text.as_bytes().get(self.at) {
            Some(b'(') if self.depth < MAX_NESTING => {
                self.depth += 1;
                Token::Open
            }
            Some(b')') => {
                self.depth -= 1;
                self.is_done = self.depth == 0;
                Token::Close
            }
            Some(b';') => Token::Node,
            Some(letter) if letter.is_ascii_alphabetic() => {
                let lacks_node = std::mem::take(&mut self.is_between_nodes);
                return Ok(Some(if lacks_node { Token::Node } else { self.property()? }));
            }
            None => {
                self.depth = self.depth.saturating_sub(1);
                (self.is_unclosed, self.is_done) = (true, self.depth == 0);
                return Ok(Some(Token::Close));
            }
            _ => return Err(self.unexpected()),
        };
        self.is_between_nodes = !matches!(token, Token::Node);
        self.at += 1;
        Ok(Some(token))
    }

    #[inline(always)]
    fn property(&mut self) -> Result<Token<'a>> {
        let (text, offset) = (self.text, self.at);
        let name = &text[offset..name_end(text, offset)];
        let first = skip_space(text, offset + name.len());
        let (mut open, mut end, mut first_close) = (first, first, None);
        while text.as_bytes().get(open) == Some(&b'[') {
            let Some(close) = value_end(text, open + 1) else {
                self.at = text.len();
                let cause =
                    format!("the record ends in a value of {}: no ] closes it", excerpt(name));
                return Err(self.fault(open, Error::new(cause)));
            };
            first_close.get_or_insert(close);
            end = close + 1;
            open = skip_space(text, end);
        }
        let Some(close) = first_close else {
            self.at = if first == text.len() { first } else { offset };
            return Err(self.unexpected());
        };
        self.at = end;
        let (first, rest) = (&text[first + 1..close], &text[close..end]);
        Ok(Token::Property(Property { name: capitals(name), first, rest, offset }))
    }

    #[cold]
    fn unexpected(&mut self) -> Error {
        let rest = &self.text[self.at..];
        let (offset, cause) = match rest.as_bytes().first() {
            None => (self.text.trim_end().len(), "the record ends before its closing )".to_owned()),
            Some(b'(') => (self.at, "variations nest deeper than the limit of 10,000".to_owned()),
            _ => {
                (self.at, format!("a property such as B[dd] should stand at \"{}\"", excerpt(rest)))
            }
        };
        self.fault(offset, Error::new(cause))
    }

    /// Goes on after the variation that opened at `start`, without reading it.
    pub(super) fn skip_variation(&mut self, start: usize) {
        let mut inner = Lexer::new(self.text, start, self.lines);
        inner.skip_rest();
        (self.at, self.depth, self.is_between_nodes) = (inner.at, self.depth - 1, true);
    }

    /// Moves past the end of a tree that cannot be read, as far as its brackets tell.
    pub(super) fn skip_rest(&mut self) {
        while (self.depth > 0 || self.at == self.start)
            && let Some(byte) = self.text.as_bytes().get(self.at)
        {
            self.at += 1;
            match byte {
                b'(' => self.depth += 1,
                b')' => self.depth -= 1,
                b'[' => self.at = value_end(self.text, self.at).unwrap_or(self.text.len()),
                _ => {}
            }
        }
    }
}

#[inline]
fn capitals(name: &str) -> Cow<'_, str> {
    match name.bytes().filter(u8::is_ascii_lowercase).count() {
        0 => Cow::Borrowed(name),
        all if all == name.len() => Cow::Owned(name.to_ascii_uppercase()),
        _ => Cow::Owned(name.replace(|c: char| c.is_ascii_lowercase(), "")),
    }
}

#[inline]
pub(super) fn name_end(text: &str, start: usize) -> usize {
    start + text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count()
}

/// Passes white space, and the no-break spaces and byte-order marks that pasting leaves.
#[inline]
pub(super) fn skip_space(text: &str, mut at: usize) -> usize {
    loop {
        match text.as_bytes().get(at) {
            Some(b'\t'..=b'\r' | b' ') => at += 1,
            Some(0x80..) => {
                let rest =
                    text[at..].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
                return text.len() - rest.len();
            }
            _ => return at,
        }
    }
}

/// The `]` that closes the value whose text starts at `at`.
///
/// Some servers leave brackets in a comment unescaped, as in `C[ada [3k]: hi]`. A `]` that
/// matches such a `[` is text, unless SGF goes on after it.
#[inline]
fn value_end(text: &str, mut at: usize) -> Option<usize> {
    let mut is_inside = false;
    loop {
        match text.as_bytes().get(at)? {
            b'\\' => at += 1,
            b'[' => is_inside = true,
            b']' if !is_inside || sgf_goes_on(text, at + 1) => return Some(at),
            b']' => is_inside = false,
            _ => {}
        }
        at += 1;
    }
}

fn sgf_goes_on(text: &str, at: usize) -> bool {
    let next = skip_space(text, at);
    let after_name = text.as_bytes().get(skip_space(text, name_end(text, next)));
    matches!(text.as_bytes().get(next), None | Some(b';' | b'(' | b')'))
        || after_name == Some(&b'[')
}
