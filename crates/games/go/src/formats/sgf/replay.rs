//! Playing through a game tree: the main line into a record, and the variations to test them.

use parlour_core::{Error, Game, Options, Outcome, Place, Result};
use parlour_kit::{Ending, Record};

use super::answers::{Answers, Trail};
use super::header::{self, Header};
use super::lexer::{Lexer, Property, Token};
use super::node::{Extras, Node};
use crate::rules::notation;
use crate::rules::setup::{handicap_points, most_handicap};
use crate::rules::{Colour, Go, Illegal, KoRule, Move, PointSet, Setup};

const MOST_WARNINGS: usize = 20;

/// Each set-up keeps a whole position, and superko compares each move with all before it. Limits
/// on the two keep memory and time linear.
const MOST_SETUPS: usize = 10_000;

/// A record, with what a puzzle needs besides.
pub(super) struct Reading<'a> {
    pub(super) record: Record<Go>,
    pub(super) header: Header,
    pub(super) answers: Answers<'a>,
    /// The comment before the first move, still escaped.
    pub(super) comment: &'a str,
}

/// The state of the line from the root to the node at hand.
#[derive(Clone)]
struct Branch<'a> {
    /// Under simple ko, so that a copy is cheap. The main line's position is the record's.
    game: Go,
    /// Set-up stones that wait for the next move, which tells whose turn it is.
    pending: Option<Box<Setup>>,
    plies: usize,
    is_main: bool,
    /// Whether a move could not be played, so that the rest is passed over.
    is_broken: bool,
    has_variation: bool,
    starts_variation: bool,
    trail: Trail<'a>,
}

struct Replay<'a, 'l> {
    lexer: &'l mut Lexer<'a>,
    reading: Reading<'a>,
    /// The record's first position.
    start: Setup,
    branch: Branch<'a>,
    forks: Vec<Branch<'a>>,
    /// A fault on the main line. It is a warning if a problem or another variation is left.
    main_fault: Option<Error>,
    crosses: PointSet,
    territory: [PointSet; 2],
}

pub(super) fn read<'a>(
    lexer: &mut Lexer<'a>,
    options: &Options,
    keeps_lines: bool,
) -> Result<Reading<'a>> {
    let mut header = Header::read(lexer, options)?;
    let mut game = Go::new(header.size, header.rules);
    let mut record = Record::new(game.clone());
    game.state.rules = header.rules.with_ko(KoRule::Simple);
    record.warnings = std::mem::take(&mut header.warnings);
    let start = Setup::new(header.size).with_rules(header.rules);
    let branch = Branch {
        game,
        pending: Some(Box::new(start)),
        plies: 0,
        is_main: true,
        is_broken: false,
        has_variation: false,
        starts_variation: false,
        trail: Trail::default(),
    };
    let reading = Reading {
        record,
        header,
        answers: Answers::new(keeps_lines),
        comment: "",
    };
    let (forks, main_fault, crosses, territory) = Default::default();
    let mut replay = Replay {
        lexer,
        reading,
        start,
        branch,
        forks,
        main_fault,
        crosses,
        territory,
    };
    replay.walk()?;
    replay.finish()
}

