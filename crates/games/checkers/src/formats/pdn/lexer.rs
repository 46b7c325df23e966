//! PDN text as tokens. Any text is some series of them, found in linear time.

use std::borrow::Cow;

use parlour_kit::text::MAX_NESTING;

use super::tags::{FEN, Score};

/// No position's text is longer than this.
const LONGEST_SET_UP: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, and a value that is yet to be [unescaped](unescape).
    Tag(&'a str, &'a str),
    /// Something of the shape of a move.
    Move(&'a str),
    Number,
    /// `!`, `(?)`, `$1` and the like.
    Glyph(&'a str),
    Comment(&'a str),
    /// What stands in parentheses: a variation, or prose.
    Aside(&'a str),
    /// The start of an aside, [within](Tokens::within) another.
    Open,
    Close,
    /// The FEN of a position that is set up among the moves.
    SetUp(&'a str),
    /// The end of a game.
    Result(Score),
    Word(&'a str),
    Fault(Fault),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("a comment is opened with {{ and never closed")]
    OpenComment,
    #[error("a variation is opened with ( and never closed")]
    OpenAside,
    #[error("a tag is not of the form [Name \"value\"]")]
    BrokenTag,
    #[error("variations are nested deeper than the limit of 10,000 levels")]
    TooDeep,
}

/// Each token, with the offset of its start.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    is_within: bool,
    /// Where the last move or glyph ended. A `*` there is a glyph, and elsewhere a result.
    move_end: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Tokens<'a> {
        Tokens { text, at: 0, is_within: false, move_end: usize::MAX }
    }

    /// The tokens of an aside, with those of the asides in it.
    pub(super) fn within(text: &'a str) -> Tokens<'a> {
        Tokens { is_within: true, ..Tokens::new(text) }
    }

    /// The offset of the end of the last token.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The token at the head of `rest`, and its length.
    #[inline]
    fn token(&self, rest: &'a str) -> (Token<'a>, usize) {
        let run = |from: usize, fits: fn(&u8) -> bool| {
            from + rest.bytes().skip(from).take_while(fits).count()
        };
        let glyph = |length| Some((Token::Glyph(&rest[..length]), length));
        let special = match rest.as_bytes()[0] {
            b'*' if self.at == self.move_end => glyph(1),
            b'0'..=b'9' | b'*' => result(rest).or_else(|| movement(rest)).or_else(|| number(rest)),
            b'.' => Some((Token::Number, run(0, |&byte| byte == b'.'))),
            b'!' | b'?' => glyph(run(0, |byte| b"!?".contains(byte))),
            b'$' => glyph(run(1, u8::is_ascii_digit)).filter(|&(_, length)| length > 1),
            b'{' => Some(comment(rest)),
            b'(' if bracketed_sign(rest).is_some() => bracketed_sign(rest).and_then(glyph),
            b'(' if self.is_within => Some((Token::Open, 1)),
            b'(' => Some(aside(rest)),
            b')' => Some((Token::Close, 1)),
            b'%' if !self.is_within || starts_line(self.text, self.at) => {
                Some((Token::Comment(&line(rest)[1..]), line(rest).len()))
            }
            b'[' if !self.is_within => tag(rest).or_else(|| self.unquoted_tag(rest)),
            b'/' => set_up(rest),
            _ => result(rest).or_else(|| movement(rest)).or_else(|| joined_movement(rest)),
        };
        special.unwrap_or_else(|| {
            let ends_word = |&(_, c): &(usize, char)| is_blank(c) || "{()[".contains(c);
            let length =
                rest.char_indices().skip(1).find(ends_word).map_or(rest.len(), |(at, _)| at);
            (Token::Word(&rest[..length]), length)
        })
    }

    /// A line such as `[Round 1]`, or one whose quotation marks a word processor has curled.
    fn unquoted_tag(&self, rest: &'a str) -> Option<(Token<'a>, usize)> {
        let line = starts_line(self.text, self.at).then(|| line(rest).trim_end())?;
        let (name, value) = tag_name(line.strip_suffix(']')?)?;
        let value = value.trim_end().trim_matches(['“', '”', '\'']);
        name.starts_with(char::is_uppercase).then_some((Token::Tag(name, value), line.len()))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, usize);

    fn next(&mut self) -> Option<(Token<'a>, usize)> {
        let rest = self.rest().trim_start_matches(is_blank);
        self.at = self.text.len() - rest.len();
        if rest.is_empty() {
            return None;
        }
        let (start, (token, length)) = (self.at, self.token(rest));
        self.at += length;
        if matches!(token, Token::Move(_) | Token::Glyph(_)) {
            self.move_end = self.at;
        }
        Some((token, start))
    }
}

/// Files that were joined have byte-order marks and end-of-file characters in the middle.
#[inline]
pub(super) fn is_blank(c: char) -> bool {
    c <= ' ' || (!c.is_ascii() && (c.is_whitespace() || c == '\u{FEFF}'))
}

fn line(text: &str) -> &str {
    text.find(['\n', '\r']).map_or(text, |end| &text[..end])
}

#[inline]
fn after_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\u{A0}'])
}

fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t', '\u{FEFF}']);
    before.is_empty() || before.ends_with(['\n', '\r'])
}

/// What follows the separator at the head of `text`. Spaces may stand on either side of it.
#[inline]
fn after_separator(text: &str) -> Option<&str> {
    after_spaces(text).strip_prefix(['-', 'x', 'X', ':', '×', '–', '−']).map(after_spaces)
}

#[inline]
fn result(text: &str) -> Option<(Token<'_>, usize)> {
    if !text.starts_with(['0', '1', '2', '½', '*'])
        || matches!(text.as_bytes(), [_, b'0'..=b'9' | b'.', ..])
    {
        return None;
    }
    Score::FORMS.iter().find_map(|&(form, score)| {
        let rest = match form.split_once('-') {
            Some((first, second)) => {
                after_separator(text.strip_prefix(first)?)?.strip_prefix(second)
            }
            None => text.strip_prefix(form),
        }?;
        let goes_on = rest.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        (!goes_on).then_some((Token::Result(score), text.len() - rest.len()))
    })
}

/// A number of one or two digits is taken for a square even if there is none, so that a wrong
/// move is reported rather than passed over as a word.
#[inline]
fn after_square(text: &str) -> Option<&str> {
    match text.bytes().take(3).take_while(u8::is_ascii_digit).count() {
        0 => after_coordinates(text),
        3 => None,
        digits => Some(&text[digits..]),
    }
}

fn after_coordinates(text: &str) -> Option<&str> {
    match text.as_bytes() {
        [_, _, b'0'..=b'9', ..] => None,
        [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..] => Some(&text[2..]),
        _ => None,
    }
}

/// Chess coordinates need no separator: `b6a5`.
fn joined_movement(text: &str) -> Option<(Token<'_>, usize)> {
    let mut rest = after_coordinates(after_coordinates(text)?)?;
    while let Some(further) = after_coordinates(rest) {
        rest = further;
    }
    let length = text.len() - rest.len();
    (!rest.starts_with(char::is_alphanumeric)).then(|| (Token::Move(&text[..length]), length))
}

/// The length of a strength mark such as `(!)`.
fn bracketed_sign(text: &str) -> Option<usize> {
    let signs = text.bytes().skip(1).take_while(|byte| b"!?".contains(byte)).count();
    (signs > 0 && text.as_bytes().get(signs + 1) == Some(&b')')).then_some(signs + 2)
}

/// The score that a `Result` tag starts with, and whether it says no more.
pub(super) fn score(value: &str) -> Option<(Score, bool)> {
    let value = value.trim_matches(['{', '}', ' ']);
    match result(value)? {
        (Token::Result(score), length) => Some((score, length == value.len())),
        _ => None,
    }
}

#[inline]
fn movement(text: &str) -> Option<(Token<'_>, usize)> {
    let leg = |rest| after_square(after_separator(rest)?);
    let mut rest = leg(after_square(text)?)?;
    // Only the first separator may have a space before it: `11-15 - 22-18` is two moves.
    while let Some(further) = leg(rest).filter(|_| !rest.starts_with(is_blank)) {
        rest = further;
    }
    let length = text.len() - rest.len();
    Some((Token::Move(&text[..length]), length))
}

#[inline]
fn number(text: &str) -> Option<(Token<'_>, usize)> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let dots = text.bytes().skip(digits).take_while(|&byte| byte == b'.').count();
    (dots > 0).then_some((Token::Number, digits + dots))
}

fn set_up(text: &str) -> Option<(Token<'_>, usize)> {
    let end = 1 + text.bytes().skip(1).take(LONGEST_SET_UP).position(|byte| byte == b'/')?;
    let inside = text[1..end].trim();
    let fen = inside.strip_prefix(FEN).unwrap_or(inside).trim_matches([' ', '"']);
    (fen.as_bytes().get(1) == Some(&b':')).then_some((Token::SetUp(fen), end + 1))
}

/// The name after the `[` at the head of `text`, and what follows it.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let text = after_spaces(text.strip_prefix('[')?);
    let length = text.bytes().take_while(|&byte| is_name_byte(byte)).count();
    (length > 0).then(|| (&text[..length], after_spaces(&text[length..])))
}

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn starts_tag(text: &str) -> bool {
    tag_name(text).is_some_and(|(_, rest)| rest.starts_with('"'))
}

