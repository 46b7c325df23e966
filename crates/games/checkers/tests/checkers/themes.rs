//! The course's themes and words, checked against the board.

use std::collections::HashSet;

use parlour_checkers::{Checkers, Colour, Move, kit};
use parlour_core::{Game, Rng};
use parlour_kit::{Line, Problem, Puzzle};
use parlour_search::Known;

use crate::{endgames, position};

const NUMBERS: [&str; 11] =
    ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

fn numbers(sentence: &str) -> Vec<usize> {
    let words = sentence.split(|c: char| !c.is_alphabetic());
    words.filter_map(|word| NUMBERS.iter().position(|number| *number == word)).collect()
}

fn pieces(game: &Checkers, colour: Colour) -> usize {
    game.pieces().filter(|(_, piece)| piece.colour() == colour).count()
}

/// Whether a sentence is true of the move at `ply`, and if so the theme that it tells of.
fn claim(sentence: &str, problem: &Problem<Checkers>, ply: usize) -> Option<&'static str> {
    let line: &[Move] = &problem.solution;
    let at = |plies: usize| problem.after(&line[..plies]);
    let (mv, after, learner) = (line[ply], at(ply + 1), at(ply).to_move());
    let is_king = |game: &Checkers, square| game.piece_at(square).is_some_and(|it| it.is_king());
    let leaves_a_jump = |reply| after.clone().with_move(reply, |it| it.must_capture()).unwrap();
    let is_trapped = !after.must_capture() && after.moves().into_iter().all(leaves_a_jump);
    let says = |words: &str| sentence.contains(words);
    let (theme, holds) = if says("Crowning ends") {
        let crowned = *line.get(ply.checked_sub(1)?)?;
        let is_new = !is_king(&at(ply - 1), crowned.from()) && is_king(&at(ply), crowned.to());
        ("in-and-out", is_new && line.get(ply + 1)?.from() == crowned.to())
    } else if says("takes back") {
        let taker = line[ply.checked_sub(1)?];
        ("rebound", taker.is_jump() && after.piece_at(taker.to()).is_none())
    } else if says("slips away") {
        ("slip", !mv.is_jump() && line.get(ply + 1)?.path().nth(1) == Some(mv.from()))
    } else if says(" gives ") {
        let end = (ply + 2..=line.len()).find(|&plies| {
            at(plies).to_move() != learner && !at(plies).must_capture() || plies == line.len()
        })?;
        let lost = |colour| pieces(&at(ply), colour) - pieces(&at(end), colour);
        let (given, taken) = (lost(learner), lost(learner.opponent()));
        let theme = match (given, taken) {
            (1, 2) => "two-for-one",
            (1, 3) => "three-for-one",
            (2, 3) => "three-for-two",
            _ if taken > given => "stroke",
            _ if taken == given => "exchange",
            _ => "sacrifice",
        };
        let told = numbers(sentence);
        (theme, (told[0], told.get(1).copied().unwrap_or(0)) == (given, taken))
    } else if says("between two pieces") {
        ("breeches", is_trapped && is_king(&after, mv.to()))
    } else if says("single corner") {
        let is_cornered = after.pieces().any(|(square, piece)| {
            [4, 29].contains(&square.number()) && piece.is_king() && piece.colour() != learner
        });
        ("single-corner", is_trapped && is_cornered)
    } else if says("is blocked") {
        ("block", after.moves().is_empty() && pieces(&after, learner.opponent()) > 0)
    } else {
        let traps =
            [("two pieces at once", "fork"), ("attacked", "squeeze"), ("the move", "the-move")];
        (traps.into_iter().find(|trap| says(trap.0))?.1, is_trapped)
    };
    (holds && sentence.contains(&mv.to_string())).then_some(theme)
}

/// Checks each sentence of a solution's comment, and gives the themes that they tell of.
fn check_comment(puzzle: &Puzzle) -> Vec<&'static str> {
    let problem = Problem::<Checkers>::new(puzzle).unwrap();
    let end = problem.after(&problem.solution);
    let left = [end.to_move().opponent(), end.to_move()].map(|colour| pieces(&end, colour));
    let mut themes = Vec::new();
    for sentence in puzzle.solution().unwrap().comment.split_inclusive('.') {
        let place = format!("{}: {sentence}", puzzle.title);
        if sentence.contains("nothing left") {
            assert_eq!(left[1], 0, "{place}");
        } else if sentence.contains(" wins ") || sentence.contains("won ending") {
            let Some(Known::Loss(plies)) = endgames().probe(&end) else { panic!("{place}") };
            let moves = plies as usize / 2;
            let facts = [left[0], left[1], moves];
            let told = numbers(sentence);
            assert!(facts.starts_with(&told) && (moves == 1) == told.is_empty(), "{place}");
        } else {
            let mut plies = (0..problem.solution.len()).step_by(2);
            themes.push(plies.find_map(|ply| claim(sentence, &problem, ply)).expect(&place));
        }
    }
    themes
}

/// Lines with the themes that generated puzzles seldom have.
fn rarities() -> [Puzzle; 2] {
    [("W:W29,30:B21", "29-25"), ("W:WK22,30:B13", "22-17 13x22")].map(|(fen, moves)| {
        let mut puzzle = Puzzle::new(&position(fen));
        puzzle.lines.push(Line::right(Vec::from_iter(moves.split(' ').map(String::from)), ""));
        puzzle.lines[0].comment = kit().coach().explain(&Problem::new(&puzzle).unwrap()).into();
        puzzle
    })
}

#[test]
fn every_theme_is_found_and_the_course_says_only_what_is_true() {
    let (kit, rng) = (kit(), &mut Rng::new(0));
    let (course, mut taught) = (kit.pack().unwrap().puzzles, HashSet::new());
    assert!(course.len() >= 100 && course.is_sorted_by_key(|puzzle| puzzle.level));
    for puzzle in course.into_iter().chain(rarities()) {
        let problem = Problem::<Checkers>::new(&puzzle).unwrap();
        let (told, themes) = (check_comment(&puzzle), kit.coach().assess(&problem).themes);
        assert!(told.iter().all(|it| themes.iter().any(|theme| theme == it)), "{}", puzzle.title);
        assert_eq!(check_comment(&kit.coach().vary(&puzzle, rng).unwrap()), told);
        taught.extend(told);
        if themes.iter().any(|theme| theme == "king-sacrifice") {
            let kings = |plies: usize| {
                let game = problem.after(&problem.solution[..plies]);
                game.pieces().filter(|it| it.1.is_king() && it.1.colour() == Colour::White).count()
            };
            assert!((0..problem.solution.len()).any(|ply| kings(ply + 1) < kings(ply)));
            taught.insert("king-sacrifice");
        }
    }
    assert_eq!(taught, kit.coach().themes().iter().map(|theme| theme.name).collect());
}
