use std::hint::black_box;

use parlour_core::{Game, Rng, perft, playouts};
use parlour_go::{Rules, Size};

#[test]
fn moves_perft_and_playouts_allocate_nothing() {
    for size in [Size::NINE, Size::NINETEEN, Size::new(25, 20).unwrap()] {
        let game = crate::random_position(size, Rules::new(), 50, 1);
        let counted = allocation_counter::measure(|| {
            game.for_each_move(|mv| _ = black_box(mv));
            black_box(game.random_move(&mut Rng::new(0)));
            black_box(perft(&game, 2));
            black_box(playouts(&game, 5, 0));
        });
        assert_eq!(counted.count_total, 0, "{size}");
    }
}
