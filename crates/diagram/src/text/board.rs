//! A board as text. The last move stands in parentheses.

use crate::grid::{Cell, Chessman, Colour, Grid, Surface, Token};
use crate::mark::{Mark, Symbol, symbols_by_place};
use crate::text::page::{Page, Paint, Style};

const WOOD: u8 = 179;
const LIGHT_SQUARE: u8 = 223;
const DARK_SQUARE: u8 = 137;
const LAST_MOVE: u8 = 143;
const LINE: u8 = 94;
const BLACK: u8 = 16;

pub(super) fn draw(page: &mut Page, grid: &Grid, marks: &[Mark]) {
    let (symbols, style) = (symbols_by_place(marks), page.style);
    let margin = grid.row_names.iter().map(|name| name.len() + 1).max().unwrap_or(0);
    let is_classic = page.style == Style::Classic;
    let is_lines = grid.surface == Surface::Lines && !is_classic;
    let cell_width = match (is_classic, is_lines) {
        (true, _) => 4,
        (_, true) => 2,
        _ => 3,
    };
    let rule = |page: &mut Page| {
        if is_classic {
            page.pad_to(margin);
            page.put(&("+---".repeat(grid.shown_columns.len()) + "+"), Paint::FAINT);
            page.end_line();
        }
    };
    rule(page);
    for row in grid.shown_rows.clone() {
        if let Some(name) = grid.row_names.get(row) {
            page.put(&format!("{name:>0$} ", margin - 1), Paint::FAINT);
        }
        let with_mark = |(column, row, cell): Placed| {
            let place = grid.place(column, row).unwrap_or_default();
            let symbol = symbols.get(&place.to_ascii_lowercase()).copied();
            (column, row, marked(cell, symbol, style))
        };
        let cells = grid.shown().filter(|&(_, y, _)| y == row);
        let cells: Vec<_> = cells.map(with_mark).collect();
        match (is_classic, is_lines) {
            (true, _) => classic_row(page, &cells),
            (_, true) => row_of_crossings(page, grid, &cells),
            _ => row_of_squares(page, grid, &cells),
        }
        if grid.shows_numbers() {
            square_numbers(page, &cells);
        }
        page.end_line();
        rule(page);
    }
    if !grid.column_names.is_empty() {
        for (place, column) in grid.shown_columns.clone().enumerate() {
            page.pad_to(margin + place * cell_width + cell_width / 2);
            page.put(grid.column_names.get(column).map_or("", String::as_str), Paint::FAINT);
        }
        page.end_line();
    }
}

type Placed = (usize, usize, Cell);

/// A mark points out a piece, and on an empty cell it takes the place of one.
fn marked(mut cell: Cell, symbol: Option<&Symbol>, style: Style) -> Cell {
    let signs =
        if style == Style::Unicode { ['∆', '□', '◌', '×'] } else { ['^', '#', '@', '%'] };
    let sign = match symbol {
        None => return cell,
        Some(Symbol::Triangle) => signs[0],
        Some(Symbol::Square) => signs[1],
        Some(Symbol::Circle) => signs[2],
        Some(Symbol::Cross) => signs[3],
        Some(Symbol::Label(label)) => {
            let is_a_stone = |letter| style != Style::Unicode && "XOxo".contains(letter);
            let letter = label.parse::<char>().ok();
            letter.filter(|&letter| letter.is_ascii_graphic() && !is_a_stone(letter)).unwrap_or('*')
        }
    };
    cell.marked = true;
    cell.token = cell.token.or(Some(Token::Letter(sign)));
    cell
}

/// Pieces cover their squares' numbers, so those are printed as a key beside the board.
fn square_numbers(page: &mut Page, cells: &[Placed]) {
    if cells.iter().any(|(_, _, cell)| cell.number.is_some()) {
        page.put("   ", Paint::NONE);
        for (_, _, cell) in cells {
            let number = cell.number.map(|number| number.to_string()).unwrap_or_default();
            page.put(&format!("{number:>3}"), Paint::FAINT);
        }
    }
}

fn row_of_squares(page: &mut Page, grid: &Grid, cells: &[Placed]) {
    let plays_on_dark_only = grid.surface == Surface::Chequered
        && grid.shown().all(|(column, row, cell)| match cell.token {
            Some(Token::Man(_) | Token::King(_)) => grid.is_dark(column, row),
            other => other.is_none(),
        });
    for &(column, row, cell) in cells {
        if cell.off_board {
            page.put("   ", Paint::NONE);
            continue;
        }
        let is_dark = grid.is_dark(column, row);
        let ground = match (cell.last || cell.vacated, is_dark) {
            (true, _) => LAST_MOVE,
            (_, true) => DARK_SQUARE,
            _ => LIGHT_SQUARE,
        };
        let is_shaded = page.colour && grid.surface == Surface::Chequered;
        let (glyph, ink) = match cell.token {
            Some(token) => (piece(page, token, cell.marked), ink(token)),
            None if is_shaded || (plays_on_dark_only && !is_dark) => (' ', LINE),
            None if page.style == Style::Unicode => ('·', LINE),
            None => ('.', LINE),
        };
        let in_parentheses = cell.last && !page.colour;
        let text = if in_parentheses { format!("({glyph})") } else { format!(" {glyph} ") };
        page.put(&text, Paint::new(ink, ground));
    }
}

