//! From steps to the fewest real moves that take them in that order.

use parlour_core::Game;

use super::node::kind;
use crate::engine::solve::state::Step;
use crate::rules::bits::{self, Cards, Ones};
use crate::{Card, Klondike, Move, Pile};

/// The moves of a legal line, but for those that turn the waste over.
pub(crate) fn length(start: &Klondike, line: &[Move]) -> u32 {
    let (mut game, mut length) = (start.clone(), 0);
    for &mv in line {
        length += u32::from(mv != Move::Draw || game.talon.has_stock());
        game.play_unchecked(mv);
    }
    length
}

/// The moves for steps that win, with every one checked.
pub(super) fn moves(start: &Klondike, steps: &[Step]) -> Option<Vec<Move>> {
    // Which parent a card takes bears on no other choice, so each is settled by itself.
    let mut takes_twin = vec![false; steps.len()];
    let mut best = play(start, steps, &takes_twin)?;
    for index in (0..steps.len()).filter(|&index| !steps[index].goes_home) {
        takes_twin[index] = true;
        match play(start, steps, &takes_twin)? {
            other if other.len() < best.len() => best = other,
            _ => takes_twin[index] = false,
        }
    }
    Some(best)
}

fn play(start: &Klondike, steps: &[Step], takes_twin: &[bool]) -> Option<Vec<Move>> {
    let (mut game, mut moves) = (start.clone(), Vec::new());
    let mut talon = bits::set_of(game.stock().chain(game.waste()));
    let mut make = |game: &mut Klondike, mv| game.play(mv).ok().map(|()| moves.push(mv));
    for (&Step { card, goes_home }, &takes_twin) in steps.iter().zip(takes_twin) {
        let mut turnovers = 0;
        while talon & card.bit() & !game.talon.top() != 0 && turnovers < 2 {
            turnovers += u8::from(!game.talon.has_stock());
            make(&mut game, Move::Draw)?;
        }
        talon &= !card.bit();
        let laid = if goes_home { Cards(game.cards_on(card)).next_back() } else { Some(card) };
        if let Some(laid) = laid {
            let pile = pile_for(&game, laid, takes_twin)?;
            make(&mut game, Move::ToPile(laid, pile))?;
        }
        if goes_home {
            make(&mut game, Move::ToFoundation(card))?;
        }
    }
    game.is_won().then_some(moves)
}

fn pile_for(game: &Klondike, card: Card, takes_twin: bool) -> Option<Pile> {
    let mut parents = Cards(kind(card.bit()) << 4 & game.tops);
    match if takes_twin { parents.next_back() } else { parents.next() } {
        Some(parent) => Some(game.pile_showing(parent.bit())),
        None => Ones(game.vacant.into()).next().map(Pile::at),
    }
}
