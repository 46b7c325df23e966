//! Telling an unconditional result from a ko.

use parlour_core::{Budget, Meter, Verdict};

use super::reading::{Proof, Reader, Terms};
use crate::{Colour, Move};

/// The result of a position with the ko fight taken into account.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ruling {
    /// The side that wins whoever has the ko threats, if either does.
    pub(crate) winner: Option<Colour>,
    /// The reading that shows the side to move at its best.
    pub(crate) proof: Proof,
    pub(crate) terms: Terms,
}

impl Ruling {
    /// The result for a side. A ko is a draw.
    pub(crate) fn verdict(&self, side: Colour) -> Verdict {
        match self.winner {
            Some(winner) if winner == side => Verdict::Win,
            Some(_) => Verdict::Loss,
            None => Verdict::Draw,
        }
    }
}

/// The reading of one position, which can be stopped and resumed.
///
/// The mover first tries with the ko threats against it. If it fails and a ko mattered, it tries
/// with the threats. If that makes it a ko, it tries with none, to find the best ko.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    line: Vec<Move>,
    mover: Colour,
    /// The readings that are finished.
    proofs: Vec<(Terms, Proof)>,
    pub(crate) ruling: Option<Ruling>,
}

impl Trial {
    /// A trial of the position after `line`, where `mover` is to move.
    pub(crate) fn new(line: &[Move], mover: Colour) -> Trial {
        Trial {
            line: line.to_vec(),
            mover,
            proofs: Vec::new(),
            ruling: None,
        }
    }

    pub(crate) fn advance(&mut self, reader: &mut dyn Reader, meter: &mut Meter) -> Option<Ruling> {
        while self.ruling.is_none() {
            let ko_master =
                [Some(self.mover.opponent()), Some(self.mover), None][self.proofs.len()];
            let terms = Terms {
                ko_master,
                bars_seki: false,
            };
            let proof = reader.read(&self.line, terms, meter)?;
            self.proofs.push((terms, proof));
            let has_won = proof.winner == self.mover;
            let winner = match self.proofs.len() {
                1 if has_won || !proof.hangs_on_ko => Some(proof.winner),
                2 if !has_won => Some(proof.winner),
                3 => None,
                _ => continue,
            };
            let (terms, proof) = self.success().unwrap_or((terms, proof));
            self.ruling = Some(Ruling {
                winner,
                terms,
                proof,
            });
        }
        self.ruling
    }

    /// The last reading that the mover won.
    pub(crate) fn success(&self) -> Option<(Terms, Proof)> {
        self.proofs
            .iter()
            .rfind(|(_, proof)| proof.winner == self.mover)
            .copied()
    }
}

/// Runs `work` on at most `nodes` of what the meter has left.
pub(crate) fn slice<T>(meter: &mut Meter, nodes: u64, work: impl FnOnce(&mut Meter) -> T) -> T {
    let left = meter.remaining();
    let nodes = left.nodes().unwrap_or(u64::MAX).min(nodes);
    within(meter, &left.with_nodes(nodes), work)
}

/// Runs `work` on half of the nodes and time that the meter has left.
pub(super) fn halfway<T>(meter: &mut Meter, work: impl FnOnce(&mut Meter) -> T) -> T {
    let left = meter.remaining();
    let half = left
        .nodes()
        .map_or(left.clone(), |nodes| left.clone().with_nodes(nodes / 2));
    within(
        meter,
        &left
            .time()
            .map_or(half.clone(), |time| half.with_time(time / 2)),
        work,
    )
}

fn within<T>(meter: &mut Meter, share: &Budget, work: impl FnOnce(&mut Meter) -> T) -> T {
    let mut inner = Meter::new(share);
    let result = work(&mut inner);
    // A search that has no memory to work in uses no nodes, and must not be retried for ever.
    meter.charge(inner.nodes().max(u64::from(!inner.is_spent())));
    result
}
