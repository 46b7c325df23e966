//! A position to learn from.

use parlour_checkers::{Checkers, Network};

/// A position, and the chance that its side to move wins, with a draw as half.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) inputs: u128,
    pub(super) label: f32,
}

impl Sample {
    pub(super) const BYTES: usize = size_of::<u128>() + size_of::<f32>();

    pub(super) fn new(game: &Checkers, label: f32) -> Sample {
        Sample { inputs: Network::inputs(game), label }
    }

    pub(super) fn from_bytes(bytes: &[u8; Sample::BYTES]) -> Sample {
        let [inputs @ .., a, b, c, d] = *bytes;
        Sample { inputs: u128::from_le_bytes(inputs), label: f32::from_le_bytes([a, b, c, d]) }
    }

    pub(super) fn bytes(&self) -> impl Iterator<Item = u8> + use<> {
        self.inputs.to_le_bytes().into_iter().chain(self.label.to_le_bytes())
    }

    /// The offsets of the rows that the first layer adds up.
    #[inline(always)]
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        let sets =
            std::iter::successors(Some(self.inputs), |set| (*set != 0).then(|| set & (set - 1)));
        // The empty set that ends them has 128 trailing zeros, which is the row of biases.
        sets.map(|set| set.trailing_zeros() as usize * Network::WIDE)
    }
}
