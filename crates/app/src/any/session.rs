//! A session of any game.

use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use super::Erasable;
use super::outline::{AnyNode, outline};
use super::sealed::Sealed;
use parlour_core::{
    Budget, Error, Facts, Observe, Options, Result, Rng, Scope, Side, Status, Tally, side_name,
};
use parlour_diagram::{Board, Diagram};
use parlour_kit::{
    Ending, Kit, NodeId, Notes, Present, Puzzle, Save, Session, Settlement, Written,
};

/// A [`Session`] of any game.
///
/// Moves are given and returned in the game's [notation](parlour_core::Notation). Only
/// [`read_move`](AnySession::read_move), [`show_move`](AnySession::show_move),
/// [`narrate`](AnySession::narrate) and the diagram follow the display options that the session
/// was opened with.
pub trait AnySession: Sealed + Any + Send + Sync {
    /// The game's [name](parlour_core::Notation::NAME).
    fn game(&self) -> &'static str;

    /// What the game calls a side.
    fn side_name(&self, side: Side) -> &'static str;

    /// The seed that dealt the start, if it was dealt at random.
    fn seed(&self) -> Option<u64>;

    /// The position now, hidden cards included.
    fn position(&self) -> String;

    /// See [`Session::status`].
    fn status(&self) -> Status;

    /// See [`Present::facts`](parlour_kit::Present::facts).
    fn facts(&self) -> Facts;

    /// The legal moves. There are none once the players have ended the game.
    fn moves(&self) -> Vec<String>;

    /// See [`Session::history`].
    fn history(&self) -> Vec<String>;

    /// See [`Session::plies`].
    fn plies(&self) -> usize;

    /// See [`Session::last_ply`].
    fn last_ply(&self) -> usize;

    /// See [`Session::go_to_ply`].
    ///
    /// # Errors
    /// The line has fewer moves.
    fn go_to_ply(&mut self, ply: usize) -> Result<()>;

    /// Every node of the [tree](Session::tree), each line before its variations.
    fn nodes(&self) -> Vec<AnyNode>;

    /// See [`Session::line`].
    fn line(&self) -> Vec<NodeId>;

    /// See [`Session::node`].
    fn node(&self) -> NodeId;

    /// See [`Session::go_to`].
    ///
    /// # Errors
    /// The tree has no such node.
    fn go_to(&mut self, node: NodeId) -> Result<()>;

    /// See [`Session::keep`].
    fn keep(&mut self);

    /// See [`Session::notes`].
    fn notes(&self) -> Notes;

    /// Edits a node's notes, and tells whether there is such a node.
    fn edit_notes(&mut self, node: NodeId, edit: &mut dyn FnMut(&mut Notes)) -> bool;

    /// See [`GameTree::promote`](parlour_kit::GameTree::promote).
    fn promote(&mut self, node: NodeId);

    /// See [`GameTree::remove`](parlour_kit::GameTree::remove).
    fn remove(&mut self, node: NodeId) -> bool;

    /// See [`GameTree::is_finished`](parlour_kit::GameTree::is_finished).
    fn is_record_finished(&self) -> bool;

    /// See [`Session::tags`].
    fn tags(&self) -> &[(String, String)];

    /// See [`Session::set_tags`].
    fn set_tags(&mut self, tags: Vec<(String, String)>);

    /// Plays a move.
    ///
    /// # Errors
    /// The text is no legal move, or the players have ended the game.
    fn play(&mut self, mv: &str) -> Result<()>;

    /// The legal move that a person means.
    ///
    /// # Errors
    /// Why it cannot be played, in words for that person and with the typed cause.
    fn read_move(&self, typed: &str) -> Result<String>;

    /// The legal move that a person means by touching these places.
    ///
    /// # Errors
    /// Those of [`read_move`](AnySession::read_move).
    fn read_gesture(&self, places: &[String]) -> Result<String>;

