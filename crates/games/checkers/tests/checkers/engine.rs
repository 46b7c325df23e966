//! The endgame tables, the solver and the players.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parlour_checkers::{
    BestPlayer, Checkers, CheckersSolver, Colour, EasyPlayer, Endgames, Evaluation, MediumPlayer,
    Piece, Reason, Square, ballot,
};
use parlour_core::{
    Budget, Cancel, Game, Notation, Outcome, Player, RandomPlayer, Rng, Side, Solver, Verdict,
};
use parlour_kit::Match;
use parlour_search::{Evaluator, Known};
use proptest::prelude::*;

use crate::{Shelf, any_position, endgames, position, rows, with_pieces};

const SHOT: &str = "W:W17,21,27,31:B11,16,18,19";

/// Visits every position that adds up to `more` pieces on later squares than those `placed`.
fn for_each_placement(
    placed: &mut Vec<(Square, Piece)>,
    more: u32,
    visit: &mut impl FnMut(&[(Square, Piece)], &Checkers),
) {
    let last = placed.last().map(|&(square, _)| square);
    for square in Square::all().filter(|&square| Some(square) > last) {
        for piece in [
            Piece::Man(Colour::Black),
            Piece::Man(Colour::White),
            Piece::King(Colour::Black),
            Piece::King(Colour::White),
        ] {
            placed.push((square, piece));
            if let Ok(game) = with_pieces(placed.iter().copied()).build() {
                visit(placed, &game);
                if more > 1 {
                    for_each_placement(placed, more - 1, visit);
                }
            }
            placed.pop();
        }
    }
}

#[test]
fn the_tables_match_an_independent_count() {
    let endgames = endgames();
    // By the kings and men of each side: wins, losses, draws, longest win and longest loss.
    let mut counted = BTreeMap::<[u8; 4], [i64; 5]>::new();
    for_each_placement(&mut Vec::new(), Endgames::PIECES, &mut |placed, game| {
        let mut material = [0; 4];
        for (_, piece) in placed {
            material[2 * piece.colour() as usize + usize::from(!piece.is_king())] += 1;
        }
        let row = counted.entry(material).or_insert([0, 0, 0, -1, -1]);
        match endgames.probe(game).unwrap() {
            Known::Win(plies) => (row[0], row[3]) = (row[0] + 1, row[3].max(plies.into())),
            Known::Loss(plies) => (row[1], row[4]) = (row[1] + 1, row[4].max(plies.into())),
            Known::Draw => row[2] += 1,
        }
    });
    let wanted = rows(include_str!("../../../../../fixtures/checkers/endgame-stats.tsv"));
    let wanted: Vec<_> = wanted.filter(|row| row[0].contains('K')).collect();
    assert_eq!(wanted.len(), 41);
    for row in wanted {
        let material = [0, 2, 7, 9].map(|at| row[0].as_bytes()[at] - b'0');
        assert_eq!(counted[&material].map(|count| count.to_string()), row[1..6], "{}", row[0]);
    }
}

#[test]
fn endings_are_solved_with_their_distance_and_line() {
    for row in rows(include_str!("../../../../../fixtures/checkers/endings.tsv")) {
        let mut game = position(row[0]);
        let solution = CheckersSolver::new(endgames()).solve(&game, &Budget::new());
        assert_eq!((&*solution.verdict.to_string(), solution.plies), (row[1], row[2].parse().ok()));
        game.waive_claims();
        solution.line.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(game.status().is_over(), solution.plies.is_some(), "{}", row[0]);
    }
}

#[test]
fn tables_are_built_within_the_budget_and_go_on_from_the_cache() {
    let (longest, shelf) = (position("B:W29,30:B2,15"), Arc::new(Shelf::default()));
    let cancelled = Cancel::new();
    cancelled.cancel();
    let endgames = Arc::new(Endgames::cached(shelf.clone()));
    let mut solver = CheckersSolver::new(endgames.clone());
    for budget in [Budget::new().with_cancel(cancelled), Budget::new().with_time(Duration::ZERO)] {
        assert_eq!(solver.solve(&longest, &budget).verdict, Verdict::Unknown);
        assert!(BestPlayer::new(endgames.clone()).choose(&longest, &budget).is_some());
        assert_eq!(endgames.probe(&position("B:W29:B2")), None);
    }
    let small = Budget::new().with_memory(1_000_000).with_nodes(1000);
    let held = allocation_counter::measure(|| drop(solver.solve(&longest, &small)));
    assert!(held.bytes_max <= 1_000_000, "{held:?}");
    assert!(
        endgames.probe(&position("B:W29:B2,15")).is_some() && endgames.probe(&longest).is_none()
    );
    let mut shot = CheckersSolver::new(endgames).with_shot_within(3);
    assert_eq!(shot.solve(&position(SHOT), &small).verdict, Verdict::Unknown);

    // Each run is too short to finish, and leaves its work to the next.
    let mut time = Duration::from_millis(150);
    while !Endgames::cached(shelf.clone()).prepare(&Budget::new().with_time(time)) {
        time += Duration::from_millis(50);
    }
    let loaded = Endgames::cached(shelf.clone());
    let sound = shelf.0.lock().unwrap().clone();
    assert!(loaded.prepare(&Budget::new().with_nodes(0).with_memory(8_000_000)));
    assert_eq!(loaded.probe(&longest), Some(Known::Win(109)));

    shelf.0.lock().unwrap().values_mut().for_each(|bytes| bytes[1000] ^= 2);
    assert!(Endgames::cached(shelf.clone()).prepare(&Budget::new()));
    assert!(*shelf.0.lock().unwrap() == sound);
}

