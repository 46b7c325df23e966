//! Playing through a record: its main line, and its variations to test or keep them.

use parlour_core::{Error, Game, Place, Result};
use parlour_kit::{GameTree, NodeId, Notes, Record, Step};

use super::answers::{Answers, Path};
use super::header::{self, Header};
use super::lexer::{Lexer, Property, Token};
use super::node::{Extras, Node};
use super::notes::{self, MOST_MARKS, UNPLAYED};
use super::reading::{Keep, Reading, Request};
use super::result;
use super::set_up::{Effect, SetUps};
use crate::rules::{Colour, Go, Illegal, Move, PointSet};

const MOST_WARNINGS: usize = 20;

/// Each set-up keeps a whole position.
const MOST_SETUPS: usize = 10_000;

/// The state of the line from the root to the node at hand.
#[derive(Clone)]
struct Branch {
    game: Go,
    /// The last node of the tree, if that is kept.
    node: NodeId,
    plies: usize,
    is_main: bool,
    has_variation: bool,
    starts_variation: bool,
    path: Path,
}

struct Replay<'a, 'l> {
    lexer: &'l mut Lexer<'a>,
    keep: Keep,
    reading: Reading,
    branch: Branch,
    forks: Vec<Branch>,
    set_ups: SetUps,
    /// Whether the first position is still to be set up.
    is_at_root: bool,
    /// Where the nodes that are not yet entered start, and their properties if notes are wanted.
    unentered: (Option<usize>, Vec<Property<'a>>),
    marks_left: usize,
    /// A fault on the main line, which spoils the record unless there is another variation.
    main_fault: Option<Error>,
}

pub(super) fn read<'a>(
    lexer: &mut Lexer<'a>,
    cover: Option<&Header>,
    request: Request<'_>,
) -> Result<Reading> {
    let (header, mut warnings) = (Header::read(lexer, cover)?, Vec::new());
    let rules = header
        .rules(request.usual, &mut warnings)
        .and_then(|rules| rules.with_options(request.options));
    let game = Go::new(header.size(), rules.map_err(|error| lexer.record_fault(error))?);
    let mut record = Record::new(game.clone());
    record.warnings = warnings;
    let mut replay = Replay {
        lexer,
        keep: request.keep,
        reading: Reading {
            record,
            header,
            answers: Answers::new(request.keep == Keep::Lines),
            tree: None,
            statement: Notes::default(),
            caption: String::new(),
            crosses: PointSet::new(),
            territory: [PointSet::new(); 2],
        },
        branch: Branch {
            game,
            node: NodeId::ROOT,
            plies: 0,
            is_main: true,
            has_variation: false,
            starts_variation: false,
            path: Path::default(),
        },
        forks: Vec::new(),
        set_ups: SetUps::default(),
        is_at_root: true,
        unentered: (None, Vec::new()),
        marks_left: MOST_MARKS,
        main_fault: None,
    };
    replay.walk()?;
    replay.finish()
}