    /// The number written before the move that follows `plies` moves from the root. See
    /// [`Present::move_number`].
    fn move_number(&self, plies: usize) -> String;

    /// A move as a person would type it.
    ///
    /// # Errors
    /// It is not a legal move.
    fn show_move(&self, mv: &str) -> Result<String>;

    /// A solver's line from here, for a person to read. See [`Present::show_line`].
    ///
    /// # Errors
    /// The first move that is not legal.
    fn show_line(&self, moves: &[String]) -> Result<Vec<String>>;

    /// See [`Present::narrate`](parlour_kit::Present::narrate).
    ///
    /// # Errors
    /// It is not a legal move.
    fn narrate(&self, mv: &str) -> Result<String>;

    /// See [`Present::obvious_finish`](parlour_kit::Present::obvious_finish).
    fn obvious_finish(&self) -> Option<Vec<String>>;

    /// See [`Game::ply_limit`](parlour_core::Game::ply_limit).
    fn ply_limit(&self) -> u32;

    /// See [`Session::undo`].
    fn undo(&mut self) -> bool;

    /// See [`Session::redo`].
    fn redo(&mut self) -> bool;

    /// See [`Session::rewind`].
    fn rewind(&mut self);

    /// See [`Session::next_move`].
    fn next_move(&self) -> Option<String>;

    /// See [`Session::end`].
    ///
    /// # Errors
    /// The ending names a side or a dead piece that does not exist.
    fn end(&mut self, ending: Ending) -> Result<()>;

    /// See [`Session::ending`].
    fn ending(&self) -> Option<&Ending>;

    /// See [`Session::settlement`].
    fn settlement(&self) -> Option<Settlement>;

    /// See [`Session::toggle_dead`].
    ///
    /// # Errors
    /// The game has no dead pieces to settle, or there is no piece at the point.
    fn toggle_dead(&mut self, point: &str) -> Result<()>;

    /// The points that the game's [referee](Kit::with_referee) calls dead, once it is over.
    fn propose_dead(&self, seed: u64, budget: &Budget) -> Vec<String>;

    /// See [`Session::diagram`].
    fn diagram(&self, open: bool) -> Diagram;

    /// See [`Session::board`].
    fn board(&self, open: bool) -> Board;

    /// The local fight that the game's [critic](Kit::with_critic) finds a move to miss.
    fn missed(&self, mv: &str, budget: &Budget) -> Option<Puzzle>;

    /// See [`perft_on_threads`](parlour_core::perft_on_threads).
    fn perft(&self, depth: u8, threads: usize) -> u64;

    /// See [`divide`](parlour_core::divide).
    fn divide(&self, depth: u8, threads: usize) -> Vec<(String, u64)>;

    /// See [`playouts_on_threads`](parlour_core::playouts_on_threads).
    fn playouts(&self, numbers: Range<u64>, seed: u64, threads: usize) -> Tally;

    /// The save of this session.
    fn to_save(&self) -> Save;

    /// Writes the [tree](Session::to_tree) in the game's format that has this file ending.
    ///
    /// # Errors
    /// The game has no such format, or the format cannot hold it.
    fn write(&self, extension: &str) -> Result<Written>;

    /// A puzzle that starts from the position now, with no words or lines yet.
    fn to_puzzle(&self) -> Puzzle;

    /// A copy that goes its own way.
    fn fork(&self) -> Box<dyn AnySession>;
}

impl dyn AnySession {
    /// The typed session behind this one.
    ///
    /// # Errors
    /// It is of another game.
    pub fn typed<G: Present + Observe>(&self) -> Result<&Session<G>> {
        let erased = (self as &dyn Any).downcast_ref::<ErasedSession<G>>();
        erased.map(|erased| &erased.session).ok_or_else(|| other_game::<G>(self.game()))
    }

