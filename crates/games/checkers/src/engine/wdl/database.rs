//! Probing the tables' files, through a cache of decoded blocks.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use parlour_core::{locked, mix};
use parlour_kit::Cache;

use super::blocks::{BLOCK_WORDS, Block};
use super::exits::{Source, successors};
use super::file::TableFile;
use super::lanes::Results;
use super::material::{MOST_PIECES, Material, Placement};
use crate::rules::board::Board;

/// Holds the most pieces for which every table has been built.
const INDEX: &str = "checkers-wdl-1";

/// The fewest pieces that have a file. The tables of distances hold the rest.
pub(crate) const FEWEST_PIECES: usize = 5;

/// The most pieces for which a cache has had all its tables built.
pub(crate) fn built_pieces(cache: &dyn Cache) -> Option<u32> {
    let pieces: u32 = String::from_utf8(cache.load(INDEX)?).ok()?.trim().parse().ok()?;
    (FEWEST_PIECES..=MOST_PIECES).contains(&(pieces as usize)).then_some(pieces)
}

/// Notes that the tables of up to this many pieces are whole, and tells whether the note was kept.
pub(super) fn note_built(cache: &dyn Cache, pieces: u32) -> bool {
    if built_pieces(cache) < Some(pieces) {
        cache.store(INDEX, format!("{pieces}\n").as_bytes());
    }
    built_pieces(cache) >= Some(pieces)
}

/// A block, by the id of its material and its number.
type Slot = Mutex<Option<((usize, usize), Box<Block>)>>;

/// The files in a cache, and the blocks that were last decoded. Threads share it. A file is
/// opened when it is first needed, and one that is missing or damaged gives no answer.
pub(crate) struct Database {
    cache: Arc<dyn Cache>,
    pieces: AtomicU32,
    /// By the id of the material.
    files: Vec<OnceLock<Option<Box<TableFile>>>>,
    slots: Vec<Slot>,
}

impl Database {
    /// The memory that the files' headers take, when all are open.
    const HEADER_BYTES: usize = 2_000_000;
    const SLOT_BYTES: usize = size_of::<Slot>() + size_of::<Block>();

    /// The least memory that is of any use.
    pub(crate) const FEWEST_BYTES: usize = Database::HEADER_BYTES + 64 * Database::SLOT_BYTES;

    pub(crate) fn new(cache: Arc<dyn Cache>, pieces: u32, memory: usize) -> Database {
        let slots = memory.saturating_sub(Database::HEADER_BYTES) / Database::SLOT_BYTES;
        Database {
            cache,
            pieces: AtomicU32::new(pieces),
            files: (0..Material::IDS).map(|_| OnceLock::new()).collect(),
            slots: (0..slots.max(1)).map(|_| Slot::default()).collect(),
        }
    }

    /// Takes in tables that have been built since it was opened.
    pub(crate) fn widen(&self, pieces: u32) {
        self.pieces.fetch_max(pieces, Relaxed);
    }

    fn file(&self, material: Material) -> Option<&TableFile> {
        let open = || TableFile::open(material, &*self.cache).map(Box::new);
        self.files[material.id()].get_or_init(open).as_deref()
    }

    /// Whether a position has the pieces for a file.
    #[inline(always)]
    pub(crate) fn covers(&self, board: &Board) -> bool {
        (FEWEST_PIECES as u32..=self.pieces.load(Relaxed)).contains(&board.occupied().count_ones())
            && board.own.pieces != 0
            && board.enemy.pieces != 0
    }

    /// The most plies that a result with these pieces needs before a capture or a man's move.
    pub(crate) fn longest(&self, board: &Board) -> Option<u32> {
        let material = Placement::of(board).as_stored().material();
        Some(self.covers(board).then(|| self.file(material))??.longest)
    }

    /// The most memory that it can come to take.
    pub(crate) fn bytes(&self) -> usize {
        Database::HEADER_BYTES + self.slots.len() * Database::SLOT_BYTES
    }

    /// The result of a position that the database covers and that has no capture to make.
    pub(crate) fn stored(&self, board: &Board) -> Option<Results> {
        let at = Placement::of(board).as_stored().location();
        let key = (at.material.id(), at.word / BLOCK_WORDS);
        // The blocks of one table take slots in turn, so neighbours never displace each other.
        let slot =
            &self.slots[(mix(key.0 as u64) as u32 as usize).wrapping_add(key.1) % self.slots.len()];
        let mut slot = locked(slot);
        if slot.as_ref().is_none_or(|(held, _)| *held != key) {
            let file = self.file(at.material)?;
            let empty = || Box::new([Results::default(); BLOCK_WORDS]);
            let mut block = slot.take().map_or_else(empty, |(_, block)| block);
            file.read(key.1, &mut block)?;
            *slot = Some((key, block));
        }
        Some(slot.as_ref()?.1[at.word % BLOCK_WORDS].at(at.lane))
    }

    /// The result of any position that it covers. `smaller` has those that captures lead to.
    pub(crate) fn result(&self, board: &Board, smaller: &dyn Source) -> Option<Results> {
        if board.can_jump() {
            Some(successors(board, smaller)?.one_ply_earlier(1))
        } else {
            self.stored(board)
        }
    }
}
