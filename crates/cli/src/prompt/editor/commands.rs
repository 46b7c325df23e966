//! What a person may type in the editor.

use parlour::diagram::Symbol;
use parlour::editor::{Command, Editor, Field};
use parlour::text::excerpt;
use parlour::{Error, Result};

use crate::start::play_typed;
use crate::typed::split_command;

pub(super) const HELP: &[(&str, &str)] = &[
    ("title, author, collection TEXT", "sets that text"),
    ("goal, comment, idea TEXT", "the task, the opening words, the first hint"),
    ("level N, rating N", "sets how hard it is"),
    ("themes NAME…", "says what it teaches"),
    ("place PIECE SQUARE…", "puts pieces or stones on the board"),
    ("remove SQUARE…", "takes them off"),
    ("start SIDE", "chooses who starts"),
    ("position TEXT", "sets the whole position"),
    ("term NAME VALUE", "tells the solver the goal, as a flag of `solve` does"),
    ("MOVE…, undo", "plays moves of a line, or takes a step back"),
    ("note TEXT", "comments on the last move"),
    ("label SQUARE [TEXT]", "draws a label or a shape's name, or clears it"),
    ("right, wrong [COMMENT]", "ends the line, and goes back to the start"),
    ("lines, line N [MOVES]", "lists the lines, or plays one"),
    ("mark N right|wrong [COMMENT]", "changes a line"),
    ("drop N", "removes a line"),
    ("board, moves", "shows the position, or the legal moves"),
    ("verify", "checks the lines against the solver"),
    ("save, quit", "stores the puzzle, or leaves"),
];

/// The commands that a typed line stands for. Any word that is no command starts a row of moves.
pub(super) fn parse(editor: &Editor, line: &str) -> Result<Vec<Command>> {
    let (word, rest) = split_command(line);
    let (first, others) = split_command(rest);
    let text = |field| Command::Text(field, rest.to_owned());
    let line_index =
        |text| Ok::<_, Error>(number(text, editor.manuscript().puzzle.lines.len())? - 1);
    Ok(vec![match word.as_str() {
        "title" => text(Field::Title),
        "author" => text(Field::Author),
        "collection" => text(Field::Collection),
        "goal" => text(Field::Goal),
        "comment" => text(Field::Comment),
        "idea" => text(Field::Idea),
        "level" => Command::Level(number(rest, u8::MAX.into())? as u8),
        "rating" if rest.is_empty() => Command::Rating(None),
        "rating" => Command::Rating(Some(number(rest, 9999)? as u16)),
        "theme" | "themes" => Command::Themes(names(&rest.to_lowercase())),
        "place" => Command::Place(first, squares(others)?),
        "remove" => Command::Remove(squares(rest)?),
        "start" => Command::Start(first),
        "position" => Command::Position(rest.to_owned()),
        "term" => Command::Term(first, others.to_owned()),
        "undo" => Command::Undo,
        "note" => Command::Note(rest.to_owned()),
        "label" => Command::Draw(first, symbol(others)),
        "right" | "wrong" => Command::EndLine(word == "right", rest.to_owned()),
        "line" if others.is_empty() => Command::OpenLine(line_index(&first)?, usize::MAX),
        "line" => Command::OpenLine(line_index(&first)?, number(others, 9999)?),
        "mark" => {
            let (index, (verdict, comment)) = (line_index(&first)?, split_command(others));
            if verdict != "right" && verdict != "wrong" {
                return Err(Error::new("mark it right or wrong"));
            }
            let comment = (!comment.is_empty()).then(|| comment.to_owned());
            Command::MarkLine(index, verdict == "right", comment)
        }
        "drop" => Command::DropLine(line_index(rest)?),
        "verify" => Command::Verify,
        _ => {
            let mut session = editor.session()?;
            let played = session.plies();
            play_typed(&mut *session, if word == "play" { rest } else { line })?;
            return Ok(session.history().into_iter().skip(played).map(Command::Play).collect());
        }
    }])
}

fn names(text: &str) -> Vec<String> {
    let names = text.split([' ', ',']).filter(|name| !name.is_empty());
    names.map(String::from).collect()
}

fn squares(text: &str) -> Result<Vec<String>> {
    let squares = Some(names(text)).filter(|squares| !squares.is_empty());
    squares.ok_or_else(|| Error::new("name a square too; help shows how"))
}

fn symbol(text: &str) -> Option<Symbol> {
    Some(match text.to_lowercase().as_str() {
        "" => return None,
        "triangle" => Symbol::Triangle,
        "square" => Symbol::Square,
        "circle" => Symbol::Circle,
        "cross" => Symbol::Cross,
        _ => Symbol::Label(text.to_owned()),
    })
}

fn number(text: &str, most: usize) -> Result<usize> {
    let number = text.parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| match most {
        0 => Error::new("there are no lines yet"),
        _ => Error::new(format!("\"{}\" is not a number from 1 to {most}", excerpt(text))),
    })
}
