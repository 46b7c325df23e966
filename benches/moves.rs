//! Move generation and batches in every game, through the generic functions that any user has.
//!
//! `cargo bench -- checkers/middle` runs one group.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use parlour::bounce::Bounce;
use parlour::checkers::Checkers;
use parlour::go::Go;
use parlour::klondike::Klondike;
use parlour::solitaire_chess::SolitaireChess;
use parlour::{Batch, Encode, Game, Notation, Options, Result, Rng, accelerated, perft, playouts};

const SEED: u64 = 1;

/// Enough positions that the processor cannot learn the branches of one.
const POSITIONS: usize = 256;

/// Enough games that few vector lanes are idle while the last ones end.
const PLAYOUTS: u64 = 1024;

/// Enough steps that the games of a batch are spread over all their stages.
const WARM_UP_STEPS: usize = 1000;

/// Where to measure one game.
struct Case {
    name: &'static str,
    options: Options,
    position: Option<&'static str>,
    /// The random moves that lead to the middle of a game.
    middle: usize,
    /// The depths of perft, from the start and from the middle.
    depths: [u8; 2],
}

/// The position after some random moves, none of which ends the game.
fn after_random_moves<G: Game>(start: &G, moves: usize, rng: &mut Rng) -> G {
    let mut game = start.clone();
    for _ in 0..moves {
        let mut next = game.clone();
        next.random_move(rng).into_iter().for_each(|mv| next.play_unchecked(mv));
        if !next.status().is_over() {
            game = next;
        }
    }
    game
}

fn list_moves<G: Game>(games: &[G]) {
    accelerated(
        #[inline(always)]
        || {
            for game in games {
                game.for_each_move(|mv| _ = black_box(mv));
            }
        },
    );
}

fn play_every_move<G: Game>(games: &mut [G]) {
    accelerated(
        #[inline(always)]
        || {
            for game in games {
                let _ = game.visit_children(|_, child| {
                    black_box(child);
                    std::ops::ControlFlow::<()>::Continue(())
                });
            }
        },
    );
}

/// A step draws a random action for each game, plays it, and writes every mask and observation.
fn measure_batch<G: Encode + Notation>(criterion: &mut Criterion, case: &Case) -> Result<()> {
    let mut group = criterion.benchmark_group(format!("{}/batch", case.name));
    for (name, games, threads) in [("step", POSITIONS, 1), ("threads", 16 * POSITIONS, cores())] {
        let mut batch = Batch::new(G::starts(&case.options)?, games, SEED)?.with_threads(threads);
        let (mut arrays, mut actions) = (batch.arrays(), vec![0; games]);
        let mut step = || {
            batch.random_actions(&mut actions)?;
            batch.step(&actions, black_box(arrays.buffers()))
        };
        let mut warm_up = 0..WARM_UP_STEPS;
        group.throughput(Throughput::Elements(games as u64));
        group.bench_function(name, |timer| {
            let mut step = || step().expect("a random action is legal");
            warm_up.by_ref().for_each(|_| step());
            timer.iter(step);
        });
    }
    Ok(())
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn measure<G: Encode + Notation>(criterion: &mut Criterion, case: &Case) -> Result<()> {
    let mut rng = Rng::new(SEED);
    let start = match case.position {
        Some(text) => G::from_text(text, &case.options)?,
        None => G::start(&case.options, &mut rng)?,
    };
    let stages = [("start", 0), ("middle", case.middle)];
    for ((stage, moves), depth) in stages.into_iter().zip(case.depths) {
        let mut games: Vec<_> =
            (0..POSITIONS).map(|_| after_random_moves(&start, moves, &mut rng)).collect();
        let mut group = criterion.benchmark_group(format!("{}/{stage}", case.name));

        group
            .throughput(Throughput::Elements(games.iter().map(|it| it.count_moves() as u64).sum()));
        group.bench_function("list", |timer| timer.iter(|| list_moves(black_box(&games))));
        group.bench_function("play", |timer| timer.iter(|| play_every_move(black_box(&mut games))));

        let game = &games[0];
        group.throughput(Throughput::Elements(perft(game, depth)));
        group.bench_function("perft", |timer| timer.iter(|| perft(black_box(game), depth)));

        group.throughput(Throughput::Elements(playouts(game, PLAYOUTS, SEED).moves));
        group.bench_function("playouts", |timer| {
            timer.iter(|| playouts(black_box(game), PLAYOUTS, SEED));
        });
    }
    measure_batch::<G>(criterion, case)
}

fn main() -> Result<()> {
    let criterion = &mut Criterion::default()
        .warm_up_time(std::time::Duration::from_millis(300))
        .measurement_time(std::time::Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    let case = |name, middle, depths| Case {
        name,
        options: Options::new(),
        position: None,
        middle,
        depths,
    };
    let sized = |size: u8, case: Case| Case { options: Options::new().with("size", size), ..case };

    let position = Some("NPP1/2BR/K1BR/Q2N");
    measure::<SolitaireChess>(criterion, &Case { position, ..case("solitaire-chess", 2, [6, 7]) })?;
    measure::<Klondike>(criterion, &case("klondike", 60, [10, 8]))?;
    measure::<Checkers>(criterion, &case("checkers", 20, [8, 7]))?;
    measure::<Go>(criterion, &sized(9, case("go-9", 40, [3, 3])))?;
    measure::<Go>(criterion, &sized(19, case("go-19", 180, [2, 2])))?;
    measure::<Bounce>(criterion, &case("bounce", 16, [4, 3]))?;
    criterion.final_summary();
    Ok(())
}
