//! Fitting the search's network to samples, and keeping samples on disk.

use parlour_core::{Error, Result, Rng, weights};
use parlour_go::training::layout::FACTS;
use parlour_go::training::{Input, Sample};

use super::float_net::FloatNet;
use super::optimiser::Optimiser;

const NAME: &str = "go-samples";
const BATCH: usize = 1024;

/// How much an error in the odds counts, beside one in the moves.
const VALUE_WEIGHT: f32 = 2.0;

/// The mean cross-entropy on moves, and the mean squared error on chances.
pub(super) type Losses = [f32; 2];

/// Trains on `count` samples drawn at random, at a rate that falls from `rate` to a tenth of it.
pub(super) fn fit(net: &mut FloatNet, samples: &[Sample], count: usize, rate: f32, rng: &mut Rng) {
    let (mut optimiser, batches) = (Optimiser::new(), count.div_ceil(BATCH));
    for batch in 0..batches {
        let mut chosen: Vec<_> = (0..BATCH).filter_map(|_| rng.choose(samples)).collect();
        // One side's weights fit the cache.
        chosen.sort_by_key(|sample| sample.input.mover);
        let rate = rate * (1.0 - 0.9 * batch as f32 / batches as f32);
        optimiser.descend(net, BATCH, rate, |net, gradient| {
            for sample in chosen {
                let (error, by_logits, _) = errors(net, sample);
                net.add_gradient(&sample.input, VALUE_WEIGHT * error, &by_logits, gradient);
            }
        });
    }
}

pub(super) fn losses<'a>(net: &mut FloatNet, samples: impl Iterator<Item = &'a Sample>) -> Losses {
    let (mut sums, mut count) = ([0.0; 2], 0.0);
    for sample in samples {
        let (error, _, entropy) = errors(net, sample);
        (sums, count) = ([sums[0] + entropy, sums[1] + error * error], count + 1.0);
    }
    sums.map(|sum| sum / count)
}

/// The error in the chance, the error in each move's share, and the cross-entropy of the moves.
fn errors(net: &mut FloatNet, sample: &Sample) -> (f32, Vec<(u16, f32)>, f32) {
    let (odds, logits) = net.run(&sample.input);
    let shares = softmax(sample.shares.iter().map(|&(mv, _)| logits[usize::from(mv)]));
    let pairs = || sample.shares.iter().zip(&shares);
    let by_logits = pairs().map(|(&(mv, wanted), share)| (mv, share - wanted));
    let entropy = pairs().filter(|(it, _)| it.1 > 0.0).map(|(it, share)| -it.1 * share.ln());
    (1.0 / (1.0 + (-odds).exp2()) - sample.chance, by_logits.collect(), entropy.sum())
}

/// The chances that these logarithms to base 2 stand for.
pub(super) fn softmax(logits: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut shares: Vec<_> = logits.collect();
    let top = shares.iter().copied().fold(f32::MIN, f32::max);
    shares.iter_mut().for_each(|it| *it = (*it - top).max(-40.0).exp2());
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|it| *it /= total);
    shares
}

/// Each sample is five lists of 16-bit words, each after its length.
pub(super) fn to_file(samples: &[Sample]) -> Vec<u8> {
    let word = |share: f32| (share * f32::from(u16::MAX)).round() as u16;
    let mut bytes = Vec::new();
    for Sample { input, shares, chance } in samples {
        let head =
            [&[input.mover as u16, input.chains as u16, word(*chance)][..], &input.whole].concat();
        let shares: Vec<_> = shares.iter().flat_map(|&(mv, share)| [mv, word(share)]).collect();
        for list in [&head, &input.facts, &input.links, input.bounds.as_flattened(), &shares] {
            bytes.extend((list.len() as u16).to_le_bytes());
            bytes.extend(list.iter().flat_map(|word| word.to_le_bytes()));
        }
    }
    weights::with_header(NAME, &[FACTS], &bytes)
}

pub(super) fn from_file(file: &[u8]) -> Result<Vec<Sample>> {
    let pairs = weights::payload(file, NAME, &[FACTS])?.as_chunks().0;
    let words: Vec<_> = pairs.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let (mut rest, mut samples) = (&words[..], Vec::new());
    while !rest.is_empty() {
        samples.push(read_sample(&mut rest).ok_or_else(|| Error::new("a sample is cut short"))?);
    }
    Ok(samples)
}

fn read_sample(words: &mut &[u16]) -> Option<Sample> {
    let mut list = || {
        let length = usize::from(*words.split_off_first()?);
        words.split_off(..length)
    };
    let share = |word: u16| f32::from(word) / f32::from(u16::MAX);
    let [mover, chains, chance, whole @ ..] = <[u16; 7]>::try_from(list()?).ok()?;
    let input = Input {
        mover: mover.into(),
        whole,
        chains: chains.into(),
        facts: list()?.to_vec(),
        links: list()?.to_vec(),
        bounds: list()?.as_chunks().0.to_vec(),
    };
    let shares = list()?.as_chunks().0.iter().map(|&[mv, word]| (mv, share(word)));
    Some(Sample { input, shares: shares.collect(), chance: share(chance) })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parlour_go::training::{Activations, SEARCH_WEIGHTS, play_random_fights};

    use super::*;

    fn trained() -> (FloatNet, Vec<Sample>) {
        let net = FloatNet::from_file(SEARCH_WEIGHTS).unwrap();
        let samples = play_random_fights(&Arc::new(net.to_net()), 4, 100, &mut Rng::new(1));
        assert!(samples.len() > 20);
        (net, samples)
    }

    #[test]
    fn the_integer_network_agrees_with_the_floating_point_one() {
        let ((mut net, samples), mut activations) = (trained(), Activations::default());
        assert_eq!(net.to_file(), SEARCH_WEIGHTS);
        let fast = net.to_net();
        for Sample { input, .. } in samples {
            let odds = fast.run(&input, &mut activations);
            let (plain_odds, plain_logits) = net.run(&input);
            assert!((odds - plain_odds).abs() < 0.25, "{odds} is not {plain_odds}");
            assert_eq!(activations.logits.len(), plain_logits.len());
            for (logit, plain) in activations.logits.iter().zip(plain_logits) {
                assert!((logit - plain).abs() < 0.25, "{logit} is not {plain}");
            }
        }
    }

    #[test]
    fn fitting_lessens_the_losses_even_from_nothing() {
        let ((_, samples), rng) = (trained(), &mut Rng::new(1));
        let mut net = FloatNet::random(rng);
        let before = losses(&mut net, samples.iter());
        fit(&mut net, &samples, 2 * BATCH, 0.001, rng);
        let after = losses(&mut net, samples.iter());
        assert!(after[0] < before[0] && after[1] < before[1], "from {before:?} to {after:?}");
    }

    #[test]
    fn samples_come_back_from_their_file() {
        let samples = trained().1;
        let file = to_file(&samples);
        let read = from_file(&file).unwrap();
        assert!(read.iter().map(|it| &it.input).eq(samples.iter().map(|it| &it.input)));
        assert_eq!(to_file(&read), file);
        assert!(from_file(&file[..file.len() - 2]).is_err());
    }
}
