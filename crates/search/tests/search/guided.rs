use parlour_core::{Budget, Cancel, Error, Result};
use parlour_search::{GuidedSearch, Leaves};

#[allow(dead_code, reason = "other crates' tests use the rest")]
#[path = "../../../core/tests/core/nim.rs"]
mod nim;
use nim::{Nim, nim};

fn search(stones: &[u8], budget: &Budget) -> GuidedSearch<Nim> {
    GuidedSearch::new(stones.iter().map(|&stones| nim(stones)), budget, 0).unwrap()
}

fn simulations(count: u64) -> Budget {
    Budget::new().with_nodes(count)
}

fn ignorant(_: Leaves<'_>, priors: &mut [f32], values: &mut [f32]) -> Result<()> {
    priors.fill(0.0);
    values.fill(0.0);
    Ok(())
}

/// Knows that multiples of four are lost, and nothing of the moves.
fn judge(leaves: Leaves<'_>, priors: &mut [f32], values: &mut [f32]) -> Result<()> {
    priors.fill(1.0);
    for (value, cells) in values.iter_mut().zip(leaves.observations.chunks(10)) {
        let is_lost = cells.iter().sum::<f32>() % 4.0 == 0.0;
        *value = if is_lost { -1.0 } else { 1.0 };
    }
    Ok(())
}

#[test]
fn endings_alone_lead_to_the_winning_moves_at_any_batch_size() {
    let won = [1, 2, 3, 5, 6, 7, 9];
    for batch in [0, 8, 64] {
        let search = search(&won, &simulations(3000)).with_batch(batch);
        for (visits, stones) in search.run(ignorant).unwrap().iter().zip(won) {
            assert_eq!(visits.best().unwrap().mv, stones % 4, "{stones} {batch}");
            assert!(visits.value > 0.5);
            let made: u32 = visits.moves.iter().map(|it| it.visits).sum();
            assert_eq!(made, 3000);
        }
    }
}

#[test]
fn values_guide_a_search_too_short_to_see_the_end() {
    let search = search(&[9, 10, 8], &simulations(3)).with_batch(1);
    let found = search.run(judge).unwrap();
    let best = |index: usize| found[index].best().map(|it| (it.mv, it.value));
    assert_eq!([best(0), best(1)], [Some((1, Some(1.0))), Some((2, Some(1.0)))]);
    assert_eq!(found[2].value, -1.0);
}

#[test]
fn priors_are_scaled_over_the_legal_moves_and_decide_a_spent_search() {
    let cancel = Cancel::new();
    cancel.cancel();
    let mut search = search(&[2, 10], &Budget::new().with_cancel(cancel));
    let roots = search.leaves().unwrap();
    assert!(roots.are_roots);
    assert_eq!(roots.masks, [true, true, false, true, true, true]);
    let priors = [3.0, 1.0, f32::NAN, 1.0, 1.0, 2.0];
    search.answer(&priors, &[0.0, 0.5]).unwrap();
    assert!(search.leaves().is_none());
    let found = search.visits();
    let best = |index: usize| found[index].best().map(|it| (it.mv, it.prior));
    assert_eq!([best(0), best(1)], [Some((1, 0.75)), Some((3, 0.5))]);
    assert_eq!(found[1].value, 0.5);
}

#[test]
fn one_position_fills_a_batch_with_different_leaves() {
    let mut search = search(&[10], &simulations(100)).with_batch(3);
    search.leaves();
    search.answer(&[1.0; 3], &[0.0]).unwrap();
    let leaves = search.leaves().unwrap();
    let stones = leaves.observations.chunks(10).map(|it| it.iter().sum());
    assert_eq!(stones.collect::<Vec<f32>>(), [9.0, 8.0, 7.0]);
    assert!(!leaves.are_roots);
}

#[test]
fn a_full_memory_still_gives_every_simulation() {
    let found = search(&[10], &simulations(50).with_memory(0)).run(judge);
    let visits = &found.unwrap()[0];
    assert_eq!(visits.moves.iter().map(|it| it.visits).sum::<u32>(), 50);
    assert_eq!(visits.best().unwrap().mv, 2);
}

#[test]
fn a_bad_answer_is_refused_and_can_be_given_again() {
    let mut waiting = search(&[10], &simulations(5));
    waiting.leaves();
    for (priors, value, words) in [
        (&[1.0, 1.0][..], 0.0, "2 priors and 1 values are not 3 and 1"),
        (&[1.0, -2.0, 1.0], 0.0, "logit such as -2"),
        (&[1.0; 3], f32::NAN, "NaN is not"),
        (&[1.0; 3], 1.5, "1.5 is not"),
    ] {
        let message = waiting.answer(priors, &[value]).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let fresh = search(&[10], &simulations(5));
    assert_eq!(waiting.run(judge).unwrap(), fresh.run(judge).unwrap());

    let failed = search(&[10], &simulations(5)).run(|_, _, _| Err(Error::new("no weights")));
    assert_eq!(failed.unwrap_err().to_string(), "no weights");
    let over = GuidedSearch::<Nim>::new([nim(3), nim(0)], &Budget::new(), 0).err();
    assert_eq!(over.unwrap().to_string(), "position 2: the game is already over");
}
