//! Which table a position belongs to, and where it is in that.

use std::fmt;
use std::iter::successors;

use super::lanes::{each, packed, padded};
use crate::Colour;
use crate::rules::board::{Army, Board};

pub(crate) const MOST_PIECES: usize = 6;

/// A man stands on any square but the four of its last row.
const MEN_SQUARES: usize = 28;

/// The ways to choose `k` of `n` squares, as `CHOOSE[k][n]`.
const CHOOSE: [[u32; 33]; MOST_PIECES + 1] = {
    let mut table = [[1; 33]; MOST_PIECES + 1];
    let mut cell = 33;
    while cell < 33 * (MOST_PIECES + 1) {
        let (k, n) = (cell / 33, cell % 33);
        table[k][n] = if n == 0 { 0 } else { table[k][n - 1] + table[k - 1][n - 1] };
        cell += 1;
    }
    table
};

/// The place of a set of squares among those of its size, in the order of their values.
#[inline(always)]
pub(super) fn rank(set: u32) -> usize {
    let terms = CHOOSE[1..].iter().zip(each(set));
    terms.map(|(choose, square)| choose[square as usize % 32] as usize).sum()
}

fn unrank(size: usize, mut rank: usize) -> u32 {
    let highest = |k: usize| {
        let square = CHOOSE[k].partition_point(|&count| count as usize <= rank) - 1;
        rank -= CHOOSE[k][square] as usize;
        1 << square
    };
    (1..=size).rev().map(highest).sum()
}

/// The next set of as many of the first `squares` squares, by Gosper's hack.
#[inline(always)]
fn next_set(set: u32, squares: usize) -> Option<u32> {
    let set = u64::from(set);
    let carried = set + (set & set.wrapping_neg());
    let next = carried | (set ^ carried).checked_shr(set.trailing_zeros() + 2)?;
    (next >> squares == 0).then_some(next as u32)
}

/// Pieces of one kind whose set of squares is a digit of a word's index.
#[derive(Clone, Copy)]
pub(super) struct Group {
    size: usize,
    squares: usize,
    /// The first square that they may stand on.
    first: u32,
}

impl Group {
    #[inline(always)]
    pub(super) fn count(self) -> usize {
        CHOOSE[self.size][self.squares] as usize
    }

    pub(super) fn sets(self) -> impl Iterator<Item = u32> {
        successors(Some((1 << self.size) - 1), move |&set| next_set(set, self.squares))
            .map(move |set| set << self.first)
    }
}

/// The numbers of men and of kings, Black's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Material {
    pub(super) men: [usize; 2],
    pub(super) kings: [usize; 2],
}

impl Material {
    /// Every [`id`](Material::id) is below this.
    pub(super) const IDS: usize = MOST_PIECES.pow(4);

    /// The stored tables with this many pieces, each after those that crowning leads to.
    pub(super) fn all_with(pieces: usize) -> Vec<Material> {
        let mut all = Vec::new();
        for black in 1..pieces {
            for men in
                (0..=black).flat_map(|own| (0..=pieces - black).map(move |other| [own, other]))
            {
                all.push(Material { men, kings: [black - men[0], pieces - black - men[1]] });
            }
        }
        all.retain(|material| material.is_stored());
        all.sort_by_key(|it| (it.army(0).min(it.army(1)), it.men[0] + it.men[1]));
        all
    }

    fn army(self, colour: usize) -> usize {
        self.men[colour] + self.kings[colour]
    }

    pub(super) fn pieces(self) -> usize {
        self.army(0) + self.army(1)
    }

    /// Both sides must have a piece.
    #[inline(always)]
    pub(super) fn id(self) -> usize {
        [self.men, self.kings].as_flattened().iter().fold(0, |id, count| id * MOST_PIECES + count)
    }

    /// Of a table and its mirror image, the one is kept whose lane king has the fewest fellows,
    /// since each of those would hold the same position in another word.
    #[inline(always)]
    pub(super) fn is_stored(self) -> bool {
        let cost = |colour: usize| (self.kings[colour].wrapping_sub(1), self.men[colour]);
        cost(0) <= cost(1)
    }

    /// Whether it is its own mirror image, so that Black to move is all there is to store.
    #[inline(always)]
    pub(super) fn is_symmetric(self) -> bool {
        self.men[0] == self.men[1] && self.kings[0] == self.kings[1]
    }

    /// Whether a word has a lane king. If not, it holds one position, in lane 0.
    #[inline(always)]
    pub(super) fn has_lanes(self) -> bool {
        self.kings[0] > 0
    }

    /// Whether crowning a man can lead from this table to `other`.
    pub(super) fn crowns_into(self, other: Material) -> bool {
        (0..2).filter(|&colour| self.men[colour] > 0).any(|colour| {
            let Material { mut men, mut kings } = self;
            (men[colour], kings[colour]) = (men[colour] - 1, kings[colour] + 1);
            let is_mirrored = ([men[1], men[0]], [kings[1], kings[0]]) == (other.men, other.kings);
            is_mirrored || Material { men, kings } == other
        })
    }

