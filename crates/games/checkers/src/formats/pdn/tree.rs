//! Reading the whole of an entry: its variations and notes too.

use std::collections::BTreeMap;

use parlour_core::text::printable;
use parlour_core::{Game, Options, Result};
use parlour_kit::{GameTree, NodeId, Notes, Property, Step};

use super::entry::Entry;
use super::game_type::GameType;
use super::glyphs;
use super::lexer::{Token, Tokens};
use super::replay::{Event, read_move, read_set_up, replay};
use crate::Checkers;
use crate::rules::options::DRAW_RULES;

/// The property that holds what stood in parentheses and is no legal variation, as written.
pub(super) const ASIDE: &str = "Aside";

/// The property that holds a variation from its first illegal move on, as written.
pub(super) const UNPLAYED: &str = "Unplayed";

pub(super) fn read(entry: &Entry, options: &Options) -> Result<GameTree<Checkers>> {
    let mut events = Vec::new();
    let (record, game_type) = replay(entry, options, &mut |event| events.push(event))?;
    let mut reader = Reader {
        tree: GameTree::new(record.start.clone()),
        game_type,
        glyphs: BTreeMap::new(),
        passes_a_draw: false,
    };
    let last = reader.main_line(events);
    if reader.passes_a_draw {
        return read(entry, &options.clone().with(DRAW_RULES, "off"));
    }
    for (node, written) in std::mem::take(&mut reader.glyphs) {
        glyphs::note(reader.notes(node), &written);
    }
    let mut tree = reader.tree;
    if let Some(ending) = record.ending {
        tree.add_unchecked(last, Step::End(ending));
    }
    (tree.tags, tree.is_problem) = (record.tags, record.is_problem);
    Ok(tree)
}

/// How far one line of play has been read.
struct Cursor {
    node: NodeId,
    game: Checkers,
    /// Where the last move was played from, unless a set-up has followed it. A variation starts there.
    fork: Option<(NodeId, Checkers)>,
    /// Whether the last note was a bare word, which the next one joins.
    is_in_prose: bool,
}

impl Cursor {
    fn at(node: NodeId, game: Checkers) -> Cursor {
        Cursor { node, game, fork: None, is_in_prose: false }
    }
}

/// A token of an aside. One that opens another aside knows what that holds.
#[derive(Clone, Copy)]
struct Item<'a> {
    token: Token<'a>,
    start: usize,
    end: usize,
    /// The index of the item that closes it.
    close: usize,
    /// Whether words stand in it, outside any comment or inner aside.
    is_prose: bool,
}

/// The items of an aside, with its own parentheses as the first and the last.
fn items(aside: &str) -> Vec<Item<'_>> {
    let (mut items, mut open) = (Vec::<Item>::new(), Vec::new());
    let mut tokens = Tokens::within(aside);
    while let Some((token, start)) = tokens.next() {
        let index = items.len();
        items.push(Item { token, start, end: tokens.offset(), close: index, is_prose: false });
        match (token, open.last().copied()) {
            (Token::Open, _) => open.push(index),
            (Token::Close, Some(inner)) => {
                items[inner].close = index;
                open.pop();
            }
            (Token::Word(_) | Token::Fault(_), Some(inner)) => items[inner].is_prose = true,
            _ => {}
        }
    }
    if open.is_empty() && items[0].close + 1 == items.len() { items } else { Vec::new() }
}

struct Reader<'a> {
    tree: GameTree<Checkers>,
    game_type: GameType,
    glyphs: BTreeMap<NodeId, Vec<&'a str>>,
    /// Whether a variation plays on past a draw, so that the draw rules must go.
    passes_a_draw: bool,
}

impl<'a> Reader<'a> {
    fn main_line(&mut self, events: Vec<Event<'a>>) -> NodeId {
        let mut line = Cursor::at(NodeId::ROOT, self.tree.start().clone());
        // A variation that comes before any move is one in place of the next.
        let mut early = Vec::new();
        for event in events {
            match event {
                Event::Move(mv) => {
                    self.step(&mut line, Step::Move(mv));
                    early.drain(..).for_each(|(host, aside)| self.graft(host, &line, aside));
                }
                Event::SetUp(board) => {
                    let position = Checkers::on(board, line.game.rules());
                    self.step(&mut line, Step::SetUp(Box::new(position)));
                }
                Event::Note(Token::Aside(_), aside) if line.fork.is_none() => {
                    early.push((line.node, aside))
                }
                Event::Note(Token::Aside(_), aside) => self.graft(line.node, &line, aside),
                Event::Note(token, text) => self.annotate(&mut line, token, text),
            }
        }
        line.fork = None;
        early.into_iter().for_each(|(host, aside)| self.graft(host, &line, aside));
        line.node
    }

