//! Tests of what lies behind the page. Those of the page itself are in `e2e`, and need a browser.

mod client;
mod guards;
mod hidden_cards;
mod keeping;

#[track_caller]
fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
