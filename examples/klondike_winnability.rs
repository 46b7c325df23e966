//! Estimates how many Klondike deals can be won with every card seen.
//!
//! ```text
//! cargo run --release --example klondike_winnability -- [DRAW] [DEALS] [FIRST_SEED]
//! ```

use parlour::klondike::{Draw, Klondike, KlondikeSolver, Rules};
use parlour::{Budget, Solver, Verdict, wilson_interval};

const USAGE: &str = "usage: klondike_winnability [DRAW, 1 or 3] [DEALS] [FIRST_SEED]";

fn main() -> Result<(), &'static str> {
    let mut numbers = std::env::args().skip(1).map(|word| word.parse::<u64>().map_err(|_| USAGE));
    let mut next_or = |default| numbers.next().unwrap_or(Ok(default));
    // Blake and Gent's figures, from their solver Solvitaire.
    let (draw, published, margin) = match next_or(1)? {
        1 => (Draw::One, 90.480, 0.116),
        3 => (Draw::Three, 81.945, 0.084),
        _ => return Err(USAGE),
    };
    let (deals, first) = (next_or(2000)?, next_or(0)?);
    let seeds = first..first.checked_add(deals).filter(|_| deals > 0).ok_or(USAGE)?;

    let (mut solver, budget) = (KlondikeSolver::new(), Budget::new());
    let (mut wins, mut losses, mut unknown) = (0_u64, 0_u64, 0_u64);
    for seed in seeds.clone() {
        let game = Klondike::from_seed(seed, Rules::new().with_draw(draw));
        match solver.solve(&game, &budget).verdict {
            Verdict::Win => wins += 1,
            Verdict::Loss => losses += 1,
            Verdict::Draw | Verdict::Unknown => unknown += 1,
        }
    }

    // An unknown deal counts as lost for the low end of the interval, and as won for the high.
    let share = |count: u64| count as f64 / deals as f64;
    let low = 100.0 * wilson_interval(share(wins), deals).0;
    let high = 100.0 * wilson_interval(share(wins + unknown), deals).1;
    let agrees = low <= published + margin && published - margin <= high;
    println!("Draw {}, seeds {seeds:?}: {wins} won, {losses} lost, {unknown} unknown", draw as u8);
    println!(
        "Proved winnable: {:.3}% (95% interval: {low:.3}% to {high:.3}%)",
        100.0 * share(wins)
    );
    let relation = if agrees { "overlaps" } else { "does not overlap" };
    println!("That {relation} the published {published:.3} ± {margin}%.");
    Ok(())
}
