//! Moves: listing, checking and playing them.

use std::ops::ControlFlow;

use parlour_core::{Game, Outcome, Playout, Rng, Side, Status, mix};

use crate::rules::bits::{self, Cards, KINGS, Ones, skip};
use crate::rules::playout;
use crate::rules::position::PileFinder;
use crate::{Card, Illegal, Klondike, Move, Pile, Rank};

/// The legal moves other than drawing, as sets of the cards that move.
pub(crate) struct Choices {
    pub(crate) to_foundation: u64,
    /// Those that fit on the parent four bits up.
    pub(crate) to_first_parent: u64,
    /// Those that fit on that parent's twin.
    pub(crate) to_second_parent: u64,
    /// Each of these may go to any empty pile.
    pub(crate) kings: u64,
}

impl Choices {
    /// The running count of moves: to a first parent, a second, a foundation and an empty pile.
    #[inline(always)]
    pub(crate) fn totals(&self, empty_piles: u32) -> [u32; 4] {
        let firsts = self.to_first_parent.count_ones();
        let parents = firsts + self.to_second_parent.count_ones();
        let singles = parents + self.to_foundation.count_ones();
        [firsts, parents, singles, singles + self.kings.count_ones() * empty_piles]
    }
}

impl Klondike {
    /// The cards that could move to a pile if one took them.
    #[inline(always)]
    fn movable(&self) -> u64 {
        let may_return = self.rules.worry_back() && !self.is_won();
        self.shown | self.talon.top() | if may_return { bits::uppermost(self.home) } else { 0 }
    }

    #[inline(always)]
    pub(crate) fn choices(&self) -> Choices {
        let movable = self.movable();
        Choices {
            to_foundation: (self.tops | self.talon.top()) & bits::wanted(self.home),
            to_first_parent: movable & self.tops >> 4,
            to_second_parent: movable & bits::twins(self.tops) >> 4,
            kings: movable & KINGS,
        }
    }

    #[inline(always)]
    pub(crate) fn can_draw(&self) -> bool {
        let has_pass = self.rules.passes().is_none_or(|passes| self.pass < passes.get());
        self.talon.has_stock() | (self.talon.has_waste() & has_pass)
    }

    #[inline(always)]
    pub(crate) fn draw(&mut self) {
        if self.talon.has_stock() {
            self.talon.turn(self.rules.draw());
        } else {
            self.talon.turn_over();
            self.pass = if self.rules.passes().is_some() { self.pass.wrapping_add(1) } else { 2 };
        }
    }

    /// Takes a card from wherever it lies, with all that are on it, and gives them. If it shows in
    /// a pile, that is `from`.
    #[inline(always)]
    fn lift(&mut self, card: Card, from: Pile) -> u64 {
        if self.shown & card.bit() == 0 {
            if self.talon.top() == card.bit() {
                self.talon.take_top();
            }
            self.home &= !card.bit();
            return card.bit();
        }
        let from = from.index();
        let lifted = self.runs[from] & ((card.bit() << 1) - 1);
        let mut rest = self.runs[from] ^ lifted;
        if (rest == 0) & (self.down_count[from] > 0) {
            self.down_count[from] -= 1;
            rest = self.down[from][usize::from(self.down_count[from]) & 7].bit();
        }
        self.runs[from] = rest;
        self.shown = self.shown & !lifted | rest;
        self.tops = self.tops & !lifted | bits::lowest(rest);
        self.vacant |= u8::from(rest == 0) << from;
        lifted
    }

    #[inline(always)]
    fn lay(&mut self, cards: u64, pile: Pile) {
        self.tops = self.tops & !self.top(pile) | bits::lowest(cards);
        self.runs[pile.index()] |= cards;
        self.shown |= cards;
        self.vacant &= !(1 << pile.index());
    }

    /// Plays a move, and gives the piles that it may have changed.
    #[inline(always)]
    fn make(&mut self, mv: Move, finder: PileFinder) -> Option<[Pile; 2]> {
        let Some(card) = mv.card() else {
            self.draw();
            return None;
        };
        let from = finder.pile_showing(card.bit());
        let cards = self.lift(card, from);
        let Move::ToPile(_, to) = mv else {
            self.home |= cards;
            return Some([from; 2]);
        };
        self.lay(cards, to);
        Some([from, to])
    }

    fn check_to_pile(&self, card: Card, pile: Pile) -> Result<(), Illegal> {
        if self.movable() & card.bit() == 0 {
            return Err(match bits::uppermost(self.home) & card.bit() {
                0 => Illegal::OutOfReach(card),
                _ => Illegal::NoWorryBack(card),
            });
        }
        match Cards(self.top(pile)).next() {
            _ if self.runs[pile.index()] & card.bit() != 0 => Err(Illegal::AlreadyThere(card)),
            Some(on) if !card.fits_on(on) => Err(Illegal::DoesNotFit { card, on }),
            None if card.rank() != Rank::King => Err(Illegal::NotAKing(card)),
            _ => Ok(()),
        }
    }

