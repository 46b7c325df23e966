//! Where each place lies in the picture.

use serde::{Deserialize, Serialize};

use crate::figure::Figure;
use crate::grid::Grid;
use crate::table::{Face, Pile, Spread, Table};

pub(crate) const PADDING: f32 = 12.0;
pub(crate) const CELL: f32 = 44.0;
const NAME_MARGIN: f32 = 30.0;
const WIDTH_WITHOUT_FIGURE: f32 = 480.0;

const CARD_WIDTH: f32 = 58.0;
const CARD_HEIGHT: f32 = 80.0;
const COLUMN_WIDTH: f32 = 68.0;
pub(crate) const LABEL_HEIGHT: f32 = 20.0;

/// How much of a covered card shows: enough to read it, or a sliver of a back.
const READABLE_ACROSS: f32 = 27.0;
const READABLE_DOWN: f32 = 23.0;
const SLIVER: f32 = 8.0;

const BUTTON_HEIGHT: f32 = 32.0;
const BUTTON_GAP: f32 = 8.0;

/// A rectangle in the units of the SVG, from the picture's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub(crate) fn new(x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect { x, y, width, height }
    }

    /// Its middle.
    pub fn centre(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Whether it holds a point. Its right and bottom edges belong to its neighbours.
    pub fn contains(self, x: f32, y: f32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub(crate) fn right(self) -> f32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> f32 {
        self.y + self.height
    }
}

/// One place of a picture: a square, a crossing, a pile, a face-up card or a button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    /// Its name, which gestures and marks use.
    pub place: String,
    /// Where it lies. Of a covered card, this is the part that shows.
    pub rect: Rect,
    /// The pile that it lies in, if it is a card.
    pub pile: Option<String>,
    /// What stands there, in words, such as "black stone".
    pub holds: Option<String>,
}

/// The places of a [`Diagram`](crate::Diagram), in the coordinates of its SVG.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// The width of the picture.
    pub width: f32,
    /// The height of the picture without its notes, which come last.
    pub height: f32,
    /// Every place that is drawn. A later one lies on top of an earlier.
    pub regions: Vec<Region>,
}

impl Layout {
    pub(crate) fn new(figure: Option<&Figure>, buttons: &[String]) -> Layout {
        let mut layout = match figure {
            Some(Figure::Grid(grid)) => Layout::of_grid(grid),
            Some(Figure::Table(table)) => Layout::of_table(table),
            None => Layout { width: WIDTH_WITHOUT_FIGURE, height: PADDING, regions: Vec::new() },
        };
        layout.add_buttons(buttons);
        layout
    }

    /// The topmost place at a position.
    pub fn place_at(&self, x: f32, y: f32) -> Option<&str> {
        let region = self.regions.iter().rfind(|region| region.rect.contains(x, y))?;
        Some(&region.place)
    }

