//! The players, their reasons, and the openings that vary their matches.

use std::fmt;
use std::sync::Arc;

use parlour_core::{Advice, Budget, Game, Player, Rng, mix};
use parlour_search::{AlphaBeta, Analysis, Evaluator, Forecast};

use crate::engine::exchange::Exchange;
use crate::{Checkers, Endgames, Evaluation, Move};

/// The nodes for a move when the budget limits neither nodes nor time.
const NODES_FOR_A_MOVE: u64 = 1_000_000;

const EASY_DEPTH: u32 = 2;
const MEDIUM_DEPTH: u32 = 4;
const MAN: i32 = 100;
const KING: i32 = 130;

const BALLOT_PLIES: usize = 3;
const BALLOT_DRAWS: usize = 20;
const BALLOT_NODES: u64 = 20_000;

/// An opening that scores beyond this is taken to be lost for one side.
const FAIR_SCORE: i32 = 150;

/// Why a player chose its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// It gives pieces away in order to take more.
    Shot {
        /// The pieces given.
        given: u32,
        /// The pieces taken.
        taken: u32,
    },
    /// What the search expects of it.
    Search(Forecast),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Shot { given, taken } => write!(f, "it is a shot: give {given}, take {taken}"),
            Reason::Search(forecast) => forecast.fmt(f),
        }
    }
}

/// Counts pieces a move and a reply ahead. It takes what is offered, and falls for shots.
#[derive(Debug)]
pub struct EasyPlayer(AlphaBeta<PieceCount>);

impl EasyPlayer {
    /// A player whose small errors depend on the seed.
    pub fn new(seed: u64) -> EasyPlayer {
        EasyPlayer(AlphaBeta::new(PieceCount::new(seed, 0)).with_depth(EASY_DEPTH))
    }
}

impl Player<Checkers> for EasyPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Checkers, budget: &Budget) -> Option<Advice<Move, Reason>> {
        advise(&mut self.0, game, budget)
    }
}

/// Looks two moves and replies ahead, and keeps its pieces together.
///
/// ```
/// use parlour_checkers::{Checkers, MediumPlayer, Reason};
/// use parlour_core::{Budget, Player};
///
/// let game: Checkers = "W:W17,21,27,31:B11,16,18,19".parse()?;
/// let advice = MediumPlayer::new(0).choose(&game, &Budget::new()).unwrap();
/// assert_eq!(advice.mv.to_string(), "27-23");
/// assert_eq!(advice.reason, Reason::Shot { given: 1, taken: 3 });
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Debug)]
pub struct MediumPlayer(AlphaBeta<PieceCount>);

impl MediumPlayer {
    /// A player whose small errors depend on the seed.
    pub fn new(seed: u64) -> MediumPlayer {
        MediumPlayer(AlphaBeta::new(PieceCount::new(seed, 1)).with_depth(MEDIUM_DEPTH))
    }
}

impl Player<Checkers> for MediumPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Checkers, budget: &Budget) -> Option<Advice<Move, Reason>> {
        advise(&mut self.0, game, budget)
    }
}

/// Searches as deep as the budget allows, with the tuned [`Evaluation`].
#[derive(Debug)]
pub struct BestPlayer(AlphaBeta<Evaluation>, Arc<Endgames>);

impl BestPlayer {
    /// A player that looks endings up in these tables. It uses no chance.
    pub fn new(endgames: Arc<Endgames>) -> BestPlayer {
        BestPlayer(
            AlphaBeta::new(Evaluation::new().with_endgames(endgames.clone())),
            endgames,
        )
    }
}

impl Player<Checkers> for BestPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Checkers, budget: &Budget) -> Option<Advice<Move, Reason>> {
        advise(&mut self.0, game, &self.1.make_room(game, budget))
    }
}

fn advise(
    search: &mut AlphaBeta<impl Evaluator<Checkers>>,
    game: &Checkers,
    budget: &Budget,
) -> Option<Advice<Move, Reason>> {
    if let [mv] = game.moves()[..] {
        return Some(Advice::new(mv, Reason::Search(Forecast::OnlyMove)));
    }
    let analysis = search.analyse(game, &budget.or_nodes(NODES_FOR_A_MOVE));
    Some(Advice::new(
        *analysis.line.first()?,
        reason(game, &analysis),
    ))
}

fn reason(game: &Checkers, analysis: &Analysis<Move>) -> Reason {
    let Exchange { given, taken, .. } = Exchange::forced(game.board, &analysis.line);
    if taken > given && given > 0 && analysis.score > 0 && !game.must_capture() {
        Reason::Shot { given, taken }
    } else {
        Reason::Search(analysis.forecast())
    }
}

/// The count of pieces, blurred so that no two games are alike.
#[derive(Debug)]
struct PieceCount {
    seed: u64,
    insight: i32,
    tuned: Evaluation,
}

impl PieceCount {
    fn new(seed: u64, insight: i32) -> PieceCount {
        PieceCount {
            seed: mix(seed),
            insight,
            tuned: Evaluation::new(),
        }
    }
}

impl Evaluator<Checkers> for PieceCount {
    fn evaluate(&self, game: &Checkers) -> i32 {
        let [own, enemy] = [game.board.own, game.board.enemy].map(|army| {
            MAN * army.men().count_ones() as i32 + KING * army.kings.count_ones() as i32
        });
        let blur = (mix(game.key() ^ self.seed) % 41) as i32 - 20;
        own - enemy + blur + self.insight * self.tuned.evaluate(game) / 4
    }

    fn is_quiet(&self, game: &Checkers) -> bool {
        !game.must_capture()
    }
}

/// Three random moves that leave a fair game, as in a tournament's ballot. It gives none if
/// there seem to be no such moves.
pub fn ballot(start: &Checkers, rng: &mut Rng) -> Vec<Move> {
    let budget = Budget::new().with_nodes(BALLOT_NODES);
    let draw = |_| {
        let mut game = start.clone();
        let play = |_| game.random_move(rng).inspect(|&mv| game.play_unchecked(mv));
        let moves: Vec<_> = (0..BALLOT_PLIES).map(play).collect::<Option<_>>()?;
        let score = AlphaBeta::new(Evaluation::new())
            .analyse(&game, &budget)
            .score;
        (score.abs() <= FAIR_SCORE && !game.status().is_over()).then_some(moves)
    };
    (0..BALLOT_DRAWS).find_map(draw).unwrap_or_default()
}