#[test]
fn a_drawn_game_is_not_solved_as_a_win() {
    let start = position("B:WK32:BK1,K2");
    let mut drawn = start.clone();
    let line = drawn.play_line("1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32".split(' ')).unwrap();
    let plain = CheckersSolver::new(endgames());
    for mut solver in [plain.clone(), plain.with_shot_within(20)] {
        for solution in [
            solver.solve(&drawn, &Budget::new()),
            solver.solve_after(&start, &line, &Budget::new()),
        ] {
            assert_eq!((solution.verdict, solution.best), (Verdict::Draw, None));
        }
        assert_eq!(solver.solve(&start, &Budget::new()).verdict, Verdict::Win);
    }
}

#[test]
fn a_shot_is_proved_to_the_end_of_the_game() {
    let mut game = position(SHOT);
    let solution = CheckersSolver::new(endgames()).solve(&game, &Budget::new().with_nodes(100_000));
    assert_eq!((solution.verdict, solution.best), (Verdict::Win, "27-23".parse().ok()));
    solution.line.iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(game.status().outcome(), Some(Outcome::Won(Side::Second)));
}

#[test]
fn a_shot_needs_its_plies() {
    let verdict = |plies| {
        CheckersSolver::new(endgames())
            .with_shot_within(plies)
            .solve(&position(SHOT), &Budget::new())
    };
    assert_eq!([2, 3].map(|plies| verdict(plies).verdict), [Verdict::Loss, Verdict::Win]);
}

#[test]
fn running_out_is_unknown_with_a_move() {
    let solution = CheckersSolver::new(endgames())
        .solve(&Checkers::default(), &Budget::new().with_nodes(5000));
    assert!(solution.verdict == Verdict::Unknown && solution.best.is_some());
}

#[test]
fn a_hint_names_a_shot() {
    let advice =
        BestPlayer::new(endgames()).choose(&position(SHOT), &Budget::new().with_nodes(20_000));
    assert_eq!(advice.unwrap().reason, Reason::Shot { given: 1, taken: 3 });
}

#[test]
fn each_player_beats_the_one_below() {
    let series = || {
        Match::new(Checkers::default())
            .with_opening(ballot)
            .with_budget(Budget::new().with_nodes(5000))
    };
    let pairs = [
        series().with_player(EasyPlayer::new).with_player(RandomPlayer::new),
        series().with_player(MediumPlayer::new).with_player(EasyPlayer::new),
        series().with_player(|_| BestPlayer::new(endgames())).with_player(MediumPlayer::new),
    ];
    for pair in pairs {
        let score = pair.play(10).unwrap();
        assert!(score.share() >= 0.75, "{score:?}");
    }
}

#[test]
fn best_finishes_won_endings_under_the_draw_rules() {
    let won = [
        "B:W29,30:B2,15",
        "B:WK1,K32:BK10,K14,K18",
        "B:WK1,K5:BK30,K31,K32",
        "B:WK1,K6,K28:BK21,K22,K29,K30",
    ];
    for fen in won {
        let (mut game, budget) = (position(fen), Budget::new().with_nodes(20_000));
        let mut players = [BestPlayer::new(endgames()), BestPlayer::new(endgames())];
        while let Some(advice) = players[game.side().index()].choose(&game, &budget) {
            game.play(advice.mv).unwrap();
        }
        assert_eq!(game.status().outcome(), Some(Outcome::Won(Side::First)), "{fen}");
    }
}

#[test]
fn best_varies_its_openings_by_its_seed() {
    let first = |seed| {
        let mut best = BestPlayer::new(endgames()).with_seed(seed);
        best.choose(&Checkers::default(), &Budget::new().with_nodes(20_000)).unwrap().mv
    };
    assert!((1..10).any(|seed| first(seed) != first(0)) && first(3) == first(3));
}

#[test]
fn the_deck_has_its_157_ballots() {
    assert_eq!(std::collections::HashSet::<_>::from_iter(parlour_checkers::ballots()).len(), 157);
}

#[test]
fn a_ballot_is_three_moves_that_lose_no_piece() {
    let draw =
        |seed| Checkers::default().line_text(&ballot(&Checkers::default(), &mut Rng::new(seed)));
    let openings: std::collections::HashSet<_> = (0..40).map(draw).collect();
    assert!(openings.len() > 30 && openings.iter().all(|moves| moves.len() == 3));
    assert!(ballot(&position("B:W21-32:B1"), &mut Rng::new(0)).is_empty());
}

proptest! {
    #[test]
    fn the_evaluation_is_the_same_for_both_colours(game in any_position()) {
        let evaluation = Evaluation::new();
        prop_assert_eq!(evaluation.evaluate(&game), evaluation.evaluate(&position(&game.canonical())));
    }
}
