use std::collections::HashSet;

use parlour::bounce::Bounce;
use parlour::checkers::Checkers;
use parlour::encode::Starts;
use parlour::go::Go;
use parlour::klondike::Klondike;
use parlour::search::GuidedSearch;
use parlour::solitaire_chess::SolitaireChess;
use parlour::{Batch, Budget, Encode, Game, Notation, Observe, Rng};

use crate::{observation, options, start};

const GAMES: usize = 5;

fn batch<G: Encode + Notation>(settings: &str) -> Batch<G> {
    let batch = Batch::new(G::starts(&options(settings)).unwrap(), GAMES, 1);
    batch.unwrap().with_ply_limit(150)
}

/// Plays each game of a batch beside it, by the game's own methods.
fn agrees_with_single_games<G: Encode + Notation>(settings: &str) {
    let mut batch = batch::<G>(settings).with_threads(2);
    let (mut arrays, mut actions) = (batch.arrays(), [0; GAMES]);
    let (spaces, mut finishes) = (batch.spaces(), 0);
    for _ in 0..320 {
        let mut games: Vec<G> = batch.games().cloned().collect();
        batch.random_actions(&mut actions).unwrap();
        batch.step(&actions, arrays.buffers()).unwrap();
        for (index, (game, now)) in games.iter_mut().zip(batch.games()).enumerate() {
            let is_chosen = |mv: &G::Move| game.action_of(*mv) == actions[index];
            let chosen = game.moves().into_iter().find(is_chosen).unwrap();
            game.play(chosen).unwrap();
            let last = batch.finished().find(|it| it.0 == index).map(|it| it.1);
            assert_eq!(last.unwrap_or(now).to_text(), game.to_text());
            assert_eq!(arrays.terminated[index], game.status().is_over());
            assert_eq!(last.is_some(), arrays.terminated[index] ^ arrays.truncated[index]);
            let cells = &arrays.observations[index * spaces.cells()..][..spaces.cells()];
            assert_eq!(cells, observation(now));
            finishes += usize::from(last.is_some());
        }
    }
    assert!(finishes >= 2 * GAMES, "{}", G::NAME);
}

#[test]
fn a_batch_plays_as_single_games_do() {
    agrees_with_single_games::<Go>("size=5");
    agrees_with_single_games::<Checkers>("");
    agrees_with_single_games::<Bounce>("size=4");
    agrees_with_single_games::<Klondike>("passes=1");
    agrees_with_single_games::<SolitaireChess>("");
}

fn allocations<G: Encode + Notation>(settings: &str) -> u64 {
    let mut batch = batch::<G>(settings);
    let (mut arrays, mut actions) = (batch.arrays(), [0; GAMES]);
    let counted = allocation_counter::measure(|| {
        for _ in 0..400 {
            batch.random_actions(&mut actions).unwrap();
            batch.step(&actions, arrays.buffers()).unwrap();
        }
        batch.reset(arrays.buffers()).unwrap();
    });
    counted.count_total
}

#[test]
fn steps_and_restarts_allocate_nothing() {
    let counts = [
        allocations::<Go>("size=9"),
        allocations::<Go>("size=4"),
        allocations::<Checkers>(""),
        allocations::<Bounce>(""),
        allocations::<Klondike>("draw=3 passes=2"),
        allocations::<SolitaireChess>(""),
    ];
    assert_eq!(counts, [0; 6]);
}

#[test]
fn starts_follow_the_options() {
    fn different<G: Encode + Notation>(settings: &str) -> usize {
        let (starts, mut rng) = (G::starts(&options(settings)).unwrap(), Rng::new(0));
        let texts = (0..1000).map(|_| starts.draw(&mut rng).to_text());
        texts.collect::<HashSet<_>>().len()
    }
    assert_eq!(different::<Klondike>(""), 1000);
    assert_eq!(different::<Klondike>("pysol=7"), 1);
    assert_eq!(different::<SolitaireChess>(""), 60);
    assert_eq!(different::<SolitaireChess>("card=3"), 1);
    assert!(SolitaireChess::starts(&options("crad=3")).is_err());
    assert!(Go::starts(&options("size=1")).is_err());

    let sizes = Starts::among([start::<Go>("size=9"), start("size=5")]).unwrap();
    assert_eq!(
        Batch::new(sizes, 1, 0).unwrap_err().to_string(),
        "start 2: it has 26 actions and 4×5×5 cells, and others 82 actions and 4×9×9 cells"
    );
}

#[test]
fn a_batch_tells_which_start_each_game_had() {
    let cards = ["card=1", "card=2", "card=3"].map(start::<SolitaireChess>);
    let batch = Batch::new(Starts::among(cards).unwrap(), 20, 0);
    let mut batch = batch.unwrap().with_ply_limit(1);
    let (mut arrays, mut actions) = (batch.arrays(), [0; 20]);
    for _ in 0..3 {
        let drawn = batch.origins().map(|index| cards[index].to_text());
        assert!(drawn.eq(batch.games().map(Notation::to_text)));
        batch.random_actions(&mut actions).unwrap();
        batch.step(&actions, arrays.buffers()).unwrap();
    }
}

#[test]
fn a_guided_search_of_klondike_sees_no_hidden_card() {
    let game: Klondike = start("");
    let twin = Klondike::sample(&game.view(), &mut Rng::new(9));
    assert_ne!(game, twin);
    let [(seen, found), other] = [&game, &twin].map(|game| {
        let search = GuidedSearch::<Klondike>::new([game.view()], &Budget::new(), 0).unwrap();
        let mut seen = HashSet::new();
        let found = search.run(|leaves, priors, values| {
            let waste_tops = leaves.observations.chunks(52).skip(8).step_by(13);
            seen.extend(waste_tops.filter_map(|cells| cells.iter().position(|&it| it == 1.0)));
            priors.fill(1.0);
            values.fill(0.0);
            Ok(())
        });
        (seen, found.unwrap())
    });
    assert_eq!(seen.len(), 45, "any unseen card may be turned");
    assert_eq!(found[0].moves.len(), game.count_moves());
    assert_eq!((seen, found), other);
}
