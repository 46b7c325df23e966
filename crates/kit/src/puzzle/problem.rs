//! A puzzle read under its game's rules.

use parlour_core::{Game, Notation, Result, Side};

use super::definition::Puzzle;
use super::line_tree::LineTree;

/// A [`Puzzle`] with its text turned into a position and moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem<G: Game> {
    /// The puzzle as it was written. Its [terms](Puzzle::terms) state the goal, if anything does.
    pub puzzle: Puzzle,
    /// The first position.
    pub start: G,
    /// The learner's side.
    pub learner: Side,
    /// All its lines.
    pub tree: LineTree<G::Move>,
    /// Both sides' moves in its first right line. It is empty if there is none.
    pub solution: Vec<G::Move>,
}

impl<G: Notation> Problem<G> {
    /// Reads a puzzle.
    ///
    /// # Errors
    /// It does not pass its [check](Puzzle::check).
    pub fn new(puzzle: &Puzzle) -> Result<Problem<G>> {
        let start = puzzle.playable_start::<G>()?;
        let tree = puzzle.tree(&start)?;
        let end = tree[0].right_line.and_then(|line| {
            let mut branches = tree.branches().iter();
            branches.position(|branch| branch.ends.contains(&line))
        });
        Ok(Problem {
            puzzle: puzzle.clone(),
            learner: puzzle.learner(&start)?,
            solution: tree.moves_to(end.unwrap_or(0)),
            start,
            tree,
        })
    }

    /// The position after a legal line.
    pub fn after(&self, line: &[G::Move]) -> G {
        let mut game = self.start.clone();
        line.iter().for_each(|&mv| game.play_unchecked(mv));
        game
    }

    /// Each move of the solution, with the position that it is played in.
    pub fn replay(&self) -> impl Iterator<Item = (G, G::Move)> {
        self.solution.iter().scan(self.start.clone(), |game, &mv| {
            let before = game.clone();
            game.play_unchecked(mv);
            Some((before, mv))
        })
    }

    /// The branch at which the learner first has to choose.
    pub(super) fn first_choice(&self) -> usize {
        let (mut game, mut branch) = (self.start.clone(), 0);
        while game.side() != self.learner
            && let Some(child) = self.tree.main_child(branch)
        {
            self.tree[child].mv.inspect(|&mv| game.play_unchecked(mv));
            branch = child;
        }
        branch
    }
}
