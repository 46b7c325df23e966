//! What the network is told about a position: a few facts for each chain and empty point, and
//! for the whole.

use super::bits::{Bits, Cell};
use super::board::{ATTACKER, Arena, Board, DEFENDER, PASS};
use super::static_life::Prospects;
use crate::problems::frame::Aim;
use crate::problems::network::{Input, layout::FACTS};

// Each kind of fact has its own run of rows in the network's first layer.
const CORNER: usize = 0;
const CHAIN: usize = CORNER + 8 * 8 * 8;
const AFTER_MOVE: usize = CHAIN + 2 * 2 * 6 * 4;
const EYE: usize = AFTER_MOVE + 2 * 8 * 4 * 4;
const LAST_MOVE: usize = EYE + 12 * 3;
const PASSING: usize = LAST_MOVE + 18;
const EYES: usize = PASSING + 2;
const LIBERTIES: usize = EYES + 5 * 16;
const KO: usize = LIBERTIES + 10 * 3;
const AIM: usize = KO + 3 * 2;
const CHAIN_LIBERTIES: usize = AIM + 4 * 2;
const CHAIN_SIZE: usize = CHAIN_LIBERTIES + 2 * 2 * 9;
const CHAIN_PLACE: usize = CHAIN_SIZE + 2 * 9;
const _: () = assert!(FACTS == CHAIN_PLACE + 2 * 2 * 2 * 2 * 2);

/// The unit of a cell that is none.
const NO_UNIT: u16 = u16::MAX;

/// The cells before the first and after the last, so that every cell has eight neighbours.
const MARGIN: usize = 32;

/// How a cell looks from next door.
#[derive(Clone, Copy)]
enum Look {
    OffBoard,
    Empty,
    EyeSpace,
    Defender,
    DefenderInAtari,
    Attacker,
    AttackerInAtari,
    Wall,
}

#[derive(Clone, Copy)]
struct Tile {
    look: Look,
    /// A stone's place among the chains, from one.
    chain: u16,
    unit: u16,
    /// The size of its part of the eye space.
    eye: u8,
}

#[derive(Clone, Copy)]
struct Chain<const N: usize> {
    stones: Bits<N>,
    liberties: Bits<N>,
    side: usize,
    size: usize,
    is_safe: bool,
    is_in_atari: bool,
    is_target: bool,
    fact: u16,
}

/// What a stone of one side would become at a point.
#[derive(Clone, Copy)]
struct Placed<const N: usize> {
    liberties: Bits<N>,
    size: usize,
    captured: usize,
    is_safe: bool,
    is_target: bool,
}

#[derive(Clone)]
pub(crate) struct Features<const N: usize> {
    pub(crate) input: Input,
    /// The pass and the points of the input, each with whether it is legal.
    pub(crate) moves: Vec<(Cell, bool)>,
    blank: Vec<Tile>,
    tiles: Vec<Tile>,
    chains: Vec<Chain<N>>,
    /// By cell, its place along and across the window.
    places: Vec<[u8; 2]>,
}

impl<const N: usize> Features<N> {
    pub(crate) fn new(arena: &Arena<N>) -> Features<N> {
        let off_board = Tile { look: Look::OffBoard, chain: 0, unit: NO_UNIT, eye: 0 };
        let mut blank = vec![off_board; arena.window.cells() + 2 * MARGIN];
        arena.cells.cells().for_each(|cell| blank[tile(cell)].look = Look::Empty);
        let place =
            |cell: u32| [(cell % arena.grid.stride) as u8, (cell / arena.grid.stride) as u8];
        let places = (0..arena.window.cells() as u32).map(place).collect();
        Features {
            input: Input::default(),
            moves: Vec::new(),
            tiles: blank.clone(),
            blank,
            chains: Vec::new(),
            places,
        }
    }

