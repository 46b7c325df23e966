//! Positions and moves as text.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, Game, Notation, OptionSpec, Options, Result, Rng, Scope, Verdict};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::rules::card::Spelling;
use crate::rules::deal::LAST_PYSOL_DEAL;
use crate::{Card, Illegal, Invalid, Klondike, Move, Pile, Rank, Rules, Setup, Suit};

impl Notation for Klondike {
    const NAME: &'static str = "klondike";

    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::new("draw", Scope::Rule, "Cards turned from the stock at a time")
            .choices(&["1", "3"])
            .default("1"),
        OptionSpec::new(
            "passes",
            Scope::Rule,
            "Passes through the stock; no limit by default",
        ),
        OptionSpec::new(
            "worry-back",
            Scope::Rule,
            "Whether a card may return from a foundation",
        )
        .choices(&["on", "off"])
        .default("on"),
        OptionSpec::new("pysol", Scope::Start, "Deal PySolFC's game of this number"),
        OptionSpec::new("winnable", Scope::Start, "Deal only a game that can be won").switch(),
        OptionSpec::new(
            "suits",
            Scope::Display,
            "The letters of the suits at the prompt",
        )
        .choices(&["english", "spanish"])
        .default("english"),
    ];

    fn start(options: &Options, rng: &mut Rng) -> Result<Klondike> {
        let rules = Rules::new().with_options(options)?;
        let must_be_winnable = options.switch("winnable")? == Some(true);
        let Some(number) = options.number("pysol", 0..=LAST_PYSOL_DEAL)? else {
            let deal = if must_be_winnable {
                Klondike::winnable
            } else {
                Klondike::shuffled
            };
            return Ok(deal(rng, rules));
        };
        let game = Klondike::pysol(number, rules).map_err(Error::new)?;
        match must_be_winnable.then(|| game.verdict_as_dealt()) {
            None | Some(Verdict::Win) => Ok(game),
            Some(Verdict::Loss) => {
                Err(Error::new(format!("PySolFC's deal {number} cannot be won")))
            }
            Some(_) => Err(Error::new(format!(
                "no win was found for PySolFC's deal {number}"
            ))),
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
            read_cards(text).and_then(|cards| Klondike::deal(&cards, rules))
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
        let Setup {
            foundations,
            waste,
            stock,
            ..
        } = &setup;
        for (name, cards) in [
            ("foundations", foundations),
            ("waste", waste),
            ("stock", stock),
        ] {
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
            let rename = |c| {
                "CDHS"
                    .find(c)
                    .map_or(c, |at| char::from(suits.as_bytes()[at]))
            };
            // The foundations follow from the other cards, and their order would differ.
            let parts = text
                .split(" | ")
                .filter(|part| !part.starts_with("foundations"));
            parts
                .collect::<Vec<_>>()
                .join("|")
                .chars()
                .map(rename)
                .collect::<String>()
        };
        let orders = [
            "CDHS", "CHDS", "SDHC", "SHDC", "DCSH", "DSCH", "HCSD", "HSCD",
        ];
        orders.into_iter().map(renamed).min().unwrap_or_default()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&write_move(*self, Spelling::ENGLISH))
    }
}

pub(crate) fn write_move(mv: Move, spelling: Spelling) -> String {
    let (card, target) = match mv {
        Move::Draw => return "draw".to_owned(),
        Move::ToPile(card, pile) => (card, char::from(b'0' + pile.number())),
        Move::ToFoundation(card) => (card, 'f'),
    };
    let mut text = spelling.write(card);
    text.extend(['-', target]);
    text
}

/// A move as it is typed.
enum Typed {
    Whole(Move),
    /// A card alone, which stands for its only move.
    Card(Card),
    /// A card, and the one that it is to lie on.
    Onto(Card, Card),
}

impl Typed {
    fn read(text: &str, spelling: Spelling) -> Result<Typed> {
        let text = text.trim();
        if ["draw", "d"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(text))
        {
            return Ok(Typed::Whole(Move::Draw));
        }
        let (card, rest) = spelling
            .read_start(text)
            .ok_or_else(|| not_a_move(text, spelling))?;
        let target = rest.trim_start_matches(|c: char| c.is_whitespace() || "-xX".contains(c));
        Ok(if target.eq_ignore_ascii_case("f") {
            Typed::Whole(Move::ToFoundation(card))
        } else if let Ok(number) = target.parse::<u8>() {
            Typed::Whole(Move::ToPile(card, number.try_into().map_err(Error::new)?))
        } else if rest.is_empty() {
            Typed::Card(card)
        } else {
            Typed::Onto(
                card,
                spelling
                    .read(target)
                    .map_err(|_| not_a_move(text, spelling))?,
            )
        })
    }
}

