//! The themes, and every claim of the cards' comments, checked on the board.

use std::collections::HashSet;

use parlour_core::{Game, Notation, Rng};
use parlour_kit::{Line, Problem, Puzzle};
use parlour_solitaire_chess::{Move, Piece, SolitaireChess, Square, kit};

/// The squares and the pieces that a sentence names, in order.
fn named(sentence: &str) -> (Vec<Square>, Vec<Piece>) {
    let words = || sentence.split([' ', ',', '.']);
    let piece = |word| Piece::ALL.into_iter().find(|piece| piece.name() == word);
    (words().filter_map(|word| word.parse().ok()).collect(), words().filter_map(piece).collect())
}

/// Checks one sentence about a solution, and gives the theme that it shows.
fn check(sentence: &str, problem: &Problem<SolitaireChess>) -> Option<&'static str> {
    let ((at, pieces), start, line) = (named(sentence), &problem.start, &problem.solution);
    let ply = |piece, from: Option<Square>, to| {
        problem.replay().position(|(game, mv)| {
            game.piece_at(mv.from) == Some(piece)
                && from.is_none_or(|it| it == mv.from)
                && mv.to == to
        })
    };
    let (says, stood) =
        (|phrase| sentence.contains(phrase), start.piece_at(at[0]) == Some(pieces[0]));
    let (theme, holds) = if says("is left") {
        assert!(problem.after(line).pieces().eq([(at[0], pieces[0])]));
        return None;
    } else if says("every capture") {
        ("tour", stood && line[0].from == at[0] && line.windows(2).all(|it| it[0].to == it[1].from))
    } else if says("climbs") {
        let plies = [0, 1].map(|leg| ply(Piece::Pawn, Some(at[leg]), at[leg + 1]).unwrap());
        ("pawn-climb", stood && plies[0] < plies[1])
    } else if says("is empty") {
        let ply = ply(pieces[0], Some(at[1]), at[2]).unwrap();
        let blocked = problem.after(&line[..ply]).to_setup().with(at[0], Piece::Pawn).build();
        ("clearance", start.piece_at(at[0]).is_some() && blocked.unwrap().check(line[ply]).is_err())
    } else if says("waits") {
        let touched = line.iter().position(|mv| mv.from == at[0] || mv.to == at[0]);
        let could = start.moves().iter().any(|mv| mv.from == at[0]);
        ("waiting", stood && could && touched == Some(line.len() - 1))
    } else if says("takes it from") {
        let taken = ply(pieces[1], Some(at[1]), at[0]).unwrap();
        let has_arrived = line[..taken].iter().any(|mv| mv.to == at[0]);
        (
            "delivery",
            has_arrived && problem.after(&line[..taken]).piece_at(at[0]) == Some(pieces[0]),
        )
    } else if says("can never move") {
        let is_idle = start.pieces().all(|(to, _)| !pieces[0].reaches(at[0], to));
        ("sitting-duck", stood && is_idle && ply(pieces[1], None, at[0]).is_some())
    } else {
        let is_safe = start.moves().iter().all(|mv| mv.to != at[0]);
        ("outlier", says("moves first") && stood && is_safe && line[0].from == at[0])
    };
    assert!(holds, "{sentence} {start}");
    Some(theme)
}

/// Every position that captures lead to, the first included.
fn futures(start: &SolitaireChess) -> HashSet<SolitaireChess> {
    let (mut seen, mut open) = (HashSet::from([*start]), vec![*start]);
    while let Some(game) = open.pop() {
        let children =
            game.moves().into_iter().map(|mv| game.clone().with_move(mv, |it| *it).unwrap());
        open.extend(children.filter(|&child| seen.insert(child)));
    }
    seen
}

fn check_failure(sentence: &str, game: &SolitaireChess) {
    let ((at, pieces), futures) = (named(sentence), futures(game));
    let fewest = futures.iter().map(SolitaireChess::piece_count).min().unwrap();
    let spares = |mv: Move| mv.from != at[0] && mv.to != at[0];
    let holds = match sentence {
        "Now no piece can capture." => game.moves().is_empty(),
        _ if sentence.ends_with("can never capture or be captured.") => {
            game.piece_at(at[0]) == Some(pieces[0])
                && futures.iter().flat_map(Game::moves).all(spares)
        }
        _ => sentence == format!("However you go on, at least {fewest} pieces are left."),
    };
    assert!(holds && fewest > 1, "{sentence} {game}");
}

/// Checks all that a puzzle's lines say, and gives the themes that they tell of.
pub(crate) fn check_comments(puzzle: &Puzzle) -> Vec<&'static str> {
    let problem = Problem::<SolitaireChess>::new(puzzle).unwrap();
    for (line, moves) in puzzle.lines.iter().zip(puzzle.line_moves(&problem.start).unwrap()).skip(1)
    {
        check_failure(&line.comment, &problem.after(&moves));
    }
    let sentences = puzzle.lines[0].comment.split_inclusive('.');
    sentences.filter_map(|sentence| check(sentence, &problem)).collect()
}

#[test]
fn every_theme_is_found_and_the_cards_say_only_what_is_true() {
    let (kit, rng) = (kit(), &mut Rng::new(0));
    let mut taught = HashSet::new();
    for card in kit.pack().unwrap().puzzles {
        let (shown, problem) = (check_comments(&card), Problem::new(&card).unwrap());
        assert_eq!(card.lines[0].comment.as_str(), kit.coach().explain(&problem));
        assert_eq!(kit.coach().assess(&problem).themes[..shown.len()], shown);
        assert_eq!(check_comments(&kit.coach().vary(&card, rng).unwrap()), shown);
        taught.extend(shown);
    }
    // No card has a piece that waits.
    let mut waiting =
        Puzzle::new(&SolitaireChess::from_text("3N/P3/2P1/R3", &Default::default()).unwrap());
    waiting.lines.push(Line::right(Vec::from(["d4-c2", "c2-a3", "a1-a3"].map(String::from)), ""));
    waiting.lines[0].comment = kit.coach().explain(&Problem::new(&waiting).unwrap()).into();
    taught.extend(check_comments(&waiting));
    assert_eq!(taught, kit.coach().themes().iter().map(|theme| theme.name).collect());
}

#[test]
fn the_cards_introductions_fit_them() {
    let (kit, cards) = (kit(), kit().pack().unwrap().puzzles);
    let card = |number: usize| Problem::<SolitaireChess>::new(&cards[number - 1]).unwrap();
    let has =
        |number, theme: &str| kit.coach().assess(&card(number)).themes.contains(&theme.into());
    assert!(card(1).start.count_moves() > 1);
    let is_safe = |square| card(2).start.moves().iter().all(|mv| mv.to != square);
    assert!(card(2).start.pieces().any(|(square, _)| is_safe(square)));
    assert!(has(4, "sitting-duck") && has(17, "delivery"));
    assert!((16..=60).filter(|&number| has(number, "tour")).count() < 10);
    assert_eq!(card(60).start.piece_count(), 9);
}

#[test]
fn a_line_that_does_not_win_has_no_theme() {
    let start = SolitaireChess::from_text("4/4/P3/RP2", &Default::default()).unwrap();
    let mut puzzle = Puzzle::new(&start);
    puzzle.lines.push(Line::right(vec!["a1-b1".into()], ""));
    let problem = Problem::new(&puzzle).unwrap();
    assert!(kit().coach().assess(&problem).themes.is_empty());
    assert_eq!(kit().coach().explain(&problem), "");
}
