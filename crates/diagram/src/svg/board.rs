//! A board as SVG.

use super::{Anchor, Drawing, FAINT, HIGHLIGHT, INK, PADDING, shapes};
use crate::{Cell, Colour, Grid, Surface, Token};

const CELL: f32 = 44.0;
const NAME_SIZE: f32 = 14.0;
const NAME_MARGIN: f32 = 30.0;

const WOOD: &str = "#f1d9a4";
const LIGHT_SQUARE: &str = "#f6ecd8";
const DARK_SQUARE: &str = "#c9ab80";
const LAST_MOVE: &str = "#d5d977";

type Point = (f32, f32);

pub(super) fn draw(grid: &Grid) -> Drawing {
    let margin = if grid.row_names.is_empty() {
        PADDING
    } else {
        NAME_MARGIN
    };
    let width = grid.shown_columns.len() as f32 * CELL;
    let height = grid.shown_rows.len() as f32 * CELL;
    let centre = |column: usize, row: usize| {
        let across = (column - grid.shown_columns.start) as f32 + 0.5;
        let down = (row - grid.shown_rows.start) as f32 + 0.5;
        (margin + across * CELL, PADDING + down * CELL)
    };
    let mut svg = Drawing::new(margin + width + PADDING, PADDING + height + margin);
    let frame = format!(r#"x="{margin}" y="{PADDING}" width="{width}" height="{height}""#);

    if grid.surface == Surface::Lines {
        svg.element("rect", format_args!(r#"{frame} fill="{WOOD}""#));
        lines(&mut svg, grid, centre);
    } else {
        for (column, row, cell) in grid.shown() {
            square(
                &mut svg,
                centre(column, row),
                cell,
                grid.is_dark(column, row),
                grid.surface,
            );
        }
        svg.element(
            "rect",
            format_args!(r#"{frame} fill="none" stroke="{INK}" stroke-width="2""#),
        );
    }
    for (column, row, cell) in grid.shown() {
        contents(&mut svg, centre(column, row), cell, grid.surface);
    }

    for (column, row, _) in grid.shown() {
        let (x, y) = centre(column, row);
        let mut name = |at, names: &[String], index: usize| {
            if let Some(name) = names.get(index) {
                svg.text(at, NAME_SIZE, Anchor::Middle, FAINT, name);
            }
        };
        if column == grid.shown_columns.start {
            name((margin / 2.0, y), &grid.row_names, row);
        }
        if row == grid.shown_rows.start {
            name(
                (x, PADDING + height + margin / 2.0),
                &grid.column_names,
                column,
            );
        }
    }
    svg
}

/// Where the board is cropped, its lines run on past the last crossing.
fn lines(svg: &mut Drawing, grid: &Grid, centre: impl Fn(usize, usize) -> Point) {
    let (columns, rows) = (&grid.shown_columns, &grid.shown_rows);
    if columns.is_empty() || rows.is_empty() {
        return;
    }
    let overrun = |is_cut: bool| if is_cut { CELL / 2.0 } else { 0.0 };
    let (left, top) = centre(columns.start, rows.start);
    let (right, bottom) = centre(columns.end - 1, rows.end - 1);
    let (left, right) = (
        left - overrun(columns.start > 0),
        right + overrun(columns.end < grid.width),
    );
    let (top, bottom) = (
        top - overrun(rows.start > 0),
        bottom + overrun(rows.end < grid.height),
    );
    let mut stroke = |path: String, index: usize, count: usize| {
        let width = if index == 0 || index + 1 == count {
            2.4
        } else {
            1.0
        };
        svg.element(
            "path",
            format_args!(
                r#"d="{path}" stroke="{INK}" stroke-width="{width}" stroke-linecap="square""#
            ),
        );
    };
    for column in columns.clone() {
        stroke(
            format!("M{} {top}V{bottom}", centre(column, rows.start).0),
            column,
            grid.width,
        );
    }
    for row in rows.clone() {
        stroke(
            format!("M{left} {}H{right}", centre(columns.start, row).1),
            row,
            grid.height,
        );
    }
}

fn square(svg: &mut Drawing, (x, y): Point, cell: Cell, is_dark: bool, surface: Surface) {
    let fill = match (cell.last || cell.vacated, is_dark) {
        (true, _) => LAST_MOVE,
        (_, true) => DARK_SQUARE,
        _ => LIGHT_SQUARE,
    };
    let stroke = if surface == Surface::Squares {
        DARK_SQUARE
    } else {
        "none"
    };
    let (left, top) = (x - CELL / 2.0, y - CELL / 2.0);
    svg.element(
        "rect",
        format_args!(
            r#"x="{left}" y="{top}" width="{CELL}" height="{CELL}" fill="{fill}" stroke="{stroke}""#
        ),
    );
    if let Some(number) = cell.number {
        svg.text(
            (left + 1.5, top + 5.5),
            8.5,
            Anchor::Start,
            INK,
            &number.to_string(),
        );
    }
}

fn contents(svg: &mut Drawing, at: Point, cell: Cell, surface: Surface) {
    let mut contrast = INK;
    match cell.token {
        None if cell.star => disc(svg, at, 3.5, INK, "none"),
        None => {}
        Some(Token::Stone(colour)) => {
            contrast = detail(colour);
            disc(svg, at, CELL * 0.47, fill(colour), INK);
        }
        Some(token @ (Token::Man(colour) | Token::King(colour))) => {
            contrast = detail(colour);
            disc(svg, at, CELL * 0.37, fill(colour), INK);
            match token {
                Token::King(_) => shape(svg, at, shapes::CROWN, contrast, "none"),
                _ => disc(svg, at, CELL * 0.25, "none", contrast),
            }
        }
        Some(Token::Chess(man, _)) => {
            shape(svg, (at.0, at.1 + 1.0), shapes::chessman(man), "#fff", INK);
            shape(svg, (at.0, at.1 + 1.0), shapes::PLINTH, "#fff", INK);
        }
        Some(Token::Letter(letter)) => svg.text(at, 26.0, Anchor::Middle, INK, &letter.to_string()),
    }
    if cell.marked {
        shape(svg, at, "M0 -12L10.4 6H-10.4Z", "none", contrast);
    }
    if cell.last && surface == Surface::Lines {
        disc(svg, at, 5.0, HIGHLIGHT, "none");
    }
}

fn disc(svg: &mut Drawing, (x, y): Point, radius: f32, fill: &str, stroke: &str) {
    svg.element(
        "circle",
        format_args!(r#"cx="{x}" cy="{y}" r="{radius:.1}" fill="{fill}" stroke="{stroke}" stroke-width="1.2""#),
    );
}

fn shape(svg: &mut Drawing, (x, y): Point, path: &str, fill: &str, stroke: &str) {
    let paint =
        format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="1.6" stroke-linejoin="round""#);
    svg.element(
        "path",
        format_args!(r#"transform="translate({x} {y})" d="{path}" {paint}"#),
    );
}

/// Red is dark and blue is pale, so that they differ in a grey print too.
fn fill(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => INK,
        Colour::White => "#fff",
        Colour::Red => "#b3261e",
        Colour::Blue => "#8ab8ee",
    }
}

fn detail(colour: Colour) -> &'static str {
    match colour {
        Colour::Black | Colour::Red => "#eee",
        Colour::White | Colour::Blue => FAINT,
    }
}