fn row_of_crossings(page: &mut Page, grid: &Grid, cells: &[Placed]) {
    let line = Paint::new(LINE, WOOD);
    let is_unicode = page.style == Style::Unicode;
    let row = cells.first().map_or(0, |&(_, row, _)| row);
    let is_joined =
        |column| grid.has_neighbour(column, row, 0, 0) && grid.has_neighbour(column, row, -1, 0);
    let gap = |page: &mut Page, column: usize, opens: bool, closes: bool| match (opens, closes) {
        (true, _) => page.put("(", Paint::new(160, WOOD)),
        (_, true) => page.put(")", Paint::new(160, WOOD)),
        _ if is_unicode && is_joined(column) => page.put("─", line),
        _ => page.put(" ", line),
    };
    let mut follows_last = false;
    for &(column, row, cell) in cells {
        gap(page, column, cell.last, follows_last);
        follows_last = cell.last;
        let glyph = match cell.token {
            Some(token) => piece(page, token, cell.marked),
            None if cell.off_board => ' ',
            None if is_unicode && cell.star => '╋',
            None if is_unicode => crossing(grid, column, row),
            None if cell.star => '+',
            None => '.',
        };
        page.put(&glyph.to_string(), Paint::new(cell.token.map_or(LINE, ink), WOOD));
    }
    gap(page, grid.shown_columns.end, false, follows_last);
}

fn crossing(grid: &Grid, column: usize, row: usize) -> char {
    let third = |across: isize, down: isize| {
        let (before, after) = (
            grid.has_neighbour(column, row, -across, -down),
            grid.has_neighbour(column, row, across, down),
        );
        usize::from(before) + usize::from(before && !after)
    };
    [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']][third(0, 1)][third(1, 0)]
}

fn classic_row(page: &mut Page, cells: &[Placed]) {
    let mut follows_last = false;
    for &(_, _, cell) in cells {
        // A chess piece fills its cell, so its parentheses take the place of the walls.
        let fills_cell = matches!(cell.token, Some(Token::Chess(..)));
        let opens = cell.last && fills_cell;
        page.put(
            if opens {
                "("
            } else if follows_last {
                ")"
            } else {
                "|"
            },
            Paint::FAINT,
        );
        follows_last = opens;
        let text = match cell.token {
            Some(Token::Chess(man, number)) => classic_piece(man, number),
            Some(token) if cell.last => format!("({})", letter(token, cell.marked)),
            Some(token) => format!(" {} ", letter(token, cell.marked)),
            None if cell.off_board => "///".to_owned(),
            None => "   ".to_owned(),
        };
        page.put(&text, Paint::NONE);
    }
    page.put(if follows_last { ")" } else { "|" }, Paint::FAINT);
}

fn classic_piece(man: Chessman, number: u8) -> String {
    let sign = match man {
        Chessman::King => "#",
        Chessman::Queen => "*",
        Chessman::Bishop => "@",
        Chessman::Knight => "?",
        Chessman::Rook => "$",
        Chessman::Pawn => "&",
    };
    let is_alone = matches!(man, Chessman::King | Chessman::Queen) && number <= 1;
    let number = if is_alone { String::new() } else { number.to_string() };
    sign.repeat(3 - number.len()) + &number
}

fn piece(page: &Page, token: Token, marked: bool) -> char {
    if page.style != Style::Unicode {
        return letter(token, marked);
    }
    // With colour, white is a filled shape in white ink. Without, it is hollow.
    let shape = |colour, filled, hollow| {
        if page.colour || Colour::is_dark(colour) { filled } else { hollow }
    };
    match token {
        Token::Stone(colour) | Token::Man(colour) if marked => shape(colour, '▲', '△'),
        Token::Stone(colour) | Token::Man(colour) => shape(colour, '●', '○'),
        Token::King(colour) => shape(colour, '♚', '♔'),
        Token::Chess(man, _) => ['♚', '♛', '♜', '♝', '♞', '♟'][man as usize],
        Token::Letter(letter) => letter,
    }
}

fn letter(token: Token, marked: bool) -> char {
    let initial = |colour| match colour {
        Colour::Black | Colour::Blue => 'B',
        Colour::White => 'W',
        Colour::Red => 'R',
    };
    let letter = match token {
        Token::Stone(Colour::Black) => 'X',
        Token::Stone(Colour::White) => 'O',
        Token::Man(colour @ (Colour::Black | Colour::White)) => {
            initial(colour).to_ascii_lowercase()
        }
        Token::Stone(colour) | Token::Man(colour) | Token::King(colour) => initial(colour),
        Token::Chess(man, _) => ['K', 'Q', 'R', 'B', 'N', 'P'][man as usize],
        Token::Letter(letter) => letter,
    };
    if marked && matches!(token, Token::Stone(_)) { letter.to_ascii_lowercase() } else { letter }
}

fn ink(token: Token) -> u8 {
    match token {
        Token::Stone(colour) | Token::Man(colour) | Token::King(colour) => match colour {
            Colour::Black => BLACK,
            Colour::White => 231,
            Colour::Red => 160,
            Colour::Blue => 20,
        },
        Token::Chess(..) | Token::Letter(_) => BLACK,
    }
}
