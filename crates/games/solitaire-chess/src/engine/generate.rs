//! Making puzzles, by taking captures back.
//!
//! A position with one solution has exactly one solvable child, which has one solution too. So
//! every puzzle grows from a puzzle with one piece fewer, and in the end from a single piece.

use std::ops::{ControlFlow, RangeInclusive};

use arrayvec::ArrayVec;
use parlour_core::{Budget, Error, Meter, Notation, Options, Place, Result, Rng};
use parlour_core::{Game, Solver};
use parlour_kit::check_level;
use parlour_kit::{Generator, Line, Puzzle};

use crate::engine::grade::{LEVELS_BY_PIECES, Reachable, level_of};
use crate::engine::solvable::SolvableCache;
use crate::engine::themes::explanation;
use crate::rules::position::Board;
use crate::rules::small::{Small, reach};
use crate::rules::square::ones;
use crate::{Move, Piece, Rules, SolitaireChess, SolitaireChessSolver};

/// The pieces of a puzzle of each level, when no number is asked for.
const PIECES_BY_LEVEL: [RangeInclusive<usize>; 4] = [3..=4, 5..=6, 6..=7, 7..=8];

/// The positions that the first walk visits before it gives up.
const FIRST_VISITS: u64 = 24;

/// Makes puzzles on 4×4 from the ten-piece set. Each has exactly one solution even if the king
/// can be captured, and that solution spares the king.
///
/// ```
/// use parlour_core::Budget;
/// use parlour_kit::generate;
/// use parlour_solitaire_chess::{SolitaireChessGenerator, SolitaireChess};
///
/// let generator = SolitaireChessGenerator::new().with_pieces(7)?;
/// for puzzle in generate::<SolitaireChess>(generator, None, 1, Budget::new()).take(3) {
///     assert_eq!(puzzle?.start::<SolitaireChess>()?.piece_count(), 7);
/// }
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SolitaireChessGenerator {
    pieces: Option<usize>,
    rules: Rules,
}

impl SolitaireChessGenerator {
    /// A generator that uses from 3 to 8 pieces, as suits the level.
    pub fn new() -> SolitaireChessGenerator {
        SolitaireChessGenerator::default()
    }

    /// Makes puzzles of exactly this many pieces.
    ///
    /// # Errors
    /// There are none: the number is not from 2 to 9.
    pub fn with_pieces(self, pieces: usize) -> Result<SolitaireChessGenerator> {
        Err(Error::new(match pieces {
            2..=9 => {
                return Ok(SolitaireChessGenerator { pieces: Some(pieces), ..self });
            }
            10 => "there is no puzzle of 10 pieces: wherever the whole set stands, it has more \
                   than one solution; choose from 2 to 9"
                .to_owned(),
            _ => format!("a puzzle has from 2 to 9 pieces of the ten-piece set, not {pieces}"),
        }))
    }

    /// Makes puzzles whose solution also keeps to these rules, to be played under them.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> SolitaireChessGenerator {
        SolitaireChessGenerator { rules, ..self }
    }

    pub(crate) fn from_options(options: &Options) -> Result<SolitaireChessGenerator> {
        if options.get("card").is_some() {
            let refusal = Error::new("a card is a puzzle already, and none is made from it");
            return Err(refusal.at(Place::Option("card".to_owned())));
        }
        let generator =
            SolitaireChessGenerator::new().with_rules(Rules::new().with_options(options)?);
        let with_pieces = |text: &str| {
            generator
                .clone()
                .with_pieces(text.parse().map_err(|_| Error::new("give a number from 2 to 9"))?)
        };
        Ok(options.read("pieces", with_pieces)?.unwrap_or(generator))
    }

    /// The number of pieces to use, and the level to look for.
    fn target(&self, level: Option<u8>, rng: &mut Rng) -> Result<(usize, Option<u8>)> {
        check_level(level)?;
        let Some(pieces) = self.pieces else {
            let level = level.unwrap_or_else(|| 1 + rng.below(4) as u8);
            let range = &PIECES_BY_LEVEL[usize::from(level) - 1];
            return Ok((range.start() + rng.index(range.clone().count()), Some(level)));
        };
        let levels = &LEVELS_BY_PIECES[pieces];
        match level {
            Some(level) if !levels.contains(&level) => {
                let known: Vec<_> = levels.clone().map(|level| level.to_string()).collect();
                let known = known.join(" or ");
                Err(Error::new(format!(
                    "no puzzle of {pieces} pieces has level {level}: they have level {known}"
                )))
            }
            _ => Ok((pieces, level)),
        }
    }
}

