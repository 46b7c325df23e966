//! A game together with its players, solver, generator, formats and puzzles.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::{Cache, Coach, Draft, Format, Generator, Pack, Present, Puzzle, TableOrder, TableSize};
use parlour_core::text::excerpt;
use parlour_core::{
    Analyser, AnyPlayer, Budget, Error, Observe, Options, Player, RandomPlayer, Result, Rng,
    Solver, Tally, divide, perft_on_threads, playouts_on_threads,
};

/// What a player, solver or generator is made from.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Context {
    /// The options, of every scope.
    pub options: Options,
    /// The seed of its chance.
    pub seed: u64,
    /// Where to keep what is slow to compute.
    pub cache: Option<Arc<dyn Cache>>,
}

impl Context {
    /// A context with no cache.
    pub fn new(options: Options, seed: u64) -> Context {
        Context { options, seed, cache: None }
    }

    /// This context with other options.
    #[must_use]
    pub fn with_options(self, options: Options) -> Context {
        Context { options, ..self }
    }

    /// This context with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Context {
        Context { seed, ..self }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Context { options, seed, .. } = self;
        f.debug_struct("Context")
            .field("options", options)
            .field("seed", seed)
            .finish_non_exhaustive()
    }
}

type Factory<T> = Box<dyn Fn(&Context) -> T + Send + Sync>;

struct NamedPlayer<G: Observe> {
    name: &'static str,
    about: &'static str,
    make: Factory<AnyPlayer<G>>,
}

/// Gives the first moves of a match game from its start.
pub type Opening<G> = fn(&G, &mut Rng) -> Vec<<G as parlour_core::Game>::Move>;

/// Gives the moves that a new game begins with under some options, such as a ballot's.
pub type FirstMoves<G> = fn(&Options, &mut Rng) -> Result<Vec<<G as parlour_core::Game>::Move>>;

type PlayerMaker<'a, G> = &'a (dyn Fn(&Context) -> AnyPlayer<G> + Sync);

type TableBuilder = Box<dyn Fn(&Context, &TableOrder<'_>) -> Result<TableSize> + Send + Sync>;

/// Names the points of the pieces that look dead in a finished game.
pub type Referee<G> = fn(&G, &mut Rng, &Budget) -> Vec<String>;

/// Finds a local fight that a legal move is proved to lose and another to win, as a puzzle. It
/// serves the review of a game that is too large to prove whole.
pub type Critic<G> = fn(&G, <G as parlour_core::Game>::Move, &Budget) -> Option<Puzzle>;

/// Opens a position for editing: the one given, or an empty board under the options.
pub type Editor<G> = fn(Option<&G>, &Options) -> Result<Box<dyn Draft>>;

/// A game's perft and playouts, compiled where its kit is made. So they are as fast as the game's
/// own crate, whatever the optimisation of the front end that calls them.
#[derive(Debug)]
#[non_exhaustive]
#[allow(clippy::type_complexity, reason = "these are the functions' own signatures")]
pub struct Counters<G: Observe> {
    /// [`perft_on_threads`].
    pub perft: fn(&G, u8, usize) -> u64,
    /// [`divide`].
    pub divide: fn(&G, u8, usize) -> Vec<(G::Move, u64)>,
    /// [`playouts_on_threads`].
    pub playouts: fn(&G, Range<u64>, u64, usize) -> Tally,
}

/// Everything that comes with a game. Each game crate has a `kit()` that lists its own.
///
/// ```
/// use parlour_core::{Analyser, Budget, Verdict};
/// use parlour_kit::{Context, Kit};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let kit = Kit::<Nim>::new()
///     .with_player("best", "leaves a multiple of four", |_| Formula)
///     .with_solver(|_| Ok(Formula));
/// let mut solver = kit.solver(&Context::default())?;
/// assert_eq!(solver.solve(&nim(8), &Budget::new()).verdict, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Kit<G: Present + Observe> {
    players: Vec<NamedPlayer<G>>,
    solver: Option<Factory<Result<Box<dyn Solver<G>>>>>,
    analyser: Option<Factory<Result<Box<dyn Analyser<G>>>>>,
    generator: Option<Factory<Result<Box<dyn Generator>>>>,
    formats: Vec<Box<dyn Format<G>>>,
    pack: Option<&'static str>,
    opening: Option<Opening<G>>,
    first_moves: FirstMoves<G>,
    tables: Option<(RangeInclusive<u32>, TableBuilder)>,
    referee: Option<Referee<G>>,
    critic: Option<Critic<G>>,
    coach: Coach<G>,
    editor: Option<Editor<G>>,
    counters: Counters<G>,
}

impl<G: Present + Observe> Default for Kit<G> {
    fn default() -> Kit<G> {
        Kit::new()
    }
}

