//! A game in progress: a cursor in a game tree.

use parlour_core::{Error, Game, Observe, Options, Outcome, Result, Status};
use parlour_diagram::{Board, Diagram};

use crate::ending::{Ending, nothing_to_settle, settle};
use crate::gestures::board;
use crate::present::{Present, Scene, Settlement};
use crate::record::Record;
use crate::tree::{GameTree, NodeId, Notes, Step, no_such_node};

/// Why a [`Session`] refuses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal<Illegal> {
    /// The rules forbid it.
    #[error(transparent)]
    Illegal(Illegal),
    /// The players have ended the game.
    #[error("the game has ended")]
    Ended,
}

/// A game in progress, with undo and redo: a cursor in a [`GameTree`]. [`Save`](crate::Save)
/// stores one.
///
/// Nothing that came with the tree is lost by playing: another move starts a variation. A move
/// that was played here and taken back is forgotten once another is played, unless it was
/// [kept](Session::keep).
///
/// ```
/// use parlour_kit::{Ending, Session};
/// use parlour_core::{Outcome, Side};
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/nim.rs")); }
/// # use nim::*;
///
/// let mut session = Session::<Nim>::new(nim(10));
/// session.play(2)?;
/// assert!(session.undo() && session.redo());
/// session.end(Ending::Resigned(Side::Second))?;
/// assert_eq!(session.status().outcome(), Some(Outcome::Won(Side::First)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session<G: Game> {
    tree: GameTree<G>,
    /// The nodes from the root to the cursor.
    path: Vec<NodeId>,
    /// The nodes that were taken back, the next to redo last.
    ahead: Vec<NodeId>,
    /// The first node of the line that was played here and is not yet kept.
    tentative: Option<NodeId>,
    /// The last set-up on the path.
    start: G,
    /// The moves since `start`.
    moves: Vec<G::Move>,
    game: G,
    /// The result of the ending at the cursor.
    agreed: Option<Outcome>,
}

impl<G: Present> Session<G> {
    /// A session with no moves yet.
    pub fn new(start: G) -> Session<G> {
        Session::from_tree(GameTree::new(start))
    }

    /// A session before a tree's first move, with its main line ready to [redo](Session::redo).
    pub fn from_tree(tree: GameTree<G>) -> Session<G> {
        let start = tree.start().clone();
        let mut session = Session {
            tree,
            path: vec![NodeId::ROOT],
            ahead: Vec::new(),
            tentative: None,
            game: start.clone(),
            start,
            moves: Vec::new(),
            agreed: None,
        };
        session.pass_set_ups();
        session
    }

    /// The session after the first `ply` moves of a record. See [`go_to_ply`](Session::go_to_ply).
    ///
    /// # Errors
    /// The record has fewer moves, or one of them is illegal.
    pub fn from_record(record: &Record<G>, ply: usize) -> Result<Session<G>> {
        let mut session = Session::from_tree(record.to_tree()?);
        session.go_to_ply(ply)?;
        Ok(session)
    }

    /// The line that leads here, to write in some [`Format`](crate::Format).
    pub fn to_record(&self) -> Record<G> {
        Record::along(&self.tree, self.path.iter().copied())
    }

    /// The tree as it should be saved: without the moves that were played and taken back, and
    /// with those that stand as its main line. A problem keeps its own main line.
    pub fn to_tree(&self) -> GameTree<G> {
        let mut tree = self.tree.clone();
        if let Some(undone) = self.undone_tentative() {
            tree.remove(undone);
        }
        if self.is_on_tentative_line() && !tree.is_problem {
            tree.promote(self.node());
        }
        tree
    }

    /// The whole tree.
    pub fn tree(&self) -> &GameTree<G> {
        &self.tree
    }

