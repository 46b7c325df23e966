use std::ops::ControlFlow;

use parlour_core::*;

use crate::nim::{Nim, nim};

fn plain_perft(game: &Nim, depth: u8) -> u64 {
    let below = |take| game.clone().with_move(take, |child| plain_perft(child, depth - 1)).unwrap();
    if depth == 0 { 1 } else { game.moves().into_iter().map(below).sum() }
}

#[test]
fn perft_equals_a_plain_count_on_any_threads() {
    let game = nim(17);
    for depth in 0..=18 {
        let count = plain_perft(&game, depth);
        assert_eq!(perft(&game, depth), count);
        assert_eq!(perft_on_threads(&game, depth, 3), count);
        let parts = divide(&game, depth, 2);
        assert_eq!(
            parts.iter().map(|part| part.1).sum::<u64>(),
            if depth == 0 { 0 } else { count }
        );
    }
}

#[test]
fn a_deep_perft_counts_as_a_shallow_one_does() {
    // Twenty-two takes of 23 stones are all of one, or else just one of them is of two.
    assert_eq!(perft(&nim::<0>(23), 22), 23);
    assert_eq!(perft_on_threads(&nim::<0>(23), 22, 2), 23);
}

#[test]
fn playouts_add_up_however_they_are_split() {
    let game = nim::<0>(20);
    let whole = playouts(&game, 1000, 9);
    assert_eq!(
        playouts_on_threads(&game, 0..333, 9, 3) + playouts_on_threads(&game, 333..1000, 9, 1),
        whole
    );
    assert_eq!((whole.wins[0] + whole.wins[1], whole.unfinished), (1000, 0));
    assert_ne!(playouts(&game, 1000, 10), whole);
}

#[test]
fn a_stream_keeps_its_order_and_stops_when_told() {
    let mut seen = Vec::new();
    let uneven = |_: &mut (), number: u64| {
        (0..number % 7 * 50).fold(number, |kept, _| std::hint::black_box(kept))
    };
    map_in_order(0.., &mut [(); 4], uneven, |number| {
        seen.push(number);
        if seen.len() < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(seen, (0..5000).collect::<Vec<_>>());
}

#[test]
fn threads_share_their_nodes_exactly() {
    let mut meter = Meter::new(&Budget::new().with_nodes(1001).with_threads(3));
    let spend =
        |thread, meter: &mut Meter| (0..).take_while(|_| thread > 0 && meter.tick()).count();
    assert_eq!(meter.on_threads(spend).into_iter().sum::<usize>(), 1001);
    assert!(meter.nodes() == 1001 && !meter.poll());
}

#[test]
fn a_cancelled_meter_grants_nothing() {
    let cancel = Cancel::new();
    let mut meter = Meter::new(&Budget::new().with_cancel(cancel.clone()));
    assert!(meter.tick());
    cancel.cancel();
    assert!((0..1000).any(|_| !meter.tick()));
    assert!(!meter.tick() && meter.is_spent());
}
