//! Fitting a list of constants in rounds, with a file to resume from.

use std::path::PathBuf;

use parlour_core::{Error, Result, Rng};
use parlour_kit::fs;
use serde::{Deserialize, Serialize};

#[derive(clap::Args)]
pub(crate) struct Rounds {
    /// Holds the constants after each round. A run starts from zeros if it does not exist
    file: PathBuf,
    /// The rounds to make in all, those of earlier runs included
    #[arg(long, default_value_t = 8)]
    rounds: u64,
    /// The seed of the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Checkpoint {
    name: String,
    rounds: u64,
    constants: Vec<i32>,
}

impl Rounds {
    /// Applies `improve` once for each round still to make, and gives the last constants.
    pub(crate) fn run<const N: usize>(
        &self,
        name: &str,
        mut improve: impl FnMut([i32; N], &mut Rng) -> [i32; N],
    ) -> Result<[i32; N]> {
        let (done, mut constants) = self.open(name)?;
        for round in done..self.rounds {
            constants = improve(constants, &mut Rng::stream(self.seed, round));
            let checkpoint = Checkpoint {
                name: name.to_owned(),
                rounds: round + 1,
                constants: constants.into(),
            };
            fs::write(&self.file, ron::to_string(&checkpoint).map_err(Error::new)?)?;
            println!("round {}: {constants:?}", round + 1);
        }
        Ok(constants)
    }

    fn open<const N: usize>(&self, name: &str) -> Result<(u64, [i32; N])> {
        if !self.file.exists() {
            return Ok((0, [0; N]));
        }
        let placed = |error: Error| error.at(fs::place(&self.file));
        let found: Checkpoint = ron::de::from_bytes(&fs::read(&self.file)?)
            .map_err(|cause| placed(Error::new(cause)))?;
        match found.constants.try_into() {
            Ok(constants) if found.name == name => Ok((found.rounds, constants)),
            _ => Err(placed(Error::new(format!("this is not {N} constants of {name}")))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_run_ends_as_an_unbroken_one_does() {
        let folder = tempfile::tempdir().unwrap();
        let run = |file: &str, rounds, name: &str| {
            let file = folder.path().join(file);
            Rounds { file, rounds, seed: 1 }.run(name, |[sum], rng| [sum + rng.below(1000) as i32])
        };
        run("broken", 2, "sums").unwrap();
        assert_eq!(run("broken", 5, "sums").unwrap(), run("whole", 5, "sums").unwrap());
        let refusal = run("whole", 6, "products").unwrap_err().to_string();
        assert!(refusal.ends_with("this is not 1 constants of products"));
    }
}
