//! What a record's root says of the whole game: the board, the rules, the tags and the result.

use std::collections::BTreeMap;

use parlour_core::text::{excerpt, one_line};
use parlour_core::{Error, Options, Outcome, Result};
use parlour_kit::Ending;

use super::lexer::{Lexer, Property, Token};
use super::value;
use crate::rules::{Colour, Rules, Scoring, Size};

/// The tags that formats share, with their properties.
pub(super) const SHARED_TAGS: [(&str, &str); 6] = [
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("Black", "PB"),
    ("White", "PW"),
];

/// The properties that [`Header`] or the replay reads, or that say only how a file is stored.
const UNDERSTOOD: [&str; 17] = [
    "GM", "FF", "CA", "AP", "ST", "SZ", "KM", "XP", "B", "W", "AB", "AW", "AE", "PL", "C", "TB",
    "TW",
];

const MARKUP: [&str; 17] = [
    "LB", "TR", "SQ", "CR", "MA", "SL", "AR", "LN", "DD", "VW", "TE", "BM", "WV", "DO", "IT", "L",
    "M",
];

/// Tags beyond this many are passed over, so that a hostile root cannot outgrow its file.
const MOST_TAGS: usize = 200;

/// Whether a property of this name, in the root, is a tag.
pub(super) fn is_tag(name: &str) -> bool {
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
    is_name && !UNDERSTOOD.contains(&name) && !MARKUP.contains(&name)
}

/// What a [`Record`](parlour_kit::Record) loses with a property of this name that is no tag.
pub(super) fn omission(name: &str) -> Option<&'static str> {
    match name {
        "C" => Some("comments"),
        _ if UNDERSTOOD.contains(&name) => None,
        _ if MARKUP.contains(&name) => Some("marks"),
        _ => Some("other properties"),
    }
}

pub(super) struct Header {
    pub(super) size: Size,
    pub(super) rules: Rules,
    /// Under their SGF names.
    tags: Vec<(String, String)>,
    /// The lines of `XP`.
    private: BTreeMap<String, String>,
    pub(super) warnings: Vec<String>,
}

impl Header {
    /// Reads ahead through the nodes before the first move or variation. `options` override the
    /// file's rules.
    pub(super) fn read(lexer: &mut Lexer<'_>, options: &Options) -> Result<Header> {
        let mut header = Header {
            size: Size::NINETEEN,
            rules: Rules::new(),
            tags: Vec::new(),
            private: BTreeMap::new(),
            warnings: Vec::new(),
        };
        let mut ahead = lexer.clone();
        let (mut has_property, mut has_move) = (false, false);
        // A fault of syntax is met again, and reported, by the replay.
        while let Ok(Some(token)) = ahead.next() {
            match token {
                Token::Property(property) => {
                    has_property = true;
                    has_move |= matches!(&*property.name, "B" | "W");
                    header
                        .take(&property)
                        .map_err(|error| lexer.fault(property.offset, error))?;
                }
                Token::Node if !has_move => {}
                Token::Open if !has_property => {}
                _ => break,
            }
        }
        let scoring = header.tag("RU").map_or(Scoring::Territory, scoring_under);
        let ko = header
            .private("ko")
            .map(|rule| Options::new().with("ko", rule));
        let rules = header
            .rules
            .with_scoring(scoring)
            .with_options(&ko.unwrap_or_default().with_all(options));
        header.rules = rules.map_err(|error| lexer.record_fault(error))?;
        Ok(header)
    }

    fn take(&mut self, property: &Property<'_>) -> Result<()> {
        let value = property.value().trim();
        match &*property.name {
            "GM" if !matches!(value, "" | "1") => {
                return Err(Error::new(format!(
                    "GM[{}] is another game than Go",
                    excerpt(value)
                )));
            }
            "SZ" if !value.is_empty() => self.size = value.parse().map_err(Error::new)?,
            "KM" if !value.is_empty() => {
                let komi = value.replace(',', ".").parse().ok();
                match komi.and_then(|komi| self.rules.with_komi(komi).ok()) {
                    Some(rules) => self.rules = rules,
                    None => self.warnings = vec![format!("KM[{}] is no komi", excerpt(value))],
                }
            }
            "XP" => {
                for line in value::text(property.value()).lines() {
                    if let Some((name, value)) = line.split_once(':')
                        && self.private.len() < MOST_TAGS
                    {
                        self.private.insert(name.to_owned(), value.to_owned());
                    }
                }
            }
            name if is_tag(name) && !value.is_empty() && self.tags.len() < MOST_TAGS => {
                let text = value::text(property.value());
                let text = if name == "GC" { text } else { one_line(&text) };
                self.tags.push((name.to_owned(), text));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.tags
            .iter()
            .find(|(other, _)| other == name)
            .map(|(_, value)| value.as_str())
    }

    pub(super) fn private(&self, name: &str) -> Option<&str> {
        self.private.get(name).map(String::as_str)
    }

    /// The handicap that the record states, or 0.
    pub(super) fn handicap(&self) -> usize {
        self.tag("HA")
            .and_then(|stones| stones.parse().ok())
            .unwrap_or(0)
    }

    /// The tags under the names that formats share, less what the rules already say.
    pub(super) fn shared_tags(&self) -> Vec<(String, String)> {
        let is_plain_rule =
            |name: &str, value: &str| name == "RU" && value == rule_name(self.rules.scoring());
        let renamed = |(name, value): &(String, String)| {
            let shared = SHARED_TAGS.iter().find(|(_, property)| property == name);
            (
                shared
                    .map_or(name.as_str(), |(shared, _)| shared)
                    .to_owned(),
                value.clone(),
            )
        };
        self.tags
            .iter()
            .filter(|(name, value)| !is_plain_rule(name, value))
            .map(renamed)
            .collect()
    }
}

pub(super) fn rule_name(scoring: Scoring) -> &'static str {
    if scoring == Scoring::Area {
        "Chinese"
    } else {
        "Japanese"
    }
}

pub(super) fn scoring_under(rule_name: &str) -> Scoring {
    let name = rule_name.to_ascii_lowercase();
    let by_area = [
        "chinese",
        "cn",
        "aga",
        "nz",
        "new zealand",
        "goe",
        "ing",
        "tromp",
        "area",
    ];
    if by_area.iter().any(|rule| name.starts_with(rule)) {
        Scoring::Area
    } else {
        Scoring::Territory
    }
}

/// The ending that the value of `RE` declares.
pub(super) fn declared_ending(result: &str) -> Option<Ending> {
    let result = result.trim().to_ascii_lowercase();
    if matches!(result.as_str(), "0" | "draw" | "jigo") {
        return Some(Ending::Declared(Outcome::Drawn));
    }
    let (winner, how) = result.split_once('+')?;
    let winner: Colour = winner.parse().ok()?;
    Some(match how.trim_start().starts_with('r') {
        true => Ending::Resigned(winner.opponent().into()),
        false => Ending::Declared(Outcome::Won(winner.into())),
    })
}