impl<'a> Replay<'a, '_> {
    fn walk(&mut self) -> Result<()> {
        let mut open: Option<Node<'a>> = None;
        while let Some(mut token) = self.lexer.next()? {
            // A second move in one node has lost its `;`.
            let goes_on = matches!((&token, &open), (Token::Property(property), Some(node))
                if node.mv.is_none() || property.mover().is_none());
            if !goes_on
                && let Some(node) = open.take()
                && let Err(error) = self.enter(&node, &token)
            {
                token = self.give_up(token, node.offset, error)?;
            }
            match token {
                Token::Property(property) => {
                    if self.branch.has_variation {
                        let cause =
                            Error::new("a property follows a variation: a ( is missing before it");
                        return Err(self.lexer.fault(property.offset, cause));
                    }
                    if let Err(error) = self.take(open.get_or_insert_default(), &property) {
                        open = None;
                        self.give_up(Token::Node, property.offset, error)?;
                        self.close_variation();
                    }
                }
                Token::Node if self.branch.has_variation => {}
                Token::Node => open = Some(Node { offset: self.lexer.at, ..Node::default() }),
                Token::Open => self.open_variation(),
                Token::Close => self.close_variation(),
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, node: &mut Node<'a>, property: &Property<'a>) -> Result<()> {
        self.unentered.0.get_or_insert(property.offset);
        if property.colour().is_none() && !self.reading.header.took(property.offset) {
            if let Some(kind) = header::omission(&property.name) {
                self.omit(kind);
            }
            if self.keep != Keep::Nothing {
                self.unentered.1.push(property.clone());
            }
        }
        node.take(property, self.reading.header.size())
    }

    fn omit(&mut self, kind: &'static str) {
        if !self.reading.record.omitted.contains(&kind) {
            self.reading.record.omitted.push(kind);
        }
    }

    fn warn(&mut self, offset: usize, cause: &str) {
        if self.reading.record.warnings.len() < MOST_WARNINGS {
            let warning = self.lexer.fault(offset, Error::new(cause));
            self.reading.record.warnings.push(warning.to_string());
        }
    }

    fn open_variation(&mut self) {
        self.reading.answers.fork(&mut self.branch.path);
        let is_first = !std::mem::replace(&mut self.branch.has_variation, true);
        self.forks.push(self.branch.clone());
        self.branch.has_variation = false;
        self.branch.starts_variation = !is_first;
        if !is_first {
            self.branch.is_main = false;
            self.branch.path.turn_aside();
            self.omit("variations");
        }
    }

    fn close_variation(&mut self) {
        if !self.branch.has_variation {
            self.reading.answers.end_line(&mut self.branch.path);
            let Branch { game, node, is_main, .. } = &self.branch;
            if *is_main {
                self.reading.record.end = game.clone();
            } else if let Some(tree) = &mut self.reading.tree {
                result::end_variation(tree, *node, game);
            }
        }
        if let Some(fork) = self.forks.pop() {
            self.branch = fork;
        }
    }

    /// Passes over the rest of the variation from `token` on, and gives the `)` that ends it.
    #[cold]
    fn give_up(&mut self, mut token: Token<'a>, offset: usize, error: Error) -> Result<Token<'a>> {
        let (mut depth, mut goes_on) = (0, false);
        loop {
            match &token {
                Token::Open => depth += 1,
                Token::Close if depth == 0 => break,
                Token::Close => depth -= 1,
                Token::Property(property) => {
                    goes_on |= property.colour().is_some() && !property.value().is_empty()
                }
                Token::Node => {}
            }
            token = self.lexer.next()?.unwrap_or(Token::Close);
        }
        let start = std::mem::take(&mut self.unentered).0.unwrap_or(offset);
        self.set_ups.abandon();
        self.omit("moves that cannot be played");
        if self.keep == Keep::Tree {
            let mut notes = Notes::default();
            let rest = format!("(;{}", &self.lexer.text[start..self.lexer.at]);
            notes.properties.push(notes::property(UNPLAYED, rest));
            self.add(Step::Remark, notes);
        }
        let Branch { is_main, plies, .. } = self.branch;
        if !is_main && self.reading.record.warnings.len() >= MOST_WARNINGS {
            return Ok(token);
        }
        let is_last_move = !goes_on && error.cause_as::<Illegal>().is_some();
        let (error, record) = (self.lexer.fault(offset, error), &mut self.reading.record);
        if !is_main || record.is_problem && plies > 0 {
            record.warnings.push(format!("{error}; that variation is cut short there"));
        } else if is_last_move && !record.is_problem && !self.is_at_root {
            record.warnings.push(format!("{error}; the game is read up to that move"));
        } else if self.forks.len() > 1 && !self.is_at_root {
            self.main_fault = Some(error);
        } else {
            return Err(error);
        }
        Ok(token)
    }

    /// Does what a node says, which `next` follows. A node that fails changes nothing.
    #[inline]
    fn enter(&mut self, node: &Node<'a>, next: &Token<'a>) -> Result<()> {
        let game = &self.branch.game;
        let is_in_turn = |(colour, _)| colour == game.to_move() && !game.state.is_over();
        let may_set_up = !node.mv.is_none_or(is_in_turn)
            || node.extras.as_ref().is_some_and(|it| it.sets_up() || it.turn.is_some());
        // The nodes up to the one that sets up a problem's stones state it.
        let is_statement =
            self.branch.is_main && (self.forks.len() <= 1 || !self.reading.record.is_problem);
        let mut has_step = false;
        if may_set_up || self.is_at_root || self.set_ups.is_waiting() {
            let opening =
                (self.branch.plies == 0).then_some((&self.reading.header, self.is_at_root));
            match self.set_ups.enter(game, node, next, self.lexer, opening)? {
                Effect::Waiting => return Ok(()),
                Effect::Nothing => {}
                Effect::Position(position) => {
                    self.set_up(*position, node)?;
                    has_step = true;
                }
            }
        }
        let mut choice = None;
        if let Some((colour, mv)) = node.mv {
            self.play(colour, mv)?;
            let is_choice =
                std::mem::take(&mut self.branch.starts_variation) || self.branch.path.length() == 1;
            choice = (is_choice && colour == self.reading.record.start.to_move()).then_some(mv);
        } else if !has_step {
            self.add(Step::Remark, Notes::default());
        }
        self.unentered.0 = None;
        let is_statement = is_statement && self.branch.plies == 0;
        if let Some(extras) = &node.extras {
            self.annotate(node, extras, choice, is_statement);
        }
        if !self.unentered.1.is_empty() {
            self.keep_notes(node.mv.is_some(), is_statement);
        }
        Ok(())
    }

    #[cold]
    fn set_up(&mut self, position: Go, node: &Node<'a>) -> Result<()> {
        if let Some((colour, mv)) = node.mv {
            position.check(mv).map_err(|illegal| self.refusal(illegal, colour, mv))?;
        }
        let Reading { record, header, tree, .. } = &mut self.reading;
        if self.branch.is_main {
            if record.setups.len() >= MOST_SETUPS {
                return Err(Error::new(
                    "a game is limited to 10,000 set-ups and moves out of turn",
                ));
            }
            if self.branch.plies == 0 {
                record.is_problem = header.is_problem(&position);
            }
            record.set_up(position.clone());
        }
        let leaves_start = self.branch.plies > 0 || position != record.start;
        let leaves_problem = leaves_start && record.is_problem;
        if std::mem::take(&mut self.is_at_root) {
            *tree = (self.keep == Keep::Tree).then(|| GameTree::new(position.clone()));
        } else if tree.is_some() {
            self.add(Step::SetUp(Box::new(position.clone())), Notes::default());
        }
        if leaves_start {
            self.branch.path.detach();
        }
        if leaves_problem {
            self.omit("a problem's lines past a set-up or a move out of turn");
        }
        self.branch.game = position;
        Ok(())
    }

    #[inline]
    fn play(&mut self, colour: Colour, mv: Move) -> Result<()> {
        (self.branch.game.play(mv)).map_err(|illegal| self.refusal(illegal, colour, mv))?;
        self.branch.plies += 1;
        let Reading { record, answers, tree, .. } = &mut self.reading;
        if self.branch.is_main {
            record.moves.push(mv);
        }
        if record.is_problem {
            answers.play(&mut self.branch.path, mv);
        }
        if let Some(tree) = tree {
            self.branch.node = tree.add_unchecked(self.branch.node, Step::Move(mv));
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, illegal: Illegal, colour: Colour, mv: Move) -> Error {
        Error::new(illegal).at(Place::Move(self.branch.plies + 1, format!("{colour} {mv}")))
    }

    fn add(&mut self, step: Step<Go>, notes: Notes) {
        if let Some(tree) = &mut self.reading.tree {
            self.branch.node = tree.add_unchecked(self.branch.node, step);
            if let Some(own) = tree.notes_mut(self.branch.node) {
                *own = notes;
            }
        }
    }

    fn annotate(
        &mut self,
        node: &Node<'a>,
        extras: &Extras<'a>,
        choice: Option<Move>,
        is_statement: bool,
    ) {
        if extras.has_list_of_moves {
            self.warn(node.offset, "a move of several points is read as a set-up");
        }
        let reading = &mut self.reading;
        if self.branch.is_main && extras.territory != [PointSet::new(); 2] {
            reading.territory = extras.territory;
        }
        if is_statement {
            reading.crosses = reading.crosses | extras.crosses;
            if reading.caption.is_empty() {
                reading.caption = extras.comment.unwrap_or_default().to_owned();
            }
        } else if reading.record.is_problem {
            let (learner, mover) =
                (reading.record.start.to_move(), node.mv.map(|(colour, _)| colour));
            if let Some(verdict) = extras.verdict(learner, mover, choice) {
                self.branch.path.judge(verdict);
            }
        }
    }

    fn keep_notes(&mut self, has_move: bool, is_statement: bool) {
        let Reading { header, record, answers, statement, tree, .. } = &mut self.reading;
        let notes = notes::read(&self.unentered.1, header, &mut self.marks_left);
        self.unentered.1.clear();
        if let Some(own) = tree.as_mut().and_then(|tree| tree.notes_mut(self.branch.node)) {
            *own = notes;
        } else if is_statement {
            statement.add_comment(&notes.comment);
            statement.marks.extend(notes.marks);
        } else if record.is_problem {
            answers.annotate(&self.branch.path, notes, has_move);
        }
    }

    fn finish(mut self) -> Result<Reading> {
        if let Some(error) = self.main_fault.take() {
            if !self.reading.record.omitted.contains(&"variations") {
                return Err(error);
            }
            self.reading
                .record
                .warnings
                .push(format!("{error}; that variation is cut short there"));
        }
        if self.lexer.is_unclosed {
            let end = self.lexer.text.trim_end().len();
            self.warn(end, "the record ends before its closing ), so more may be missing");
        }
        self.reading.finish();
        Ok(self.reading)
    }
}
