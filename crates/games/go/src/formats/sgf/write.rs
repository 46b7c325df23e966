//! Writing a game tree.

use parlour_core::{Error, Game, Options, Place, Result};
use parlour_diagram::{Mark, Symbol};
use parlour_kit::text::MAX_NESTING;
use parlour_kit::{Ending, GameTree, NodeId, Notes, Record, Step, Visit, Written};

use super::header::Header;
use super::notes::{self, UNPLAYED};
use super::output::Output;
use super::private::{self, Private};
use super::{result, root};
use crate::rules::{Colour, Go, PointSet};

/// The lines of `XP` that are worked out anew from the tree.
const DERIVED: [&str; 5] = ["kind", "state", "dead", "tie", "result"];

struct Writer<'a> {
    tree: &'a GameTree<Go>,
    /// What the record inherits, if it is a variation of a book.
    cover: Option<&'a Header>,
    out: Output,
    main_leaf: NodeId,
    depth: usize,
}

pub(super) fn tree(tree: &GameTree<Go>, cover: Option<&Header>) -> Result<Written> {
    let mut writer = Writer {
        tree,
        cover,
        out: Output::new(tree.start().size()),
        main_leaf: tree.main_line().last().unwrap_or(NodeId::ROOT),
        depth: 0,
    };
    let mut fault = None;
    tree.walk(|visit| match visit {
        _ if fault.is_some() => {}
        Visit::Enter(id, before) => fault = writer.enter(id, before).err(),
        Visit::Leave(id) => writer.leave(id),
    });
    fault.map_or_else(|| Ok(writer.out.finish()), Err)
}

pub(super) fn record(record: &Record<Go>) -> Result<Written> {
    // A set-up before the first move takes the place of the start.
    let mut record = record.clone();
    if let Some((_, start)) = record.setups.extract_if(.., |(before, _)| *before == 0).last() {
        record.start = start;
    }
    let mut whole = record.to_tree().map_err(|error| placed(&record, error))?;
    set_terms(&mut whole, &record.terms, Private::default());
    let mut written = tree(&whole, None)?;
    if record.correct.iter().any(|mv| record.moves.first() != Some(mv)) {
        written.dropped.push("the right answers off the main line".to_owned());
    }
    Ok(written)
}

/// An error placed at the record's first illegal move, if it has one.
fn placed(record: &Record<Go>, error: Error) -> Error {
    let (mut game, mut setups) = (record.start.clone(), record.setups.iter().peekable());
    for (ply, &mv) in record.moves.iter().enumerate() {
        while let Some((_, position)) = setups.next_if(|(before, _)| *before <= ply) {
            game = position.clone();
        }
        if game.play(mv).is_err() {
            return error.at(Place::Move(ply + 1, mv.to_string()));
        }
    }
    error
}

/// Puts a problem's terms in the root with the `private` lines, and crosses on its targets.
pub(super) fn set_terms(tree: &mut GameTree<Go>, terms: &Options, mut private: Private) {
    let Some(notes) = tree.notes_mut(NodeId::ROOT) else {
        return;
    };
    terms.iter().for_each(|(name, value)| private.set(name, value));
    let targets = terms.get("target").unwrap_or_default().split([',', ' ']);
    let cross = |point| Mark::new(point, Symbol::Cross);
    let added: PointSet = targets
        .filter_map(|name| name.parse().ok())
        .filter(|&point| !notes.marks.contains(&cross(point)))
        .collect();
    notes.marks.extend(added.iter().map(cross));
    private.set("unmarked", added);
    notes.properties.push(notes::property(private::NAME, private.text()));
}

