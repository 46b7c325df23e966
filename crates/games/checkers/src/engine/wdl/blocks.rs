//! Coding a block of words, each by how it differs from those before it.

use super::coder::Channel;
use super::lanes::{Captures, Results, each, packed};
use super::material::{Material, Placement};
use crate::rules::board::Board;

pub(super) const BLOCK_WORDS: usize = 256;

pub(super) type Block = [Results; BLOCK_WORDS];

const WORD_CONTEXTS: usize = 64;
const LANE_CONTEXTS: usize = 2 * 3 * 3 * 27 * 8;
pub(super) const CONTEXTS: usize = WORD_CONTEXTS + 2 * LANE_CONTEXTS;

/// The lanes that a file holds. It leaves out positions with a capture to make, which a reader
/// plays, and those where another of Black's kings is higher, which are in another word.
#[inline(always)]
pub(super) fn stored_lanes(material: Material, pieces: &Placement, rest: &Board) -> u32 {
    if !material.has_lanes() {
        return u32::from(!rest.can_jump());
    }
    let below_another = u32::MAX.checked_shr(pieces.kings[0].leading_zeros()).unwrap_or(0);
    packed(rest.vacant()) & !below_another & !Captures::of(rest).all
}

/// Passes the stored lanes of the `number`th block of a table through a channel. The other lanes
/// are left with no meaning.
pub(super) fn code(
    channel: &mut impl Channel,
    material: Material,
    number: usize,
    block: &mut Block,
) {
    let first = number * BLOCK_WORDS;
    let words = material.words_from(first).take(material.stored_words() - first);
    let mut latest = [Results::default(); 2];
    let mut history = 0;
    for (pieces, word) in words.zip(block) {
        let Some(rest) = pieces.board() else { continue };
        let lanes = stored_lanes(material, &pieces, &rest);
        if lanes == 0 {
            continue;
        }
        let threatened = if material.has_lanes() {
            Captures::of(&rest.passed()).all
        } else {
            u32::from(rest.passed().can_jump())
        };
        let guess = latest[0].with(latest[1], threatened);
        let other = latest[1].with(latest[0], threatened);
        let (mut found, mut misses) = (guess, 0_u32);
        let is_new = channel.pass(
            history % 16 * 4 + usize::from(threatened & lanes == lanes),
            word.differences(guess) & lanes != 0,
        );
        history = history * 2 % 16 + usize::from(is_new);
        for lane in each(if is_new { lanes } else { 0 }) {
            let (expected, actual) = (guess.digit(lane), word.digit(lane));
            let mut context =
                (threatened >> lane & 1) as usize * 9 + expected * 3 + other.digit(lane);
            for back in [1, 4, 8] {
                context = context * 3 + found.digit(lane.saturating_sub(back));
            }
            let recent = (u64::from(misses) << 8 >> lane) as u8;
            context = context * 8
                + usize::from(recent >> 7)
                + 2 * usize::from(recent & 0x38 != 0)
                + 4 * usize::from(misses != 0);
            let context = WORD_CONTEXTS + 2 * context;
            if channel.pass(context, actual != expected) {
                let skips = channel.pass(context + 1, actual == (expected + 2) % 3);
                let digit = (expected + 1 + usize::from(skips)) % 3;
                found = found.with(Results::of_digit(digit).in_lane(lane), 1 << lane);
                misses |= 1 << lane;
            }
        }
        *word = found;
        latest =
            [latest[0].with(found, lanes & !threatened), latest[1].with(found, lanes & threatened)];
    }
}
