//! The options, new games, and positions as text. It stands above the engine, since a new game
//! may have to be winnable.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, Notation, OptionSpec, Options, Result, Rng, Scope, Verdict};

use crate::rules::card::Spelling;
use crate::rules::notation::write_move;
use crate::{Card, Invalid, Klondike, Move, ParseError, Pile, Rules, Setup};

impl Notation for Klondike {
    const NAME: &'static str = "klondike";

    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::new("draw", Scope::Rule, "Cards turned from the stock at a time")
            .choices(&["1", "3"])
            .default("1"),
        OptionSpec::new("passes", Scope::Rule, "Passes through the stock; no limit by default"),
        OptionSpec::new("worry-back", Scope::Rule, "Whether a card may return from a foundation")
            .choices(&["on", "off"])
            .default("on"),
        OptionSpec::new(
            "pysol",
            Scope::Start,
            "Deal PySolFC's game of this number, such as 123456 or ms123",
        ),
        OptionSpec::new("winnable", Scope::Start, "Deal only a game that can be won").switch(),
        OptionSpec::new("shortest", Scope::Solve, "Find a shortest win").switch(),
        OptionSpec::new("suits", Scope::Display, "The letters of the suits at the prompt")
            .choices(&["english", "spanish"])
            .default("english"),
    ];

    fn start(options: &Options, rng: &mut Rng) -> Result<Klondike> {
        let rules = Rules::new().with_options(options)?;
        let must_be_winnable = options.switch("winnable")? == Some(true);
        let Some(game) = options.read("pysol", |text| Klondike::pysol_named(text, rules))? else {
            let deal = if must_be_winnable { Klondike::winnable } else { Klondike::shuffled };
            return Ok(deal(rng, rules));
        };
        let number = excerpt(options.get("pysol").unwrap_or_default());
        match must_be_winnable.then(|| game.verdict_as_dealt()) {
            None | Some(Verdict::Win) => Ok(game),
            Some(Verdict::Loss) => {
                Err(Error::new(format!("PySolFC's deal {number} cannot be won")))
            }
            Some(_) => Err(Error::new(format!("no win was found for PySolFC's deal {number}"))),
        }
    }

    fn from_text(text: &str, options: &Options) -> Result<Klondike> {
        let rules = Rules::new().with_options(options)?;
        let letters = || text.bytes().filter(|byte| !byte.is_ascii_whitespace());
        if text.contains(['/', '|']) {
            read_setup(text)?.with_rules(rules).build()
        } else if letters().next().is_some() && letters().all(|byte| byte.is_ascii_digit()) {
            Klondike::from_digits(&letters().collect::<Vec<_>>(), rules)
        } else {
            Klondike::deal(&read_cards(text)?, rules)
        }
        .map_err(Error::new)
    }

    fn to_text(&self) -> String {
        let setup = self.to_setup();
        let piles = setup.face_down.iter().zip(&setup.face_up);
        if self.is_fresh() {
            let dealt = piles.flat_map(|(down, up)| down.iter().chain(up));
            return list(dealt.chain(&setup.stock));
        }
        let pile = |(down, up): (&Vec<Card>, &Vec<Card>)| match (down.len(), up.len()) {
            (_, 0) => "-".to_owned(),
            (0, _) => list(up),
            _ => format!("({}) {}", list(down), list(up)),
        };
        let mut parts = vec![piles.map(pile).collect::<Vec<_>>().join(" / ")];
        let Setup { foundations, waste, stock, .. } = &setup;
        for (name, cards) in [("foundations", foundations), ("waste", waste), ("stock", stock)] {
            parts.extend((!cards.is_empty()).then(|| format!("{name} {}", list(cards))));
        }
        parts.extend((self.pass > 1).then(|| format!("pass {}", self.pass)));
        parts.join(" | ")
    }

    fn move_text(&self, mv: Move) -> String {
        write_move(mv, Spelling::ENGLISH)
    }

    fn options(&self) -> Options {
        self.rules.to_options()
    }

    fn parse_move(&self, text: &str) -> Result<Move> {
        self.read_spelt_move(text, Spelling::ENGLISH)
    }

    /// Suits may change places as long as those of one colour stay together.
    fn canonical(&self) -> String {
        let text = self.to_text();
        let renamed = |suits: &str| {
            let rename = |c| "CDHS".find(c).map_or(c, |at| char::from(suits.as_bytes()[at]));
            // The foundations follow from the other cards, and their order would differ.
            let parts = text.split(" | ").filter(|part| !part.starts_with("foundations"));
            parts.collect::<Vec<_>>().join("|").chars().map(rename).collect::<String>()
        };
        let orders = ["CDHS", "CHDS", "SDHC", "SHDC", "DCSH", "DSCH", "HCSD", "HSCD"];
        orders.into_iter().map(renamed).min().unwrap_or_default()
    }
}

fn list<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    cards.into_iter().map(|&card| Spelling::ENGLISH.write(card)).collect::<Vec<_>>().join(" ")
}

fn read_cards(text: &str) -> Result<Vec<Card>> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    words
        .filter(|word| !["", "-"].contains(word))
        .map(|word| Spelling::ENGLISH.read(word).map_err(Error::new))
        .collect()
}

fn read_setup(text: &str) -> Result<Setup> {
    let mut setup = Setup::new();
    let mut parts = text.split('|');
    read_piles(parts.next().unwrap_or_default(), &mut setup)?;
    let mut named = Vec::new();
    for part in parts.map(str::trim) {
        let (name, value) = part.split_once(char::is_whitespace).unwrap_or((part, ""));
        let name = name.to_ascii_lowercase();
        let cards = || read_cards(value);
        let refusal = |why: fn(String) -> ParseError| Error::new(why(excerpt(part)));
        match name.as_str() {
            _ if named.contains(&name) => return Err(refusal(ParseError::RepeatedPart)),
            "foundations" => setup.foundations = cards()?,
            "waste" => setup.waste = cards()?,
            "stock" => setup.stock = cards()?,
            "pass" => setup.pass = value.trim().parse().map_err(|_| refusal(ParseError::Pass))?,
            _ => {
                return Err(refusal(ParseError::UnknownPart));
            }
        }
        named.push(name);
    }
    Ok(setup)
}

fn read_piles(text: &str, setup: &mut Setup) -> Result<()> {
    let count = text.split('/').count();
    if count != Pile::ALL.len() {
        return Err(Error::new(Invalid::PileCount(count)));
    }
    for (index, pile) in text.split('/').map(str::trim).enumerate() {
        let bracketed = pile.strip_prefix('(').and_then(|pile| pile.split_once(')'));
        let (down, up) = bracketed.unwrap_or(("", pile));
        setup.face_down[index] = read_cards(down)?;
        setup.face_up[index] = read_cards(up)?;
    }
    Ok(())
}

impl fmt::Display for Klondike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

impl FromStr for Klondike {
    type Err = Error;

    /// Reads a position under the default rules.
    fn from_str(text: &str) -> Result<Klondike> {
        Klondike::from_text(text, &Options::new())
    }
}

impl fmt::Debug for Klondike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Klondike").field(&self.to_text()).field(&self.rules).finish()
    }
}

parlour_core::stored_as_position!(Klondike);
