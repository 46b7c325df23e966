//! Moves: listing, checking and playing them.

use std::ops::{ControlFlow, Range};

use arrayvec::ArrayVec;
use fearless_simd::Level;
use parlour_core::{Game, Outcome, PerfectInformation, Rng, Side, Status, Tally, accelerated, mix};

use crate::rules::bits::Bits;
use crate::rules::board::{AnyBoard, Batch, Board, with_board};
use crate::rules::groups::{Groups, largest};
use crate::rules::lanes::playout;
use crate::{Bounce, Illegal, Move};

/// The squares of the largest board.
const MOST_SQUARES: usize = 256;

impl Bounce {
    /// The size of the group that a legal move's checker ends in: 0 for a removal.
    pub(crate) fn landing_size(&self, mv: Move) -> u32 {
        let Move::Shift { from, to } = mv else {
            return 0;
        };
        with_board!(self, |board| board.landing_size(Bits::of(from), Bits::of(to)))
    }

    /// The size of the group that a legal move makes or, for a removal, of the largest left.
    pub(crate) fn greed(&self, mv: Move) -> u32 {
        let Move::Remove(_) = mv else {
            return self.landing_size(mv);
        };
        let mut after = *self;
        after.play_unchecked(mv);
        with_board!(after, |board| largest(board.other).size)
    }

    pub(crate) fn first_move(&self) -> Option<Move> {
        self.visit_moves(ControlFlow::Break).break_value()
    }

    #[inline(always)]
    fn followed_by<S: Bits>(&self, board: Board<S>) -> Bounce
    where
        AnyBoard: From<Board<S>>,
    {
        Bounce::from_board(board, self.rules, self.to_move.opponent())
    }

