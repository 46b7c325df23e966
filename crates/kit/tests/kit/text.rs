use parlour_core::text::printable;
use parlour_kit::text::{Decoded, Encoding, decode, lines, lines_in};
use proptest::prelude::*;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_unicode_encoding_and_line_end_gives_the_same_lines() {
    // The last letter's code holds the bytes of both line ends.
    let wanted = ["one", "", "碁 \u{0A0D}"];
    for end in ["\n", "\r\n", "\r"] {
        let text = wanted.join(end) + end;
        let marked = format!("\u{FEFF}{text}");
        let (little, big) = (utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes));
        for bytes in [text.clone().into_bytes(), marked.into_bytes(), little, big] {
            assert_eq!(decode(&bytes), text);
            assert_eq!(lines(&bytes[..]).map(Result::unwrap).collect::<Vec<_>>(), wanted);
        }
    }
}

#[test]
fn a_legacy_encoding_is_guessed_from_words_that_lie_far_apart() {
    let words = ["これは", "黒先の", "問題です", "次の図を", "見てください"];
    let text = words.join(&";B[aa];W[bb]".repeat(8000));
    assert!(decode(&encoding_rs::SHIFT_JIS.encode(&text).0) == text);
}

#[test]
fn a_sentence_in_a_legacy_encoding_is_guessed() {
    for (encoding, text) in [
        (encoding_rs::GBK, "黑先，白棋的眼位不够，这是正解。"),
        (encoding_rs::BIG5, "黑先，白棋的眼位不夠，這是正解。"),
        (encoding_rs::SHIFT_JIS, "これは黒先の問題です。次の図表"),
        (encoding_rs::EUC_JP, "これは黒先の問題です。次の図表"),
        (encoding_rs::EUC_KR, "흑이 먼저 두어 백을 잡는 문제입니다."),
        (encoding_rs::WINDOWS_1252, "Schwarz tötet die weiße Gruppe."),
    ] {
        let record = format!("(;SZ[9]C[{text}];B[aa])");
        assert_eq!(decode(&encoding.encode(&record).0), record);
    }
}

#[test]
fn a_mark_comes_before_valid_utf8_and_that_before_the_label() {
    let text = |bytes: &[u8], label| Decoded::new(bytes, Some(label)).text.into_owned();
    assert_eq!(text(b"\xEF\xBB\xBF\xBA", "gbk"), "\u{FFFD}");
    assert_eq!(text("Zoë".as_bytes(), "gbk"), "Zoë");
    assert_eq!(text(b"\xBA\xDA", "GB2312"), "黑");
    assert_eq!(text(b"Caf\xE9 de la Paix", "klingon"), "Café de la Paix");
}

#[test]
fn a_bad_byte_is_replaced_with_a_warning_and_keeps_the_encoding() {
    let decoded = Decoded::new(b"a\n[\xE4\xB8\x80\xE5\xB1]\xE5\xA5\xBD", Some("UTF-8"));
    assert_eq!(decoded.text, "a\n[一\u{FFFD}]好");
    assert_eq!(
        decoded.warning.unwrap(),
        "line 2: bytes that are not UTF-8 were replaced with \u{FFFD}"
    );
    assert_eq!(Decoded::new(b"\xBA\xDA", Some("gbk")).warning, None);
}

#[test]
fn a_named_encoding_reads_lines_that_have_no_mark() {
    let bytes = utf16("one\r\n碁", u16::to_be_bytes);
    let read = lines_in(&bytes[..], Some("utf-16be".parse().unwrap()));
    assert_eq!(read.map(Result::unwrap).collect::<Vec<_>>(), ["one", "碁"]);
    assert!("klingon".parse::<Encoding>().is_err());
}

#[test]
fn reading_goes_on_past_an_over_long_line() {
    let text = format!("one\n{}\r\nthree", "x".repeat(3 << 20));
    let read = lines(text.as_bytes()).map(|line| line.unwrap_or_else(|it| it.to_string()));
    let too_long = "the line is longer than the limit of 1 MiB";
    assert_eq!(read.collect::<Vec<_>>(), ["one", too_long, "three"]);
}

proptest! {
    #[test]
    fn no_bytes_get_a_control_character_printed(bytes: Vec<u8>) {
        let text = decode(&bytes);
        prop_assert!(!printable(&text).contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
    }
}
