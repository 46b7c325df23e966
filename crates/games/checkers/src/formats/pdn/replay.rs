//! Playing through an entry's main line.

use parlour_core::text::{excerpt, one_line};
use parlour_core::{Error, Game, Options, Outcome, Place, Result};
use parlour_kit::{Ending, Record};

use super::entry::Entry;
use super::game_type::{GameType, international};
use super::lexer::{self, Token, Tokens, unescape};
use super::tags::{DRAW_RULES, FEN, GAME_TYPE, RESULT, SET_UP, Score, tag};
use crate::rules::board::Board;
use crate::rules::options;
use crate::rules::parse::Path;
use crate::{Checkers, Move, ParseError, Rules};

/// How far ahead, and in how many ways at once, an ambiguous jump is followed.
const LOOK_AHEAD_BYTES: usize = 16 << 10;
const MOST_READINGS: usize = 64;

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
    watch: &mut dyn FnMut(Event<'a>),
) -> Result<(Record<Checkers>, GameType)> {
    let mut replay = Replay {
        record: Record::new(Checkers::default()),
        game_type: GameType::default(),
        fen: None,
        scores: [Score::Open; 2],
    };
    replay
        .follow(entry, watch)
        .map_err(|(error, at)| international(entry.text).unwrap_or(error).at(entry.line(at)))?;
    let game_type = replay.game_type;
    Ok((replay.finish(entry, options)?, game_type))
}

struct Replay<'a> {
    record: Record<Checkers>,
    game_type: GameType,
    /// The `FEN` tag and its offset. It waits for the other tags, which say how to read it.
    fen: Option<(&'a str, usize)>,
    /// The result by the tag, and by the last token.
    scores: [Score; 2],
}

/// An error, and the offset of the token that has it.
type Fault = (Error, usize);

impl<'a> Replay<'a> {
    fn follow(&mut self, entry: &Entry<'a>, watch: &mut dyn FnMut(Event<'a>)) -> Result<(), Fault> {
        let mut tokens = Tokens::new(entry.text);
        while let Some((token, at)) = tokens.next() {
            if matches!(token, Token::Move(_) | Token::SetUp(_)) {
                self.start(entry)?;
            }
            match token {
                Token::Tag(name, value) => {
                    self.tag(name, value, at).map_err(|error| (error, at))?
                }
                Token::Move(text) => {
                    let place = || Place::Move(self.record.moves.len() + 1, excerpt(text));
                    let mv = read_move(self.game_type, &self.record.end.board, text, tokens.rest())
                        .map_err(|error| (error.at(place()), at))?;
                    self.play(mv);
                    watch(Event::Move(mv));
                }
                Token::SetUp(fen) => {
                    self.set_up(fen, tokens.rest()).map_err(|error| (error, at))?;
                    if !self.record.moves.is_empty() {
                        watch(Event::SetUp(self.record.end.board));
                    }
                }
                Token::Result(score) => self.scores[1] = score,
                Token::Fault(fault) => return Err((Error::new(fault), at)),
                Token::Number => {}
                note => {
                    self.pass_over(note, || entry.line(at));
                    watch(Event::Note(note, &entry.text[at..tokens.offset()]));
                }
            }
        }
        self.start(entry)
    }

    fn tag(&mut self, name: &str, written: &'a str, at: usize) -> Result<()> {
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        let value = one_line(&unescape(written));
        let mut is_kept = !is(SET_UP);
        if is(FEN) {
            (self.fen, is_kept) = ((!value.is_empty()).then_some((written, at)), false);
        } else if is(GAME_TYPE) {
            self.game_type = GameType::read(&value)?;
            is_kept = self.game_type != GameType::default();
        } else if is(DRAW_RULES) {
            let options = Options::new().with(options::DRAW_RULES, &value);
            self.set_rules(Rules::new().with_options(&options)?);
            is_kept = false;
        } else if is(RESULT) {
            let read = lexer::score(&value);
            self.scores[0] = read.map_or(Score::Open, |(score, _)| score);
            is_kept = !value.is_empty() && read.is_none_or(|(_, is_bare)| !is_bare);
        }
        if is_kept {
            self.record.tags.push((name.to_owned(), value));
        }
        Ok(())
    }

    #[inline]
    fn start(&mut self, entry: &Entry) -> Result<(), Fault> {
        let Some((fen, at)) = self.fen.take() else {
            return Ok(());
        };
        self.set_up(fen, &entry.text[at..]).map_err(|error| (error, at))
    }

    fn set_up(&mut self, fen: &str, rest: &str) -> Result<()> {
        let board = read_set_up(self.game_type, fen, rest)?;
        self.record.set_up(Checkers::on(board, self.record.start.rules()));
        Ok(())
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
        let Record { start, setups, end, .. } = &mut self.record;
        for game in setups.iter_mut().map(|(_, game)| game).chain([start, end]) {
            *game = Checkers::on(game.board, rules);
        }
    }

    fn pass_over(&mut self, note: Token, line: impl FnOnce() -> Place) {
        let kind = match note {
            Token::Glyph(_) => "marks",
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
            let warning =
                format!("{}: \"{}\" is no move, and is passed over", line(), excerpt(word));
            self.record.warnings.push(warning);
        }
    }

    fn finish(mut self, entry: &Entry, options: &Options) -> Result<Record<Checkers>> {
        let [tagged, last] = self.scores;
        if tagged != last && !self.scores.contains(&Score::Open) {
            let (line, tagged, last) = (entry.line(0), tagged.text(), last.text());
            let warning = format!("{line}: the Result tag says {tagged}, and the moves end {last}");
            self.record.warnings.push(warning);
        }
        let score = if last == Score::Open { tagged } else { last };
        let is_unclaimed =
            self.record.end.draw().is_some() && score.outcome() != Some(Outcome::Drawn);
        if is_unclaimed || !self.record.start.rules().with_options(options)?.draw_rules() {
            self.set_rules(Rules::NO_DRAWS);
        }
        let mut record = self.record;
        record.is_problem = record.start.board != Board::START;
        // A bare problem's result is its goal, and its play has yet to begin.
        let is_bare = record.is_problem && record.moves.is_empty();
        let is_over = record.end.status().is_over();
        record.ending = score.outcome().filter(|_| !is_bare && !is_over).map(Ending::Declared);
        for (name, _) in &mut record.tags {
            *name = self.game_type.tag_name(name);
        }
        // A score that neither the board nor an ending shows stays in its tag.
        let is_shown = record.ending.is_some() || (is_over && score != Score::DoubleForfeit);
        if score != Score::Open && !is_shown {
            let is_other = |value: &str| lexer::score(value).is_none_or(|it| it.0 != score);
            record
                .tags
                .retain(|(name, value)| !(name.eq_ignore_ascii_case(RESULT) && is_other(value)));
            if tag(&record.tags, RESULT).is_none() {
                record.tags.push((RESULT.to_owned(), score.text().to_owned()));
            }
        }
        Ok(record)
    }
}

