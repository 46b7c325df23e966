//! Fresh deals: from cards, seeds, ShootMe's digits and PySolFC's numbers.

use parlour_core::text::excerpt;
use parlour_core::{Error, Rng};
use rand_mt::Mt;

use crate::rules::setup::check_whole_deck;
use crate::rules::talon::{TALON_CARDS, Talon};
use crate::{Card, Invalid, Klondike, ParseError, Pile, Rank, Rules, Suit};

const PILE_CARDS: usize = 52 - TALON_CARDS;

const LAST_PYSOL_DEAL: u128 = 10_u128.pow(20) - 1;
const LAST_MICROSOFT_DEAL: u128 = (1 << 33) - 1;

/// PySolFC shuffles the deals below this number as Microsoft's FreeCell does.
const FIRST_TWISTER_DEAL: u128 = 32_000;

impl Klondike {
    /// A fresh deal: pile 1, pile 2 from bottom to top, and so on, then the stock in the order
    /// that it is turned.
    ///
    /// # Errors
    /// The cards are not the 52 of a deck.
    pub fn deal(cards: &[Card], rules: Rules) -> Result<Klondike, Invalid> {
        let deck = cards.try_into().map_err(|_| Invalid::CardCount(cards.len()))?;
        check_whole_deck(cards.iter().copied())?;
        Ok(Klondike::from_deck(deck, rules))
    }

    /// The deal of a seed, which is the same in every release.
    pub fn from_seed(seed: u64, rules: Rules) -> Klondike {
        Klondike::shuffled(&mut Rng::new(seed), rules)
    }

    /// A random deal.
    pub fn shuffled(rng: &mut Rng, rules: Rules) -> Klondike {
        let mut deck = Card::deck();
        rng.shuffle(&mut deck);
        Klondike::from_deck(&deck, rules)
    }

    /// The deal that PySolFC gives this number.
    ///
    /// # Errors
    /// The number has more than 20 digits.
    pub fn pysol(number: u128, rules: Rules) -> Result<Klondike, Invalid> {
        match number {
            0..FIRST_TWISTER_DEAL => Klondike::pysol_microsoft(number, rules),
            FIRST_TWISTER_DEAL..=LAST_PYSOL_DEAL => {
                Klondike::dealt_by_pysol(twister_shuffle(number), rules)
            }
            _ => Err(Invalid::NoSuchDeal),
        }
    }

    /// The deal that PySolFC gives this number after `ms`. Below 32,000 it is the same as without.
    ///
    /// # Errors
    /// The number is 2³³ or more.
    pub fn pysol_microsoft(number: u128, rules: Rules) -> Result<Klondike, Invalid> {
        match number {
            0..=LAST_MICROSOFT_DEAL => {
                Klondike::dealt_by_pysol(microsoft_shuffle(number as u64), rules)
            }
            _ => Err(Invalid::NoSuchDeal),
        }
    }

    /// The deal of a number as PySolFC shows it: `123456`, `#ms123` or `# 12345-67890`.
    pub(crate) fn pysol_named(text: &str, rules: Rules) -> Result<Klondike, Error> {
        let name = text.trim_start_matches('#').trim().to_ascii_lowercase();
        let digits = name.strip_prefix("ms").map_or(&*name, str::trim);
        let groups: Vec<_> = digits.split([' ', '-', '_', ',', '.']).collect();
        // A short group is more likely a fraction or a range than a part of one number.
        let is_number = !groups[0].is_empty()
            && groups[1..].iter().all(|group| group.len() >= 3)
            && groups.concat().bytes().all(|byte| byte.is_ascii_digit());
        if !is_number {
            return Err(Error::new(ParseError::DealNumber(excerpt(text))));
        }
        let number = groups.concat().parse().unwrap_or(u128::MAX);
        match name.starts_with("ms") {
            true => Klondike::pysol_microsoft(number, rules),
            false => Klondike::pysol(number, rules),
        }
        .map_err(Error::new)
    }

