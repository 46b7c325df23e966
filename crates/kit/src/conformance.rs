//! The laws of [`Present`], tested along random games.

use parlour_core::conformance::{same, sample, walk};
use parlour_core::{Error, Observe, Options, Outcome, Result, Status};

use crate::{Present, Scene};

/// Tests that what a person is shown can be typed back, and gives away nothing hidden.
///
/// # Errors
/// The first law broken, and the moves that lead there.
pub fn presentation<G: Present + Observe>(start: &G, games: u32) -> Result<()> {
    let options = Options::new();
    walk(start, games, |game, played, rng| {
        let scene = Scene::new(start, played);
        let sampled = G::sample(&game.view(), rng);
        same(
            &sampled.diagram(&scene),
            &game.diagram(&scene),
            "a picture shows only the view",
        )?;
        for mv in sample(&game.moves(), rng) {
            let read = game.read_move(&game.show_move(mv, &options), &options)?;
            same(&read, &mv, "a move as shown can be typed")?;
        }
        let Some(finish) = game.obvious_finish() else {
            return Ok(());
        };
        let mut end = game.clone();
        finish
            .into_iter()
            .try_for_each(|mv| end.play(mv))
            .map_err(Error::new)?;
        same(
            &end.status(),
            &Status::Over(Outcome::Won(game.side())),
            "an obvious finish wins",
        )
    })
}
