//! Making Go problems that have one right first move.

pub(crate) mod exercise;
mod words;

use parlour_core::{Budget, Error, Game, Meter, Options, Place, Result, Rng};
use parlour_kit::{Generator, Puzzle, check_level};

use super::enclosure::{Enclosure, grown};
use super::question::{Assumptions, Goal};
use super::sketch::{Style, sketch, skirmish};
use crate::{Colour, Go, PointSet, Rules, Setup, Size};
use exercise::Exercise;

const GOALS: [Goal; 4] = [Goal::Capture, Goal::Escape, Goal::Kill, Goal::Live];

/// The most nodes spent on one position, for each level. One that needs more is passed over.
const NODES_FOR_A_LEVEL: u64 = 6000;

/// The nodes spent on one problem when the budget limits neither nodes nor time.
const NODES_FOR_A_PUZZLE: u64 = 20_000_000;

/// A board with fewer lines has no open ground beyond a problem.
const FEWEST_LINES: u8 = 7;

/// The stones that may be added to a sketch to bring it into balance.
const ADJUSTMENTS: usize = 3;

/// Makes problems for Black: to capture, escape, kill or live.
///
/// Each is proved to have one right first move, and refutes the wrong ones that are most tempting.
///
/// ```
/// use parlour_core::{Budget, Rng};
/// use parlour_kit::Generator;
/// use parlour_go::{GoGenerator, Goal};
///
/// let mut generator = GoGenerator::new().with_goal(Goal::Kill);
/// let puzzle = generator.generate(Some(1), &mut Rng::new(7), &Budget::new())?;
/// assert_eq!(puzzle.map(|puzzle| puzzle.goal).as_deref(), Some("Black to kill"));
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GoGenerator {
    goal: Option<Goal>,
    size: Option<Size>,
    rules: Rules,
}

impl GoGenerator {
    /// A generator of all four kinds.
    pub fn new() -> GoGenerator {
        GoGenerator::default()
    }

    /// A generator with the options `goal` and `size` and those of the rules, where they are set.
    pub(crate) fn from_options(options: &Options) -> Result<GoGenerator> {
        let named = GOALS.map(|goal| Goal::NAMED[goal as usize]);
        if options.number("handicap", 0..=9)?.is_some_and(|stones: u8| stones > 0) {
            return Err(
                Error::new("a problem has no handicap").at(Place::Option("handicap".into()))
            );
        }
        Ok(GoGenerator {
            goal: options.choice("goal", &named)?,
            size: options.read("size", str::parse::<Size>)?,
            rules: Rules::new().with_options(options)?,
        })
    }

    /// Makes only problems with this goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> GoGenerator {
        GoGenerator { goal: Some(goal), ..self }
    }

    /// Sets problems on this board, of at least 7×7. By default life and death is on 13×13, and a
    /// chase on 9×9.
    #[must_use]
    pub fn with_size(self, size: Size) -> GoGenerator {
        GoGenerator { size: Some(size), ..self }
    }

    /// Sets problems under these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> GoGenerator {
        GoGenerator { rules, ..self }
    }
}

impl Generator for GoGenerator {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        let goal = self.goal.unwrap_or_else(|| GOALS[rng.index(GOALS.len())]);
        if !GOALS.contains(&goal) {
            return Err(Error::new(format!("problems to {goal} are not generated")));
        }
        check_level(level)?;
        let is_chase = matches!(goal, Goal::Capture | Goal::Escape);
        let size = self.size.unwrap_or(if is_chase { Size::NINE } else { Size::THIRTEEN });
        if size.width().min(size.height()) < FEWEST_LINES {
            let cause = format!("problems need a board of at least {FEWEST_LINES} lines each way");
            return Err(Error::new(cause).at(Place::Option("size".into())));
        }
        let board = &Go::new(size, self.rules);
        // On one thread, the problem follows from the seed.
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_PUZZLE).with_threads(1));
        while meter.tick() && meter.poll() {
            let scale = usize::from(level.unwrap_or_else(|| 1 + rng.below(4) as u8));
            let found = meter.slice(NODES_FOR_A_LEVEL * scale as u64, |meter| match is_chase {
                true => chase(board, goal, scale, level, rng, meter),
                false => life_and_death(board, goal, scale, level, rng, meter),
            });
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}

