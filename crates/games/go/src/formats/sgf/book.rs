//! Books: many problems in one tree, each a variation of a root that has no stones.

use std::ops::Range;

use super::header::Header;
use super::lexer::{Lexer, Token};
use super::value;

pub(super) struct Book {
    cover: Header,
    /// What is written outside the entries: the preface and the chapters' headings.
    preface: String,
    entries: Vec<Range<usize>>,
    /// Where the tree ends.
    pub(super) end: usize,
}

impl Book {
    /// The book that the lexer is at, if the first two variations to hold a stone begin with a
    /// set-up. Variations that hold only other variations are chapters.
    pub(super) fn read(mut lexer: Lexer<'_>) -> Option<Book> {
        let mut root = lexer.clone();
        let (mut opened, mut entries, mut comments) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(token) = lexer.next().ok()? {
            match token {
                Token::Open => opened.push(lexer.at - 1),
                Token::Close => drop(opened.pop()),
                Token::Node => {}
                Token::Property(property) if property.name == "C" => comments.push(property),
                Token::Property(property) => {
                    let is_move = property.mover().is_some();
                    if !is_move && !property.adds_stones() {
                        continue;
                    }
                    let start = opened.pop()?;
                    if opened.is_empty() || is_move && entries.len() < 2 {
                        return None;
                    }
                    comments.truncate(comments.partition_point(|comment| comment.offset < start));
                    lexer.skip_variation(start);
                    entries.push(start..lexer.at);
                }
            }
        }
        let cover = Header::read(&mut root, None).ok()?;
        let comments = comments.iter().map(|it| value::text(it.value()));
        let comments: Vec<_> =
            cover.tag("GC").map(String::from).into_iter().chain(comments).collect();
        (entries.len() > 1 && cover.private.get("kind").is_none()).then(|| Book {
            cover: cover.into_cover(),
            preface: comments.join("\n"),
            entries,
            end: lexer.at,
        })
    }

    /// Each entry's place, and what it inherits. The preface goes to the first.
    pub(super) fn entries(self) -> impl Iterator<Item = (Range<usize>, Header)> {
        let mut preface = self.preface;
        self.entries.into_iter().map(move |span| {
            let mut cover = self.cover.clone();
            cover.add_game_comment(std::mem::take(&mut preface));
            (span, cover)
        })
    }
}