    #[inline(always)]
    fn visit_children_on<S: Bits, B>(
        &self,
        board: &Board<S>,
        mut visit: impl FnMut(Move, &mut Bounce) -> ControlFlow<B>,
    ) -> ControlFlow<B>
    where
        AnyBoard: From<Board<S>>,
    {
        let mut groups = Groups::new();
        groups.label(board.own);
        // One position serves for all the children, which spares writing the rest of it.
        let mut child = Bounce { to_move: self.to_move.opponent(), ..*self };
        for batch in board.batches(&groups) {
            let winners = groups.winners(board.own, batch.sources, batch.to);
            for from in batch.sources.indices() {
                child.board = board.after(S::bit(from), batch.to).into();
                child.is_over = winners.meets(S::bit(from));
                visit(batch.move_from(from), &mut child)?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Game for Bounce {
    type Move = Move;
    type Illegal = Illegal;

    const SIDES: &'static [&'static str] = &["red", "blue"];

    #[inline(always)]
    fn status(&self) -> Status {
        if self.is_over {
            Status::Over(Outcome::Won(self.side().opponent()))
        } else {
            Status::Turn(self.side())
        }
    }

    /// Moves come by the square moved to and then by the square left, each from `a1` along
    /// the ranks.
    #[inline(always)]
    fn visit_moves<B>(&self, visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.is_over {
            return ControlFlow::Continue(());
        }
        with_board!(self, |board| visit_moves(board, visit))
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        if self.is_over {
            return Err(Illegal::GameOver);
        }
        let from = mv.from();
        let mut squares = [from].into_iter().chain(mv.to());
        if let Some(square) = squares.find(|square| !square.fits(self.rules.size())) {
            return Err(Illegal::OffBoard(square));
        }
        if self.checker_at(from).ok_or(Illegal::NoChecker(from))? != self.to_move {
            return Err(Illegal::NotYours(from));
        }
        let Some(to) = mv.to() else {
            let example = self.first_move().filter(|mv| mv.to().is_some());
            return example.map_or(Ok(()), |example| Err(Illegal::MustMove { example }));
        };
        if self.checker_at(to).is_some() {
            return Err(Illegal::Occupied(to));
        }
        let before = with_board!(self, |board| board.group_size(Bits::of(from)));
        let after = self.landing_size(mv);
        if after > before { Ok(()) } else { Err(Illegal::NoGrowth { from, before, after }) }
    }

    #[inline(always)]
    fn play_unchecked(&mut self, mv: Move) {
        *self = with_board!(self, |board| self.followed_by(board.after_move(mv)));
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let setting = u64::from(self.rules.size()) << 1 | self.side().index() as u64;
        with_board!(self, |board| mix(mix(board.own.digest()) ^ board.other.digest())) ^ setting
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.to_move.into()
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.is_over { 0 } else { with_board!(self, |board| count_moves(board)) }
    }

    #[inline(always)]
    fn count_sequences(&self, depth: u8) -> Option<u64> {
        (depth == 2 && !self.is_over).then(|| with_board!(self, |board| count_two_plies(board)))
    }

    fn tally_playouts(&self, numbers: Range<u64>, seed: u64) -> Option<Tally> {
        match &self.board {
            AnyBoard::Small(board) if !self.is_over => {
                Some(playout::tally(Level::new(), board, self.side(), numbers, seed))
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn visit_children<B>(
        &mut self,
        visit: impl FnMut(Move, &mut Bounce) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.is_over {
            return ControlFlow::Continue(());
        }
        with_board!(self, |board| self.visit_children_on(board, visit))
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        if self.is_over { None } else { with_board!(self, |board| random_move(board, rng)) }
    }

    /// Every game ends by itself.
    fn ply_limit(&self) -> u32 {
        u32::MAX
    }
}

impl PerfectInformation for Bounce {}

#[inline(always)]
fn visit_moves<S: Bits, B>(
    board: &Board<S>,
    mut visit: impl FnMut(Move) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut groups = Groups::new();
    groups.label(board.own);
    for batch in board.batches(&groups) {
        for from in batch.sources.indices() {
            visit(batch.move_from(from))?;
        }
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn count_moves<S: Bits>(board: &Board<S>) -> usize {
    S::step(
        #[inline(always)]
        move || {
            let mut groups = Groups::new();
            groups.label(board.own);
            let mut count = 0;
            for batch in board.batches(&groups) {
                count += batch.sources.count() as usize;
            }
            count
        },
    )
}

/// A move leaves the opponent's groups as they are, and only swaps one empty square for another.
/// So the replies to each square are counted once, for all the children.
#[inline(never)]
fn count_two_plies<S: Bits>(board: &Board<S>) -> u64 {
    accelerated(
        #[inline(always)]
        || {
            let (mut own, mut other) = (Groups::new(), Groups::new());
            own.label(board.own);
            other.label(board.other);
            let (mut replies_to, mut replies_now) = ([0; MOST_SQUARES], 0);
            for index in board.empty.indices() {
                replies_to[usize::from(index)] = other.sources(S::bit(index)).count() as u8;
                replies_now += u32::from(replies_to[usize::from(index)]);
            }
            let (removals, mut counted, mut total) = (board.other.count(), S::EMPTY, 0);
            for batch in board.batches(&own) {
                let sources = batch.sources ^ own.winners(board.own, batch.sources, batch.to);
                for index in (sources & !counted).indices() {
                    replies_to[usize::from(index)] = other.sources(S::bit(index)).count() as u8;
                }
                counted = counted | sources;
                let blocked = batch.to.indices().next().map_or(0, |to| replies_to[usize::from(to)]);
                for from in sources.indices() {
                    let opened = replies_to[usize::from(from)];
                    let replies = replies_now - u32::from(blocked) + u32::from(opened);
                    total += u64::from(if replies == 0 { removals } else { replies });
                }
            }
            total
        },
    )
}

#[inline(always)]
fn random_move<S: Bits>(board: &Board<S>, rng: &mut Rng) -> Option<Move> {
    S::step(
        #[inline(always)]
        move || {
            let mut groups = Groups::new();
            groups.label(board.own);
            let mut batches = ArrayVec::<Batch<S>, MOST_SQUARES>::new();
            let mut count = 0;
            for batch in board.batches(&groups) {
                count += batch.sources.count();
                batches.push(batch);
            }
            let mut skip = rng.below(count);
            for batch in &batches {
                match skip.checked_sub(batch.sources.count()) {
                    Some(rest) => skip = rest,
                    None => {
                        return batch
                            .sources
                            .indices()
                            .nth(skip as usize)
                            .map(|i| batch.move_from(i));
                    }
                }
            }
            None
        },
    )
}
