//! Playing through an entry's main line.

use parlour_core::text::{excerpt, one_line};
use parlour_core::{Error, Game, Options, Outcome, Place, Result};
use parlour_kit::{Ending, Record};

use super::entry::Entry;
use super::lexer::{Token, Tokens, unescape};
use super::{DRAW_RULES, ENGLISH, FEN, GAME_TYPE, RESULT, SET_UP, result_text};
use crate::rules::board::Board;
use crate::rules::fen;
use crate::rules::notation::{Path, ambiguous};
use crate::rules::options;
use crate::{Checkers, Colour, Move, Rules};

/// How far ahead, and in how many ways at once, an ambiguous jump is followed.
const LOOK_AHEAD_BYTES: usize = 16 << 10;
const MOST_READINGS: usize = 64;

const GAME_TYPES: [(&str, &str); 15] = [
    ("0", "chess"),
    ("1", "Chinese chess"),
    ("20", "international draughts"),
    ("22", "Italian draughts"),
    ("23", "American pool checkers"),
    ("24", "Spanish draughts"),
    ("25", "Russian draughts"),
    ("26", "Brazilian draughts"),
    ("27", "Canadian draughts"),
    ("28", "Portuguese draughts"),
    ("29", "Czech draughts"),
    ("30", "Turkish draughts"),
    ("31", "Thai draughts"),
    ("40", "Frisian draughts"),
    ("41", "Spantsiretti draughts"),
];

/// One thing on the main line.
pub(super) enum Event<'a> {
    Move(Move),
    SetUp(Board),
    /// A glyph, comment, aside or word, and its text as written.
    Note(Token<'a>, &'a str),
}

/// Replays an entry, and shows `watch` all that stands between its tags and its result.
pub(super) fn replay<'a>(
    entry: &Entry<'a>,
    options: &Options,
    mut watch: impl FnMut(Event<'a>),
) -> Result<Record<Checkers>> {
    let mut replay = Replay {
        record: Record::new(Checkers::default()),
        results: [None; 2],
    };
    let mut tokens = Tokens::new(entry.text);
    while let Some((token, at)) = tokens.next() {
        let mut take = || {
            match token {
                Token::Tag(name, value) => replay.tag(name, &unescape(value), tokens.rest())?,
                Token::Move(text) => {
                    let board = replay.record.end.board;
                    let number = replay.record.moves.len() + 1;
                    let mv = read_move(&board, text, tokens.rest())
                        .map_err(|error| error.at(Place::Move(number, excerpt(text))))?;
                    replay.play(mv);
                    watch(Event::Move(mv));
                }
                Token::SetUp(text) => watch(Event::SetUp(replay.set_up(text, tokens.rest())?)),
                Token::Result(outcome) => replay.results[1] = outcome,
                Token::Fault(fault) => return Err(Error::new(fault)),
                Token::Number => {}
                note => {
                    replay.pass_over(note, || entry.line(at));
                    watch(Event::Note(note, &entry.text[at..tokens.offset()]));
                }
            }
            Ok(())
        };
        take().map_err(|error| error.at(entry.line(at)))?;
    }
    replay.finish(entry, options)
}

struct Replay {
    record: Record<Checkers>,
    /// The result by the tag, and by the last token.
    results: [Option<Outcome>; 2],
}

