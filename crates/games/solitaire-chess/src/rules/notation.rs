//! Positions as text.

use std::fmt;
use std::str::FromStr;

use parlour_core::text::excerpt;
use parlour_core::{Error, Notation, OptionSpec, Options, Result, Rng, Scope};

use crate::rules::cards::cards;
use crate::rules::setup::check_size;
use crate::{Invalid, Move, Piece, Rules, Setup, SolitaireChess, Square};

impl Notation for SolitaireChess {
    const NAME: &'static str = "solitaire-chess";

    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec::new("king", Scope::Rule, "Whether the king can be captured")
            .choices(&["capturable", "safe"])
            .default("capturable"),
        OptionSpec::new("captures", Scope::Rule, "The most captures that one piece may make"),
        OptionSpec::new("card", Scope::Start, "A challenge card, from 1 to 60"),
        OptionSpec::new("pieces", Scope::Generate, "The number of pieces, from 2 to 9"),
    ];

    /// The card that the option `card` names, or else a random one.
    fn start(options: &Options, rng: &mut Rng) -> Result<SolitaireChess> {
        let cards = cards();
        let index = match options.number("card", 1..=cards.len())? {
            Some(number) => number - 1,
            None => rng.index(cards.len()),
        };
        SolitaireChess::from_text(&cards[index].position, options)
    }

    fn from_text(text: &str, options: &Options) -> Result<SolitaireChess> {
        SolitaireChess::parse(text, Rules::new().with_options(options)?).map_err(Error::new)
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn options(&self) -> Options {
        self.rules.to_options()
    }

    /// A move may also be written as in chess: `Nxb3`, `Ndxb3`, `Nd2xb3` or `cxb3`.
    fn parse_move(&self, text: &str) -> Result<Move> {
        text.parse().or_else(|error| self.read_algebraic(text).unwrap_or(Err(error)))
    }

    /// The same under mirroring left to right and, with no pawn, under every turn and mirror.
    fn canonical(&self) -> String {
        let has_pawn = self.pieces().any(|(_, piece)| piece == Piece::Pawn);
        let images = (0..if has_pawn { 2 } else { 8 }).filter_map(|turn| self.image(turn).ok());
        images.map(|image| image.to_string()).min().unwrap_or_default()
    }
}

impl SolitaireChess {
    /// Reads a position, to be played under `rules`. [`str::parse`] uses the default ones.
    ///
    /// ```
    /// use parlour_solitaire_chess::{Rules, SolitaireChess};
    ///
    /// let game = SolitaireChess::parse("1RPN/4/4/4 b4=1", Rules::SOLO_CHESS)?;
    /// assert_eq!(game.captures_left("b4".parse()?), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The text is not a possible position.
    pub fn parse(text: &str, rules: Rules) -> Result<SolitaireChess, Invalid> {
        // The captures start with the square before the first equals sign.
        let before_square = |at| text[..at].trim_end().rfind(char::is_whitespace);
        let cut = text.find('=').and_then(before_square).unwrap_or(text.len());
        let (board, captures) = text.split_at(cut);
        let mut setup = read_board(board)?.with_rules(rules);
        let mut listed = 0;
        for entry in captures.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let read = || {
                let (square, made) = entry.split_once('=')?;
                let square = square.parse().ok().filter(|at: &Square| at.bit() & listed == 0)?;
                Some((square, made.trim().parse().ok()?))
            };
            let (square, made) = read().ok_or_else(|| Invalid::CapturesText(excerpt(entry)))?;
            listed |= square.bit();
            setup = setup.with_captures_made(square, made);
        }
        setup.build()
    }

    /// The position flipped left to right, top to bottom, and about the diagonal, as the three
    /// bits of `symmetry` say.
    fn image(&self, symmetry: u8) -> Result<SolitaireChess, Invalid> {
        let flip = |line, lines, bit| {
            if symmetry & bit == 0 { line } else { lines - 1 - line }
        };
        let transpose = |x, y| if symmetry & 4 == 0 { (x, y) } else { (y, x) };
        let (width, height) = transpose(self.width(), self.height());
        let mut setup = Setup::new().with_size(width, height).with_rules(self.rules);
        for (at, piece) in self.pieces() {
            let (file, rank) =
                transpose(flip(at.file(), self.width(), 1), flip(at.rank(), self.height(), 2));
            let image = Square::at(file, rank);
            setup = setup.with(image, piece).with_captures_made(image, self.captures_made(at));
        }
        setup.build()
    }
}

fn read_board(text: &str) -> Result<Setup, Invalid> {
    let height = text.split('/').count();
    let (mut setup, mut top_width) = (Setup::new(), None);
    for (row, rank) in text.split('/').zip((1..=height).rev()) {
        let mut file = 0;
        for found in row.chars().filter(|letter| !letter.is_whitespace()) {
            file += match (found, Piece::from_letter(found)) {
                ('1'..='8', _) => found as usize - '0' as usize,
                ('.', _) => 1,
                (_, Some(piece)) if file < 8 && rank <= 8 => {
                    setup = setup.with(Square::at(file as u8, rank as u8 - 1), piece);
                    1
                }
                (_, Some(_)) => 1,
                (_, None) => return Err(Invalid::Character { rank, found }),
            };
        }
        let width = *top_width.get_or_insert(file);
        check_size(width, height)?;
        if file != width {
            return Err(Invalid::RankLength { rank, found: file, width });
        }
        setup = setup.with_size(width as u8, height as u8);
    }
    Ok(setup)
}

impl FromStr for SolitaireChess {
    type Err = Error;

    fn from_str(text: &str) -> Result<SolitaireChess> {
        SolitaireChess::parse(text, Rules::new()).map_err(Error::new)
    }
}

impl fmt::Display for SolitaireChess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut captures = Vec::new();
        for rank in (0..self.height()).rev() {
            let mut gap = 0;
            for square in (0..self.width()).map(|file| Square::at(file, rank)) {
                let Some(piece) = self.piece_at(square) else {
                    gap += 1;
                    continue;
                };
                write_gap(f, std::mem::take(&mut gap))?;
                write!(f, "{}", piece.letter())?;
                let made = self.captures_made(square);
                captures.extend((made > 0).then(|| format!("{square}={made}")));
            }
            write_gap(f, gap)?;
            f.write_str(if rank > 0 { "/" } else { "" })?;
        }
        if captures.is_empty() { Ok(()) } else { write!(f, " {}", captures.join(",")) }
    }
}

fn write_gap(f: &mut fmt::Formatter<'_>, squares: u8) -> fmt::Result {
    if squares == 0 { Ok(()) } else { write!(f, "{squares}") }
}

impl fmt::Debug for SolitaireChess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SolitaireChess({self}, {:?})", self.rules)
    }
}

parlour_core::stored_as_position!(SolitaireChess);
