use parlour_core::*;
use parlour_kit::*;

use crate::nim::{Formula, Nim, nim};

fn moves(text: &str) -> Vec<String> {
    text.split(' ').map(String::from).collect()
}

fn six_stones() -> Puzzle {
    let mut puzzle = Puzzle::new(&nim::<0>(6));
    puzzle.lines =
        vec![Line::right(moves("2 1 3"), "Well done"), Line::wrong(moves("3 3"), "Greedy")];
    puzzle
}

fn attempt(puzzle: &Puzzle) -> Attempt<Nim> {
    Attempt::new(puzzle, Some(Box::new(Formula))).unwrap()
}

fn answer(attempt: &mut Attempt<Nim>, take: u8) -> (Vec<u8>, Progress, String) {
    let answer = attempt.play(take, &Budget::new()).unwrap();
    (answer.replies, answer.progress, answer.comment.to_string())
}

#[test]
fn an_attempt_answers_from_the_lines_and_comments_at_their_ends() {
    let mut attempt = attempt(&six_stones());
    assert_eq!(answer(&mut attempt, 3), (vec![3], Progress::Failed, "Greedy".into()));
    assert_eq!(attempt.play(1, &Budget::new()), Err(Refusal::Ended));
    attempt.restart();
    assert_eq!(attempt.hint(&Budget::new()), Some(2));
    assert_eq!(answer(&mut attempt, 2), (vec![1], Progress::Going, String::new()));
    assert_eq!(answer(&mut attempt, 3), (vec![], Progress::Solved, "Well done".into()));
}

#[test]
fn the_solver_refutes_an_unlisted_mistake() {
    assert_eq!(answer(&mut attempt(&six_stones()), 1), (vec![1], Progress::Failed, String::new()));
}

#[test]
fn an_unlisted_move_that_is_proved_right_counts() {
    let unanswered = Puzzle::new(&nim::<0>(6));
    assert_eq!(answer(&mut attempt(&unanswered), 2).1, Progress::Solved);
}

#[test]
fn an_unproved_move_is_a_miss_that_claims_no_proof() {
    let answer = attempt(&six_stones()).play(1, &Budget::new().with_nodes(0)).unwrap();
    assert_eq!(
        (answer.replies.len(), answer.progress, answer.grounds),
        (0, Progress::Failed, Grounds::NoProof)
    );
}

#[test]
fn an_illegal_move_does_not_count() {
    let mut attempt = attempt(&six_stones());
    assert!(matches!(attempt.play(4, &Budget::new()), Err(Refusal::Illegal(_))));
    assert_eq!(attempt.progress(), Progress::Going);
}

#[test]
fn the_solver_opens_for_an_opponent_who_has_no_line() {
    let mut puzzle = Puzzle::new(&nim::<0>(8));
    puzzle.side = "second".into();
    let mut attempt = attempt(&puzzle);
    assert_eq!(attempt.progress(), Progress::Opening);
    attempt.open(&Budget::new());
    attempt.restart();
    assert_eq!(attempt.session().status(), Status::Turn(Side::Second));
}

#[test]
fn verifying_finds_each_kind_of_fault() {
    let findings = |puzzle: &Puzzle, budget| verify::<Nim>(puzzle, &mut Formula, &budget).unwrap();
    let mut puzzle = six_stones();
    assert_eq!(findings(&puzzle, Budget::new()), []);
    assert!(!findings(&puzzle, Budget::new().with_nodes(0)).is_empty());
    assert!(!findings(&puzzle, Budget::new().with_nodes(0)).iter().any(Finding::is_fault));
    puzzle.lines = vec![Line::right(moves("1"), "")];
    let wanted = [Finding::WrongAnswer(moves("1")), Finding::SecondSolution(moves("2"))];
    assert_eq!(findings(&puzzle, Budget::new()), wanted);
    puzzle.lines.clear();
    assert_eq!(findings(&puzzle, Budget::new()), [Finding::NoAnswer]);
}

#[test]
fn a_bad_line_is_placed() {
    let mut puzzle = six_stones();
    puzzle.lines[1].moves = moves("3 9").into();
    let error = puzzle.check::<Nim>().unwrap_err().to_string();
    assert!(error.starts_with("line of play 2, move 2 (9): "), "{error}");
}

#[test]
fn a_misspelt_field_is_refused_with_its_line() {
    let text = "(version: 1, puzzles: [\n(game: \"nim\", position: \"6\", titel: \"x\")])";
    let error = Pack::from_ron(text).unwrap_err().to_string();
    assert!(error.starts_with("line 2: ") && error.contains("titel"), "{error}");
}

struct Piles;

impl Generator for Piles {
    fn generate(&mut self, _: Option<u8>, rng: &mut Rng, _: &Budget) -> Result<Option<Puzzle>> {
        Ok(Some(Puzzle::new(&nim::<0>(1 + rng.below(3) as u8))))
    }
}

#[test]
fn a_run_has_no_duplicates_and_says_when_none_is_left() {
    let run: Vec<_> = generate::<Nim>(Piles, None, 5, Budget::new()).collect();
    assert_eq!(run.iter().filter(|puzzle| puzzle.is_ok()).count(), 3);
    assert!(run[3].as_ref().unwrap_err().to_string().contains("only 3 different"));
    assert_eq!(run.len(), 4);
}

proptest::proptest! {
    #[test]
    fn any_text_survives_a_pack(title in proptest::prelude::any::<String>(), comment in "[\\x00-\\x7f]*") {
        let mut puzzle = six_stones();
        (puzzle.author, puzzle.lines[0].comment) = (title.clone(), comment.into());
        let pack = Pack::new(title, vec![puzzle]);
        assert_eq!(Pack::from_ron(&pack.to_ron()).unwrap(), pack);
    }
}
