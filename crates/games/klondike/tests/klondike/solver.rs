//! The solver, against known verdicts and against a search that prunes nothing.

use std::cmp::Reverse;
use std::collections::HashSet;

use parlour_core::{Budget, Cancel, Game, Notation, Options, Outcome, Rng, Side, Solver, Verdict};
use parlour_klondike::{
    Card, Draw, Klondike, KlondikeSolver, Move, Pile, Rank, Rules, Setup, Spot, Suit,
};
use proptest::prelude::*;

use crate::{every_rule_set, position, table};

/// Positions with more states than this are passed over.
const MOST_STATES: usize = 10_000;

pub(crate) fn is_won(game: &Klondike) -> bool {
    game.status().outcome() == Some(Outcome::Won(Side::First))
}

/// Solves a position, and replays the line of a win.
fn verdict(game: &Klondike) -> Verdict {
    let solution = KlondikeSolver::new().solve(game, &Budget::new());
    let mut end = game.clone();
    solution.line.iter().for_each(|&mv| end.play(mv).unwrap());
    assert_eq!(is_won(&end), solution.verdict == Verdict::Win, "{game:?}");
    solution.verdict
}

/// A key that only overlooks which pile holds which cards.
pub(crate) fn layout_key(game: &Klondike) -> u64 {
    let number = |card: Card| u64::from(card.rank().number()) * 4 + card.suit() as u64;
    let hash = |cards: &mut dyn Iterator<Item = Card>, seed: u64| {
        parlour_core::mix(cards.fold(seed, |key, card| parlour_core::mix(key ^ number(card))))
    };
    let pass = game.rules().passes().map_or(0, |_| game.pass().into());
    let talon = hash(&mut game.stock(), hash(&mut game.waste(), pass << 8));
    let pile =
        |pile| hash(&mut game.face_up(pile), hash(&mut game.face_down(pile).iter().copied(), 0));
    Pile::ALL.map(pile).into_iter().fold(talon, u64::wrapping_add)
}

/// Tries every legal move.
fn exhaustive_verdict(start: &Klondike) -> Option<Verdict> {
    let (mut seen, mut open) = (HashSet::from([layout_key(start)]), vec![start.clone()]);
    while let Some(game) = open.pop() {
        if is_won(&game) {
            return Some(Verdict::Win);
        }
        if seen.len() > MOST_STATES {
            return None;
        }
        for mv in game.moves().into_iter().rev() {
            let mut child = game.clone();
            child.play_unchecked(mv);
            if seen.insert(layout_key(&child)) {
                open.push(child);
            }
        }
    }
    Some(Verdict::Loss)
}

/// A random ending with uneven foundations, runs on the piles, and a part-turned stock.
pub(crate) fn ending(rules: Rules, rng: &mut Rng) -> Klondike {
    let mut setup = Setup::new();
    let (lowest, mut cards) = (3 + rng.below(6), Vec::new());
    for suit in Suit::ALL {
        let (home, rest) = Rank::ALL.split_at((lowest + rng.below(5)) as usize);
        setup.foundations.extend(home.last().map(|&rank| Card::new(rank, suit)));
        cards.extend(rest.iter().map(|&rank| Card::new(rank, suit)));
    }
    // Low cards tend to be buried, or too few endings would be lost.
    let disorder = 4 + rng.below(12);
    cards.sort_by_cached_key(|card| Reverse(u32::from(card.rank().number()) + rng.below(disorder)));
    let talon_cards = rng.index(8).min(cards.len());
    let mut talon: Vec<_> =
        (0..talon_cards).map(|_| cards.remove(rng.index(cards.len()))).collect();
    for pile in (0..7).rev() {
        let depth = (pile - rng.index(pile + 1) / 2).min(cards.len().saturating_sub(7));
        setup.face_down[pile] = cards.split_off(cards.len() - depth);
    }
    rng.shuffle(&mut cards);
    for run in setup.face_up.iter_mut().rev() {
        run.extend(cards.pop());
    }
    for card in cards {
        let run =
            setup.face_up.iter_mut().find(|run| run.last().is_some_and(|&top| card.fits_on(top)));
        run.unwrap_or(&mut talon).push(card);
    }
    setup.waste = talon.split_off(rng.index(talon.len() + 1));
    setup.stock = talon;
    setup.with_rules(rules).build().unwrap()
}

/// The first position of a random game that the solver calls lost. An unsound rule would show
/// there, where the last lines have just run out.
fn brink(mut game: Klondike, rng: &mut Rng) -> Option<Klondike> {
    for _ in 0..60 {
        if verdict(&game) == Verdict::Loss {
            return Some(game);
        }
        game.play_unchecked(game.random_move(rng)?);
    }
    None
}

