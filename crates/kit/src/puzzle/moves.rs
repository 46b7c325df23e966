//! The moves of a line of play, as a list that shares its start with other lines.

use std::ops::Index;
use std::sync::Arc;
use std::{fmt, hash, iter};

use parlour_diagram::Mark;
use serde::{Deserialize, Serialize};

use super::comment::Comment;

/// One move of a line, with what the learner reads and sees once it is played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LineStep {
    /// The move, in the game's notation.
    pub mv: String,
    /// What is said of it.
    pub comment: Comment,
    /// What is drawn on the position after it.
    pub marks: Vec<Mark>,
}

impl LineStep {
    /// A bare move.
    pub fn new(mv: impl Into<String>) -> LineStep {
        LineStep { mv: mv.into(), comment: Comment::default(), marks: Vec::new() }
    }

    /// This move with a comment.
    #[must_use]
    pub fn with_comment(self, comment: impl Into<Comment>) -> LineStep {
        let comment = comment.into();
        LineStep { comment, ..self }
    }

    /// This move with marks.
    #[must_use]
    pub fn with_marks(self, marks: Vec<Mark>) -> LineStep {
        LineStep { marks, ..self }
    }

    /// Whether it has neither a comment nor a mark.
    pub fn is_bare(&self) -> bool {
        self.comment.is_empty() && self.marks.is_empty()
    }
}

/// Both sides' moves from a puzzle's start. It reads like a list of their texts.
///
/// Lines that are made from one another by [`then`](Moves::then) hold what they share once.
///
/// ```
/// use parlour_kit::{Moves, LineStep};
///
/// let opening = Moves::new().then(LineStep::new("C2").with_comment("Atari."));
/// let (left, right) = (opening.then(LineStep::new("B2")), opening.then(LineStep::new("D2")));
/// assert_eq!((left.join(" "), right[1].as_str()), ("C2 B2".to_owned(), "D2"));
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Vec<LineStep>", into = "Vec<LineStep>")]
pub struct Moves(Option<Arc<Link>>);

struct Link {
    step: LineStep,
    len: usize,
    before: Moves,
    /// A skew-binary jump pointer, which finds any start of the list in logarithmic time.
    far_before: Moves,
}

impl Moves {
    /// No moves.
    pub fn new() -> Moves {
        Moves(None)
    }

    /// These moves and one more.
    #[must_use]
    pub fn then(&self, step: LineStep) -> Moves {
        let (far, farther) = (self.far_before(), self.far_before().far_before());
        let is_even = self.len() - far.len() == far.len() - farther.len();
        Moves(Some(Arc::new(Link {
            step,
            len: self.len() + 1,
            before: self.clone(),
            far_before: if is_even { farther } else { self }.clone(),
        })))
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.len)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The first `len` moves, or all if there are fewer.
    pub fn prefix(&self, len: usize) -> &Moves {
        let mut moves = self;
        while let Some(link) = moves.0.as_ref().filter(|link| link.len > len) {
            let is_far_enough = link.far_before.len() >= len;
            moves = if is_far_enough { &link.far_before } else { &link.before };
        }
        moves
    }

    /// The last move with its notes, and the moves before it.
    pub fn split_last(&self) -> Option<(&LineStep, &Moves)> {
        self.0.as_ref().map(|link| (&link.step, &link.before))
    }

    /// Each move with its notes, from the first.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &LineStep> + ExactSizeIterator {
        self.backwards().collect::<Vec<_>>().into_iter().rev()
    }

    /// The text of each move, from the first.
    pub fn iter(&self) -> std::vec::IntoIter<&String> {
        let texts: Vec<_> = self.steps().map(|step| &step.mv).collect();
        texts.into_iter()
    }

    /// The texts of the moves.
    pub fn to_vec(&self) -> Vec<String> {
        self.iter().cloned().collect()
    }

    /// The texts of the moves, with `separator` between them.
    pub fn join(&self, separator: &str) -> String {
        self.to_vec().join(separator)
    }

    fn backwards(&self) -> impl Iterator<Item = &LineStep> {
        iter::successors(self.split_last(), |(_, before)| before.split_last()).map(|(step, _)| step)
    }

    fn far_before(&self) -> &Moves {
        self.0.as_ref().map_or(self, |link| &link.far_before)
    }
}

impl Drop for Moves {
    /// A long list would overflow the stack if each link dropped the one before.
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}

impl Index<usize> for Moves {
    type Output = String;

    fn index(&self, ply: usize) -> &String {
        match self.prefix(ply + 1).split_last() {
            Some((step, before)) if before.len() == ply => &step.mv,
            _ => panic!("a line of {} moves has no index {ply}", self.len()),
        }
    }
}

impl<'a> IntoIterator for &'a Moves {
    type Item = &'a String;
    type IntoIter = std::vec::IntoIter<&'a String>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Into<LineStep>> FromIterator<T> for Moves {
    fn from_iter<I: IntoIterator<Item = T>>(steps: I) -> Moves {
        let add = |moves: Moves, step: T| moves.then(step.into());
        steps.into_iter().fold(Moves::new(), add)
    }
}

impl<T: Into<LineStep>> From<Vec<T>> for Moves {
    fn from(steps: Vec<T>) -> Moves {
        steps.into_iter().collect()
    }
}

impl From<Moves> for Vec<LineStep> {
    fn from(moves: Moves) -> Vec<LineStep> {
        moves.steps().cloned().collect()
    }
}

impl From<String> for LineStep {
    fn from(mv: String) -> LineStep {
        LineStep::new(mv)
    }
}

impl From<&str> for LineStep {
    fn from(mv: &str) -> LineStep {
        LineStep::new(mv)
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Moves) -> bool {
        self.len() == other.len() && self.backwards().eq(other.backwards())
    }
}

impl Eq for Moves {}

impl hash::Hash for Moves {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.backwards().for_each(|step| step.hash(state));
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for step in self.steps() {
            list.entry(if step.is_bare() { &step.mv } else { step });
        }
        list.finish()
    }
}

/// A step is written as its move alone, or in this form if it has notes.
#[derive(Serialize, Deserialize)]
#[serde(remote = "LineStep", deny_unknown_fields)]
struct Annotated {
    #[serde(rename = "move")]
    mv: String,
    #[serde(default, skip_serializing_if = "Comment::is_empty")]
    comment: Comment,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
}

impl Serialize for LineStep {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.is_bare() { to.serialize_str(&self.mv) } else { Annotated::serialize(self, to) }
    }
}

impl<'de> Deserialize<'de> for LineStep {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<LineStep, D::Error> {
        from.deserialize_any(StepVisitor)
    }
}

struct StepVisitor;

impl<'de> serde::de::Visitor<'de> for StepVisitor {
    type Value = LineStep;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a move in quotes, or (move: \"…\", comment: \"…\", marks: […])")
    }

    fn visit_str<E>(self, mv: &str) -> Result<LineStep, E> {
        Ok(LineStep::new(mv))
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, fields: A) -> Result<LineStep, A::Error> {
        Annotated::deserialize(serde::de::value::MapAccessDeserializer::new(fields))
    }
}