/// Sketches a group, and adds stones for the side that loses until the next move decides.
fn life_and_death(
    board: &Go,
    goal: Goal,
    scale: usize,
    level: Option<u8>,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Option<Puzzle> {
    let defender = goal.defender(Colour::Black);
    let style =
        Style { room: 3 + scale + rng.index(3), looseness: 0.15 * rng.fraction(), has_cuts: false };
    let (drawn, seeds) = sketch(board.size(), defender, style, rng)?;
    let mut game = set_on(board, &without_strays(&drawn, defender)?)?;
    for _ in 0..=ADJUSTMENTS {
        let enclosure = Enclosure::new(&game);
        let target = (seeds & game.stones(defender)).flood(game.stones(defender));
        let group = enclosure.shut_in(defender, target).filter(|_| looks_played(&game))?;
        let question = Assumptions { goal, target, region: enclosure.area(&group, 1) };
        let mut exercise = Exercise::new(&game, question, meter)?;
        let Some((loser, mv)) = exercise.imbalance(meter) else {
            return exercise.puzzle(level, meter);
        };
        game = game.with_turn(loser);
        game.play(mv?).ok()?;
        game = set_on(board, &game)?;
    }
    None
}

/// Plays a skirmish, and looks in it for a chain whose fate hangs on the next move.
fn chase(
    board: &Go,
    goal: Goal,
    scale: usize,
    level: Option<u8>,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Option<Puzzle> {
    let game = set_on(board, &skirmish(board.size(), 5 + 2 * scale + rng.index(6), rng)?)?;
    let liberties = match (goal, scale) {
        // A chain with three is slow to read, and seldom has only one long way out.
        (Goal::Escape, 4) => 1..=2,
        (Goal::Escape, _) | (_, 1) => 1..=3,
        _ => 2..=3,
    };
    let is_weak =
        |chain: &PointSet| liberties.contains(&(chain.neighbours() & game.empty_points()).len());
    let mut chains: Vec<_> =
        game.stones(goal.defender(Colour::Black)).components().filter(is_weak).collect();
    chains.sort_by_key(|chain| std::cmp::Reverse(chain.len()));
    chains.into_iter().take(2).find_map(|target| {
        let question = Assumptions { goal, target, region: game.size().points() };
        let mut exercise = Exercise::new(&game, question, meter)?;
        exercise.imbalance(meter).is_none().then(|| exercise.puzzle(level, meter))?
    })
}

/// The position without the attacker's stones that only pad its wall. A composer wastes none.
fn without_strays(game: &Go, defender: Colour) -> Option<Go> {
    let (size, attackers) = (game.size(), game.stones(defender.opponent()));
    let near = grown(grown(game.stones(defender), size.points()), size.points());
    let is_stray = |&stone: &crate::Point| {
        let friends = PointSet::from(stone).neighbours() & attackers;
        !near.contains(stone) && friends.len() == 1 && size.line(stone) > 2
    };
    attackers.iter().filter(is_stray).fold(game.to_setup(), Setup::without).build().ok()
}

/// The stones of `game` on the empty `board`: with Black to move, and no ko or prisoners.
fn set_on(board: &Go, game: &Go) -> Option<Go> {
    let with = |setup: Setup, colour| setup.with_stones(colour, game.stones(colour).iter());
    Colour::BOTH.into_iter().fold(board.to_setup(), with).build().ok()
}

/// Whether players might have left the stones so: hardly any in atari, and few in solid clumps.
fn looks_played(game: &Go) -> bool {
    let clumps = Colour::BOTH.map(|colour| {
        let stones = game.stones(colour);
        let is_clump = |point: &crate::Point| {
            [(1, 0), (0, 1), (1, 1)]
                .iter()
                .all(|&(right, up)| point.offset(right, up).is_some_and(|it| stones.contains(it)))
        };
        stones.iter().filter(is_clump).count()
    });
    game.in_atari().len() <= 1 && clumps == [0, 0]
}
