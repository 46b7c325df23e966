//! The player that samples the unseen cards and searches.

use std::collections::VecDeque;

use parlour_core::{Advice, Budget, Game, Meter, Observe, Player, Rng, Solver, Verdict};

use super::plans;
use super::race::{Candidate, race};
use crate::engine::solve::{Action, Deal, State, drop_needless, real_moves};
use crate::engine::useful::useful_moves;
use crate::rules::bits::{self, Cards};
use crate::{Draw, Klondike, KlondikeSolver, Move, Pile, Reason, View};

/// The nodes for each decision, if the budget sets no limit.
const DEFAULT_NODES: u64 = 150_000;

/// The nodes for solving a game in which every card is known, whatever the limit on nodes.
const ENDGAME_NODES: u64 = 1_000_000;

/// The states searched for more plans once there is one, and the most plans tried.
const PLANNING_STATES: usize = 300;
const MOST_PLANS: usize = 12;

/// What a plan's score loses for each card of the stock that it lays in the piles.
const COST_OF_LAYING: f64 = 0.015;

/// What it loses for each of a limited number of passes that it uses.
const COST_OF_A_PASS: f64 = 0.02;

/// What drawing loses against a move that scores the same, when passes are limited.
const COST_OF_DRAWING: f64 = 0.03;

/// The strongest player. It lists the ways to turn up one more card, tries each on the same
/// random deals of the unseen cards, and follows the best until that card is seen.
///
/// Each plan ends in a move that cannot be undone, so every game ends. The player gives up when
/// the game [is stuck](Klondike::is_stuck).
///
/// ```
/// use parlour_core::{Budget, Game, Observe, Player};
/// use parlour_klondike::{BestPlayer, Klondike, Rules};
///
/// let (mut game, mut player) = (Klondike::from_seed(1, Rules::new()), BestPlayer::new(0));
/// while let Some(advice) = player.choose(&game.view(), &Budget::new().with_nodes(2000)) {
///     println!("{}: {}", advice.mv, advice.reason);
///     game.play(advice.mv)?;
/// }
/// # Ok::<(), parlour_klondike::Illegal>(())
/// ```
#[derive(Clone, Debug)]
pub struct BestPlayer {
    seed: u64,
    /// The rest of the plan: each move, with the view that it is for.
    script: VecDeque<(View, Advice<Move, Reason>)>,
}

impl BestPlayer {
    /// A player whose plans, under a node budget, depend on the seed and the view alone.
    pub fn new(seed: u64) -> BestPlayer {
        BestPlayer { seed, script: VecDeque::new() }
    }

    fn plan(&self, view: &View, budget: &Budget) -> Option<(Vec<Move>, Reason)> {
        let game = &view.stand_in;
        let clock = Meter::new(budget);
        if let Some(plan) = obvious_plan(game, budget) {
            return Some(plan);
        }
        let (deal, root) = Deal::settled(game, game.rules);
        if root.face_down().count_ones() as usize != game.face_down_count() {
            return Some((moves_to_next_card(game, &[])?.0, Reason::Safe));
        }
        let field = match game.is_stock_known() {
            true => match plans::find(&deal, root, PLANNING_STATES, &clock.remaining()) {
                Some(plans) => {
                    plans.into_iter().take(MOST_PLANS).map(|plan| candidate(root, plan)).collect()
                }
                None => return hurried_plan(game),
            },
            false => single_actions(game, &deal, root),
        };
        let is_forced = field.len() == 1;
        // Moves that only prepare a plan leave this set alone, so a new player goes on with it.
        let mut rng = Rng::stream(self.seed, root.dealt & root.shown);
        let best = race(view, field, &mut rng, &clock.remaining().or_nodes(DEFAULT_NODES))?;
        let (moves, pile) = match best.actions[..] {
            [] => (vec![Move::Draw], None),
            _ => moves_to_next_card(game, &best.actions)?,
        };
        let reason = match pile {
            Some(pile) if is_forced => Reason::OnlyWay(pile),
            None if is_forced => Reason::NothingElse,
            _ => Reason::DidBest { pile, wins: best.wins(), samples: best.samples() },
        };
        Some((moves, reason))
    }
}

impl Player<Klondike> for BestPlayer {
    type Reason = Reason;

