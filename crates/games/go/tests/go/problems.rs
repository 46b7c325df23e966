//! The problem solver, on textbook shapes and against exhaustive search.

use std::collections::HashMap;

use parlour_core::{Budget, Game, Options, Rng, Solver, Verdict};
use parlour_go::{
    Analysis, Colour, Detail, Go, GoSolver, Goal, Move, Need, Point, PointSet, Setup, Size, Unposed,
};

/// A shape in the lower left corner of a 9×9 board, rows from the top, for `X` to move. The target
/// is `#` among `X` or `@` among `O`, and `*` marks each empty point that works.
struct Shape {
    game: Go,
    target: PointSet,
    working: Vec<Move>,
}

impl Shape {
    /// `image` picks one of the eight turns and mirrorings, and which colour `X` is.
    fn new(rows: &str, image: u8) -> Shape {
        let mover = Colour::BOTH[usize::from(image / 8)];
        let mut setup = Setup::new(Size::NINE).with_turn(mover);
        let (mut target, mut working) = (PointSet::new(), Vec::new());
        for (row, symbols) in (0..).zip(rows.rsplit('/')) {
            for (column, symbol) in (0..).zip(symbols.chars()) {
                let (x, y) = if image & 1 == 0 { (column, row) } else { (row, column) };
                let flip = |line: u8, bit: u8| if image & bit == 0 { line } else { 8 - line };
                let point = Point::new(flip(x, 2), flip(y, 4)).unwrap();
                match symbol {
                    'X' | '#' => setup = setup.with(point, mover),
                    'O' | '@' => setup = setup.with(point, mover.opponent()),
                    '*' => working.push(Move::Place(point)),
                    _ => {}
                }
                if "#@".contains(symbol) {
                    target.insert(point);
                }
            }
        }
        Shape { game: setup.build().unwrap(), target, working }
    }

    fn analyse(&self, goal: Goal) -> Analysis {
        let solver = GoSolver::new().with_goal(goal).with_target(self.target);
        solver.analyse(&self.game, &Budget::new()).unwrap()
    }

    fn assert_working(&self, analysis: &Analysis) {
        let points =
            |moves: &[Move]| moves.iter().filter_map(|mv| mv.point()).collect::<PointSet>();
        assert_eq!(points(&analysis.working), points(&self.working), "{}", self.game);
        assert!(analysis.is_exhaustive, "{}", self.game);
    }
}

fn expect(rows: &str, goal: Goal, verdict: Verdict, detail: Option<Detail>) {
    for shape in (0..16).map(|image| Shape::new(rows, image)) {
        let analysis = shape.analyse(goal);
        assert_eq!((analysis.verdict, analysis.detail), (verdict, detail), "{}", shape.game);
        shape.assert_working(&analysis);
        let mut game = shape.game;
        assert!(analysis.line.iter().all(|&mv| game.play(mv).is_ok()));
    }
}

#[test]
fn the_vital_point_kills_a_small_eye_space() {
    for rows in [
        "XXXXXXX/X@@@@@X/X@.*.@X",                // three in a row
        "XXX/@@XX/.@@X/*.@X",                     // bent three
        ".XXXXX/XX@@@XX/X@@.@@X/X@.*.@X",         // pyramid four
        "XXXXXX/X@@@@XX/X@..@@X/X@.*.@X",         // bulky five
        ".XXXXX/XX@@@XX/X@@.@@X/X@.*.@X/X@..@@X", // rabbity six
        "XXXXX/@@@@X/.*.@X/...@X",                // rectangular six in the corner
    ] {
        expect(rows, Goal::Kill, Verdict::Win, None);
    }
}

#[test]
fn the_vital_point_makes_two_eyes() {
    expect("OOOOOOO/O#####O/O#.*.#O", Goal::Live, Verdict::Win, None);
    expect(".OOOOO/OO###OO/O##.##O/O#.*.#O", Goal::Live, Verdict::Win, None);
}

