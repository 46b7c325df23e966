//! Playing the endings of five and six pieces, whose tables say who wins and not how.
//!
//! A search chooses among the moves that keep the result. If it sees no end to a won game and only
//! kings are moving, the distances to a conversion take over, since they always make progress.

use std::fmt;
use std::sync::Arc;

use parlour_core::{Budget, Game, Meter, Solution, Solver, Verdict};
use parlour_search::AlphaBeta;

use crate::engine::wdl::conversions::Conversions;
use crate::rules::board::Board;
use crate::rules::history::{MOST_IDLE_PLIES, is_idle};
use crate::{Checkers, Endgames, Evaluation, Move, Rules};

/// The quickest conversion may be a needless sacrifice, so the search has this many idle plies first.
const PATIENCE: usize = 16;

/// The nodes with which the solver looks for the quickest win, and for each move of another line.
const NODES_FOR_A_PROOF: u64 = 300_000;
const NODES_FOR_A_PLY: u64 = 2000;

/// A solver's line stops at a placement of the men with more words than this, as with six kings.
const MOST_WORDS_FOR_A_LINE: usize = 400_000;

/// A move that keeps the tables' result.
pub(crate) struct Choice {
    pub(crate) mv: Move,
    pub(crate) verdict: Verdict,
    /// The plies to the end, if the search saw that far.
    pub(crate) plies: Option<u32>,
    /// The move and the play expected, as far as that keeps the result.
    pub(crate) line: Vec<Move>,
}

pub(crate) struct Technique {
    endgames: Arc<Endgames>,
    conversions: Option<Conversions>,
}

impl Technique {
    pub(crate) fn new(endgames: Arc<Endgames>) -> Technique {
        Technique { endgames, conversions: None }
    }

    /// The result after each move, for the mover, if the large tables have them all.
    pub(crate) fn results(&self, board: &Board) -> Option<Vec<(Move, Verdict)>> {
        self.endgames.database(board)?;
        let judged = |mv| match self.result(board.after(mv)) {
            Verdict::Unknown => None,
            verdict => Some((mv, verdict.reversed())),
        };
        board.moves().into_iter().map(judged).collect()
    }

    fn result(&self, board: Board) -> Verdict {
        self.endgames.result(&Checkers::on(board, Rules::NO_DRAWS))
    }

    /// The best result, the moves that keep it, and a search that plays only those.
    fn narrow(&self, board: &Board) -> Option<(Verdict, Vec<Move>, AlphaBeta<Evaluation>)> {
        let results = self.results(board)?;
        let is_reached = |verdict: &Verdict| results.iter().any(|(_, result)| result == verdict);
        let verdict = [Verdict::Win, Verdict::Draw, Verdict::Loss].into_iter().find(is_reached)?;
        let (kept, spoilt): (Vec<_>, Vec<_>) =
            results.into_iter().partition(|&(_, result)| result == verdict);
        let spoilt = spoilt.into_iter().map(|(mv, _)| board.after(mv)).collect();
        let evaluation = Evaluation::new().with_endgames(self.endgames.clone()).avoiding(spoilt);
        Some((verdict, kept.into_iter().map(|(mv, _)| mv).collect(), AlphaBeta::new(evaluation)))
    }

    /// The move to play, unless the game is over or the large tables lack it.
    pub(crate) fn choose(&mut self, game: &Checkers, meter: &mut Meter) -> Option<Choice> {
        let mut choice = self.searched(game, meter, &meter.remaining().share(2))?;
        if choice.verdict == Verdict::Win
            && choice.plies.is_none()
            && is_idle(&game.board, choice.mv)
            && !self.can_wait(game, choice.mv)
        {
            self.convert(game, &mut choice, meter);
        }
        Some(choice)
    }

    /// The move that a search within `budget` likes best.
    pub(crate) fn searched(
        &self,
        game: &Checkers,
        meter: &mut Meter,
        budget: &Budget,
    ) -> Option<Choice> {
        let (verdict, kept, mut search) =
            self.narrow(&game.board).filter(|_| game.draw().is_none())?;
        let held = self.conversions.as_ref().map_or(0, Conversions::held_bytes);
        let budget = budget.clone().with_memory(budget.memory().saturating_sub(held));
        let found = search.analyse(game, &budget);
        meter.charge(found.nodes);
        let plies = found.plies().filter(|_| found.verdict == verdict);
        let mut line = self.sound_part(game.board, found.line);
        if line.is_empty() {
            line.push(kept[0]);
        }
        Some(Choice { mv: line[0], verdict, plies, line })
    }

