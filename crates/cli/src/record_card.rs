//! A learner's record in words.

use std::time::SystemTime;

use parlour::Result;
use parlour::any::AnyGame;
use parlour::text::one_line;
use parlour::trainer::{Profile, Run, Standing, Store, Tally};
use serde::Serialize;

use crate::words;

/// The latest ratings that a card shows.
const RATINGS_SHOWN: usize = 10;

/// One learner's progress in one game.
#[derive(Serialize)]
pub(crate) struct RecordCard<'a> {
    name: &'a str,
    game: &'static str,
    #[serde(skip)]
    title: &'static str,
    #[serde(flatten)]
    pub(crate) standing: Standing,
    due: usize,
    ratings: Vec<u16>,
    collections: Vec<Tally>,
    themes: Vec<Tally>,
    weak_themes: Vec<String>,
    best_run: Option<Run>,
}

impl<'a> RecordCard<'a> {
    pub(crate) fn of(
        store: &Store,
        profile: &'a Profile,
        game: &dyn AnyGame,
    ) -> Result<RecordCard<'a>> {
        let (course, now) = (store.course(profile, game.name())?, SystemTime::now());
        Ok(RecordCard {
            name: profile.name(),
            game: game.name(),
            title: game.title(),
            standing: course.standing(),
            due: course.entries().iter().filter(|it| it.is_due(now)).count(),
            ratings: store.rating_history(profile, game.name())?,
            collections: course.collections(),
            themes: course.themes(),
            weak_themes: course.weak_themes().into_iter().map(|it| it.name).collect(),
            best_run: store.best_run(profile, game.name())?,
        })
    }

    pub(crate) fn to_text(&self) -> String {
        let mut lines = vec![standing(self.name, self.title, self.standing)];
        let latest = &self.ratings[self.ratings.len().saturating_sub(RATINGS_SHOWN)..];
        if latest.len() > 1 {
            let latest: Vec<_> = latest.iter().map(u16::to_string).collect();
            lines.push(format!("Latest ratings: {}", latest.join(" ")));
        }
        lines.extend((self.due > 0).then(|| format!("Due for review: {}", self.due)));
        lines.extend(self.best_run.map(|best| format!("Best run: {}", run(best))));
        let tried: Vec<_> = self.themes.iter().filter(|it| it.tried > 0).cloned().collect();
        for (heading, rows) in [("Collections", &self.collections), ("Themes", &tried)] {
            lines.extend((!rows.is_empty()).then(|| format!("{heading}:\n{}", tallies(rows))));
        }
        if !self.weak_themes.is_empty() {
            lines.push(words::prose(&format!("Weak themes: {}", self.weak_themes.join(", "))));
        }
        lines.join("\n")
    }
}

pub(crate) fn standing(name: &str, game: &str, standing: Standing) -> String {
    let Standing { level, rating, solved, puzzles, .. } = standing;
    let ahead = match standing.to_next_level {
        0 => String::new(),
        more => format!("; {more} more for the next level"),
    };
    format!(
        "{name} is at level {level} in {game}, with {solved} of {puzzles} solved{ahead}.\nRating: {rating}"
    )
}

pub(crate) fn tallies(tallies: &[Tally]) -> String {
    let row = |it: &Tally| {
        let at_once = match it.tried {
            0 => String::new(),
            tried => format!("; {} of {tried} at the first try", it.solved_at_once),
        };
        (one_line(&it.name), format!("{} of {} solved{at_once}", it.solved, it.puzzles))
    };
    words::glossary(&tallies.iter().map(row).collect::<Vec<_>>())
}

pub(crate) fn run(Run { puzzles, solved, seconds }: Run) -> String {
    format!("{solved} of {puzzles} in {}:{:02}", seconds / 60, seconds % 60)
}
