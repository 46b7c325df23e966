use std::fmt::Error;
use std::ops::ControlFlow;

use parlour_core::{Budget, Game, Observe, Outcome, Player, Rng, Side, Status, Verdict};
use parlour_search::MonteCarlo;

use crate::graph::Graph;

/// Pick the door that hides the prize. It is twice as often behind door 2 as behind each other.
#[derive(Clone)]
struct Doors {
    prize: u32,
    picked: Option<u32>,
}

impl Game for Doors {
    type Move = u32;
    type Illegal = Error;
    const SIDES: &'static [&'static str] = &["player"];

    fn status(&self) -> Status {
        match self.picked {
            None => Status::Turn(Side::First),
            Some(door) if door == self.prize => Status::Over(Outcome::Won(Side::First)),
            Some(_) => Status::Over(Outcome::Lost),
        }
    }
    fn visit_moves<B>(&self, visit: impl FnMut(u32) -> ControlFlow<B>) -> ControlFlow<B> {
        (0..3).filter(|_| self.picked.is_none()).try_for_each(visit)
    }
    fn check(&self, door: u32) -> Result<(), Error> {
        (door < 3 && self.picked.is_none()).then_some(()).ok_or(Error)
    }
    fn play_unchecked(&mut self, door: u32) {
        self.picked = Some(door);
    }
    fn key(&self) -> u64 {
        u64::from(self.prize * 4 + self.picked.unwrap_or(3))
    }
}

impl Observe for Doors {
    type View = Option<u32>;

    fn view(&self) -> Option<u32> {
        self.picked
    }
    fn sample(&picked: &Option<u32>, rng: &mut Rng) -> Doors {
        Doors { prize: rng.below(4).min(2), picked }
    }
}

#[test]
fn plays_the_odds_when_something_is_hidden() {
    for threads in [1, 2] {
        let budget = Budget::new().with_nodes(5000).with_threads(threads);
        let view = Doors { prize: 0, picked: None }.view();
        let advice = Player::<Doors>::choose(&mut MonteCarlo::new(3), &view, &budget);
        assert_eq!(advice.unwrap().mv, 2);
    }
}

#[test]
fn keeps_the_win_in_small_games() {
    let games = (0..150).map(|seed| Graph::random(seed, 16, 2, false));
    for game in games.filter(|game| game.verdict(game.side()) == Verdict::Win) {
        let budget = Budget::new().with_nodes(30_000);
        let mv = Player::<Graph>::choose(&mut MonteCarlo::new(0), &game, &budget).unwrap().mv;
        assert_eq!(game.after(&[mv]).verdict(game.side()), Verdict::Win);
    }
}
