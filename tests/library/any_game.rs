use parlour::any::Series;
use parlour::checkers::{self, Checkers};
use parlour::{Budget, Context, Notation, Options, Rng, perft};

fn small(game: &str) -> Options {
    if ["go", "bounce"].contains(&game) { Options::new().with("size", 6) } else { Options::new() }
}

#[test]
fn every_game_plays_saves_and_loads_through_text() {
    for game in parlour::games().iter() {
        let mut session = game.start(&small(game.name()), 3).unwrap();
        let mut player = game.player("random", &Context::default()).unwrap();
        while session.plies() < 40
            && let Some(advice) = player.advise(&*session, &Budget::new()).unwrap()
        {
            assert!(session.moves().contains(&advice.mv));
            session.play(&advice.mv).unwrap();
        }
        let record = game.read_save(&session.to_save(), &Options::new()).unwrap();
        assert_eq!((record.plies(), record.end()), (session.plies(), session.position()));
    }
}

#[test]
fn every_game_has_the_players_random_and_best() {
    for game in parlour::games().iter() {
        let names: Vec<_> = game.players().into_iter().map(|(name, _)| name).collect();
        assert_eq!((names[0], names[names.len() - 1]), ("random", "best"), "{}", game.name());
    }
}

#[test]
fn only_a_dealt_start_has_a_seed() {
    let games = parlour::games();
    let seed = |name| games.get(name).unwrap().start(&Options::new(), 5).unwrap().seed();
    assert_eq!((seed("klondike"), seed("checkers")), (Some(5), None));
}

#[test]
fn a_deal_keeps_its_seed_across_a_save() {
    let (games, options) = (parlour::games(), Options::new());
    let dealt = games.get("klondike").unwrap().start(&options, 41).unwrap();
    let text = dealt.to_save().to_ron();
    let record = games.open("a.ron", text.as_bytes()).unwrap().record(1, &options);
    let loaded = record.unwrap().to_session(None, &options).unwrap();
    assert_eq!(loaded.seed(), Some(41));
}

#[test]
fn an_erased_session_gives_up_its_types() {
    use parlour::checkers::{Checkers, Illegal};

    let games = parlour::games();
    let mut session = games.get("checkers").unwrap().start(&Options::new(), 0).unwrap();
    session.play("11-15").unwrap();
    let typed = session.typed_mut::<Checkers>().unwrap();
    typed.play("22-18".parse().unwrap()).unwrap();
    assert_eq!(session.history(), ["11-15", "22-18"]);
    assert!(session.typed::<parlour::go::Go>().is_err());

    let places = ["9", "13"].map(String::from);
    for refused in [session.read_move("9-13"), session.read_gesture(&places)] {
        let error = refused.unwrap_err();
        assert!(matches!(error.cause_as(), Some(Illegal::MustCapture(_))), "{error}");
    }
}

#[test]
fn the_erased_layer_agrees_with_the_typed_one() {
    let typed = Checkers::start(&Options::new(), &mut Rng::new(0)).unwrap();
    let mut erased = parlour::games().get("Checkers").unwrap().start(&Options::new(), 0).unwrap();
    assert_eq!((erased.perft(5, 2), erased.position()), (perft(&typed, 5), typed.to_text()));
    erased.play("11-15").and_then(|()| erased.play("22-18")).unwrap();
    assert!(erased.play("9-13").unwrap_err().cause_as::<checkers::Illegal>().is_some());
}

#[test]
fn mixing_games_and_misspelling_names_are_errors() {
    let (games, context, budget) = (parlour::games(), Context::default(), Budget::new());
    let (go, bounce) = (games.get("go").unwrap(), games.get("bounce").unwrap());
    let session = bounce.start(&Options::new(), 0).unwrap();
    let mut series = Series::new(vec!["random", "random"], 1);
    series.start = Some(&*session);
    for (result, wanted) in [
        (go.player("random", &context).unwrap().advise(&*session, &budget).map(drop), "of bounce"),
        (go.play_match(&series, &context).map(drop), "of bounce"),
        (go.player("wizard", &context).map(drop), "no player \"wizard\""),
        (go.start(&Options::new().with("szie", 9), 0).map(drop), "option szie"),
        (games.get("chess").map(drop), "no game \"chess\""),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