#[test]
fn some_shapes_are_settled_already() {
    expect("OOOOOO/O####O/O#..#O/O#..#O", Goal::Live, Verdict::Loss, None); // square four
    expect("XXXXXXX/X@@@@@X/X@...@X/X@...@X", Goal::Kill, Verdict::Loss, None); // six on the side
    expect("XXXXXXX/X@@@@XX/X@.@@@X/X@...@X", Goal::Kill, Verdict::Loss, None); // bent four
}

#[test]
fn an_empty_bent_four_in_the_corner_is_a_ko() {
    expect("XXX/@@XXX/.@@@X/.*.@X", Goal::Kill, Verdict::Draw, Some(Detail::Ko));
}

#[test]
fn a_bent_four_that_the_attacker_can_start_at_will_is_dead() {
    expect("OOO/##OO/.#OOO/O###O/OO.#O", Goal::Live, Verdict::Loss, None);
}

#[test]
fn a_bent_four_that_the_attacker_must_make_at_once_is_a_ko() {
    expect("XXX/.XX/@@XXXX/X@@@@X/*XX.@X", Goal::Kill, Verdict::Draw, Some(Detail::Ko));
}

#[test]
fn seki_is_life() {
    expect("XXXXXXXXX/X@@@@@@@X/X@.XXX.@X", Goal::Kill, Verdict::Loss, Some(Detail::Seki));
}

#[test]
fn joining_friends_is_life_only_if_they_are_reached_and_safe() {
    expect("......X/OOOOO.X/####OXX/.O.#*.X", Goal::Live, Verdict::Win, None);
    expect("......X/OOOOOOX/####OOX/O.##..X", Goal::Live, Verdict::Loss, None); // too far
    expect("OOOOOOO/####OXO/O.##.XO", Goal::Live, Verdict::Loss, None); // shut in themselves
}

#[test]
fn cutting_the_wall_lives_if_the_race_is_won() {
    expect("OOO/.OO*X/###O.X/..#O", Goal::Live, Verdict::Win, None);
    expect("OOO/OOO.X/###O.X/..#O", Goal::Live, Verdict::Loss, None);
}

#[test]
fn snapback_captures() {
    expect("XXX/@@XOO/.*OOO", Goal::Capture, Verdict::Win, None);
}

#[test]
fn a_ladder_is_read_to_its_end() {
    // The stone on the second line breaks the other ladder.
    expect("....X/...X@/....*X//.O/", Goal::Capture, Verdict::Win, None);
}

#[test]
fn a_net_catches_what_no_ladder_does() {
    let shape = Shape::new("...O..O/.....OO/..X.*/..X@/..OXX/..O//", 0);
    shape.assert_working(&shape.analyse(Goal::Capture));
}

#[test]
fn stones_are_saved_connected_and_cut() {
    expect("....O/...O#O/....*///", Goal::Escape, Verdict::Win, None);
    expect("....O/..##*##/....O///", Goal::Connect, Verdict::Win, None);
    expect("....X/..@@*@@/....X///", Goal::Cut, Verdict::Win, None);
}

#[test]
fn the_question_is_inferred() {
    for (rows, goal) in
        [("XXXX/@@@XX/..@@X/.*.@X", Goal::Kill), (".OOOO/.###O/..##O/.*.#O", Goal::Live)]
    {
        for shape in [0, 5, 10, 15].map(|image| Shape::new(rows, image)) {
            let analysis = GoSolver::new().analyse(&shape.game, &Budget::new()).unwrap();
            assert_eq!((analysis.assumed.goal, analysis.assumed.target), (goal, shape.target));
            assert_eq!(analysis.verdict, Verdict::Win);
            assert!(analysis.working.contains(&shape.working[0]));
            let again = GoSolver::from_options(&analysis.assumed.to_options()).unwrap();
            assert_eq!(
                again.analyse(&shape.game, &Budget::new()).unwrap().assumed,
                analysis.assumed
            );
        }
    }
}

