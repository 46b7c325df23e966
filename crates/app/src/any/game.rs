//! A kit of any game.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::attempt::ErasedAttempt;
use super::record::ErasedRecord;
use super::sealed::Sealed;
use super::search::{AnyAnalyser, ErasedAnalyser, ErasedSolver};
use super::session::ErasedSession;
use super::{AnyAdviser, AnyAttempt, AnyRecord, AnySession, AnySolver, Erasable};
use parlour_core::{Budget, Error, OptionSpec, Options, Result, Rng, Scope, mix};
use parlour_kit::{
    Assessment, Attempt, Audit, Context, Draft, Finding, GameTree, Kit, Match, Pack, Problem,
    Puzzle, Record, Save, Score, Session, TableOrder, TableSize, Theme, generate,
};

/// A [`Match`] between players known by name.
#[non_exhaustive]
pub struct Series<'a> {
    /// One player for each side. The score is the first's.
    pub players: Vec<&'a str>,
    /// The number of games.
    pub games: u64,
    /// Where every game begins, exactly. By default: the game's own start, varied by an opening.
    pub start: Option<&'a dyn AnySession>,
    /// The budget for each move. See [`Match::with_budget`].
    pub budget: Budget,
    /// Called after each game.
    pub progress: &'a (dyn Fn() + Sync),
}

impl<'a> Series<'a> {
    /// A series from the game's own start, on the default budget.
    pub fn new(players: Vec<&'a str>, games: u64) -> Series<'a> {
        Series { players, games, start: None, budget: Budget::new(), progress: &|| () }
    }
}

/// A game and its [`Kit`], chosen at run time.
///
/// Wherever `options` is taken, it may hold options of every [`Scope`].
pub trait AnyGame: Sealed + Send + Sync {
    /// See [`Notation::NAME`](parlour_core::Notation::NAME).
    fn name(&self) -> &'static str;

    /// See [`Present::TITLE`](parlour_kit::Present::TITLE).
    fn title(&self) -> &'static str;

    /// See [`Present::RULES`](parlour_kit::Present::RULES).
    fn rules(&self) -> &'static str;

    /// See [`Game::SIDES`](parlour_core::Game::SIDES).
    fn sides(&self) -> &'static [&'static str];

    /// See [`Observe::HIDES`](parlour_core::Observe::HIDES).
    fn hides(&self) -> bool;

    /// See [`Notation::OPTIONS`](parlour_core::Notation::OPTIONS).
    fn options(&self) -> &'static [OptionSpec];

    /// The name of each player and a line about it, from the weakest.
    fn players(&self) -> Vec<(&'static str, &'static str)>;

    /// The file ending of each of its own [formats](parlour_kit::Format).
    fn extensions(&self) -> Vec<&'static str>;

    /// A session from the standard start, or from the one that the seed deals.
    ///
    /// # Errors
    /// An option is unknown or has a bad value.
    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn AnySession>>;

    /// A session from a position's text.
    ///
    /// # Errors
    /// It is not a possible position, or an option is unknown or has a bad value.
    fn position(&self, text: &str, options: &Options) -> Result<Box<dyn AnySession>>;

    /// The named player.
    ///
    /// # Errors
    /// There is none of that name.
    fn player(&self, name: &str, context: &Context) -> Result<Box<dyn AnyAdviser>>;

    /// The solver.
    ///
    /// # Errors
    /// The game has none, or an option has a bad value.
    fn solver(&self, context: &Context) -> Result<Box<dyn AnySolver>>;

    /// The analyser.
    ///
    /// # Errors
    /// The game has none, or an option has a bad value.
    fn analyser(&self, context: &Context) -> Result<Box<dyn AnyAnalyser>>;

    /// See [`Kit::table_pieces`].
    fn table_pieces(&self) -> Option<RangeInclusive<u32>>;