    /// Edits the tree, having [kept](Session::keep) what was played. If the cursor's node is
    /// removed, the cursor goes back to the last one that remains.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut GameTree<G>) -> T) -> T {
        self.keep();
        let done = edit(&mut self.tree);
        let follows = |pair: &&[NodeId]| {
            self.tree.get(pair[1]).is_some_and(|node| node.parent() == Some(pair[0]))
        };
        let remaining = 1 + self.path.windows(2).take_while(follows).count();
        self.path.truncate(remaining);
        self.ahead.clear();
        self.replay();
        done
    }

    /// Makes the moves played so far part of the tree for good, where they stand.
    pub fn keep(&mut self) {
        self.tentative = None;
    }

    /// Where the cursor is.
    pub fn node(&self) -> NodeId {
        self.path[self.path.len() - 1]
    }

    /// Moves the cursor to a node, having [kept](Session::keep) what was played.
    ///
    /// # Errors
    /// The tree has no such node.
    pub fn go_to(&mut self, node: NodeId) -> Result<()> {
        self.path = self.tree.path(node).ok_or_else(no_such_node)?;
        self.keep();
        self.ahead.clear();
        self.replay();
        Ok(())
    }

    /// Undoes or redoes until `ply` moves are played. After the last move, the ending is redone too.
    ///
    /// # Errors
    /// The line has fewer moves. The cursor then stays.
    pub fn go_to_ply(&mut self, ply: usize) -> Result<()> {
        let count = self.last_ply();
        if ply > count {
            return Err(Error::new(format!("there is no move {ply}: the record has {count}")));
        }
        self.rewind();
        (0..ply + usize::from(ply == count)).for_each(|_| _ = self.redo());
        Ok(())
    }

    /// The nodes from the root to the cursor, and on through those that redo would reach.
    pub fn line(&self) -> impl Iterator<Item = NodeId> {
        let last = self.ahead.first().copied().unwrap_or(self.node());
        let known = self.path.iter().chain(self.ahead.iter().rev()).copied();
        known.chain(self.tree.line_from(last).skip(1))
    }

    /// The number of moves from the root to now.
    pub fn plies(&self) -> usize {
        self.path.iter().filter_map(|&id| self.tree[id].step().mv()).count()
    }

    /// The number of moves in the [line](Session::line).
    pub fn last_ply(&self) -> usize {
        self.line().filter_map(|id| self.tree[id].step().mv()).count()
    }

    /// The moves from the root to now, as text.
    pub fn history(&self) -> Vec<String> {
        let mut game = self.tree.start().clone();
        let text = |&id: &NodeId| {
            let step = self.tree[id].step();
            let text = step.mv().map(|mv| game.move_text(mv));
            step.apply(&mut game);
            text
        };
        self.path.iter().filter_map(text).collect()
    }

    /// The first position or, past a set-up in mid-game, the last one set up.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The position now.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The moves from the [start](Session::start) to now.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// All that the tree says of the last move and the position now.
    pub fn notes(&self) -> Notes {
        let is_move = |&id: &NodeId| self.tree[id].step().mv().is_some();
        let since = self.path.iter().rposition(is_move).unwrap_or(0);
        let mut all = Notes::default();
        for notes in self.path[since..].iter().map(|&id| &self.tree[id].notes) {
            all.add_comment(&notes.comment);
            all.marks.extend_from_slice(&notes.marks);
            all.strength = all.strength.or(notes.strength);
            all.properties.extend_from_slice(&notes.properties);
        }
        all
    }

    /// How the players ended the game, if they did.
    pub fn ending(&self) -> Option<&Ending> {
        if let Step::End(ending) = self.tree[self.node()].step() { Some(ending) } else { None }
    }

    /// Whose turn it is, or the result, which an [ending](Session::ending) decides if there is one.
    pub fn status(&self) -> Status {
        self.agreed.map_or_else(|| self.game.status(), Status::Over)
    }

    /// Names and values that are saved with the game, as in [`Record::tags`].
    pub fn tags(&self) -> &[(String, String)] {
        &self.tree.tags
    }

    /// Replaces the [tags](Session::tags).
    pub fn set_tags(&mut self, tags: Vec<(String, String)>) {
        self.tree.tags = tags;
    }

    /// Plays a move. If the tree has it here, the cursor follows that line.
    ///
    /// # Errors
    /// The move is illegal, or the players have ended the game.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Refusal<G::Illegal>> {
        if self.agreed.is_some() {
            return Err(Refusal::Ended);
        }
        self.game.check(mv).map_err(Refusal::Illegal)?;
        if self.next_move() == Some(mv) {
            self.redo();
            return Ok(());
        }
        self.forget_undone();
        match self.tree.find_move(self.node(), mv).and_then(|known| self.tree.path(known)) {
            Some(path) => {
                self.path = path;
                self.replay();
                self.pass_set_ups();
            }
            None => self.add(Step::Move(mv)),
        }
        Ok(())
    }

    /// Ends the game by the players' word, in place of any earlier ending.
    ///
    /// # Errors
    /// The ending names a side or a dead piece that does not exist.
    pub fn end(&mut self, ending: Ending) -> Result<()> {
        ending.outcome(&self.game)?;
        if self.agreed.is_some() {
            self.undo();
        }
        self.forget_undone();
        self.add(Step::End(ending));
        Ok(())
    }

    /// Marks the group at a point dead, or alive if it was marked dead, and ends the game so.
    ///
    /// # Errors
    /// The game is not over or has no dead pieces to settle, or there is no piece at the point.
    pub fn toggle_dead(&mut self, point: &str) -> Result<()> {
        let mut dead = self.settlement().ok_or_else(nothing_to_settle)?.dead;
        let group = settle(&self.game, &[point.to_owned()])?.dead;
        if group.iter().all(|point| dead.contains(point)) {
            dead.retain(|point| !group.contains(point));
        } else {
            dead.extend(group);
        }
        self.end(Ending::Settled(dead))
    }

    /// The score of a finished game that has one, with any agreed dead pieces taken off.
    pub fn settlement(&self) -> Option<Settlement> {
        match self.ending() {
            Some(Ending::Settled(dead)) => self.game.settle(dead).ok()?,
            None if self.game.status().is_over() => self.game.settle(&[]).ok()?,
            _ => None,
        }
    }

    /// Takes back the ending or else the last move, and tells whether there was either.
    pub fn undo(&mut self) -> bool {
        let last = self.path.iter().rposition(|&id| self.tree[id].step().is_played());
        last.map(|last| self.go_back_to(last)).is_some()
    }

    /// Takes back everything, at the cost of one [`undo`](Session::undo).
    pub fn rewind(&mut self) {
        if let Some(first) = self.path.iter().position(|&id| self.tree[id].step().is_played()) {
            self.go_back_to(first);
        }
    }

    /// Does again what was last taken back, or else the line's next move, and tells whether there
    /// was anything. It passes any set-up that follows.
    pub fn redo(&mut self) -> bool {
        self.pass_set_ups();
        let has_next = self.step_forward(|_| true);
        self.pass_set_ups();
        has_next
    }

    /// The move that [`redo`](Session::redo) would play from the position now.
    pub fn next_move(&self) -> Option<G::Move> {
        self.tree[self.next_node()?].step().mv()
    }

    /// A picture of the position, with the last move, any dead pieces and the record's marks.
    /// `options` are the [display options](parlour_core::Scope::Display), and `open` shows hidden
    /// cards.
    pub fn diagram(&self, options: &Options, open: bool) -> Diagram {
        let diagram = self.with_scene(options, open, |scene| self.game.diagram(scene));
        diagram.with_marks(&self.notes().marks)
    }

    /// The [picture](Session::diagram), with the gesture of each move that can be played.
    pub fn board(&self, options: &Options, open: bool) -> Board
    where
        G: Observe,
    {
        if self.agreed.is_some() {
            return Board::new(self.diagram(options, open), Vec::new());
        }
        let mut board = self.with_scene(options, open, |scene| board(&self.game, scene));
        board.diagram = board.diagram.with_marks(&self.notes().marks);
        board
    }

    fn with_scene<T>(&self, options: &Options, open: bool, look: impl Fn(&Scene<'_, G>) -> T) -> T {
        let dead = self.settlement().map(|settlement| settlement.dead).unwrap_or_default();
        look(&Scene { open, options, dead: &dead, ..Scene::new(&self.start, &self.moves) })
    }

    fn next_node(&self) -> Option<NodeId> {
        self.ahead.last().or(self.tree[self.node()].children().first()).copied()
    }

    fn step_forward(&mut self, is_wanted: impl Fn(&Step<G>) -> bool) -> bool {
        let Some(next) = self.next_node().filter(|&id| is_wanted(self.tree[id].step())) else {
            return false;
        };
        self.ahead.pop();
        self.path.push(next);
        self.apply(next);
        true
    }

    /// Goes on to where a player is next to act.
    fn pass_set_ups(&mut self) {
        while self.step_forward(|step| !step.is_played()) {}
    }

    fn go_back_to(&mut self, length: usize) {
        self.ahead.extend(self.path.drain(length..).rev());
        self.replay();
    }

    fn add(&mut self, step: Step<G>) {
        let id = self.tree.add_unchecked(self.node(), step);
        self.tentative.get_or_insert(id);
        self.path.push(id);
        self.apply(id);
    }

    fn is_on_tentative_line(&self) -> bool {
        // Ids grow, so every node played since the first tentative one is above it.
        self.tentative.is_some_and(|first| self.node() >= first)
    }

    /// The first of the nodes that were played here and taken back.
    fn undone_tentative(&self) -> Option<NodeId> {
        if self.is_on_tentative_line() { self.next_node() } else { self.tentative }
    }

    fn forget_undone(&mut self) {
        // An ending that was taken back is withdrawn, even one that came with the tree.
        let withdrawn =
            self.ahead.last().filter(|&&id| matches!(self.tree[id].step(), Step::End(_)));
        for id in [withdrawn.copied(), self.undone_tentative()].into_iter().flatten() {
            self.tree.remove(id);
        }
        self.tentative = self.tentative.filter(|_| self.is_on_tentative_line());
        self.ahead.clear();
    }

    fn replay(&mut self) {
        let is_set_up = |&id: &NodeId| matches!(self.tree[id].step(), Step::SetUp(_));
        for index in self.path.iter().rposition(is_set_up).unwrap_or(0)..self.path.len() {
            self.apply(self.path[index]);
        }
    }

    fn apply(&mut self, id: NodeId) {
        let step = self.tree[id].step();
        step.apply(&mut self.game);
        self.agreed = None;
        match step {
            Step::Move(mv) => self.moves.push(*mv),
            Step::SetUp(position) => (self.start, self.moves) = (G::clone(position), Vec::new()),
            Step::End(ending) => self.agreed = ending.outcome(&self.game).ok(),
            Step::Remark => {}
        }
    }
}
