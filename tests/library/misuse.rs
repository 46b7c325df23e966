//! Whatever the interface lets a caller build gets an answer or an error, and never a panic.

use std::time::Duration;

use parlour::any::{Games, Series};
use parlour::diagram::{Cell, Chessman, Diagram, Face, Grid, Pile, Sheet, Spread, Style, Suit};
use parlour::diagram::{Surface, Table, Token};
use parlour::search::{Evaluator, Generalist};
use parlour::{
    Budget, Cancel, Context, Ending, Format, Game, Kit, Observe, Options, Outcome, Player,
};
use parlour::{Present, Record, Rng, Save, Scene, Session, Side, Solver, Verdict};
use parlour::{bounce, checkers, go, klondike, solitaire_chess};

const STYLES: [Style; 3] = [Style::Plain, Style::Unicode, Style::Classic];

/// Budgets at both ends of every limit, each with one limit that ends the search soon.
fn budgets() -> [Budget; 5] {
    let cancel = Cancel::new();
    cancel.cancel();
    let vast = Budget::new().with_nodes(u64::MAX).with_time(Duration::MAX).with_memory(usize::MAX);
    [
        Budget::new().with_nodes(0).with_memory(0).with_threads(0),
        Budget::new().with_nodes(60).with_memory(1).with_threads(2),
        vast.clone().with_nodes(60),
        vast.clone().with_time(Duration::ZERO),
        vast.with_cancel(cancel),
    ]
}

/// Each start, the middle of a random game from it, and its last two positions. A start is
/// options as `name=value`, and then perhaps `@` and a position.
fn positions<G: Present>(starts: &[&str]) -> Vec<G> {
    let mut rng = Rng::new(1);
    let mut positions = Vec::new();
    for start in starts {
        let (options, text) = start.split_once('@').unwrap_or((start, ""));
        let pairs = options.split_whitespace().filter_map(|pair| pair.split_once('='));
        let options = pairs.fold(Options::new(), |all, (name, value)| all.with(name, value));
        let start = if text.is_empty() {
            G::start(&options, &mut rng)
        } else {
            G::from_text(text, &options)
        };
        let mut line = vec![start.unwrap()];
        while line.len() < 700
            && let Some(mut game) = line.last().cloned()
            && let Some(mv) = game.random_move(&mut rng)
        {
            game.play(mv).unwrap();
            line.push(game);
        }
        let last = line.len() - 1;
        positions.extend([0, last / 2, last.saturating_sub(1), last].map(|ply| line[ply].clone()));
    }
    positions
}

fn some_moves<G: Game>(positions: &[G]) -> Vec<G::Move> {
    let ends = |moves: Vec<G::Move>| {
        [moves.first().copied(), moves.get(moves.len() / 2).copied(), moves.last().copied()]
    };
    positions.iter().flat_map(|game| ends(game.moves())).flatten().collect()
}

/// Gives each position the moves and the history of the others.
fn mix_positions<G: Present>(positions: &[G], has_changes: impl Fn(&G, G::Move) -> bool) {
    let (moves, options) = (some_moves(positions), Options::new());
    let points = ["A1", "Z25", "", "pass", "é"].map(String::from);
    for (game, other) in positions.iter().zip(positions.iter().cycle().skip(5)) {
        let legal = game.moves();
        for &mv in &moves {
            let is_legal = legal.contains(&mv);
            assert_eq!(game.clone().play(mv).is_ok(), is_legal, "{mv:?} in {}", game.to_text());
            assert_eq!(game.clone().with_move(mv, |_| ()).is_ok(), is_legal);
            assert_eq!(has_changes(game, mv), is_legal);
            assert_eq!(game.line_text(&[mv]).len(), usize::from(is_legal));
            for text in
                [game.move_text(mv), game.show_move(mv, &options), game.narrate(mv, &options)]
            {
                assert!(!text.is_empty());
            }
        }
        for played in moves.chunks(9).chain([&moves[..]]) {
            let mut scene = Scene::new(other, played);
            scene.dead = &points;
            assert!(game.diagram(&scene).figure.is_some());
        }
        assert!(
            points.chunks(1).filter(|dead| matches!(game.settle(dead), Ok(Some(_)))).count() <= 2
        );
        assert!(!game.canonical().is_empty());
        assert_eq!(game.playout(&mut Rng::new(0), 0).moves, 0);
        let saved = Save::new(&Session::new(game.clone())).to_ron();
        let loaded = Save::from_ron(&saved).unwrap().to_session::<G>().unwrap();
        assert_eq!(loaded.game().to_text(), game.to_text());
    }
}