/// The offset of the first tag that starts a line.
pub(super) fn tag_line(text: &str) -> Option<usize> {
    let mut brackets = text.match_indices('[').map(|(at, _)| at);
    brackets.find(|&at| starts_line(text, at) && starts_tag(&text[at..]))
}

fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let (name, quoted) = tag_name(text)?;
    let value = quoted.strip_prefix('"')?;
    let closed_at = |quote: usize| {
        let rest = after_spaces(&value[quote + 1..]).strip_prefix(']')?;
        Some((Token::Tag(name, &value[..quote]), text.len() - rest.len()))
    };
    let mut is_escaped = false;
    let by_the_standard = value.bytes().position(|byte| {
        let ends = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    // Many programs escape neither backslashes nor quotation marks.
    let as_written = || {
        let marks = value.match_indices(['"', '\n', '\r']);
        marks.take_while(|&(_, mark)| mark == "\"").find_map(|(quote, _)| closed_at(quote))
    };
    let found = by_the_standard.and_then(closed_at).or_else(as_written);
    Some(found.unwrap_or_else(|| (Token::Fault(Fault::BrokenTag), line(text).len())))
}

/// A tag's value. A backslash that escapes nothing stands for itself.
pub(super) fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return Cow::Borrowed(value);
    }
    let mut chars = value.chars().peekable();
    let next = || match chars.next()? {
        '\\' => chars.next_if(|&c| c == '\\' || c == '"').or(Some('\\')),
        other => Some(other),
    };
    Cow::Owned(std::iter::from_fn(next).collect())
}