    fn dealt_by_pysol(mut deck: [Card; 52], rules: Rules) -> Result<Klondike, Invalid> {
        deck.reverse();
        let face_down = (1..7).flat_map(|first| (first..7).rev());
        Klondike::deal(&gathered(&deck, face_down.chain((0..7).rev())), rules)
    }

    /// A deal in ShootMe's form: three ASCII digits a card, dealt in rows from left to right.
    pub(crate) fn from_digits(digits: &[u8], rules: Rules) -> Result<Klondike, Invalid> {
        if digits.len() != 3 * 52 {
            return Err(Invalid::DigitCount(digits.len()));
        }
        let card = |digits: &[u8]| {
            let [tens, units, suit] = [0, 1, 2].map(|at| digits[at] - b'0');
            let suit = Suit::ALL.get(usize::from(suit).checked_sub(1)?)?;
            Some(Card::new(Rank::new(tens * 10 + units)?, *suit))
        };
        let refusal = |digits| Invalid::NotCardDigits(String::from_utf8_lossy(digits).into());
        let cards = digits.chunks(3).map(|digits| card(digits).ok_or_else(|| refusal(digits)));
        let deck: Vec<_> = cards.collect::<Result<_, _>>()?;
        Klondike::deal(&gathered(&deck, (0..7).flat_map(|first| first..7)), rules)
    }

    /// Whether the cards lie as they are dealt.
    pub(crate) fn is_fresh(&self) -> bool {
        let is_whole = |pile: Pile| {
            self.face_down(pile).len() == pile.index() && self.face_up(pile).count() == 1
        };
        self.pass == 1 && self.stock().count() == TALON_CARDS && Pile::ALL.into_iter().all(is_whole)
    }

    fn from_deck(deck: &[Card; 52], rules: Rules) -> Klondike {
        let pile = |index: usize| deck[index * (index + 1) / 2..][..=index].split_at(index);
        Klondike::assemble(std::array::from_fn(pile), Talon::new(&[], &deck[PILE_CARDS..]), rules)
    }
}

/// Deals the first cards of a deck to `piles` in turn, and lists the cards pile by pile.
fn gathered(deck: &[Card], piles: impl Iterator<Item = usize>) -> Vec<Card> {
    let mut dealt: Vec<_> = piles.zip(deck).collect();
    dealt.sort_by_key(|&(pile, _)| pile);
    dealt.into_iter().map(|(_, card)| card).chain(&deck[PILE_CARDS..]).copied().collect()
}

/// Microsoft's generator, with FreeCell Pro's extension for the numbers from 2³¹ on.
fn microsoft_shuffle(number: u64) -> [Card; 52] {
    let mut state = number as u32;
    shuffle(Card::deck(), |choices| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let high = (state >> 16) as usize;
        let random = match number >> 31 {
            0 => high & 0x7FFF,
            1 => high | 0x8000,
            _ => high + 1,
        };
        random % choices
    })
}

/// Follows Python's `random`, which keys the twister with the number's 32-bit words.
fn twister_shuffle(number: u128) -> [Card; 52] {
    let words = (0..=number.ilog2() / 32).map(|word| (number >> (32 * word)) as u32);
    let mut twister = Mt::new_with_key(words);
    let suits = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];
    let deck = std::array::from_fn(|index| Card::new(Rank::ALL[index % 13], suits[index / 13]));
    shuffle(deck, |choices| {
        let (high, low) = (u64::from(twister.next_u32() >> 5), u64::from(twister.next_u32() >> 6));
        let fraction = (high << 26 | low) as f64 / (1_u64 << 53) as f64;
        (fraction * choices as f64) as usize
    })
}

fn shuffle(mut deck: [Card; 52], mut below: impl FnMut(usize) -> usize) -> [Card; 52] {
    for last in (1..deck.len()).rev() {
        deck.swap(last, below(last + 1));
    }
    deck
}
