//! Bytes to text, whichever encoding they are in.

use std::borrow::Cow;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The text of a file: UTF-8 or UTF-16, with or without a byte-order mark, or else a legacy
/// encoding. The `encodings` feature guesses which; without it, that is Latin-1.
///
/// ```
/// use parlour_core::text::decode;
///
/// assert_eq!(decode(b"\xFF\xFEg\0o\0"), "go");
/// assert_eq!(decode(b"Caf\xE9 de la Paix"), "Café de la Paix");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    unicode(bytes).unwrap_or_else(|| legacy(bytes))
}

/// [`decode`] for a file that names its encoding, as `label`.
///
/// Editors convert files and leave the name behind, so the label counts only if the bytes are
/// not Unicode and do fit it.
#[cfg(feature = "encodings")]
pub fn decode_as<'a>(bytes: &'a [u8], label: &str) -> Cow<'a, str> {
    let labelled = || {
        encoding_rs::Encoding::for_label(label.as_bytes())
            .filter(|encoding| encoding.is_ascii_compatible())?
            .decode_without_bom_handling_and_without_replacement(bytes)
    };
    unicode(bytes).or_else(labelled).unwrap_or_else(|| legacy(bytes))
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
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[cfg(feature = "encodings")]
fn legacy(bytes: &[u8]) -> Cow<'_, str> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    // Guessing is slow and ASCII tells nothing, so it sees only what is near other bytes.
    const SAMPLE_BYTES: usize = 64 << 10;
    const CONTEXT_BYTES: usize = 8;

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut rest, mut room) = (bytes, SAMPLE_BYTES);
    while room > 0 && !rest.is_ascii() {
        rest =
            &rest[encoding_rs::Encoding::ascii_valid_up_to(rest).saturating_sub(CONTEXT_BYTES)..];
        let sample = &rest[..rest.len().min(room)];
        let quiet = sample.windows(CONTEXT_BYTES + 1).position(<[u8]>::is_ascii);
        let stretch;
        (stretch, rest) = rest.split_at(quiet.map_or(sample.len(), |at| at + CONTEXT_BYTES));
        detector.feed(stretch, rest.is_empty());
        room -= stretch.len();
    }
    detector.guess(None, Utf8Detection::Allow).decode_without_bom_handling(bytes).0
}

#[cfg(not(feature = "encodings"))]
fn legacy(bytes: &[u8]) -> Cow<'_, str> {
    bytes.iter().map(|&byte| char::from(byte)).collect()
}
