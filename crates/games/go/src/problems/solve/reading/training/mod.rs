//! Makes `weights.bin`: the solver searches random problems, and the network learns from that.
//!
//! `cargo test --release -p parlour-go --lib -- --ignored train` trains it further.

mod lessons;
mod optimiser;
mod problems;
mod pupil;

use parlour_core::{Rng, mix};

use super::net::{Activations, Net};
use lessons::{Lesson, Teacher};
use optimiser::Optimiser;
use pupil::Pupil;

const WEIGHTS: &[u8] = include_bytes!("../weights.bin");

#[test]
#[ignore = "rewrites weights.bin, and takes about half an hour"]
fn train() -> std::io::Result<()> {
    let seed = WEIGHTS
        .iter()
        .fold(0, |seed, &byte| mix(seed ^ u64::from(byte)));
    let (mut pupil, mut optimiser) = (Pupil::new(WEIGHTS), Optimiser::new());
    let (mut teacher, rng) = (Teacher::new(seed), &mut Rng::new(!seed));
    // Lessons from one problem are much alike, so a small stock would be learnt by heart.
    let mut lessons = teacher.gather(&pupil.to_net(), 1_000_000, 320);
    for _ in 0..20 {
        lessons.extend(teacher.gather(&pupil.to_net(), 100_000, 320));
        let [moves, chances] = optimiser.teach(&mut pupil, &lessons, 400_000, [0.001, 0.0001], rng);
        println!("cross-entropy of moves {moves}, squared error of chances {chances}");
    }
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/src/problems/solve/reading/weights.bin"
    );
    std::fs::write(path, pupil.to_bytes())
}

fn some_lessons() -> Vec<Lesson> {
    Teacher::new(1).gather(Net::trained(), 100, 100)
}

#[test]
fn the_integer_network_agrees_with_the_floating_point_one() {
    let (mut pupil, mut activations) = (Pupil::new(WEIGHTS), Activations::default());
    assert_eq!(pupil.to_bytes(), WEIGHTS);
    for Lesson { input, .. } in some_lessons() {
        let odds = Net::trained().run(&input, &mut activations);
        let (plain_odds, plain_merits) = pupil.run(&input);
        assert!(
            (odds - plain_odds).abs() < 0.25,
            "{odds} is not {plain_odds}"
        );
        assert_eq!(activations.merits.len(), plain_merits.len());
        for (merit, plain) in activations.merits.iter().zip(plain_merits) {
            assert!((merit - plain).abs() < 0.25, "{merit} is not {plain}");
        }
    }
}

#[test]
fn teaching_lessens_the_errors() {
    let (lessons, mut pupil) = (some_lessons(), Pupil::new(WEIGHTS));
    let errors = |pupil: &mut Pupil| {
        let mut gradient = pupil.rows.clone();
        let each = lessons
            .iter()
            .map(|lesson| pupil.learn(lesson, &mut gradient));
        each.fold([0.0; 2], |sums, errors| {
            [sums[0] + errors[0], sums[1] + errors[1]]
        })
    };
    let before = errors(&mut pupil);
    Optimiser::new().teach(&mut pupil, &lessons, 1024, [0.0005; 2], &mut Rng::new(1));
    let after = errors(&mut pupil);
    assert!(
        after[0] < before[0] && after[1] < before[1],
        "from {before:?} to {after:?}"
    );
}
