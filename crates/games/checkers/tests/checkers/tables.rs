//! The tables of five pieces. Those of six are built by the same code, and take too long for a test.

use std::sync::{Arc, LazyLock, Mutex};

use parlour_checkers::{BestPlayer, Checkers, CheckersAnalyser, CheckersSolver, Colour};
use parlour_checkers::{Endgames, Piece, Square};
use parlour_core::{Analyser, Budget, Cancel, Game, Player, Rng, Solver, Verdict};
use parlour_kit::TableOrder;

use crate::{Shelf, endgames, position, with_pieces};

/// A cache that was filled by a run that was stopped, and one that went on from there.
fn shelf() -> Arc<Shelf> {
    static FILLED: LazyLock<Shelf> = LazyLock::new(|| {
        let (shelf, cancel) = (Arc::new(Shelf::default()), Cancel::new());
        let stop = |_, _| {
            if shelf.0.lock().unwrap().len() > 5 {
                cancel.cancel();
            }
        };
        let mut order = TableOrder::new(5);
        (order.budget, order.progress) = (Budget::new().with_cancel(cancel.clone()), &stop);
        let stopped = Endgames::cached(shelf.clone()).extend_to(&order).unwrap_err();
        assert!(stopped.to_string().contains("the next run goes on"), "{stopped}");

        let mut order = TableOrder::new(5);
        order.budget = Budget::new().with_threads(2);
        let size = Endgames::cached(shelf.clone()).extend_to(&order).unwrap();
        assert_eq!(size.positions, 148_688_232);
        Shelf(Mutex::new(shelf.0.lock().unwrap().clone()))
    });
    Arc::new(Shelf(Mutex::new(FILLED.0.lock().unwrap().clone())))
}

fn opened(shelf: Arc<Shelf>, memory: usize) -> Arc<Endgames> {
    let endgames = Endgames::cached(shelf);
    assert!(endgames.prepare(&Budget::new().with_memory(memory)));
    Arc::new(endgames)
}

fn five_pieces(seed: u64) -> impl Iterator<Item = Checkers> {
    let mut rng = Rng::new(seed);
    let draw = move || {
        let mut squares = Vec::from_iter(Square::all());
        rng.shuffle(&mut squares);
        let colours = [Colour::Black, Colour::White];
        let pieces = Vec::from_iter((0..5).map(|number| {
            let colour = colours[if number < 4 { number % 2 } else { rng.index(2) }];
            (squares[number], [Piece::Man(colour), Piece::King(colour)][rng.index(2)])
        }));
        with_pieces(pieces.into_iter()).with_turn(colours[rng.index(2)]).build().ok()
    };
    std::iter::repeat_with(draw).flatten()
}

#[test]
fn each_result_is_the_best_of_its_successors_in_any_memory() {
    for memory in [11_000_000, 512_000_000] {
        let tables = opened(shelf(), memory);
        for game in five_pieces(1).take(1500) {
            let after = |mv| game.clone().with_move(mv, |it| tables.result(it).reversed()).unwrap();
            let results = Vec::from_iter(game.moves().into_iter().map(after));
            let best = [Verdict::Unknown, Verdict::Win, Verdict::Draw];
            let best = best.into_iter().find(|it| results.contains(it)).unwrap_or(Verdict::Loss);
            assert!(best != Verdict::Unknown && tables.result(&game) == best, "{game}");
        }
    }
}

#[test]
fn a_search_without_them_proves_nothing_else() {
    let (tables, mut proved) = (opened(shelf(), 64_000_000), 0);
    for game in five_pieces(2).take(300) {
        let found = CheckersSolver::new(endgames()).solve(&game, &Budget::new().with_nodes(20_000));
        proved += usize::from(found.verdict != Verdict::Unknown);
        assert!([Verdict::Unknown, tables.result(&game)].contains(&found.verdict), "{game}");
    }
    assert!(proved > 100, "{proved}");
}

#[test]
fn damage_gives_no_wrong_result_and_is_mended() {
    let (sound, damaged) = (shelf(), shelf());
    {
        let mut files = damaged.0.lock().unwrap();
        let large = files.iter_mut().filter(|(name, _)| name.contains("wdl"));
        let (_, largest) = large.max_by_key(|(_, bytes)| bytes.len()).unwrap();
        let middle = largest.len() / 2;
        largest[middle..].iter_mut().step_by(50).for_each(|byte| *byte ^= 4);
    }
    let [truth, doubted] = [&sound, &damaged].map(|it| opened(it.clone(), 64_000_000));
    let results =
        five_pieces(3).take(3000).map(|game| (doubted.result(&game), truth.result(&game)));
    let changed = Vec::from_iter(results.filter(|(one, other)| one != other));
    assert!(!changed.is_empty() && changed.iter().all(|it| it.0 == Verdict::Unknown));
    Endgames::cached(damaged.clone()).extend_to(&TableOrder::new(5)).unwrap();
    assert!(*damaged.0.lock().unwrap() == *sound.0.lock().unwrap());
}

#[test]
fn too_little_memory_is_refused_with_what_is_lacking() {
    let mut order = TableOrder::new(6);
    order.budget = Budget::new().with_memory(32_000_000);
    let error = Endgames::cached(shelf()).extend_to(&order).unwrap_err();
    assert!(error.to_string().contains("MB more memory"), "{error}");
}

#[test]
fn the_solver_the_analyser_and_best_use_them() {
    let (tables, budget) = (opened(shelf(), 64_000_000), Budget::new().with_nodes(10_000));
    let hard = ["B:WK1,K32:BK10,K14,K18", "B:WK1,K5:BK30,K31,K32"].map(position);
    for mut game in hard.into_iter().chain(five_pieces(4).take(20)) {
        let (result, side) = (tables.result(&game), game.side());
        assert_eq!(CheckersSolver::new(tables.clone()).solve(&game, &budget).verdict, result);
        let ranking = CheckersAnalyser::new(tables.clone()).analyse(&game, &budget).unwrap();
        assert_eq!(ranking.verdict, result, "{game}");
        let start = game.to_string();
        let mut players = [(); 2].map(|()| BestPlayer::new(tables.clone()));
        while let Some(advice) = players[game.side().index()].choose(&game, &budget) {
            game.play(advice.mv).unwrap();
        }
        assert_eq!(Verdict::of(game.status().outcome().unwrap(), side), result, "{start}");
    }
}
