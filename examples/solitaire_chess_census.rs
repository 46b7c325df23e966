//! Counts every placement of the ten-piece set on 4×4, by number of pieces: how many there are,
//! how many can be solved, and how many have exactly one solution. The king can be captured.
//!
//! It goes up to six pieces. For all 6,684,411,600 placements:
//!
//! ```text
//! cargo run --release --example solitaire_chess_census 10
//! ```
//!
//! A position's solutions are the sum of its children's, which have one piece fewer. A position
//! is a set of cells and a *hand*: the pieces on those cells, in order. All hands are added up
//! together for each set, and counts stop at two.

use std::collections::HashMap;
use std::error::Error;

use parlour::solitaire_chess::{Invalid, Piece, Setup, Square};
use parlour::{Game, map_on_threads};

type Hand = Vec<Piece>;

/// The numbers of those hands that have no solution or one on some cells, each with its count.
/// They are few, which keeps the census in memory.
type Scarce = Vec<(u32, u8)>;

/// A capture by a kind of piece, from one place in the hand on another.
type Capture = (Piece, usize, usize);

/// All the positions of one number of pieces.
struct Layer {
    hands: Vec<Hand>,
    by_cells: HashMap<u16, Scarce>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let most = std::env::args().nth(1).map_or(Ok(6), |text| text.parse());
    let most = most.ok().filter(|most| (2..=10).contains(most)).ok_or("give 2 to 10 pieces")?;
    let hands = longer(&[Hand::new()]);
    let solved: Scarce = (0..).take(hands.len()).map(|hand| (hand, 1)).collect();
    let by_cells = (0..16).map(|cell| (1 << cell, solved.clone())).collect();
    let mut layer = Layer { hands, by_cells };

    println!("pieces\tpositions\tsolvable\tunique");
    for pieces in 2..=most {
        layer = next_layer(&layer, pieces)?;
        let with = |n| layer.by_cells.values().flatten().filter(|(_, count)| *count == n).count();
        let positions = layer.hands.len() as u64 * layer.by_cells.len() as u64;
        println!("{pieces}\t{positions}\t{}\t{}", positions - with(0) as u64, with(1));
    }
    Ok(())
}

/// The hands with one more piece from the set.
fn longer(hands: &[Hand]) -> Vec<Hand> {
    let extend = |hand: &Hand, piece: Piece| {
        let used = hand.iter().filter(|&&other| other == piece).count();
        (used < piece.in_set()).then(|| [hand.as_slice(), &[piece]].concat())
    };
    hands.iter().flat_map(|hand| Piece::ALL.map(|piece| extend(hand, piece))).flatten().collect()
}

fn next_layer(below: &Layer, pieces: u32) -> Result<Layer, Invalid> {
    let hands = longer(&below.hands);
    let steps = steps(&hands, &below.hands);
    let count_on = |cells: u16| {
        let (mut sums, mut children) = (vec![0_u8; hands.len()], vec![0; below.hands.len()]);
        let mut emptied = None;
        for capture @ (_, from, _) in captures_on(cells)? {
            if emptied.replace(from) != Some(from) {
                children.fill(2);
                let rest = cells ^ 1 << members(cells)[from];
                below.by_cells[&rest].iter().for_each(|&(hand, n)| children[hand as usize] = n);
            }
            for &(hand, child) in &steps[&capture] {
                sums[hand as usize] += children[child as usize];
            }
        }
        Ok((cells, (0..).zip(sums).filter(|&(_, count)| count < 2).collect()))
    };
    let sets: Vec<_> = (0..=u16::MAX).filter(|cells| cells.count_ones() == pieces).collect();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let counted = map_on_threads(sets.len(), threads, |index| count_on(sets[index]));
    Ok(Layer { by_cells: counted.into_iter().collect::<Result<_, _>>()?, hands })
}

/// For each capture, the hands that can make it, each with the hand that it leaves.
fn steps(hands: &[Hand], shorter: &[Hand]) -> HashMap<Capture, Vec<(u32, u32)>> {
    let numbers: HashMap<_, _> = shorter.iter().zip(0..).collect();
    let mut steps = HashMap::<_, Vec<_>>::new();
    for (hand, number) in hands.iter().zip(0..) {
        for (from, &piece) in hand.iter().enumerate() {
            for to in (0..hand.len()).filter(|&to| to != from) {
                let mut child = hand.clone();
                child[to] = piece;
                child.remove(from);
                steps.entry((piece, from, to)).or_default().push((number, numbers[&child]));
            }
        }
    }
    steps
}

/// What each kind could capture among some cells, as the rules tell with that kind on them all.
fn captures_on(cells: u16) -> Result<Vec<Capture>, Invalid> {
    let squares: Vec<_> =
        members(cells).iter().filter_map(|at| Square::new(at % 4, at / 4)).collect();
    let place = |square| squares.partition_point(|&other| other < square);
    let mut captures = Vec::new();
    for piece in Piece::ALL {
        let game = squares.iter().fold(Setup::new(), |setup, &at| setup.with(at, piece)).build()?;
        game.for_each_move(|mv| captures.push((piece, place(mv.from), place(mv.to))));
    }
    captures.sort_by_key(|&(_, from, _)| from);
    Ok(captures)
}

fn members(cells: u16) -> Vec<u8> {
    (0..16).filter(|cell| cells >> cell & 1 == 1).collect()
}