/// One player and one solver meet every position in turn, whatever they remember of the last.
fn mix_searches<G: Present + Observe>(positions: &[G], kit: fn() -> Kit<G>) {
    let names = Games::new().with(kit()).get(G::NAME).unwrap().players();
    let (kit, context, moves) = (kit(), Context::default(), some_moves(positions));
    let mut players: Vec<_> =
        names.iter().map(|(name, _)| kit.player(name, &context).unwrap()).collect();
    let mut solver = kit.solver(&context).unwrap();
    for (game, &stray) in positions.iter().zip(moves.iter().rev().cycle()) {
        for budget in budgets() {
            for player in &mut players {
                ask(player, game, &budget);
            }
            solve(&mut *solver, game, &budget);
            if game.check(stray).is_err() {
                assert_eq!(solver.solve_after(game, &[stray], &budget).verdict, Verdict::Unknown);
            }
        }
    }
    let mut generator = kit.generator(&context).unwrap();
    for budget in budgets() {
        let mut generate = |level| generator.generate(level, &mut Rng::new(0), &budget);
        assert!(generate(Some(0)).is_err() && generate(Some(u8::MAX)).is_err());
        generate(None).unwrap().iter().for_each(|puzzle| puzzle.check::<G>().unwrap());
    }
}

fn ask<G: Present + Observe>(player: &mut impl Player<G>, game: &G, budget: &Budget) {
    match player.choose(&game.view(), budget) {
        Some(advice) => assert!(game.check(advice.mv).is_ok(), "{}", game.to_text()),
        None => assert!(game.status().is_over() || G::SIDES.len() == 1, "{}", game.to_text()),
    }
}

fn solve<G: Present>(solver: &mut dyn Solver<G>, game: &G, budget: &Budget) {
    let mut unclaimed = game.clone();
    unclaimed.waive_claims();
    for solution in [Some(solver.solve(game, budget)), solver.count(game, budget)].iter().flatten()
    {
        assert_eq!(unclaimed.line_text(&solution.line).len(), solution.line.len());
        assert!(solution.best.is_none_or(|mv| unclaimed.check(mv).is_ok()), "{}", game.to_text());
    }
}

/// Records whose fields contradict each other are refused, or written so that they can be read.
fn mix_records<G: Present>(positions: &[G], format: &dyn Format<G>) {
    let (moves, mut rng) = (some_moves(positions), Rng::new(2));
    let endings = [
        Ending::Resigned(Side::Second),
        Ending::Settled(vec!["Z25".into()]),
        Ending::Declared(Outcome::Lost),
    ];
    for _ in 0..2000 {
        let [start, middle, end] = [(); 3].map(|()| rng.choose(positions).unwrap().clone());
        let mut record = Record::new(start);
        record.end = end;
        record.moves.extend(rng.choose(&moves).filter(|_| rng.below(2) == 0));
        record.correct.extend(rng.choose(&moves));
        record.setups.push(([0, 1, usize::MAX][rng.index(3)], middle));
        record.ending = endings.get(rng.index(6)).cloned();
        record.is_problem = rng.below(2) == 0;
        record.tags.push((["", "FEN", "SZ", "]\"é"][rng.index(4)].into(), "\\]\"\0".into()));
        for ply in [0, 1, usize::MAX] {
            assert!(Session::from_record(&record, ply).is_err() || ply <= record.moves.len());
        }
        if let Ok(written) = format.write(&record) {
            let read = format.read_all(written.text.as_bytes(), &Options::new());
            assert!(read.is_ok(), "{:?} in {}", read.err(), written.text);
        }
    }
}

#[test]
fn solitaire_chess_takes_anything() {
    let queens = format!("@{}", ["QQQQQQQQ"; 8].join("/"));
    let kings = "king=safe@KKKK/KKKK/KKQK/KKKK";
    let starts = ["", "captures=1", &queens, kings, "captures=31@7P/6R1/8/K7", "@4/4/4/K3"];
    let positions = positions::<solitaire_chess::SolitaireChess>(&starts);
    mix_positions(&positions, |game, mv| game.changes(mv).is_ok());
    mix_searches(&positions, solitaire_chess::kit);
}

#[test]
fn klondike_takes_anything() {
    let ending = "@- / (QH) KH / KS QD JC / - / - / - / - | foundations TC JD JH QS | waste QC | stock KC KD";
    let last_pass = format!("passes=255 draw=3{ending} | pass 255");
    let starts = ["", "draw=3 passes=1 worry-back=off", "passes=255", ending, &last_pass];
    let positions = positions::<klondike::Klondike>(&starts);
    mix_positions(&positions, |game, mv| game.changes(mv).is_ok());
    mix_searches(&positions, klondike::kit);
    mix_records(&positions, &klondike::Solvitaire);
    for (game, budget) in positions.iter().zip(budgets().iter().cycle()) {
        ask(&mut Generalist::new(0), game, budget);
        solve(&mut Generalist::new(0), game, budget);
    }
}

