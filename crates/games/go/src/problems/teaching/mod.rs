//! What a problem teaches and how hard it is, read from its solution with no search.

mod difficulty;
mod eyes;
mod motif;
mod story;
mod tesuji;

use parlour_kit::{Problem, Theme};

pub(crate) use difficulty::estimate;
pub(crate) use story::Story;

use crate::Go;
use motif::Motif;

/// The themes, in the order in which one takes precedence over another at the same move.
pub(crate) const THEMES: &[Theme] = &[
    Theme { name: "snapback", idea: "Give up one stone, so as to take back more." },
    Theme { name: "throw-in", idea: "Put a stone where it can be captured at once." },
    Theme { name: "net", idea: "Do not touch the stones. Cover their ways out." },
    Theme { name: "ladder", idea: "Keep the stones in atari at every move." },
    Theme { name: "double-atari", idea: "One move can threaten two chains." },
    Theme { name: "false-eye", idea: "An eye is only as good as its diagonal points." },
    Theme { name: "vital-point", idea: "Find the point that both sides want." },
    Theme { name: "hane", idea: "Narrow the eye space from outside first." },
    Theme {
        name: "shortage-of-liberties",
        idea: "Count liberties. A natural move may be self-atari.",
    },
    Theme { name: "eye-space", idea: "Keep your eye space as wide as you can." },
    Theme { name: "capture", idea: "Look for stones that are short of liberties." },
    Theme { name: "two-eyes", idea: "You need two separate eyes." },
    Theme { name: "ko", idea: "The best that you can get is a ko." },
];

/// An explanation names so many motifs at most.
const MOST_EXPLAINED: usize = 3;

/// The first instance of each theme in a line, in the order of play.
fn motifs(story: &Story) -> Vec<Motif> {
    let mut found = Vec::<Motif>::new();
    for turn in story.turns() {
        let here = [
            tesuji::sacrifice(&turn),
            tesuji::net(&turn),
            tesuji::ladder(story, &turn),
            tesuji::double_atari(&turn),
            eyes::false_eye(story, &turn),
            eyes::vital_point(story, &turn),
            eyes::hane(story, &turn),
            tesuji::shortage_of_liberties(&turn),
            eyes::eye_space(story, &turn),
            tesuji::capture(&turn),
        ];
        for motif in here.into_iter().flatten() {
            if found.iter().all(|known| known.theme != motif.theme) {
                found.push(motif);
            }
        }
    }
    found.extend(eyes::two_eyes(story));
    // A snapback ends in a capture, and most other ways end in one too.
    if found.first().is_some_and(|first| first.theme != "capture") {
        found.retain(|motif| motif.theme != "capture");
    }
    found
}

impl Story {
    /// The names of the line's themes, the main one first.
    pub(crate) fn themes(&self) -> Vec<&'static str> {
        motifs(self).iter().map(|motif| motif.theme).collect()
    }

    /// What happens in the line. Each sentence is a fact about the board.
    pub(crate) fn explanation(&self) -> String {
        let sentences = motifs(self).into_iter().take(MOST_EXPLAINED).map(|motif| motif.sentence);
        sentences.collect::<Vec<_>>().join(" ")
    }
}

pub(crate) fn themes(problem: &Problem<Go>) -> Vec<&'static str> {
    Story::of(problem).themes()
}

pub(crate) fn explain(problem: &Problem<Go>) -> String {
    Story::of(problem).explanation()
}