    /// A line up to the first move that changes the result.
    fn sound_part(&self, mut board: Board, mut line: Vec<Move>) -> Vec<Move> {
        let is_sound = |&&mv: &&Move| {
            let before = self.result(board);
            board = board.after(mv);
            self.result(board) == before.reversed()
        };
        line.truncate(line.iter().take_while(is_sound).count());
        line
    }

    /// Whether an idle move leaves time to win under the draw rules, and repeats nothing. Without
    /// those rules no history is kept, so waiting might never end.
    fn can_wait(&self, game: &Checkers, mv: Move) -> bool {
        let idle = usize::from(game.history.len);
        let longest = self.endgames.database(&game.board).and_then(|it| it.longest(&game.board));
        let mut seen = game.history.boards(&game.board);
        seen.push(game.board.after(mv));
        game.rules.draw_rules()
            && idle < PATIENCE
            && longest.is_some_and(|longest| idle + 2 + (longest as usize) < MOST_IDLE_PLIES)
            && repeated(&seen).is_empty()
    }

    /// Changes a choice to the winner's quickest way to a conversion, or the loser's slowest, if
    /// the budget allows. Among equals it stays.
    fn convert(&mut self, game: &Checkers, choice: &mut Choice, meter: &mut Meter) -> Option<()> {
        let board = game.board;
        let mut barred = repeated(&game.history.boards(&board));
        barred.retain(|repeated| *repeated != board);
        let kept = self.conversions.take().filter(|it| it.serves(&board, &barred));
        let fits = Conversions::bytes(&board) <= meter.remaining().memory();
        self.conversions = kept.or_else(|| fits.then(|| Conversions::new(&board, &barred)));
        // This spends no nodes, so it may go on when the search has used them all.
        let mut clock = Meter::new(&meter.remaining().with_nodes(u64::MAX));
        self.conversions.as_mut()?.advance(&*self.endgames, &mut clock).then_some(())?;
        let (conversions, (_, moves, _)) = (self.conversions.as_ref()?, self.narrow(&board)?);
        let distance = |mv: Move| match is_idle(&board, mv) {
            true => conversions.plies(&board.after(mv)).map(|plies| plies as isize),
            false => Some(0),
        };
        let sign = if choice.verdict == Verdict::Win { 1 } else { -1 };
        let ranked =
            moves.into_iter().filter_map(|mv| Some(((sign * distance(mv)?, mv != choice.mv), mv)));
        let (_, mv) = ranked.min_by_key(|&(rank, _)| rank)?;
        if mv != choice.mv {
            (choice.mv, choice.line) = (mv, vec![mv]);
        }
        Some(())
    }

    /// The solution of a position of the large tables. A won or lost one is played to the end, as
    /// far as the budget allows.
    pub(crate) fn solve(&mut self, game: &Checkers, budget: &Budget) -> Option<Solution<Move>> {
        let (mut game, mut meter) = (Checkers::on(game.board, Rules::NO_DRAWS), Meter::new(budget));
        let (verdict, _, mut search) = self.narrow(&game.board)?;
        if verdict != Verdict::Draw {
            let proof = search.solve(&game, &budget.share(2).capped(NODES_FOR_A_PROOF));
            meter.charge(proof.nodes);
            if proof.verdict == verdict {
                return Some(proof);
            }
        }
        drop(search);
        let mut line = Vec::new();
        loop {
            let slice = meter.remaining().capped(NODES_FOR_A_PLY);
            let Some(mut choice) = self.searched(&game, &mut meter, &slice) else {
                line.extend(self.endgames.line(&game));
                break;
            };
            let can_idle = game.moves().into_iter().any(|mv| is_idle(&game.board, mv));
            let makes_progress = verdict != Verdict::Draw
                && (!can_idle
                    || (choice.verdict == Verdict::Win && !is_idle(&game.board, choice.mv))
                    || (Conversions::words(&game.board) <= MOST_WORDS_FOR_A_LINE
                        && self.convert(&game, &mut choice, &mut meter).is_some()));
            if makes_progress || line.is_empty() {
                line.push(choice.mv);
            }
            if !makes_progress || !meter.poll() {
                break;
            }
            game.play_unchecked(choice.mv);
        }
        Some(Solution::new(verdict, line, meter.nodes().max(1)))
    }
}

/// The positions that occur more than once.
fn repeated(boards: &[Board]) -> Vec<Board> {
    let again = boards.iter().enumerate().filter(|&(at, board)| boards[..at].contains(board));
    again.map(|(_, &board)| board).collect()
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Technique").finish_non_exhaustive()
    }
}
