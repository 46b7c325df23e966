//! Piles of cards as text. A card that just moved is followed by `<`.

use crate::table::{Face, Pile, Spread, Suit, Table, rank_name};
use crate::text::page::{Page, Paint, Style};

const COLUMN_WIDTH: usize = 7;

const BACK: Paint = Paint::new(153, 25);
const FACE_UP: u8 = 231;
const FACE_DOWN: u8 = 250;

pub(super) fn draw(page: &mut Page, table: &Table) {
    for (index, piles) in table.rows.iter().enumerate() {
        if index > 0 {
            page.end_line();
        }
        if piles.iter().any(|pile| !pile.label.is_empty()) {
            for pile in piles {
                let centring = 5_usize.saturating_sub(pile.label.chars().count()) / 2;
                let clear_of_last = if page.column > 0 { page.column + 1 } else { 0 };
                page.pad_to((left_edge(pile) + centring).max(clear_of_last));
                page.put(&pile.label, Paint::FAINT);
            }
            page.end_line();
        }
        let fanned = piles.iter().filter(|pile| pile.spread == Spread::Down);
        for depth in 0..fanned.map(|pile| pile.cards.len()).max().unwrap_or(0).max(1) {
            piles.iter().for_each(|pile| pile_line(page, table, pile, depth));
            page.end_line();
        }
    }
}

fn left_edge(pile: &Pile) -> usize {
    usize::from(pile.column) * COLUMN_WIDTH
}

fn pile_line(page: &mut Page, table: &Table, pile: &Pile, depth: usize) {
    page.pad_to(left_edge(pile));
    if depth == 0 && pile.cards.is_empty() {
        page.put("[   ]", Paint::FAINT);
    }
    let on_this_line = |index| {
        if pile.spread == Spread::Down { index == depth } else { depth == 0 }
    };
    let cards: Vec<_> = pile.shown().enumerate().filter(|&(i, _)| on_this_line(i)).collect();
    for (place, &(_, (face, _))) in cards.iter().enumerate() {
        card(page, table, face, place + 1 < cards.len());
    }
    if let Some((_, (_, true))) = cards.last() {
        page.put("<", Paint::NONE);
    }
}

/// A covered card loses its right edge, so that three fanned across fit in two columns.
fn card(page: &mut Page, table: &Table, face: Face, is_covered: bool) {
    let paint = |suit: Suit, ground| Paint::new(if suit.is_red() { 160 } else { 16 }, ground);
    let (mut text, paint) = match face {
        Face::Down if page.style == Style::Unicode => ("[░░░]".to_owned(), BACK),
        Face::Down => ("[###]".to_owned(), BACK),
        Face::Up(rank, suit) => {
            (format!("[{:>3}]", name(page, table, rank, suit)), paint(suit, FACE_UP))
        }
        Face::Revealed(rank, suit) => {
            (format!("({:>3})", name(page, table, rank, suit)), paint(suit, FACE_DOWN))
        }
    };
    if is_covered {
        text.pop();
    }
    page.put(&text, paint);
}

fn name(page: &Page, table: &Table, rank: u8, suit: Suit) -> String {
    let (rank, suits) = match (table.suit_letters, page.style) {
        (Some(letters), _) => (rank_name(rank), letters),
        (None, Style::Unicode) => (rank_name(rank), ['♣', '♦', '♥', '♠']),
        (None, _) => (rank_name(rank).replace("10", "T"), ['C', 'D', 'H', 'S']),
    };
    format!("{rank}{}", suits[suit as usize])
}
