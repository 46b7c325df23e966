//! Draws the five games on one sheet, each some way into a game.
//!
//! `cargo run --example gallery > docs/five-games.svg`

use parlour::diagram::Sheet;
use parlour::{Budget, Context, Options, Result};

fn main() -> Result<()> {
    let games = parlour::games();
    let mut sheet = Sheet::new("");
    for (name, options, moves) in [
        ("checkers", Options::new(), 14),
        ("go", Options::new().with("size", 9), 22),
        ("bounce", Options::new(), 16),
        ("solitaire-chess", Options::new().with("card", 58), 0),
        ("klondike", Options::new(), 24),
    ] {
        let game = games.get(name)?;
        let mut session = game.start(&options, 1)?;
        let mut player = game.player("best", &Context::default())?;
        while session.plies() < moves
            && let Some(advice) = player.advise(&*session, &Budget::new().with_nodes(2000))?
        {
            session.play(&advice.mv)?;
        }
        let mut diagram = session.diagram(false);
        diagram.notes.clear();
        sheet.add(diagram, game.title(), "", "");
    }
    print!("{}", sheet.to_svg());
    Ok(())
}
