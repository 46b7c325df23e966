//! The properties of one node that bear on the replay.

use parlour_core::{Error, Result};

use super::lexer::Property;
use super::private::Private;
use super::value;
use super::verdict::Verdict;
use crate::rules::{Colour, Move, PointSet, Setup, Size, notation};

/// What a node says besides its move. Most say nothing more, so this is kept apart.
#[derive(Default)]
pub(super) struct Extras<'a> {
    /// The points of `AE`, `AB` and `AW`.
    emptied: PointSet,
    added: [PointSet; 2],
    pub(super) turn: Option<Colour>,
    /// Whether it has a move of several points, which is taken for a set-up.
    pub(super) has_list_of_moves: bool,
    pub(super) crosses: PointSet,
    pub(super) territory: [PointSet; 2],
    pub(super) comment: Option<&'a str>,
    pub(super) private: Private,
    name: Option<&'a str>,
    triangles: PointSet,
    is_good_for: [bool; 2],
    is_tesuji: bool,
    is_bad: bool,
    is_wrong: bool,
}

#[derive(Default)]
pub(super) struct Node<'a> {
    /// Where the last of its moves and set-ups stands in the file.
    pub(super) offset: usize,
    pub(super) mv: Option<(Colour, Move)>,
    pub(super) extras: Option<Box<Extras<'a>>>,
}

impl<'a> Node<'a> {
    /// Notes a property. A bad mark is passed over, since the game stands without it.
    #[inline]
    pub(super) fn take(&mut self, property: &Property<'a>, size: Size) -> Result<()> {
        let Some(colour) = property.mover() else {
            return self.take_extra(property, size);
        };
        self.offset = property.offset;
        self.mv = Some((colour, value::a_move(property.value(), size)?));
        Ok(())
    }

    fn take_extra(&mut self, property: &Property<'a>, size: Size) -> Result<()> {
        let extras = self.extras.get_or_insert_default();
        let marked = || value::points(property, size).unwrap_or_default();
        extras.has_list_of_moves |= property.colour().is_some();
        let (set, points) = match &*property.name {
            "AE" => (&mut extras.emptied, value::points(property, size)?),
            "AB" | "B" => (&mut extras.added[0], value::points(property, size)?),
            "AW" | "W" => (&mut extras.added[1], value::points(property, size)?),
            "TB" => (&mut extras.territory[0], marked()),
            "TW" => (&mut extras.territory[1], marked()),
            "MA" => (&mut extras.crosses, marked()),
            "TR" => (&mut extras.triangles, marked()),
            name => {
                match name {
                    "PL" => extras.turn = value::colour(property.value()),
                    "C" => extras.comment = extras.comment.or(Some(property.value())),
                    "N" => extras.name = Some(property.value()),
                    "XP" => extras.private.read(&value::text(property.value())),
                    "GB" => extras.is_good_for[0] = true,
                    "GW" => extras.is_good_for[1] = true,
                    "TE" => extras.is_tesuji = true,
                    "BM" => extras.is_bad = true,
                    "WV" => extras.is_wrong = true,
                    _ => {}
                }
                return Ok(());
            }
        };
        *set = *set | points;
        if property.name == "AE" || property.adds_stones() {
            self.offset = property.offset;
        }
        match (extras.added[0] & extras.added[1]).first() {
            Some(point) => Err(Error::new(format!("{point} is set up both black and white"))),
            None => Ok(()),
        }
    }
}

impl Extras<'_> {
    pub(super) fn sets_up(&self) -> bool {
        !(self.emptied | self.added[0] | self.added[1]).is_empty()
            || self.private.get("state").is_some()
    }

    /// A position with this node's stones added and taken off.
    pub(super) fn applied_to(&self, mut setup: Setup) -> Result<Setup> {
        setup.fill(self.emptied, None);
        for colour in Colour::BOTH {
            setup.fill(self.added[colour.index()], Some(colour));
        }
        let state = self.private.get("state").unwrap_or_default();
        state.split_whitespace().try_fold(setup, notation::read_extra)
    }

    /// What the node says of its lines. A triangle counts on the point of `choice`, a move of the
    /// learner's that starts a variation. `TE` and `BM` on the opponent's move judge only that.
    pub(super) fn verdict(
        &self,
        learner: Colour,
        mover: Option<Colour>,
        choice: Option<Move>,
    ) -> Option<Verdict> {
        let is_own = mover != Some(learner.opponent());
        let is_good_for = |colour: Colour| self.is_good_for[colour.index()];
        if self.is_wrong || self.is_bad && is_own {
            return Some(Verdict::Wrong);
        }
        if self.is_tesuji && is_own || is_good_for(learner) {
            return Some(Verdict::Right);
        }
        let said = [self.comment, self.name]
            .into_iter()
            .flatten()
            .filter_map(|text| Verdict::of(text, learner));
        let is_praised = self.comment.is_some_and(|text| text.trim_start().starts_with("好手"));
        let has_triangle =
            choice.and_then(Move::point).is_some_and(|at| self.triangles.contains(at));
        let is_wrong = has_triangle && !is_praised || is_good_for(learner.opponent());
        said.min().or(is_wrong.then_some(Verdict::Wrong))
    }
}
