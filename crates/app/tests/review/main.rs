//! Reviews of a game whose truth is known.

#[allow(dead_code, reason = "other crates' tests use the rest")]
#[path = "../../../kit/tests/kit/nim.rs"]
mod nim;

use nim::{Formula, Nim};
use parlour_app::any::{AnySession, Games};
use parlour_app::review::{Command, Event, Grade, Report, Review, Reviewer};
use parlour_core::*;
use parlour_kit::{Context, Ending, Kit, NodeId, Strength};

/// Proves the moves of a heap up to this size, and above it likes taking few.
struct Sighted(u8);

impl Analyser<Nim> for Sighted {
    fn analyse_with(
        &mut self,
        game: &Nim,
        query: &Query<u8>,
        _: &Budget,
        _: &mut dyn FnMut(&Ranking<u8>),
    ) -> Result<Ranking<u8>> {
        let rank = |take: u8| match (game.stones - take) % 4 {
            _ if game.stones > self.0 => {
                RankedMove::estimated(take, [0.6, 0.45, 0.35][take as usize - 1])
            }
            0 => RankedMove::proved(take, Verdict::Win),
            _ => RankedMove::proved(take, Verdict::Loss),
        };
        let moves = game.moves().into_iter().map(rank).collect();
        Ok(Ranking::if_over(game)
            .unwrap_or(Ranking::new(moves, game.count_moves(), 1).answering(query)))
    }
}

fn played(sight: u8, stones: u8, moves: &str) -> (Games, Box<dyn AnySession>) {
    let kit =
        Kit::<Nim>::new().with_solver(|_| Ok(Formula)).with_analyser(move |_| Ok(Sighted(sight)));
    let games = Games::new().with(kit);
    let mut session =
        games.get("nim").unwrap().position(&stones.to_string(), &Options::new()).unwrap();
    moves.split_whitespace().for_each(|mv| session.play(mv).unwrap());
    (games, session)
}

fn report((games, session): &(Games, Box<dyn AnySession>)) -> Report {
    let analyser = games.get("nim").unwrap().analyser(&Context::default()).unwrap();
    Reviewer::new(&**session, analyser).finish(&Budget::new(), &mut || ()).unwrap()
}

fn marks(report: &Report) -> Vec<Option<Grade>> {
    report.moves.iter().map(|judged| judged.mark).collect()
}

fn settle(review: &mut Review, command: Command) -> Vec<Event> {
    let mut events = review.handle(command).unwrap();
    while let Some(search) = review.take_search() {
        events.extend(review.handle(Command::Answer(search.run(&Budget::new()))).unwrap());
    }
    events
}

#[test]
fn the_blunders_are_the_moves_that_change_the_result() {
    let report = report(&played(99, 10, "1 2 3 1 3"));
    assert_eq!(marks(&report), [Some(Grade::Blunder), Some(Grade::Blunder), None, None, None]);
    let best: Vec<_> = report.moves.iter().map(|judged| judged.best.as_str()).collect();
    assert_eq!(best, ["2", "1", "3", "1", "3"]);
    assert!(report.moves.iter().all(|judged| judged.proved));
    assert_eq!(report.chances(), [(0, 1.0), (1, 0.0), (2, 1.0), (3, 1.0), (4, 1.0), (5, 1.0)]);
    assert_eq!(
        report.summaries()[1].to_string(),
        "0 inaccuracies, 0 mistakes and 1 blunder in 2 moves; a move gave away 50.0% on average"
    );
    assert_eq!(report.to_svg().matches("<circle").count(), 3 + 2, "the key, and the blunders");
}

#[test]
fn an_estimate_is_graded_by_its_loss_and_is_not_called_proved() {
    let report = report(&played(0, 50, "1 2 3"));
    assert_eq!(marks(&report), [None, Some(Grade::Inaccuracy), Some(Grade::Mistake)]);
    assert!(report.moves.iter().all(|judged| !judged.proved));
    let remark = report.moves[2].remark().unwrap();
    assert_eq!(remark, "A mistake: the chance falls from about 60% to about 35%.");
}

#[test]
fn a_later_proof_settles_the_move_before_it() {
    let winning = report(&played(8, 10, "2")).moves.remove(0);
    assert_eq!((winning.proved, winning.mark, winning.best.as_str()), (true, None, "2"));
    let refuted = report(&played(9, 10, "1")).moves.remove(0);
    assert_eq!((refuted.proved, refuted.after.result), (false, Verdict::Loss));
    assert_eq!((refuted.mark, refuted.best.as_str()), (Some(Grade::Blunder), "2"));
}

#[test]
fn annotating_keeps_the_game_and_its_notes_and_can_be_repeated() {
    let mut game = played(99, 10, "1 1");
    let first = game.1.line()[1];
    game.1.edit_notes(first, &mut |notes| notes.comment = "Mine.".into());
    let report = report(&game);
    (0..2).for_each(|_| report.annotate(&mut *game.1).unwrap());
    let nodes = game.1.nodes();
    assert_eq!((nodes.len(), game.1.history().concat()), (4, "11".to_owned()));
    assert_eq!(
        nodes[1].notes.comment,
        "Mine.\nA blunder: it turns a win into a loss. 2 was better."
    );
    assert_eq!(nodes[1].notes.strength, Some(Strength::Blunder));
}

#[test]
fn a_blunder_makes_a_sound_puzzle() {
    let game = played(99, 10, "1 1");
    let (nim, context) = (game.0.get("nim").unwrap(), Context::default());
    let puzzles = report(&game).puzzles(nim, &*game.1, &context, &Budget::new()).unwrap();
    let [puzzle] = &puzzles[..] else { panic!("{puzzles:?}") };
    let lines: Vec<_> =
        puzzle.lines.iter().map(|line| (line.moves.join(" "), line.right)).collect();
    assert_eq!(lines, [("2".to_owned(), true), ("1 1".to_owned(), false)]);
}

#[test]
fn the_model_judges_and_tries_moves_without_changing_the_record() {
    let (games, mut session) = played(99, 10, "1 1");
    session.end(Ending::Resigned(Side::First)).unwrap();
    let record = session.line();
    let mut review = Review::new(games, session, Context::default());
    assert!(review.handle(Command::MakePuzzles).is_err());
    assert_eq!(settle(&mut review, Command::Judge), [Event::Judged]);
    assert!(
        matches!(&settle(&mut review, Command::MakePuzzles)[..], [Event::Puzzles(one)] if one.len() == 1)
    );

    settle(&mut review, Command::Back);
    settle(&mut review, Command::Play("3".into()));
    settle(&mut review, Command::Analyse(true));
    assert_eq!(review.view().ranking.unwrap().moves[0].mv, "1");
    settle(&mut review, Command::GoTo(NodeId::ROOT));
    assert_eq!(review.view().ranking.unwrap().moves[0].mv, "2");
    assert_eq!((review.session().line(), review.view().nodes.len()), (record, 5));
}

#[test]
fn a_ranking_of_a_position_that_was_left_is_ignored() {
    let (games, session) = played(99, 10, "1");
    let mut review = Review::new(games, session, Context::default());
    review.handle(Command::Analyse(true)).unwrap();
    let stale = review.take_search().unwrap().run(&Budget::new());
    review.handle(Command::Back).unwrap();
    review.handle(Command::Answer(stale)).unwrap();
    assert_eq!((review.view().ranking, review.view().doing), (None, Some("analysing")));
}
