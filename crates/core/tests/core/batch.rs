use parlour_core::Batch;
use parlour_core::batch::IllegalAction;
use parlour_core::encode::Starts;

use crate::nim::*;

fn stones(batch: &Batch<Nim>) -> Vec<u8> {
    batch.games().map(|game| game.stones).collect()
}

fn dealt(count: usize, seed: u64) -> Batch<Nim> {
    Batch::new(Starts::dealt(|rng| nim(1 + rng.below(10) as u8)), count, seed).unwrap()
}

#[test]
fn an_ending_is_told_from_a_cut_off_and_both_restart() {
    let mut batch = Batch::<Nim>::new(nim(4).into(), 2, 0).unwrap().with_ply_limit(2);
    let mut arrays = batch.arrays();
    batch.step(&[0, 0], arrays.buffers()).unwrap();
    assert_eq!((&arrays.sides[..], batch.finished().count()), (&[1, 1][..], 0));

    batch.step(&[2, 1], arrays.buffers()).unwrap();
    assert_eq!(arrays.terminated, [true, false]);
    assert_eq!(arrays.truncated, [false, true]);
    assert_eq!(arrays.rewards, [-1.0, 1.0, 0.0, 0.0]);
    let last: Vec<_> = batch.finished().map(|(at, it)| (at, it.stones)).collect();
    assert_eq!(last, [(0, 0), (1, 1)]);
    assert_eq!((stones(&batch), &arrays.sides[..]), (vec![4, 4], &[0, 0][..]));
    assert_eq!(arrays.observations.iter().sum::<f32>(), 8.0);

    batch.reset(arrays.buffers()).unwrap();
    assert_eq!(arrays.rewards, [0.0; 4]);
    assert_eq!(batch.finished().count(), 0);
}

#[test]
fn a_refused_step_changes_nothing() {
    let mut batch = Batch::<Nim>::new(nim(2).into(), 2, 0).unwrap();
    let mut arrays = batch.arrays();
    batch.reset(arrays.buffers()).unwrap();
    let before = arrays.clone();

    let error = batch.step(&[0, 2], arrays.buffers()).unwrap_err();
    let cause = error.cause_as::<IllegalAction>().unwrap();
    assert_eq!((cause.game, cause.action), (1, 2));
    let error = batch.step(&[0], arrays.buffers()).unwrap_err();
    assert_eq!(error.to_string(), "actions has 1 items, and this batch needs 2");
    let mut short = arrays.clone();
    short.masks.pop();
    assert!(batch.step(&[0, 0], short.buffers()).is_err());
    assert_eq!((stones(&batch), &arrays), (vec![2, 2], &before));

    batch.reset(arrays.buffers()).unwrap();
    assert_eq!(arrays, before);
}

#[test]
fn threads_change_nothing() {
    let run = |threads| {
        let mut batch = dealt(11, 3).with_threads(threads);
        let (mut arrays, mut actions) = (batch.arrays(), [0; 11]);
        let step = |_| {
            batch.random_actions(&mut actions).unwrap();
            batch.step(&actions, arrays.buffers()).unwrap();
            arrays.clone()
        };
        (0..40).map(step).collect::<Vec<_>>()
    };
    for threads in [0, 2, 3, 5, 100] {
        assert_eq!(run(threads), run(1));
    }
}

#[test]
fn the_seed_decides_the_deals_and_only_a_reset_after_play_deals_again() {
    let mut batch = dealt(20, 1);
    let (first, mut arrays) = (stones(&batch), batch.arrays());
    assert_ne!(first, stones(&dealt(20, 2)));
    assert_eq!(first[..5], stones(&dealt(5, 1)));
    batch.reset(arrays.buffers()).unwrap();
    assert_eq!(stones(&batch), first);
    batch.step(&[0; 20], arrays.buffers()).unwrap();
    batch.reset(arrays.buffers()).unwrap();
    assert_ne!(stones(&batch), first);
}

#[test]
fn an_impossible_batch_is_refused() {
    let refusal = |starts, count| Batch::<Nim>::new(starts, count, 0).unwrap_err().to_string();
    assert_eq!(refusal(nim(3).into(), 0), "a batch cannot hold 0 games");
    assert!(refusal(nim(3).into(), usize::MAX).contains("cannot hold"));
    let starts = Starts::among([nim(3), nim(0)]).unwrap();
    assert_eq!(refusal(starts, 1), "start 2: the game is already over");
    assert!(Starts::<Nim>::among([]).is_err());
}
