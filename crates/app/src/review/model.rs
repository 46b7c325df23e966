//! A sitting over a recorded game.

use parlour_core::{Budget, Error, Query, Ranking, Result};
use parlour_kit::{Context, Puzzle};

use super::messages::{Command, Event, View};
use super::report::Report;
use super::reviewer::Reviewer;
use crate::any::{AnySession, Games};
use crate::search::{Answer, Pending, Search};

const RANKING: &str = "analysing";

/// Walks a game's tree, tries other moves, ranks the moves of a position, and judges the game.
///
/// It never blocks: after each command, the host runs any [search](Review::take_search) and hands
/// back the answer. No move that is tried is ever lost or made the main line.
pub struct Review {
    games: Games,
    context: Context,
    session: Box<dyn AnySession>,
    is_analysing: bool,
    ranking: Option<Ranking<String>>,
    report: Option<Report>,
    /// The moves that a running review has still to judge.
    remaining: usize,
    pending: Pending<Result<Found>>,
}

enum Found {
    Ranking(Ranking<String>),
    Step(Reviewer),
    Puzzles(Vec<Puzzle>),
}

impl Review {
    /// A sitting at the session's cursor.
    pub fn new(games: Games, mut session: Box<dyn AnySession>, context: Context) -> Review {
        session.keep();
        Review {
            games,
            context,
            session,
            is_analysing: false,
            ranking: None,
            report: None,
            remaining: 0,
            pending: Pending::new(),
        }
    }

    /// The game, to save.
    pub fn session(&self) -> &dyn AnySession {
        &*self.session
    }

    /// The search for the host to run, if one is wanted.
    pub fn take_search(&mut self) -> Option<Search> {
        self.pending.take_search()
    }

    /// What to draw.
    pub fn view(&self) -> View {
        View {
            board: self.session.board(false),
            status: self.session.status(),
            node: self.session.node(),
            nodes: self.session.nodes(),
            notes: self.session.notes(),
            tags: self.session.tags().to_vec(),
            is_analysing: self.is_analysing,
            ranking: self.ranking.clone(),
            report: self.report.clone(),
            summaries: self.report.iter().flat_map(Report::summaries).collect(),
            chances: self.report.iter().flat_map(Report::chances).collect(),
            remaining: self.remaining,
            doing: self.pending.doing(),
        }
    }

    /// Obeys a command.
    ///
    /// # Errors
    /// It cannot be obeyed now, or a search failed. The game is then as it was.
    pub fn handle(&mut self, command: Command) -> Result<Vec<Event>> {
        let node = self.session.node();
        let event = self.obey(command)?;
        if self.session.node() != node {
            self.ranking = None;
            if self.pending.doing() == Some(RANKING) {
                self.pending.forget();
            }
        }
        if self.is_analysing && self.ranking.is_none() && self.pending.doing().is_none() {
            self.ask_for_ranking()?;
        }
        Ok(Vec::from_iter(event))
    }

    fn obey(&mut self, command: Command) -> Result<Option<Event>> {
        match command {
            Command::First => self.session.rewind(),
            Command::Back => _ = self.session.undo(),
            Command::Forward => {
                let moved = self.session.next_move().map(|mv| self.moved(&mv)).transpose()?;
                self.session.redo();
                return Ok(moved);
            }
            Command::Last => self.session.go_to_ply(self.session.last_ply())?,
            Command::GoTo(node) => self.session.go_to(node)?,
            Command::Sibling(is_next) => self.go_to_sibling(is_next)?,
            Command::Play(typed) => {
                return self.try_move(&self.session.read_move(&typed)?).map(Some);
            }
            Command::Gesture(places) => {
                return self.try_move(&self.session.read_gesture(&places)?).map(Some);
            }
            Command::Comment(text) => {
                let node = self.session.node();
                self.session.edit_notes(node, &mut |notes| notes.comment.clone_from(&text));
                return Ok(Some(Event::Edited));
            }
            Command::Promote => {
                self.session.promote(self.session.node());
                return Ok(Some(Event::Edited));
            }
            Command::Remove => return Ok(self.remove()),
            Command::Analyse(is_on) => (self.is_analysing, self.ranking) = (is_on, None),
            Command::Judge => {
                let analyser = self.games.get(self.session.game())?.analyser(&self.context)?;
                return Ok(self.go_on_judging(Reviewer::new(&*self.session, analyser)));
            }
            Command::Annotate => {
                self.report.as_ref().ok_or_else(unjudged)?.annotate(&mut *self.session)?;
                return Ok(Some(Event::Edited));
            }
            Command::MakePuzzles => self.ask_for_puzzles()?,
            Command::Stop => self.stop(),
            Command::Answer(answer) => return self.take_answer(answer),
        }
        Ok(None)
    }

