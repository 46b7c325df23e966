//! What alpha-beta is told about checkers.

use std::fmt;
use std::sync::{Arc, LazyLock};

use parlour_core::Verdict;
use parlour_search::{Evaluator, Known, Shortcut};

use crate::rules::board::Board;
use crate::{Checkers, Endgames, Move, Network};

const MARGIN: i32 = 40;
const MARGIN_A_PLY: i32 = 20;

static TUNED: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let weights = Network::weights_in(include_bytes!("../../weights.bin"));
    Arc::new(weights.and_then(|weights| Network::new(&weights)).expect("the bundled weights fit"))
});

/// The knowledge that makes [`AlphaBeta`](parlour_search::AlphaBeta) a strong checkers player:
/// a network that was tuned by self-play, and endgame tables if it is given them.
///
/// A score is 100 times the log-odds of winning, with a draw as half a win.
///
/// ```
/// use parlour_checkers::{Checkers, Evaluation};
/// use parlour_core::Budget;
/// use parlour_search::AlphaBeta;
///
/// let game: Checkers = "W:W17,21,27,31:B11,16,18,19".parse()?;
/// let analysis = AlphaBeta::new(Evaluation::new()).analyse(&game, &Budget::new().with_nodes(20_000));
/// assert_eq!(analysis.line[0].to_string(), "27-23");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Evaluation {
    network: Arc<Network>,
    endgames: Option<Arc<Endgames>>,
    /// If set, the large tables are left out, and the moves to these positions count as lost.
    avoided: Option<Vec<Board>>,
}

impl Default for Evaluation {
    fn default() -> Evaluation {
        Evaluation::new()
    }
}

impl Evaluation {
    /// The bundled network, with no endgame tables.
    pub fn new() -> Evaluation {
        Evaluation { network: TUNED.clone(), endgames: None, avoided: None }
    }

    /// Adds endgame tables.
    #[must_use]
    pub fn with_endgames(self, endgames: Arc<Endgames>) -> Evaluation {
        Evaluation { endgames: Some(endgames), ..self }
    }

    /// Leaves out the large tables, which tell no won position from another, and has the search
    /// shun the moves that lead to some positions.
    pub(crate) fn avoiding(self, positions: Vec<Board>) -> Evaluation {
        Evaluation { avoided: Some(positions), ..self }
    }

    /// Replaces the bundled network.
    #[must_use]
    pub fn with_network(self, network: Network) -> Evaluation {
        Evaluation { network: Arc::new(network), ..self }
    }
}

impl Evaluator<Checkers> for Evaluation {
    #[inline(always)]
    fn evaluate(&self, game: &Checkers) -> i32 {
        self.network.evaluate(&game.board)
    }

    #[inline(always)]
    fn known(&self, game: &Checkers) -> Option<Known> {
        let (endgames, board) = (self.endgames.as_ref()?, &game.board);
        if board.occupied().count_ones() > Endgames::MOST_PIECES {
            return None;
        }
        match &self.avoided {
            Some(avoided) if avoided.contains(board) => Some(Known::Win(0)),
            Some(_) => endgames.probe(game),
            None => endgames.probe(game).or_else(|| {
                let database = endgames.database(board).filter(|_| !board.can_jump())?;
                Some(match database.stored(board)?.verdict() {
                    Verdict::Win => Known::Win(Known::FAR),
                    Verdict::Loss => Known::Loss(Known::FAR),
                    Verdict::Draw | Verdict::Unknown => Known::Draw,
                })
            }),
        }
    }

    /// Long jumps come first, and steps that offer a capture last.
    #[inline(always)]
    fn priority(&self, game: &Checkers, mv: Move) -> i16 {
        if mv.is_jump() { mv.jumps() as i16 } else { -i16::from(game.board.after(mv).can_jump()) }
    }

    #[inline(always)]
    fn is_quiet(&self, game: &Checkers) -> bool {
        !game.board.can_jump()
    }

    /// A capture with no choice is free, so a shot costs only the depth of its offers.
    #[inline(always)]
    fn extends(&self, game: &Checkers, moves: usize) -> bool {
        moves == 1 && game.board.can_jump()
    }

    #[inline(always)]
    fn reduction(&self, _: &Checkers, mv: Move, depth: u32, rank: usize) -> u32 {
        if mv.is_jump() || depth < 2 || rank < 2 {
            0
        } else {
            1 + depth.ilog2() * rank.ilog2() * 3 / 8
        }
    }

    /// A side that is well ahead after a shallow look nearly always stays so.
    #[inline(always)]
    fn shortcut(&self, game: &Checkers, depth: u32) -> Option<Shortcut> {
        let depth = depth.min(u8::MAX.into());
        let margin = MARGIN + MARGIN_A_PLY * depth as i32;
        self.is_quiet(game).then_some(Shortcut::new(depth * 2 / 5, margin))
    }
}

impl fmt::Debug for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluation").field("endgames", &self.endgames).finish_non_exhaustive()
    }
}
