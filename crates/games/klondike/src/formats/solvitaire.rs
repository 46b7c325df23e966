//! Solvitaire's JSON form of a position.

use std::fmt;

use parlour_core::text::excerpt;
use parlour_core::{Error, Options, Place, Result};
use parlour_kit::text::{check_size, decode};
use parlour_kit::{Format, Record, Sink, Written};
use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};

use crate::rules::card::Spelling;
use crate::{Card, Invalid, Klondike, ParseError, Pile, Rank, Rules, Setup};

const PILES_FIELD: &str = "\"tableau piles\"";

/// The JSON that the Solvitaire solver reads. A file holds one position, or several in a row or
/// in an array. It names no rules, so those come from the options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solvitaire;

#[derive(Deserialize)]
struct Stored {
    #[serde(rename = "tableau piles")]
    piles: Few<Few<Name>>,
    #[serde(default)]
    stock: Few<Name>,
    #[serde(default)]
    waste: Few<Name>,
    #[serde(default)]
    foundations: Few<Name>,
}

/// A card as a file names it. A lower-case suit means face down.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Name {
    card: Card,
    is_face_up: bool,
}

impl TryFrom<String> for Name {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Name, ParseError> {
        // Solvitaire also takes the ace and the court cards as numbers.
        let (number, suit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let card = match (number.parse().ok().and_then(Rank::new), format!("A{suit}").parse()) {
            (Some(rank), Ok(ace)) => Card::new(rank, Card::suit(ace)),
            _ => Spelling::ENGLISH.read(&text)?,
        };
        Ok(Name { card, is_face_up: !text.trim_end().ends_with(char::is_lowercase) })
    }
}

/// A list no longer than a deck, so that a huge file cannot fill memory.
struct Few<T>(Vec<T>);

impl<T> Default for Few<T> {
    fn default() -> Few<T> {
        Few(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Few<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Few<T>, D::Error> {
        from.deserialize_seq(FewVisitor(Vec::new()))
    }
}

struct FewVisitor<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for FewVisitor<T> {
    type Value = Few<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Few<T>, A::Error> {
        while let Some(item) = items.next_element()? {
            if self.0.len() == 52 {
                return Err(serde::de::Error::custom("this list is longer than a deck"));
            }
            self.0.push(item);
        }
        Ok(Few(self.0))
    }
}

impl Stored {
    fn build(&self, rules: Rules) -> Result<Klondike, Invalid> {
        if self.piles.0.len() != Pile::ALL.len() {
            return Err(Invalid::PileCount(self.piles.0.len()));
        }
        let mut setup = Setup::new();
        for (pile, Few(names)) in Pile::ALL.into_iter().zip(&self.piles.0) {
            names.iter().try_for_each(|name| setup.add(pile, name.card, name.is_face_up))?;
        }
        setup.stock = self.stock.0.iter().rev().map(|name| name.card).collect();
        setup.waste = self.waste.0.iter().map(|name| name.card).collect();
        let home = || self.foundations.0.iter().map(|name| name.card);
        let is_under =
            |card: Card, top: Card| top.suit() == card.suit() && top.rank() > card.rank();
        setup.foundations = home().filter(|&card| !home().any(|top| is_under(card, top))).collect();
        setup.with_rules(rules).build()
    }
}

impl Format<Klondike> for Solvitaire {
    fn name(&self) -> &'static str {
        "Solvitaire JSON"
    }

    fn extension(&self) -> &'static str {
        "json"
    }

    fn recognises(&self, head: &str) -> bool {
        head.contains(PILES_FIELD)
    }

    fn read(
        &self,
        bytes: &[u8],
        options: &Options,
        sink: Sink<'_, Record<Klondike>>,
    ) -> Result<()> {
        check_size(bytes.len() as u64)?;
        let rules = Rules::new().with_options(options)?;
        let text = decode(bytes);
        let mut objects = Objects { rest: &text, line: 1 }.peekable();
        if objects.peek().is_none() {
            return Err(Error::new(format!("there is no JSON object with {PILES_FIELD}")));
        }
        let _ = objects.try_for_each(|(line, object)| sink(read_object(object, line, rules)));
        Ok(())
    }

    fn write(&self, record: &Record<Klondike>) -> Result<Written> {
        let game = &record.end;
        let name = |card| format!("\"{}\"", Spelling::SOLVITAIRE.write(card));
        let list = |names: Vec<String>| format!("[{}]", names.join(", "));
        let face_down = |&card| {
            let mut text = name(card);
            let suit = text.len() - 2;
            text[suit..].make_ascii_lowercase();
            text
        };
        let piles = Pile::ALL.map(|pile| {
            list(
                game.face_down(pile)
                    .iter()
                    .map(face_down)
                    .chain(game.face_up(pile).map(name))
                    .collect(),
            )
        });
        let stock = game.to_setup().stock.into_iter().rev().map(name).collect();
        let mut fields = vec![
            format!("{PILES_FIELD}: [\n    {}\n  ]", piles.join(",\n    ")),
            format!("\"stock\": {}", list(stock)),
            format!("\"waste\": {}", list(game.waste().map(name).collect())),
        ];
        if game.home != 0 {
            let home = crate::rules::bits::Cards(game.home).map(name).collect();
            fields.push(format!("\"foundations\": {}", list(home)));
        }
        let mut written = Written::from(format!("{{\n  {}\n}}\n", fields.join(",\n  ")));
        let losses = [
            (!record.moves.is_empty(), "the moves (only the last position is kept)"),
            (game.rules != Rules::new(), "the rule options"),
            (game.pass > 1, "the count of passes"),
            (record.ending.is_some(), "how the game ended"),
            (!record.tags.is_empty(), "tags"),
        ];
        written.dropped.extend(losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1.into()));
        Ok(written)
    }
}

fn read_object(object: &str, line: usize, rules: Rules) -> Result<Record<Klondike>> {
    let stored: Stored = serde_json::from_str(object).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
        // The message may quote a string of any length.
        let cause = if cause.len() > 200 { excerpt(cause) } else { cause.to_owned() };
        Error::new(cause).at(Place::Line(line + error.line().saturating_sub(1)))
    })?;
    stored.build(rules).map(Record::new).map_err(|error| Error::new(error).at(Place::Line(line)))
}

/// The outermost `{…}` of a text, each with its line, so that one bad record spoils no other.
struct Objects<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Objects<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }
}

impl<'a> Iterator for Objects<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<(usize, &'a str)> {
        self.take(self.rest.find('{')?);
        let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
        let last = self.rest.bytes().position(|byte| {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = is_quoted,
                b'"' => is_quoted = !is_quoted,
                b'\n' => is_quoted = false,
                b'{' if !is_quoted => depth += 1,
                b'}' if !is_quoted => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        Some((self.line, self.take(last.map_or(self.rest.len(), |last| last + 1))))
    }
}
