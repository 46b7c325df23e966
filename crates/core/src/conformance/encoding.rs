//! The laws of [`Encode`].

use std::collections::HashSet;

use super::{LONGEST_GAME, broken, law, same, sample, walk};
use crate::encode::{Spaces, Symmetry};
use crate::{Encode, Place, Result, Rng};

/// How many random actions are drawn at the start for each legal one. A fair draw then misses one
/// of a thousand less than once in 10¹⁰ runs.
const DRAWS_PER_ACTION: usize = 30;

/// Tests the methods of [`Encode`] against each other, and each [`symmetry`] that leaves the start
/// as it is.
///
/// # Errors
/// The first law broken, and the moves that lead there.
pub fn encoding<G: Encode>(start: &G, games: u32) -> Result<()> {
    let spaces = start.spaces();
    walk(start, games, |game, _, rng| {
        same(&game.spaces(), &spaces, "no move changes the spaces")?;
        action_laws(game, rng)?;
        observation_laws(game, rng)
    })?;
    let (count, mut rng) = (start.count_moves(), Rng::new(0));
    let drawn = (0..DRAWS_PER_ACTION * count).map(|_| start.random_action(&mut rng));
    let drawn = drawn.collect::<HashSet<_>>().len();
    same(&drawn, &count, "a random action can be any legal one")?;

    let symmetries = start.symmetries();
    group_laws(&symmetries, spaces)?;
    let seen = observation(start);
    for (index, turn) in symmetries.iter().enumerate() {
        if turn.observation(&seen) == seen && !G::HIDES {
            let place = Place::Part(format!("symmetry {index}"));
            symmetry(start, start, turn, games).map_err(|error| error.at(place))?;
        }
    }
    Ok(())
}

/// Tests that `image` is `start` under a symmetry, and stays so when they are played alike.
///
/// # Errors
/// The first law broken, and the moves that lead there.
pub fn symmetry<G: Encode>(start: &G, image: &G, symmetry: &Symmetry, games: u32) -> Result<()> {
    for seed in 0..games {
        let mut rng = Rng::new(seed.into());
        let (mut game, mut image, mut played) = (start.clone(), image.clone(), Vec::new());
        for _ in 0..=LONGEST_GAME {
            image_laws(&game, &image, symmetry)
                .map_err(|error| error.at(Place::Part(format!("after {played:?}"))))?;
            let Some(&mirrored) = rng.choose(&image.moves()) else {
                break;
            };
            let original = game.move_of(symmetry.actions[image.action_of(mirrored)]);
            let original = original.ok_or_else(|| broken("move_of agrees with the mask"))?;
            game.play_unchecked(original);
            image.play_unchecked(mirrored);
            played.push(original);
        }
    }
    Ok(())
}

fn action_laws<G: Encode>(game: &G, rng: &mut Rng) -> Result<()> {
    let (moves, count) = (game.moves(), game.spaces().actions);
    let mut listed = vec![None; count];
    for &mv in &moves {
        let action = game.action_of(mv);
        law(action < count, "an action is below the number of actions")?;
        law(listed[action].replace(mv).is_none(), "no two moves share an action")?;
    }
    let flags = listed.iter().map(Option::is_some);
    law(mask(game).into_iter().eq(flags), "the mask holds exactly the legal actions")?;
    let legal = sample(&moves, rng).into_iter().map(|mv| game.action_of(mv));
    let others = [0, rng.index(count), count.saturating_sub(1), count];
    for action in legal.chain(others).chain([1 << 16, usize::MAX]) {
        same(
            &game.move_of(action),
            &listed.get(action).copied().flatten(),
            "move_of gives an action's legal move",
        )?;
    }
    let is_listed = |action| listed.get(action).is_some_and(Option::<G::Move>::is_some);
    law(game.random_action(rng).map_or(moves.is_empty(), is_listed), "a random action is legal")
}

fn observation_laws<G: Encode>(game: &G, rng: &mut Rng) -> Result<()> {
    let cells = observation(game);
    law(
        cells.iter().all(|cell| (-1.0..=1.0).contains(cell)),
        "every cell is written, from -1 to 1",
    )?;
    law(observation(&G::sample(&game.view(), rng)) == cells, "an observation shows nothing hidden")
}

fn group_laws(symmetries: &[Symmetry], spaces: Spaces) -> Result<()> {
    let identity = Symmetry::identity(spaces);
    law(symmetries.first() == Some(&identity), "the first symmetry is the identity")?;
    for mut sorted in symmetries.iter().cloned() {
        sorted.cells.sort_unstable();
        sorted.actions.sort_unstable();
        law(sorted == identity, "a symmetry holds each cell and action once")?;
    }
    Ok(())
}

fn image_laws<G: Encode>(game: &G, image: &G, symmetry: &Symmetry) -> Result<()> {
    same(&image.status(), &game.status(), "an image has the same status")?;
    law(
        observation(image) == symmetry.observation(&observation(game)),
        "a symmetry gives the image's observation",
    )?;
    law(mask(image) == symmetry.policy(&mask(game)), "a symmetry gives the image's mask")
}

/// A cell that is left unwritten stays not a number.
fn observation<G: Encode>(game: &G) -> Vec<f32> {
    let mut cells = vec![f32::NAN; game.spaces().cells()];
    G::write_observation(&game.view(), &mut cells);
    cells
}

/// A flag that is left unwritten stays set.
fn mask<G: Encode>(game: &G) -> Vec<bool> {
    let mut mask = vec![true; game.spaces().actions];
    game.write_mask(&mut mask);
    mask
}
