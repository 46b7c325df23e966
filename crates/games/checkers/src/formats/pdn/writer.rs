//! Writing PDN, in the standard's own form.

use parlour_core::text::{excerpt, one_line, printable};
use parlour_core::{Error, Game, Options, Outcome, Place, Result};
use parlour_kit::{Ending, Record, Written};

use super::entry::Entry;
use super::lexer::{Token, Tokens, is_blank, is_name_byte};
use super::replay::{Event, replay};
use super::{DRAW_RULES, ENGLISH, FEN, GAME_TYPE, RESULT, SET_UP, result_text};
use crate::rules::board::Board;
use crate::{Checkers, Move};

const LINE_WIDTH: usize = 79;

/// The text after a game's tags, wrapped as it grows.
#[derive(Default)]
pub(super) struct MoveText {
    text: String,
    column: usize,
    /// Whether the second player's move goes without a number. Some readers trip over one that is repeated.
    is_numbered: bool,
    is_at_open: bool,
    dropped: Vec<String>,
}

impl MoveText {
    fn put(&mut self, word: &str) {
        if self.column > 0 && !self.is_at_open {
            let fits = self.column + 1 + word.len() <= LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.glue(word);
    }

    pub(super) fn glue(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.len();
        self.is_at_open = false;
    }

    /// Writes the move that has `ply` others before it. As in the problem books, the
    /// numbers go to the side that starts, whichever it is.
    pub(super) fn play(&mut self, mv: Move, ply: usize) {
        let number = ply / 2 + 1;
        self.put(&match ply % 2 {
            0 => format!("{number}. {mv}"),
            _ if self.is_numbered => mv.to_string(),
            _ => format!("{number}... {mv}"),
        });
        self.is_numbered = true;
    }

    pub(super) fn comment(&mut self, text: &str) {
        if text.contains(['{', '}']) {
            self.note_dropped("braces in comments, which become parentheses".to_owned());
        }
        let text = self.cleaned(text).replace('{', "(").replace('}', ")");
        self.put(&format!("{{{}}}", text.trim()));
    }

    pub(super) fn open(&mut self) {
        self.put("(");
        (self.is_at_open, self.is_numbered) = (true, false);
    }

    pub(super) fn close(&mut self) {
        self.glue(")");
        self.is_numbered = true;
    }

    fn set_up(&mut self, board: &Board) {
        self.put(&format!("/{FEN} \"{board}\"/"));
        self.is_numbered = false;
    }

    fn cleaned(&mut self, text: &str) -> String {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let clean = printable(&text);
        if clean != text {
            self.note_dropped("control characters".to_owned());
        }
        clean.into_owned()
    }

    fn note_dropped(&mut self, what: String) {
        if !self.dropped.contains(&what) {
            self.dropped.push(what);
        }
    }

    /// The whole game: these moves under their tags.
    pub(super) fn into_game(
        mut self,
        tags: &[(String, String)],
        start: &Checkers,
        result: Option<Outcome>,
    ) -> Written {
        let mut text = String::new();
        let mut tag = |name: &str, value: &str| {
            let value = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
            text += &format!("[{name} \"{value}\"]\n");
        };
        let is_own = |name: &str| {
            [RESULT, GAME_TYPE, DRAW_RULES, SET_UP, FEN]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(name))
        };
        for (name, value) in tags.iter().filter(|(name, _)| !is_own(name)) {
            if !name.is_empty() && name.bytes().all(is_name_byte) {
                tag(name, value);
            } else {
                self.dropped.push(format!("the tag \"{}\"", excerpt(name)));
            }
        }
        tag(RESULT, result_text(result));
        tag(GAME_TYPE, ENGLISH);
        if !start.rules().draw_rules() {
            tag(DRAW_RULES, "off");
        }
        if start.board != Board::START {
            tag(SET_UP, "1");
            tag(FEN, &start.to_string());
        }
        self.put(result_text(result));
        let mut written = Written::from(format!("{text}\n{}\n\n", self.text));
        written.dropped = self.dropped;
        written
    }
}