    /// The place of this name.
    pub fn region(&self, place: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.place == place)
    }

    /// Where the place of this name lies.
    pub fn rect(&self, place: &str) -> Option<Rect> {
        self.region(place).map(|region| region.rect)
    }

    fn of_grid(grid: &Grid) -> Layout {
        let frame = frame(grid);
        let region = |(column, row, cell): (_, _, crate::grid::Cell)| {
            Some(Region {
                place: grid.place(column, row)?,
                rect: cell_rect(grid, column, row),
                pile: None,
                holds: cell.token.map(|token| token.to_string()),
            })
        };
        Layout {
            width: frame.right() + PADDING,
            height: frame.bottom() + frame.x,
            regions: grid.shown().filter_map(region).collect(),
        }
    }

    fn of_table(table: &Table) -> Layout {
        let mut layout = Layout { width: 2.0 * PADDING, height: PADDING, regions: Vec::new() };
        for laid in lay_piles(table) {
            let whole = laid.whole();
            layout.width = layout.width.max(whole.right() + PADDING);
            layout.height = layout.height.max(whole.bottom() + PADDING);
            layout.regions.push(Region {
                place: laid.pile.name.clone(),
                rect: whole,
                pile: None,
                holds: laid.pile.cards.last().map(Face::to_string),
            });
            for (index, &(face, rect)) in laid.cards.iter().enumerate() {
                let showing = match laid.cards.get(index + 1) {
                    Some((_, next)) if next.x > rect.x => Rect { width: next.x - rect.x, ..rect },
                    Some((_, next)) => Rect { height: next.y - rect.y, ..rect },
                    None => rect,
                };
                layout.regions.extend(face.place().map(|place| Region {
                    place,
                    rect: showing,
                    pile: Some(laid.pile.name.clone()),
                    holds: Some(face.to_string()),
                }));
            }
        }
        layout
    }

    fn add_buttons(&mut self, buttons: &[String]) {
        let (mut x, mut y) = (PADDING, self.height);
        for name in buttons {
            let width = 24.0 + 9.0 * textwrap::core::display_width(name) as f32;
            if x > PADDING && x + width + PADDING > self.width {
                (x, y) = (PADDING, y + BUTTON_HEIGHT + BUTTON_GAP);
            }
            let rect = Rect::new(x, y, width, BUTTON_HEIGHT);
            self.width = self.width.max(rect.right() + PADDING);
            self.height = rect.bottom() + PADDING;
            x = rect.right() + BUTTON_GAP;
            self.regions.push(Region { place: name.clone(), rect, pile: None, holds: None });
        }
    }
}

/// The part of a board that is drawn, without its coordinates.
pub(crate) fn frame(grid: &Grid) -> Rect {
    let margin = if grid.row_names.is_empty() { PADDING } else { NAME_MARGIN };
    let (columns, rows) = (grid.shown_columns.len(), grid.shown_rows.len());
    Rect::new(margin, PADDING, columns as f32 * CELL, rows as f32 * CELL)
}

pub(crate) fn cell_rect(grid: &Grid, column: usize, row: usize) -> Rect {
    let frame = frame(grid);
    let across = (column - grid.shown_columns.start) as f32;
    let down = (row - grid.shown_rows.start) as f32;
    Rect::new(frame.x + across * CELL, frame.y + down * CELL, CELL, CELL)
}

/// A pile, with where its bottom card goes and where each card that shows lies.
pub(crate) struct LaidPile<'a> {
    pub(crate) pile: &'a Pile,
    pub(crate) base: Rect,
    pub(crate) cards: Vec<(Face, Rect)>,
}

impl LaidPile<'_> {
    fn whole(&self) -> Rect {
        let top = self.cards.last().map_or(self.base, |&(_, rect)| rect);
        Rect { width: top.right() - self.base.x, height: top.bottom() - self.base.y, ..self.base }
    }
}

pub(crate) fn lay_piles(table: &Table) -> Vec<LaidPile<'_>> {
    let (mut laid, mut bottom) = (Vec::new(), PADDING);
    for piles in &table.rows {
        let top = bottom + LABEL_HEIGHT;
        for pile in piles {
            let left = PADDING + f32::from(pile.column) * COLUMN_WIDTH;
            let base = Rect::new(left, top, CARD_WIDTH, CARD_HEIGHT);
            let mut next = base;
            let lay = |(face, _)| {
                let rect = next;
                match (face, pile.spread) {
                    (Face::Down, Spread::Across) => next.x += SLIVER,
                    (_, Spread::Across) => next.x += READABLE_ACROSS,
                    (Face::Down, _) => next.y += SLIVER,
                    _ => next.y += READABLE_DOWN,
                }
                (face, rect)
            };
            let cards = pile.shown().map(lay).collect();
            let pile = LaidPile { pile, base, cards };
            bottom = bottom.max(pile.whole().bottom() + PADDING);
            laid.push(pile);
        }
    }
    laid
}
