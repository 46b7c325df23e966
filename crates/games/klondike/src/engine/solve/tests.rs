//! Each pruning rule by itself, against a search that tries every step.

use std::collections::HashSet;
use std::num::NonZeroU8;

use parlour_core::{Budget, Game, Meter, Rng, Solver, Verdict};
use proptest::prelude::*;

use super::*;
use crate::rules::bits::{self, Cards, DECK};
use crate::{Move, Rules};

/// Positions with more states than this are passed over.
const MOST_STATES: usize = 3000;

/// Whether the state can be won, if it is small enough to tell.
fn unpruned(deal: &Deal, start: State) -> Option<bool> {
    let (mut seen, mut open) = (HashSet::new(), vec![start]);
    while let Some(state) = open.pop() {
        if state.home == DECK || seen.len() > MOST_STATES {
            return (state.home == DECK).then_some(true);
        }
        let returning = if deal.rules.worry_back() { bits::uppermost(state.home) } else { 0 };
        let laid = (state.bases() | state.talon | returning) & state.fitting();
        for (cards, goes_home) in [(laid, false), (bits::wanted(state.home), true)] {
            let steps = Cards(cards).map(|card| Step { card, goes_home });
            for step in steps.filter(|&step| state.allows(deal, step)) {
                let mut next = state;
                next.step(deal, step);
                open.extend(seen.insert((next.code(), next.clock())).then_some(next));
            }
        }
    }
    Some(false)
}

fn can_win(game: &Klondike) -> Option<bool> {
    let (deal, state) = Deal::of(game, game.rules);
    unpruned(&deal, state)
}

/// The two positions on either side of the move that seems to lose a random game, under any
/// rules. Few lines are left there, so a rule that drops one is likely to be caught.
fn brink() -> impl Strategy<Value = [Klondike; 2]> {
    let rules =
        (any::<bool>(), any::<bool>(), 0..6_u8).prop_map(|(by_three, worry_back, passes)| {
            Rules::new()
                .with_draw(if by_three { Draw::Three } else { Draw::One })
                .with_worry_back(worry_back)
                .with_passes(NonZeroU8::new(passes.saturating_sub(2)))
        });
    (rules, any::<u64>()).prop_map(|(rules, seed)| {
        let (rng, budget) = (&mut Rng::new(seed), Budget::new().with_nodes(300));
        loop {
            let mut game = Klondike::shuffled(rng, rules);
            let line = KlondikeSolver::new().solve(&game, &budget).line;
            line[..rng.index(line.len() / 2)].iter().for_each(|&mv| game.play_unchecked(mv));
            for _ in 0..line.len().min(40) {
                let before = game.clone();
                let Some(mv) = game.random_move(rng) else {
                    break;
                };
                game.play_unchecked(mv);
                if KlondikeSolver::new().solve(&game, &budget).verdict == Verdict::Loss {
                    return [before, game];
                }
            }
        }
    })
}

/// `better` must be winnable if `worse` is.
fn assert_no_worse(better: Option<bool>, worse: Option<bool>) {
    assert_ne!((better, worse), (Some(false), Some(true)));
}

proptest! {
#![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases / 2, ..ProptestConfig::default() })]

    #[test]
    fn safe_and_free_cards_go_up(games in brink()) {
        for game in games {
            let (deal, state) = Deal::of(&game, game.rules);
            let mut settled = state;
            settled.settle(&deal, |_| ());
            if settled != state {
                assert_no_worse(unpruned(&deal, settled), unpruned(&deal, state));
            }
        }
    }

    #[test]
    fn a_deadlock_is_a_loss(games in brink()) {
        for game in games {
            let (deal, state) = Deal::of(&game, game.rules);
            if state.is_deadlocked(&deal, state.drawable(&deal)) {
                prop_assert_ne!(unpruned(&deal, state), Some(true));
            }
        }
    }

    #[test]
    fn laying_and_emptying_on_demand_lose_no_win([_, game] in brink()) {
        let (deal, state) = Deal::of(&game, game.rules);
        let (mut search, mut root) = (Search::default(), state);
        root.settle(&deal, |_| ());
        search.start(&deal, root);
        let end = search.run(&deal, 10_000, usize::MAX, &mut Meter::new(&Budget::new()));
        assert_no_worse(Some(end != End::Lost), unpruned(&deal, state));
    }

    #[test]
    fn drawing_gains_nothing([game, _] in brink(), draws in 1..30_usize, other_waste in 0..24_usize) {
        let mut setup = game.to_setup();
        let cards = [setup.waste, setup.stock].concat();
        let (waste, stock) = cards.split_at(other_waste.min(cards.len()));
        (setup.waste, setup.stock) = (waste.into(), stock.into());
        let mut other = setup.build().unwrap();
        let _ = (0..draws).try_for_each(|_| other.play(Move::Draw));
        let [earlier, later] = [&game, &other].map(|game| Deal::of(game, game.rules).1);
        for (first, second, clock, state) in
            [(&game, &other, earlier.clock(), later), (&other, &game, later.clock(), earlier)]
        {
            if state.follows(clock, game.rules) {
                assert_no_worse(can_win(first), can_win(second));
            }
        }
    }

    #[test]
    fn a_loss_with_an_open_stock_is_a_loss(games in brink()) {
        for game in games {
            if is_lost_with_open_stock(&game, usize::MAX, &mut Meter::new(&Budget::new())) {
                prop_assert_ne!(can_win(&game), Some(true));
            }
        }
    }
}
