//! One puzzle in the trainer, as the prompt shows it.

use parlour::exercise::{Event, Exercise};
use parlour::trainer::PuzzleId;
use parlour::{Result, diagram::Diagram};

use crate::console::Console;
use crate::words;

pub(super) fn pose(console: &Console, id: PuzzleId, exercise: &Exercise) -> Result<()> {
    console.say(format_args!("\n{}", words::heading(id, exercise.puzzle())))?;
    draw(console, &exercise.view().board.diagram)?;
    console.say(words::task(exercise.puzzle(), &*exercise.session()))
}

/// Tells of one event. A run of moves gets one picture, after the last.
pub(super) fn tell(console: &Console, event: &Event, is_move_next: bool) -> Result<()> {
    let remark = |comment: &str| match comment.is_empty() {
        true => Ok(()),
        false => console.say(words::prose(comment)),
    };
    match event {
        Event::Moved { narration, comment, board, .. } => {
            console.say(narration)?;
            if !is_move_next {
                draw(console, &board.diagram)?;
            }
            remark(comment)
        }
        Event::Hinted(hint) => remark(&format!("Hint: {}", hint.words)),
        Event::Ended { comment, words, .. } => remark(comment).and(console.say(words)),
        Event::Revealed(comment) => remark(comment),
        _ => Ok(()),
    }
}

pub(super) fn draw(console: &Console, diagram: &Diagram) -> Result<()> {
    console.say(format_args!("\n{}\n", console.out.picture(diagram)))
}