/// A comment that is left open ends at the next game's tags, so that it spoils only its own.
fn comment(text: &str) -> (Token<'_>, usize) {
    let mut from = 0;
    loop {
        let brace = text[from + 1..].find(['{', '}']).map(|at| from + 1 + at);
        if let Some(end) = brace.filter(|&at| text.as_bytes()[at] == b'}') {
            return (Token::Comment(&text[1..end]), end + 1);
        }
        match (tag_line(&text[from..brace.unwrap_or(text.len())]), brace) {
            (Some(at), _) => return (Token::Fault(Fault::OpenComment), from + at),
            (None, None) => return (Token::Fault(Fault::OpenComment), text.len()),
            (None, Some(brace)) => from = brace,
        }
    }
}

fn aside(text: &str) -> (Token<'_>, usize) {
    let (mut depth, mut at) = (0, 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        let mut length = 1;
        match byte {
            b'(' if depth == MAX_NESTING => return (Token::Fault(Fault::TooDeep), text.len()),
            b'(' => depth += 1,
            b')' if depth == 1 => return (Token::Aside(&text[1..at]), at + 1),
            b')' => depth -= 1,
            b'{' => length = comment(&text[at..]).1,
            b'%' if starts_line(text, at) => length = line(&text[at..]).len(),
            b'[' if starts_line(text, at) && starts_tag(&text[at..]) => break,
            _ => {}
        }
        at += length;
    }
    (Token::Fault(Fault::OpenAside), at)
}
