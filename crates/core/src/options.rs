//! Options as data, for programs that choose their game at run time.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Place, Result, Unreadable};

/// What an option bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scope {
    /// The rules. It is kept in saves and puzzles.
    Rule,
    /// Which position a new game starts from.
    Start,
    /// How positions and moves are shown and typed.
    Display,
    /// What a solver is asked to prove.
    Solve,
    /// What a generator is asked to make.
    Generate,
}

/// The declaration of one option. The command line makes a flag of it.
///
/// ```
/// use parlour_core::{OptionSpec, Scope};
///
/// const DRAW: OptionSpec = OptionSpec::new("draw", Scope::Rule, "Cards turned at a time")
///     .choices(&["1", "3"])
///     .default("1");
/// assert_eq!(DRAW.default, Some("1"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The name, in lower case with hyphens. Two scopes may share one.
    pub name: &'static str,
    /// What it bears on.
    pub scope: Scope,
    /// One line for a person.
    pub help: &'static str,
    /// What stands for the value in help, or `None` for a switch, whose value is `on`.
    pub value: Option<&'static str>,
    /// The values allowed, if they can be listed.
    pub choices: &'static [&'static str],
    /// The value used when none is given.
    pub default: Option<&'static str>,
}

impl OptionSpec {
    /// An option that takes a number.
    pub const fn new(name: &'static str, scope: Scope, help: &'static str) -> OptionSpec {
        OptionSpec { name, scope, help, value: Some("N"), choices: &[], default: None }
    }

    /// Names the value in help.
    pub const fn value(self, value: &'static str) -> OptionSpec {
        OptionSpec { value: Some(value), ..self }
    }

    /// Makes it a switch, which takes no value.
    pub const fn switch(self) -> OptionSpec {
        OptionSpec { value: None, ..self }
    }

    /// Lists the values allowed.
    pub const fn choices(self, choices: &'static [&'static str]) -> OptionSpec {
        OptionSpec { value: Some("VALUE"), choices, ..self }
    }

    /// States the value used when none is given.
    pub const fn default(self, default: &'static str) -> OptionSpec {
        OptionSpec { default: Some(default), ..self }
    }
}

/// Values of options, by name. A reader takes the names that it knows and leaves the rest.
///
/// ```
/// use parlour_core::Options;
///
/// let options = Options::new().with("size", 9).with("ko", "Simple");
/// assert_eq!(options.number("size", 2..=25)?, Some(9));
/// assert_eq!(options.choice("ko", &[("simple", 0), ("positional", 1)])?, Some(0));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    /// No options: every default holds.
    pub const fn new() -> Options {
        Options(BTreeMap::new())
    }

    /// These options with one more set.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Options {
        self.set(name, value);
        self
    }

    /// These options, overridden by `others`.
    #[must_use]
    pub fn with_all(mut self, others: &Options) -> Options {
        self.0.extend(others.0.clone());
        self
    }

    /// Sets an option.
    pub fn set(&mut self, name: &str, value: impl Display) {
        self.0.insert(name.to_owned(), value.to_string());
    }

    /// An option's value, if it is set.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim())
    }

    /// Whether no option is set.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names and values, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// An option's value as `read` makes it out, if it is set.
    ///
    /// # Errors
    /// That of `read`, placed at the option.
    pub fn read<T, E: Into<Box<dyn std::error::Error + Send + Sync>>>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>> {
        let placed = |cause| Error::new(cause).at(Place::Option(name.to_owned()));
        self.get(name).map(read).transpose().map_err(placed)
    }

    /// An option's value as a number, if it is set.
    ///
    /// # Errors
    /// It is not a number in `range`.
    pub fn number<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.read(name, |text| {
            text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                Unreadable::Number {
                    text: text.to_owned(),
                    least: range.start().to_string(),
                    most: range.end().to_string(),
                }
            })
        })
    }

    /// The meaning of an option's value among `choices`, in either letter case, if it is set.
    ///
    /// # Errors
    /// It is none of them.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.read(name, |text| {
            let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
            chosen.map(|&(_, meaning)| meaning).ok_or_else(|| Unreadable::Choice {
                text: text.to_owned(),
                known: choices.iter().map(|&(word, _)| word.to_owned()).collect(),
            })
        })
    }

    /// Whether an option is `on` or `off`, if it is set.
    ///
    /// # Errors
    /// It is neither.
    pub fn switch(&self, name: &str) -> Result<Option<bool>> {
        self.choice(name, &[("on", true), ("off", false)])
    }

    /// Those of the options that `specs` declares in `scope`.
    pub fn within(&self, specs: &[OptionSpec], scope: Scope) -> Options {
        let declared = |name: &str| specs.iter().any(|s| s.name == name && s.scope == scope);
        Options(self.0.clone().into_iter().filter(|(name, _)| declared(name)).collect())
    }

    /// Refuses a name that `specs` does not declare, so that a misspelling is not passed over.
    ///
    /// # Errors
    /// The first such name, with those that exist.
    pub fn check_names(&self, specs: &[OptionSpec]) -> Result<()> {
        let names: Vec<_> = specs.iter().map(|spec| spec.name).collect();
        let Some(unknown) = self.0.keys().find(|name| !names.contains(&name.as_str())) else {
            return Ok(());
        };
        Err(Error::new(Unreadable::Option { known: names }).at(Place::Option(unknown.clone())))
    }
}
