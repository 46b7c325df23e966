//! Writing a tree again as clean FF\[4\], with all that it holds.

use parlour_core::text::printable;
use parlour_core::{Options, Result};
use parlour_kit::Written;

use super::lexer::{Lexer, Property, Token};
use super::{replay, value};

/// Lists that old files repeat within a node, and FF\[4\] wants once.
const LISTS: [&str; 10] = ["AB", "AW", "AE", "LB", "TR", "SQ", "CR", "MA", "TB", "TW"];

#[derive(Default)]
struct Rewriter {
    out: String,
    lists: [String; LISTS.len()],
    has_root: bool,
    has_move: bool,
    has_controls: bool,
}

pub(super) fn tree(lexer: &mut Lexer<'_>) -> Result<Written> {
    // A record that cannot be read is reported, and not passed on.
    let mut trial = lexer.clone();
    let tried = replay::read(&mut trial, &Options::new(), false).map(drop);
    lexer.lines = trial.lines;
    tried?;

    let mut writer = Rewriter::default();
    while let Some(token) = lexer.next()? {
        match token {
            Token::Property(property) => writer.property(&property),
            Token::Node => writer.node(),
            Token::Open => writer.end_node(if writer.out.is_empty() { "(" } else { "\n(" }),
            Token::Close => writer.end_node(")"),
        }
    }
    let mut written = Written::from(writer.out + "\n");
    written
        .dropped
        .extend(writer.has_controls.then(|| "control characters".to_owned()));
    Ok(written)
}

impl Rewriter {
    fn end_node(&mut self, next: &str) {
        for (name, values) in LISTS
            .iter()
            .zip(&mut self.lists)
            .filter(|(_, list)| !list.is_empty())
        {
            value::wrap(&mut self.out);
            self.out += name;
            self.out += &std::mem::take(values);
        }
        if next == ";" {
            value::wrap(&mut self.out);
        }
        self.out += next;
        self.has_move = false;
    }

    fn node(&mut self) {
        self.end_node(";");
        if !std::mem::replace(&mut self.has_root, true) {
            self.out += "GM[1]FF[4]CA[UTF-8]";
        }
    }

    fn property(&mut self, property: &Property<'_>) {
        let name = &*property.name;
        let is_move = matches!(name, "B" | "W");
        if is_move && self.has_move {
            self.node();
        }
        self.has_move |= is_move;
        if let ("PL", Some(colour)) = (name, value::colour(property.value())) {
            return value::push_text(&mut self.out, name, &colour.initial().to_string());
        }
        let list = LISTS.iter().position(|list| *list == name);
        let out = match list {
            Some(index) => &mut self.lists[index],
            None if matches!(name, "GM" | "FF" | "CA") => return,
            None => {
                self.out += name;
                &mut self.out
            }
        };
        for raw in property.values() {
            // The reader takes these for spaces, so they must not be written as anything else.
            let raw = &*raw.replace(['\u{B}', '\u{C}', '\u{85}'], " ");
            if is_move || list.is_some() && name != "LB" {
                let point = raw
                    .split_whitespace()
                    .collect::<String>()
                    .to_ascii_lowercase();
                value::push_text(out, "", if point == "pass" { "" } else { &point });
            } else if raw.contains("\\:") {
                // In a value of two parts, an escaped colon differs from a bare one.
                *out += &format!("[{}]", printable(raw));
            } else {
                let text = value::text(raw);
                self.has_controls |= printable(&text) != text;
                value::push_text(out, "", &text);
            }
        }
    }
}
