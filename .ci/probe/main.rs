//! Another machine's answers, and searches that only a clock can stop. A panic fails the run.

#[path = "../../examples/same_everywhere.rs"]
#[expect(dead_code, reason = "the example has a `main` of its own")]
mod same_everywhere;

use std::time::Duration;

use parlour::{Budget, Context, Meter, Options, Verdict};

const LIMIT: Duration = Duration::from_millis(50);

fn main() {
    assert_eq!(same_everywhere::answers().unwrap(), env!("ANSWERS"));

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
