//! Checking the solver's proofs by the game's own rules.

use std::collections::BTreeMap;
use std::path::PathBuf;

use parlour_core::{Error, Result, Rng};
use parlour_go::training::{Check, Checked, check_proof, check_random_proof};
use parlour_kit::Pack;

use super::work;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A pack whose problems are checked, in the place of random ones
    pack: Option<PathBuf>,
    /// The random proofs
    #[arg(long, default_value_t = 500)]
    count: usize,
    /// The most points of eye space in one
    #[arg(long, default_value_t = 8)]
    room: usize,
    /// The most positions walked for one proof
    #[arg(long, default_value_t = 100_000)]
    positions: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut totals = BTreeMap::<Check, [usize; 3]>::new();
    for Checked { check, game, positions, statics } in reports(args)? {
        if check == Check::Fails {
            eprintln!("the proof fails: {game}");
        }
        let total = totals.entry(check).or_default();
        *total = [total[0] + 1, total[1] + positions, total[2] + statics];
    }
    println!("proofs\tpositions\tstatic verdicts\tresult");
    for (check, [proofs, positions, statics]) in &totals {
        println!("{proofs}\t{positions}\t{statics}\t{check:?}");
    }
    if totals.contains_key(&Check::Fails) { Err(Error::new("a proof fails")) } else { Ok(()) }
}

fn reports(args: &Args) -> Result<Vec<Checked>> {
    let Some(path) = &args.pack else {
        let check =
            |at| check_random_proof(args.room, args.positions, &mut Rng::stream(args.seed, at));
        return Ok((0..).filter_map(check).take(args.count).collect());
    };
    let mut reports = Vec::new();
    for puzzle in Pack::from_ron(&work::read_text(path)?)?.puzzles {
        reports.extend(check_proof(&puzzle.start()?, &puzzle.terms, args.positions));
    }
    Ok(reports)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn proofs_and_static_verdicts_hold_under_the_real_rules() {
        let args = Args { pack: None, count: 40, room: 6, positions: 5000, seed: 1 };
        let reports = reports(&args).unwrap();
        let with = |check| reports.iter().filter(move |report| report.check == check);
        assert!(with(Check::Fails).next().is_none(), "{:?}", with(Check::Fails).next());
        for check in [Check::Dies, Check::Lives] {
            assert!(with(check).filter(|report| report.statics > 0).count() >= 3);
        }
    }
}
