//! Bytes to text, whichever encoding they are in.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use parlour_core::text::excerpt;
use parlour_core::{Error, Result};

/// The text of a file, and whether any of it was lost.
///
/// ```
/// use parlour_kit::text::Decoded;
///
/// let decoded = Decoded::new(b"one\ncaf\xE9", Some("UTF-8"));
/// assert_eq!(decoded.text, "one\ncaf�");
/// assert!(decoded.warning.is_some_and(|it| it.starts_with("line 2: ")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without a byte-order mark.
    pub text: Cow<'a, str>,
    /// Says that bad bytes became replacement characters, and on which line the first is.
    pub warning: Option<String>,
    encoding: &'static encoding_rs::Encoding,
    is_marked: bool,
}

impl<'a> Decoded<'a> {
    /// Decodes by the byte-order mark; else as UTF-8, if it is valid; else by the `label` that the
    /// file declares, if that is known; else by a guess.
    ///
    /// Valid UTF-8 comes before the label, since editors convert files and leave the label behind.
    /// A guess from only a few words can be wrong.
    pub fn new(bytes: &'a [u8], label: Option<&str>) -> Decoded<'a> {
        if let Some((marked, _)) = encoding_rs::Encoding::for_bom(bytes) {
            return Encoding(marked).decode(bytes);
        }
        if let Ok(text) = str::from_utf8(bytes) {
            return Decoded {
                text: text.into(),
                warning: None,
                encoding: encoding_rs::UTF_8,
                is_marked: false,
            };
        }
        // A label that could be read as ASCII is not in UTF-16, whatever it says.
        let declared = label.and_then(|label| label.parse().ok());
        let encoding = declared.map_or_else(|| guess(bytes), |Encoding(it)| it.output_encoding());
        Encoding(encoding).decode(bytes)
    }
}

/// The text of a file that declares no encoding. [`Decoded`] also tells of bad bytes.
///
/// ```
/// use parlour_kit::text::decode;
///
/// assert_eq!(decode(b"\xFF\xFEg\0o\0"), "go");
/// assert_eq!(decode(b"Caf\xE9 de la Paix"), "Café de la Paix");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    Decoded::new(bytes, None).text
}

fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // No domain hint: `cn` mends the shortest Chinese comments, and ruins every other language.
    detector.guess(None, Utf8Detection::Deny)
}

/// An encoding that a person names, by a label of the
/// [Encoding Standard](https://encoding.spec.whatwg.org/#names-and-labels).
///
/// ```
/// use parlour_kit::text::{Decoded, Encoding};
///
/// let bytes = "gbk".parse::<Encoding>()?.decode(b"\xBA\xDA").into_marked_utf8();
/// assert_eq!(Decoded::new(&bytes, Some("latin1")).text, "黑");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl Encoding {
    /// Decodes in this encoding, unless a byte-order mark names another.
    pub fn decode(self, bytes: &[u8]) -> Decoded<'_> {
        let (text, used, has_bad_bytes) = self.0.decode(bytes);
        let warning = has_bad_bytes.then(|| {
            let sound = text.split(char::REPLACEMENT_CHARACTER).next();
            let line = sound.unwrap_or_default().split('\n').count();
            let name = used.name();
            format!("line {line}: bytes that are not {name} were replaced with �")
        });
        let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
        Decoded { text, warning, encoding: used, is_marked }
    }
}

impl Decoded<'_> {
    /// An edited text in the encoding that this one came in, so that the rest keeps its bytes. It
    /// is in UTF-8 if that encoding is UTF-16 or lacks one of its characters.
    ///
    /// # Errors
    /// Bad bytes were replaced, and would be lost.
    pub fn encode(&self, edited: &str) -> Result<Vec<u8>> {
        if let Some(warning) = &self.warning {
            return Err(Error::new(format!(
                "{warning}, so the file cannot be changed without loss"
            )));
        }
        let (bytes, _, lacks_some) = self.encoding.encode(edited);
        let mark = if self.is_marked { "\u{FEFF}" } else { "" };
        Ok([mark.as_bytes(), if lacks_some { edited.as_bytes() } else { &bytes }].concat())
    }

    /// The text as UTF-8 after a byte-order mark, which every format reads as such whatever the
    /// text declares.
    pub fn into_marked_utf8(self) -> Vec<u8> {
        format!("\u{FEFF}{}", self.text).into_bytes()
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Encoding> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Encoding).ok_or_else(|| {
            Error::new(format!(
                "there is no encoding \"{}\"; some are utf-8, utf-16, latin1, gbk, big5, \
                 shift_jis and euc-kr",
                excerpt(label)
            ))
        })
    }
}
