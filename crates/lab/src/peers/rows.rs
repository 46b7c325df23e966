//! The work that is measured, and how Parlour does it: through the generic functions alone.

use std::hint::black_box;
use std::ops::ControlFlow;

use parlour_bounce::Bounce;
use parlour_checkers::Checkers;
use parlour_core::{Game, Notation, Options, Result, Rng, accelerated, perft, playouts};
use parlour_go::Go;
use parlour_klondike::Klondike;
use parlour_solitaire_chess::SolitaireChess;

const SEED: u64 = 1;

/// The positions whose moves are played, as in `cargo bench`, and about how many moves are.
const POSITIONS: usize = 256;
const MOVES: u64 = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Perft,
    Playouts,
    /// Listing and playing every move.
    Children,
}

impl Work {
    pub(super) fn name(self) -> &'static str {
        match self {
            Work::Perft => "perft",
            Work::Playouts => "playouts",
            Work::Children => "children",
        }
    }
}

pub(super) struct Row {
    label: &'static str,
    pub(super) game: &'static str,
    pub(super) work: Work,
    /// The depth, the games, or the passes over the positions.
    pub(super) number: u64,
    /// One to a line.
    pub(super) positions: String,
    /// Gives the leaves or the moves.
    pub(super) run: Box<dyn Fn() -> u64>,
}

impl Row {
    pub(super) fn name(&self) -> String {
        format!("{}-{}", self.label, self.work.name())
    }

    fn new<G: Notation>(label: &'static str, work: Work, number: u64, games: Vec<G>) -> Row {
        let positions = games.iter().map(|game| game.to_text() + "\n").collect();
        let moves: u64 = games.iter().map(|game| game.count_moves() as u64).sum();
        let run = move || match work {
            Work::Perft => games.iter().map(|game| perft(game, number as u8)).sum(),
            Work::Playouts => playouts(&games[0], number, SEED).moves,
            Work::Children => {
                let mut games = games.clone();
                (0..number).for_each(|_| play_every_move(black_box(&mut games)));
                moves * number
            }
        };
        Row { label, game: G::NAME, work, number, positions, run: Box::new(run) }
    }
}

#[inline(never)]
fn play_every_move<G: Game>(games: &mut [G]) {
    accelerated(
        #[inline(always)]
        || {
            for game in games {
                let _: ControlFlow<()> = game.visit_children(|_, child| {
                    black_box(child);
                    ControlFlow::Continue(())
                });
            }
        },
    );
}

/// Perft, playouts, and the children of positions that are `middle` random moves into a game.
fn rows_of<G: Notation>(
    label: &'static str,
    (roots, depth): (Vec<G>, u64),
    (start, games): (G, u64),
    middle: usize,
) -> [Row; 3] {
    let rng = &mut Rng::new(SEED);
    let mut onward = |game: G, _| {
        let mut next = game.clone();
        next.random_move(rng).into_iter().for_each(|mv| next.play_unchecked(mv));
        if next.status().is_over() { game } else { next }
    };
    let middles: Vec<_> =
        (0..POSITIONS).map(|_| (0..middle).fold(start.clone(), &mut onward)).collect();
    let moves: u64 = middles.iter().map(|game| game.count_moves() as u64).sum();
    [
        Row::new(label, Work::Perft, depth, roots),
        Row::new(label, Work::Playouts, games, vec![start]),
        Row::new(label, Work::Children, MOVES / moves, middles),
    ]
}

pub(super) fn all() -> Result<Vec<Row>> {
    fn from_start<G: Notation>(
        label: &'static str,
        options: Options,
        [depth, games, middle]: [u64; 3],
    ) -> Result<[Row; 3]> {
        let start = G::start(&options, &mut Rng::new(0))?;
        Ok(rows_of(label, (vec![start.clone()], depth), (start, games), middle as usize))
    }
    let table = include_str!("../../../../fixtures/solitaire-chess/solutions.tsv");
    let positions = table.lines().skip(1).filter_map(|line| line.split('\t').next());
    let mut eights: Vec<SolitaireChess> = positions.map(str::parse).collect::<Result<_>>()?;
    eights.retain(|game| game.piece_count() == 8);
    let sized = |size: u8| Options::new().with("size", size);
    let rows = [
        rows_of("solitaire-chess", (eights, 7), ("NPP1/2BR/K1BR/Q2N".parse()?, 300_000), 2),
        from_start::<Klondike>("klondike", Options::new(), [12, 5000, 60])?,
        from_start::<Checkers>("checkers", Options::new(), [12, 100_000, 20])?,
        from_start::<Go>("go-9", sized(9), [4, 40_000, 40])?,
        from_start::<Go>("go-19", sized(19), [3, 8000, 180])?,
        from_start::<Bounce>("bounce", Options::new(), [5, 50_000, 16])?,
    ];
    Ok(rows.into_iter().flatten().collect())
}