fn not_a_move(text: &str, spelling: Spelling) -> Error {
    let (text, card) = (
        excerpt(text),
        spelling.write(Card::new(Rank::Seven, Suit::Hearts)),
    );
    Error::new(format!(
        "\"{text}\" is not a move: write draw, or a card and then a pile from 1 to 7 or f for its \
         foundation, as in {card}-3 or {card}-f"
    ))
}

impl FromStr for Move {
    type Err = Error;

    /// Reads a whole move. [`parse_move`](Notation::parse_move) also takes the short forms.
    fn from_str(text: &str) -> Result<Move> {
        match Typed::read(text, Spelling::ENGLISH)? {
            Typed::Whole(mv) => Ok(mv),
            Typed::Card(_) | Typed::Onto(..) => Err(not_a_move(text, Spelling::ENGLISH)),
        }
    }
}

impl Klondike {
    pub(crate) fn read_spelt_move(&self, text: &str, spelling: Spelling) -> Result<Move> {
        match Typed::read(text, spelling)? {
            Typed::Whole(mv) => Ok(mv),
            Typed::Card(card) => self.only_move_of(card, spelling),
            Typed::Onto(_, on) if self.tops & on.bit() == 0 => Err(Error::new(format!(
                "{} is not on top of a pile",
                spelling.write(on)
            ))),
            Typed::Onto(card, on) => Ok(Move::ToPile(card, self.pile_showing(on.bit()))),
        }
    }

    fn only_move_of(&self, card: Card, spelling: Spelling) -> Result<Move> {
        let moves: Vec<_> = self
            .moves()
            .into_iter()
            .filter(|mv| mv.card() == Some(card))
            .collect();
        let name = spelling.write(card);
        match (&moves[..], self.check(Move::ToFoundation(card))) {
            (&[only], _) => Ok(only),
            // Playing this gives the typed reason.
            ([], Err(Illegal::OutOfReach(_))) => Ok(Move::ToFoundation(card)),
            ([], _) => Err(Error::new(format!("{name} has nowhere to go"))),
            _ => {
                let texts: Vec<_> = moves.iter().map(|&mv| write_move(mv, spelling)).collect();
                Err(Error::new(format!(
                    "say where {name} goes: {}",
                    texts.join(" or ")
                )))
            }
        }
    }
}

fn list<'a>(cards: impl IntoIterator<Item = &'a Card>) -> String {
    cards
        .into_iter()
        .map(|&card| Spelling::ENGLISH.write(card))
        .collect::<Vec<_>>()
        .join(" ")
}

fn read_cards(text: &str) -> Result<Vec<Card>, Invalid> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    words
        .filter(|word| !["", "-"].contains(word))
        .map(|word| Spelling::ENGLISH.read(word))
        .collect()
}

fn read_setup(text: &str) -> Result<Setup> {
    let mut setup = Setup::new();
    let mut parts = text.split('|');
    read_piles(parts.next().unwrap_or_default(), &mut setup).map_err(Error::new)?;
    let mut named = Vec::new();
    for part in parts.map(str::trim) {
        let (name, value) = part.split_once(char::is_whitespace).unwrap_or((part, ""));
        let name = name.to_ascii_lowercase();
        let cards = || read_cards(value).map_err(Error::new);
        let refusal = |why: &str| Error::new(format!("\"{}\" {why}", excerpt(part)));
        match name.as_str() {
            _ if named.contains(&name) => return Err(refusal("repeats a part of the position")),
            "foundations" => setup.foundations = cards()?,
            "waste" => setup.waste = cards()?,
            "stock" => setup.stock = cards()?,
            "pass" => setup.pass = value.trim().parse().map_err(|_| refusal("is not a pass"))?,
            _ => {
                return Err(refusal(
                    "does not start with foundations, waste, stock or pass",
                ));
            }
        }
        named.push(name);
    }
    Ok(setup)
}

fn read_piles(text: &str, setup: &mut Setup) -> Result<(), Invalid> {
    let count = text.split('/').count();
    if count != Pile::ALL.len() {
        return Err(Invalid::PileCount(count));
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

impl Serialize for Klondike {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        parlour_core::serialize_position(self, to)
    }
}

impl<'de> Deserialize<'de> for Klondike {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Klondike, D::Error> {
        parlour_core::deserialize_position(from)
    }
}
