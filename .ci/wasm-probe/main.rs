//! Searches that only a clock can stop. A panic is a trap, which fails the run.

use std::time::Duration;

use parlour::{Budget, Context, Meter, Options, Verdict};

const LIMIT: Duration = Duration::from_millis(50);

fn main() {
    let (games, context) = (parlour::games(), Context::default());
    let budget = Budget::new().with_time(LIMIT);
    for game in games.iter() {
        let mut session = game.start(&Options::new(), 1).unwrap();
        let mut best = game.player("best", &context).unwrap();
        let advice = best.advise(&*session, &budget).unwrap().unwrap();
        session.play(&advice.mv).unwrap();
    }

    // Nobody has solved Bounce on 8×8.
    let bounce = games.get("bounce").unwrap();
    let start = bounce.start(&Options::new(), 0).unwrap();
    let mut clock = Meter::new(&budget);
    let solution = bounce
        .solver(&context)
        .unwrap()
        .solve(&*start, &budget)
        .unwrap();
    assert!(solution.verdict == Verdict::Unknown && solution.nodes > 0 && !clock.poll());
}
