//! Telling an unconditional result from a ko.

use parlour_core::{Meter, Verdict};

use super::local_search::{LocalSearch, Proof, Terms};
use crate::{Colour, Move};

/// The result of a position with the ko fight taken into account.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KoStatus {
    /// The side that wins whoever has the ko threats, if either does.
    pub(crate) winner: Option<Colour>,
    /// The reading that shows the side to move at its best.
    pub(crate) proof: Proof,
    pub(crate) terms: Terms,
}

impl KoStatus {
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
pub(crate) struct KoTest {
    line: Vec<Move>,
    mover: Colour,
    /// The readings that are finished.
    proofs: Vec<(Terms, Proof)>,
    pub(crate) status: Option<KoStatus>,
}

impl KoTest {
    /// A test of the position after `line`, where `mover` is to move.
    pub(crate) fn new(line: &[Move], mover: Colour) -> KoTest {
        KoTest { line: line.to_vec(), mover, proofs: Vec::new(), status: None }
    }

    pub(crate) fn advance(
        &mut self,
        search: &mut dyn LocalSearch,
        meter: &mut Meter,
    ) -> Option<KoStatus> {
        while self.status.is_none() {
            let ko_master =
                [Some(self.mover.opponent()), Some(self.mover), None][self.proofs.len()];
            let terms = Terms { ko_master, bars_seki: false };
            let proof = search.prove(&self.line, terms, meter)?;
            self.proofs.push((terms, proof));
            let has_won = proof.winner == self.mover;
            let winner = match self.proofs.len() {
                1 if has_won || !proof.hangs_on_ko => Some(proof.winner),
                2 if !has_won => Some(proof.winner),
                3 => None,
                _ => continue,
            };
            let (terms, proof) = self.success().unwrap_or((terms, proof));
            self.status = Some(KoStatus { winner, terms, proof });
        }
        self.status
    }

    /// The last reading that the mover won.
    pub(crate) fn success(&self) -> Option<(Terms, Proof)> {
        self.proofs.iter().rfind(|(_, proof)| proof.winner == self.mover).copied()
    }
}
