//! Winnable deals as graded puzzles.

use parlour_core::{
    Budget, Error, Game, Meter, Notation, Observe, Options, Place, Player, Result, Rng, Solution,
    Solver, Verdict,
};
use parlour_kit::{Generator, Line, Puzzle, check_level};

use crate::engine::solve::abridge;
use crate::engine::themes::explanation;
use crate::engine::useful::useful_moves;
use crate::{Klondike, KlondikeSolver, Move, Rules, SimplePlayer};

/// The casual games that a deal is graded by.
const TRIES: usize = 32;

/// A position that takes more than this to decide is passed over.
const SOLVER_NODES: u64 = 5000;

/// The most nodes spent on one puzzle when the budget limits neither nodes nor time. Under strict
/// rules, casual play may win no deal often enough for the easy levels.
const NODES_FOR_A_PUZZLE: u64 = 10_000_000;

const TIPS: [&str; 4] = [
    "Turn up face-down cards whenever you can, and send aces and twos up at once.",
    "When two moves would turn up a card, start with the pile that has more face down.",
    "Look through the stock before you commit, and lay a card from it only when it helps to \
     turn one up.",
    "Be ready to pass up a natural move, and to start again with what you have learnt.",
];

/// Makes deals that the solver has won.
///
/// A deal is graded by how many of 32 casual games win it, each of which picks at random among
/// the moves that make progress: 24 or more is level 1, 8 or more level 2, 1 or more level 3, and
/// none level 4. If [`SimplePlayer`] loses the deal, a wrong line shows the move that does it.
///
/// ```
/// use parlour_core::Budget;
/// use parlour_kit::generate;
/// use parlour_klondike::{Klondike, KlondikeGenerator};
///
/// let generator = KlondikeGenerator::new();
/// for puzzle in generate::<Klondike>(generator, Some(3), 7, Budget::new()).take(5) {
///     assert_eq!(puzzle?.level, 3);
/// }
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct KlondikeGenerator {
    rules: Rules,
    solver: KlondikeSolver,
}

impl KlondikeGenerator {
    /// A generator of deals under the default rules.
    pub fn new() -> KlondikeGenerator {
        KlondikeGenerator::default()
    }

    /// Makes deals to be played under these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> KlondikeGenerator {
        KlondikeGenerator { rules, ..self }
    }

    pub(crate) fn from_options(options: &Options) -> Result<KlondikeGenerator> {
        if options.get("pysol").is_some() {
            let refusal = Error::new("a number names one deal, and puzzles are dealt at random");
            return Err(refusal.at(Place::Option("pysol".to_owned())));
        }
        Ok(KlondikeGenerator::new().with_rules(Rules::new().with_options(options)?))
    }

    fn solve(&mut self, game: &Klondike, meter: &mut Meter) -> Solution<Move> {
        let solution = self.solver.solve(game, &meter.remaining().capped(SOLVER_NODES));
        meter.charge(solution.nodes);
        solution
    }

    /// The simple player's moves up to the one that is proved to lose the deal.
    fn wrong_line(&mut self, start: &Klondike, meter: &mut Meter) -> Option<Line> {
        let (mut player, mut game, mut played) = (SimplePlayer::new(), start.clone(), Vec::new());
        while let Some(advice) = player.choose(&game.view(), &Budget::new()) {
            game.play_unchecked(advice.mv);
            played.push((advice.mv, game.clone()));
        }
        if game.is_won() {
            return None;
        }
        let last =
            played.partition_point(|(_, game)| self.solve(game, meter).verdict == Verdict::Win);
        let (mistake, lost) = played.get(last)?;
        (self.solve(lost, meter).verdict == Verdict::Loss).then(|| {
            let moves = played[..=last].iter().map(|(mv, _)| mv.to_string()).collect();
            Line::wrong(
                moves,
                format!("{mistake} is tempting, but after it the deal cannot be won."),
            )
        })
    }
}

impl Generator for KlondikeGenerator {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        check_level(level)?;
        let mut meter = Meter::new(&budget.or_nodes(NODES_FOR_A_PUZZLE));
        while meter.poll() && meter.spend(TRIES as u64) {
            let game = Klondike::shuffled(rng, self.rules);
            let wins = (0..TRIES).filter(|_| wins_casually(&game, rng)).count();
            let grade = 1 + [24, 8, 1].into_iter().filter(|&least| wins < least).count();
            if level.is_some_and(|level| usize::from(level) != grade) {
                continue;
            }
            let mut solution = self.solve(&game, &mut meter);
            if solution.verdict == Verdict::Win {
                let mut puzzle = Puzzle::new(&game);
                puzzle.level = grade as u8;
                puzzle.goal = "Move every card to the foundations".into();
                puzzle.comment = format!("This deal can be won. {}", TIPS[grade - 1]);
                abridge(&game, &mut solution.line, &mut meter);
                let praise = explanation(&game, &solution.line);
                puzzle.lines.push(Line::right(game.line_text(&solution.line), praise));
                puzzle.lines.extend(self.wrong_line(&game, &mut meter));
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }
}

/// Plays useful moves at random, drawing when there is none, until a pass brings nothing.
fn wins_casually(start: &Klondike, rng: &mut Rng) -> bool {
    let (mut game, mut idle_turnovers) = (start.clone(), 0);
    loop {
        let useful = useful_moves(&game);
        let Some(&(mv, _)) = rng.choose(&useful) else {
            idle_turnovers += u8::from(!game.talon.has_stock());
            if idle_turnovers == 2 || game.play(Move::Draw).is_err() {
                return game.is_won();
            }
            continue;
        };
        // A run is split only to send up the card under it, or it could go back and forth.
        let freed = game.freed_by(mv);
        game.play_unchecked(mv);
        freed.into_iter().for_each(|card| game.play_unchecked(Move::ToFoundation(card)));
        idle_turnovers = 0;
    }
}
