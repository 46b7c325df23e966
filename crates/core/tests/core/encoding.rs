use parlour_core::encode::{Spaces, Symmetry, unpack_flags, unpack_ones};
use parlour_core::{Encode, conformance};
use proptest::prelude::*;

use crate::nim::*;

#[test]
fn a_sound_encoding_passes_and_each_flaw_is_named() {
    conformance::encoding(&nim::<0>(10), 20).unwrap();
    let start = nim::<0>(10);
    let false_symmetry = Symmetry { actions: vec![2, 1, 0], ..Symmetry::identity(start.spaces()) };
    for (found, law) in [
        (conformance::encoding(&nim::<SHARES_ACTION>(10), 20), "no two moves share"),
        (conformance::encoding(&nim::<SKIPS_CELL>(10), 20), "every cell is written"),
        (conformance::symmetry(&start, &start, &false_symmetry, 20), "the image's observation"),
    ] {
        let message = found.unwrap_err().to_string();
        assert!(message.contains(law), "{message}");
    }
}

#[test]
fn a_square_has_eight_symmetries_and_an_oblong_four() {
    let orders = |rows, columns| -> Vec<_> {
        let shape = [1, rows, columns];
        let all = Symmetry::of_board(Spaces { actions: 1, shape }, |_, action| action);
        all.into_iter().map(|symmetry| symmetry.cells).collect()
    };
    assert_eq!(
        orders(2, 3),
        [[0, 1, 2, 3, 4, 5], [2, 1, 0, 5, 4, 3], [3, 4, 5, 0, 1, 2], [5, 4, 3, 2, 1, 0]]
    );
    assert_eq!(orders(2, 2)[4..], [[0, 2, 1, 3], [2, 0, 3, 1], [1, 3, 0, 2], [3, 1, 2, 0]]);
}

proptest! {
    #[test]
    fn unpacking_gives_each_bit(bits: u64, count in 0..=64_usize) {
        let (mut flags, mut cells) = (vec![true; count], vec![f32::NAN; count]);
        unpack_flags(bits, &mut flags);
        unpack_ones(bits, &mut cells);
        for index in 0..count {
            let is_set = bits >> index & 1 == 1;
            prop_assert_eq!((flags[index], cells[index]), (is_set, f32::from(is_set)));
        }
    }
}