    /// Builds the endgame tables that the context's cache lacks.
    ///
    /// # Errors
    /// Those of [`Kit::build_tables`].
    fn build_tables(&self, context: &Context, order: &TableOrder<'_>) -> Result<TableSize>;

    /// Plays a match. The context seeds it, and gives the options of the start.
    ///
    /// # Errors
    /// A player is unknown, or there is not one for each side, or an option has a bad value.
    fn play_match(&self, series: &Series<'_>, context: &Context) -> Result<Score>;

    /// Replays a save. The rule options given override its own.
    ///
    /// # Errors
    /// Those of [`Save::to_session`].
    fn read_save(&self, save: &Save, options: &Options) -> Result<Box<dyn AnyRecord>>;

    /// See [`Puzzle::check`].
    ///
    /// # Errors
    /// The first fault, with its place.
    fn check(&self, puzzle: &Puzzle) -> Result<()>;

    /// The bundled puzzles, which may be none.
    ///
    /// # Errors
    /// The kit's pack cannot be read.
    fn pack(&self) -> Result<Pack>;

    /// A hash that changes when the bundled puzzles do. It is far quicker than reading them.
    fn pack_key(&self) -> u64;

    /// Distinct puzzles from the context's seed. See [`generate`].
    ///
    /// # Errors
    /// The game has no generator, or an option has a bad value.
    fn generate(
        &self,
        level: Option<u8>,
        context: &Context,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Puzzle>> + Send>>;

    /// Starts an attempt, backed by the game's solver if it has one.
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check), or its terms are bad.
    fn attempt(&self, puzzle: &Puzzle, context: &Context) -> Result<Box<dyn AnyAttempt>>;

    /// Checks a puzzle against the game's solver. See [`verify`](parlour_kit::verify).
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check), or there is no solver for it.
    fn verify(&self, puzzle: &Puzzle, context: &Context, budget: &Budget) -> Result<Vec<Finding>> {
        Ok(self.audit(puzzle, context, budget)?.findings)
    }

    /// Checks a puzzle, and says which goal that assumed. See [`Audit::of`].
    ///
    /// # Errors
    /// Those of [`verify`](AnyGame::verify).
    fn audit(&self, puzzle: &Puzzle, context: &Context, budget: &Budget) -> Result<Audit>;

    /// See [`Coach::themes`](parlour_kit::Coach::themes).
    fn themes(&self) -> &'static [Theme];

    /// See [`Coach::assess`](parlour_kit::Coach::assess).
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check).
    fn assess(&self, puzzle: &Puzzle) -> Result<Assessment>;

    /// See [`Coach::vary`](parlour_kit::Coach::vary).
    ///
    /// # Errors
    /// The puzzle does not pass its [check](Puzzle::check).
    fn vary(&self, puzzle: &Puzzle, seed: u64) -> Result<Puzzle>;

    /// Opens a position for editing, or an empty board.
    ///
    /// # Errors
    /// The game has no editor, or the position or an option is bad.
    fn edit(&self, position: Option<&str>, options: &Options) -> Result<Box<dyn Draft>>;
}

pub(super) struct ErasedGame<G: Erasable>(pub(super) Arc<Kit<G>>);

impl<G: Erasable> ErasedGame<G> {
    pub(super) fn erase(&self, record: Record<G>, whole: Option<Session<G>>) -> Box<dyn AnyRecord> {
        Box::new(ErasedRecord { kit: Arc::clone(&self.0), record, whole })
    }
}

/// A context whose solver options are the puzzle's terms.
fn posed(puzzle: &Puzzle, context: &Context) -> Context {
    context.clone().with_options(puzzle.options.clone().with_all(&puzzle.terms))
}

pub(super) fn rules<G: Erasable>(options: &Options) -> Options {
    options.within(G::OPTIONS, Scope::Rule)
}

impl<G: Erasable> Sealed for ErasedGame<G> {}