    /// The typed session behind this one, to play on.
    ///
    /// # Errors
    /// It is of another game.
    pub fn typed_mut<G: Present + Observe>(&mut self) -> Result<&mut Session<G>> {
        let name = self.game();
        let erased = (self as &mut dyn Any).downcast_mut::<ErasedSession<G>>();
        erased.map(|erased| &mut erased.session).ok_or_else(|| other_game::<G>(name))
    }
}

fn other_game<G: Present>(name: &str) -> Error {
    Error::new(format!("this is a game of {name}, not of {}", G::NAME))
}

#[derive(Clone)]
pub(super) struct ErasedSession<G: Erasable> {
    kit: Arc<Kit<G>>,
    pub(super) session: Session<G>,
    display: Options,
}

impl<G: Erasable> ErasedSession<G> {
    pub(super) fn new(kit: &Arc<Kit<G>>, session: Session<G>, options: &Options) -> Self {
        let display = options.within(G::OPTIONS, Scope::Display);
        ErasedSession { kit: Arc::clone(kit), session, display }
    }

    fn now(&self) -> &G {
        self.session.game()
    }

    /// A move's text, or its refusal in the words that the display options call for.
    fn explained(&self, mv: G::Move) -> Result<String> {
        self.now().check(mv).map_err(|illegal| {
            let words = G::explain(&illegal, &self.display);
            Error::new(illegal).worded(words)
        })?;
        Ok(self.now().move_text(mv))
    }

    fn legal(&self, text: &str) -> Result<G::Move> {
        let mv = self.now().parse_move(text)?;
        self.now().check(mv).map_err(Error::new)?;
        Ok(mv)
    }
}

impl<G: Erasable> Sealed for ErasedSession<G> {}

