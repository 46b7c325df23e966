//! Writing what a record's root says of the whole game.

use parlour_core::Result;
use parlour_core::text::{excerpt, one_line};
use parlour_kit::{GameTree, NodeId, Record, Step};

use super::header::{self, Header, SHARED_TAGS};
use super::output::Output;
use super::private::Private;
use super::{result, rule_set};
use crate::rules::{Colour, Go, KoRule, Rules};

/// Under their SGF names.
#[derive(Default)]
struct Tags<'a>(Vec<(&'a str, String)>);

impl<'a> Tags<'a> {
    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| *other == name).map(|(_, text)| text.as_str())
    }

    /// Sets a tag, or removes it if the text is empty.
    fn set(&mut self, name: &'a str, text: String) {
        match self.0.iter_mut().find(|(other, _)| *other == name) {
            Some((_, old)) => *old = text,
            None => self.0.push((name, text)),
        }
        self.0.retain(|(_, text)| !text.is_empty());
    }
}

/// Writes the board, the rules, the tags and the result, less what a book's `cover` already says.
/// What they have no property for goes in `private`.
pub(super) fn write(
    out: &mut Output,
    tree: &GameTree<Go>,
    cover: Option<&Header>,
    private: &mut Private,
) -> Result<()> {
    let main = Record::from_tree(tree);
    let (size, rules) = (main.start.size(), main.start.rules());
    if cover.is_none() {
        for (name, value) in [("GM", "1"), ("FF", "4"), ("CA", "UTF-8")] {
            out.value(name, value);
        }
        out.value("AP", concat!("Parlour:", env!("CARGO_PKG_VERSION")));
    }
    match (size.width(), size.height()) {
        _ if cover.is_some_and(|cover| cover.size() == size) => {}
        (width, height) if width == height => out.value("SZ", &width.to_string()),
        (width, height) => out.value("SZ", &format!("{width}:{height}")),
    }

    let mut tags = Tags::default();
    for (name, text) in &tree.tags {
        let shared = SHARED_TAGS.iter().find(|(shared, _)| shared.eq_ignore_ascii_case(name));
        match shared.map_or(name.as_str(), |(_, property)| property) {
            "GC" => tags.set("GC", text.clone()),
            name if header::is_tag(name) => tags.set(name, one_line(text)),
            _ => out.drop_out(format!("the tag {}", excerpt(name))),
        }
    }
    // The root's notes have these only if the file left them out, or they could not be read.
    let is_unstated = |name| tree[NodeId::ROOT].notes.properties.iter().any(|it| it.name == name);
    let stones = main.start.stones(Colour::Black).len();
    if !tree.is_problem
        && stones > 1
        && main.start.stones(Colour::White).is_empty()
        && tags.get("HA").is_none()
    {
        tags.set("HA", stones.to_string());
    }
    let handicap = tags.get("HA").and_then(|stones| stones.parse().ok()).unwrap_or(0);
    let named = |tags: &Tags<'_>| {
        tags.get("RU").and_then(|name| rule_set::named(name, handicap)).unwrap_or_default()
    };
    if named(&tags).scoring() != rules.scoring() || tags.get("RU").is_none() && !is_unstated("RU") {
        tags.set("RU", rule_set::name_of(rules, handicap).to_owned());
    }
    set_rules(private, rules, named(&tags));
    let usual_komi = cover.and_then(Header::komi_points);
    if rules.komi() != usual_komi.unwrap_or(Rules::new().komi())
        || usual_komi.is_none() && !is_unstated("KM")
    {
        out.value("KM", &rules.komi().to_string());
    }
    if main.ending.is_some() || !is_unstated("RE") || tags.get("RE").is_some() {
        let score = result::count(&main.end, main.ending.as_ref())?;
        tags.set("RE", result::text(main.ending.as_ref(), score, tags.get("RE"), private));
    }

    let has_all =
        |names: [&str; 3]| names.iter().all(|name| tags.get(name).is_some_and(|text| text != "?"));
    let was_played = has_all(["PB", "PW", "RE"]);
    if tree.is_problem != header::looks_like_problem(&main.start, handicap, was_played)
        || looks_like_book(tree)
    {
        private.set("kind", if tree.is_problem { "problem" } else { "game" });
    }
    for (name, text) in &tags.0 {
        match cover.and_then(|cover| cover.tag(name)) {
            Some(preface) if *name == "GC" => {
                out.text(name, text.strip_prefix(preface).unwrap_or(text).trim_start())
            }
            inherited if inherited != Some(text) => out.value(name, text),
            _ => {}
        }
    }
    Ok(())
}

/// Notes where `rules` differ from those that `RU` names.
fn set_rules(private: &mut Private, rules: Rules, named: Rules) {
    let values = |rules: Rules| {
        let switch = |is_on| if is_on { "on" } else { "off" }.to_owned();
        let ko = match rules.ko() {
            KoRule::Simple => "simple",
            KoRule::Positional => "positional",
            KoRule::Situational => "situational",
        };
        [
            ko.to_owned(),
            switch(rules.allows_suicide()),
            rules.compensation().to_string(),
            switch(rules.counts_seki_eyes()),
        ]
    };
    for ((name, own), implied) in
        header::PRIVATE_RULES.into_iter().zip(values(rules)).zip(values(named))
    {
        private.set(name, if own == implied { "" } else { &own });
    }
}

/// Whether the start is empty and two of its variations set up stones.
fn looks_like_book(tree: &GameTree<Go>) -> bool {
    let is_empty = |game: &Go| game.empty_points() == game.size().points();
    let (mut pending, mut entries) = (vec![NodeId::ROOT], 0);
    while let Some(id) = pending.pop() {
        match tree[id].step() {
            Step::Move(_) => {}
            Step::SetUp(game) if !is_empty(game) => entries += 1,
            _ => pending.extend(tree[id].children()),
        }
    }
    entries > 1
}