impl Replay {
    fn tag(&mut self, name: &str, value: &str, rest: &str) -> Result<()> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is(FEN) {
            if !value.trim().is_empty() {
                self.set_up(value, rest)
                    .map_err(|error| other_game(rest).unwrap_or(error))?;
            }
        } else if is(GAME_TYPE) {
            check_game_type(value)?;
        } else if is(DRAW_RULES) {
            let rules =
                Rules::new().with_options(&Options::new().with(options::DRAW_RULES, value))?;
            self.set_rules(rules);
        } else if !is(SET_UP) {
            if is(RESULT)
                && let Some((Token::Result(outcome), _)) =
                    Tokens::new(value.trim_matches(['{', '}'])).next()
            {
                self.results[0] = outcome;
            }
            self.record.tags.push((name.to_owned(), one_line(value)));
        }
        Ok(())
    }

    fn set_up(&mut self, text: &str, rest: &str) -> Result<Board> {
        let mut board = fen::read(text, Some(Colour::Black))?;
        if text.trim_start().starts_with('?') && first_mover(&board, rest) == Some(Colour::White) {
            board = board.passed();
        }
        self.record
            .set_up(Checkers::on(board, self.record.start.rules()));
        Ok(board)
    }

    /// A draw must be claimed, so a game that goes on past one is played without the draw rules.
    #[inline]
    fn play(&mut self, mv: Move) {
        if self.record.end.history.draw.is_some() {
            self.set_rules(Rules::NO_DRAWS);
        }
        self.record.end.play_unchecked(mv);
        self.record.moves.push(mv);
    }

    fn set_rules(&mut self, rules: Rules) {
        let Record {
            start, setups, end, ..
        } = &mut self.record;
        for game in setups.iter_mut().map(|(_, game)| game).chain([start, end]) {
            *game = Checkers::on(game.board, rules);
        }
    }

    fn pass_over(&mut self, note: Token, line: impl FnOnce() -> Place) {
        let kind = match note {
            Token::Glyph(_) => "annotations",
            Token::Aside(_) => "variations",
            _ => "comments",
        };
        if !self.record.omitted.contains(&kind) {
            self.record.omitted.push(kind);
        }
        if let Token::Word(word) = note
            && self.record.warnings.is_empty()
            && word.contains(char::is_alphanumeric)
        {
            let warning = format!(
                "{}: \"{}\" is no move, and is passed over",
                line(),
                excerpt(word)
            );
            self.record.warnings.push(warning);
        }
    }

    fn finish(mut self, entry: &Entry, options: &Options) -> Result<Record<Checkers>> {
        let [tagged, last] = self.results;
        if tagged.is_some() && last.is_some() && tagged != last {
            let (line, tagged, last) = (entry.line(0), result_text(tagged), result_text(last));
            let warning = format!("{line}: the Result tag says {tagged}, and the moves end {last}");
            self.record.warnings.push(warning);
        }
        let result = last.or(tagged);
        let is_unclaimed = self.record.end.draw().is_some() && result != Some(Outcome::Drawn);
        if is_unclaimed
            || !self
                .record
                .start
                .rules()
                .with_options(options)?
                .draw_rules()
        {
            self.set_rules(Rules::NO_DRAWS);
        }
        let mut record = self.record;
        record.is_problem = record.start.board != Board::START;
        // A bare problem's result is its goal, and its play has yet to begin.
        let is_over = record.end.status().is_over();
        let is_played = is_over || !(record.is_problem && record.moves.is_empty());
        let declared = result.filter(|_| is_played && !is_over);
        record.ending = declared.map(Ending::Declared);
        record
            .tags
            .retain(|(name, _)| !name.eq_ignore_ascii_case(RESULT));
        if !is_played && result.is_some() {
            record
                .tags
                .push((RESULT.to_owned(), result_text(result).to_owned()));
        }
        Ok(record)
    }
}

fn check_game_type(value: &str) -> Result<()> {
    let number = value.split(',').next().unwrap_or_default().trim();
    if number == ENGLISH || number.is_empty() {
        return Ok(());
    }
    let known = GAME_TYPES.iter().find(|(known, _)| *known == number);
    let (number, name) = (
        excerpt(number),
        known.map_or("another game", |&(_, name)| name),
    );
    Err(Error::new(format!(
        "GameType {number} is {name}, not checkers (GameType {ENGLISH})"
    )))
}

/// A later tag that names another game explains a bad FEN better than the FEN's own fault.
fn other_game(rest: &str) -> Option<Error> {
    Tokens::new(rest).find_map(|(token, _)| match token {
        Token::Tag(name, value) if name.eq_ignore_ascii_case(GAME_TYPE) => {
            check_game_type(value).err()
        }
        _ => None,
    })
}

/// The moves that follow on the same line of play, as far as they are looked at.
fn paths_ahead(rest: &str) -> impl Iterator<Item = Path> {
    let tokens = Tokens::new(&rest[..rest.floor_char_boundary(LOOK_AHEAD_BYTES)]);
    let on_the_line = tokens.map(|(token, _)| token);
    let on_the_line =
        on_the_line.take_while(|token| !matches!(token, Token::Close | Token::SetUp(_)));
    on_the_line.filter_map(|token| {
        if let Token::Move(text) = token {
            text.parse().ok()
        } else {
            None
        }
    })
}

fn first_mover(board: &Board, rest: &str) -> Option<Colour> {
    Some(board.piece_at(paths_ahead(rest).next()?[0])?.colour())
}

/// The legal move that `text` means. If it could mean several, the moves in `rest` decide.
#[inline]
pub(super) fn read_move(board: &Board, text: &str, rest: &str) -> Result<Move> {
    let path: Path = text.parse()?;
    match board.meanings(&path).as_slice() {
        [mv] => Ok(*mv),
        [] => {
            let mv = board.resolve(&path)?;
            board.check(mv).map(|()| mv).map_err(Error::new)
        }
        several => settle(board, several, rest).ok_or_else(|| ambiguous(several)),
    }
}

/// Plays on from each meaning until only one fits. If all fail at the same move, the fault is
/// that move's, and any of them will do.
#[cold]
fn settle(board: &Board, meanings: &[Move], rest: &str) -> Option<Move> {
    let mut readings: Vec<_> = meanings.iter().map(|&mv| (mv, board.after(mv))).collect();
    for path in paths_ahead(rest) {
        let follow = |&(first, board): &(Move, Board)| {
            board
                .meanings(&path)
                .into_iter()
                .map(move |mv| (first, board.after(mv)))
        };
        let survivors: Vec<_> = readings.iter().flat_map(follow).collect();
        let (first, _) = *survivors.first().or(readings.first())?;
        if survivors.iter().all(|&(other, _)| other == first) {
            return Some(first);
        }
        readings = Some(survivors).filter(|survivors| survivors.len() <= MOST_READINGS)?;
    }
    None
}
