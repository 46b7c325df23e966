//! Building a position.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use crate::rules::bits::{self, Cards, DECK};
use crate::rules::talon::{TALON_CARDS, Talon};
use crate::{Card, Invalid, Klondike, Pile, Rules, Suit};

/// A position as lists of cards, which need not be possible until it is [built](Setup::build).
///
/// ```
/// use parlour_klondike::Setup;
///
/// let mut setup = Setup::new();
/// setup.face_down[1] = vec!["QH".parse()?];
/// setup.face_up[1] = vec!["KH".parse()?];
/// setup.foundations = vec!["KC".parse()?, "KD".parse()?, "JH".parse()?, "KS".parse()?];
/// assert_eq!(setup.build()?.to_setup(), setup);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Setup {
    /// Each pile's face-down cards, from the bottom.
    pub face_down: [Vec<Card>; 7],
    /// Each pile's face-up cards, from the bottom.
    pub face_up: [Vec<Card>; 7],
    /// The top card of each foundation that has one.
    pub foundations: Vec<Card>,
    /// The stock, in the order that it will be turned.
    pub stock: Vec<Card>,
    /// The waste, from the bottom.
    pub waste: Vec<Card>,
    /// Which pass through the stock it is, from 1.
    pub pass: u8,
    pub(crate) rules: Rules,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup::new()
    }
}

impl Setup {
    /// An empty table under the default rules, on the first pass.
    pub fn new() -> Setup {
        let (face_down, face_up, foundations, stock, waste) = Default::default();
        Setup { face_down, face_up, foundations, stock, waste, pass: 1, rules: Rules::new() }
    }

    /// Sets the rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Setup {
        Setup { rules, ..self }
    }

    /// The position.
    ///
    /// # Errors
    /// A card is missing or repeated, or the cards lie as no game could leave them.
    pub fn build(&self) -> Result<Klondike, Invalid> {
        let rules = self.rules;
        let home = self.count_cards()?;
        Pile::ALL.into_iter().try_for_each(|pile| self.check_pile(pile))?;
        let talon_cards = self.stock.len() + self.waste.len();
        if talon_cards > TALON_CARDS {
            return Err(Invalid::TalonTooLarge(talon_cards));
        }
        if !(1..=rules.passes().map_or(u8::MAX, NonZeroU8::get)).contains(&self.pass) {
            return Err(Invalid::NoSuchPass(self.pass));
        }
        let piles = std::array::from_fn(|at| (&self.face_down[at][..], &self.face_up[at][..]));
        let mut game = Klondike::assemble(piles, Talon::new(&self.waste, &self.stock), rules);
        game.home = home;
        game.pass = if rules.passes().is_some() { self.pass } else { self.pass.min(2) };
        Ok(game)
    }

    /// The cards that are not on the foundations.
    pub(crate) fn cards_in_play(&self) -> impl Iterator<Item = Card> {
        let piles = self.face_down.iter().chain(&self.face_up).flatten();
        piles.chain(&self.stock).chain(&self.waste).copied()
    }

    /// Tests that each card is there once, and gives those on the foundations.
    fn count_cards(&self) -> Result<u64, Invalid> {
        let up_to = |&top: &Card| Cards(bits::suit_of(top) & ((top.bit() << 1) - 1));
        let home = self.foundations.iter().flat_map(up_to);
        check_whole_deck(home.clone().chain(self.cards_in_play()))?;
        Ok(bits::set_of(home))
    }

    fn check_pile(&self, pile: Pile) -> Result<(), Invalid> {
        let (down, up) = (&self.face_down[pile.index()], &self.face_up[pile.index()]);
        if up.is_empty() && !down.is_empty() {
            return Err(Invalid::TopFaceDown(pile));
        }
        if down.len() > pile.index() {
            return Err(Invalid::TooManyFaceDown(pile));
        }
        match up.windows(2).find(|pair| !pair[1].fits_on(pair[0])) {
            Some(pair) => Err(Invalid::BrokenRun { card: pair[1], on: pair[0] }),
            None => Ok(()),
        }
    }

    /// Puts a card on top of a pile.
    pub(crate) fn add(&mut self, pile: Pile, card: Card, is_face_up: bool) -> Result<(), Invalid> {
        let up = &mut self.face_up[pile.index()];
        match (is_face_up, up.is_empty()) {
            (true, _) => up.push(card),
            (false, true) => self.face_down[pile.index()].push(card),
            (false, false) => return Err(Invalid::FaceDownOnFaceUp(card)),
        }
        Ok(())
    }
}

pub(crate) fn check_whole_deck(cards: impl IntoIterator<Item = Card>) -> Result<(), Invalid> {
    let mut missing = DECK;
    for card in cards {
        if missing & card.bit() == 0 {
            return Err(Invalid::Repeated(card));
        }
        missing ^= card.bit();
    }
    Cards(missing).next().map_or(Ok(()), |card| Err(Invalid::Missing(card)))
}

impl Klondike {
    /// The position as lists of cards, to change and [build](Setup::build) again.
    pub fn to_setup(&self) -> Setup {
        Setup {
            face_down: Pile::ALL.map(|pile| self.face_down(pile).to_vec()),
            face_up: Pile::ALL.map(|pile| self.face_up(pile).collect()),
            foundations: Suit::ALL.into_iter().filter_map(|suit| self.foundation(suit)).collect(),
            stock: self.stock().collect(),
            waste: self.waste().collect(),
            pass: self.pass,
            rules: self.rules,
        }
    }

    /// The first pass with these face-down and face-up cards, and empty foundations.
    pub(crate) fn assemble(piles: [(&[Card], &[Card]); 7], talon: Talon, rules: Rules) -> Klondike {
        let mut game = Klondike {
            runs: [0; 8],
            down: [[Card::FILLER; 8]; 8],
            down_count: [0; 8],
            shown: 0,
            tops: 0,
            home: 0,
            vacant: 0,
            talon,
            pass: 1,
            rules,
        };
        for (index, (down, up)) in piles.into_iter().enumerate() {
            let run = bits::set_of(up.iter().copied());
            game.down[index][..down.len()].copy_from_slice(down);
            game.down_count[index] = down.len() as u8;
            game.runs[index] = run;
            game.shown |= run;
            game.tops |= bits::lowest(run);
            game.vacant |= u8::from(run == 0) << index;
        }
        game
    }
}
