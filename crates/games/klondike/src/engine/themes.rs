//! What a winning line teaches, and the words for it. Any win solves a deal, so a theme tells of
//! one way to win, and not of the only one.

use parlour_core::Game;
use parlour_kit::Theme;

use crate::rules::bits::{self, Cards};
use crate::{Klondike, Move, Pile, Rank, Spot};

const KING_SPACE: Theme = Theme {
    name: "king-space",
    idea: "One way to win gives an empty pile to a king that has cards face down under it.",
};
const STOCK_ORDER: Theme = Theme {
    name: "stock-order",
    idea: "Taking a card from the waste changes which cards show on the next pass.",
};
const BURIED_ACE: Theme =
    Theme { name: "buried-ace", idea: "An ace lies deep in a long pile, and must be dug out." };
const HOLD_BACK: Theme = Theme {
    name: "hold-back",
    idea: "One way to win keeps a card from its foundation, to build on it.",
};
const SPLIT_RUN: Theme = Theme {
    name: "split-run",
    idea: "One way to win moves part of a run, to free the card under it for its foundation.",
};
const WORRY_BACK: Theme =
    Theme { name: "worry-back", idea: "One way to win takes a card back from a foundation." };

pub(crate) const THEMES: &[Theme] =
    &[KING_SPACE, STOCK_ORDER, BURIED_ACE, HOLD_BACK, SPLIT_RUN, WORRY_BACK];

/// The remarks of an explanation. More would bury the point.
const MOST_REMARKS: usize = 2;

/// The fewest cards on an ace that is called buried.
const BURYING: usize = 5;

/// The themes of a line that wins, the main one first, each with the remark that shows it.
pub(crate) fn lessons(start: &Klondike, line: &[Move]) -> Vec<(Theme, String)> {
    let (mut game, mut steps) = (start.clone(), Vec::new());
    for &mv in line {
        steps.extend((mv != Move::Draw).then(|| (game.clone(), mv)));
        game.play_unchecked(mv);
    }
    if !game.is_won() {
        return Vec::new();
    }
    let first = |remark: &dyn Fn(&Klondike, Move) -> Option<String>| {
        steps.iter().find_map(|(game, mv)| remark(game, *mv))
    };
    let hidden = !within_reach(start);
    let found = [
        (WORRY_BACK, first(&worry_back)),
        (SPLIT_RUN, first(&split_run)),
        (BURIED_ACE, buried_ace(start)),
        (STOCK_ORDER, first(&|game, mv| stock_order(game, mv, hidden))),
        (HOLD_BACK, first(&hold_back)),
        (KING_SPACE, first(&king_space)),
    ];
    found.into_iter().filter_map(|(theme, remark)| Some((theme, remark?))).collect()
}

/// How a line wins.
pub(crate) fn explanation(start: &Klondike, line: &[Move]) -> String {
    let mut end = start.clone();
    line.iter().for_each(|&mv| end.play_unchecked(mv));
    let remarks = lessons(start, line).into_iter().take(MOST_REMARKS).map(|(_, remark)| remark);
    let end = end.is_won().then(|| "Every card is home.".to_owned());
    remarks.chain(end).collect::<Vec<_>>().join(" ")
}

/// The cards that drawing alone brings to the top of the waste.
fn within_reach(start: &Klondike) -> u64 {
    let (mut game, mut cards) = (start.clone(), start.talon.top());
    for _ in 0..2 * (start.stock().count() + start.waste().count() + 1) {
        cards |= game.play(Move::Draw).map_or(0, |()| game.talon.top());
    }
    cards
}

fn worry_back(game: &Klondike, mv: Move) -> Option<String> {
    let card = mv.card().filter(|card| game.home & card.bit() != 0)?;
    Some(format!("{card} comes back from its foundation."))
}

fn split_run(game: &Klondike, mv: Move) -> Option<String> {
    let Move::ToPile(card, _) = mv else { return None };
    let freed = game.freed_by(mv)?;
    Some(format!("{card} moves off {freed}, which frees that card for its foundation."))
}

fn buried_ace(start: &Klondike) -> Option<String> {
    Pile::ALL.into_iter().find_map(|pile| {
        let down = start.face_down(pile);
        let place = down.iter().position(|card| card.rank() == Rank::Ace)?;
        let depth = down.len() - place - 1 + start.face_up(pile).count();
        (depth >= BURYING).then(|| format!("{} is dug out from under {depth} cards.", down[place]))
    })
}

fn stock_order(game: &Klondike, mv: Move, hidden: u64) -> Option<String> {
    let card =
        mv.card().filter(|&card| card.bit() & hidden != 0 && game.spot(card) == Spot::Waste)?;
    Some(format!("Drawing reaches {card} only once another card has left the waste."))
}

fn hold_back(game: &Klondike, mv: Move) -> Option<String> {
    let Move::ToPile(card, pile) = mv else { return None };
    let parent = Cards(game.top(pile) & bits::wanted(game.home)).next()?;
    Some(format!("{parent} could go to its foundation, but stays to hold {card}."))
}

fn king_space(game: &Klondike, mv: Move) -> Option<String> {
    let Move::ToPile(card, _) = mv else { return None };
    let shown = game.uncovered_by(card).filter(|_| card.rank() == Rank::King)?;
    Some(format!("{card} moves to an empty pile, and turns up {shown}."))
}