#[test]
fn a_verdict_is_withheld_if_an_inferred_way_out_is_too_easy() {
    let shape = Shape::new(".....X/OOOO.X/####.X/O.#..X", 0);
    let budget = Budget::new().with_nodes(20_000);
    let inferred = GoSolver::new().analyse(&shape.game, &budget).unwrap();
    assert_eq!((inferred.verdict, inferred.needs), (Verdict::Unknown, Some(Need::Question)));
    assert!(inferred.confidence() < 0.9 && inferred.line.is_empty() && inferred.best.is_some());
    let given = shape.analyse(Goal::Live);
    assert_eq!((given.verdict, given.needs, given.confidence()), (Verdict::Win, None, 1.0));
    assert!(given.working.len() > 2);
}

#[test]
fn a_loss_is_a_verdict_only_if_the_target_is_named() {
    let shape = Shape::new("OOOOOO/O####O/O#..#O/O#..#O", 0);
    let verdict = |solver: GoSolver| {
        solver.analyse(&shape.game, &Budget::new().with_nodes(20_000)).unwrap().verdict
    };
    assert_eq!(verdict(GoSolver::new()), Verdict::Unknown);
    assert_eq!(verdict(GoSolver::new().with_target(shape.target)), Verdict::Loss);
}

#[test]
fn a_line_goes_on_until_the_result_is_plain() {
    let end = |rows, goal| {
        let shape = Shape::new(rows, 0);
        let (line, mut game) = (shape.analyse(goal).line, shape.game);
        line.iter().for_each(|&mv| game.play(mv).unwrap());
        (game, shape.target)
    };
    for rows in ["....X/...X@/....*X//.O/", "...O..O/.....OO/..X.*/..X@/..OXX/..O//"] {
        let (game, target) = end(rows, Goal::Capture);
        assert!((target & game.stones(Colour::White)).is_empty(), "{game}");
    }
    let (game, _) = end("OOOOOOOO/O######O/O#....#O", Goal::Live);
    let eyes = PointSet::rectangle(crate::at("C1"), crate::at("F1")) - game.stones(Colour::Black);
    assert_eq!(eyes.components().count(), 2, "{game}");
    let shape = Shape::new("XXXXX/@@@@X/.*.@X/...@X", 0);
    assert!(shape.analyse(Goal::Kill).line.len() >= 5);
}

#[test]
fn a_wrong_move_is_refuted() {
    let shape = Shape::new("XXXXX/@@@@X/.*.@X", 0);
    let reply = GoSolver::new().solve_after(&shape.game, &["A1".parse().unwrap()], &Budget::new());
    assert_eq!((reply.verdict, reply.best), (Verdict::Win, Some(shape.working[0])));
}

#[test]
fn a_spent_budget_proves_nothing_but_gives_a_move() {
    let game = Shape::new(".XXXXXX/.O.OOOX//", 0).game;
    for budget in [
        Budget::new().with_nodes(0),
        Budget::new().with_nodes(300),
        Budget::new().with_nodes(5000).with_memory(0),
    ] {
        let solution = GoSolver::new().solve(&game, &budget);
        assert_eq!(solution.verdict, Verdict::Unknown);
        assert_eq!(solution.facts.get("needs"), Some(&"more search".into()));
        assert!(solution.best.is_some_and(|mv| mv != Move::Pass && game.check(mv).is_ok()));
    }
}

#[test]
fn a_question_that_does_not_fit_is_refused() {
    let game = Shape::new("XXXXX/@@@@X/...@X", 0).game;
    let refusal = |pairs: &[(&str, &str)]| {
        let options =
            pairs.iter().fold(Options::new(), |options, (name, value)| options.with(name, value));
        GoSolver::from_options(&options).unwrap().analyse(&game, &Budget::new()).unwrap_err()
    };
    let point = |text: &str| text.parse().unwrap();
    assert_eq!(refusal(&[("target", "A1")]), Unposed::NoStone(point("A1")));
    let wrong_colour = Unposed::WrongColour { point: point("A2"), defender: Colour::Black };
    assert_eq!(refusal(&[("goal", "live"), ("target", "A2")]), wrong_colour);
    assert_eq!(refusal(&[("goal", "cut"), ("target", "A2 B2")]), Unposed::OneChain);
    assert_eq!(refusal(&[("region", "A1:K1")]), Unposed::OffBoard(point("K1")));
    for bad in ["", ",", "A1:", "I3", "A1:B2:C3"] {
        assert!(GoSolver::from_options(&Options::new().with("region", bad)).is_err(), "{bad}");
    }
}

