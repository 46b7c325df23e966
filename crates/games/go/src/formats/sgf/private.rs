//! The private property `XP`, which holds what SGF has no property for, a `name:value` to a line.

use std::collections::BTreeMap;
use std::fmt::Display;

use parlour_core::text::one_line;
use parlour_kit::Notes;

pub(super) const NAME: &str = "XP";

/// Lines beyond this many are passed over, since each problem of a book copies them.
const MOST_LINES: usize = 200;

#[derive(Clone, Default)]
pub(super) struct Private(BTreeMap<String, String>);

impl Private {
    pub(super) fn of(notes: &Notes) -> Private {
        let mut private = Private::default();
        let own = notes.properties.iter().filter(|property| property.name == NAME);
        own.flat_map(|property| &property.values).for_each(|text| private.read(text));
        private
    }

    /// Takes in the lines of a value that is no longer escaped.
    pub(super) fn read(&mut self, text: &str) {
        for (name, value) in text.lines().filter_map(|line| line.split_once(':')) {
            if self.0.len() < MOST_LINES {
                self.0.insert(name.to_owned(), value.to_owned());
            }
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Sets a line, or removes it if the value is empty.
    pub(super) fn set(&mut self, name: &str, value: impl Display) {
        match one_line(&value.to_string()) {
            value if value.is_empty() => self.0.remove(name),
            value => self.0.insert(name.to_owned(), value),
        };
    }

    /// All in one value, since some readers allow no more in a property that they do not know.
    pub(super) fn text(&self) -> String {
        let lines: Vec<_> = self.0.iter().map(|(name, value)| format!("{name}:{value}")).collect();
        lines.join("\n")
    }
}
