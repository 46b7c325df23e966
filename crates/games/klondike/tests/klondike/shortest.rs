//! Shortest wins, against a breadth-first search of every legal move and against known minima.

use std::collections::{HashSet, VecDeque};

use parlour_core::{
    Analyser, Budget, Fact, Game, Notation, Options, Rng, Solution, Solver, Verdict,
};
use parlour_kit::Present;
use parlour_klondike::{Draw, Klondike, KlondikeAnalyser, KlondikeSolver, Move, Rules};

use crate::solver::{ending, is_won, layout_key};
use crate::{every_rule_set, position, table};

/// Positions with more states than this are passed over.
const MOST_STATES: usize = 15_000;

fn is_free(game: &Klondike, mv: Move) -> bool {
    mv == Move::Draw && game.stock().next().is_none()
}

/// The counted moves of a line, which must win.
fn length(start: &Klondike, line: &[Move]) -> u64 {
    let (mut game, mut length) = (start.clone(), 0);
    for &mv in line {
        length += u64::from(!is_free(&game, mv));
        game.play(mv).unwrap();
    }
    assert!(is_won(&game), "{start:?}");
    length
}

fn is_proved_shortest(solution: &Solution<Move>) -> bool {
    solution.facts.get("shortest") == Some(&Fact::Flag(true))
}

/// Whether any win is shorter than `known`. Every card needs one move up, so only the other moves
/// have a cost, and a card that comes back costs two.
fn can_beat(start: &Klondike, known: u64) -> Option<bool> {
    let home = |game: &Klondike| -> u64 {
        let tops = parlour_klondike::Suit::ALL.into_iter().filter_map(|suit| game.foundation(suit));
        tops.map(|card| u64::from(card.rank().number())).sum()
    };
    let (mut open, mut seen) = (VecDeque::from([(start.clone(), 0)]), HashSet::new());
    while let Some((game, moves)) = open.pop_front() {
        if moves + 52 - home(&game) >= known || !seen.insert(layout_key(&game)) {
            continue;
        }
        if is_won(&game) || seen.len() > MOST_STATES {
            return is_won(&game).then_some(true);
        }
        for mv in game.moves() {
            let mut child = game.clone();
            child.play_unchecked(mv);
            match is_free(&game, mv) {
                true => open.push_front((child, moves)),
                false => open.push_back((child, moves + 1)),
            }
        }
    }
    Some(false)
}

#[test]
fn no_line_of_legal_moves_beats_a_proved_shortest_win() {
    let rounds = std::env::var("PROPTEST_CASES").map_or(12, |cases| cases.parse().unwrap());
    let (rng, mut confirmed) = (&mut Rng::new(0), 0);
    for rules in every_rule_set().repeat(rounds) {
        let game = ending(rules, rng);
        let solution = KlondikeSolver::shortest().solve(&game, &Budget::new());
        if solution.verdict == Verdict::Win {
            let length = length(&game, &solution.line);
            assert!(is_proved_shortest(&solution), "{game:?}");
            assert_eq!(solution.facts.get("length"), Some(&Fact::Number(length)));
            let is_beaten = can_beat(&game, length);
            assert_ne!(is_beaten, Some(true), "{game:?}");
            confirmed += usize::from(is_beaten.is_some());
        }
    }
    assert!(confirmed >= 3 * rounds, "{confirmed}");
}

#[test]
fn no_win_is_longer_than_another_programs_shortest() {
    for row in table("shortest").iter().step_by(9) {
        let game = position(&row[0], &row[1]);
        let solution = KlondikeSolver::shortest().solve(&game, &Budget::new());
        assert!(is_proved_shortest(&solution));
        assert!(length(&game, &solution.line) <= row[2].parse().unwrap(), "{game:?}");
    }
}

#[test]
fn a_line_for_a_person_is_within_a_tenth_of_the_shortest() {
    let mut solver = KlondikeSolver::new();
    solver.prefer_short_lines();
    let (mut ours, mut least) = (0, 0);
    for row in table("shortest") {
        let game = position(&row[0], &row[1]);
        ours += length(&game, &solver.solve(&game, &Budget::new()).line);
        least += row[2].parse::<u64>().unwrap();
    }
    assert!(ours * 10 <= least * 11, "{ours} moves for {least}");
}

#[test]
fn a_spent_budget_gives_a_win_that_is_not_called_shortest() {
    let game = Klondike::from_seed(1, Rules::new());
    for budget in [Budget::new().with_nodes(3000), Budget::new().with_memory(250_000)] {
        let solution = KlondikeSolver::shortest().solve(&game, &budget);
        assert!(length(&game, &solution.line) > 52 && !is_proved_shortest(&solution));
    }
}

#[test]
fn the_analyser_gives_short_lines_and_the_shortest_first() {
    let row = &table("shortest")[0];
    let game = position(&row[0], &row[1]);
    let ranking = KlondikeAnalyser::new().analyse(&game, &Budget::new()).unwrap();
    let wins: Vec<_> = ranking.moves.iter().filter(|it| it.verdict == Verdict::Win).collect();
    let lengths: Vec<_> = wins.iter().map(|ranked| length(&game, &ranked.line)).collect();
    assert!(wins.is_sorted_by_key(|ranked| ranked.line.len()));
    assert!(lengths[0] * 10 <= row[2].parse::<u64>().unwrap() * 11, "{lengths:?}");
}

#[test]
fn a_line_counts_its_draws_and_names_its_cards() {
    let text = "KC / - / - / - / - / - / - | foundations QC JD KH JS | stock QS KD QD KS";
    let options = Options::new().with("draw", Draw::One as u8);
    let game = Klondike::from_text(text, &options).unwrap();
    let line = game.clone().play_line(["d", "d", "d", "QD-1", "KD-2", "QS-f", "d"]).unwrap();
    let shown = game.show_line(&line, &Options::new());
    assert_eq!(shown, ["draw×3(QD)", "QD-KC", "KD-2", "QS-f", "draw(KS)"]);
}
