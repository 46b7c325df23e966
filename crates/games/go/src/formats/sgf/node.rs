//! The properties of one node that bear on the replay.

use parlour_core::{Error, Result};

use super::lexer::Property;
use super::marks::Marks;
use super::value;
use crate::rules::{Colour, Move, PointSet, Size};

/// What a node says besides its move. Most say nothing more, so this is kept apart.
#[derive(Default)]
pub(super) struct Extras<'a> {
    /// The points of `AE`, `AB` and `AW`.
    pub(super) emptied: PointSet,
    pub(super) added: [PointSet; 2],
    pub(super) turn: Option<Colour>,
    pub(super) crosses: PointSet,
    pub(super) territory: [PointSet; 2],
    pub(super) comment: Option<&'a str>,
    name: Option<&'a str>,
    triangles: PointSet,
    is_tesuji: bool,
    is_bad: bool,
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
        let colour = match &*property.name {
            "B" => Colour::Black,
            "W" => Colour::White,
            _ => return self.take_extra(property, size),
        };
        self.offset = property.offset;
        self.mv = Some((colour, value::a_move(property.value(), size)?));
        Ok(())
    }

    fn take_extra(&mut self, property: &Property<'a>, size: Size) -> Result<()> {
        let extras = self.extras.get_or_insert_default();
        let marked = || value::points(property, size).unwrap_or_default();
        let (set, points) = match &*property.name {
            "AE" => (&mut extras.emptied, value::points(property, size)?),
            "AB" => (&mut extras.added[0], value::points(property, size)?),
            "AW" => (&mut extras.added[1], value::points(property, size)?),
            "TB" => (&mut extras.territory[0], marked()),
            "TW" => (&mut extras.territory[1], marked()),
            "MA" => (&mut extras.crosses, marked()),
            "TR" => (&mut extras.triangles, marked()),
            name => {
                match name {
                    "PL" => extras.turn = value::colour(property.value()),
                    "C" => extras.comment = extras.comment.or(Some(property.value())),
                    "N" => extras.name = Some(property.value()),
                    "TE" => extras.is_tesuji = true,
                    "BM" | "WV" => extras.is_bad = true,
                    _ => {}
                }
                return Ok(());
            }
        };
        *set = *set | points;
        if property.name.starts_with('A') {
            self.offset = property.offset;
        }
        match (extras.added[0] & extras.added[1]).first() {
            Some(point) => Err(Error::new(format!(
                "{point} is set up both black and white"
            ))),
            None => Ok(()),
        }
    }
}

impl Extras<'_> {
    pub(super) fn sets_up(&self) -> bool {
        !(self.emptied | self.added[0] | self.added[1]).is_empty()
    }

    /// What the node says of its lines. A triangle counts on the point of `choice`, a move of
    /// the learner's that starts a variation.
    pub(super) fn marks(&self, learner: Colour, choice: Option<Move>) -> Marks {
        let [comment, name] = [self.comment, self.name].map(|text| {
            text.map(|text| Marks::of_comment(text, learner))
                .unwrap_or_default()
        });
        let has_triangle = choice
            .and_then(Move::point)
            .is_some_and(|at| self.triangles.contains(at));
        Marks {
            right: self.is_tesuji || !self.is_bad && (comment.right || name.right),
            wrong: self.is_bad || comment.wrong || name.wrong || has_triangle && !comment.praised,
            fails: !self.is_tesuji && !self.is_bad && (comment.fails || name.fails),
            praised: comment.praised,
        }
    }
}
