//! Writing a review into the game's tree.

use parlour_core::Result;

use super::report::Report;
use crate::any::AnySession;

/// A better line is cut to this many moves, as few people read further.
const LONGEST_VARIATION: usize = 9;

impl Report {
    /// Gives each marked move its sign, a comment, and the better line as a variation. The notes
    /// and signs that the game already has stay, and so do its main line and the cursor.
    ///
    /// # Errors
    /// The session is not the one reviewed.
    pub fn annotate(&self, session: &mut dyn AnySession) -> Result<()> {
        let cursor = session.node();
        for judged in &self.moves {
            let (Some(grade), Some(remark)) = (judged.mark, judged.remark()) else {
                continue;
            };
            session.go_to(judged.parent)?;
            let comment = format!("{remark} {} was better.", session.show_move(&judged.best)?);
            // The line ends where the game does, which a claimed draw may bring sooner.
            let _ = judged.line.iter().take(LONGEST_VARIATION).try_for_each(|mv| session.play(mv));
            session.edit_notes(judged.node, &mut |notes| {
                notes.strength.get_or_insert(grade.strength());
                if !notes.comment.contains(&comment) {
                    notes.add_comment(&comment);
                }
            });
        }
        session.go_to(cursor)
    }
}