impl<G: Erasable> AnyGame for ErasedGame<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn rules(&self) -> &'static str {
        G::RULES
    }

    fn sides(&self) -> &'static [&'static str] {
        G::SIDES
    }

    fn hides(&self) -> bool {
        G::HIDES
    }

    fn options(&self) -> &'static [OptionSpec] {
        G::OPTIONS
    }

    fn players(&self) -> Vec<(&'static str, &'static str)> {
        self.0.players()
    }

    fn extensions(&self) -> Vec<&'static str> {
        self.0.formats().map(|format| format.extension()).collect()
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn AnySession>> {
        options.check_names(G::OPTIONS)?;
        let mut rng = Rng::new(seed);
        let start = G::start(options, &mut rng)?;
        let first_moves = self.0.first_moves(options, &mut rng)?;
        let used_chance = rng.next_u64() != Rng::new(seed).next_u64();
        let mut tree = GameTree::new(start);
        tree.seed = used_chance.then_some(seed);
        let mut session = Session::from_tree(tree);
        for mv in first_moves {
            session.play(mv).map_err(Error::new)?;
        }
        Ok(Box::new(ErasedSession::new(&self.0, session, options)))
    }

    fn position(&self, text: &str, options: &Options) -> Result<Box<dyn AnySession>> {
        options.check_names(G::OPTIONS)?;
        let session = Session::new(G::from_text(text, options)?);
        Ok(Box::new(ErasedSession::new(&self.0, session, options)))
    }

    fn player(&self, name: &str, context: &Context) -> Result<Box<dyn AnyAdviser>> {
        Ok(Box::new(self.0.player(name, context)?))
    }

    fn solver(&self, context: &Context) -> Result<Box<dyn AnySolver>> {
        Ok(Box::new(ErasedSolver(self.0.solver(context)?)))
    }

    fn analyser(&self, context: &Context) -> Result<Box<dyn AnyAnalyser>> {
        Ok(Box::new(ErasedAnalyser(self.0.analyser(context)?)))
    }

    fn table_pieces(&self) -> Option<RangeInclusive<u32>> {
        self.0.table_pieces()
    }

    fn build_tables(&self, context: &Context, order: &TableOrder<'_>) -> Result<TableSize> {
        self.0.build_tables(context, order)
    }

    fn play_match(&self, series: &Series<'_>, context: &Context) -> Result<Score> {
        let mut contest = if let Some(start) = series.start {
            let start = start.typed::<G>()?.game().clone();
            Match::new(start).with_opening(|_, _| Vec::new())
        } else {
            context.options.check_names(G::OPTIONS)?;
            let begin = |seed| {
                let mut rng = Rng::new(seed);
                let mut game = G::start(&context.options, &mut rng)?;
                let moves = self.0.first_moves(&context.options, &mut rng)?;
                moves.iter().try_for_each(|&mv| game.play(mv)).map_err(Error::new)?;
                Ok::<_, Error>((game, moves.len()))
            };
            let dealt = Match::dealt(move |seed| Ok(begin(seed)?.0));
            match begin(context.seed)? {
                (_, 0) => self.0.opening().into_iter().fold(dealt, Match::with_opening),
                _ => dealt.with_opening(|_, _| Vec::new()),
            }
        };
        for name in &series.players {
            let make = self.0.player_maker(name)?;
            contest = contest.with_player(move |seed| make(&context.clone().with_seed(seed)));
        }
        (self.0.referee().into_iter().fold(contest, Match::with_referee))
            .with_budget(series.budget.clone())
            .with_seed(context.seed)
            .with_progress(series.progress)
            .play(series.games)
    }

    fn read_save(&self, save: &Save, options: &Options) -> Result<Box<dyn AnyRecord>> {
        let session = save.under(&rules::<G>(options)).to_session::<G>()?;
        Ok(self.erase(Record::from_tree(session.tree()), Some(session)))
    }

    fn check(&self, puzzle: &Puzzle) -> Result<()> {
        puzzle.check::<G>()
    }

    fn pack(&self) -> Result<Pack> {
        self.0.pack()
    }

    fn pack_key(&self) -> u64 {
        let word = |bytes: &[u8]| bytes.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
        let words = self.0.pack_text().unwrap_or_default().as_bytes().chunks(7).map(word);
        words.fold(0, |key, word| mix(key ^ word))
    }

    fn generate(
        &self,
        level: Option<u8>,
        context: &Context,
        budget: &Budget,
    ) -> Result<Box<dyn Iterator<Item = Result<Puzzle>> + Send>> {
        let generator = self.0.generator(context)?;
        Ok(Box::new(generate::<G>(generator, level, context.seed, budget.clone())))
    }

    fn attempt(&self, puzzle: &Puzzle, context: &Context) -> Result<Box<dyn AnyAttempt>> {
        let solver = self.0.has_solver().then(|| self.0.solver(&posed(puzzle, context)));
        let mut solver = solver.transpose()?;
        solver.iter_mut().for_each(|solver| solver.prefer_short_lines());
        let attempt = Attempt::new(puzzle, solver)?;
        let (kit, options) = (Arc::clone(&self.0), context.options.clone());
        Ok(Box::new(ErasedAttempt { kit, attempt, options }))
    }

    fn audit(&self, puzzle: &Puzzle, context: &Context, budget: &Budget) -> Result<Audit> {
        let mut solver = self.0.solver(&posed(puzzle, context))?;
        Audit::of(puzzle, &mut *solver, budget)
    }

    fn themes(&self) -> &'static [Theme] {
        self.0.coach().themes()
    }

    fn assess(&self, puzzle: &Puzzle) -> Result<Assessment> {
        Ok(self.0.coach().assess(&Problem::new(puzzle)?))
    }

    fn vary(&self, puzzle: &Puzzle, seed: u64) -> Result<Puzzle> {
        self.0.coach().vary(puzzle, &mut Rng::new(seed))
    }

    fn edit(&self, position: Option<&str>, options: &Options) -> Result<Box<dyn Draft>> {
        let no_editor = || Error::new(format!("{} has no editor of positions", G::TITLE));
        let open = self.0.editor().ok_or_else(no_editor)?;
        let position = position.map(|text| G::from_text(text, options)).transpose()?;
        open(position.as_ref(), options)
    }
}
