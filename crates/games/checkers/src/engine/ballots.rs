//! Openings that are drawn by lot, as in tournaments.

use parlour_core::{Budget, Game, Notation, Options, Result, Rng};
use parlour_search::AlphaBeta;

use crate::rules::board::Board;
use crate::rules::options::BALLOT;
use crate::{Checkers, Evaluation, Move};

/// The standard three-move deck: each first move and reply, with the third moves that are played.
const DECK: &[(&str, &str)] = &[
    ("9-13 21-17", "5-9 6-9"),
    ("9-13 22-17", "13x22"),
    ("9-13 22-18", "6-9 10-14 10-15 11-15 11-16 12-16"),
    ("9-13 23-18", "5-9 6-9 10-15 11-15 11-16 12-16"),
    ("9-13 23-19", "5-9 6-9 10-14 10-15 11-16"),
    ("9-13 24-19", "5-9 6-9 10-14 10-15 11-15 11-16"),
    ("9-13 24-20", "5-9 6-9 10-14 10-15 11-15 11-16"),
    ("9-14 22-17", "5-9 6-9 11-15 11-16"),
    ("9-14 22-18", "5-9 10-15 11-15 11-16"),
    ("9-14 23-18", "14x23"),
    ("9-14 23-19", "5-9 11-16 14-18"),
    ("9-14 24-19", "5-9 11-15 11-16"),
    ("9-14 24-20", "5-9 10-15 11-15 11-16"),
    ("10-14 22-17", "7-10 9-13 11-15 11-16 14-18"),
    ("10-14 22-18", "6-10 7-10 11-15 11-16 12-16"),
    ("10-14 23-18", "14x23"),
    ("10-14 23-19", "6-10 7-10 11-15 11-16 14-18"),
    ("10-14 24-19", "6-10 7-10 11-16 14-18"),
    ("10-14 24-20", "6-10 7-10 11-15 11-16 14-18"),
    ("10-15 21-17", "6-10 7-10 9-13 11-16 15-18"),
    ("10-15 22-17", "6-10 7-10 9-13 11-16 15-19"),
    ("10-15 22-18", "15x22"),
    ("10-15 23-18", "6-10 7-10 9-14 11-16 12-16"),
    ("10-15 23-19", "6-10 7-10 11-16"),
    ("10-15 24-19", "15x24"),
    ("10-15 24-20", "6-10 7-10 15-19"),
    ("11-15 21-17", "8-11 9-13 9-14 15-19"),
    ("11-15 22-17", "8-11 9-13 15-18 15-19"),
    ("11-15 22-18", "15x22"),
    ("11-15 23-18", "8-11 9-14 10-14 12-16 15-19"),
    ("11-15 23-19", "8-11 9-13 9-14"),
    ("11-15 24-19", "15x24"),
    ("11-15 24-20", "8-11 12-16 15-18"),
    ("11-16 21-17", "7-11 8-11 9-13 9-14 16-20"),
    ("11-16 22-17", "7-11 8-11 9-13 16-20"),
    ("11-16 22-18", "7-11 8-11 16-19 16-20"),
    ("11-16 23-18", "7-11 8-11 9-14 10-14 16-20"),
    ("11-16 23-19", "16x23"),
    ("11-16 24-19", "7-11 8-11 16-20"),
    ("11-16 24-20", "7-11 16-19"),
    ("12-16 21-17", "9-13 9-14 16-19 16-20"),
    ("12-16 22-17", "16-19 16-20"),
    ("12-16 22-18", "16-19 16-20"),
    ("12-16 23-18", "16-19 16-20"),
    ("12-16 24-19", "16-20"),
    ("12-16 24-20", "8-12 10-15"),
];

/// From another start, this many openings are tried, each with a search of this size. One that
/// scores beyond the limit is taken to be lost for a side.
const DRAWS: usize = 20;
const NODES: u64 = 20_000;
const FAIR_SCORE: i32 = 150;

/// The 157 openings of the standard three-move deck.
///
/// ```
/// let first = parlour_checkers::ballots().next().unwrap();
/// assert_eq!(first.map(|mv| mv.to_string()), ["9-13", "21-17", "5-9"]);
/// ```
pub fn ballots() -> impl Iterator<Item = [Move; 3]> {
    DECK.iter().flat_map(|(first_two, thirds)| {
        thirds.split(' ').filter_map(|third| {
            let moves = Checkers::default().play_line(first_two.split(' ').chain([third]));
            moves.ok()?.try_into().ok()
        })
    })
}

/// One of the [`ballots`], or from any other start three random moves that leave a fair game. It
/// gives none if there seem to be no such moves.
pub fn ballot(start: &Checkers, rng: &mut Rng) -> Vec<Move> {
    if start.board == Board::START {
        let deck = Vec::from_iter(ballots());
        return deck[rng.index(deck.len())].to_vec();
    }
    let budget = Budget::new().with_nodes(NODES);
    let draw = |_| {
        let mut game = start.clone();
        let play = |_| game.random_move(rng).inspect(|&mv| game.play_unchecked(mv));
        let moves: Vec<_> = (0..3).map(play).collect::<Option<_>>()?;
        let score = AlphaBeta::new(Evaluation::new()).analyse(&game, &budget).score;
        (score.abs() <= FAIR_SCORE && !game.status().is_over()).then_some(moves)
    };
    (0..DRAWS).find_map(draw).unwrap_or_default()
}

/// The moves that a new game begins with: a ballot, if the options ask for one.
pub(crate) fn first_moves(options: &Options, rng: &mut Rng) -> Result<Vec<Move>> {
    let is_asked = options.switch(BALLOT)? == Some(true);
    Ok(if is_asked { ballot(&Checkers::default(), rng) } else { Vec::new() })
}
