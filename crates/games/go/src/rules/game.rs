//! Listing and playing moves.

use std::ops::{ControlFlow, Range};

use parlour_core::{Game, Outcome, PerfectInformation, Playout, Rng, Side, Status, Tally, mix};

use crate::rules::history::History;
use crate::rules::moves::{Illegal, Move};
use crate::rules::options::Scoring;
use crate::rules::plane::Plane;
use crate::rules::playout;
use crate::rules::point::Point;
use crate::rules::point_set::PointSet;
use crate::rules::position::Go;
use crate::rules::position::State;
use crate::rules::stones::{AnyStones, Stones, with_stones};
use crate::rules::turn::advance;

impl Go {
    /// The position after a legal move, without the history.
    pub(crate) fn after(&self, mv: Move) -> Go {
        let mut child = Go { stones: self.stones, state: self.state, history: History::new() };
        if !(self.rules().allows_suicide() && child.play_suicide(mv)) {
            with_stones!(&mut child.stones, stones => advance(stones, &mut child.state, mv));
        }
        child
    }

    /// Plays a legal move if it is a suicide, and tells whether it was.
    #[cold]
    fn play_suicide(&mut self, mv: Move) -> bool {
        let Some(point) = mv.point().filter(|&point| self.is_allowed_suicide(point)) else {
            return false;
        };
        let lost = with_stones!(&mut self.stones, stones => stones.play_suicide(point));
        let taken = &mut self.state.prisoners[self.state.to_move.opponent().index()];
        *taken = taken.saturating_add(lost as u32);
        self.state.end_turn(0, None);
        true
    }

    #[cold]
    pub(crate) fn is_allowed_suicide(&self, point: Point) -> bool {
        self.rules().allows_suicide()
            && with_stones!(&self.stones, stones => stones.suicides().contains(point))
    }

    /// The points where the side to move may play, unless the game is over.
    #[inline(always)]
    pub(super) fn legal<const WORDS: usize>(&self, stones: &Stones<WORDS>) -> Plane<WORDS> {
        let mut points = stones.playable();
        if let Some(ko) = self.state.ko {
            points -= Plane::of(ko);
        }
        if self.state.has_usual_moves() { points } else { self.under_other_rules(points) }
    }

    /// The usual legal points, with any suicides that are allowed and without repetitions.
    #[cold]
    fn under_other_rules<const WORDS: usize>(&self, mut points: Plane<WORDS>) -> Plane<WORDS> {
        if self.rules().allows_suicide() {
            points |= with_stones!(&self.stones, stones => stones.suicides().resized());
        }
        let mut kept = points;
        points.for_each(|index| {
            if self.repeats(Plane::<WORDS>::point(index)) {
                kept -= Plane::bit(index);
            }
        });
        kept
    }

    fn repeats(&self, point: Point) -> bool {
        self.state.has_superko() && self.history.contains(self.after(point.into()).superko_key())
    }

    /// A random legal point that is no eye. Superko is costly, so it is asked of that one alone.
    #[inline]
    fn random_point<const WORDS: usize>(
        &self,
        stones: &Stones<WORDS>,
        rng: &mut Rng,
    ) -> Option<Point> {
        let mut points = stones.playable() - stones.eyes();
        loop {
            let point = points.nth(rng.index(points.len()))?;
            if Some(point) != self.state.ko && !self.repeats(point) {
                return Some(point);
            }
            points -= Plane::of(point);
        }
    }
}

impl Game for Go {
    type Move = Move;
    type Illegal = Illegal;

