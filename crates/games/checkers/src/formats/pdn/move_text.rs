//! The text after a game's tags, wrapped as it grows.

use parlour_core::text::printable;

use super::glyphs;
use super::lexer::{Token, Tokens};

const LINE_WIDTH: usize = 79;

#[derive(Default)]
pub(super) struct MoveText {
    pub(super) text: String,
    /// What could not be written, each in a few words.
    pub(super) dropped: Vec<String>,
    column: usize,
    /// Whether the second player's move goes without a number. Some readers trip over one that is repeated.
    is_numbered: bool,
    is_at_open: bool,
}

impl MoveText {
    pub(super) fn put(&mut self, word: &str) {
        if self.column > 0 && !self.is_at_open {
            let fits = self.column + 1 + word.len() <= LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.glue(word);
    }

    fn glue(&mut self, text: &str) {
        self.text.push_str(text);
        self.column += text.len();
        self.is_at_open = false;
    }

    /// Writes the move that has `ply` others before it. As in the problem books, the
    /// numbers go to the side that starts, whichever it is.
    pub(super) fn play(&mut self, mv: &str, ply: usize) {
        let number = ply / 2 + 1;
        self.put(&match ply % 2 {
            0 => format!("{number}. {mv}"),
            _ if self.is_numbered => mv.to_owned(),
            _ => format!("{number}... {mv}"),
        });
        self.is_numbered = true;
    }

    /// The standard allows one strength mark, right after a move. Any other becomes a comment.
    pub(super) fn glyphs(&mut self, all: &[&str], follows_move: bool) {
        let (numeric, mut signs): (Vec<&str>, Vec<&str>) =
            all.iter().partition(|it| glyphs::is_numeric(it));
        if follows_move && !signs.is_empty() {
            self.glue(signs.remove(0));
        }
        numeric.iter().for_each(|glyph| self.put(glyph));
        self.comment(&signs.join(" "));
    }

    pub(super) fn comment(&mut self, text: &str) {
        if text.contains(['{', '}']) {
            self.note_dropped("braces in comments, which become parentheses");
        }
        let text = self.cleaned(text).replace('{', "(").replace('}', ")");
        if !text.trim().is_empty() {
            self.put(&format!("{{{}}}", text.trim()));
        }
    }

    /// Writes the inside of a variation as it is, or as a comment if it would not stay inside.
    pub(super) fn verbatim(&mut self, text: &str) {
        let text = self.cleaned(text);
        let enclosed = format!("({text})");
        if Tokens::new(&enclosed).next() == Some((Token::Aside(&text), 0)) {
            self.column += 1;
            self.text.push_str(if self.is_at_open { "" } else { " " });
            self.glue(&text);
        } else {
            self.comment(&text);
        }
    }

    pub(super) fn open(&mut self) {
        self.put("(");
        (self.is_at_open, self.is_numbered) = (true, false);
    }

    pub(super) fn close(&mut self) {
        self.glue(")");
        self.is_numbered = true;
    }

    pub(super) fn set_up(&mut self, fen: &str) {
        self.put(&format!("/FEN \"{fen}\"/"));
        self.is_numbered = false;
    }

    fn cleaned(&mut self, text: &str) -> String {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let clean = printable(&text);
        if clean != text {
            self.note_dropped("control characters");
        }
        clean.into_owned()
    }

    pub(super) fn note_dropped(&mut self, what: &str) {
        if !self.dropped.iter().any(|dropped| dropped == what) {
            self.dropped.push(what.to_owned());
        }
    }
}
