//! English peg solitaire: a one-player game that is solved, played, analysed and turned into
//! puzzles from its rules alone.

use std::ops::ControlFlow;

use parlour::diagram::{Cell, Diagram, Grid, Style, Surface, Token};
use parlour::{Budget, Context, Error, Game, Notation, Options, Outcome, PerfectInformation};
use parlour::{Player, Present, Result, Rng, Scene, Side, Status, generate, verify};

/// The 33 holes of the cross, at eight bits a row from the top left.
const HOLES: u64 = 0x1C_1C_7F_7F_7F_1C_1C;
const CENTRE: u64 = 1 << 27;

/// The pegs. A jump takes the peg that it passes over, and one peg in the centre wins.
#[derive(Clone, Copy, Debug)]
pub struct Pegs(u64);

/// A jump between two holes, by their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jump(u8, u8);

/// The one way in which a move can be wrong.
#[derive(Debug, thiserror::Error)]
#[error("a peg jumps over its neighbour into an empty hole")]
pub struct NoJump;

impl Pegs {
    /// Every hole is full but the centre.
    pub const START: Pegs = Pegs(HOLES ^ CENTRE);
}

impl Game for Pegs {
    type Move = Jump;
    type Illegal = NoJump;

    const SIDES: &[&str] = &["player"];

    fn status(&self) -> Status {
        match self.visit_moves(ControlFlow::Break) {
            ControlFlow::Break(_) => Status::Turn(Side::First),
            _ if self.0 == CENTRE => Status::Over(Outcome::Won(Side::First)),
            _ => Status::Over(Outcome::Lost),
        }
    }

    fn visit_moves<B>(&self, mut visit: impl FnMut(Jump) -> ControlFlow<B>) -> ControlFlow<B> {
        let empty = HOLES & !self.0;
        for step in [8, 1, 64 - 8, 64 - 1] {
            let mut pegs = self.0 & self.0.rotate_right(step) & empty.rotate_right(2 * step);
            while pegs != 0 {
                let from = pegs.trailing_zeros();
                visit(Jump(from as u8, ((from + 2 * step) % 64) as u8))?;
                pegs &= pegs - 1;
            }
        }
        ControlFlow::Continue(())
    }

    fn check(&self, jump: Jump) -> Result<(), NoJump> {
        self.moves().contains(&jump).then_some(()).ok_or(NoJump)
    }

    fn play_unchecked(&mut self, Jump(from, to): Jump) {
        self.0 ^= 1 << from | 1 << from.midpoint(to) | 1 << to;
    }

    fn key(&self) -> u64 {
        self.0
    }
}

impl PerfectInformation for Pegs {}

impl Notation for Pegs {
    const NAME: &str = "peg-solitaire";

    fn start(_: &Options, _: &mut Rng) -> Result<Pegs> {
        Ok(Pegs::START)
    }

    fn from_text(text: &str, _: &Options) -> Result<Pegs> {
        match u64::from_str_radix(text.trim(), 16).map_err(Error::new)? {
            pegs if pegs & !HOLES == 0 => Ok(Pegs(pegs)),
            _ => Err(Error::new("a peg is off the board")),
        }
    }

    fn to_text(&self) -> String {
        format!("{:014x}", self.0)
    }

    fn move_text(&self, Jump(from, to): Jump) -> String {
        let name = |bit: u8| format!("{}{}", char::from(b'a' + bit % 8), 7 - bit / 8);
        format!("{}-{}", name(from), name(to))
    }
}

impl Present for Pegs {
    fn diagram(&self, _: &Scene<'_, Pegs>) -> Diagram {
        let cell = |column: u8, row: u8| match 1 << (8 * row + column) {
            hole if HOLES & hole == 0 => Cell::off_board(),
            hole => Cell::new((self.0 & hole != 0).then_some(Token::Letter('O'))),
        };
        Grid::new(Surface::Squares, 7, 7, cell).into()
    }
}

fn main() -> Result<()> {
    parlour::conformance::rules(&Pegs::START, 20)?;
    let (kit, context, budget) =
        (parlour::search::kit::<Pegs>(), Context::default(), Budget::new());

    let (mut game, mut best, mut jumps) = (Pegs::START, kit.player("best", &context)?, Vec::new());
    while let Some(advice) = best.choose(&game, &budget) {
        jumps.push(game.move_text(advice.mv));
        game.play_unchecked(advice.mv);
    }
    assert_eq!(game.status(), Status::Over(Outcome::Won(Side::First)));
    println!("best wins: {}", jumps.join(" "));

    let (mut solver, mut analyser) = (kit.solver(&context)?, kit.analyser(&context)?);
    for level in 1..=4 {
        for puzzle in
            generate::<Pegs>(kit.generator(&context)?, Some(level), 0, budget.clone()).take(1)
        {
            let puzzle = puzzle?;
            assert_eq!(verify(&puzzle, &mut *solver, &budget)?, []);
            let start: Pegs = puzzle.start()?;
            let picture = start.diagram(&Scene::new(&start, &[])).to_text(Style::Plain, false);
            println!("\nLevel {level}:\n{picture}");
            for ranked in analyser.analyse(&start, &budget)?.worded(&start).moves {
                println!("{}: {}", ranked.verdict, ranked.line.join(" "));
            }
        }
    }
    Ok(())
}