/// Wins are proved by their lines, so only losses need the exhaustive search.
fn confirm_loss(game: Option<Klondike>) -> bool {
    let Some(game) = game else { return false };
    let found = exhaustive_verdict(&game);
    assert_ne!(found, Some(Verdict::Win), "{game:?}");
    found.is_some()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: ProptestConfig::default().cases / 8, ..ProptestConfig::default() })]

    #[test]
    fn no_rule_prunes_the_only_win_of_an_ending(seed: u64) {
        let rng = &mut Rng::new(seed);
        for rules in every_rule_set() {
            confirm_loss(brink(ending(rules, rng), rng));
        }
    }

    #[test]
    fn no_rule_prunes_the_only_win_of_a_deal(seed: u64) {
        let rng = &mut Rng::new(seed);
        let rules = *rng.choose(&every_rule_set()).unwrap();
        let mut game = Klondike::shuffled(rng, rules);
        let line = KlondikeSolver::new().solve(&game, &Budget::new().with_nodes(2000)).line;
        line[..line.len() / 4].iter().for_each(|&mv| game.play_unchecked(mv));
        confirm_loss((!line.is_empty()).then(|| brink(game, rng)).flatten());
    }
}

#[test]
fn the_endings_put_every_rule_set_to_the_test() {
    let rng = &mut Rng::new(0);
    for rules in every_rule_set() {
        let confirmed =
            (0..100).filter(|_| confirm_loss(brink(ending(rules, rng), rng))).take(3).count();
        assert_eq!(confirmed, 3, "too few losses under {rules:?}");
    }
}

/// Each of these is called lost if one rule is made a little bolder.
#[test]
fn wins_that_a_bolder_rule_would_miss_are_found() {
    for row in table("traps") {
        assert_eq!(verdict(&position(&row[2], &row[1])), Verdict::Win, "{}", row[0]);
    }
}

#[test]
fn known_deals_get_their_verdicts() {
    let budget = Budget::new().with_nodes(50_000);
    let mut unknown = 0;
    for row in table("deals") {
        for (draw, known) in [("3", &row[1]), ("1", &row[2])] {
            match KlondikeSolver::new().solve(&position(&row[0], draw), &budget).verdict {
                Verdict::Unknown => unknown += 1,
                verdict => assert_eq!(&verdict.to_string(), known, "draw {draw}: {}", row[0]),
            }
        }
    }
    assert!(unknown <= 10, "{unknown} unknown");
}

#[test]
fn a_spent_budget_is_never_a_loss() {
    let lost = position(&table("deals")[161][0], "3");
    let cancel = Cancel::new();
    cancel.cancel();
    let budget = Budget::new;
    for budget in [budget().with_nodes(100), budget().with_memory(0), budget().with_cancel(cancel)]
    {
        let solution = KlondikeSolver::new().solve(&lost, &budget);
        assert_eq!(solution.verdict, Verdict::Unknown);
        assert!(lost.check(solution.best.unwrap()).is_ok());
    }
}

#[test]
fn many_passes_are_as_good_as_no_limit() {
    for row in &table("deals")[..6] {
        let options = Options::new().with("passes", 255).with("draw", 3);
        assert_eq!(verdict(&Klondike::from_text(&row[0], &options).unwrap()).to_string(), row[1]);
    }
}

#[test]
fn lines_are_tidy() {
    let solve = |seed, rules, nodes| {
        let game = Klondike::from_seed(seed, rules);
        KlondikeSolver::new().solve(&game, &Budget::new().with_nodes(nodes)).line
    };
    let mut passes_at_draw_one = Vec::new();
    for (seed, draw) in (0..400).zip([Draw::One, Draw::Three].into_iter().cycle()) {
        let rules = Rules::new().with_draw(draw);
        let (mut game, mut met, mut passes) = (Klondike::from_seed(seed, rules), HashSet::new(), 1);
        for mv in solve(seed, rules, 20_000) {
            assert!(met.insert(game.key()), "seed {seed} comes back to a position");
            if mv.card().is_some_and(|card| matches!(game.spot(card), Spot::Foundation(_))) {
                let strict = solve(seed, rules.with_worry_back(false), 2000);
                assert_eq!(strict, [], "seed {seed} need not take a card back");
            }
            passes += usize::from(mv == Move::Draw && game.stock().count() == 0);
            game.play(mv).unwrap();
        }
        passes_at_draw_one.extend((draw == Draw::One && is_won(&game)).then_some(passes));
    }
    assert!(passes_at_draw_one.iter().sum::<usize>() < 6 * passes_at_draw_one.len());
}
