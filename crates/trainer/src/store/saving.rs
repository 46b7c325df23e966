//! Saving an editor's puzzle, which someone else may have changed meanwhile.

use parlour_app::editor::Editor;
use parlour_core::Result;
use parlour_kit::{Context, Puzzle};
use serde::Serialize;

use super::connection::Store;
use super::merge::merge;
use super::puzzles::{admit, load};
use crate::fault::Fault;
use crate::listing::PuzzleId;

/// What came of [saving](Store::save).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Saved {
    /// The puzzle's id.
    pub id: PuzzleId,
    /// The parts that someone else had changed meanwhile, whose changes were kept too.
    pub merged: Vec<&'static str>,
    /// The id that it had, if someone had removed it meanwhile.
    pub removed: Option<PuzzleId>,
    /// Someone else's version, if that was overruled. The caller should keep it for them.
    pub overruled: Option<Puzzle>,
}

impl Store {
    /// Opens a stored puzzle in an editor.
    ///
    /// # Errors
    /// There is none with this id, or its game is missing.
    pub fn edit(&self, id: PuzzleId, context: Context) -> Result<Editor> {
        let puzzle = self.puzzle(id)?;
        let mut editor = Editor::open(self.games.clone(), puzzle.clone(), context)?;
        editor.saved(id.0, puzzle);
        Ok(editor)
    }

    /// Stores an editor's puzzle, together with any other changes made to it since it was opened.
    ///
    /// # Errors
    /// As for [`add`](Store::add), or someone else has [changed](Fault::Changed) the same parts
    /// and this save does not `overrule` them. The editor then stays unsaved.
    pub fn save(&mut self, editor: &mut Editor, overrule: bool) -> Result<Saved> {
        let (mut puzzle, games) = (editor.to_puzzle()?, self.games.clone());
        let original = editor.manuscript().original.as_ref();
        let saved = self.write(|db| {
            let (mut saved, mut id, mut is_new) = (Saved::default(), None, true);
            if let Some((number, base)) = original {
                let stored = PuzzleId(*number);
                if let Some(theirs) = load(db, stored)? {
                    let merge = merge(base, &puzzle, &theirs);
                    match merge.clashes.is_empty() {
                        true => is_new = merge.puzzle != theirs,
                        false if overrule => saved.overruled = Some(theirs),
                        false => return Err(Fault::Changed(stored, merge.clashes).into()),
                    }
                    (puzzle, saved.merged, id) = (merge.puzzle, merge.taken, Some(stored));
                } else {
                    saved.removed = Some(stored);
                }
            }
            Ok(match (admit(&games, puzzle.clone()), id) {
                // A bundled puzzle that is saved as it was still takes later corrections.
                (Ok(_), Some(id)) if !is_new => Ok(Saved { id, ..saved }),
                (Ok(admitted), _) => Ok(Saved { id: admitted.put(db, id)?, ..saved }),
                (Err(fault), _) => Err(fault),
            })
        })??;
        editor.saved(saved.id.0, puzzle);
        Ok(saved)
    }
}