impl Generator for SolitaireChessGenerator {
    fn generate(
        &mut self,
        level: Option<u8>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<Option<Puzzle>> {
        let (pieces, level) = self.target(level, rng)?;
        let most_captures = self.rules.captures().unwrap_or(u8::MAX);
        let (meter, cache) = (Meter::new(budget), SolvableCache::within(budget.memory() / 2));
        let mut search =
            RetroSearch { pieces, level, most_captures, rng, meter, cache, visits_left: 0 };
        // Puzzles come in clusters, so it pays to give up on a barren branch and start afresh.
        // Each walk is longer than the last, so that one finishes in the end.
        let mut visits = FIRST_VISITS;
        while search.meter.poll() {
            search.visits_left = visits;
            let singles =
                (0..16).flat_map(|cell| Piece::ALL.map(|piece| Candidate::single(cell, piece)));
            match search.extend_any(singles.collect()) {
                ControlFlow::Break(Some(board)) => return puzzle_of(board, self.rules).map(Some),
                ControlFlow::Break(None) => visits += visits.div_ceil(16),
                ControlFlow::Continue(()) => {
                    let refusal = format!("no such puzzle of {pieces} pieces keeps to these rules");
                    return Err(Error::new(refusal));
                }
            }
        }
        Ok(None)
    }
}

/// A position, and its one solution.
#[derive(Clone, Copy)]
struct Candidate {
    board: Small,
    /// The cells of the solution's first move.
    first: (usize, usize),
    /// The captures that the piece on each cell makes in the solution.
    captures: [u8; 16],
}

impl Candidate {
    fn single(cell: usize, piece: Piece) -> Candidate {
        Candidate { board: Small::EMPTY.with(cell, piece, true), first: (0, 0), captures: [0; 16] }
    }

    /// The puzzles from which a capture of anything but the king leads here.
    fn parents(&self, most_captures: u8, cache: &mut SolvableCache) -> Vec<Candidate> {
        let board = self.board;
        let mut parents = Vec::new();
        for to in ones(board.occupied.into()).filter(|&to| self.captures[to] < most_captures) {
            let Some(hunter) = board.piece(to) else {
                continue;
            };
            let origins = ones((board.in_sight(to) & !board.occupied).into());
            for from in origins.filter(|&from| reach(hunter.code(), from) >> to & 1 == 1) {
                let rest = board.without(to).with(from, hunter, true);
                let mut parent =
                    Candidate { board: rest.with_dummy(to), first: (from, to), ..*self };
                // A second solution in which the prey never moves is one for every kind of prey.
                if self.can_go_first(&parent) || parent.has_another_solution(cache) {
                    continue;
                }
                parent.captures[from] = std::mem::take(&mut parent.captures[to]) + 1;
                let mut spoilers = ArrayVec::<Piece, 5>::new();
                for prey in self.spare() {
                    parent.board = rest.with(to, prey, true);
                    let is_outdone = spoilers.iter().any(|&other| can_move_like(prey, other));
                    if is_outdone || parent.has_another_solution(cache) {
                        spoilers.push(prey);
                    } else {
                        parents.push(parent);
                    }
                }
            }
        }
        parents
    }

    /// Whether this position's first move and its parent's could be made in the other order.
    fn can_go_first(&self, parent: &Candidate) -> bool {
        let ((from, to), (_, shared)) = (self.first, parent.first);
        from != shared && to != shared && parent.board.targets(from) >> to & 1 == 1
    }

