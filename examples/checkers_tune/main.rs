//! Tunes the checkers evaluation by self-play.
//!
//! Each round plays games with the network as it stands, then fits it to what the searches and
//! the results said about their positions. It starts from the weights in the file, or from
//! random ones, and writes the file after each round.
//!
//! ```text
//! cargo run --release --example checkers_tune -- [SECONDS [WEIGHTS-FILE]]
//! ```

mod network;
mod self_play;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use parlour::Rng;
use parlour::checkers::{Endgames, Evaluation};

use network::Trainer;

/// A random network's games teach little, so its first rounds are short.
const POSITIONS_A_ROUND: [usize; 2] = [500, 50_000];
const NODES_A_MOVE: u64 = 700;

/// The most times that a position is learnt from: in all, and in one round.
const USES: [usize; 2] = [48, 4];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let seconds: f32 = args.next().map_or(Ok(1.0), |seconds| seconds.parse())?;
    let file = args.next().map(PathBuf::from);

    let evaluation = Evaluation::new().with_endgames(Arc::new(Endgames::build()));
    let saved = file
        .as_ref()
        .filter(|file| file.exists())
        .map(std::fs::read)
        .transpose()?;
    // Other weights play other games, so a run that is resumed needs no new seed.
    let mut rng = Rng::new(0);
    let mut trainer = match &saved {
        Some(bytes) => Trainer::from_bytes(bytes).ok_or("the file holds no weights")?,
        None => Trainer::new(&mut rng),
    };
    let [fewest, most] = POSITIONS_A_ROUND;
    let (mut samples, started) = (Vec::new(), Instant::now());
    while started.elapsed().as_secs_f32() < seconds {
        let count = if saved.is_some() {
            most
        } else {
            samples.len().clamp(fewest, most)
        };
        let player = evaluation.clone().with_weights(&trainer.weights())?;
        let fresh = self_play::samples(player, count, NODES_A_MOVE, &mut rng);
        let error = trainer.error(&fresh);
        samples.extend(fresh);
        println!(
            "{} positions; the error on the newest is {error:.4}",
            samples.len()
        );

        // The oldest samples came from weaker play. Learning slows to a halt as time runs out.
        let recent = &samples[samples.len() / 5..];
        let pace = (1.0 - started.elapsed().as_secs_f32() / seconds).max(0.01);
        trainer.fit(
            recent,
            (count * USES[0]).min(recent.len() * USES[1]),
            pace,
            &mut rng,
        );
        if let Some(file) = &file {
            let bytes: Vec<_> = trainer
                .weights()
                .into_iter()
                .flat_map(i16::to_le_bytes)
                .collect();
            std::fs::write(file, bytes)?;
        }
    }
    Ok(())
}