    fn moved(&self, mv: &str) -> Result<Event> {
        let gesture = self.session.board(false).gesture(mv).cloned();
        Ok(Event::Moved { narration: self.session.narrate(mv)?, gesture })
    }

    fn try_move(&mut self, mv: &str) -> Result<Event> {
        let moved = self.moved(mv)?;
        // With nothing to redo, the move cannot withdraw the record's result.
        self.session.go_to(self.session.node())?;
        self.session.play(mv)?;
        self.session.keep();
        Ok(moved)
    }

    fn go_to_sibling(&mut self, is_next: bool) -> Result<()> {
        let (nodes, here) = (self.session.nodes(), self.session.node());
        let Some(parent) = nodes.iter().find(|node| node.children.contains(&here)) else {
            return Ok(());
        };
        let count = parent.children.len();
        let rank = parent.children.iter().take_while(|&&child| child != here).count();
        self.session.go_to(parent.children[(rank + if is_next { 1 } else { count - 1 }) % count])
    }

    fn remove(&mut self) -> Option<Event> {
        let node = self.session.node();
        if self.report.iter().flat_map(|report| &report.moves).any(|judged| judged.node == node)
            || self.remaining > 0
        {
            self.stop();
            self.report = None;
        }
        self.session.remove(node).then_some(Event::Edited)
    }

    fn stop(&mut self) {
        self.pending.forget();
        (self.is_analysing, self.remaining) = (false, 0);
    }

    fn take_answer(&mut self, answer: Answer) -> Result<Option<Event>> {
        let was_cancelled = answer.was_cancelled();
        let Some(found) = self.pending.accept(answer) else {
            return Ok(None);
        };
        Ok(match found.inspect_err(|_| self.stop())? {
            Found::Ranking(ranking) => {
                self.ranking = Some(ranking);
                None
            }
            Found::Step(_) | Found::Puzzles(_) if was_cancelled => {
                self.stop();
                None
            }
            Found::Step(reviewer) => self.go_on_judging(reviewer),
            Found::Puzzles(puzzles) => Some(Event::Puzzles(puzzles)),
        })
    }

    /// One move is judged in each search, so that the graph grows as the person watches.
    fn go_on_judging(&mut self, mut reviewer: Reviewer) -> Option<Event> {
        (self.report, self.remaining) = (Some(reviewer.report()), reviewer.remaining());
        if self.remaining == 0 {
            return Some(Event::Judged);
        }
        self.pending.ask("reviewing", move |budget| {
            reviewer.step(budget)?;
            Ok(Found::Step(reviewer))
        });
        None
    }

    fn ask_for_ranking(&mut self) -> Result<()> {
        let analyser = self.games.get(self.session.game())?.analyser(&self.context);
        let mut analyser = analyser.inspect_err(|_| self.stop())?;
        let session = self.session.fork();
        self.pending.ask(RANKING, move |budget| {
            analyser.analyse(&*session, &Query::default(), budget, &mut |_| {}).map(Found::Ranking)
        });
        Ok(())
    }

    fn ask_for_puzzles(&mut self) -> Result<()> {
        let report = self.report.clone().filter(|_| self.remaining == 0).ok_or_else(unjudged)?;
        let (games, context, session) =
            (self.games.clone(), self.context.clone(), self.session.fork());
        self.pending.ask("making puzzles", move |budget: &Budget| {
            let game = games.get(session.game())?;
            report.puzzles(game, &*session, &context, budget).map(Found::Puzzles)
        });
        Ok(())
    }
}

fn unjudged() -> Error {
    Error::new("the game has not been reviewed yet")
}
