//! Gives the game of `own_game` a notation and a picture, and so saves, matches and puzzles.

#[allow(dead_code, reason = "its `main` runs as an example of its own")]
pub(crate) mod own_game;

use own_game::{Domineering, SIZE};
use parlour::any::{Games, Series};
use parlour::diagram::{Cell, Diagram, Grid, Style, Surface, Token};
use parlour::{Budget, Context, Error, Game, Notation, Options, Present, Result, Rng, Scene};

impl Notation for Domineering {
    const NAME: &str = "domineering";

    fn start(_: &Options, _: &mut Rng) -> Result<Self> {
        Ok(Domineering::START)
    }

    fn from_text(text: &str, _: &Options) -> Result<Self> {
        let (covered, side) = text.trim().split_once(' ').unwrap_or_default();
        let covered = u32::from_str_radix(covered, 16).map_err(Error::new)?;
        Ok(Domineering { covered, side: parlour::side_named::<Self>(side)? })
    }

    fn to_text(&self) -> String {
        format!("{:07x} {}", self.covered, Self::SIDES[self.side.index()])
    }

    fn move_text(&self, square: u8) -> String {
        format!("{}{}", char::from(b'a' + square % SIZE), square / SIZE + 1)
    }
}

impl Present for Domineering {
    fn diagram(&self, _: &Scene<'_, Self>) -> Diagram {
        let is_covered = |column, row| self.covered >> ((SIZE - 1 - row) * SIZE + column) & 1 == 1;
        let cell = |column, row| Cell::new(is_covered(column, row).then_some(Token::Letter('#')));
        Grid::new(Surface::Squares, SIZE, SIZE, cell).into()
    }
}

fn main() -> Result<()> {
    parlour::conformance::notation(&Domineering::START, 20)?;
    parlour::conformance::presentation(&Domineering::START, 20)?;
    let games = Games::new().with(parlour::search::kit::<Domineering>());
    let (game, context) = (games.get("domineering")?, Context::default());

    let mut session = game.start(&Options::new(), 0)?;
    session.play("b1")?;
    session.play("d4")?;
    println!("{}", session.diagram(false).to_text(Style::Plain, false));
    println!("{}", session.to_save().to_ron());

    let mut series = Series::new(vec!["best", "random"], 10);
    series.budget = Budget::new().with_nodes(5000);
    println!("best won {} of 10 games against random.", game.play_match(&series, &context)?.wins);

    for puzzle in game.generate(None, &context, &Budget::new())?.take(3) {
        let puzzle = puzzle?;
        let findings = game.verify(&puzzle, &context, &Budget::new())?;
        println!("Level {}: {} ({} faults)", puzzle.level, puzzle.position, findings.len());
    }
    Ok(())
}