    fn choose(&mut self, view: &View, budget: &Budget) -> Option<Advice<Move, Reason>> {
        if self.script.front().is_none_or(|(expected, _)| expected != view) {
            self.script.clear();
            let (moves, reason) = self.plan(view, budget)?;
            let mut game = view.stand_in.clone();
            for mv in moves {
                self.script.push_back((game.view(), Advice::new(mv, reason)));
                game.play_unchecked(mv);
            }
        }
        self.script.pop_front().map(|(_, advice)| advice)
    }
}

/// What to do where nothing need be guessed.
fn obvious_plan(game: &Klondike, budget: &Budget) -> Option<(Vec<Move>, Reason)> {
    let waste_top = if game.rules.draw() == Draw::One { game.talon.top() } else { 0 };
    let safe = Deal::of(game, game.rules).1.safe(game.rules);
    if let Some(card) = Cards((game.tops | waste_top) & bits::wanted(game.home) & safe).next() {
        return Some((vec![Move::ToFoundation(card)], Reason::Safe));
    }
    if !game.is_stock_known() {
        return game.rules.passes().is_none().then(|| (vec![Move::Draw], Reason::LearnsStock));
    }
    // The last face-down card is known by elimination.
    let solve = || KlondikeSolver::new().solve(game, &budget.clone().with_nodes(ENDGAME_NODES));
    let solution = (game.face_down_count() <= 1).then(solve)?;
    match solution.verdict {
        Verdict::Win => Some((solution.line, Reason::Wins)),
        _ if game.face_down_count() > 0 => None,
        Verdict::Loss => Some((Vec::new(), Reason::NothingElse)),
        _ => hurried_plan(game),
    }
}

/// The first move that makes progress, or else a draw towards one, for when planning was cut
/// short.
fn hurried_plan(game: &Klondike) -> Option<(Vec<Move>, Reason)> {
    let (deal, state) = Deal::of(game, game.rules);
    let is_worth_drawing = state.drawable(&deal) & (bits::wanted(game.home) | state.fitting()) != 0;
    let draw = is_worth_drawing.then_some((Move::Draw, Reason::NothingElse));
    let (mv, reason) = useful_moves(game).first().copied().or(draw)?;
    // The move that frees a card is no progress until that card has gone up.
    let freed = game.freed_by(mv).map(Move::ToFoundation);
    Some(([mv].into_iter().chain(freed).collect(), reason))
}

fn candidate(root: State, plan: plans::Plan) -> Candidate {
    let laid = (root.talon & plan.end.shown).count_ones();
    let passes = root.turnovers - plan.end.turnovers;
    let cost = COST_OF_LAYING * f64::from(laid) + COST_OF_A_PASS * f64::from(passes);
    Candidate::new(plan.actions, 1.0 - cost)
}

/// While a limited stock is unseen, no plan can reach past the top of the waste.
fn single_actions(game: &Klondike, deal: &Deal, root: State) -> Vec<Candidate> {
    let mut actions = Vec::new();
    root.list_actions(deal, game.talon.top(), &mut actions);
    // Twins could otherwise change places for ever.
    actions.retain(|action| action.step.card.bit() & (root.dealt | root.talon) != 0);
    let moves = actions.into_iter().map(|action| Candidate::new(vec![action], 1.0));
    moves.chain([Candidate::new(Vec::new(), 1.0 - COST_OF_DRAWING)]).collect()
}

/// The real moves for some actions, as far as the first card turned up, and that card's pile.
fn moves_to_next_card(game: &Klondike, actions: &[Action]) -> Option<(Vec<Move>, Option<Pile>)> {
    let (deal, start) = Deal::of(game, game.rules);
    let mut steps = start.steps(&deal, actions).0;
    let turning = steps.iter().position(|step| step.card.bit() & start.dealt & deal.covers != 0);
    let last_chosen = actions.last().map(|action| action.step);
    let last = turning.or_else(|| steps.iter().position(|&step| Some(step) == last_chosen))?;
    steps.truncate(last + 1);
    let pile = turning.map(|last| game.pile_showing(steps[last].card.bit()));
    drop_needless(&deal, start, &mut steps);
    Some((real_moves(game, &steps)?.0, pile))
}
