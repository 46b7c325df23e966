//! The desk as `page/link/engine.js` calls it. Bytes pass both ways through one buffer.
#![expect(unsafe_code, reason = "wasm exports need their names unmangled")]

use std::sync::{LazyLock, Mutex, OnceLock};
use std::time::Duration;

use parlour::{Budget, Context};

use crate::desk::Desk;
use crate::shelf::{MemoryShelf, lock};

/// A browser may refuse a page much more than this.
const MEMORY: usize = 128 << 20;

/// Browsers differ in speed, and only a search that reads the clock can be interrupted.
const TIME: Duration = Duration::from_millis(1500);

static DESK: OnceLock<Desk> = OnceLock::new();
/// The worker copies it from and to the browser's own storage.
static SHELF: LazyLock<MemoryShelf> = LazyLock::new(MemoryShelf::default);
static BUFFER: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Makes the desk, with the five games.
#[unsafe(no_mangle)]
extern "C" fn parlour_start(seed: u64) {
    let budget = Budget::new().with_memory(MEMORY).with_time(TIME);
    DESK.get_or_init(|| {
        Desk::new(parlour::games(), Context::default().with_seed(seed), budget, SHELF.clone())
    });
}

/// Sizes the buffer, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn parlour_buffer(length: usize) -> *mut u8 {
    let mut buffer = lock(&BUFFER);
    buffer.resize(length, 0);
    buffer.as_mut_ptr()
}

/// Replaces the shelf with the JSON object of texts in the buffer.
#[unsafe(no_mangle)]
extern "C" fn parlour_restock() {
    *SHELF.texts() = serde_json::from_slice(&lock(&BUFFER)).unwrap_or_default();
}

/// Answers the message in the buffer.
#[unsafe(no_mangle)]
extern "C" fn parlour_respond() -> usize {
    let message = std::mem::take(&mut *lock(&BUFFER));
    hand_over(DESK.get().map(|desk| desk.respond(&message)).unwrap_or_default())
}

/// Gives the shelf, as a JSON object of texts.
#[unsafe(no_mangle)]
extern "C" fn parlour_shelf() -> usize {
    hand_over(serde_json::json!(*SHELF.texts()).to_string())
}

/// The worker calls this from inside the clock, while a search runs.
#[unsafe(no_mangle)]
extern "C" fn parlour_interrupt() {
    DESK.get().into_iter().for_each(Desk::interrupt);
}

/// Leaves a text in the buffer, and gives its length.
fn hand_over(text: String) -> usize {
    let length = text.len();
    *lock(&BUFFER) = text.into_bytes();
    length
}