impl Writer<'_> {
    fn has_siblings(&self, id: NodeId) -> bool {
        self.tree[id].parent().is_some_and(|parent| self.tree[parent].children().len() > 1)
    }

    /// The lines that a node holds as text.
    fn unplayed(&self, id: NodeId) -> Vec<String> {
        let own = self.tree[id].notes.properties.iter().filter(|it| it.name == UNPLAYED);
        own.flat_map(|property| property.values.clone()).collect()
    }

    /// Whether a node stands in parentheses.
    fn is_variation(&self, id: NodeId) -> bool {
        let parent = self.tree[id].parent();
        self.has_siblings(id)
            || parent.is_none_or(|parent| !self.is_result(id) && !self.unplayed(parent).is_empty())
    }

    /// Whether a node is the end of the game and no more, which the root's `RE` tells.
    fn is_result(&self, id: NodeId) -> bool {
        let node = &self.tree[id];
        matches!(node.step(), Step::End(_))
            && node.notes.is_empty()
            && id == self.main_leaf
            && !self.has_siblings(id)
    }

    fn ends_variation(&self, id: NodeId) -> bool {
        matches!(self.tree[id].step(), Step::End(_)) && id != self.main_leaf
    }

    /// Whether the nodes around this one say all that it does.
    fn is_implied(&self, id: NodeId, before: &Go) -> bool {
        let node = &self.tree[id];
        let is_bare = node.notes.is_empty();
        match (node.step(), node.children()) {
            _ if id == NodeId::ROOT => false,
            // A move tells whose turn it was.
            (Step::SetUp(position), &[next]) => {
                let is_new_turn = position.to_move() != before.to_move() || before.state.is_over();
                let turned = before.with_turn(position.to_move()).to_setup();
                is_bare
                    && is_new_turn
                    && turned == position.to_setup()
                    && self.tree[next].step().mv().is_some()
            }
            (Step::End(_), _) => self.is_result(id),
            // The node that told a variation's result is written anew from that result.
            (Step::Remark, &[next])
                if self.ends_variation(next) && holds_only_derived(&node.notes) =>
            {
                true
            }
            (Step::Remark, _) => {
                let notes = &node.notes;
                matches!(&notes.properties[..], [only] if only.name == UNPLAYED)
                    && (notes.comment.is_empty()
                        && notes.marks.is_empty()
                        && notes.strength.is_none())
            }
            _ => false,
        }
    }

    fn enter(&mut self, id: NodeId, before: &Go) -> Result<()> {
        if self.is_variation(id) {
            self.out.punctuate('(');
            self.depth += 1;
            if self.depth > MAX_NESTING {
                return Err(Error::new("SGF cannot hold variations nested deeper than 10,000"));
            }
        }
        if !self.is_implied(id, before) {
            self.node(id, before)?;
        }
        if let Step::End(ending @ Ending::Settled(_)) = self.tree[id].step()
            && let Some(score) = result::count(before, Some(ending))?
        {
            self.out.points("TB", score.territory(Colour::Black));
            self.out.points("TW", score.territory(Colour::White));
        }
        Ok(())
    }

    fn node(&mut self, id: NodeId, before: &Go) -> Result<()> {
        let (node, out) = (&self.tree[id], &mut self.out);
        let mut private = underived(&node.notes);
        out.punctuate(';');
        match node.step() {
            Step::Move(mv) => out.point(&before.to_move().initial().to_string(), mv.point()),
            Step::SetUp(start) if id == NodeId::ROOT => {
                root::write(out, self.tree, self.cover, &mut private)?;
                let empty = Go::new(start.size(), start.rules());
                if start.to_setup() != empty.to_setup() {
                    set_up(out, &empty, start, &mut private);
                }
            }
            Step::SetUp(position) if position.size() != before.size() => {
                return Err(Error::new("SGF cannot change the size of the board in a game"));
            }
            Step::SetUp(position) => set_up(out, before, position, &mut private),
            Step::End(ending) if id != self.main_leaf => {
                let result = result::text(
                    Some(ending),
                    result::count(before, Some(ending))?,
                    None,
                    &mut private,
                );
                private.set("result", result);
            }
            Step::End(_) | Step::Remark => {}
        }
        out.text(private::NAME, &private.text());
        let is_counted = |&next: &NodeId| {
            next == self.main_leaf
                && matches!(self.tree[next].step(), Step::End(Ending::Settled(_)))
        };
        let replaced: &[&str] =
            if node.children().iter().any(is_counted) { &["TB", "TW"] } else { &[] };
        out.notes(&node.notes, replaced);
        Ok(())
    }

    fn leave(&mut self, id: NodeId) {
        let lines = self.unplayed(id);
        let children = self.tree[id].children().iter();
        let is_fork = lines.len() + children.filter(|&&it| !self.is_result(it)).count() > 1;
        for line in lines {
            if is_fork {
                self.out.punctuate('(');
            }
            self.out.unplayed(&line);
            if is_fork {
                self.out.punctuate(')');
            }
        }
        if self.is_variation(id) {
            self.out.punctuate(')');
            self.depth -= 1;
        }
    }
}

fn set_up(out: &mut Output, from: &Go, to: &Go, private: &mut Private) {
    out.points("AE", to.empty_points() - from.empty_points());
    for (name, colour) in [("AB", Colour::Black), ("AW", Colour::White)] {
        out.points(name, to.stones(colour) - from.stones(colour));
    }
    out.value("PL", &to.to_move().initial().to_string());
    let mut state = Vec::from_iter(to.ko().map(|point| format!("ko={point}")));
    let [black, white] = to.state.prisoners;
    state.extend(
        (to.state.prisoners != from.state.prisoners).then(|| format!("prisoners={black}:{white}")),
    );
    state.extend((to.passes() > 0).then(|| format!("passes={}", to.passes())));
    private.set("state", state.join(" "));
}

/// A node's private values, without those that the writer works out.
fn underived(notes: &Notes) -> Private {
    let mut private = Private::of(notes);
    DERIVED.iter().for_each(|name| private.set(name, ""));
    private
}

fn holds_only_derived(notes: &Notes) -> bool {
    let mut others = notes.clone();
    others.properties.retain(|property| property.name != private::NAME);
    !notes.is_empty() && others.is_empty() && underived(notes).text().is_empty()
}
