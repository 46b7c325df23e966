//! The `GameType` tag: which game a record is of, and how it names the colours and squares.

use parlour_core::text::excerpt;
use parlour_core::{Error, Result};

use super::lexer::{Token, Tokens};
use super::tags::{FEN, GAME_TYPE};
use crate::rules::board::Board;
use crate::rules::fen;
use crate::rules::parse::Path;
use crate::{Colour, Move, Square};

/// The `GameType` of English draughts.
pub(super) const ENGLISH: &str = "21";

const GAME_TYPES: [(&str, &str); 16] = [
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
    ("50", "Othello"),
];

/// The first moves of international draughts that name no square past 32.
const INTERNATIONAL_OPENINGS: [[u8; 2]; 4] = [[31, 26], [31, 27], [32, 27], [32, 28]];

/// How a record of English draughts is written. The default is the standard's `21,B,8,8,N1,0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct GameType {
    /// The side that starts is called White. Here it is always Black.
    white_starts: bool,
    is_algebraic: bool,
    /// Square 1 is on the far side from the player who starts.
    numbered_from_top: bool,
    /// Each row's numbers run the other way.
    rows_reversed: bool,
}

impl GameType {
    pub(super) fn read(value: &str) -> Result<GameType> {
        let value = value.to_ascii_uppercase();
        let mut fields = value.split(',').map(str::trim);
        let mut field = |default| fields.next().filter(|it| !it.is_empty()).unwrap_or(default);
        let number = field(ENGLISH);
        if number != ENGLISH {
            let known = GAME_TYPES.iter().find(|(known, _)| *known == number);
            let (number, name) = (excerpt(number), known.map_or("another game", |it| it.1));
            return Err(Error::new(format!(
                "GameType {number} is {name}, not checkers (GameType {ENGLISH})"
            )));
        }
        let refusal = |why: &str| Err(Error::new(format!("GameType {}: {why}", excerpt(&value))));
        let (colour, width, height) = (field("B"), field("8"), field("8"));
        let (notation, inverted) = (field("N1"), field("0"));
        if !["B", "W"].contains(&colour) {
            return refusal("the starting colour must be B or W");
        }
        if [width, height] != ["8"; 2] {
            let (width, height) = (excerpt(width), excerpt(height));
            return refusal(&format!("the board is {width}×{height}, and only 8×8 is played"));
        }
        let standard = GameType { white_starts: colour == "W", ..GameType::default() };
        match (notation.as_bytes(), inverted) {
            (b"A0", "0") => Ok(GameType { is_algebraic: true, ..standard }),
            // An inverted board is the mirror image of the usual one.
            (&[b'N', corner @ b'0'..=b'3'], "0" | "1") => Ok(GameType {
                numbered_from_top: corner >= b'2',
                rows_reversed: (corner % 2 == 0) != (inverted == "1"),
                ..standard
            }),
            _ => refusal("the notation must be N0 to N3, or A0 on a board that is not inverted"),
        }
    }

    /// The square that the file numbers as we do this one, and the other way round.
    fn renumbered(self, square: Square) -> Square {
        let flips = u8::from(self.numbered_from_top) * 28 + u8::from(self.rows_reversed) * 3;
        Square::new(((square.number() - 1) ^ flips) + 1).unwrap_or(square)
    }

    /// Our square for one that was read from `text`.
    fn square(self, square: Square, text: &str) -> Square {
        if text.starts_with(char::is_alphabetic) { square } else { self.renumbered(square) }
    }

    /// Our name for the file's colour, and the other way round.
    pub(super) fn colour(self, colour: Colour) -> Colour {
        if self.white_starts { colour.opponent() } else { colour }
    }

    /// Our name for a tag about one side, such as `WhiteRating`, and the other way round.
    pub(super) fn tag_name(self, name: &str) -> String {
        let swapped = |from: &str, to: &str| {
            let (head, rest) = name.split_at_checked(from.len())?;
            (self.white_starts && head.eq_ignore_ascii_case(from)).then(|| format!("{to}{rest}"))
        };
        swapped("White", "Black")
            .or_else(|| swapped("Black", "White"))
            .unwrap_or_else(|| name.into())
    }

    #[inline]
    pub(super) fn path(self, text: &str) -> Result<Path> {
        let mut path: Path = text.parse()?;
        if self.numbered_from_top || self.rows_reversed {
            path.0.iter_mut().for_each(|square| *square = self.square(*square, text));
        }
        Ok(path)
    }

    /// A side to move of `?` is taken for the one that starts a game.
    pub(super) fn board(self, text: &str) -> Result<Board> {
        let (side, pieces) = fen::pieces(text, Some(self.colour(Colour::Black)))?;
        let pieces = pieces.into_iter().map(|(square, piece)| {
            (self.renumbered(square), piece.of(self.colour(piece.colour())))
        });
        Board::validated(pieces, self.colour(side)).map_err(Error::new)
    }

    fn square_text(self, square: Square) -> String {
        if self.is_algebraic { format!("{square:#}") } else { self.renumbered(square).to_string() }
    }

    /// A jump goes by its start and end alone, unless another has the same.
    pub(super) fn move_text(self, board: &Board, mv: Move) -> String {
        let is_twin =
            |other: &Move| *other != mv && (other.from(), other.to()) == (mv.from(), mv.to());
        let squares: Vec<_> = if mv.jumps() > 1 && board.moves().iter().any(is_twin) {
            mv.path().map(|square| self.square_text(square)).collect()
        } else {
            vec![self.square_text(mv.from()), self.square_text(mv.to())]
        };
        squares.join(if mv.is_jump() { "x" } else { "-" })
    }

    pub(super) fn fen(self, board: &Board) -> String {
        let mut written = Board::empty(self.colour(board.side));
        for (square, piece) in board.pieces() {
            written.put(self.renumbered(square), Some(piece.of(self.colour(piece.colour()))));
        }
        if self.is_algebraic { format!("{written:#}") } else { written.to_string() }
    }
}

/// The refusal of a record that has no `GameType` and shows signs of the 10×10 board. It explains
/// a bad move or FEN better than their own faults do.
#[cold]
pub(super) fn international(entry: &str) -> Option<Error> {
    let (mut sign, mut is_at_start) = (None, true);
    for (token, _) in Tokens::new(entry) {
        let text = match token {
            Token::Tag(name, _) if name.eq_ignore_ascii_case(GAME_TYPE) => return None,
            Token::Tag(name, fen) if name.eq_ignore_ascii_case(FEN) && !fen.is_empty() => fen,
            Token::SetUp(text) | Token::Move(text) => text,
            _ => continue,
        };
        // What follows an `H` or an `F` in a FEN counts moves.
        let squares = text.split(['H', 'F']).next().unwrap_or_default();
        let numbers = squares.split(|c: char| !c.is_ascii_digit());
        let numbers: Vec<u8> = numbers.filter_map(|number| number.parse().ok()).collect();
        let is_opening = INTERNATIONAL_OPENINGS.iter().any(|opening| numbers == opening);
        if std::mem::take(&mut is_at_start) && is_opening && matches!(token, Token::Move(_)) {
            sign = Some(format!("it opens with {}", excerpt(text)));
        }
        let beyond = numbers.iter().find(|number| (33..=50).contains(*number));
        sign = sign.or(beyond.map(|number| format!("{number} is not a square of the 8×8 board")));
    }
    let sign = sign?;
    Some(Error::new(format!(
        "{sign}, so this looks like international draughts (10×10), not checkers"
    )))
}
