//! A file's text. It is decoded before it is read, since the second byte of a character can be
//! `\` or `]`.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr2_iter, memmem};
use parlour_core::{Error, Result};
use parlour_kit::text::{Decoded, check_size};
use parlour_kit::{Replaced, Written};

use super::lexer::Lexer;
use super::scan::next_root;

/// How far into a record its `CA` is looked for.
const LABEL_WINDOW: usize = 4096;

/// What the writer declares.
const DECLARATION: &str = "CA[UTF-8]";

const MARK: &str = "\u{FEFF}";

pub(super) struct File<'a> {
    bytes: &'a [u8],
    parts: Vec<Part<'a>>,
    /// The text of the parts, if there are several.
    joined: Option<String>,
}

/// Records in a row that declare the same encoding. A collection is made by joining files, which
/// need not agree.
struct Part<'a> {
    /// Where it starts in the file's text.
    start: usize,
    label: Option<&'a str>,
    decoded: Decoded<'a>,
}

impl<'a> File<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Result<File<'a>> {
        check_size(bytes.len() as u64)?;
        let mut start = 0;
        let decode = |(bytes, label)| {
            let decoded = Decoded::new(bytes, label);
            start += decoded.text.len();
            Part { start: start - decoded.text.len(), label, decoded }
        };
        let parts: Vec<_> = split(bytes).into_iter().map(decode).collect();
        let joined =
            (parts.len() > 1).then(|| parts.iter().map(|part| &*part.decoded.text).collect());
        Ok(File { bytes, parts, joined })
    }

    pub(super) fn text(&self) -> &str {
        self.joined.as_deref().unwrap_or(&self.parts[0].decoded.text)
    }

    fn part_at(&self, offset: usize) -> &Part<'a> {
        &self.parts[self.parts.partition_point(|part| part.start <= offset) - 1]
    }

    /// A warning of the first bad byte in `span`, if there is one.
    pub(super) fn warning(&self, lexer: &mut Lexer<'_>, span: &Range<usize>) -> Option<String> {
        let (_, cause) = self.part_at(span.start).decoded.warning.as_ref()?.split_once(": ")?;
        let offset = span.start + self.text()[span.clone()].find(char::REPLACEMENT_CHARACTER)?;
        Some(lexer.fault(offset, Error::new(cause)).to_string())
    }

    /// The file with another record in `span`. The other bytes stay, unless the file's encoding
    /// cannot hold the record: then it all becomes UTF-8.
    pub(super) fn replace(&self, span: Range<usize>, written: Written) -> Replaced {
        let (text, mut dropped) = (self.text(), written.dropped);
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let mut record = Cow::Borrowed(written.text.trim_end());
        if text.contains("\r\n") {
            record = record.replace('\n', "\r\n").into();
        }
        let bytes = self.spliced(span, &record).unwrap_or_else(|| {
            let has_bad_bytes = self.parts.iter().any(|part| part.decoded.warning.is_some());
            dropped.extend(has_bad_bytes.then(|| "bytes that could not be decoded".to_owned()));
            [MARK, before, &record, after].concat().into_bytes()
        });
        Replaced { bytes, dropped }
    }

    fn spliced(&self, span: Range<usize>, record: &str) -> Option<Vec<u8>> {
        let (text, part) = (self.text(), self.part_at(span.start));
        let encode = |record: &str| {
            let bytes = part.decoded.encode(record).unwrap_or_else(|_| record.into());
            bytes.strip_prefix(MARK.as_bytes()).map(Vec::from).unwrap_or(bytes)
        };
        let declaration = match part.label {
            _ if encode(record) == record.as_bytes() => DECLARATION.to_owned(),
            Some(label) => format!("CA[{label}]"),
            None => String::new(),
        };
        let record = record.replacen(DECLARATION, &declaration, 1);
        // No encoding that can be written has a parenthesis as the second byte of a character.
        let parenthesis = |offset: usize| {
            let earlier = memchr2_iter(b'(', b')', &text.as_bytes()[..offset]).count();
            memchr2_iter(b'(', b')', self.bytes).nth(earlier)
        };
        let end = match text[..span.end].ends_with(')') {
            true => parenthesis(span.end - 1)? + 1,
            false => parenthesis(span.end).unwrap_or(self.bytes.len()),
        };
        let before = &self.bytes[..parenthesis(span.start)?];
        let bytes = [before, &encode(&record), &self.bytes[end..]].concat();
        // An encoding that is only guessed could now be guessed differently.
        let wanted = [&text[..span.start], &record, &text[span.end..]].concat();
        let reads_back = File::new(&bytes).ok()?.text() == wanted;
        reads_back.then_some(bytes)
    }
}

/// The bytes of each [`Part`], and its label. There is at least one.
fn split(bytes: &[u8]) -> Vec<(&[u8], Option<&str>)> {
    let is_utf8 = |bytes| str::from_utf8(bytes).is_ok();
    if bytes.starts_with(MARK.as_bytes()) || is_utf8(bytes) {
        return vec![(bytes, None)];
    }
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    let mut kind: Option<(bool, Option<&str>)> = None;
    while at < bytes.len() {
        let record = &bytes[at..next_root(bytes, at + 1).unwrap_or(bytes.len())];
        if !record.is_ascii() {
            let next = (is_utf8(record), label(record));
            if let Some((_, label)) = kind.replace(next).filter(|last| *last != next) {
                parts.push((&bytes[start..at], label));
                start = at;
            }
        }
        at += record.len();
    }
    parts.push((&bytes[start..], kind.and_then(|(_, label)| label)));
    parts
}

fn label(record: &[u8]) -> Option<&str> {
    let head = &record[..record.len().min(LABEL_WINDOW)];
    let value = &head[memmem::find(head, b"CA[")? + 3..];
    str::from_utf8(value.split(|&byte| byte == b']').next()?).ok()
}