#[test]
fn checkers_takes_anything() {
    let ring = "@W:WK1:B6,7,8,14,15,16,22,23,24";
    let starts = ["", "draw-rules=off@B:WK21-32:BK1-12", ring, "@B:WK1:BK32", "@W:W:B1", "@B:W:B1"];
    let positions = positions::<checkers::Checkers>(&starts);
    mix_positions(&positions, |game, mv| game.changes(mv).is_ok());
    mix_searches(&positions, checkers::kit);
    mix_records(&positions, &checkers::Pdn);
    let evaluation = checkers::Evaluation::new();
    assert!(evaluation.shortcut(&positions[0], u32::MAX).is_some());
    for mv in some_moves(&positions) {
        assert!(evaluation.priority(&positions[0], mv) >= -1);
        assert_eq!(
            evaluation.reduction(&positions[0], mv, u32::MAX, usize::MAX) == 0,
            mv.is_jump()
        );
    }
}

#[test]
fn go_takes_anything() {
    let prisoners = "@.XO./X.XO/.XO. w prisoners=4294967295:4294967295 passes=1";
    let starts = [
        "size=2 ko=positional",
        "size=25x2 komi=-1000",
        "size=9 handicap=9 komi=1000",
        prisoners,
        "size=25",
    ];
    let positions = positions::<go::Go>(&starts);
    mix_positions(&positions, |game, mv| game.changes(mv).is_ok());
    mix_searches(&positions, go::kit);
    mix_records(&positions, &go::Sgf);
}

#[test]
fn bounce_takes_anything() {
    let starts =
        ["size=4", "", "size=10", "size=16", "@RBRB/BRBR/RBRB/BRBR r", "@R.../..../..../...B r"];
    let positions = positions::<bounce::Bounce>(&starts);
    mix_positions(&positions, |game, mv| game.changes(mv).is_ok());
    mix_searches(&positions, bounce::kit);
}

#[test]
fn any_value_of_any_option_is_taken_or_refused_by_name() {
    let values =
        ["", "0", "-1", "256", "1e400", "NaN", "340282366920938463463374607431768211456", "é:x"];
    let games = parlour::games();
    for (game, spec) in
        games.iter().flat_map(|game| game.options().iter().map(move |it| (game, it)))
    {
        for value in values {
            let context = Context::new(Options::new().with(spec.name, value), 0);
            let results = [
                game.start(&context.options, 0).map(|session| drop(session.diagram(true))),
                game.solver(&context).map(drop),
                game.generate(None, &context, &Budget::new()).map(drop),
                game.edit(None, &context.options).map(drop),
            ];
            for error in results.into_iter().filter_map(Result::err) {
                assert!(error.to_string().contains(spec.name), "{}: {error}", spec.name);
            }
        }
    }
}

#[test]
fn counts_and_threads_may_be_zero_or_enormous() {
    let games = parlour::games();
    let game = games.get("solitaire-chess").unwrap();
    let session = game.position("RPPN/4/4/4", &Options::new()).unwrap();
    for threads in [0, usize::MAX] {
        assert_eq!([0, 3, u8::MAX].map(|depth| session.perft(depth, threads)), [1, 1, 0]);
        let mut tally = session.playouts(u64::MAX - 3..u64::MAX, u64::MAX, threads);
        tally.moves = u64::MAX;
        assert_eq!(((tally + tally).playouts, (tally + tally).moves), (6, u64::MAX));
        let mut series = Series::new(vec!["best"], 3);
        series.budget = Budget::new().with_threads(threads);
        let mut score = game.play_match(&series, &Context::new(Options::new(), u64::MAX)).unwrap();
        assert_eq!(score.wins, 3);
        (score.draws, score.unfinished) = (u64::MAX, u64::MAX);
        assert!(score.interval().0 <= score.share());
    }
    assert_eq!(Budget::new().with_threads(usize::MAX).threads(), 256);
}

#[test]
fn any_figure_can_be_drawn() {
    let cell = |column, _| Cell::new(Some(Token::Chess(Chessman::Pawn, column)));
    let mut diagrams = vec![Diagram::default()];
    for surface in [Surface::Squares, Surface::Chequered, Surface::Lines] {
        for (width, height) in [(0, 0), (0, 3), (3, 0), (1, 1), (255, 2), (1, 255)] {
            diagrams.push(Grid::new(surface, width, height, cell).with_column_names("é").into());
        }
    }
    for spread in [Spread::Squared, Spread::Down, Spread::Across] {
        let mut pile = Pile::new(
            u8::MAX,
            "\0",
            spread,
            vec![Face::Up(0, Suit::Clubs), Face::Revealed(u8::MAX, Suit::Hearts)],
        );
        pile.moved = usize::MAX;
        diagrams
            .push(Table::new(vec![vec![], vec![pile, Pile::new(0, "", spread, vec![])]]).into());
    }
    let mut sheet = Sheet::new("");
    for diagram in diagrams {
        let diagram = diagram.with_note("a note").cropped();
        assert!(STYLES.iter().all(|&style| diagram.to_text(style, true).ends_with("a note\n")));
        sheet.add(diagram, "", "", "");
    }
    assert!(!sheet.to_svg().contains("NaN"));
}