    /// The digits of an index after the side to move: both sides' men, Black's kings but for the
    /// lane king, and White's kings.
    #[inline(always)]
    pub(super) fn groups(self) -> [Group; 4] {
        let group = |size, squares, first| Group { size, squares, first };
        [
            group(self.men[0], MEN_SQUARES, 0),
            group(self.men[1], MEN_SQUARES, 4),
            group(self.kings[0].saturating_sub(1), 32, 0),
            group(self.kings[1], 32, 0),
        ]
    }

    /// The words for both sides to move.
    pub(super) fn words(self) -> usize {
        2 * self.groups().map(Group::count).iter().product::<usize>()
    }

    /// The words that its file holds.
    pub(super) fn stored_words(self) -> usize {
        self.words() / (1 + usize::from(self.is_symmetric()))
    }

    /// The index of the word that has the `rest` of the pieces beside its lane king.
    #[inline(always)]
    pub(super) fn index(self, rest: &Placement) -> usize {
        let sets = [rest.men[0], rest.men[1], rest.kings[0], rest.kings[1]];
        let mut index = rest.side.index();
        for (group, set) in self.groups().into_iter().zip(sets) {
            index = index * group.count() + rank(set >> group.first);
        }
        index
    }

    /// What each word has beside its lane king, from this index on. Pieces may overlap.
    pub(super) fn words_from(self, mut index: usize) -> impl Iterator<Item = Placement> {
        let (groups, mut sets) = (self.groups(), [0; 4]);
        for (group, set) in groups.iter().zip(&mut sets).rev() {
            *set = unrank(group.size, index % group.count());
            index /= group.count();
        }
        let next = move |&(side, mut sets): &(usize, [u32; 4])| {
            for (group, set) in groups.iter().zip(&mut sets).rev() {
                let next = next_set(*set, group.squares);
                *set = next.unwrap_or((1 << group.size) - 1);
                if next.is_some() {
                    return Some((side, sets));
                }
            }
            (side == 0).then_some((1, sets))
        };
        successors(Some((index, sets)), next).map(move |(side, sets)| Placement {
            men: [sets[0], sets[1] << groups[1].first],
            kings: [sets[2], sets[3]],
            side: Colour::BOTH[side],
        })
    }
}

/// It prints as Black's kings and men and then White's: `1k2m-3k0m`.
impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Material { men, kings } = self;
        write!(f, "{}k{}m-{}k{}m", kings[0], men[0], kings[1], men[1])
    }
}

/// Pieces as sets of lanes, Black's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(super) men: [u32; 2],
    pub(super) kings: [u32; 2],
    pub(super) side: Colour,
}

/// Where a position is in its table.
pub(super) struct Location {
    pub(super) material: Material,
    pub(super) word: usize,
    pub(super) lane: u32,
}

impl Placement {
    #[inline(always)]
    pub(super) fn of(board: &Board) -> Placement {
        let [black, white] = [board.army(Colour::Black), board.army(Colour::White)];
        Placement {
            men: [packed(black.men()), packed(white.men())],
            kings: [packed(black.kings), packed(white.kings)],
            side: board.side,
        }
    }

    /// The board, unless two pieces share a square.
    #[inline(always)]
    pub(super) fn board(&self) -> Option<Board> {
        let ([black_men, white_men], [black_kings, white_kings]) = (self.men, self.kings);
        let shared = black_men & white_men
            | black_kings & white_kings
            | (black_men | white_men) & (black_kings | white_kings);
        let army = |colour: Colour| {
            let (men, kings) = (self.men[colour.index()], self.kings[colour.index()]);
            Army { pieces: padded(men | kings), kings: padded(kings) }
        };
        (shared == 0).then(|| Board {
            own: army(self.side),
            enemy: army(self.side.opponent()),
            side: self.side,
        })
    }

    #[inline(always)]
    pub(super) fn material(&self) -> Material {
        let count =
            |[black, white]: [u32; 2]| [black.count_ones() as usize, white.count_ones() as usize];
        Material { men: count(self.men), kings: count(self.kings) }
    }

    /// The same game, turned round and recoloured.
    #[inline(always)]
    pub(super) fn mirrored(&self) -> Placement {
        let mirror = |[black, white]: [u32; 2]| [white.reverse_bits(), black.reverse_bits()];
        Placement { men: mirror(self.men), kings: mirror(self.kings), side: self.side.opponent() }
    }

    /// This position, or its mirror image if the files hold that.
    #[inline(always)]
    pub(super) fn as_stored(&self) -> Placement {
        let material = self.material();
        let is_stored =
            material.is_stored() && !(material.is_symmetric() && self.side == Colour::White);
        if is_stored { *self } else { self.mirrored() }
    }

    /// Its place as it stands, with Black's highest king as the lane king.
    #[inline(always)]
    pub(super) fn location(&self) -> Location {
        let (material, lane, mut rest) = (self.material(), (self.kings[0] | 1).ilog2(), *self);
        rest.kings[0] &= !(1 << lane);
        Location { material, word: material.index(&rest), lane }
    }
}