impl<G: Present + Observe> Kit<G> {
    /// A kit with only the player `random`.
    pub fn new() -> Kit<G> {
        let bare = Kit {
            players: Vec::new(),
            solver: None,
            analyser: None,
            generator: None,
            formats: Vec::new(),
            pack: None,
            opening: None,
            first_moves: |_, _| Ok(Vec::new()),
            tables: None,
            referee: None,
            critic: None,
            coach: Coach::new(),
            editor: None,
            counters: Counters { perft: perft_on_threads, divide, playouts: playouts_on_threads },
        };
        bare.with_player("random", "plays any move", |context| RandomPlayer::new(context.seed))
    }

    /// Adds a player, in place of any of that name. Add them from the weakest to `best`.
    ///
    /// One is made for each game played.
    #[must_use]
    pub fn with_player<P: Player<G> + 'static>(
        mut self,
        name: &'static str,
        about: &'static str,
        make: impl Fn(&Context) -> P + Send + Sync + 'static,
    ) -> Kit<G> {
        self.players.retain(|player| player.name != name);
        let make = Box::new(move |context: &Context| AnyPlayer::new(make(context)));
        self.players.push(NamedPlayer { name, about, make });
        self
    }

    /// Sets the solver. One serves many positions of a batch.
    #[must_use]
    pub fn with_solver<S: Solver<G> + 'static>(
        mut self,
        make: impl Fn(&Context) -> Result<S> + Send + Sync + 'static,
    ) -> Kit<G> {
        self.solver = Some(Box::new(move |context| Ok(Box::new(make(context)?))));
        self
    }

    /// Sets the analyser. One serves all the positions of a review.
    #[must_use]
    pub fn with_analyser<A: Analyser<G> + 'static>(
        mut self,
        make: impl Fn(&Context) -> Result<A> + Send + Sync + 'static,
    ) -> Kit<G> {
        self.analyser = Some(Box::new(move |context| Ok(Box::new(make(context)?))));
        self
    }

    /// Sets the puzzle generator.
    #[must_use]
    pub fn with_generator<T: Generator + 'static>(
        mut self,
        make: impl Fn(&Context) -> Result<T> + Send + Sync + 'static,
    ) -> Kit<G> {
        self.generator = Some(Box::new(move |context| Ok(Box::new(make(context)?))));
        self
    }

    /// Adds a file format. Saves and packs need none.
    #[must_use]
    pub fn with_format(mut self, format: impl Format<G> + 'static) -> Kit<G> {
        self.formats.push(Box::new(format));
        self
    }

    /// Sets the bundled puzzles: the text of a [`Pack`](crate::Pack).
    #[must_use]
    pub fn with_pack(self, ron: &'static str) -> Kit<G> {
        Kit { pack: Some(ron), ..self }
    }

    /// Sets how the games of a two-player match are varied. The default is two random moves.
    #[must_use]
    pub fn with_opening(self, opening: Opening<G>) -> Kit<G> {
        Kit { opening: Some(opening), ..self }
    }

    /// Sets the moves that options may have a new game begin with.
    #[must_use]
    pub fn with_first_moves(self, first_moves: FirstMoves<G>) -> Kit<G> {
        Kit { first_moves, ..self }
    }

    /// Sets how endgame tables are built into the context's cache, and for how many pieces.
    #[must_use]
    pub fn with_tables(
        mut self,
        pieces: RangeInclusive<u32>,
        build: impl Fn(&Context, &TableOrder<'_>) -> Result<TableSize> + Send + Sync + 'static,
    ) -> Kit<G> {
        self.tables = Some((pieces, Box::new(build)));
        self
    }

    /// Sets who proposes the dead pieces, and decides them between two programs.
    #[must_use]
    pub fn with_referee(self, referee: Referee<G>) -> Kit<G> {
        Kit { referee: Some(referee), ..self }
    }

    /// Sets who finds the local fights that a move has missed.
    #[must_use]
    pub fn with_critic(self, critic: Critic<G>) -> Kit<G> {
        Kit { critic: Some(critic), ..self }
    }

    /// Sets how puzzles are varied, classified and rated.
    #[must_use]
    pub fn with_coach(self, coach: Coach<G>) -> Kit<G> {
        Kit { coach, ..self }
    }

    /// Sets how positions are edited.
    #[must_use]
    pub fn with_editor(self, editor: Editor<G>) -> Kit<G> {
        Kit { editor: Some(editor), ..self }
    }

    /// Makes the player of this name, in either letter case.
    ///
    /// # Errors
    /// There is none.
    pub fn player(&self, name: &str, context: &Context) -> Result<AnyPlayer<G>> {
        Ok(self.player_maker(name)?(context))
    }

    /// The name of each player and a line about it, from the weakest.
    pub fn players(&self) -> Vec<(&'static str, &'static str)> {
        self.players.iter().map(|player| (player.name, player.about)).collect()
    }

    /// Whether it has a solver.
    pub fn has_solver(&self) -> bool {
        self.solver.is_some()
    }

    /// Its file formats.
    pub fn formats(&self) -> impl Iterator<Item = &dyn Format<G>> {
        self.formats.iter().map(|format| &**format)
    }

    /// How the games of a match are varied, if not by two random moves.
    pub fn opening(&self) -> Option<Opening<G>> {
        self.opening
    }

    /// The moves that a new game begins with under these options. Most have none.
    ///
    /// # Errors
    /// An option has a bad value.
    pub fn first_moves(&self, options: &Options, rng: &mut Rng) -> Result<Vec<G::Move>> {
        (self.first_moves)(options, rng)
    }

    /// The numbers of pieces that endgame tables can be built for, if it has any.
    pub fn table_pieces(&self) -> Option<RangeInclusive<u32>> {
        self.tables.as_ref().map(|(pieces, _)| pieces.clone())
    }

    /// Builds the endgame tables that the context's cache lacks.
    ///
    /// # Errors
    /// It has no such tables, the cache cannot keep them, or the budget stopped the work.
    pub fn build_tables(&self, context: &Context, order: &TableOrder<'_>) -> Result<TableSize> {
        let (_, build) = self.tables.as_ref().ok_or_else(|| lacks::<G>("endgame tables"))?;
        build(context, order)
    }

    /// Who proposes the dead pieces, if the game has any.
    pub fn referee(&self) -> Option<Referee<G>> {
        self.referee
    }

    /// Who finds the local fights that a move has missed, if the game has any.
    pub fn critic(&self) -> Option<Critic<G>> {
        self.critic
    }

    /// How puzzles are varied, classified and rated.
    pub fn coach(&self) -> &Coach<G> {
        &self.coach
    }

    /// How positions are edited, if they can be.
    pub fn editor(&self) -> Option<Editor<G>> {
        self.editor
    }

    /// Its perft and playouts.
    pub fn counters(&self) -> &Counters<G> {
        &self.counters
    }

    /// The text of the bundled puzzles, if there are any.
    pub fn pack_text(&self) -> Option<&'static str> {
        self.pack
    }

    /// Makes the solver.
    ///
    /// # Errors
    /// There is none, or an option has a bad value.
    pub fn solver(&self, context: &Context) -> Result<Box<dyn Solver<G>>> {
        self.solver.as_ref().ok_or_else(|| lacks::<G>("solver"))?(context)
    }

    /// Makes the analyser.
    ///
    /// # Errors
    /// There is none, or an option has a bad value.
    pub fn analyser(&self, context: &Context) -> Result<Box<dyn Analyser<G>>> {
        self.analyser.as_ref().ok_or_else(|| lacks::<G>("analyser"))?(context)
    }

    /// Makes the puzzle generator.
    ///
    /// # Errors
    /// There is none, or an option has a bad value.
    pub fn generator(&self, context: &Context) -> Result<Box<dyn Generator>> {
        self.generator.as_ref().ok_or_else(|| lacks::<G>("puzzle generator"))?(context)
    }

    /// Reads the bundled puzzles, which may be none.
    ///
    /// # Errors
    /// Their text is not a pack.
    pub fn pack(&self) -> Result<Pack> {
        self.pack.map_or_else(|| Ok(Pack::default()), Pack::from_ron)
    }

    /// What makes the player of this name, for a match that needs one for each game.
    ///
    /// # Errors
    /// There is none.
    pub fn player_maker(&self, name: &str) -> Result<PlayerMaker<'_, G>> {
        let is_named = |player: &&NamedPlayer<G>| player.name.eq_ignore_ascii_case(name.trim());
        let player = self.players.iter().find(is_named).ok_or_else(|| {
            let known = self.players.iter().map(|player| player.name).collect::<Vec<_>>();
            lacks::<G>(&format!("player \"{}\"; choose from {}", excerpt(name), known.join(", ")))
        })?;
        Ok(&*player.make)
    }

    /// The format with this file ending.
    ///
    /// # Errors
    /// There is none.
    pub fn format(&self, extension: &str) -> Result<&dyn Format<G>> {
        self.formats().find(|format| format.extension().eq_ignore_ascii_case(extension)).ok_or_else(
            || {
                let own: String =
                    self.formats.iter().map(|f| format!(", .{}", f.extension())).collect();
                let wanted = excerpt(extension);
                lacks::<G>(&format!("file ending \"{wanted}\"; choose from .ron, .html, .svg{own}"))
            },
        )
    }
}

fn lacks<G: Present>(what: &str) -> Error {
    Error::new(format!("{} has no {what}", G::NAME))
}