impl<'a> Replay<'a, '_> {
    fn walk(&mut self) -> Result<()> {
        let mut node = Node::default();
        while let Some(token) = self.lexer.next()? {
            // A second move in one node has lost its `;`.
            let goes_on = matches!(&token, Token::Property(property)
                if node.mv.is_none() || !matches!(&*property.name, "B" | "W"));
            if !goes_on {
                let offset = node.offset;
                self.enter(std::mem::take(&mut node))
                    .or_else(|error| self.fail(offset, error))?;
            }
            match token {
                Token::Property(property) => self.take(&mut node, &property)?,
                Token::Node => {}
                Token::Open => self.open_variation(),
                Token::Close => self.close_variation()?,
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, node: &mut Node<'a>, property: &Property<'a>) -> Result<()> {
        if self.branch.has_variation {
            let cause = Error::new("a property follows a variation: a ( is missing before it");
            return Err(self.lexer.fault(property.offset, cause));
        }
        let name = &*property.name;
        let is_kept = matches!(name, "B" | "W") || self.branch.plies == 0 && header::is_tag(name);
        if !is_kept && let Some(kind) = header::omission(name) {
            self.omit(kind);
        }
        if self.branch.is_broken {
            return Ok(());
        }
        node.take(property, self.reading.header.size)
            .or_else(|e| self.fail(property.offset, e))
    }

    fn omit(&mut self, kind: &'static str) {
        if !self.reading.record.omitted.contains(&kind) {
            self.reading.record.omitted.push(kind);
        }
    }

    fn open_variation(&mut self) {
        let is_first = !std::mem::replace(&mut self.branch.has_variation, true);
        self.forks.push(self.branch.clone());
        self.branch.has_variation = false;
        self.branch.starts_variation = !is_first;
        if !is_first {
            self.branch.is_main = false;
            self.branch.trail.turn_aside();
            self.omit("variations");
        }
    }

    fn close_variation(&mut self) -> Result<()> {
        if !self.branch.has_variation {
            if self.branch.is_main && !self.branch.is_broken {
                self.settle_pending(None)
                    .or_else(|error| self.fail(self.lexer.at - 1, error))?;
            }
            self.reading.answers.end_line(&self.branch.trail);
        }
        if let Some(fork) = self.forks.pop() {
            self.branch = fork;
        }
        Ok(())
    }

    /// Gives up the line at a fault. Only one in a game's trunk spoils the record at once.
    #[cold]
    fn fail(&mut self, offset: usize, error: Error) -> Result<()> {
        self.branch.is_broken = true;
        if self.branch.is_main {
            let error = self.lexer.fault(offset, error);
            let lacks_start = self.branch.pending.is_some() && self.branch.plies == 0;
            if lacks_start || self.forks.len() <= 1 && !self.reading.record.is_problem {
                return Err(error);
            }
            self.main_fault = Some(error);
        } else if self.reading.record.warnings.len() < MOST_WARNINGS {
            let error = self.lexer.fault(offset, error);
            self.warn(&error);
        }
        Ok(())
    }

    fn warn(&mut self, error: &Error) {
        self.reading
            .record
            .warnings
            .push(format!("{error}; that variation is cut short there"));
    }

    #[inline]
    fn enter(&mut self, node: Node<'a>) -> Result<()> {
        if self.branch.is_broken {
            return Ok(());
        }
        if let Some(extras) = &node.extras {
            self.set_up(extras);
        }
        let mut choice = None;
        if let Some((colour, mv)) = node.mv {
            self.play(colour, mv)?;
            let is_choice = std::mem::take(&mut self.branch.starts_variation)
                || self.branch.trail.length() == 1;
            choice = (is_choice && colour == self.reading.record.start.to_move()).then_some(mv);
        }
        if let Some(extras) = &node.extras {
            self.annotate(extras, choice);
        }
        Ok(())
    }

    fn set_up(&mut self, extras: &Extras<'a>) {
        let game = if self.branch.is_main {
            &self.reading.record.end
        } else {
            &self.branch.game
        };
        let turn = extras
            .turn
            .filter(|&turn| self.branch.pending.is_some() || turn != game.to_move());
        if !extras.sets_up() && turn.is_none() {
            return;
        }
        let fresh = || Box::new(game.to_setup().with_ko(None).with_passes(0));
        let setup = self.branch.pending.get_or_insert_with(fresh);
        setup.fill(extras.emptied, None);
        for colour in Colour::BOTH {
            setup.fill(extras.added[colour.index()], Some(colour));
        }
        setup.state.to_move = turn.unwrap_or(setup.state.to_move);
    }

    fn annotate(&mut self, extras: &Extras<'a>, choice: Option<Move>) {
        let Reading {
            record,
            answers,
            comment,
            ..
        } = &mut self.reading;
        if self.branch.is_main && self.branch.plies == 0 {
            self.crosses = self.crosses | extras.crosses;
            *comment = extras
                .comment
                .filter(|_| comment.is_empty())
                .unwrap_or(comment);
        }
        if self.branch.is_main && extras.territory != [PointSet::new(); 2] {
            self.territory = extras.territory;
        }
        if record.is_problem {
            let marks = extras.marks(record.start.to_move(), choice);
            answers.mark(&mut self.branch.trail, marks, extras.comment);
        }
    }

    #[inline]
    fn play(&mut self, colour: Colour, mv: Move) -> Result<()> {
        let is_main = self.branch.is_main;
        let game = if is_main {
            &self.reading.record.end
        } else {
            &self.branch.game
        };
        if self.branch.pending.is_none() && (game.to_move() != colour || game.state.is_over()) {
            self.branch.pending = Some(Box::new(game.with_turn(colour).to_setup()));
        }
        if self.branch.pending.is_some() {
            self.settle_for(colour, mv)?;
        }
        let record = &mut self.reading.record;
        let played = if is_main {
            record.play(mv)
        } else {
            self.branch.game.play(mv)
        };
        played.map_err(|illegal| self.refusal(illegal, colour, mv))?;
        let record = &self.reading.record;
        if is_main {
            self.branch.game.stones = record.end.stones;
            self.branch.game.state = record.end.state;
            self.branch.game.state.rules = record.end.rules().with_ko(KoRule::Simple);
        }
        self.branch.plies += 1;
        if record.is_problem {
            self.reading.answers.play(&mut self.branch.trail, mv);
        }
        Ok(())
    }

    /// Settles the waiting set-up for a move. A line that is cut short at the move loses both.
    #[cold]
    fn settle_for(&mut self, colour: Colour, mv: Move) -> Result<()> {
        let record = &self.reading.record;
        let (set_ups, end) = (record.setups.len(), record.end.clone());
        self.settle_pending(Some(colour))?;
        let record = &mut self.reading.record;
        if record.setups.len() > set_ups
            && let Err(illegal) = record.end.check(mv)
        {
            record.setups.truncate(set_ups);
            record.end = end;
            return Err(self.refusal(illegal, colour, mv));
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, illegal: Illegal, colour: Colour, mv: Move) -> Error {
        Error::new(illegal).at(Place::Move(self.branch.plies + 1, format!("{colour} {mv}")))
    }

    /// Makes a position of the waiting set-up, with `mover` to move if a move follows.
    #[cold]
    fn settle_pending(&mut self, mover: Option<Colour>) -> Result<()> {
        let Some(pending) = &self.branch.pending else {
            return Ok(());
        };
        let mut setup = pending.with_turn(mover.unwrap_or(pending.state.to_move));
        let before = &self.branch.game;
        if self.branch.plies == 0 {
            setup = self.first_position(setup)?;
        } else if setup.stones == before.to_setup().stones
            && setup.state.to_move == before.to_move()
            && (mover.is_none() || !before.state.is_over())
        {
            // A set-up that changes nothing must not lift a ko or forget a pass.
            self.branch.pending = None;
            return Ok(());
        }
        let Reading { record, header, .. } = &mut self.reading;
        let setup = setup.with_rules(header.rules);
        // Each first move of a problem comes here with the same stones.
        let is_start = self.branch.plies == 0 && setup == self.start;
        let game = if is_start {
            record.start.clone()
        } else {
            setup.build().map_err(Error::new)?
        };
        self.branch.game = game.clone();
        self.branch.game.state.rules = header.rules.with_ko(KoRule::Simple);
        self.branch.pending = None;
        if self.branch.is_main {
            if record.setups.len() >= MOST_SETUPS {
                return Err(Error::new(
                    "a game is limited to 10,000 set-ups and moves out of turn",
                ));
            }
            if self.branch.plies == 0 {
                record.is_problem = is_problem(&game, header);
                self.start = setup;
            }
            record.set_up(game.clone());
        }
        if !is_start && (self.branch.plies > 0 || !self.branch.is_main) {
            self.branch.trail.detach();
        }
        Ok(())
    }

    fn first_position(&mut self, mut setup: Setup) -> Result<Setup> {
        let header = &self.reading.header;
        // Old servers state a handicap and leave its stones to be understood.
        if setup.stones == [PointSet::new(); 2] && setup.state.to_move == Colour::White {
            setup = setup.with_handicap(header.handicap()).unwrap_or(setup);
        }
        let state = header.private("state").unwrap_or_default();
        state
            .split_whitespace()
            .try_fold(setup, notation::read_extra)
    }

    fn finish(mut self) -> Result<Reading<'a>> {
        if let Some(error) = self.main_fault.take() {
            let Record {
                is_problem,
                moves,
                omitted,
                ..
            } = &self.reading.record;
            let has_more = *is_problem && !moves.is_empty() || omitted.contains(&"variations");
            if !has_more {
                return Err(error);
            }
            self.warn(&error);
        }
        let Reading {
            record,
            header,
            answers,
            ..
        } = &mut self.reading;
        record.tags = header.shared_tags();
        record.ending = ending(&record.end, header, self.territory);
        record.correct = answers.correct();
        let targets = self.crosses - record.start.empty_points();
        if record.is_problem && !targets.is_empty() {
            record
                .terms
                .set("target", targets.to_string().replace(' ', ","));
        }
        for name in ["goal", "target", "region"] {
            if let Some(value) = header.private(name) {
                record.terms.set(name, value);
            }
        }
        Ok(self.reading)
    }
}

/// Whether a record that starts here has a set-up other than handicap stones.
fn is_problem(start: &Go, header: &Header) -> bool {
    match header.private("kind") {
        Some(kind) => kind == "problem",
        None => looks_like_problem(start, header.handicap()),
    }
}

pub(super) fn looks_like_problem(start: &Go, stated_handicap: usize) -> bool {
    let (black, size) = (start.stones(Colour::Black), start.size());
    let stars = handicap_points(size, most_handicap(size)).unwrap_or_default();
    let is_handicap = stated_handicap >= black.len()
        || start.to_move() == Colour::White && (black - stars).is_empty();
    !start.stones(Colour::White).is_empty() || !is_handicap
}

fn ending(end: &Go, header: &Header, [black, white]: [PointSet; 2]) -> Option<Ending> {
    let result = header.tag("RE");
    let declared = result.and_then(header::declared_ending);
    if !end.state.is_over() {
        return declared;
    }
    // Dead stones are those that stand in the other side's marked territory.
    let dead = match header.private("dead") {
        Some(names) => Some(
            names
                .split(' ')
                .filter_map(|name| name.parse().ok())
                .collect(),
        ),
        None => Some((black & end.stones(Colour::White)) | (white & end.stones(Colour::Black)))
            .filter(|dead| !dead.is_empty()),
    };
    let Ok(score) = end.score(dead.unwrap_or_default().iter()) else {
        return declared;
    };
    let counted = Ending::Declared(Outcome::Won(score.winner().into()));
    match dead {
        Some(_)
            if declared
                .as_ref()
                .is_none_or(|declared| *declared == counted) =>
        {
            Some(Ending::Settled(
                score.dead().iter().map(String::from).collect(),
            ))
        }
        _ => declared.filter(|_| result != Some(&score.result())),
    }
}
