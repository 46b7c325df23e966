//! What a record's root says of the whole game: the board, the rules and the tags.

use parlour_core::text::{excerpt, one_line};
use parlour_core::{Error, Options, Result};

use super::lexer::{Lexer, Property, Token};
use super::private::Private;
use super::{rule_set, value};
use crate::rules::setup::{handicap_points, most_handicap};
use crate::rules::{Colour, Go, Rules, Size};

/// The tags that formats share, with their properties.
pub(super) const SHARED_TAGS: [(&str, &str); 6] = [
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("Black", "PB"),
    ("White", "PW"),
];

/// The properties that SGF defines for the whole game. In the root, any unknown one is a tag too.
const GAME_INFO: [&str; 22] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "ON", "OT", "PB", "PC", "PW", "RE", "RO",
    "RU", "SO", "TM", "US", "WR", "WT",
];

/// The properties that make the board, the moves and the set-ups, or say how a file is stored.
pub(super) const STRUCTURE: [&str; 11] =
    ["GM", "FF", "CA", "AP", "SZ", "B", "W", "AB", "AW", "AE", "PL"];

const UNDERSTOOD: [&str; 6] = ["ST", "KM", "XP", "C", "TB", "TW"];

/// The markup that a puzzle keeps, as marks or as its lines' verdicts.
const MARKS: [&str; 9] = ["LB", "L", "TR", "SQ", "CR", "MA", "TE", "BM", "WV"];

const OTHER_MARKUP: [&str; 8] = ["SL", "AR", "LN", "DD", "VW", "DO", "IT", "M"];

/// The tags that a puzzle keeps, as its title and its rules, besides its author.
const PUZZLE_TAGS: [&str; 4] = ["GN", "N", "RU", "HA"];

/// The rule options that a line of `XP` sets, where `RU` cannot.
pub(super) const PRIVATE_RULES: [&str; 4] = ["ko", "suicide", "compensation", "seki-eyes"];

/// Properties beyond this many are no tags, so that a hostile root cannot outgrow its file.
const MOST_TAGS: usize = 200;

/// A longer tag of a book is not repeated in each of its problems.
const LONGEST_INHERITED: usize = 300;

pub(super) fn is_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Whether a property of this name, in the root, is a tag.
pub(super) fn is_tag(name: &str) -> bool {
    is_name(name) && omission(name) == Some("other properties")
}

/// What a [`Record`](parlour_kit::Record) loses with a property of this name that is no tag.
pub(super) fn omission(name: &str) -> Option<&'static str> {
    match name {
        "C" => Some("comments"),
        _ if STRUCTURE.contains(&name) || UNDERSTOOD.contains(&name) => None,
        _ if MARKS.contains(&name) => Some("marks"),
        _ if OTHER_MARKUP.contains(&name) => Some("arrows and other markup"),
        _ => Some("other properties"),
    }
}

#[derive(Clone, Default)]
pub(super) struct Header {
    size: Option<Size>,
    /// `KM` as it is written.
    pub(super) komi: Option<String>,
    is_from_fox: bool,
    /// Under their SGF names.
    tags: Vec<(String, String)>,
    /// How many of the tags come from a book's root.
    inherited: usize,
    /// Where the properties that became tags stand in the file.
    tag_offsets: Vec<usize>,
    /// The name of the book that the record is in.
    pub(super) book: String,
    /// The first name that a node has.
    pub(super) node_name: String,
    pub(super) turn: Option<Colour>,
    pub(super) has_stones: bool,
    pub(super) private: Private,
}

impl Header {
    /// Reads ahead through the nodes before the first move or variation.
    pub(super) fn read(lexer: &mut Lexer<'_>, cover: Option<&Header>) -> Result<Header> {
        let mut header = cover.cloned().unwrap_or_default();
        header.inherited = header.tags.len();
        let mut ahead = lexer.clone();
        let (mut has_property, mut has_move, mut nodes) = (false, false, 0);
        // A fault of syntax is met again, and reported, by the replay.
        while let Ok(Some(token)) = ahead.next() {
            match token {
                Token::Property(property) => {
                    has_property = true;
                    has_move |= property.mover().is_some();
                    let is_root = nodes == 1 && !has_move;
                    (header.take(&property, is_root))
                        .map_err(|error| lexer.fault(property.offset, error))?;
                }
                Token::Node if !has_move => nodes += 1,
                Token::Open if !has_property => {}
                _ => break,
            }
        }
        Ok(header)
    }

    fn take(&mut self, property: &Property<'_>, is_root: bool) -> Result<()> {
        let (name, value) = (&*property.name, property.value().trim());
        self.has_stones |= property.adds_stones();
        if name == "N" && self.node_name.is_empty() {
            self.node_name = one_line(&value::text(value));
        }
        match name {
            _ if value.is_empty() => {}
            "GM" if value != "1" => {
                let cause = format!("GM[{}] is another game than Go", excerpt(value));
                return Err(Error::new(cause));
            }
            "SZ" => self.size = Some(value.parse()?),
            "KM" => self.komi = Some(excerpt(value)),
            "PL" => self.turn = value::colour(value),
            "AP" => self.is_from_fox |= property.values().any(|value| value.contains("foxwq")),
            "XP" => self.private.read(&value::text(property.value())),
            _ if GAME_INFO.contains(&name)
                || is_root && is_tag(name) && !value.contains(['\r', '\n']) =>
            {
                self.add_tag(property);
            }
            _ => {}
        }
        Ok(())
    }

