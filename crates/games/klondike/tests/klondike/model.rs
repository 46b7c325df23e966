//! The rules written as plainly as can be, and compared with the fast code.

use std::collections::HashSet;

use parlour_core::{Game, Outcome, Rng, Side};
use parlour_klondike::{Card, Change, Klondike, Move, Pile, Rank, Rules, Setup, Spot};
use proptest::prelude::*;

use crate::any_rules;

fn every_move() -> Vec<Move> {
    let of = |card| Pile::ALL.map(|pile| Move::ToPile(card, pile));
    let up = Card::deck().map(Move::ToFoundation);
    Card::deck().into_iter().flat_map(of).chain(up).chain([Move::Draw]).collect()
}

fn is_won(table: &Setup) -> bool {
    table.foundations.iter().filter(|card| card.rank() == Rank::King).count() == 4
}

fn after(table: &Setup, rules: Rules, mv: Move) -> Option<Setup> {
    if is_won(table) {
        return None;
    }
    let mut next;
    match mv {
        Move::Draw if table.stock.is_empty() => {
            if table.waste.is_empty() || rules.passes().is_some_and(|n| n.get() == table.pass) {
                return None;
            }
            next = table.clone();
            next.stock = std::mem::take(&mut next.waste);
            next.pass = if rules.passes().is_some() { table.pass + 1 } else { 2 };
        }
        Move::Draw => {
            next = table.clone();
            next.waste.extend(next.stock.drain(..table.stock.len().min(rules.draw() as usize)));
        }
        Move::ToPile(card, pile) => {
            let fits =
                table.face_up[pile.index()].last().map_or(card.rank() == Rank::King, |top| {
                    top.rank().number() == card.rank().number() + 1
                        && top.suit().is_red() != card.suit().is_red()
                });
            next = fits.then(|| table.clone())?;
            let run = lift(&mut next, card, rules.worry_back())?;
            next.face_up[pile.index()].extend(run);
        }
        Move::ToFoundation(card) => {
            let top = table.foundations.iter().find(|top| top.suit() == card.suit());
            let height = top.map_or(0, |top| top.rank().number());
            next = (card.rank().number() == height + 1).then(|| table.clone())?;
            lift(&mut next, card, false).filter(|run| run.len() == 1)?;
            next.foundations.retain(|top| top.suit() != card.suit());
            next.foundations.push(card);
        }
    }
    next.foundations.sort_by_key(|card| card.suit());
    Some(next)
}

fn lift(table: &mut Setup, card: Card, may_return: bool) -> Option<Vec<Card>> {
    if table.waste.pop_if(|top| *top == card).is_some() {
        return Some(vec![card]);
    }
    if may_return && table.foundations.contains(&card) {
        table.foundations.retain(|&top| top != card);
        let below = Rank::new(card.rank().number() - 1);
        table.foundations.extend(below.map(|rank| Card::new(rank, card.suit())));
        return Some(vec![card]);
    }
    let pile = table.face_up.iter().position(|up| up.contains(&card))?;
    let up = &mut table.face_up[pile];
    let run = up.split_off(up.iter().position(|&other| other == card)?);
    if up.is_empty() {
        up.extend(table.face_down[pile].pop());
    }
    Some(run)
}

/// The changes must name exactly the cards that go elsewhere or turn up.
fn check_changes(before: &Klondike, mv: Move, after: &Klondike) {
    let mut expected = Vec::new();
    for card in Card::deck() {
        match (before.spot(card), after.spot(card)) {
            (from, to) if from != to => expected.push(Change::Moved { card, from, to }),
            (Spot::Pile(pile), _)
                if before.face_down(pile).contains(&card)
                    != after.face_down(pile).contains(&card) =>
            {
                expected.push(Change::TurnedUp { card, pile });
            }
            _ => {}
        }
    }
    let changes = before.changes(mv).unwrap();
    assert_eq!(changes.len(), expected.len());
    assert!(expected.iter().all(|change| changes.contains(change)));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn the_fast_rules_are_the_plain_ones(rules in any_rules(), seed: u64) {
        let mut rng = Rng::new(seed);
        let mut game = Klondike::shuffled(&mut rng, rules);
        let mut table = game.to_setup();
        let candidates = every_move();
        for _ in 0..400 {
            let is_legal = |mv: &Move| after(&table, rules, *mv).is_some();
            let legal: HashSet<_> = candidates.iter().copied().filter(is_legal).collect();
            prop_assert_eq!(&game.moves().into_iter().collect::<HashSet<_>>(), &legal);
            for mv in &candidates {
                prop_assert_eq!(game.check(*mv).is_ok(), legal.contains(mv));
            }
            let end = if is_won(&table) { Outcome::Won(Side::First) } else { Outcome::Lost };
            prop_assert_eq!(game.status().outcome(), legal.is_empty().then_some(end));
            // Leaning towards the foundations takes some games to their end.
            let upward = game.moves().into_iter().find(|mv| matches!(mv, Move::ToFoundation(_)));
            let upward = upward.filter(|_| rng.below(3) > 0);
            let Some(mv) = upward.or(game.random_move(&mut rng)) else { break };
            let before = game.clone();
            game.play(mv).unwrap();
            check_changes(&before, mv, &game);
            table = after(&table, rules, mv).unwrap();
            prop_assert_eq!(&game.to_setup(), &table);
        }
    }
}
