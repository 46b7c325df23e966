use parlour_core::text::printable;
use parlour_kit::text::{decode, lines};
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
        let (little, big) = (
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        );
        for bytes in [text.clone().into_bytes(), marked.into_bytes(), little, big] {
            assert_eq!(decode(&bytes), text);
            assert_eq!(
                lines(&bytes[..]).map(Result::unwrap).collect::<Vec<_>>(),
                wanted
            );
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
fn an_endless_line_is_an_error_and_the_last_item() {
    let endless = std::io::BufReader::new(std::io::repeat(b'x'));
    let errors: Vec<_> = lines(endless)
        .map(|line| line.unwrap_err().to_string())
        .collect();
    assert_eq!(errors, ["the line is longer than the limit of 1 MiB"]);
}

proptest! {
    #[test]
    fn no_bytes_get_a_control_character_printed(bytes: Vec<u8>) {
        let text = decode(&bytes);
        prop_assert!(!printable(&text).contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
    }
}
