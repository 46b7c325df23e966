//! The players and their reasons.

use std::fmt;
use std::sync::Arc;

use parlour_core::{Advice, Analyser, Budget, Game, Meter, Player, Query, Rng, Verdict, mix};
use parlour_search::{AlphaBeta, Evaluator, Forecast, Ranker};

use crate::engine::analyse::SCORE_PER_LOGIT;
use crate::engine::exchange::Exchange;
use crate::engine::technique::Technique;
use crate::{Checkers, Colour, Endgames, Evaluation, Move, Piece, Square};

/// The nodes for a move when the budget limits neither nodes nor time.
const NODES_FOR_A_MOVE: u64 = 1_000_000;

const EASY_DEPTH: u32 = 2;
const MEDIUM_DEPTH: u32 = 4;
const MAN: i32 = 100;
const KING: i32 = 130;

/// For this many plies from the start, `best` chooses by lot among the moves that give away no more
/// than this much of the chance.
const VARIED_PLIES: u32 = 6;
const VARIED_CHANCE: f64 = 0.02;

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
    /// It was drawn by lot from opening moves that are about equally good.
    Opening {
        /// How many there are.
        choices: u32,
    },
    /// What the search expects of it.
    Search(Forecast),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Shot { given, taken } => write!(f, "it is a shot: give {given}, take {taken}"),
            Reason::Opening { choices } => write!(f, "it is one of {choices} good opening moves"),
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
pub struct BestPlayer {
    search: AlphaBeta<Evaluation>,
    technique: Technique,
    endgames: Arc<Endgames>,
    rng: Option<Rng>,
}

impl BestPlayer {
    /// A player that looks endings up in these tables. It uses no chance.
    pub fn new(endgames: Arc<Endgames>) -> BestPlayer {
        BestPlayer {
            search: AlphaBeta::new(Evaluation::new().with_endgames(endgames.clone())),
            technique: Technique::new(endgames.clone()),
            endgames,
            rng: None,
        }
    }

    /// Has it vary its first three moves by a seed, among those that are about as good as the best.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> BestPlayer {
        BestPlayer { rng: Some(Rng::new(seed)), ..self }
    }

    fn open(&mut self, game: &Checkers, budget: &Budget) -> Option<Advice<Move, Reason>> {
        let rng = self.rng.as_mut().filter(|_| is_opening(game))?;
        let mut ranker = Ranker::new(Evaluation::new(), SCORE_PER_LOGIT);
        let query = Query::top(game.count_moves());
        let mut ranking = ranker.analyse_with(game, &query, budget, &mut |_| {}).ok()?;
        let least = ranking.chance() - VARIED_CHANCE;
        ranking.moves.retain(|ranked| ranked.chance >= least);
        let choices = ranking.moves.len();
        let mv = ranking.moves.get(rng.index(choices.max(1)))?.mv;
        Some(Advice::new(mv, Reason::Opening { choices: choices as u32 }))
    }
}

impl Player<Checkers> for BestPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Checkers, budget: &Budget) -> Option<Advice<Move, Reason>> {
        let budget = &self.endgames.make_room(game, &budget.or_nodes(NODES_FOR_A_MOVE));
        if let Some(advice) = self.open(game, budget) {
            return Some(advice);
        }
        if game.count_moves() > 1 && self.endgames.database(&game.board).is_some() {
            // The last search's table gives its memory to the ending's.
            self.search.forget();
            if let Some(choice) = self.technique.choose(game, &mut Meter::new(budget)) {
                let forecast = match choice.verdict {
                    Verdict::Win => Forecast::Wins { plies: choice.plies },
                    Verdict::Loss => Forecast::Loses { plies: choice.plies },
                    Verdict::Draw | Verdict::Unknown => Forecast::Draws,
                };
                let shot = shot(game, &choice.line).filter(|_| choice.verdict == Verdict::Win);
                return Some(Advice::new(choice.mv, shot.unwrap_or(Reason::Search(forecast))));
            }
        }
        advise(&mut self.search, game, budget)
    }
}

/// Until the first capture, each ply takes a man one row on.
fn is_opening(game: &Checkers) -> bool {
    let rows = |game: &Checkers| -> u32 {
        let advance = |(square, piece): (Square, Piece)| match piece {
            Piece::Man(Colour::Black) => square.rank(),
            Piece::Man(Colour::White) => 7 - square.rank(),
            Piece::King(_) => 7,
        };
        game.pieces().map(advance).map(u32::from).sum()
    };
    let start = Checkers::default();
    game.pieces().count() == start.pieces().count()
        && rows(game) < rows(&start) + VARIED_PLIES
        && !game.must_capture()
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
    let shot = shot(game, &analysis.line).filter(|_| analysis.score > 0);
    let reason = shot.unwrap_or(Reason::Search(analysis.forecast()));
    Some(Advice::new(*analysis.line.first()?, reason))
}

fn shot(game: &Checkers, line: &[Move]) -> Option<Reason> {
    let Exchange { given, taken, .. } = Exchange::forced(game.board, line);
    (taken > given && given > 0 && !game.must_capture()).then_some(Reason::Shot { given, taken })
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
        PieceCount { seed: mix(seed), insight, tuned: Evaluation::new() }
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
