//! The goal that a problem's caption states, such as "Black to kill" or 黑先白死.

use super::question::Goal;
use crate::{Colour, Go, PointSet};

/// Black and White in Chinese, Japanese and Korean.
const COLOURS: [&[char]; 2] = [&['黑', '黒', '흑'], &['白', '백']];
const FIRST: [char; 3] = ['先', '番', '선'];
const LIFE: [char; 3] = ['活', '生', '활'];
const DEATH: [char; 2] = ['死', '사'];
const KILLING: [char; 2] = ['杀', '殺'];

/// The goal that the first line of a caption sets the side to move, if it is plainly to kill or to
/// live, and any `marked` stones are of the side whose life is at stake.
///
/// "To capture" and "to connect" are left out: books use them of fights that those goals, which
/// are about particular chains, do not describe.
pub(crate) fn stated_goal(caption: &str, game: &Go, marked: PointSet) -> Option<Goal> {
    let (line, to_move) = (caption.trim().lines().next()?.to_lowercase(), game.to_move());
    let goal = in_english(&line, to_move).or_else(|| in_characters(&line, to_move))?;
    (marked - game.stones(goal.defender(to_move))).is_empty().then_some(goal)
}

fn in_english(line: &str, to_move: Colour) -> Option<Goal> {
    let words: Vec<_> = line
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    let mover = to_move.to_string().to_lowercase();
    let start = words.windows(2).position(|it| it == [&mover, "to"])?;
    let task = match &words[start + 2..] {
        ["play" | "move", "and", task @ ..] | task => task,
    };
    match task {
        [_, "or", ..] => None,
        ["kill", ..] => Some(Goal::Kill),
        ["live", ..] => Some(Goal::Live),
        _ => None,
    }
}

fn in_characters(line: &str, to_move: Colour) -> Option<Goal> {
    let signs: Vec<_> = line.chars().filter(|sign| sign.is_alphabetic()).collect();
    let [own, other] = [to_move, to_move.opponent()].map(|colour| COLOURS[colour as usize]);
    let is_heading = |pair: &[char]| own.contains(&pair[0]) && FIRST.contains(&pair[1]);
    match &signs[signs.windows(2).position(is_heading)? + 2..] {
        // 死活 is "life and death", which says nothing of whose.
        [_, death, life, ..] if DEATH.contains(death) && LIFE.contains(life) => None,
        [life, ..] if LIFE.contains(life) => Some(Goal::Live),
        [side, life, ..] if own.contains(side) && LIFE.contains(life) => Some(Goal::Live),
        [side, death, ..] if other.contains(side) && DEATH.contains(death) => Some(Goal::Kill),
        [kill] if KILLING.contains(kill) => Some(Goal::Kill),
        [kill, side, ..] if KILLING.contains(kill) && other.contains(side) => Some(Goal::Kill),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captions_give_the_goal_that_they_plainly_state() {
        let game: Go = "...../...../..XO./...../..... b".parse().unwrap();
        for (caption, goal) in [
            ("Problem 3: Black to kill.", Some(Goal::Kill)),
            ("BLACK TO PLAY AND LIVE", Some(Goal::Live)),
            ("黑先白死", Some(Goal::Kill)),
            ("第1題 黒先 活き", Some(Goal::Live)),
            ("黑先杀白", Some(Goal::Kill)),
            ("흑선 백사", Some(Goal::Kill)),
            ("Black to play.", None),
            ("Black to live or die?", None),
            ("White to live", None),
            ("Black to play.\nIt is hard for Black to live.", None),
            ("白先黑死", None),
            ("黑先，白死活如何", None),
            ("黑先劫", None),
        ] {
            assert_eq!(stated_goal(caption, &game, PointSet::new()), goal, "{caption}");
        }
        let marked = |colour| stated_goal("Black to kill", &game, game.stones(colour));
        assert_eq!(Colour::BOTH.map(marked), [None, Some(Goal::Kill)]);
    }
}
