//! One table as a file.
//!
//! ```text
//! file    header, then pages
//! header  the file's name and a line end; the longest distance to a conversion; the odds of each
//!         context; where each page ends; a CRC-32
//! page    the length of each of its blocks, as bytes to add up until one is not 255; the blocks; a CRC-32
//! ```
//!
//! Numbers are little-endian. A page's CRC starts from its number, so none can stand in for another.

use std::io::{Read, Seek, SeekFrom};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parlour_core::{Meter, locked, map_on_threads};
use parlour_kit::{Cache, Cached};

use super::blocks::{BLOCK_WORDS, Block, CONTEXTS, code, stored_lanes};
use super::coder::{Counter, Decoder, Encoder, Odds};
use super::lanes::Results;
use super::material::Material;

const PAGE_BLOCKS: usize = 32;

/// The odds are counted on one block in this many, in a table that has enough.
const SAMPLING: usize = 5;
const FEWEST_SAMPLES: usize = 500;

/// The number changes with the layout, the index or the contexts.
pub(super) fn name(material: Material) -> String {
    format!("checkers-wdl-1-{material}")
}

fn blocks(material: Material) -> usize {
    material.stored_words().div_ceil(BLOCK_WORDS)
}

fn pages(material: Material) -> usize {
    blocks(material).div_ceil(PAGE_BLOCKS)
}

fn checksum(seed: usize, bytes: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

fn checked(seed: usize, bytes: &[u8]) -> Option<&[u8]> {
    let (bytes, stated) = bytes.split_last_chunk()?;
    (checksum(seed, bytes) == *stated).then_some(bytes)
}

fn block_of(table: &[AtomicU64], number: usize) -> Block {
    let mut words = table[number * BLOCK_WORDS..].iter();
    [(); BLOCK_WORDS].map(|()| Results(words.next().map_or(0, |word| word.load(Relaxed))))
}

/// The file of a solved table, unless the meter runs out.
pub(super) fn write(
    material: Material,
    table: &[AtomicU64],
    longest: u32,
    threads: usize,
    meter: &Meter,
) -> Option<Vec<u8>> {
    let mut counter = Counter(vec![[0; 2]; CONTEXTS]);
    for number in
        (0..blocks(material)).step_by((blocks(material) / FEWEST_SAMPLES).clamp(1, SAMPLING))
    {
        code(&mut counter, material, number, &mut block_of(table, number));
    }
    let odds = counter.odds();
    let page = |page: usize| {
        let (mut bytes, mut coded) = (Vec::new(), Vec::new());
        for number in page * PAGE_BLOCKS..(page + 1) * PAGE_BLOCKS {
            let mut encoder = Encoder::new(&odds);
            if number < blocks(material) {
                code(&mut encoder, material, number, &mut block_of(table, number));
            }
            let block = encoder.finish();
            bytes.extend(
                std::iter::repeat_n(u8::MAX, block.len() / 255).chain([(block.len() % 255) as u8]),
            );
            coded.extend(block);
        }
        bytes.append(&mut coded);
        bytes.extend(checksum(page, &bytes));
        meter.clone().poll().then_some(bytes)
    };
    let pages = map_on_threads(pages(material), threads, page);
    let pages: Vec<_> = pages.into_iter().collect::<Option<_>>()?;
    let mut file = [name(material).as_bytes(), &[b'\n', longest.min(255) as u8], &odds].concat();
    let mut end = 0;
    for page in &pages {
        end += page.len() as u32;
        file.extend(end.to_le_bytes());
    }
    file.extend(checksum(0, &file));
    file.extend(pages.into_iter().flatten());
    Some(file)
}

/// A file whose header is sound. Each page is checked as it is read.
pub(super) struct TableFile {
    material: Material,
    file: Mutex<Box<dyn Cached>>,
    /// The most plies that any result needs before a capture or a man's move.
    pub(super) longest: u32,
    odds: Odds,
    /// Where each page starts, and where the last ends.
    bounds: Vec<u32>,
}

impl TableFile {
    pub(super) fn open(material: Material, cache: &dyn Cache) -> Option<TableFile> {
        let name = name(material);
        let mut file = cache.open(&name)?;
        let mut header = vec![0; name.len() + 2 + CONTEXTS + 4 * pages(material) + 4];
        file.read_exact(&mut header).ok()?;
        let [b'\n', longest, rest @ ..] = checked(0, &header)?.strip_prefix(name.as_bytes())?
        else {
            return None;
        };
        let (odds, ends) = rest.split_at(CONTEXTS);
        let ends = ends.as_chunks().0.iter().map(|&end| u32::from_le_bytes(end));
        let bounds: Vec<_> = [0]
            .into_iter()
            .chain(ends)
            .map(|end| end.saturating_add(header.len() as u32))
            .collect();
        let length = file.seek(SeekFrom::End(0)).ok()?;
        let fits = bounds.is_sorted() && bounds.last().is_some_and(|&end| u64::from(end) == length);
        fits.then(|| TableFile {
            material,
            file: Mutex::new(file),
            longest: (*longest).into(),
            odds: odds.to_vec(),
            bounds,
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bounds.last().copied().unwrap_or_default().into()
    }

    fn page(&self, page: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; (self.bounds[page + 1] - self.bounds[page]) as usize];
        {
            let mut file = locked(&self.file);
            file.seek(SeekFrom::Start(self.bounds[page].into())).ok()?;
            file.read_exact(&mut bytes).ok()?;
        }
        bytes.truncate(checked(page, &bytes)?.len());
        Some(bytes)
    }

    /// Decodes a block, unless its page is damaged.
    pub(super) fn read(&self, number: usize, block: &mut Block) -> Option<()> {
        let page = self.page(number / PAGE_BLOCKS)?;
        let (mut rest, mut ends) = (&page[..], [0; PAGE_BLOCKS + 1]);
        for index in 0..PAGE_BLOCKS {
            let full = rest.iter().position(|&byte| byte != u8::MAX)?;
            ends[index + 1] = ends[index] + 255 * full + usize::from(rest[full]);
            rest = &rest[full + 1..];
        }
        let bytes = rest.get(ends[number % PAGE_BLOCKS]..ends[number % PAGE_BLOCKS + 1])?;
        code(&mut Decoder::new(&self.odds, bytes), self.material, number, block);
        Some(())
    }

    /// Whether every page has its checksum.
    pub(super) fn is_sound(&self) -> bool {
        (0..pages(self.material)).all(|page| self.page(page).is_some())
    }

    /// Whether it decodes to the results of a table.
    pub(super) fn holds(&self, table: &[AtomicU64], threads: usize) -> bool {
        let material = self.material;
        let is_right = |number: usize| {
            let mut read = [Results::default(); BLOCK_WORDS];
            self.read(number, &mut read)?;
            let first = number * BLOCK_WORDS;
            let words = material.words_from(first).take(material.stored_words() - first);
            let mut words = words.zip(read.iter().zip(block_of(table, number)));
            Some(words.all(|(pieces, (read, solved))| {
                let lanes = pieces.board().map_or(0, |rest| stored_lanes(material, &pieces, &rest));
                read.differences(solved) & lanes == 0
            }))
        };
        let all_right = |thread| {
            (thread..blocks(material)).step_by(threads).all(|it| is_right(it) == Some(true))
        };
        map_on_threads(threads, threads, all_right).into_iter().all(|is_right| is_right)
    }
}
