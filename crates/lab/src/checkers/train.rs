//! Training by self-play. Each round plays games with the network as it stands, and then fits it
//! to what the searches and the results said about their positions.

use std::path::PathBuf;
use std::sync::Arc;

use parlour_checkers::{Endgames, Evaluation, Network};
use parlour_core::{Error, Result, Rng, weights};
use parlour_kit::fs;

use super::float_net::FloatNet;
use super::sample::Sample;
use super::self_play;

/// A random network's games teach little, so its first rounds are short.
const POSITIONS_A_ROUND: [usize; 2] = [500, 50_000];

/// The most times that a position is learnt from: in all, and in one round.
const USES: [usize; 2] = [48, 4];

const CHECKPOINT: &str = "checkpoint";
const WEIGHTS: &str = "weights.bin";

/// The names and shapes in the headers of a run's files.
const STATE_FILE: (&str, &[usize]) = ("checkers checkpoint", &[FloatNet::STATE]);
const SAMPLE_FILE: (&str, &[usize]) = ("checkers samples", &[Network::INPUTS]);

#[derive(clap::Args)]
pub(crate) struct Train {
    /// Where the run keeps its checkpoint, its positions and `weights.bin`
    folder: PathBuf,
    /// The positions to learn from in all. Learning slows to a halt as they are reached
    #[arg(long, default_value_t = 8_000_000)]
    positions: usize,
    /// Stops after this many rounds, to be resumed later
    #[arg(long)]
    rounds: Option<usize>,
    /// The nodes for each move of self-play
    #[arg(long, default_value_t = 700, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Starts a new run from these weights rather than from random ones
    #[arg(long)]
    from: Option<PathBuf>,
    /// The seed of the first weights and of the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// A run between two rounds.
struct Run {
    net: FloatNet,
    rounds: u32,
    samples: Vec<Sample>,
}

impl Train {
    pub(super) fn run(&self) -> Result<()> {
        let mut run = self.open()?;
        let evaluation = Evaluation::new().with_endgames(Arc::new(Endgames::build()));
        for _ in 0..self.rounds.unwrap_or(usize::MAX) {
            if run.samples.len() >= self.positions {
                break;
            }
            self.round(&mut run, &evaluation)?;
        }
        Ok(())
    }

    fn round(&self, run: &mut Run, evaluation: &Evaluation) -> Result<()> {
        run.rounds += 1;
        let mut rng = Rng::stream(self.seed, run.rounds.into());
        let ([fewest, most], known) = (POSITIONS_A_ROUND, run.samples.len());
        let count = if self.from.is_some() { most } else { known.clamp(fewest, most) };
        let count = count.min(self.positions - known);
        let player = evaluation.clone().with_network(Network::new(&run.net.weights())?);
        let fresh = self_play::samples(player, count, self.nodes, &mut rng);
        let error = run.net.error(&fresh);
        run.samples.extend(&fresh);

        // The oldest samples came from weaker play.
        let recent = &run.samples[run.samples.len() / 5..];
        let pace = (1.0 - known as f32 / self.positions as f32).max(0.01);
        run.net.fit(recent, (count * USES[0]).min(recent.len() * USES[1]), pace, &mut rng);

        // The checkpoint comes last, so a run that is killed repeats the round.
        self.write(&sample_file(run.rounds), SAMPLE_FILE, fresh.iter().flat_map(Sample::bytes))?;
        fs::write(self.folder.join(WEIGHTS), Network::file_of(&run.net.weights()))?;
        let state = run.net.state().flat_map(f32::to_le_bytes);
        self.write(CHECKPOINT, STATE_FILE, run.rounds.to_le_bytes().into_iter().chain(state))?;
        println!("{} positions; the error on the newest is {error:.4}", run.samples.len());
        Ok(())
    }

    fn open(&self) -> Result<Run> {
        std::fs::create_dir_all(&self.folder)
            .map_err(|cause| Error::new(cause).at(fs::place(&self.folder)))?;
        if !self.folder.join(CHECKPOINT).exists() {
            let net = match &self.from {
                Some(file) => {
                    let weights = Network::weights_in(&fs::read(file)?);
                    let weights = weights.and_then(|it| Network::new(&it).map(|_| it));
                    FloatNet::from_weights(&weights.map_err(|error| error.at(fs::place(file)))?)
                }
                None => FloatNet::random(&mut Rng::new(self.seed)),
            };
            return Ok(Run { net, rounds: 0, samples: Vec::new() });
        }
        let checkpoint = self.read(CHECKPOINT, STATE_FILE)?;
        let (&rounds, state) = checkpoint
            .as_chunks()
            .0
            .split_first()
            .filter(|(_, state)| state.len() == FloatNet::STATE)
            .ok_or_else(|| Error::new("the checkpoint is damaged").at(fs::place(&self.folder)))?;
        let state: Vec<_> = state.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        let (rounds, mut samples) = (u32::from_le_bytes(rounds), Vec::new());
        for round in 1..=rounds {
            let bytes = self.read(&sample_file(round), SAMPLE_FILE)?;
            samples.extend(bytes.as_chunks().0.iter().map(Sample::from_bytes));
        }
        Ok(Run { net: FloatNet::from_state(&state), rounds, samples })
    }

    fn read(&self, file: &str, (name, shape): (&str, &[usize])) -> Result<Vec<u8>> {
        let path = self.folder.join(file);
        let bytes = fs::read(&path)?;
        Ok(weights::payload(&bytes, name, shape)
            .map_err(|error| error.at(fs::place(&path)))?
            .to_vec())
    }

    fn write(
        &self,
        file: &str,
        (name, shape): (&str, &[usize]),
        bytes: impl Iterator<Item = u8>,
    ) -> Result<()> {
        fs::write(self.folder.join(file), weights::with_header(name, shape, &Vec::from_iter(bytes)))
    }
}

fn sample_file(round: u32) -> String {
    format!("samples-{round}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_run_ends_with_the_same_weights() {
        let weights_after = |sittings: &[usize]| {
            let folder = tempfile::tempdir().unwrap();
            let (positions, nodes) = (5000, 50);
            for &rounds in sittings {
                let (folder, rounds) = (folder.path().to_owned(), Some(rounds));
                Train { folder, positions, rounds, nodes, from: None, seed: 3 }.run().unwrap();
            }
            Network::weights_in(&fs::read(folder.path().join(WEIGHTS)).unwrap()).unwrap()
        };
        let unbroken = weights_after(&[3]);
        assert!(unbroken == weights_after(&[2, 1]));
        assert!(unbroken != FloatNet::random(&mut Rng::new(3)).weights());
    }
}
