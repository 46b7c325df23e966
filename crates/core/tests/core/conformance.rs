use parlour_core::{Result, conformance};

use crate::nim::*;

fn complaint<const FLAW: u8>() -> Result<()> {
    let start = nim::<FLAW>(10);
    conformance::rules(&start, 20)?;
    conformance::notation(&start, 20)?;
    conformance::views(&start, 20)
}

#[test]
fn a_sound_game_passes() {
    assert!(complaint::<0>().is_ok());
}

#[test]
fn each_flaw_is_named() {
    for (found, law) in [
        (complaint::<MISCOUNTS>(), "count_moves counts"),
        (complaint::<CHECKS_LOOSELY>(), "check allows exactly"),
        (complaint::<FORGETS_SIDE>(), "text round-trips"),
        (complaint::<KEEPS_MOVE>(), "with_move restores"),
        (complaint::<GUESSES_SEQUENCES>(), "count_sequences counts"),
        (complaint::<TALLIES_ONE_GAME>(), "a game for each number"),
    ] {
        let message = found.unwrap_err().to_string();
        assert!(message.contains(law), "{message}");
    }
}