    fn add_tag(&mut self, property: &Property<'_>) {
        let name = &*property.name;
        let known = self.tags.iter().position(|(other, _)| other == name);
        let is_repeat = known.is_some_and(|index| index >= self.inherited);
        if is_repeat || property.values().count() > 1 || self.tags.len() >= MOST_TAGS {
            return;
        }
        let mut text = value::text(property.value());
        if let Some(index) = known {
            self.inherited -= 1;
            let (_, preface) = self.tags.remove(index);
            text = if name == "GC" { format!("{preface}\n{text}") } else { text };
        }
        self.tags.push((name.to_owned(), if name == "GC" { text } else { one_line(&text) }));
        self.tag_offsets.push(property.offset);
    }

    /// What the problems of a book with this root inherit.
    pub(super) fn into_cover(mut self) -> Header {
        self.book =
            self.tag("GN").unwrap_or(&self.node_name).chars().take(LONGEST_INHERITED).collect();
        self.tags.retain(|(name, text)| {
            !matches!(name.as_str(), "N" | "GC") && text.len() <= LONGEST_INHERITED
        });
        (self.node_name, self.tag_offsets) = Default::default();
        self
    }

    pub(super) fn add_game_comment(&mut self, text: String) {
        self.tags.extend((!text.is_empty()).then(|| ("GC".to_owned(), text)));
    }

    /// Whether the property at this offset became a tag.
    pub(super) fn took(&self, offset: usize) -> bool {
        self.tag_offsets.binary_search(&offset).is_ok()
    }

    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(other, _)| other == name);
        found.map(|(_, value)| value.as_str())
    }

    /// The record's own name, which is not its book's.
    pub(super) fn title(&self) -> &str {
        let own = self.tags[self.inherited..].iter().find(|(name, _)| name == "GN");
        own.map_or(&self.node_name, |(_, title)| title)
    }

    pub(super) fn author(&self) -> Option<&str> {
        ["US", "AN", "SO"].iter().find_map(|name| self.tag(name))
    }

    /// Whether a tag has no place in a puzzle.
    pub(super) fn has_game_tags(&self) -> bool {
        let is_kept = |(name, text): &(String, String)| {
            PUZZLE_TAGS.contains(&name.as_str()) || Some(text.as_str()) == self.author()
        };
        !self.tags.iter().all(is_kept)
    }

    pub(super) fn size(&self) -> Size {
        self.size.unwrap_or(Size::NINETEEN)
    }

    /// The handicap that the record states, or 0.
    pub(super) fn handicap(&self) -> usize {
        self.tag("HA").and_then(|stones| stones.parse().ok()).unwrap_or(0)
    }

    /// The komi in points, if it is stated and is a number.
    pub(super) fn komi_points(&self) -> Option<f64> {
        let stated = self.komi.as_ref()?.replace(',', ".").parse().ok()?;
        let komi = if self.is_from_fox { rule_set::fox_komi(stated) } else { stated };
        Rules::new().with_komi(komi).map(Rules::komi).ok()
    }

    /// The rules that the record states, with `usual` for what it leaves open.
    pub(super) fn rules(&self, usual: Rules, warnings: &mut Vec<String>) -> Result<Rules> {
        let mut rules = usual;
        if let Some(name) = self.tag("RU") {
            let named = rule_set::named(name, self.handicap());
            rules = named.unwrap_or(usual);
            if named.is_none() || rule_set::has_uncounted_points(name) {
                let by = format!("{:?}", rules.scoring()).to_lowercase();
                warnings.push(format!(
                    "RU[{}] is not a known rule set: the game is counted by plain {by}",
                    excerpt(name)
                ));
            }
        }
        let komi = self.komi_points();
        match (&self.komi, komi) {
            (Some(stated), None) => warnings.push(format!("KM[{stated}] is no komi")),
            (Some(stated), Some(komi)) if !rule_set::is_likely_komi(komi, self.size()) => {
                warnings
                    .push(format!("KM[{stated}] is an unlikely komi: it is read as {komi} points"));
            }
            _ => {}
        }
        let mut options = Options::new();
        for name in PRIVATE_RULES {
            if let Some(value) = self.private.get(name) {
                options.set(name, value);
            }
        }
        rules.with_komi(komi.unwrap_or(usual.komi())).map_err(Error::new)?.with_options(&options)
    }

    /// Whether a record that starts at `start` is a problem.
    pub(super) fn is_problem(&self, start: &Go) -> bool {
        let has_players = self.tag("PB").is_some() && self.tag("PW").is_some();
        let has_result = self.tag("RE").is_some_and(|result| result != "?");
        match self.private.get("kind") {
            Some(kind) => kind == "problem",
            None => looks_like_problem(start, self.handicap(), has_players && has_result),
        }
    }

    /// The tags under the names that formats share, less what the rules already say.
    pub(super) fn shared_tags(&self, rules: Rules) -> Vec<(String, String)> {
        let is_implied = |name: &str, value: &str| {
            name == "RU" && value == rule_set::name_of(rules, self.handicap())
        };
        let renamed = |(name, value): &(String, String)| {
            let shared = SHARED_TAGS.iter().find(|(_, property)| property == name);
            (shared.map_or(name.as_str(), |(shared, _)| shared).to_owned(), value.clone())
        };
        self.tags.iter().filter(|(name, value)| !is_implied(name, value)).map(renamed).collect()
    }
}

/// Whether `start` has a set-up other than handicap stones, and no game was played out from it.
pub(super) fn looks_like_problem(start: &Go, stated_handicap: usize, was_played: bool) -> bool {
    let (black, size) = (start.stones(Colour::Black), start.size());
    let stars = handicap_points(size, most_handicap(size)).unwrap_or_default();
    let is_handicap = stated_handicap >= black.len()
        || start.to_move() == Colour::White && (black - stars).is_empty();
    !was_played && (!start.stones(Colour::White).is_empty() || !is_handicap)
}
