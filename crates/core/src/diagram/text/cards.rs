//! Piles of cards as text. A card that just moved is followed by `<`.

use super::{Page, Paint, Style};
use crate::diagram::table::rank_name;
use crate::diagram::{Face, Pile, Spread, Suit, Table};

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
                start_pile(page, pile, centring);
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

fn start_pile(page: &mut Page, pile: &Pile, indent: usize) {
    let clear_of_last = if page.column > 0 { page.column + 1 } else { 0 };
    page.pad_to((usize::from(pile.column) * COLUMN_WIDTH + indent).max(clear_of_last));
}

fn pile_line(page: &mut Page, table: &Table, pile: &Pile, depth: usize) {
    start_pile(page, pile, 0);
    if depth == 0 && pile.cards.is_empty() {
        page.put("[   ]", Paint::FAINT);
    }
    let on_this_line =
        |index| if pile.spread == Spread::Down { index == depth } else { depth == 0 };
    let cards: Vec<_> = pile.shown().enumerate().filter(|&(i, _)| on_this_line(i)).collect();
    for &(_, (face, _)) in &cards {
        card(page, table, face);
    }
    if let Some((_, (_, true))) = cards.last() {
        page.put("<", Paint::NONE);
    }
}

fn card(page: &mut Page, table: &Table, face: Face) {
    let paint = |suit: Suit, ground| Paint::new(if suit.is_red() { 160 } else { 16 }, ground);
    match face {
        Face::Down if page.style == Style::Unicode => page.put("[░░░]", BACK),
        Face::Down => page.put("[###]", BACK),
        Face::Up(rank, suit) => {
            page.put(&format!("[{:>3}]", name(page, table, rank, suit)), paint(suit, FACE_UP));
        }
        Face::Revealed(rank, suit) => {
            page.put(&format!("({:>3})", name(page, table, rank, suit)), paint(suit, FACE_DOWN));
        }
    }
}

fn name(page: &Page, table: &Table, rank: u8, suit: Suit) -> String {
    let (rank, suits) = match (table.suit_letters, page.style) {
        (Some(letters), _) => (rank_name(rank), letters),
        (None, Style::Unicode) => (rank_name(rank), ['♣', '♦', '♥', '♠']),
        (None, _) => (rank_name(rank).replace("10", "T"), ['C', 'D', 'H', 'S']),
    };
    format!("{rank}{}", suits[suit as usize])
}
