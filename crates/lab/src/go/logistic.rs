//! Logistic regression among several choices.

use super::samples::softmax;

const STEPS: usize = 600;

/// Each weight costs this much, times half its square. It keeps rare signs from ruling.
const RIDGE: f32 = 0.25;

/// The signs of each choice, and whether it is right. At least one is.
pub(super) type Case<'a> = Vec<(&'a [f32], bool)>;

pub(super) fn log_odds(weights: &[f32], signs: &[f32]) -> f32 {
    weights.iter().zip(signs).map(|(weight, sign)| weight * sign).sum()
}

/// The weights, as logarithms to base 2, under which the right choices are likeliest.
pub(super) fn fit(cases: &[Case], signs: usize) -> Vec<f32> {
    let (mut weights, mut speeds) = (vec![0.0; signs], vec![0.0; signs]);
    for _ in 0..STEPS {
        let mut slopes: Vec<_> = weights.iter().map(|weight| RIDGE * weight).collect();
        for case in cases {
            let chances = softmax(case.iter().map(|choice| log_odds(&weights, choice.0)));
            let choices = || case.iter().zip(&chances);
            let right: f32 = choices().filter(|(choice, _)| choice.1).map(|it| it.1).sum();
            for (&(signs, is_right), chance) in choices() {
                let error = chance - f32::from(is_right) * chance / right;
                slopes.iter_mut().zip(signs).for_each(|(slope, sign)| *slope += error * sign);
            }
        }
        for at in 0..signs {
            speeds[at] = 0.95 * speeds[at] - slopes[at] / (cases.len() as f32 + 1.0);
            weights[at] += speeds[at];
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_that_is_right_four_times_in_five_is_worth_two_bits() {
        let case = |at: usize| {
            vec![(&[1.0][..], !at.is_multiple_of(5)), (&[0.0][..], at.is_multiple_of(5))]
        };
        let weights = fit(&Vec::from_iter((0..500).map(case)), 1);
        assert!((weights[0] - 2.0).abs() < 0.02, "{weights:?}");
    }
}