impl<G: Erasable> AnySession for ErasedSession<G> {
    fn game(&self) -> &'static str {
        G::NAME
    }

    fn side_name(&self, side: Side) -> &'static str {
        side_name::<G>(side)
    }

    fn seed(&self) -> Option<u64> {
        self.session.tree().seed
    }

    fn position(&self) -> String {
        self.now().to_text()
    }

    fn status(&self) -> Status {
        self.session.status()
    }

    fn facts(&self) -> Facts {
        self.now().facts()
    }

    fn moves(&self) -> Vec<String> {
        let moves = if self.status().is_over() { Vec::new() } else { self.now().moves() };
        moves.into_iter().map(|mv| self.now().move_text(mv)).collect()
    }

    fn history(&self) -> Vec<String> {
        self.session.history()
    }

    fn plies(&self) -> usize {
        self.session.plies()
    }

    fn last_ply(&self) -> usize {
        self.session.last_ply()
    }

    fn go_to_ply(&mut self, ply: usize) -> Result<()> {
        self.session.go_to_ply(ply)
    }

    fn nodes(&self) -> Vec<AnyNode> {
        outline(self.session.tree(), &self.display)
    }

    fn line(&self) -> Vec<NodeId> {
        self.session.line().collect()
    }

    fn node(&self) -> NodeId {
        self.session.node()
    }

    fn go_to(&mut self, node: NodeId) -> Result<()> {
        self.session.go_to(node)
    }

    fn keep(&mut self) {
        self.session.keep();
    }

    fn notes(&self) -> Notes {
        self.session.notes()
    }

    fn edit_notes(&mut self, node: NodeId, edit: &mut dyn FnMut(&mut Notes)) -> bool {
        self.session.edit(|tree| tree.notes_mut(node).map(edit).is_some())
    }

    fn promote(&mut self, node: NodeId) {
        self.session.edit(|tree| tree.promote(node));
    }

    fn remove(&mut self, node: NodeId) -> bool {
        self.session.edit(|tree| tree.remove(node))
    }

    fn is_record_finished(&self) -> bool {
        self.session.tree().is_finished()
    }

    fn tags(&self) -> &[(String, String)] {
        self.session.tags()
    }

    fn set_tags(&mut self, tags: Vec<(String, String)>) {
        self.session.set_tags(tags);
    }

    fn play(&mut self, mv: &str) -> Result<()> {
        let mv = self.legal(mv)?;
        self.session.play(mv).map_err(Error::new)
    }

    fn read_move(&self, typed: &str) -> Result<String> {
        self.explained(self.now().read_move(typed, &self.display)?)
    }

    fn read_gesture(&self, places: &[String]) -> Result<String> {
        let mut moves = self.board(false).moves.into_iter();
        match moves.find(|(_, gesture)| gesture.places == places) {
            Some((mv, _)) => Ok(mv),
            None => self.explained(self.now().read_gesture(places)?),
        }
    }

    fn move_number(&self, plies: usize) -> String {
        self.session.tree().start().move_number(plies)
    }

    fn show_move(&self, mv: &str) -> Result<String> {
        Ok(self.now().show_move(self.legal(mv)?, &self.display))
    }

    fn show_line(&self, moves: &[String]) -> Result<Vec<String>> {
        // A solver's line may run on past a draw that the players could claim.
        let mut game = self.now().clone();
        game.waive_claims();
        Ok(game.show_line(&game.clone().play_line(moves)?, &self.display))
    }

    fn narrate(&self, mv: &str) -> Result<String> {
        Ok(self.now().narrate(self.legal(mv)?, &self.display))
    }

    fn obvious_finish(&self) -> Option<Vec<String>> {
        Some(self.now().line_text(&self.now().obvious_finish()?))
    }

    fn ply_limit(&self) -> u32 {
        self.now().ply_limit()
    }

    fn undo(&mut self) -> bool {
        self.session.undo()
    }

    fn redo(&mut self) -> bool {
        self.session.redo()
    }

    fn rewind(&mut self) {
        self.session.rewind();
    }

    fn next_move(&self) -> Option<String> {
        self.session.next_move().map(|mv| self.now().move_text(mv))
    }

    fn end(&mut self, ending: Ending) -> Result<()> {
        self.session.end(ending)
    }

    fn ending(&self) -> Option<&Ending> {
        self.session.ending()
    }

    fn settlement(&self) -> Option<Settlement> {
        self.session.settlement()
    }

    fn toggle_dead(&mut self, point: &str) -> Result<()> {
        self.session.toggle_dead(point)
    }

    fn propose_dead(&self, seed: u64, budget: &Budget) -> Vec<String> {
        let referee = self.kit.referee().filter(|_| self.now().status().is_over());
        referee.map_or_else(Vec::new, |referee| referee(self.now(), &mut Rng::new(seed), budget))
    }

    fn diagram(&self, open: bool) -> Diagram {
        self.session.diagram(&self.display, open)
    }

    fn board(&self, open: bool) -> Board {
        self.session.board(&self.display, open)
    }

    fn missed(&self, mv: &str, budget: &Budget) -> Option<Puzzle> {
        self.kit.critic()?(self.now(), self.legal(mv).ok()?, budget)
    }

    fn perft(&self, depth: u8, threads: usize) -> u64 {
        (self.kit.counters().perft)(self.now(), depth, threads)
    }

    fn divide(&self, depth: u8, threads: usize) -> Vec<(String, u64)> {
        let counts = (self.kit.counters().divide)(self.now(), depth, threads).into_iter();
        counts.map(|(mv, count)| (self.now().move_text(mv), count)).collect()
    }

    fn playouts(&self, numbers: Range<u64>, seed: u64, threads: usize) -> Tally {
        (self.kit.counters().playouts)(self.now(), numbers, seed, threads)
    }

    fn to_save(&self) -> Save {
        Save::new(&self.session)
    }

    fn write(&self, extension: &str) -> Result<Written> {
        self.kit.format(extension)?.write_tree(&self.session.to_tree())
    }

    fn to_puzzle(&self) -> Puzzle {
        Puzzle::new(self.now())
    }

    fn fork(&self) -> Box<dyn AnySession> {
        Box::new(self.clone())
    }
}
