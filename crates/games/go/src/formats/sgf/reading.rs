//! What comes of reading one record.

use parlour_core::Options;
use parlour_kit::{GameTree, NodeId, Notes, Property, Record, Step};

use super::answers::Answers;
use super::header::Header;
use super::result;
use crate::problems::wording::stated_goal;
use crate::rules::{Go, PointSet, Rules};

/// How much is gathered besides the main line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Nothing,
    /// A problem's lines.
    Lines,
    Tree,
}

/// How a record is to be read.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) keep: Keep,
    /// The rules for what the record leaves open.
    pub(super) usual: Rules,
    /// Rule options that override the record's.
    pub(super) options: &'a Options,
}

impl Request<'_> {
    pub(super) fn new(keep: Keep, options: &Options) -> Request<'_> {
        Request { keep, usual: Rules::new(), options }
    }
}

pub(super) struct Reading {
    pub(super) record: Record<Go>,
    pub(super) header: Header,
    pub(super) answers: Answers,
    pub(super) tree: Option<GameTree<Go>>,
    /// What is said and drawn before the first move, if the lines are kept.
    pub(super) statement: Notes,
    /// The first comment there, as it is written, which may state the goal.
    pub(super) caption: String,
    /// The crosses there.
    pub(super) crosses: PointSet,
    /// The last that is marked on the main line.
    pub(super) territory: [PointSet; 2],
}

impl Reading {
    /// Fills in what is known only once the whole record is read.
    pub(super) fn finish(&mut self) {
        let Reading { record, header, .. } = self;
        record.tags = header.shared_tags(record.start.rules());
        record.ending =
            result::ending(&record.end, header.tag("RE"), &header.private, self.territory);
        record.correct = self.answers.correct();
        if record.is_problem && header.has_game_tags() {
            record.omitted.push("a problem's tags");
        }
        // A puzzle that was written here has a level, and states all its terms.
        if record.is_problem && header.private.get("level").is_none() {
            let targets = self.crosses - record.start.empty_points();
            if !targets.is_empty() {
                record.terms.set("target", targets.to_string().replace(' ', ","));
            }
            if let Some(goal) = stated_goal(&self.caption, &record.start, targets) {
                record.terms.set("goal", goal);
            }
        }
        for name in ["goal", "target", "region"] {
            if let Some(value) = header.private.get(name) {
                record.terms.set(name, value);
            }
        }
        let Some(tree) = &mut self.tree else { return };
        (tree.tags, tree.is_problem) = (record.tags.clone(), record.is_problem);
        if let Some((ending, last)) = record.ending.clone().zip(tree.main_line().last()) {
            tree.add_unchecked(last, Step::End(ending));
        }
        // A property with no value records that the file had none, so that none is made up.
        let stated = [
            ("KM", header.komi.is_some()),
            ("RU", header.tag("RU").is_some()),
            ("RE", header.tag("RE").is_some()),
        ];
        let unstated = stated.into_iter().filter(|(_, is_stated)| !is_stated);
        if let Some(notes) = tree.notes_mut(NodeId::ROOT) {
            notes.properties.extend(
                unstated.map(|(name, _)| Property { name: name.to_owned(), values: Vec::new() }),
            );
        }
    }
}
