//! Named values that only one game has to report.

use std::fmt;

use serde::{Serialize, Serializer};

const MILLION: f64 = 1e6;

/// One value among [`Facts`]. It serializes as the bare value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Fact {
    /// No value.
    Nothing,
    /// Yes or no.
    Flag(bool),
    /// A share from 0 to 1, in millionths. It serializes as the fraction.
    Share(#[serde(serialize_with = "as_fraction")] u32),
    /// A count.
    Number(u64),
    /// A word, a move or a sentence.
    Text(String),
    /// Several values.
    List(Vec<Fact>),
    /// Named values.
    Group(Facts),
}

impl Fact {
    /// A [`Fact::Share`] from a fraction.
    pub fn share(fraction: f64) -> Fact {
        Fact::Share((fraction.clamp(0.0, 1.0) * MILLION).round() as u32)
    }
}

fn as_fraction<S: Serializer>(millionths: &u32, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64(f64::from(*millionths) / MILLION)
}

/// Named values in a fixed order, such as the prisoners of a Go game. They serialize as a map.
///
/// ```
/// use parlour_core::Facts;
///
/// let facts = Facts::new().with("captures", vec![3, 0]).with("detail", Some("ko"));
/// assert_eq!(facts.to_string(), "captures 3 0, detail ko");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts(Vec<(&'static str, Fact)>);

impl Facts {
    /// No facts.
    pub const fn new() -> Facts {
        Facts(Vec::new())
    }

    /// These facts with one more, which replaces any of that name.
    #[must_use]
    pub fn with(mut self, name: &'static str, fact: impl Into<Fact>) -> Facts {
        self.0.retain(|(other, _)| *other != name);
        self.0.push((name, fact.into()));
        self
    }

    /// The fact of this name.
    pub fn get(&self, name: &str) -> Option<&Fact> {
        self.iter().find(|(other, _)| *other == name).map(|(_, fact)| fact)
    }

    /// The names and facts, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Fact)> {
        self.0.iter().map(|(name, fact)| (*name, fact))
    }
}

impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.iter())
    }
}

impl fmt::Display for Facts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.iter().map(|(name, fact)| format!("{name} {fact}")).collect();
        f.write_str(&parts.join(", "))
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fact::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Fact::Share(share) => write!(f, "{:.0}%", f64::from(*share) * 100.0 / MILLION),
            Fact::Number(number) => write!(f, "{number}"),
            Fact::Text(text) => f.write_str(text),
            Fact::List(facts) if !facts.is_empty() => {
                f.write_str(&facts.iter().map(Fact::to_string).collect::<Vec<_>>().join(" "))
            }
            Fact::Nothing | Fact::List(_) => f.write_str("none"),
            Fact::Group(facts) => write!(f, "{facts}"),
        }
    }
}

impl From<bool> for Fact {
    fn from(flag: bool) -> Fact {
        Fact::Flag(flag)
    }
}

impl From<u64> for Fact {
    fn from(number: u64) -> Fact {
        Fact::Number(number)
    }
}

impl From<String> for Fact {
    fn from(text: String) -> Fact {
        Fact::Text(text)
    }
}

impl From<&str> for Fact {
    fn from(text: &str) -> Fact {
        Fact::Text(text.to_owned())
    }
}

impl From<Facts> for Fact {
    fn from(facts: Facts) -> Fact {
        Fact::Group(facts)
    }
}

impl<T: Into<Fact>> From<Option<T>> for Fact {
    fn from(fact: Option<T>) -> Fact {
        fact.map_or(Fact::Nothing, Into::into)
    }
}

impl<T: Into<Fact>> From<Vec<T>> for Fact {
    fn from(facts: Vec<T>) -> Fact {
        Fact::List(facts.into_iter().map(Into::into).collect())
    }
}
