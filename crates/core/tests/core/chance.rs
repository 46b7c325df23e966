//! Seeds are permanent. These values come from the algorithms' definitions, not from this code.

use parlour_core::{Rng, mix};

#[test]
fn the_generator_is_xoshiro_seeded_by_splitmix() {
    let mut rng = Rng::new(0);
    let drawn = [(); 3].map(|()| rng.next_u64());
    assert_eq!(drawn, [0x53175d61490b23df, 0x61da6f3dc380d507, 0x5c0fdf91ec9a7bfc]);
    assert_eq!(mix(0), 0xe220a8397b1dcdaf);
    assert_eq!(Rng::stream(3, 5).next_u64(), 0xc95fada2c680bf4f);
}

#[test]
fn bounded_draws_never_change() {
    let mut rng = Rng::new(42);
    assert_eq!([(); 8].map(|()| rng.below(52)), [42, 16, 51, 36, 41, 30, 6, 31]);
}

#[test]
fn shuffles_never_change() {
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    Rng::new(7).shuffle(&mut items);
    assert_eq!(items, [3, 8, 9, 4, 6, 7, 2, 5, 1, 0]);
}

#[test]
fn nothing_to_draw_from_is_no_panic() {
    let mut rng = Rng::new(1);
    assert_eq!((rng.below(0), rng.choose::<u8>(&[])), (0, None));
}

#[test]
fn a_stored_generator_goes_on_where_it_was() {
    let mut rng = Rng::new(7);
    rng.next_u64();
    let mut loaded: Rng = ron::from_str(&ron::to_string(&rng).unwrap()).unwrap();
    assert_eq!(loaded.next_u64(), rng.next_u64());
    let stuck = ron::from_str::<Rng>("(s: (0, 0, 0, 0))").unwrap_err();
    assert!(stuck.to_string().contains("all zeros"), "{stuck}");
}