    fn check_to_foundation(&self, card: Card) -> Result<(), Illegal> {
        let next = Card::lowest(bits::wanted(self.home) & bits::suit_of(card));
        if self.home & card.bit() != 0 {
            Err(Illegal::AlreadyThere(card))
        } else if (self.shown | self.talon.top()) & card.bit() == 0 {
            Err(Illegal::OutOfReach(card))
        } else if card != next {
            Err(Illegal::OutOfTurn { card, next })
        } else if (self.tops | self.talon.top()) & card.bit() == 0 {
            Err(Illegal::Covered(card))
        } else {
            Ok(())
        }
    }
}

impl Game for Klondike {
    type Move = Move;
    type Illegal = Illegal;

    const SIDES: &'static [&'static str] = &["player"];

    #[inline]
    fn status(&self) -> Status {
        if self.is_won() {
            Status::Over(Outcome::Won(Side::First))
        } else if self.can_draw() || self.count_moves() > 0 {
            Status::Turn(Side::First)
        } else {
            Status::Over(Outcome::Lost)
        }
    }

    #[inline(always)]
    fn visit_moves<B>(&self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        let (choices, finder) = (self.choices(), self.pile_finder());
        for card in Cards(choices.to_foundation) {
            visit(Move::ToFoundation(card))?;
        }
        for card in Cards(choices.to_first_parent) {
            visit(Move::ToPile(card, finder.pile_showing(card.bit() << 4)))?;
        }
        for card in Cards(choices.to_second_parent) {
            visit(Move::ToPile(card, finder.pile_showing(16 << (card.index() ^ 1))))?;
        }
        for pile in Ones(self.vacant.into()) {
            for king in Cards(choices.kings) {
                visit(Move::ToPile(king, Pile::at(pile)))?;
            }
        }
        if self.can_draw() { visit(Move::Draw) } else { ControlFlow::Continue(()) }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let [.., cards] = self.choices().totals(self.vacant.count_ones());
        cards as usize + usize::from(self.can_draw())
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        match mv {
            _ if self.is_won() => Err(Illegal::GameWon),
            Move::Draw if self.can_draw() => Ok(()),
            Move::Draw if self.talon.has_waste() => Err(Illegal::NoPassLeft),
            Move::Draw => Err(Illegal::NothingToDraw),
            Move::ToPile(card, pile) => self.check_to_pile(card, pile),
            Move::ToFoundation(card) => self.check_to_foundation(card),
        }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) {
        self.make(mv, self.pile_finder());
    }

    /// A move changes a few words, so one copy serves for all the children, and is put back.
    #[inline(always)]
    fn visit_children<B>(
        &mut self,
        mut visit: impl FnMut(Move, &mut Klondike) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (parent, finder, mut child) = (&*self, self.pile_finder(), self.clone());
        parent.visit_moves(
            #[inline(always)]
            |mv| {
                let piles = child.make(mv, finder);
                visit(mv, &mut child)?;
                // A draw comes last.
                if let Some([from, to]) = piles {
                    child.runs[from.index()] = parent.runs[from.index()];
                    child.runs[to.index()] = parent.runs[to.index()];
                    (child.down_count, child.vacant) = (parent.down_count, parent.vacant);
                    (child.shown, child.tops, child.home) =
                        (parent.shown, parent.tops, parent.home);
                    child.talon.put_back(&parent.talon);
                }
                ControlFlow::Continue(())
            },
        )
    }

    fn key(&self) -> u64 {
        let fold =
            |key: u64, card: Card| key.wrapping_mul(53).wrapping_add(card.index() as u64 + 1);
        // With no limit, the pass tells only what the player has seen.
        let pass = self.rules.passes().map_or(0, |_| self.pass);
        let talon = mix(self.waste().fold(pass.into(), fold)) ^ self.stock().fold(0, fold);
        Pile::ALL.into_iter().fold(talon, |key, pile| {
            let down = self.face_down(pile).iter().copied().fold(0, fold);
            mix(key ^ self.runs[pile.index()]) ^ down
        })
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        let choices = self.choices();
        let [firsts, parents, singles, cards] = choices.totals(self.vacant.count_ones());
        let pick = rng.below(cards + u32::from(self.can_draw()));
        if pick >= cards {
            self.can_draw().then_some(Move::Draw)
        } else if pick < parents {
            let is_second = pick >= firsts;
            let (set, before) = std::hint::select_unpredictable(
                is_second,
                (choices.to_second_parent, firsts),
                (choices.to_first_parent, 0),
            );
            let card = Card::lowest(skip(set, pick - before));
            let parent = 16 << (card.index() ^ usize::from(is_second));
            Some(Move::ToPile(card, self.pile_showing(parent)))
        } else if pick < singles {
            Some(Move::ToFoundation(Card::lowest(skip(choices.to_foundation, pick - parents))))
        } else {
            let kings = choices.kings.count_ones();
            let king = Card::lowest(skip(choices.kings, (pick - singles) % kings));
            let pile = skip(self.vacant.into(), (pick - singles) / kings).trailing_zeros();
            Some(Move::ToPile(king, Pile::at(pile as usize)))
        }
    }

    #[inline]
    fn playout(&self, rng: &mut Rng, cap: u32) -> Playout {
        playout::play_out(self, rng, cap)
    }
}
