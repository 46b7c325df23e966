//! SGF text that is being written.

use std::collections::HashMap;
use std::fmt::Write as _;

use parlour_core::text::{excerpt, printable};
use parlour_diagram::Symbol;
use parlour_kit::{Notes, Written};

use super::header::{self, STRUCTURE};
use super::lexer::{Lexer, Lines, Token};
use super::notes::{SHAPES, STRENGTHS, UNPLAYED};
use super::{private, value};
use crate::rules::{Point, PointSet, Size};

/// A line is broken before the next node or property once it is this long.
const WIDTH: usize = 72;

pub(super) struct Output {
    pub(super) text: String,
    dropped: Vec<String>,
    size: Size,
    /// The properties of the open node. FF\[4\] wants each name once.
    node: Vec<(String, String)>,
    by_name: HashMap<String, usize>,
}

impl Output {
    pub(super) fn new(size: Size) -> Output {
        Output {
            text: String::new(),
            dropped: Vec::new(),
            size,
            node: Vec::new(),
            by_name: HashMap::new(),
        }
    }

    pub(super) fn drop_out(&mut self, what: String) {
        const MOST_NAMED: usize = 20;
        if self.dropped.len() < MOST_NAMED && !self.dropped.contains(&what) {
            self.dropped.push(what);
        }
    }

    /// Ends the open node, and goes on with `;`, `(` or `)`. The moves start on a new line.
    pub(super) fn punctuate(&mut self, sign: char) {
        let ends_root = self.text == "(;";
        self.by_name.clear();
        for (index, (name, values)) in std::mem::take(&mut self.node).into_iter().enumerate() {
            if index > 0 {
                self.wrap();
            }
            let _ = write!(self.text, "{name}{values}");
        }
        match sign {
            '(' if !self.text.is_empty() => self.text.push('\n'),
            ';' if ends_root => self.text.push('\n'),
            ';' => self.wrap(),
            _ => {}
        }
        self.text.push(sign);
    }

    fn wrap(&mut self) {
        let bytes = self.text.as_bytes();
        if bytes.len() >= WIDTH && !bytes[bytes.len() - WIDTH..].contains(&b'\n') {
            self.text.push('\n');
        }
    }

    /// Adds a value to a property of the open node.
    pub(super) fn value(&mut self, name: &str, text: &str) {
        // The reader takes these for spaces, so they must not be written as anything else.
        let text = text.replace(['\u{B}', '\u{C}', '\u{85}'], " ").replace("\r\n", "\n");
        let clean = printable(&text);
        if clean != text {
            self.drop_out("control characters".to_owned());
        }
        let index = *self.by_name.entry(name.to_owned()).or_insert(self.node.len());
        if index == self.node.len() {
            self.node.push((name.to_owned(), String::new()));
        }
        let _ = write!(self.node[index].1, "[{}]", clean.replace('\\', "\\\\").replace(']', "\\]"));
    }

    /// Adds a value, unless it is empty.
    pub(super) fn text(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.value(name, text);
        }
    }

    pub(super) fn point(&mut self, name: &str, point: Option<Point>) {
        self.value(name, &point.map(|point| value::letters(point, self.size)).unwrap_or_default());
    }

    /// Adds those of the points that are on the board.
    pub(super) fn points(&mut self, name: &str, points: PointSet) {
        for point in self.size.rows().flatten().filter(|&point| points.contains(point)) {
            self.point(name, Some(point));
        }
    }

    /// Adds notes to the open node, but for `XP`, unplayed lines and the properties in `replaced`.
    pub(super) fn notes(&mut self, notes: &Notes, replaced: &[&str]) {
        if let Some((name, value, _)) =
            STRENGTHS.iter().find(|(.., it)| Some(*it) == notes.strength)
        {
            self.value(name, value);
        }
        for mark in &notes.marks {
            let point = mark.place.parse().ok().filter(|&point| self.size.contains(point));
            let shape = SHAPES.iter().find(|(_, symbol)| *symbol == mark.symbol);
            match (point, &mark.symbol, shape) {
                (Some(point), Symbol::Label(text), _) => {
                    self.value("LB", &format!("{}:{text}", value::letters(point, self.size)));
                }
                (Some(_), _, Some((name, _))) => self.point(name, point),
                _ => self.drop_out(format!("the mark at {}", excerpt(&mark.place))),
            }
        }
        for property in &notes.properties {
            match property.name.as_str() {
                name if [private::NAME, UNPLAYED].contains(&name) || replaced.contains(&name) => {}
                name if header::is_name(name) && !STRUCTURE.contains(&name) => {
                    property.values.iter().for_each(|text| self.value(name, text));
                }
                name => self.drop_out(format!("the property {}", excerpt(name))),
            }
        }
        self.text("C", &notes.comment);
    }

    /// Copies the nodes and variations of a line that cannot be played, without its parentheses.
    /// It may come from a save that was edited by hand, so it is read first.
    pub(super) fn unplayed(&mut self, text: &str) {
        let mut lexer = Lexer::new(text, 0, Lines::new(text));
        let tokens: Result<Vec<_>, _> = match text.starts_with("(;") {
            true => std::iter::from_fn(|| lexer.next().transpose()).collect(),
            false => Ok(Vec::new()),
        };
        let Ok([_, tokens @ .., _]) = tokens.as_deref() else {
            self.punctuate(';');
            return self.drop_out("an unplayed line that is not SGF".to_owned());
        };
        for token in tokens {
            match token {
                Token::Open => self.punctuate('('),
                Token::Close => self.punctuate(')'),
                Token::Node => self.punctuate(';'),
                Token::Property(property) => {
                    let has_move = ["B", "W"].iter().any(|name| self.by_name.contains_key(*name));
                    if has_move && property.mover().is_some() {
                        self.punctuate(';');
                    }
                    property
                        .values()
                        .for_each(|text| self.value(&property.name, &value::text(text)));
                }
            }
        }
    }

    pub(super) fn finish(self) -> Written {
        let mut written = Written::from(self.text + "\n");
        written.dropped = self.dropped;
        written
    }
}
