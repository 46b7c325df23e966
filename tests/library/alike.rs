//! The five games offer the same parts under the same names.

macro_rules! has_the_common_shape {
    ($($module:ident: $game:ident, $solver:ident, $generator:ident;)*) => {$(
        #[test]
        fn $module() {
            use parlour::$module::*;
            use parlour::{Game, Generator, Notation, Options, Player, Rng, Solver};

            fn has_parts<P: Player<$game, Reason = Reason>, S: Solver<$game>, T: Generator>() {}
            has_parts::<BestPlayer, $solver, $generator>();

            let start = $game::start(&Options::new(), &mut Rng::new(0)).unwrap();
            assert_eq!(start.rules(), Rules::new());
            assert_eq!(start.to_string().parse::<$game>().unwrap(), start);
            let setup: Setup = start.to_setup().with_rules(Rules::default());
            assert_eq!(setup.build(), Ok::<_, Invalid>(start.clone()));
            for mv in start.moves() {
                let changes: Result<Vec<Change>, Illegal> = start.changes(mv);
                assert!(changes.is_ok());
                assert_eq!(String::from(mv), start.move_text(mv));
                assert_eq!(Move::try_from(mv.to_string()).unwrap(), mv);
            }
            assert!(!kit().pack().unwrap().puzzles.is_empty());
        }
    )*};
}

has_the_common_shape! {
    solitaire_chess: SolitaireChess, SolitaireChessSolver, SolitaireChessGenerator;
    klondike: Klondike, KlondikeSolver, KlondikeGenerator;
    checkers: Checkers, CheckersSolver, CheckersGenerator;
    go: Go, GoSolver, GoGenerator;
    bounce: Bounce, BounceSolver, BounceGenerator;
}
