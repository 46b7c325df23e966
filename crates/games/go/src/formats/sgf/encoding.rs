//! Decoding a file before it is read, since the second byte of a character can be `\` or `]`.

use std::borrow::Cow;

use super::collection::next_root;

/// How far into a record its `CA` is looked for.
const LABEL_WINDOW: usize = 4096;

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes)
        && !text.contains('\0')
    {
        return Cow::Borrowed(text.trim_start_matches('\u{FEFF}'));
    }
    // Collections are made by joining files, which need not agree.
    let is_utf8 = |record: &[u8]| str::from_utf8(record).is_ok();
    let mut kinds = records(bytes)
        .filter(|record| !record.is_ascii())
        .map(|r| (is_utf8(r), label(r)));
    let first = kinds.next();
    if kinds.any(|kind| Some(kind) != first) {
        return Cow::Owned(records(bytes).map(|r| decode_whole(r, label(r))).collect());
    }
    decode_whole(bytes, first.and_then(|(_, label)| label))
}

fn decode_whole<'a>(bytes: &'a [u8], label: Option<&str>) -> Cow<'a, str> {
    parlour_kit::text::Decoded::new(bytes, label).text
}

/// The file cut before each root.
fn records(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = next_root(rest, 1).unwrap_or(rest.len());
        rest.split_off(..end).filter(|record| !record.is_empty())
    })
}

fn label(record: &[u8]) -> Option<&str> {
    let head = &record[..record.len().min(LABEL_WINDOW)];
    let value = &head[head.windows(3).position(|name| name == b"CA[")? + 3..];
    str::from_utf8(value.split(|&byte| byte == b']').next()?).ok()
}
