//! How problem collections mark their lines right and wrong.

use crate::rules::Colour;

/// The word that goproblems.com and its followers put in the comment of a right line.
pub(super) const RIGHT: &str = "RIGHT";

/// What one node says of the lines through it.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub(super) right: bool,
    pub(super) wrong: bool,
    /// Whether it says in Chinese or Japanese that the learner fails. In a first move's main line
    /// that condemns the move, whatever its other variations.
    pub(super) fails: bool,
    /// Whether it calls the move good, which cancels a triangle.
    pub(super) praised: bool,
}

impl Marks {
    pub(super) fn of_comment(comment: &str, learner: Colour) -> Marks {
        let opening = comment.trim_start();
        let opens_with = |phrase: &&str| {
            let (head, rest) = opening.split_at_checked(phrase.len()).unwrap_or_default();
            let rest = rest.trim_start_matches(RIGHT);
            head.eq_ignore_ascii_case(phrase) && !rest.starts_with(char::is_alphabetic)
        };
        let said_without = |word: &str, before: &[&str]| {
            let stands_alone = |(at, _)| !before.iter().any(|text| comment[..at].ends_with(text));
            comment.contains(word) && comment.match_indices(word).any(stands_alone)
        };
        let opponent: &[&str] = match learner {
            Colour::Black => &["白", "白棋", "白方"],
            Colour::White => &["黑", "黒", "黑棋", "黑方"],
        };
        let is_ascii = comment.is_ascii();
        Marks {
            right: ["correct", "also correct", "this is also correct"]
                .iter()
                .any(opens_with)
                || said_without(RIGHT, &["COPY"])
                || !is_ascii && said_without("正解", &["不", "非", "不是"]),
            wrong: ["wrong", "incorrect", "不正解"].iter().any(opens_with),
            fails: !is_ascii
                && ["失败", "失敗"]
                    .iter()
                    .any(|word| said_without(word, opponent)),
            praised: opening.starts_with("好手"),
        }
    }
}

/// A right line's comment as the learner should read it.
pub(super) fn without_marker(comment: &str) -> String {
    let comment = comment.trim();
    let bare = comment.strip_suffix(RIGHT).or(comment.strip_prefix(RIGHT));
    bare.unwrap_or(comment).trim().to_owned()
}
