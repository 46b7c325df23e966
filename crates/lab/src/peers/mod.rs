//! Measuring move generation beside other programs.

mod programs;
mod rows;

use std::time::Instant;

use parlour_core::{Error, Result};

use programs::{Peer, Timed};
use rows::{Row, Work};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the rows whose names contain one of these
    rows: Vec<String>,
    /// A program that you have built, for the rows whose names contain ROWS
    #[arg(long = "peer", value_name = "ROWS=PATH")]
    peers: Vec<String>,
    /// Leaves out the peers from crates.io and PyPI, which are otherwise installed under `target`
    #[arg(long)]
    no_install: bool,
    /// The turns that each program has. Its best counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
}

/// Random games of the same rules differ in their mean length by less than this share.
const LENGTH_TOLERANCE: f64 = 0.1;

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut rows = rows::all()?;
    let names = rows.iter().map(Row::name).collect::<Vec<_>>().join(", ");
    let unknown = |part: &str| Error::new(format!("no row has \"{part}\" in its name: {names}"));
    let mut peers = args.peers.iter().map(|it| Peer::given(it)).collect::<Result<Vec<_>>>()?;
    let mut parts = args.rows.iter().chain(peers.iter().flat_map(|peer| &peer.rows));
    if let Some(part) = parts.find(|part| !rows.iter().any(|row| row.name().contains(*part))) {
        return Err(unknown(part));
    }
    rows.retain(|row| args.rows.is_empty() || args.rows.iter().any(|it| row.name().contains(it)));
    if !args.no_install {
        peers.extend(Peer::installed(|peer| rows.iter().any(|row| peer.runs(row)))?);
    }
    println!("| work | Parlour, million a second | peer | its rate | ratio | counts |");
    println!("|---|---|---|---|---|---|");
    let mut agreed = Ok(());
    for row in &rows {
        let peers: Vec<_> = peers.iter().filter(|peer| peer.runs(row)).collect();
        let (ours, theirs) = race(row, &peers, args.turns)?;
        let start = format!("| {} | {}", row.name(), rounded(ours.rate() / 1e6));
        if peers.is_empty() {
            println!("{start} | | | | {} |", ours.count);
        }
        for (peer, theirs) in peers.iter().zip(theirs) {
            let counts = compare(row, peer, ours, theirs).unwrap_or_else(|error| {
                let text = format!("**{error}**");
                agreed = Err(Error::new(format!("{}, {}: {error}", row.name(), peer.name)));
                text
            });
            let (rate, ratio) =
                (rounded(theirs.rate() / 1e6), rounded(ours.rate() / theirs.rate()));
            println!("{start} | {} | {rate} | {ratio}× | {counts} |", peer.name);
        }
    }
    agreed
}

/// The best turn of Parlour, and of each peer. They take turns, so that noise falls on all alike.
fn race(row: &Row, peers: &[&Peer], turns: u32) -> Result<(Timed, Vec<Timed>)> {
    let ours = || {
        let started = Instant::now();
        let count = (row.run)();
        Timed { number: row.number, count, seconds: started.elapsed().as_secs_f64() }
    };
    let first = |peer: &&Peer| peer.run(row, peer.number_for(row)?);
    let (mut best, mut theirs) = (ours(), peers.iter().map(first).collect::<Result<Vec<_>>>()?);
    for _ in 1..turns {
        best = best.or_faster(ours());
        for (peer, best) in peers.iter().zip(&mut theirs) {
            *best = best.or_faster(peer.run(row, best.number)?);
        }
    }
    Ok((best, theirs))
}

/// Words for two counts that agree.
fn compare(row: &Row, peer: &Peer, ours: Timed, theirs: Timed) -> Result<String> {
    if row.work != Work::Playouts {
        return match ours.count == theirs.count {
            true => Ok(format!("both {}", ours.count)),
            false => Err(Error::new(format!("it counts {}, not {}", theirs.count, ours.count))),
        };
    }
    let [our, their] = [ours, theirs].map(|it| it.count as f64 / it.number as f64);
    match (their / our - 1.0).abs() < LENGTH_TOLERANCE || peer.has_other_endings {
        true => Ok(format!("{our:.0} and {their:.0} moves a game")),
        false => Err(Error::new(format!("its games have {their:.0} moves, not {our:.0}"))),
    }
}

/// To three figures, or to a whole number.
fn rounded(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize)
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn beside(row: &str, script: &str) -> Result<()> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("peer");
        std::fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        let peers = vec![format!("{row}={}", path.display())];
        run(&Args { rows: vec![row.into()], peers, no_install: true, turns: 2 })
    }

    #[test]
    fn a_peer_must_agree_and_keep_to_the_protocol() {
        let row = "solitaire-chess-perft";
        let right = r#"[ "$* $(wc -l)" = "perft solitaire-chess 7 50" ] && echo 519833 0.5"#;
        assert!(beside(row, right).is_ok());
        for (row, script, complaint) in [
            (row, "echo 7 0.5", "it counts 7, not 519833"),
            (row, "echo soon", "a count and the seconds"),
            (row, "exit 3", "exit status: 3"),
            ("chess-960", "", "no row has"),
        ] {
            let message = beside(row, script).unwrap_err().to_string();
            assert!(message.contains(complaint), "{message}");
        }
    }
}
