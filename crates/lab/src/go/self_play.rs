//! Expert iteration: the network searches problems, and learns what the searches found.
//!
//! Each round leaves its samples and the network in the work folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parlour_core::{Result, Rng, map_on_threads};
use parlour_go::training::{SEARCH_WEIGHTS, Sample, play_random_fights, study};
use parlour_kit::fs;

use super::books::{self, Problem};
use super::float_net::FloatNet;
use super::samples;
use super::work::{self, SEARCH, read_net};

/// A round's samples are spread over files of at most so many.
const SAMPLES_IN_A_FILE: usize = 20_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// SGF files, folders of them, or tables. With none, it learns from random fights alone
    problems: Vec<PathBuf>,
    /// The folder for samples and checkpoints
    #[arg(long)]
    work: PathBuf,
    /// Starts from random weights rather than the bundled ones
    #[arg(long)]
    from_nothing: bool,
    /// The rounds in all, with those already done
    #[arg(long, default_value_t = 14)]
    rounds: usize,
    /// The books' problems in a round
    #[arg(long, default_value_t = 500)]
    studies: usize,
    /// The variations of a problem that are played, once all have been studied
    #[arg(long, default_value_t = 2)]
    variations: usize,
    /// The random fights in a round
    #[arg(long, default_value_t = 50)]
    fights: usize,
    /// The nodes for a move
    #[arg(long, default_value_t = 200)]
    nodes: u64,
    /// The samples trained on in a round, as a multiple of those that it made
    #[arg(long, default_value_t = 3.0)]
    reuse: f32,
    /// The newest samples that are trained on. Older ones came from weaker searches
    #[arg(long, default_value_t = 2_000_000)]
    window: usize,
    /// The rate of learning at the start of a round
    #[arg(long, default_value_t = 0.0006)]
    rate: f32,
    /// The threads that search
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut problems = books::load(&args.problems)?;
    problems.retain(|problem| !problem.is_held_out());
    work::create(&args.work)?;
    let mut net = match args.from_nothing {
        true => FloatNet::random(&mut Rng::new(0)),
        false => FloatNet::from_file(SEARCH_WEIGHTS)?,
    };
    let mut stock = Vec::new();
    for round in 0..args.rounds {
        // Samples are dearer than a fit, so they are kept even if the round was cut short.
        if !samples_path(&args.work, round, 0).exists() {
            search(args, round, &problems, &net)?;
        }
        let (new, checkpoint) =
            (load(&args.work, round)?, args.work.join(format!("search-{round}.bin")));
        stock.drain(..stock.len().saturating_sub(args.window.saturating_sub(new.len())));
        let (known, count) = (stock.len(), new.len());
        stock.extend(new);
        if checkpoint.exists() {
            net = read_net(&checkpoint)?;
            continue;
        }
        let [moves, chances] = samples::losses(&mut net, stock[known..].iter().step_by(8));
        println!(
            "round {round}: {count} samples; before learning them, cross-entropy {moves:.3}, squared error {chances:.4}"
        );
        let rng = &mut Rng::stream(1, round as u64);
        samples::fit(&mut net, &stock, (count as f32 * args.reuse) as usize, args.rate, rng);
        fs::write(&checkpoint, net.to_file())?;
        // A resumed run then goes on just as this one does.
        net = read_net(&checkpoint)?;
    }
    fs::write(args.work.join(SEARCH), net.to_file())
}

fn samples_path(work: &Path, round: usize, part: usize) -> PathBuf {
    work.join(format!("samples-{round}-{part}.bin"))
}

fn search(args: &Args, round: usize, problems: &[Problem], net: &FloatNet) -> Result<()> {
    let (net, first) = (Arc::new(net.to_net()), round * args.studies);
    let chosen: Vec<_> = problems.iter().cycle().skip(first).take(args.studies).collect();
    let studies = map_on_threads(chosen.len(), args.threads, |at| {
        let rng = &mut Rng::stream(2, (first + at) as u64);
        let variations = if first + at < problems.len() { 0 } else { args.variations };
        study(&chosen[at].game, &chosen[at].answers, &net, args.nodes, variations, rng)
    });
    let rng = &mut Rng::stream(3, round as u64);
    let mut samples = play_random_fights(&net, args.fights, args.nodes, rng);
    samples.extend(studies.into_iter().flatten());
    // The first part is written last, so that it shows the round to be whole.
    for (part, samples) in samples.chunks(SAMPLES_IN_A_FILE).enumerate().rev() {
        fs::write(samples_path(&args.work, round, part), samples::to_file(samples))?;
    }
    Ok(())
}

fn load(work: &Path, round: usize) -> Result<Vec<Sample>> {
    let mut all = Vec::new();
    for path in (0..).map(|part| samples_path(work, round, part)).take_while(|it| it.exists()) {
        all.extend(samples::from_file(&fs::read(&path)?).map_err(|it| it.at(fs::place(&path)))?);
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_run_ends_as_an_unbroken_one_does() {
        let folder = tempfile::tempdir().unwrap();
        let sgf = "(;SZ[9]AB[ag][bg][cg][dg][eg][eh][ei]AW[ah][bh][ch][dh][di];B[bi]C[RIGHT])";
        std::fs::write(folder.path().join("three.sgf"), sgf).unwrap();
        let weights_after = |work: &str, rounds| {
            let work = folder.path().join(work);
            let args = Args {
                problems: vec![folder.path().into()],
                work,
                from_nothing: true,
                rounds,
                studies: 1,
                variations: 1,
                fights: 1,
                nodes: 40,
                reuse: 1.0,
                window: 100_000,
                rate: 0.001,
                threads: 1,
            };
            run(&args).unwrap();
            std::fs::read(args.work.join("search.bin")).unwrap()
        };
        let (halfway, unbroken) = (weights_after("a", 1), weights_after("b", 2));
        assert!(weights_after("a", 2) == unbroken && halfway != unbroken);
    }
}
