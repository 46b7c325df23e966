//! Plays, undoes and solves a puzzle in every game by clicking on its picture.
//!
//! This is all that a graphical front end does. It names no game and reads no notation.

use std::error::Error;

use parlour::any::{AnyGame, Games};
use parlour::diagram::{Board, Gesture, Touch};
use parlour::exercise::{self, Exercise};
use parlour::play::{self, HUMAN, Play};
use parlour::{Budget, Context, Options, Progress};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let games = parlour::games();
    for game in games.iter() {
        println!("{}", game.title());
        play_and_undo(&games, game)?;
        solve_a_puzzle(game)?;
    }
    Ok(())
}

/// Makes the first move that the board offers, and takes it back.
fn play_and_undo(games: &Games, game: &dyn AnyGame) -> Outcome {
    let session = game.start(&Options::new(), 1)?;
    let people = vec![HUMAN; game.sides().len()];
    let mut play = Play::new(games.clone(), session, &people, Context::default())?;

    let before = play.view().board;
    let (_, gesture) = before.moves.first().ok_or("there is no move")?;
    for place in clicks(&before, gesture)? {
        for event in play.handle(play::Command::Touch(place))? {
            if let play::Event::Moved(moved) = event {
                println!("  {}", moved.announcement);
            }
        }
    }
    assert_ne!(play.view().board, before);

    play.handle(play::Command::Undo)?;
    assert_eq!(play.view().board, before);
    println!("  Taken back.");
    Ok(())
}

/// Solves the game's first bundled puzzle, by clicking where its solution points.
fn solve_a_puzzle(game: &dyn AnyGame) -> Outcome {
    let pack = game.pack()?;
    let puzzle = pack.puzzles.first().ok_or("there is no puzzle")?;
    let solution = puzzle.solution().ok_or("there is no solution")?;
    let mut exercise = Exercise::new(game, puzzle, &Context::default())?;

    let mut touched = Vec::new();
    while exercise.progress() == Progress::Going {
        let mut board = exercise.view().board;
        let next = solution.moves.iter().nth(exercise.session().plies());
        let gesture = next.and_then(|mv| board.gesture(mv));
        for place in clicks(&board, gesture.ok_or("the solution ran out")?)? {
            if let Touch::Move(mv) = board.touch(&place) {
                exercise.handle(exercise::Command::Play(mv))?;
            }
            touched.push(place);
        }
        // A model never blocks. An app would run its searches on another thread.
        while let Some(search) = exercise.take_search() {
            exercise.handle(exercise::Command::Answer(search.run(&Budget::new())))?;
        }
    }
    assert_eq!(exercise.progress(), Progress::Solved);
    println!("  Solved \"{}\": {}", puzzle.title, touched.join(", "));
    Ok(())
}

/// Stands in for a mouse: aims at the middle of each place, and asks the layout what is there.
fn clicks(board: &Board, gesture: &Gesture) -> Outcome<Vec<String>> {
    let layout = board.diagram.layout();
    let click = |place: &String| {
        let (x, y) = layout.rect(place)?.centre();
        layout.place_at(x, y).map(str::to_owned)
    };
    let places: Option<_> = gesture.places.iter().map(click).collect();
    Ok(places.ok_or("a place is not in the picture")?)
}
