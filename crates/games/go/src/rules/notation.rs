//! Positions and moves as text.
//!
//! A position is its rows from the top, the side to move, and then only what there is to record:
//! `.XO./X.XO/.XO. w ko=B2 prisoners=1:0`, or `passes=1`.

use std::fmt::{self, Write as _};
use std::str::FromStr;

use parlour_core::{Error, Notation, OptionSpec, Options, Place, Result, Rng, stored_as_position};

use crate::rules::colour::Colour;
use crate::rules::moves::Move;
use crate::rules::options;
use crate::rules::options::Rules;
use crate::rules::parse_error::ParseError;
use crate::rules::point::Point;
use crate::rules::position::Go;
use crate::rules::setup::Setup;
use crate::rules::size::Size;

impl Notation for Go {
    const NAME: &'static str = "go";
    const OPTIONS: &'static [OptionSpec] = options::OPTIONS;

    fn start(options: &Options, _: &mut Rng) -> Result<Go> {
        let size = options.read("size", Size::from_str)?.unwrap_or(Size::NINETEEN);
        let setup = Setup::new(size).with_rules(Rules::new().with_options(options)?);
        let handicap = options.number("handicap", 0..=9)?.unwrap_or(0);
        let placed = |cause| Error::new(cause).at(Place::Option("handicap".into()));
        setup.with_handicap(handicap).map_err(placed)?.build().map_err(Error::new)
    }

    fn from_text(text: &str, options: &Options) -> Result<Go> {
        let rules = Rules::new().with_options(options)?;
        let is_of_board = |c: char| "XxOo./".contains(c) || c.is_whitespace();
        // The board ends at the first word that does not start like a row.
        let mut words = text.split_whitespace().peekable();
        let mut board = words.next().unwrap_or_default().to_owned();
        while let Some(word) = words.next_if(|word| word.starts_with(is_of_board)) {
            board += word;
        }
        let mut setup = read_board(&board)?.with_rules(rules);
        if let Some(size) =
            options.read("size", Size::from_str)?.filter(|&size| size != setup.size())
        {
            let cause = format!("the position is {}, not {size}", setup.size());
            return Err(Error::new(cause).at(Place::Option("size".into())));
        }
        if let Some(side) = words.next_if(|word| !word.contains('=')) {
            setup = setup.with_turn(side.parse()?);
        }
        words.try_fold(setup, read_extra)?.build().map_err(Error::new)
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn move_text(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn options(&self) -> Options {
        self.rules().to_options()
    }

    fn parse_move(&self, text: &str) -> Result<Move> {
        text.parse()
    }

    /// The least text among the eight turns and mirrorings, with the mover's stones as black.
    /// Prisoners and passes are left out.
    fn canonical(&self) -> String {
        let symbol = |point: Point| match self.stone_at(point) {
            None if self.ko() == Some(point) => '#',
            None => '.',
            Some(colour) if colour == self.to_move() => 'X',
            Some(_) => 'O',
        };
        let mut rows: Vec<Vec<char>> =
            self.size().rows().map(|row| row.map(symbol).collect()).collect();
        // Mirroring in a side and in a diagonal by turns goes through all eight.
        let images = (0..8).map(|step| {
            if step % 2 == 0 {
                rows.reverse();
            } else {
                rows =
                    (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect();
            }
            rows.join(&'/').into_iter().collect::<String>()
        });
        images.min().unwrap_or_default()
    }
}

fn read_board(text: &str) -> Result<Setup> {
    if let Some(stray) = text.chars().find(|&c| !"XxOo./".contains(c)) {
        let row = text.split(stray).next().map_or(0, |before| before.matches('/').count()) + 1;
        let cause = ParseError::Symbol(stray);
        return Err(Error::new(cause).at(Place::Part(format!("row {row}"))));
    }
    let width = text.split('/').next().map_or(0, str::len);
    if let Some((index, row)) = text.split('/').enumerate().find(|(_, row)| row.len() != width) {
        let cause = ParseError::RowLength { found: row.len(), expected: width };
        return Err(Error::new(cause).at(Place::Part(format!("row {}", index + 1))));
    }
    let size = Size::new(width, text.split('/').count()).map_err(Error::new)?;
    let mut setup = Setup::new(size);
    for (point, symbol) in size.rows().flatten().zip(text.split('/').flat_map(str::chars)) {
        match symbol {
            'X' | 'x' => setup = setup.with(point, Colour::Black),
            'O' | 'o' => setup = setup.with(point, Colour::White),
            _ => {}
        }
    }
    Ok(setup)
}

pub(crate) fn read_extra(setup: Setup, word: &str) -> Result<Setup> {
    let read = || {
        let (name, value) = word.split_once('=')?;
        Some(match name.to_ascii_lowercase().as_str() {
            "ko" => setup.with_ko(Some(value.parse().ok()?)),
            "passes" => setup.with_passes(value.parse().ok()?),
            "prisoners" => {
                let (black, white) = value.split_once(':')?;
                let setup = setup.with_prisoners(Colour::Black, black.parse().ok()?);
                setup.with_prisoners(Colour::White, white.parse().ok()?)
            }
            _ => return None,
        })
    };
    read().ok_or_else(|| Error::new(ParseError::Word(word.into())))
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = [self.size().width(), self.size().height()].map(usize::from);
        let mut board = vec![b'.'; (width + 1) * height - 1];
        board.iter_mut().skip(width).step_by(width + 1).for_each(|end| *end = b'/');
        for (colour, symbol) in Colour::BOTH.into_iter().zip(*b"XO") {
            self.stones(colour).iter().for_each(|point| {
                let from_top = height - 1 - usize::from(point.row());
                board[from_top * (width + 1) + usize::from(point.column())] = symbol;
            });
        }
        f.write_str(str::from_utf8(&board).map_err(|_| fmt::Error)?)?;
        f.write_char(' ')?;
        f.write_char(self.to_move().initial().to_ascii_lowercase())?;
        if let Some(point) = self.ko() {
            write!(f, " ko={point}")?;
        }
        let [black, white] = self.state.prisoners;
        if black > 0 || white > 0 {
            write!(f, " prisoners={black}:{white}")?;
        }
        if self.passes() > 0 {
            write!(f, " passes={}", self.passes())?;
        }
        Ok(())
    }
}

impl FromStr for Go {
    type Err = Error;

    /// Reads a position under the default rules.
    fn from_str(text: &str) -> Result<Go> {
        Go::from_text(text, &Options::new())
    }
}

stored_as_position!(Go);