    /// Fills the input, whose moves are a pass and the cells of `focus`.
    pub(crate) fn describe(
        &mut self,
        arena: &Arena<N>,
        board: &Board<N>,
        prospects: &Prospects<N>,
        focus: Bits<N>,
        may_pass: bool,
    ) {
        self.tiles.copy_from_slice(&self.blank);
        self.mark_chains(arena, board, prospects, focus);
        let mut eyes = 0;
        for part in arena.grid.parts(prospects.eye_space, prospects.eye_space) {
            eyes += 1;
            let size = part.len().min(11) as u8;
            for cell in (part - board.stones[ATTACKER]).cells() {
                (self.tiles[tile(cell)].look, self.tiles[tile(cell)].eye) = (Look::EyeSpace, size);
            }
        }
        for (unit, cell) in (self.input.chains as u16 + 1..).zip(focus.cells()) {
            self.tiles[tile(cell)].unit = unit;
        }
        self.input.clear();
        for index in 0..self.input.chains {
            self.add_chain(arena, prospects, self.chains[index]);
        }
        self.input.add_fact(PASSING + usize::from(board.last == PASS));
        self.input.end_unit();
        self.moves.clear();
        self.moves.push((PASS, may_pass));
        for cell in focus.cells() {
            self.add_point(arena, board, prospects, cell);
        }
        let targets = self.chains.iter().filter(|chain| chain.is_target);
        let (count, liberties) = targets
            .fold((0, 0), |(count, most), chain| (count + 1, chain.liberties.len().max(most)));
        let threats = |side| usize::from(arena.threats_left(board, side) > 0);
        let aim = match arena.aim {
            Aim::Life => 0,
            Aim::Stones => 1,
            Aim::Chase { .. } => 2,
            Aim::Link => 3,
        };
        self.input.mover = board.mover();
        self.input.whole = [
            EYES + eyes.min(4) * 16 + prospects.eye_space.len().min(15),
            LIBERTIES + liberties.min(9) * 3 + (count.clamp(1, 3) - 1),
            KO + (1 + threats(DEFENDER) - threats(ATTACKER)) * 2 + usize::from(board.ko != PASS),
            AIM + aim * 2 + usize::from(prospects.reach.meets(arena.havens[DEFENDER])),
        ]
        .map(|fact| fact as u16);
    }

    fn mark_chains(
        &mut self,
        arena: &Arena<N>,
        board: &Board<N>,
        prospects: &Prospects<N>,
        focus: Bits<N>,
    ) {
        let (grid, empty) = (arena.grid, arena.empty(board));
        let in_sight = grid.around(focus) | grid.diagonal_to(focus)[0];
        self.chains.clear();
        for side in [DEFENDER, ATTACKER] {
            let mortal = board.stones[side] - prospects.safe[side];
            for chain in grid.parts(in_sight | board.target, mortal) {
                self.mark(side, chain, Some(grid.around(chain) & empty), chain.meets(board.target));
            }
        }
        self.input.chains = self.chains.len();
        for side in [DEFENDER, ATTACKER] {
            self.mark(side, prospects.safe[side] & in_sight, None, false);
        }
    }

    /// Notes a chain with its liberties, or safe stones with none.
    fn mark(&mut self, side: usize, stones: Bits<N>, liberties: Option<Bits<N>>, is_target: bool) {
        let (count, size) = (liberties.map_or(0, Bits::len), liberties.map_or(0, |_| stones.len()));
        let look = match (side, count) {
            (DEFENDER, 1) => Look::DefenderInAtari,
            (DEFENDER, _) => Look::Defender,
            (_, 0) => Look::Wall,
            (_, 1) => Look::AttackerInAtari,
            _ => Look::Attacker,
        };
        let fact =
            CHAIN + ((side * 2 + usize::from(is_target)) * 6 + count.min(5)) * 4 + size.clamp(1, 4)
                - 1;
        let unit = liberties.map_or(NO_UNIT, |_| self.chains.len() as u16);
        self.chains.push(Chain {
            stones,
            liberties: liberties.unwrap_or_default(),
            side,
            size,
            is_safe: liberties.is_none(),
            is_in_atari: count == 1,
            is_target,
            fact: fact as u16,
        });
        for cell in stones.cells() {
            let tile = &mut self.tiles[tile(cell)];
            (tile.look, tile.chain, tile.unit) = (look, self.chains.len() as u16, unit);
        }
    }

