//! Setting up a position by hand.

use std::sync::LazyLock;

use parlour_core::text::excerpt;
use parlour_core::{Error, Notation, Options, Result};
use parlour_diagram::Diagram;
use parlour_kit::Draft;

use crate::present::look::Look;
use crate::rules::bits::{self, Cards, SUITS};
use crate::rules::card::Spelling;
use crate::{Card, Klondike, Pile, Rules, Setup};

/// A card that is placed leaves wherever it was, and the cards not placed are on the foundations.
struct Editor(Setup);

pub(crate) fn open(game: Option<&Klondike>, options: &Options) -> Result<Box<dyn Draft>> {
    let empty = Setup::new().with_rules(Rules::new().with_options(options)?);
    Ok(Box::new(Editor(game.map_or(empty, Klondike::to_setup))))
}

impl Editor {
    fn cards_at(&mut self, square: &str) -> Result<&mut Vec<Card>> {
        let name = square.trim().to_ascii_lowercase();
        let pile = |number: &str| number.parse().ok().and_then(Pile::new).map(Pile::index);
        match (name.as_str(), pile(&name), name.strip_suffix('d').and_then(pile)) {
            ("stock", ..) => Ok(&mut self.0.stock),
            ("waste", ..) => Ok(&mut self.0.waste),
            (_, Some(index), _) => Ok(&mut self.0.face_up[index]),
            (_, _, Some(index)) => Ok(&mut self.0.face_down[index]),
            _ => Err(Error::new(format!(
                "\"{}\" is not a place: write a pile from 1 to 7, 2d to 7d for its face-down \
                 cards, stock or waste",
                excerpt(square)
            ))),
        }
    }

    /// The set-up, with each foundation built up as far as its lowest card in play.
    fn completed(&self) -> Setup {
        let in_play = bits::set_of(self.0.cards_in_play());
        let top =
            |suit: u64| Cards(suit & bits::lowest(suit & in_play).wrapping_sub(1)).next_back();
        Setup { foundations: SUITS.into_iter().filter_map(top).collect(), ..self.0.clone() }
    }
}

impl Draft for Editor {
    fn pieces(&self) -> &'static [&'static str] {
        static NAMES: LazyLock<[String; 52]> = LazyLock::new(|| Card::deck().map(String::from));
        static WORDS: LazyLock<[&str; 52]> = LazyLock::new(|| NAMES.each_ref().map(String::as_str));
        &*WORDS
    }

    fn place(&mut self, piece: &str, square: &str) -> Result<()> {
        let card: Card = piece.parse()?;
        self.cards_at(square)?;
        let Setup { face_down, face_up, stock, waste, .. } = &mut self.0;
        for cards in face_down.iter_mut().chain(face_up).chain([stock, waste]) {
            cards.retain(|&other| other != card);
        }
        self.cards_at(square).map(|cards| cards.push(card))
    }

    fn remove(&mut self, square: &str) -> Result<()> {
        self.cards_at(square).map(Vec::clear)
    }

    fn diagram(&self) -> Diagram {
        let look = Look { spelling: Spelling::ENGLISH, open: true, last: None };
        look.draw(&self.completed())
    }

    fn position(&self) -> Result<String> {
        self.completed().build().map(|game| game.to_text()).map_err(Error::new)
    }
}