    /// The kinds of which the set has another, the king aside, from the pawn up.
    fn spare(&self) -> impl Iterator<Item = Piece> {
        let mut used = [0; Piece::ALL.len()];
        let pieces = ones(self.board.occupied.into()).filter_map(|cell| self.board.piece(cell));
        pieces.for_each(|piece| used[piece as usize] += 1);
        let is_spare = move |piece: &Piece| used[*piece as usize] < piece.in_set();
        Piece::ALL.into_iter().rev().filter(is_spare).filter(|&piece| piece != Piece::King)
    }

    fn has_another_solution(&self, cache: &mut SolvableCache) -> bool {
        cache.has_solution_except(&self.board, Some(self.first))
    }
}

/// Whether `piece` has every move that `other` has, and so every solution in its place.
fn can_move_like(piece: Piece, other: Piece) -> bool {
    matches!(
        (piece, other),
        (Piece::Queen, Piece::Rook | Piece::Bishop | Piece::Pawn) | (Piece::Bishop, Piece::Pawn)
    )
}

/// A depth-first walk, in random order, over all the puzzles up to some size.
struct RetroSearch<'a> {
    pieces: usize,
    level: Option<u8>,
    most_captures: u8,
    rng: &'a mut Rng,
    meter: Meter,
    cache: SolvableCache,
    /// The positions that this walk may still visit.
    visits_left: u64,
}

impl RetroSearch<'_> {
    /// Breaks with a puzzle that grows from one of `candidates`, or with none if it gives up.
    fn extend_any(&mut self, mut candidates: Vec<Candidate>) -> ControlFlow<Option<Small>> {
        self.rng.shuffle(&mut candidates);
        for candidate in candidates {
            if self.visits_left == 0 || !self.meter.tick() {
                return ControlFlow::Break(None);
            }
            self.visits_left -= 1;
            if (candidate.board.occupied.count_ones() as usize) < self.pieces {
                let parents = candidate.parents(self.most_captures, &mut self.cache);
                self.extend_any(parents)?;
            } else if self.level.is_none_or(|level| level == level_of(&plain(candidate.board))) {
                return ControlFlow::Break(Some(candidate.board));
            }
        }
        ControlFlow::Continue(())
    }
}

fn plain(board: Small) -> SolitaireChess {
    SolitaireChess::on(Board::Small(board), Rules::new())
}

/// The puzzle with its solution, and a line for each wrong first move.
fn puzzle_of(board: Small, rules: Rules) -> Result<Puzzle> {
    let start = plain(board).to_setup().with_rules(rules).build().map_err(Error::new)?;
    let solution = SolitaireChessSolver::new().solve(&start, &Budget::new()).line;
    let after = |mv: Move| {
        let mut game = start;
        game.play_unchecked(mv);
        game
    };
    let mut puzzle = Puzzle::new(&start);
    puzzle.level = level_of(&plain(board));
    puzzle.title = format!("{} pieces", start.piece_count());
    puzzle.goal = "capture until one piece is left".to_owned();
    let praise = explanation(&start, &solution);
    puzzle.lines.push(Line::right(start.line_text(&solution), praise));
    for mv in start.moves().into_iter().filter(|mv| solution.first() != Some(mv)) {
        puzzle.lines.push(Line::wrong(vec![mv.to_string()], why_it_fails(&after(mv))));
    }
    Ok(puzzle)
}

fn why_it_fails(game: &SolitaireChess) -> String {
    let reachable = Reachable::of(game);
    match game.pieces().find(|(square, _)| reachable.touched & square.bit() == 0) {
        _ if reachable.touched == 0 => "Now no piece can capture.".to_owned(),
        Some((square, piece)) => {
            format!("Now the {piece} on {square} can never capture or be captured.")
        }
        None => format!("However you go on, at least {} pieces are left.", reachable.fewest_pieces),
    }
}
