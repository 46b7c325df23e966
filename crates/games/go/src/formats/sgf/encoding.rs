//! Decoding a file before it is read, since the second byte of a character can be `\` or `]`.

use std::borrow::Cow;

use super::collection::next_root;

/// How far into a record its `CA` is looked for.
const LABEL_WINDOW: usize = 4096;

/// Under this size a file may have too little text for a guess by statistics.
const SHORT_FILE: usize = 16 << 10;

const EAST_ASIAN: [&str; 4] = ["gb18030", "shift_jis", "euc-kr", "big5"];

/// Black, White, right answer and failure.
const GO_WORDS: [&str; 9] = ["黑", "黒", "白", "正解", "失败", "失敗", "흑", "백", "정해"];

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
    if let Some(label) = label {
        return parlour_kit::text::decode_as(bytes, label)
            .unwrap_or_else(|| parlour_kit::text::decode(bytes));
    }
    let speaks_of_go = |text: &Cow<'_, str>| GO_WORDS.iter().any(|word| text.contains(word));
    let guess = parlour_kit::text::decode(bytes);
    if bytes.len() > SHORT_FILE || matches!(guess, Cow::Borrowed(_)) || speaks_of_go(&guess) {
        return guess;
    }
    EAST_ASIAN
        .iter()
        .filter_map(|label| parlour_kit::text::decode_as(bytes, label))
        .find(speaks_of_go)
        .unwrap_or(guess)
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