/// The moves that follow on the same line of play, as far as they are looked at.
fn paths_ahead(game_type: GameType, rest: &str) -> impl Iterator<Item = Path> {
    let tokens = Tokens::new(&rest[..rest.floor_char_boundary(LOOK_AHEAD_BYTES)]);
    tokens.take_while(|(token, _)| !matches!(token, Token::Close | Token::SetUp(_))).filter_map(
        move |(token, _)| match token {
            Token::Move(text) => game_type.path(text).ok(),
            _ => None,
        },
    )
}

/// The position of a FEN. If its side to move is `?`, the first move in `rest` tells.
pub(super) fn read_set_up(game_type: GameType, fen: &str, rest: &str) -> Result<Board> {
    let board = game_type.board(fen)?;
    let first_mover = || board.piece_at(paths_ahead(game_type, rest).next()?[0]);
    let is_passed = fen.trim_start().starts_with('?')
        && first_mover().is_some_and(|piece| piece.colour() != board.side);
    Ok(if is_passed { board.passed() } else { board })
}

/// The legal move that `text` means. If it could mean several, the moves in `rest` decide.
#[inline]
pub(super) fn read_move(
    game_type: GameType,
    board: &Board,
    text: &str,
    rest: &str,
) -> Result<Move> {
    let path = game_type.path(text)?;
    match board.meanings(&path).as_slice() {
        [mv] => Ok(*mv),
        [] => {
            let mv = board.resolve(&path)?;
            board.check(mv).map(|()| mv).map_err(Error::new)
        }
        several => settle(board, several, paths_ahead(game_type, rest))
            .ok_or_else(|| ParseError::Ambiguous(several.to_vec()).into()),
    }
}

/// Plays on from each meaning until only one fits. If all fail at the same move, the fault is
/// that move's, and any of them will do.
#[cold]
fn settle(board: &Board, meanings: &[Move], ahead: impl Iterator<Item = Path>) -> Option<Move> {
    let mut readings: Vec<_> = meanings.iter().map(|&mv| (mv, board.after(mv))).collect();
    for path in ahead {
        let follow = |&(first, board): &(Move, Board)| {
            board.meanings(&path).into_iter().map(move |mv| (first, board.after(mv)))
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
