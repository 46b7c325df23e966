//! The themes, and every claim of the course's comments, checked on the board.

use std::collections::HashSet;

use parlour_bounce::{Bounce, Move, Square, kit};
use parlour_core::{Game, Rng};
use parlour_kit::{Problem, Puzzle};

use crate::game;
use crate::search::wins_within;

fn after(game: &Bounce, mv: Move) -> Bounce {
    game.clone().with_move(mv, |child| *child).unwrap()
}

fn passed(game: &Bounce) -> Bounce {
    game.to_setup().with_turn(game.to_move().opponent()).build().unwrap()
}

fn wins_on(game: &Bounce, square: Square) -> bool {
    game.moves().into_iter().any(|mv| mv.to() == Some(square) && after(game, mv).status().is_over())
}

/// Checks one sentence about a solution, and gives the theme that it shows.
fn check(sentence: &str, problem: &Problem<Bounce>) -> Option<&'static str> {
    let words: Vec<_> = sentence.split([' ', ',', '.']).collect();
    let squares: Vec<Square> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let numbers: Vec<usize> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let (start, line) = (&problem.start, &problem.solution);
    let (learner, first, next) = (start.to_move(), line[0], after(start, line[0]));
    assert!(words.iter().all(|word| !word.contains('-') || *word == first.to_string()));
    let size_made = |mv: Move| after(start, mv).group_at(mv.to().unwrap()).len();
    let says = |phrase| sentence.contains(phrase);
    let (theme, holds) = if says("form one group") {
        assert!(says(&learner.to_string()) && problem.after(line).groups(learner).len() == 1);
        return None;
    } else if says("lone checker") {
        ("stray", squares == start.group_at(first.from()))
    } else if says(" joins ") {
        let to = first.to().unwrap();
        let touches = |at: &Square| {
            *at != first.from()
                && at.file().abs_diff(to.file()) + at.rank().abs_diff(to.rank()) == 1
        };
        let touched = start.groups(learner).into_iter().filter(|it| it.iter().any(touches));
        ("bridge", numbers == [touched.count()] && numbers[0] > 1)
    } else if says("moves in") {
        let taken =
            |ply: usize| line[ply].from() == squares[0] && line[ply + 1].to() == Some(squares[0]);
        ("vacated-square", (1..line.len()).step_by(2).any(taken))
    } else if says("takes the square") {
        ("block", wins_on(&passed(start), first.to().unwrap()))
    } else if says("threatens") {
        (
            "two-ways",
            squares[0] != squares[1] && squares.iter().all(|&at| wins_on(&passed(&next), at)),
        )
    } else if says("passes up") {
        let most = start.moves().into_iter().map(size_made).max().unwrap();
        ("small-group", numbers == [size_made(first), most] && numbers[0] < most)
    } else if says(" removes ") {
        ("removal", line.iter().step_by(2).any(|&mv| mv == Move::Remove(squares[0])))
    } else if says(" splits ") {
        let group = start.group_at(first.from());
        let parts =
            next.groups(learner).into_iter().filter(|it| it.iter().any(|at| group.contains(at)));
        ("split", numbers == [group.len()] && parts.count() > 1)
    } else {
        ("squeeze", says("must remove") && next.moves().iter().all(|mv| mv.to().is_none()))
    };
    assert!(holds, "{sentence} {start}");
    Some(theme)
}

/// Checks all that a puzzle says, and gives its main theme.
pub(crate) fn check_comments(puzzle: &Puzzle) -> Option<&'static str> {
    let problem = Problem::<Bounce>::new(puzzle).unwrap();
    let comment = &puzzle.lines[0].comment;
    assert_eq!(comment.as_str(), kit().coach().explain(&problem));
    let shown: Vec<_> = comment.split_inclusive('.').filter_map(|it| check(it, &problem)).collect();
    assert_eq!(kit().coach().assess(&problem).themes[..shown.len()], shown);

    let opponent = problem.start.to_move().opponent();
    assert_eq!(puzzle.comment, format!("Every first move but one lets {opponent} win."));
    let (wrong, comment) =
        (&puzzle.line_moves(&problem.start).unwrap()[1], &puzzle.lines[1].comment);
    let (_, claim) =
        comment.split_once(&format!("{opponent} answers {} and wins ", wrong[1])).unwrap();
    let more = ["at once.", "with the move after.", "within 2 more moves.", "within 3 more moves."];
    let (more, end) = (more.iter().position(|&it| it == claim).unwrap(), problem.after(wrong));
    let is_lost = |mv| more > 0 && wins_within(&after(&end, mv), more as u32);
    assert!(end.moves().into_iter().all(is_lost), "{comment} {}", puzzle.position);
    shown.first().copied()
}

#[test]
fn the_course_teaches_every_theme_and_says_only_what_is_true() {
    let (kit, rng) = (kit(), &mut Rng::new(0));
    let mut taught = HashSet::new();
    for puzzle in kit.pack().unwrap().puzzles {
        let theme = check_comments(&puzzle);
        let varied = kit.coach().vary(&puzzle, rng).unwrap();
        let problem = Problem::new(&varied).unwrap();
        assert_ne!(varied.lines[0].comment, "");
        varied.lines[0].comment.split_inclusive('.').for_each(|it| _ = check(it, &problem));
        taught.extend(theme);
    }
    assert_eq!(taught, kit.coach().themes().iter().map(|theme| theme.name).collect());
}

#[test]
fn a_hint_points_to_a_group() {
    let words = |position, mv: &str| {
        kit().coach().pointer(&game(position), mv.parse().unwrap()).unwrap().words
    };
    let position = "BBR./B.B./RRRB/RR.. b";
    assert_eq!(words(position, "d2-b3"), "Move the lone checker on d2.");
    assert_eq!(words(position, "b4-b3"), "Move a checker of the group of 3 that holds a3.");
    assert_eq!(words("RRB./BB../...B/..BR r", "xd1"), "Remove the lone checker on d1.");
}
