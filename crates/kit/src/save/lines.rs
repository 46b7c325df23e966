//! A game tree as a flat list of lines, so that no depth of variations nests the file.

use std::collections::{BTreeMap, HashMap};

use parlour_core::{Error, Game, Outcome, Place, Result, side_name, side_named};
use serde::{Deserialize, Serialize};

use crate::ending::Ending;
use crate::present::Present;
use crate::tree::{GameTree, NodeId, Notes, Step, Visit};

// A move is one word, so neither of these can be taken for one.
const SET_UP: &str = "set up ";
const REMARK: &str = "no move";

/// A line, from 0 for the main line, and a number of its steps.
pub(super) type Spot = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    /// Where it leaves an earlier line.
    pub(super) from: Spot,
    pub(super) moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) ending: Option<StoredEnding>,
    /// By the number of steps taken. The ending is the last.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) notes: BTreeMap<usize, Notes>,
}

impl Line {
    pub(super) fn steps(&self) -> usize {
        self.moves.len() + usize::from(self.ending.is_some())
    }
}

/// The lines of a tree, the main one first, and the spot of each node.
pub(super) fn flatten<G: Present>(tree: &GameTree<G>) -> (Vec<Line>, HashMap<NodeId, Spot>) {
    let (mut lines, mut spots) = (vec![Line::default()], HashMap::<NodeId, Spot>::new());
    tree.walk(|visit| {
        let Visit::Enter(id, before) = visit else {
            return;
        };
        let node = &tree[id];
        if let Some(parent) = node.parent().filter(|&parent| tree[parent].children()[0] != id) {
            lines.push(Line { from: spots[&parent], ..Line::default() });
        }
        let number = lines.len() - 1;
        let line = &mut lines[number];
        match node.step() {
            _ if id == NodeId::ROOT => {}
            Step::Move(mv) => line.moves.push(before.move_text(*mv)),
            Step::SetUp(position) => line.moves.push(format!("{SET_UP}{}", position.to_text())),
            Step::Remark => line.moves.push(REMARK.to_owned()),
            Step::End(ending) => line.ending = Some(StoredEnding::new::<G>(ending)),
        }
        spots.insert(id, (number, line.steps()));
        if !node.notes.is_empty() {
            line.notes.insert(line.steps(), node.notes.clone());
        }
    });
    (lines, spots)
}

/// The tree of these lines, with every move tested, and the nodes of each line.
pub(super) fn grow<G: Present>(
    start: G,
    lines: &[&Line],
) -> Result<(GameTree<G>, Vec<Vec<NodeId>>)> {
    let mut tree = GameTree::new(start.clone());
    // The position is kept wherever a variation leaves, so that no line is replayed twice.
    let mut forks: HashMap<Spot, Option<(NodeId, G)>> =
        lines.iter().map(|line| (line.from, None)).collect();
    forks.insert((0, 0), Some((NodeId::ROOT, start)));
    let mut nodes = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let placed = |error: Error| match number {
            0 => error,
            _ => error.at(Place::Part(format!("variation {number}"))),
        };
        nodes.push(grow_line(&mut tree, number, line, &mut forks).map_err(placed)?);
    }
    Ok((tree, nodes))
}

fn grow_line<G: Present>(
    tree: &mut GameTree<G>,
    number: usize,
    line: &Line,
    forks: &mut HashMap<Spot, Option<(NodeId, G)>>,
) -> Result<Vec<NodeId>> {
    let fork = forks[&line.from].clone();
    let (mut last, mut game) = fork.ok_or_else(|| no_spot(line.from))?;
    let mut nodes = vec![last];
    for (text, steps) in line.moves.iter().zip(1..) {
        let step = take_step(&mut game, text);
        last =
            tree.add_unchecked(last, step.map_err(|it| it.at(Place::Move(steps, text.clone())))?);
        nodes.push(last);
        forks.entry((number, steps)).and_modify(|fork| *fork = Some((last, game.clone())));
    }
    if let Some(ending) = &line.ending {
        let ending = ending.read::<G>().and_then(|ending| ending.outcome(&game).map(|_| ending));
        let ending = ending.map_err(|error| error.at(Place::Part("ending".to_owned())))?;
        nodes.push(tree.add_unchecked(last, Step::End(ending)));
    }
    for (&steps, notes) in &line.notes {
        // A variation's first node is its parent's, and so are the notes there.
        let id = nodes.get(steps).filter(|_| steps > 0 || number == 0);
        let kept = id.and_then(|&id| tree.notes_mut(id));
        kept.ok_or_else(|| no_spot((number, steps)))?.clone_from(notes);
    }
    Ok(nodes)
}

fn take_step<G: Present>(game: &mut G, text: &str) -> Result<Step<G>> {
    if let Some(position) = text.strip_prefix(SET_UP) {
        *game = G::from_text(position, &game.options())?;
        return Ok(Step::SetUp(Box::new(game.clone())));
    }
    if text == REMARK { Ok(Step::Remark) } else { game.play_text(text).map(Step::Move) }
}

pub(super) fn no_spot((line, steps): Spot) -> Error {
    Error::new(format!("there is no step {steps} of line {line} to refer to"))
}

/// An [`Ending`] with sides by name. It is kept apart so that the file's form cannot drift.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum StoredEnding {
    Resigned(String),
    Dead(Vec<String>),
    Won(String),
    Drawn,
    Lost,
}

impl StoredEnding {
    fn new<G: Game>(ending: &Ending) -> StoredEnding {
        match ending {
            Ending::Resigned(side) => StoredEnding::Resigned(side_name::<G>(*side).into()),
            Ending::Settled(dead) => StoredEnding::Dead(dead.clone()),
            Ending::Declared(Outcome::Won(side)) => StoredEnding::Won(side_name::<G>(*side).into()),
            Ending::Declared(Outcome::Drawn) => StoredEnding::Drawn,
            Ending::Declared(Outcome::Lost) => StoredEnding::Lost,
        }
    }

    fn read<G: Game>(&self) -> Result<Ending> {
        Ok(match self {
            StoredEnding::Resigned(side) => Ending::Resigned(side_named::<G>(side)?),
            StoredEnding::Dead(dead) => Ending::Settled(dead.clone()),
            StoredEnding::Won(side) => Ending::Declared(Outcome::Won(side_named::<G>(side)?)),
            StoredEnding::Drawn => Ending::Declared(Outcome::Drawn),
            StoredEnding::Lost => Ending::Declared(Outcome::Lost),
        })
    }
}
