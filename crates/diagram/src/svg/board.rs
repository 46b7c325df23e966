//! A board as SVG.

use crate::grid::{Cell, Colour, Grid, Surface, Token};
use crate::layout::{CELL, Rect, cell_rect, frame};
use crate::mark::{Mark, Symbol, symbols_by_place};
use crate::svg::drawing::{Anchor, Drawing, FAINT, HIGHLIGHT, INK, Point};
use crate::svg::{marks, shapes};

const NAME_SIZE: f32 = 14.0;

const WOOD: &str = "#f1d9a4";
const LIGHT_SQUARE: &str = "#f6ecd8";
const DARK_SQUARE: &str = "#c9ab80";
const LAST_MOVE: &str = "#d5d977";

pub(super) fn draw(svg: &mut Drawing, grid: &Grid, marks: &[Mark]) {
    svg.group("board", "", |svg| match grid.surface {
        Surface::Lines => lines(svg, grid),
        _ => squares(svg, grid),
    });
    svg.group("names", "", |svg| names(svg, grid));
    let symbols = symbols_by_place(marks);
    for (column, row, cell) in grid.shown() {
        let at = cell_rect(grid, column, row).centre();
        let place = grid.place(column, row).unwrap_or_default();
        let symbol = symbols.get(&place.to_ascii_lowercase()).copied();
        let symbol = symbol.or(cell.marked.then_some(&Symbol::Triangle));
        match (cell.token, symbol) {
            (Some(token), _) => svg.group("piece", &place, |svg| {
                piece(svg, at, token);
                match (token, symbol) {
                    (Token::Stone(colour), Some(symbol)) => {
                        marks::symbol(svg, at, symbol, contrast(colour))
                    }
                    (_, Some(symbol)) => marks::badge(svg, (at.0 + 12.0, at.1 - 12.0), symbol),
                    _ if cell.last && grid.surface == Surface::Lines => {
                        svg.disc(at, 5.0, HIGHLIGHT, "none")
                    }
                    _ => {}
                }
            }),
            (None, Some(symbol)) => svg.group("mark", &place, |svg| {
                if grid.surface == Surface::Lines {
                    svg.disc(at, CELL * 0.36, WOOD, "none");
                }
                marks::symbol(svg, at, symbol, INK);
            }),
            (None, None) => {}
        }
    }
}

fn names(svg: &mut Drawing, grid: &Grid) {
    let frame = frame(grid);
    let (columns, rows) = (&grid.shown_columns, &grid.shown_rows);
    for (row, name) in rows.clone().filter_map(|row| Some((row, grid.row_names.get(row)?))) {
        let (_, y) = cell_rect(grid, columns.start, row).centre();
        svg.text((frame.x / 2.0, y), NAME_SIZE, Anchor::Middle, FAINT, name);
    }
    for (column, name) in columns.clone().filter_map(|at| Some((at, grid.column_names.get(at)?))) {
        let (x, _) = cell_rect(grid, column, rows.start).centre();
        svg.text((x, frame.bottom() + frame.x / 2.0), NAME_SIZE, Anchor::Middle, FAINT, name);
    }
}

/// Each crossing reaches halfway to its neighbours, so lines run on where the board is cropped
/// and stop where it ends.
fn lines(svg: &mut Drawing, grid: &Grid) {
    svg.rect(frame(grid), &format!(r#"class="wood" fill="{WOOD}""#));
    let (mut inner, mut edge) = (String::new(), String::new());
    for (column, row, cell) in grid.shown().filter(|(_, _, cell)| !cell.off_board) {
        let (x, y) = cell_rect(grid, column, row).centre();
        let reach = |across, down| {
            if grid.has_neighbour(column, row, across, down) { CELL / 2.0 } else { 0.0 }
        };
        let (left, right, up, down) = (reach(-1, 0), reach(1, 0), reach(0, -1), reach(0, 1));
        *(if up * down > 0.0 { &mut inner } else { &mut edge }) +=
            &format!("M{} {y}H{}", x - left, x + right);
        *(if left * right > 0.0 { &mut inner } else { &mut edge }) +=
            &format!("M{x} {}V{}", y - up, y + down);
        if cell.star {
            svg.disc((x, y), 3.5, INK, "none");
        }
    }
    for (path, width) in [(inner, 1.0), (edge, 2.4)] {
        let paint = format!(r#"fill="none" stroke="{INK}" stroke-width="{width}""#);
        svg.element("path", format_args!(r#"d="{path}" {paint} stroke-linecap="square""#));
    }
}

fn squares(svg: &mut Drawing, grid: &Grid) {
    let mut outline = String::new();
    for (column, row, cell) in grid.shown().filter(|(_, _, cell)| !cell.off_board) {
        let rect = cell_rect(grid, column, row);
        square(svg, grid, rect, cell, grid.is_dark(column, row));
        let (left, top, right, bottom) = (rect.x, rect.y, rect.right(), rect.bottom());
        for (across, down, side) in [
            (-1, 0, format!("M{left} {top}V{bottom}")),
            (1, 0, format!("M{right} {top}V{bottom}")),
            (0, -1, format!("M{left} {top}H{right}")),
            (0, 1, format!("M{left} {bottom}H{right}")),
        ] {
            if !grid.has_neighbour(column, row, across, down) {
                outline += &side;
            }
        }
    }
    let paint = format!(r#"fill="none" stroke="{INK}" stroke-width="2" stroke-linecap="square""#);
    svg.element("path", format_args!(r#"class="outline" d="{outline}" {paint}"#));
}

fn square(svg: &mut Drawing, grid: &Grid, rect: Rect, cell: Cell, is_dark: bool) {
    let (class, fill) = match (cell.last || cell.vacated, is_dark) {
        (true, _) => ("last", LAST_MOVE),
        (_, true) => ("dark", DARK_SQUARE),
        _ => ("light", LIGHT_SQUARE),
    };
    let stroke = if grid.surface == Surface::Squares { DARK_SQUARE } else { "none" };
    svg.rect(rect, &format!(r#"class="{class}" fill="{fill}" stroke="{stroke}""#));
    if let Some(number) = cell.number.filter(|_| grid.shows_numbers()) {
        svg.text((rect.x + 1.0, rect.y + 5.5), 10.5, Anchor::Start, INK, &number.to_string());
    }
}

pub(crate) fn piece(svg: &mut Drawing, at: Point, token: Token) {
    match token {
        Token::Stone(colour) => svg.disc(at, CELL * 0.47, fill(colour), INK),
        Token::Man(colour) => {
            svg.disc(at, CELL * 0.37, fill(colour), INK);
            svg.disc(at, CELL * 0.25, "none", detail(colour));
        }
        Token::King(colour) => {
            svg.disc(at, CELL * 0.37, fill(colour), INK);
            svg.shape(at, shapes::CROWN, detail(colour), "none", 0.0);
        }
        Token::Chess(man, _) => {
            for path in [shapes::chessman(man), shapes::PLINTH] {
                svg.shape((at.0, at.1 + 1.0), path, "#fff", INK, 1.6);
            }
        }
        Token::Letter(letter) => svg.text(at, 26.0, Anchor::Middle, INK, &letter.to_string()),
    }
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
    if colour.is_dark() { "#eee" } else { FAINT }
}

fn contrast(colour: Colour) -> &'static str {
    if colour.is_dark() { "#fff" } else { INK }
}