/// How a record ended, or a bare problem's goal.
pub(super) fn result_of(record: &Record<Checkers>) -> Option<Outcome> {
    let tagged = || {
        let (_, value) = record.tags.iter().find(|(name, _)| name == RESULT)?;
        let Token::Result(outcome) = Tokens::new(value).next()?.0 else {
            return None;
        };
        outcome.filter(|_| record.moves.is_empty())
    };
    match &record.ending {
        Some(Ending::Resigned(side)) => Some(Outcome::Won(side.opponent())),
        Some(Ending::Declared(outcome)) => Some(*outcome),
        _ => record.end.status().outcome().or_else(tagged),
    }
}

pub(super) fn write_record(record: &Record<Checkers>) -> Result<Written> {
    let mut moves = MoveText::default();
    let mut board = record.start.board;
    let mut setups = record.setups.iter().peekable();
    for index in 0..=record.moves.len() {
        while let Some((_, game)) = setups.next_if(|(before, _)| *before <= index) {
            board = game.board;
            moves.set_up(&board);
        }
        let Some(&mv) = record.moves.get(index) else {
            break;
        };
        let place = || Place::Move(index + 1, mv.to_string());
        board
            .check(mv)
            .map_err(|illegal| Error::new(illegal).at(place()))?;
        moves.play(mv, index);
        board = board.after(mv);
    }
    Ok(moves.into_game(&record.tags, &record.start, result_of(record)))
}

/// Writes an entry again. Prose becomes a comment, and a variation stays as it was written.
pub(super) fn rewrite(entry: &Entry) -> Result<Written> {
    let mut moves = MoveText::default();
    let (mut ply, mut is_at_move) = (0, false);
    let mut prose = Vec::new();
    let [before, after] = entry.around;
    comment_on_stray_text(&mut moves, before);
    let record = replay(entry, &Options::new(), |event| {
        if !prose.is_empty() && !matches!(event, Event::Note(Token::Word(_) | Token::Close, _)) {
            moves.comment(&std::mem::take(&mut prose).join(" "));
        }
        let follows_move = std::mem::replace(&mut is_at_move, matches!(event, Event::Move(..)));
        match event {
            Event::Move(mv) => {
                moves.play(mv, ply);
                ply += 1;
            }
            Event::SetUp(board) if ply > 0 => moves.set_up(&board),
            Event::SetUp(_) => {}
            Event::Note(Token::Glyph(glyph), _) if glyph.starts_with('$') => moves.put(glyph),
            // A star marks the only move, and the standard would take it for the end.
            Event::Note(Token::Glyph("*"), _) => moves.put("$7"),
            Event::Note(Token::Glyph(glyph), _) if follows_move => moves.glue(glyph),
            Event::Note(Token::Glyph(text) | Token::Comment(text), _) => moves.comment(text),
            Event::Note(Token::Aside(text), _) if is_prose(text) => moves.comment(text),
            Event::Note(Token::Aside(text), _) => {
                let text = moves.cleaned(text);
                moves.open();
                moves.glue(&text);
                moves.close();
            }
            Event::Note(_, word) => prose.push(word),
        }
    })?;
    if !prose.is_empty() {
        moves.comment(&prose.join(" "));
    }
    comment_on_stray_text(&mut moves, after);
    Ok(moves.into_game(&record.tags, &record.start, result_of(&record)))
}

fn is_prose(aside: &str) -> bool {
    let is_word = |(token, _): (Token, usize)| matches!(token, Token::Word(_));
    !aside.contains(['{', '}']) && Tokens::within(aside).any(is_word)
}

fn comment_on_stray_text(moves: &mut MoveText, text: &str) {
    let text = text.trim_matches(|c| is_blank(c) || "%{}".contains(c));
    if !text.is_empty() {
        moves.comment(text);
    }
}