/// Whether Black can force the capture of `target` by moves in `region`, with no ko threats: the
/// whole graph of positions, worked back from the captures.
fn is_captured_by_force(start: &Go, target: Point, region: PointSet) -> bool {
    let key = |game: &Go| {
        (game.to_string().split(' ').next().map(str::to_owned), game.to_move(), game.ko())
    };
    let (mut games, mut places) = (vec![start.clone()], HashMap::from([(key(start), 0)]));
    let mut children: Vec<Vec<usize>> = Vec::new();
    while let Some(game) = games.get(children.len()).cloned() {
        let moves = region.iter().map(Move::Place).chain([Move::Pass]);
        let mut next = Vec::new();
        for mv in moves.filter(|&mv| game.stone_at(target).is_some() && game.check(mv).is_ok()) {
            let mut child = game.clone();
            child.play_unchecked(mv);
            // Passes do not end this game.
            let child = child.with_turn(child.to_move());
            next.push(*places.entry(key(&child)).or_insert_with(|| {
                games.push(child);
                games.len() - 1
            }));
        }
        children.push(next);
    }
    let mut is_won: Vec<_> = games.iter().map(|game| game.stone_at(target).is_none()).collect();
    loop {
        let wins = |index: usize| match games[index].to_move() {
            Colour::Black => children[index].iter().any(|&child| is_won[child]),
            Colour::White => children[index].iter().all(|&child| is_won[child]),
        };
        let next: Vec<_> = (0..games.len()).map(|index| is_won[index] || wins(index)).collect();
        if next == is_won {
            return is_won[0];
        }
        is_won = next;
    }
}

#[test]
fn small_walled_regions_agree_with_exhaustive_search() {
    let rng = &mut Rng::new(1);
    let mut verdicts = Vec::new();
    while verdicts.len() < 120 {
        let mut fill =
            |row: &str| -> String {
                row.chars()
                    .map(|it| {
                        if it == '?' {
                            *rng.choose(&['.', '.', '.', 'X', 'O']).unwrap()
                        } else {
                            it
                        }
                    })
                    .collect()
            };
        let frames = [
            ["XXXXX....", "OOOOX....", "???O?X...", "???OXX..."],
            ["XXXXXXXX.", "XOOOOOXX.", "XOO??OOX.", "XO????OX."],
        ];
        let rows = frames[verdicts.len() % 2];
        let text = ["........."; 5]
            .map(String::from)
            .into_iter()
            .chain(rows.map(&mut fill))
            .collect::<Vec<_>>()
            .join("/");
        let is_open = |point: &Point| {
            point.row() < 2
                && rows[3 - usize::from(point.row())].as_bytes()[usize::from(point.column())]
                    == b'?'
        };
        let region: PointSet = Size::NINE.points().iter().filter(is_open).collect();
        let (side, goal) = [("b", Goal::Kill), ("w", Goal::Live)][rng.index(2)];
        let Ok(game) = format!("{text} {side}").parse::<Go>() else {
            continue;
        };
        let target = Point::new(3, 2).unwrap();
        let solver = GoSolver::new().with_goal(goal).with_target(target.into()).with_region(region);
        let verdict = solver.analyse(&game, &Budget::new()).unwrap().verdict;
        let mover_wins = is_captured_by_force(&game, target, region) == (goal == Goal::Kill);
        let expected = if mover_wins { Verdict::Win } else { Verdict::Loss };
        assert!(verdict == expected || verdict == Verdict::Draw, "{game}: {verdict}");
        verdicts.push(verdict);
    }
    assert!(verdicts.iter().filter(|&&verdict| verdict == Verdict::Draw).count() < 20);
}