    fn add_chain(&mut self, arena: &Arena<N>, prospects: &Prospects<N>, chain: Chain<N>) {
        let (side, beside) = (chain.side, arena.grid.around(chain.stones));
        let kind = side * 2 + usize::from(chain.is_target);
        self.input.add_fact(CHAIN_LIBERTIES + kind * 9 + chain.liberties.len().min(8));
        self.input.add_fact(CHAIN_SIZE + side * 9 + chain.size.min(8));
        let place = [
            chain.stones.meets(prospects.eye_space),
            chain.stones.meets(prospects.reach),
            chain.stones.meets(arena.lines[0]),
            beside.meets(prospects.safe[1 - side]),
        ];
        let place = place.into_iter().fold(side, |code, flag| code * 2 + usize::from(flag));
        self.input.add_fact(CHAIN_PLACE + place);
        let liberties = chain.liberties.cells().map(|cell| self.tiles[tile(cell)].unit);
        self.input.links.extend(liberties.filter(|&unit| unit != NO_UNIT));
        for (unit, other) in (0..).zip(&self.chains[..self.input.chains]) {
            if other.side != side && other.stones.meets(beside) {
                self.input.links.push(unit);
            }
        }
        self.input.end_unit();
    }

    fn add_point(
        &mut self,
        arena: &Arena<N>,
        board: &Board<N>,
        prospects: &Prospects<N>,
        cell: Cell,
    ) {
        let (here, stride, stone) = (tile(cell), arena.grid.stride as usize, Bits::of(cell));
        let sides = [here + 1, here + stride, here - 1, here - stride].map(|at| self.tiles[at]);
        let corners = [here + stride + 1, here + stride - 1, here - stride - 1, here - stride + 1];
        let liberties = arena.grid.around(stone) & arena.empty(board);
        let alone = |side: usize| {
            let is_safe = arena.havens[side].meets(stone);
            Placed { liberties, size: 1, captured: 0, is_safe, is_target: false }
        };
        let mut placed = [alone(DEFENDER), alone(ATTACKER)];
        for (index, side) in sides.iter().enumerate() {
            // A corner looks the same in a mirror, so the whole network does.
            let (one, other) = (side.look as usize, sides[(index + 1) % 4].look as usize);
            let diagonal = self.tiles[corners[index]].look as usize;
            self.input.add_fact(CORNER + (one.min(other) * 8 + one.max(other)) * 8 + diagonal);
            let is_new_chain =
                side.chain > 0 && sides[..index].iter().all(|earlier| earlier.chain != side.chain);
            if side.unit != NO_UNIT && (is_new_chain || side.chain == 0) {
                self.input.links.push(side.unit);
            }
            if is_new_chain {
                let chain = &self.chains[usize::from(side.chain) - 1];
                self.input.add_fact(usize::from(chain.fact));
                placed[1 - chain.side].captured += usize::from(chain.is_in_atari) * chain.size;
                let joined = &mut placed[chain.side];
                joined.liberties |= chain.liberties;
                joined.size += chain.size;
                joined.is_safe |= chain.is_safe;
                joined.is_target |= chain.is_target;
            }
        }
        for (side, placed) in placed.iter().enumerate() {
            let liberties =
                if placed.is_safe { 7 } else { (placed.liberties - stone).len().min(6) };
            let bulk = if placed.is_target {
                3
            } else {
                placed.size.min(4 - usize::from(side == DEFENDER)) - 1
            };
            self.input.add_fact(
                AFTER_MOVE + ((side * 8 + liberties) * 4 + placed.captured.min(3)) * 4 + bulk,
            );
            if side == board.mover() {
                let is_banned = cell == board.ko && arena.is_banned(board);
                self.moves.push((cell, liberties + placed.captured > 0 && !is_banned));
            }
        }
        let eye = if prospects.reach.meets(stone) { 1 + self.tiles[here].eye.min(10) } else { 0 };
        let line = arena.lines.iter().position(|line| line.meets(stone)).unwrap_or(2);
        self.input.add_fact(EYE + usize::from(eye) * 3 + line);
        self.input.add_fact(LAST_MOVE + self.bearing(board, cell));
        self.input.end_unit();
    }

    /// Where a cell lies from the last move.
    fn bearing(&self, board: &Board<N>, cell: Cell) -> usize {
        let Some(last) = self.places.get(usize::from(board.last)) else {
            return 16;
        };
        if cell == board.ko {
            return 17;
        }
        let place = self.places[usize::from(cell)];
        let [a, b] = [0, 1].map(|axis| usize::from(place[axis].abs_diff(last[axis]).min(3)));
        a.min(b) * 4 + a.max(b)
    }
}

fn tile(cell: Cell) -> usize {
    usize::from(cell) + MARGIN
}
