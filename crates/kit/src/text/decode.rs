//! Bytes to text, whichever encoding they are in.

use std::borrow::Cow;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The text of a file: UTF-8 or UTF-16, with or without a byte-order mark, or else a legacy
/// encoding. The `encodings` feature guesses which; without it, that is Latin-1.
///
/// ```
/// use parlour_kit::text::decode;
///
/// assert_eq!(decode(b"\xFF\xFEg\0o\0"), "go");
/// assert_eq!(decode(b"Caf\xE9 de la Paix"), "Café de la Paix");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    unicode(bytes).unwrap_or_else(|| legacy(bytes))
}

/// The text of a file that names its encoding as `label`, or `None` if that does not fit.
///
/// Editors convert files and leave the name behind, so Unicode is read as such whatever the label.
pub fn decode_as<'a>(bytes: &'a [u8], label: &str) -> Option<Cow<'a, str>> {
    let labelled = || {
        encoding_rs::Encoding::for_label(label.as_bytes())
            .filter(|encoding| encoding.is_ascii_compatible())?
            .decode_without_bom_handling_and_without_replacement(bytes)
    };
    unicode(bytes).or_else(labelled)
}

fn unicode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if let Some(rest) = bytes.strip_prefix(UTF8_MARK) {
        return Some(String::from_utf8_lossy(rest));
    }
    Some(match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Every format here opens in ASCII, which UTF-16 pads with zeros.
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => Cow::Borrowed(str::from_utf8(bytes).ok()?),
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units)
        .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}

fn legacy(bytes: &[u8]) -> Cow<'_, str> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    // Guessing is slow and ASCII tells nothing, so it sees only what is near other bytes.
    const SAMPLE_BYTES: usize = 64 << 10;
    const CONTEXT_BYTES: usize = 8;

    let (mut rest, mut sample) = (bytes, Vec::new());
    while sample.len() < SAMPLE_BYTES && !rest.is_ascii() {
        rest =
            &rest[encoding_rs::Encoding::ascii_valid_up_to(rest).saturating_sub(CONTEXT_BYTES)..];
        let ahead = &rest[..rest.len().min(SAMPLE_BYTES - sample.len())];
        let quiet = ahead.windows(CONTEXT_BYTES + 1).position(<[u8]>::is_ascii);
        let stretch;
        (stretch, rest) = rest.split_at(quiet.map_or(ahead.len(), |at| at + CONTEXT_BYTES));
        sample.extend_from_slice(stretch);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, rest.is_empty());
    detector
        .guess(None, Utf8Detection::Allow)
        .decode_without_bom_handling(bytes)
        .0
}
