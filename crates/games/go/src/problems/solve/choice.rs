//! Weighing the evidence: which move a book would give, and whether it would agree with a verdict.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use parlour_core::{Error, Place, Result};

use super::evidence::Evidence;
use crate::problems::network::{exp2, softmax};

/// The first line of a file of these weights.
pub const CHOICE_HEADING: &str = "sign\tmove\tverdict";

/// By the name of each sign, what it adds to the logarithms to base 2 of two odds: that a move is
/// the book's, and that the book agrees with its proof.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice(HashMap<String, [f32; 2]>);

impl Choice {
    pub(super) fn bundled() -> Arc<Choice> {
        static CHOICE: LazyLock<Arc<Choice>> = LazyLock::new(|| {
            Arc::new(include_str!("choice.tsv").parse().expect("the bundled weights are a table"))
        });
        Arc::clone(&CHOICE)
    }

    /// The evidence for the likeliest move, and the chance that a book agrees with it.
    pub(super) fn choose<'a>(&self, evidence: &'a [Evidence]) -> Option<(&'a Evidence, f32)> {
        let shares = softmax(evidence.iter().map(|it| self.log_odds(it, 0)));
        let (best, share) = evidence.iter().zip(shares).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let agreement = 1.0 / (1.0 + exp2(-self.log_odds(best, 1)));
        Some((best, if best.is_proved { agreement } else { share }))
    }

    fn log_odds(&self, evidence: &Evidence, column: usize) -> f32 {
        let weight = |name: &str| self.0.get(name).map_or(0.0, |weights| weights[column]);
        evidence.signs.iter().map(|&(name, sign)| sign * weight(name)).sum()
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Choice> {
        let mut lines = text.lines();
        if lines.next() != Some(CHOICE_HEADING) {
            return Err(Error::new(format!("the weights are not headed {CHOICE_HEADING:?}")));
        }
        let row = |line: &str| {
            let [name, one, other] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
            Some((name.to_owned(), [one.parse().ok()?, other.parse().ok()?]))
        };
        let fault =
            |number| Error::new("a row needs a name and two numbers").at(Place::Line(number));
        let rows = (2..).zip(lines).map(|(number, line)| row(line).ok_or_else(|| fault(number)));
        rows.collect::<Result<_>>().map(Choice)
    }
}
