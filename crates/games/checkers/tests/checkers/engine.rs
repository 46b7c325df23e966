//! The endgame tables, the solver and the players.

use std::collections::BTreeMap;
use std::sync::Mutex;

use parlour_checkers::{
    BestPlayer, Checkers, CheckersSolver, Colour, EasyPlayer, Endgames, Evaluation, MediumPlayer,
    Piece, Reason, Square, ballot,
};
use parlour_core::{
    Budget, Game, Notation, Outcome, Player, RandomPlayer, Rng, Side, Solver, Verdict,
};
use parlour_kit::{Cache, Match};
use parlour_search::{Evaluator, Known};
use proptest::prelude::*;

use crate::{any_position, endgames, position, rows, with_pieces};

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
    let wanted = rows(include_str!(
        "../../../../../fixtures/checkers/endgame-stats.tsv"
    ));
    let wanted: Vec<_> = wanted.filter(|row| row[0].contains('K')).collect();
    assert_eq!(wanted.len(), 41);
    for row in wanted {
        let material = [0, 2, 7, 9].map(|at| row[0].as_bytes()[at] - b'0');
        assert_eq!(
            counted[&material].map(|count| count.to_string()),
            row[1..6],
            "{}",
            row[0]
        );
    }
}

#[test]
fn endings_are_solved_with_their_distance_and_line() {
    for row in rows(include_str!("../../../../../fixtures/checkers/endings.tsv")) {
        let mut game = position(row[0]);
        let solution = CheckersSolver::new(endgames()).solve(&game, &Budget::new());
        assert_eq!(
            (&*solution.verdict.to_string(), solution.plies),
            (row[1], row[2].parse().ok())
        );
        game.waive_claims();
        solution.line.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!(
            game.status().is_over(),
            solution.plies.is_some(),
            "{}",
            row[0]
        );
    }
}

#[derive(Default)]
struct Shelf(Mutex<Option<Vec<u8>>>);

impl Cache for Shelf {
    fn load(&self, _: &str) -> Option<Vec<u8>> {
        self.0.lock().unwrap().clone()
    }
    fn store(&self, _: &str, bytes: &[u8]) {
        *self.0.lock().unwrap() = Some(bytes.to_vec());
    }
}

#[test]
fn damaged_tables_are_refused_and_built_again() {
    let sound = endgames().as_bytes().to_vec();
    assert!(Endgames::from_bytes(sound.clone()).is_ok());
    assert!(Endgames::from_bytes(sound[1..].to_vec()).is_err());
    let mut damaged = sound.clone();
    *damaged.last_mut().unwrap() ^= 2;
    let shelf = Shelf(Mutex::new(Some(damaged)));
    assert!(Endgames::cached(&shelf).as_bytes() == sound);
    assert!(shelf.load("") == Some(sound));
}

#[test]
fn a_shot_is_proved_to_the_end_of_the_game() {
    let mut game = position(SHOT);
    let solution = CheckersSolver::new(endgames()).solve(&game, &Budget::new().with_nodes(100_000));
    assert_eq!(
        (solution.verdict, solution.best),
        (Verdict::Win, "27-23".parse().ok())
    );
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
    assert_eq!(
        [2, 3].map(|plies| verdict(plies).verdict),
        [Verdict::Loss, Verdict::Win]
    );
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
        series()
            .with_player(EasyPlayer::new)
            .with_player(RandomPlayer::new),
        series()
            .with_player(MediumPlayer::new)
            .with_player(EasyPlayer::new),
        series()
            .with_player(|_| BestPlayer::new(endgames()))
            .with_player(MediumPlayer::new),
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
        assert_eq!(
            game.status().outcome(),
            Some(Outcome::Won(Side::First)),
            "{fen}"
        );
    }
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