    fn step(&mut self, line: &mut Cursor, step: Step<Checkers>) {
        let before = (line.node, line.game.clone());
        line.fork = step.mv().map(|_| before);
        match &step {
            Step::Move(mv) => {
                self.passes_a_draw |= line.game.draw().is_some();
                line.game.play_unchecked(*mv);
            }
            Step::SetUp(position) => line.game.clone_from(position),
            Step::Remark | Step::End(_) => {}
        }
        (line.node, line.is_in_prose) = (self.tree.add_unchecked(line.node, step), false);
    }

    /// Adds an aside, and those within it, in place of the last move of `outer`. One that is no
    /// variation becomes a note on its `host`.
    fn graft(&mut self, host: NodeId, outer: &Cursor, aside: &'a str) {
        let items = items(aside);
        if items.is_empty() {
            return self.keep(host, ASIDE, &aside[1..aside.len() - 1]);
        }
        // The variations that are open, each with the index of its closing item.
        let mut lines: Vec<(Cursor, usize)> = Vec::new();
        let mut index = 0;
        while let Some(&item) = items.get(index) {
            index += 1;
            if item.token == Token::Open {
                let (host, fork) =
                    lines.last().map_or((host, &outer.fork), |(it, _)| (it.node, &it.fork));
                let inner = &items[index..item.close];
                let fork = fork
                    .clone()
                    .filter(|(_, game)| !item.is_prose && self.opens(game, inner, aside));
                if let Some((node, game)) = fork {
                    let mut line = Cursor::at(node, game);
                    let first = inner.iter().find(|item| item.token != Token::Number);
                    if first
                        .is_some_and(|item| !matches!(item.token, Token::Move(_) | Token::SetUp(_)))
                    {
                        self.step(&mut line, Step::Remark);
                    }
                    lines.push((line, item.close));
                } else {
                    let text = &aside[item.end..items[item.close].start];
                    if item.is_prose && !text.contains(['{', '}']) {
                        self.notes(host).add_comment(&printable(text.trim()));
                    } else {
                        self.keep(host, ASIDE, text);
                    }
                    index = item.close + 1;
                }
                continue;
            }
            let Some((line, close)) = lines.last_mut() else {
                break;
            };
            match self.read_step(&line.game, item, aside) {
                Some(Ok(step)) => self.step(line, step),
                Some(Err(_)) => {
                    let numbered = Some(items[index - 2]).filter(|it| it.token == Token::Number);
                    let start = numbered.unwrap_or(item).start;
                    self.keep(line.node, UNPLAYED, &aside[start..items[*close].start]);
                    index = *close;
                }
                None if item.token == Token::Close => drop(lines.pop()),
                None => self.annotate(line, item.token, &aside[item.start..item.end]),
            }
        }
    }

    /// Whether a variation of these items starts with a step that can be taken from `game`.
    fn opens(&self, game: &Checkers, items: &[Item], aside: &str) -> bool {
        let mut own = items.iter().take_while(|item| item.token != Token::Open);
        own.find_map(|&item| self.read_step(game, item, aside)).is_some_and(|step| step.is_ok())
    }

    fn read_step(
        &self,
        game: &Checkers,
        item: Item,
        aside: &str,
    ) -> Option<Result<Step<Checkers>>> {
        let rest = &aside[item.end..];
        let set_up = |board| Step::SetUp(Box::new(Checkers::on(board, game.rules())));
        match item.token {
            Token::Move(text) => {
                Some(read_move(self.game_type, &game.board, text, rest).map(Step::Move))
            }
            Token::SetUp(fen) => Some(read_set_up(self.game_type, fen, rest).map(set_up)),
            _ => None,
        }
    }

    fn annotate(&mut self, line: &mut Cursor, token: Token<'a>, text: &'a str) {
        let is_word = !matches!(token, Token::Glyph(_) | Token::Comment(_) | Token::Number);
        let joins = std::mem::replace(&mut line.is_in_prose, is_word) && is_word;
        match token {
            Token::Number => {}
            Token::Glyph(glyph) if line.fork.is_some() || glyphs::is_numeric(glyph) => {
                self.glyphs.entry(line.node).or_default().push(glyph);
            }
            Token::Comment(comment) => {
                self.notes(line.node).add_comment(&printable(comment.trim()))
            }
            _ if joins => self.notes(line.node).comment.extend([" ", &printable(text)]),
            _ => self.notes(line.node).add_comment(&printable(text)),
        }
    }

    fn keep(&mut self, node: NodeId, name: &str, text: &str) {
        let values = vec![printable(text).into_owned()];
        self.notes(node).properties.push(Property { name: name.to_owned(), values });
    }

    fn notes(&mut self, node: NodeId) -> &mut Notes {
        self.tree.notes_mut(node).expect("the reader removes no node")
    }
}
