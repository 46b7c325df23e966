//! How the game looks and reads to a person.

use parlour_core::{Game, Options, Result};
use parlour_diagram::{Diagram, Gesture};
use parlour_kit::{Present, Scene};

use crate::present::gestures;
use crate::present::look::Look;
use crate::rules::bits::{self, Cards};
use crate::rules::card::Spelling;
use crate::rules::notation::write_move;
use crate::{Illegal, Klondike, Move, Spot};

const RULES: &str = "\
Klondike is the classic patience. You win by moving all 52 cards to the four
foundations, each of which builds up in one suit from the ace to the king.

Seven piles are dealt, with only their top cards face up. A face-up card, along
with any cards on it, may move onto a card of the next higher rank and the other
colour: a red 6 goes on a black 7. A card that is uncovered turns face up. Only
a king may fill an empty pile.

The other 24 cards are the stock. Drawing turns one of them onto the waste, or
three in a game of draw 3. The top card of the waste may go to a pile or to its
foundation. When the stock is empty, drawing turns the waste over to make it
again, as often as you like unless the passes are limited. The top card of a
foundation may come back to a pile, unless worry-back is off.

A card is its rank (A, 2 to 10 or T, J, Q, K) and its suit (C clubs, D diamonds,
H hearts, S spades). Type a move as:

  draw    turn the stock (d will do)
  7H-3    move the 7 of hearts, and all on it, to pile 3
  AS-f    move the ace of spades to its foundation
  7H      move the 7 of hearts, if it has just one place to go";

impl Present for Klondike {
    const TITLE: &'static str = "Klondike";

    const RULES: &'static str = RULES;

    fn diagram(&self, scene: &Scene<'_, Klondike>) -> Diagram {
        let last = scene.moves.last().and_then(|&mv| self.arrivals(mv));
        let spelling = spelling(scene.options);
        let diagram = Look { spelling, open: scene.open, last }.draw(&self.to_setup());
        if self.is_stuck() {
            diagram.with_note("No progress is possible: this game cannot be won.")
        } else {
            diagram
        }
    }

    fn show_move(&self, mv: Move, options: &Options) -> String {
        write_move(mv, spelling(options))
    }

    fn show_line(&self, moves: &[Move], options: &Options) -> Vec<String> {
        self.write_line(moves, spelling(options))
    }

    fn read_move(&self, text: &str, options: &Options) -> Result<Move> {
        self.read_spelt_move(text, spelling(options))
    }

    fn gesture(&self, mv: Move) -> Option<Gesture> {
        Some(gestures::of(self, mv))
    }

    fn read_gesture(&self, places: &[String]) -> Result<Move> {
        gestures::read(self, places)
    }

    fn narrate(&self, mv: Move, options: &Options) -> String {
        let name = |card| spelling(options).write(card);
        let (card, to) = match mv {
            Move::Draw => return self.narrate_draw(),
            Move::ToPile(card, pile) => (card, Spot::Pile(pile)),
            Move::ToFoundation(card) => (card, Spot::Foundation(card.suit())),
        };
        if self.check(mv).is_err() {
            // Its source could be a secret.
            return format!("{} to {to}", name(card));
        }
        let load = match self.cards_on(card).count_ones() {
            0 => String::new(),
            1 => " and the card on it".to_owned(),
            count => format!(" and the {count} cards on it"),
        };
        format!("{}{load} from {} to {to}", name(card), self.spot(card))
    }

    fn explain(illegal: &Illegal, options: &Options) -> String {
        illegal.describe(spelling(options))
    }

    /// Once no card is face down: sending up whatever can go, and drawing, if that wins.
    fn obvious_finish(&self) -> Option<Vec<Move>> {
        let hangs_on_a_secret = !self.is_stock_known() && !self.rules.is_stock_open();
        if self.face_down_count() > 0 || hangs_on_a_secret || self.is_won() {
            return None;
        }
        let (mut game, mut moves, mut idle_turnovers) = (self.clone(), Vec::new(), 0);
        while !game.is_won() {
            let ready = (game.tops | game.talon.top()) & bits::wanted(game.home);
            let mv = Cards(ready).next().map_or(Move::Draw, Move::ToFoundation);
            idle_turnovers =
                if ready == 0 { idle_turnovers + u8::from(!game.talon.has_stock()) } else { 0 };
            game.play(mv).ok().filter(|()| idle_turnovers < 2)?;
            moves.push(mv);
        }
        Some(moves)
    }
}

impl Klondike {
    /// Where the move that led here put cards, and how many to mark.
    fn arrivals(&self, mv: Move) -> Option<(Spot, usize)> {
        match mv {
            Move::Draw => self.talon.has_waste().then_some((Spot::Waste, 1)),
            Move::ToPile(card, pile) => {
                Some((Spot::Pile(pile), self.cards_on(card).count_ones() as usize + 1))
            }
            Move::ToFoundation(card) => Some((Spot::Foundation(card.suit()), 1)),
        }
    }

    /// The cards are still face down, so they are counted and not named.
    fn narrate_draw(&self) -> String {
        match self.stock().take(self.rules.draw() as usize).count() {
            0 => "the waste back to the stock".to_owned(),
            1 => "a card from the stock to the waste".to_owned(),
            count => format!("{count} cards from the stock to the waste"),
        }
    }
}

fn spelling(options: &Options) -> Spelling {
    let is_spanish = options.get("suits").is_some_and(|s| s.eq_ignore_ascii_case("spanish"));
    if is_spanish { Spelling::SPANISH } else { Spelling::ENGLISH }
}
