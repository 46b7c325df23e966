//! The picture of a position.

use parlour_diagram::{self as diagram, Diagram, Face, Spread, Table};

use crate::rules::card::Spelling;
use crate::{Card, Pile, Setup, Spot, Suit};

/// How the cards are drawn.
pub(crate) struct Look {
    pub(crate) spelling: Spelling,
    /// Whether hidden cards are shown.
    pub(crate) open: bool,
    /// Where the last move put cards, and how many.
    pub(crate) last: Option<(Spot, usize)>,
}

impl Look {
    pub(crate) fn draw(&self, setup: &Setup) -> Diagram {
        let piles = Pile::ALL.map(|pile| {
            let down = setup.face_down[pile.index()].iter().map(|card| self.face_down(card));
            let cards = down.chain(setup.face_up[pile.index()].iter().map(face_up)).collect();
            self.pile(Spot::Pile(pile), pile.to_string(), Spread::Down, cards)
        });
        let mut table = Table::new(vec![self.top_row(setup), piles.into()]);
        table.suit_letters = (self.spelling != Spelling::ENGLISH).then_some(self.spelling.suits);
        let mut diagram = Diagram::from(table).with_note(self.counts(setup));
        let lists = [("Stock, next first", &setup.stock), ("Waste, top last", &setup.waste)];
        for (name, cards) in lists.into_iter().filter(|(_, cards)| self.open && !cards.is_empty()) {
            let names: Vec<_> = cards.iter().map(|&card| self.spelling.write(card)).collect();
            diagram = diagram.with_note(format!("{name}: {}", names.join(" ")));
        }
        diagram
    }

    fn top_row(&self, setup: &Setup) -> Vec<diagram::Pile> {
        let stock = setup.stock.iter().rev().map(|card| self.face_down(card)).collect();
        let covered = setup.waste.len().saturating_sub(setup.rules.draw() as usize);
        let waste = setup.waste[covered..].iter().map(face_up).collect();
        let mut row = vec![
            self.pile(Spot::Stock, "stock".into(), Spread::Squared, stock),
            self.pile(Spot::Waste, "waste".into(), Spread::Across, waste),
        ];
        row.extend(Suit::ALL.map(|suit| {
            let top = setup.foundations.iter().filter(|card| card.suit() == suit);
            let cards = top.map(face_up).collect();
            self.pile(Spot::Foundation(suit), "f".into(), Spread::Squared, cards)
        }));
        row
    }

    fn pile(&self, spot: Spot, label: String, spread: Spread, cards: Vec<Face>) -> diagram::Pile {
        let column = match spot {
            Spot::Stock => 0,
            Spot::Waste => 1,
            Spot::Foundation(suit) => 3 + suit as u8,
            Spot::Pile(pile) => pile.number() - 1,
        };
        let mut pile = diagram::Pile::new(column, label, spread, cards);
        pile.name = place(spot);
        pile.moved = self.last.filter(|&(to, _)| to == spot).map_or(0, |(_, count)| count);
        pile
    }

    fn counts(&self, setup: &Setup) -> String {
        let (stock, waste, draw) = (setup.stock.len(), setup.waste.len(), setup.rules.draw() as u8);
        let pass = setup.rules.passes().map(|last| format!(", pass {} of {last}", setup.pass));
        format!("Stock {stock}, waste {waste}; draw {draw}{}", pass.unwrap_or_default())
    }

    fn face_down(&self, card: &Card) -> Face {
        if self.open { Face::Revealed(card.rank().number(), drawn_suit(card)) } else { Face::Down }
    }
}

/// The name of a spot in the picture: `stock`, `waste`, `hearts` or `3`.
pub(crate) fn place(spot: Spot) -> String {
    match spot {
        Spot::Stock => "stock".to_owned(),
        Spot::Waste => "waste".to_owned(),
        Spot::Foundation(suit) => {
            ["clubs", "diamonds", "hearts", "spades"][suit as usize].to_owned()
        }
        Spot::Pile(pile) => pile.to_string(),
    }
}

fn face_up(card: &Card) -> Face {
    Face::Up(card.rank().number(), drawn_suit(card))
}

fn drawn_suit(card: &Card) -> diagram::Suit {
    use diagram::Suit::{Clubs, Diamonds, Hearts, Spades};
    [Clubs, Diamonds, Hearts, Spades][card.suit() as usize]
}
