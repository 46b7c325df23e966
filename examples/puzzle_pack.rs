//! Generates a graded pack, verifies it, and writes it with a printable sheet.
//!
//! `cargo run --release --example puzzle_pack -- [GAME] [PUZZLES A LEVEL]`

use parlour::{Budget, Context, Error, Pack, Result, fs};

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().unwrap_or_else(|| "solitaire-chess".to_owned());
    let count = arguments.next().map_or(Ok(3), |count| count.parse()).map_err(Error::new)?;

    let games = parlour::games();
    let (game, context, budget) = (games.get(&name)?, Context::default(), Budget::new());
    let mut pack = Pack::new(format!("{}, from easy to hard", game.title()), Vec::new());
    for level in 1..=4 {
        for puzzle in game.generate(Some(level), &context, &budget)?.take(count) {
            let puzzle = puzzle?;
            if let Some(finding) = game.verify(&puzzle, &context, &budget)?.first() {
                return Err(Error::new(format!("{}: {finding}", puzzle.position)));
            }
            pack.puzzles.push(puzzle);
        }
    }

    for file in [format!("{name}-pack.ron"), format!("{name}-sheet.svg")] {
        fs::write(&file, games.write_puzzles(&file, &pack)?.text)?;
        println!("Wrote {} puzzles to {file}", pack.puzzles.len());
    }
    Ok(())
}
