//! Building the tables' files, one material at a time, so that a run can be stopped and resumed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parlour_core::{Error, Meter, Result};
use parlour_kit::{Cache, TableOrder};

use super::database::{Database, FEWEST_PIECES, note_built};
use super::file::{self, TableFile};
use super::lanes::Results;
use super::material::Material;
use super::solved::Solved;
use super::subgame::Subgame;
use super::verify::{Fault, verify};

/// For reading what an earlier run built, and for a file and a level of placements on their way.
const READER_BYTES: usize = 16_000_000;
const SPARE_BYTES: usize = 24_000_000;

/// Builds the files that are missing or damaged, and gives the bytes of them all.
///
/// Every result is checked against its successors before it is written, and read back after.
pub(crate) fn build(cache: &Arc<dyn Cache>, order: &TableOrder<'_>) -> Result<u64> {
    let plan = Plan::new(&**cache, order.pieces);
    let needed = plan.peak_bytes();
    if needed > order.budget.memory() {
        let more = (needed - order.budget.memory()).div_ceil(1_000_000);
        let pieces = order.pieces;
        return Err(Error::new(format!(
            "building the tables of {pieces} pieces needs {more} MB more memory"
        )));
    }
    let files = Database::new(cache.clone(), order.pieces, READER_BYTES);
    let mut solved = Solved { tables: (0..Material::IDS).map(|_| None).collect(), files };
    let mut meter = Meter::new(&order.budget.clone().with_nodes(u64::MAX));
    let passes = |step: &Step| (1 + u64::from(step.is_new)) * step.material.words() as u64;
    let (done, total) = (AtomicU64::new(0), plan.steps.iter().map(passes).sum());
    let progress = |words: usize| {
        (order.progress)(done.fetch_add(words as u64, Relaxed) + words as u64, total)
    };
    for (number, &Step { material, is_new }) in plan.steps.iter().enumerate() {
        note_whole(&**cache, material.pieces() - 1)?;
        let room = order.budget.memory() - plan.held_bytes(number) - READER_BYTES - SPARE_BYTES;
        let threads = order.budget.threads();
        let finished = done.load(Relaxed) + material.words() as u64;
        let longest =
            solved.solve(material, threads.min(room / Subgame::bytes(material)), &meter, &progress);
        let longest = longest.ok_or_else(|| stopped(&mut meter))?;
        // Placements whose men would share a square were never visited.
        progress((finished - done.load(Relaxed)) as usize);
        if is_new {
            verify(&solved, material, threads, &meter, &progress).map_err(|fault| match fault {
                Fault::Stopped => stopped(&mut meter),
                Fault::Wrong(board) => {
                    Error::new(format!("the result of {board} does not follow from its successors"))
                }
            })?;
        }
        if is_new && material.pieces() >= FEWEST_PIECES {
            let table = solved.tables[material.id()].as_deref().unwrap_or_default();
            let bytes = file::write(material, table, longest, threads, &meter);
            cache.store(&file::name(material), &bytes.ok_or_else(|| stopped(&mut meter))?);
            let file = TableFile::open(material, &**cache);
            file.filter(|file| file.holds(table, threads)).ok_or_else(unwritable)?;
        }
        for earlier in &plan.steps[..=number] {
            if !plan.is_held(earlier.material, number + 1) {
                solved.tables[earlier.material.id()] = None;
            }
        }
    }
    note_whole(&**cache, order.pieces as usize)?;
    let stored = (FEWEST_PIECES..=order.pieces as usize).flat_map(Material::all_with);
    stored.map(|it| Ok(TableFile::open(it, &**cache).ok_or_else(unwritable)?.bytes())).sum()
}

fn note_whole(cache: &dyn Cache, pieces: usize) -> Result<()> {
    let is_noted = pieces < FEWEST_PIECES || note_built(cache, pieces as u32);
    is_noted.then_some(()).ok_or_else(unwritable)
}

pub(crate) fn unwritable() -> Error {
    Error::new("the tables cannot be written to the cache, or read back from it")
}

pub(crate) fn stopped(meter: &mut Meter) -> Error {
    if meter.poll() {
        return unwritable();
    }
    Error::new("stopped before the tables were complete; the next run goes on from there")
}

#[derive(Clone, Copy)]
struct Step {
    material: Material,
    /// Whether no sound file shows that it has been verified.
    is_new: bool,
}

/// The tables to solve, in order.
struct Plan {
    steps: Vec<Step>,
}

impl Plan {
    /// Smaller tables are solved again even if they have a file: that is quicker than probing it.
    fn new(cache: &dyn Cache, pieces: u32) -> Plan {
        let step = |material: Material| {
            let is_new = !TableFile::open(material, cache).is_some_and(|it| it.is_sound());
            Step { material, is_new }
        };
        let all = (2..=pieces as usize).flat_map(Material::all_with);
        let mut steps: Vec<_> = all.map(step).collect();
        let is_missing = |step: &Step| step.is_new && step.material.pieces() >= FEWEST_PIECES;
        let last = steps.iter().rfind(|step| is_missing(step));
        let most = last.map_or(0, |step| step.material.pieces());
        steps.retain(|step| is_missing(step) || step.material.pieces() < most);
        Plan { steps }
    }

    /// Whether a table is needed by this step or a later one.
    fn is_held(&self, table: Material, step: usize) -> bool {
        let needs = |later: Material| {
            later == table || later.pieces() > table.pieces() || later.crowns_into(table)
        };
        self.steps[step..].iter().any(|step| needs(step.material))
    }

    /// The tables that are in memory during a step.
    fn held_bytes(&self, step: usize) -> usize {
        let held = self.steps[..=step].iter().filter(|it| self.is_held(it.material, step));
        held.map(|it| it.material.words() * size_of::<Results>()).sum()
    }

    fn peak_bytes(&self) -> usize {
        let during = |step: usize| {
            self.held_bytes(step)
                + Subgame::bytes(self.steps[step].material)
                + READER_BYTES
                + SPARE_BYTES
        };
        (0..self.steps.len()).map(during).max().unwrap_or(0)
    }
}