    const SIDES: &'static [&'static str] = &["black", "white"];

    /// After two passes every stone counts as alive. [`Go::score`] takes dead ones off.
    #[inline]
    fn status(&self) -> Status {
        if self.state.is_over() {
            return Status::Over(Outcome::Won(self.score_without(PointSet::new()).winner().into()));
        }
        Status::Turn(self.side())
    }

    #[inline]
    fn side(&self) -> Side {
        self.to_move().into()
    }

    #[inline(always)]
    fn visit_moves<B>(&self, mut visit: impl FnMut(Move) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.state.is_over() {
            return ControlFlow::Continue(());
        }
        with_stones!(&self.stones, stones => visit_points(self.legal(stones), &mut visit))?;
        visit(Move::Pass)
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.state.is_over() {
            return 0;
        }
        with_stones!(&self.stones, stones => self.legal(stones).len()) + 1
    }

    #[inline]
    fn check(&self, mv: Move) -> Result<(), Illegal> {
        if self.state.is_over() {
            return Err(Illegal::GameOver);
        }
        let Move::Place(point) = mv else {
            return Ok(());
        };
        if !self.size().contains(point) {
            return Err(Illegal::OffBoard(point));
        }
        if !with_stones!(&self.stones, stones => stones.is_playable(point))
            && !self.is_allowed_suicide(point)
        {
            let is_occupied = self.stone_at(point).is_some();
            return Err(if is_occupied {
                Illegal::Occupied(point)
            } else {
                Illegal::Suicide(point)
            });
        }
        if self.state.ko == Some(point) {
            return Err(Illegal::Ko(point));
        }
        if self.repeats(point) { Err(Illegal::Superko(point)) } else { Ok(()) }
    }

    fn play_unchecked(&mut self, mv: Move) {
        if !self.state.has_usual_moves() {
            if self.state.has_superko() {
                self.history.insert(self.superko_key());
            }
            if self.play_suicide(mv) {
                return;
            }
        }
        with_stones!(&mut self.stones, stones => advance(stones, &mut self.state, mv));
    }

    #[inline]
    fn key(&self) -> u64 {
        let State { ko, passes, prisoners: [black, white], rules, .. } = self.state;
        let ko = ko.map_or(0, |point| point.index(32) as u64 + 1);
        let lead = if rules.scoring() == Scoring::Area { 0 } else { black.wrapping_sub(white) };
        self.situation_key().wrapping_add(mix(u64::from(lead) << 32 | ko << 2 | u64::from(passes)))
    }

    #[inline(always)]
    fn with_move_unchecked<T>(&mut self, mv: Move, look: impl FnOnce(&mut Go) -> T) -> T {
        let (stones, state, history) = (self.stones, self.state, self.history.clone());
        self.play_unchecked(mv);
        let seen = look(self);
        (self.stones, self.state, self.history) = (stones, state, history);
        seen
    }

    #[inline(always)]
    fn visit_children<B>(
        &mut self,
        mut visit: impl FnMut(Move, &mut Go) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if self.state.is_over() {
            return ControlFlow::Continue(());
        }
        if let AnyStones::Small(stones) = self.stones
            && self.state.has_usual_moves()
        {
            return self.visit_small_children(stones, visit);
        }
        if let AnyStones::Full(stones) = &self.stones
            && self.state.has_usual_moves()
        {
            return self.visit_full_children(stones, visit);
        }
        let points = with_stones!(&self.stones, stones => PointSet::from_plane(self.legal(stones)));
        for mv in points.iter().map(Move::Place).chain([Move::Pass]) {
            self.with_move_unchecked(
                mv,
                #[inline(always)]
                |child| visit(mv, child),
            )?;
        }
        ControlFlow::Continue(())
    }

    /// Any legal move that is no suicide and fills none of the mover's [eyes](Go::eyes), or else a
    /// pass.
    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<Move> {
        if self.state.is_over() {
            return None;
        }
        let point = with_stones!(&self.stones, stones => self.random_point(stones, rng));
        Some(point.map_or(Move::Pass, Move::Place))
    }

    /// A playout is scored by area under any rules, since it fills in territory to prove it.
    #[inline]
    fn playout(&self, rng: &mut Rng, cap: u32) -> Playout {
        playout::play_out(self, rng, cap)
    }

    #[inline(always)]
    fn count_sequences(&self, depth: u8) -> Option<u64> {
        let is_usual = depth == 2 && self.state.has_usual_moves() && !self.state.is_over();
        match &self.stones {
            AnyStones::Small(stones) if is_usual => Some(self.count_two_plies(stones)),
            _ => None,
        }
    }

    fn tally_playouts(&self, numbers: Range<u64>, seed: u64) -> Option<Tally> {
        playout::tally(self, numbers, seed)
    }

    #[inline]
    fn ply_limit(&self) -> u32 {
        3 * self.size().area() as u32 + 60
    }
}

#[inline(always)]
fn visit_points<const WORDS: usize, B>(
    points: Plane<WORDS>,
    visit: &mut impl FnMut(Move) -> ControlFlow<B>,
) -> ControlFlow<B> {
    points.visit(
        #[inline(always)]
        |index| visit(Plane::<WORDS>::point(index).into()),
    )
}

impl PerfectInformation for Go {}
