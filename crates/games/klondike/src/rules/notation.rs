//! Moves and lines as text.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, Game, Result, stored_as_text};

use crate::rules::bits::Cards;
use crate::rules::card::Spelling;
use crate::{Card, Illegal, Klondike, Move, ParseError, Rank, Suit};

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
        if ["draw", "d"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(Typed::Whole(Move::Draw));
        }
        let (card, rest) = spelling.read_start(text).ok_or_else(|| not_a_move(text, spelling))?;
        let target = rest.trim_start_matches(|c: char| c.is_whitespace() || "-xX".contains(c));
        Ok(if target.eq_ignore_ascii_case("f") {
            Typed::Whole(Move::ToFoundation(card))
        } else if let Ok(number) = target.parse::<u8>() {
            Typed::Whole(Move::ToPile(card, number.try_into().map_err(Error::new)?))
        } else if rest.is_empty() {
            Typed::Card(card)
        } else {
            Typed::Onto(card, spelling.read(target).map_err(|_| not_a_move(text, spelling))?)
        })
    }
}

fn not_a_move(text: &str, spelling: Spelling) -> Error {
    let (text, card) = (excerpt(text), spelling.write(Card::new(Rank::Seven, Suit::Hearts)));
    Error::new(ParseError::Move(text.clone())).worded(format!(
        "\"{text}\" is not a move: write draw, or a card and then a pile from 1 to 7 or f for its \
         foundation, as in {card}-3 or {card}-f"
    ))
}

impl FromStr for Move {
    type Err = Error;

    /// Reads a whole move. [`parse_move`](parlour_core::Notation::parse_move) also takes the short forms.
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
            Typed::Onto(_, on) if self.tops & on.bit() == 0 => {
                Err(Error::new(ParseError::NotOnTop(spelling.write(on))))
            }
            Typed::Onto(card, on) => Ok(Move::ToPile(card, self.pile_showing(on.bit()))),
        }
    }

    /// A line for a person, as far as it is legal. A run of draws is one item, with its count and
    /// the card that it ends on, and a move names the card that it goes onto.
    pub(crate) fn write_line(&self, moves: &[Move], spelling: Spelling) -> Vec<String> {
        let mut game = self.clone();
        let write = |run: &[Move]| {
            let onto = match run[0] {
                Move::ToPile(card, pile) => Cards(game.top(pile)).next().map(|on| (card, on)),
                Move::Draw | Move::ToFoundation(_) => None,
            };
            run.iter().try_for_each(|&mv| game.play(mv)).ok()?;
            let mut text = match onto {
                Some((card, on)) => format!("{}-{}", spelling.write(card), spelling.write(on)),
                None => write_move(run[0], spelling),
            };
            if run.len() > 1 {
                text += &format!("×{}", run.len());
            }
            if let (Move::Draw, Some(top)) = (run[0], Cards(game.talon.top()).next()) {
                text += &format!("({})", spelling.write(top));
            }
            Some(text)
        };
        let runs = moves.chunk_by(|&a, &b| a == Move::Draw && b == Move::Draw);
        runs.map_while(write).collect()
    }

    fn only_move_of(&self, card: Card, spelling: Spelling) -> Result<Move> {
        let moves: Vec<_> = self.moves().into_iter().filter(|mv| mv.card() == Some(card)).collect();
        let name = spelling.write(card);
        match (&moves[..], self.check(Move::ToFoundation(card))) {
            (&[only], _) => Ok(only),
            // Playing this gives the typed reason.
            ([], Err(Illegal::OutOfReach(_))) => Ok(Move::ToFoundation(card)),
            ([], _) => Err(Error::new(ParseError::NowhereToGo(name))),
            _ => Err(Error::new(ParseError::Ambiguous {
                card: name,
                moves: moves.iter().map(|&mv| write_move(mv, spelling)).collect(),
            })),
        }
    }
}

stored_as_text!(Move);
