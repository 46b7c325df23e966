//! How problem collections say in words that a line is right or wrong.

use crate::rules::Colour;

/// The word that goproblems.com and its followers put in the comment of a right line.
pub(super) const RIGHT: &str = "RIGHT";

const SOLUTION: [&str; 2] = ["正解", "정해"];
const FAILURE: [&str; 3] = ["失败", "失敗", "실패"];

/// What stands before "solution" to deny it, or to point to another line.
const NOT_THIS_LINE: [&str; 12] =
    ["不", "非", "不是", "看", "见", "見", "参照", "参考", "不如", "不及", "与", "比"];

/// All that a comment says, when it only gives the learner's failure.
const BARE_FAILURES: [&str; 10] =
    ["不行", "不成", "不成立", "无效", "不好", "fail", "fails", "failed", "failure", "loses"];

/// What one node says of the lines through it. Of two in one node, the earlier here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Right,
    /// Headed 正解. Books call so what another edition gives, without denying their own main line.
    Solution,
    /// Headed 失败, or saying no more than that the learner fails.
    Failure,
    Wrong,
    /// It has 正解 somewhere, which counts unless the line is known to fail.
    MentionsSolution,
    /// It says somewhere that the learner fails.
    MentionsFailure,
}

impl Verdict {
    pub(super) fn of(comment: &str, learner: Colour) -> Option<Verdict> {
        let comment = comment.trim();
        let opens_with = |phrase: &&str| {
            let (head, rest) = comment.split_at_checked(phrase.len()).unwrap_or_default();
            head.eq_ignore_ascii_case(phrase)
                && !rest.trim_start_matches(RIGHT).starts_with(char::is_alphabetic)
        };
        let said_without = |words: &[&str], before: &[&str]| {
            let stands_alone = |(at, _)| !before.iter().any(|text| comment[..at].ends_with(text));
            words
                .iter()
                .any(|word| comment.contains(word) && comment.match_indices(word).any(stands_alone))
        };
        let bare = comment.trim_matches(|c: char| !c.is_alphanumeric());
        let of_learner = names(learner).iter().find_map(|name| bare.strip_prefix(name));
        let of_learner = of_learner.unwrap_or(bare).trim_start();
        let is_headed = |words: &[&str]| words.iter().any(|word| of_learner.starts_with(word));
        if ["correct", "also correct", "this is also correct"].iter().any(opens_with)
            || said_without(&[RIGHT], &["COPY"])
            || bare.eq_ignore_ascii_case(RIGHT) && !comment.contains('?')
            || after_plus(comment).is_some()
        {
            Some(Verdict::Right)
        } else if is_headed(&SOLUTION) {
            Some(Verdict::Solution)
        } else if is_headed(&FAILURE)
            || BARE_FAILURES.iter().any(|word| of_learner.eq_ignore_ascii_case(word))
        {
            Some(Verdict::Failure)
        } else if ["wrong", "incorrect"].iter().any(opens_with) || is_headed(&["不正解"]) {
            Some(Verdict::Wrong)
        } else if comment.is_ascii() {
            None
        } else if said_without(&FAILURE, names(learner.opponent()))
            && !said_without(&["是正解"], &["不", "才"])
        {
            Some(Verdict::MentionsFailure)
        } else {
            said_without(&SOLUTION, &NOT_THIS_LINE).then_some(Verdict::MentionsSolution)
        }
    }

    pub(super) fn is_right(self) -> bool {
        matches!(self, Verdict::Right | Verdict::Solution | Verdict::MentionsSolution)
    }
}

/// A colour's names, the longest first.
fn names(colour: Colour) -> &'static [&'static str] {
    match colour {
        Colour::Black => &["Black", "black", "黑棋", "黑方", "黑", "黒", "흑"],
        Colour::White => &["White", "white", "白棋", "白方", "白", "백"],
    }
}

/// The rest of a comment that starts with Tsumego Hero's `+`, which is no sign of a number.
fn after_plus(comment: &str) -> Option<&str> {
    comment.strip_prefix('+').filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// A right line's comment as the learner should read it.
pub(super) fn without_marker(comment: &str) -> &str {
    let comment = comment.trim();
    let bare = comment.strip_suffix(RIGHT).or(comment.strip_prefix(RIGHT));
    bare.or(after_plus(comment)).unwrap_or(comment).trim()
}
