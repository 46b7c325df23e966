//! The search tree, and one thread's work on it.

use std::ops::Range;

use parlour_core::{Game, Meter, Rng};

use super::priors::{self, Prior};
use crate::engine::players::policy;
use crate::rules::playout::board::{BLACK, Board, Cell, NOWHERE, STONE};
use crate::rules::{Colour, Go, Move, Scoring};

/// The playouts through a leaf before it gets children.
const EXPAND_AFTER: u32 = 6;

/// The playouts at which a move's own results count as much as its RAVE results, which take in
/// every playout where the same side played it later on.
const RAVE_EQUIVALENCE: f32 = 2500.0;

/// The part of a playout's value that goes by the margin, so that a decided game is still played
/// sensibly.
const MARGIN_SHARE: f32 = 0.04;

/// A line is shown as far as its moves have had so many playouts.
const LINE_PLAYOUTS: u32 = 8;

/// A move, with its results for the side that plays it.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Its cell, or [`NOWHERE`] for a pass.
    at: u16,
    child_count: u16,
    first_child: u32,
    playouts: u32,
    playout_wins: f32,
    /// With the prior.
    games: f32,
    wins: f32,
    rave_games: f32,
    rave_wins: f32,
}

impl Node {
    fn new(at: usize, Prior { wins, losses }: Prior) -> Node {
        let games = wins + losses;
        Node { at: at as u16, games, wins, rave_games: games, rave_wins: wins, ..Node::default() }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    /// The two means, blended as Gelly and Silver propose. The priors explore enough.
    #[inline(always)]
    fn urgency(&self) -> f32 {
        let own_weight = 1.0 + self.rave_games * (1.0 / RAVE_EQUIVALENCE);
        (self.rave_wins + self.wins * own_weight) / (self.rave_games + self.games * own_weight)
    }

    fn mv<const CELLS: usize>(&self) -> Move {
        match self.at.into() {
            NOWHERE => Move::Pass,
            at => Board::<CELLS>::point(at).into(),
        }
    }
}

/// How one move of the root fared.
#[derive(Clone, Copy)]
pub(crate) struct MoveStats {
    pub(crate) mv: Move,
    pub(crate) playouts: u64,
    /// Those of them that the search chose for itself.
    pub(crate) free_playouts: u64,
    pub(crate) wins: f64,
    /// The wins and the games, with the prior.
    record: (f32, f32),
}

impl MoveStats {
    /// The share of wins, with the prior.
    pub(crate) fn chance(&self) -> f32 {
        self.record.0 / self.record.1
    }

    /// With the same move's results in another tree.
    pub(super) fn pooled(self, more: MoveStats) -> MoveStats {
        MoveStats {
            mv: self.mv,
            playouts: self.playouts + more.playouts,
            free_playouts: self.free_playouts + more.free_playouts,
            wins: self.wins + more.wins,
            record: (self.record.0 + more.record.0, self.record.1 + more.record.1),
        }
    }
}

/// The root is the first node, and the children of a node lie together, the root's first.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    root: Option<Go>,
    most_nodes: usize,
    /// By node, the playouts that a focus has sent through each child of the root.
    forced: Vec<u32>,
}

impl Tree {
    pub(super) fn plant<const CELLS: usize>(&mut self, game: &Go, may_pass: bool, memory: usize) {
        // Growing the list, or moving the root, holds two copies for a moment.
        self.most_nodes = (memory / size_of::<Node>() / 3).min(u32::MAX as usize / 2);
        self.move_root::<CELLS>(game);
        if self.nodes[0].child_count == 0 {
            self.expand(0, game, &Board::<CELLS>::new(game));
        }
        self.prune_root::<CELLS>(game, may_pass);
        self.forced = vec![0; self.nodes[0].children().end];
    }

    /// Searches `game`, which was planted. See [`Forest::grow`](super::Forest::grow).
    pub(super) fn grow<const CELLS: usize>(
        &mut self,
        game: &Go,
        focus: &[Move],
        rng: &mut Rng,
        meter: &mut Meter,
    ) {
        let is_in_focus = |&child: &usize| focus.contains(&self.nodes[child].mv::<CELLS>());
        let focus: Vec<_> = self.nodes[0].children().filter(is_in_focus).collect();
        let (start, handicap, mut path) =
            (Board::<CELLS>::new(game), area_to_beat(game), Vec::new());
        // A playout is long enough for the clock to be read after each.
        while meter.poll() && meter.tick() {
            let first = focus.iter().copied().min_by_key(|&child| self.nodes[child].playouts);
            first.into_iter().for_each(|child| self.forced[child] += 1);
            self.simulate(game, start.clone(), first, handicap, &mut path, rng);
        }
    }

    pub(super) fn stats<const CELLS: usize>(&self) -> Vec<MoveStats> {
        let stats = |child: usize| {
            let node = &self.nodes[child];
            MoveStats {
                mv: node.mv::<CELLS>(),
                playouts: node.playouts.into(),
                free_playouts: node.playouts.saturating_sub(self.forced[child]).into(),
                wins: node.playout_wins.into(),
                record: (node.wins, node.games),
            }
        };
        self.nodes[0].children().map(stats).collect()
    }

    /// The most played moves after one of the root's.
    pub(super) fn line_after<const CELLS: usize>(&self, mv: Move) -> Vec<Move> {
        let children = |node: &Node| self.nodes[node.children()].iter();
        let first = children(&self.nodes[0]).find(|node| node.mv::<CELLS>() == mv);
        let next = |node: &&Node| {
            children(node).max_by_key(|it| it.playouts).filter(|it| it.playouts >= LINE_PLAYOUTS)
        };
        std::iter::successors(first, next).skip(1).map(Node::mv::<CELLS>).collect()
    }

    /// Keeps what is known of `game`, if it is up to two moves below the old root.
    fn move_root<const CELLS: usize>(&mut self, game: &Go) {
        let old_root = self.root.replace(game.clone()).filter(|old| old.size() == game.size());
        let found = old_root.and_then(|old| self.find::<CELLS>(0, &old, game, 2));
        let mut kept = vec![found.map_or(Node::default(), |index| self.nodes[index])];
        let mut next = 0;
        while let Some(node) = kept.get(next).copied() {
            kept[next].first_child = kept.len() as u32;
            kept.extend_from_slice(&self.nodes[node.children()]);
            next += 1;
        }
        self.nodes = kept;
    }

    fn find<const CELLS: usize>(
        &self,
        index: usize,
        game: &Go,
        wanted: &Go,
        depth: u8,
    ) -> Option<usize> {
        let deeper = depth.checked_sub(1)?;
        self.nodes[index].children().find_map(|child| {
            let after = game.after(self.nodes[child].mv::<CELLS>());
            match after.stones == wanted.stones && after.state == wanted.state {
                true => Some(child),
                false => self.find::<CELLS>(child, &after, wanted, deeper),
            }
        })
    }

    /// Drops the moves that superko forbids, which the tree ignores further down, and an unwanted
    /// pass. The rest are put in order.
    fn prune_root<const CELLS: usize>(&mut self, game: &Go, may_pass: bool) {
        let range = self.nodes[0].children();
        let children = &mut self.nodes[range];
        let is_illegal = |node: &Node| game.check(node.mv::<CELLS>()).is_err();
        children.sort_by_key(|node| (is_illegal(node), std::cmp::Reverse(node.at)));
        let legal = children.iter().filter(|node| !is_illegal(node)).count();
        self.nodes[0].child_count = (legal - usize::from(!may_pass && legal > 1)) as u16;
    }

    fn expand<const CELLS: usize>(&mut self, index: usize, game: &Go, board: &Board<CELLS>) {
        let (first, last) = (self.nodes.len(), self.nodes[index].at.into());
        for at in board.empties().iter().map(|&at| at.into()).filter(|&at| board.is_sensible(at)) {
            self.nodes.push(Node::new(at, priors::of(game, board, at, last)));
        }
        self.nodes.push(Node::new(NOWHERE, priors::PASS));
        self.nodes[index].first_child = first as u32;
        self.nodes[index].child_count = (self.nodes.len() - first) as u16;
    }

    fn simulate<const CELLS: usize>(
        &mut self,
        root: &Go,
        mut board: Board<CELLS>,
        mut first: Option<usize>,
        handicap: f32,
        path: &mut Vec<usize>,
        rng: &mut Rng,
    ) {
        let (mut index, mut last) = (0, [self.nodes[0].at.into(), NOWHERE]);
        path.clear();
        while let Some(child) = first.take().or_else(|| self.most_urgent(index)) {
            index = child;
            path.push(index);
            last = [self.nodes[index].at.into(), last[0]];
            if last[0] == NOWHERE {
                board.pass()
            } else {
                board.play(last[0])
            }
            let Node { child_count, playouts, .. } = self.nodes[index];
            let has_room = self.nodes.len() + CELLS <= self.most_nodes;
            if child_count == 0 && playouts >= EXPAND_AFTER && last != [NOWHERE; 2] && has_room {
                let step = |game: Go, &node: &usize| game.after(self.nodes[node].mv::<CELLS>());
                self.expand(index, &path.iter().fold(root.clone(), step), &board);
            }
        }

        let mut mover = board.mover;
        let mut first_players: [Cell; CELLS] = [0; CELLS];
        policy::play_out(&mut board, last, rng, |at, colour| {
            let first = &mut first_players[at % CELLS];
            *first = if *first == 0 { colour } else { *first };
        });
        let margin = board.lead() as f32 - handicap;
        let scaled = (margin / root.size().area() as f32).clamp(-0.5, 0.5) + 0.5;
        let for_black = (1.0 - MARGIN_SHARE) * f32::from(margin > 0.0) + MARGIN_SHARE * scaled;

        while let Some(index) = path.pop() {
            mover ^= STONE;
            let value = if mover == BLACK { for_black } else { 1.0 - for_black };
            let node = &mut self.nodes[index];
            node.playouts = node.playouts.saturating_add(1);
            node.playout_wins += value;
            node.games += 1.0;
            node.wins += value;
            first_players[usize::from(node.at) % CELLS] = mover;
            first_players[NOWHERE] = 0;
            let siblings = self.nodes[path.last().copied().unwrap_or(0)].children();
            for sibling in &mut self.nodes[siblings] {
                let weight = f32::from(first_players[usize::from(sibling.at) % CELLS] == mover);
                sibling.rave_games += weight;
                sibling.rave_wins += weight * value;
            }
        }
    }

    #[inline(always)]
    fn most_urgent(&self, index: usize) -> Option<usize> {
        let children = self.nodes[index].children();
        // Urgencies are positive, so their bits order as they do.
        let ranked = self.nodes[children.clone()].iter().zip(children);
        let best =
            ranked.map(|(node, child)| u64::from(node.urgency().to_bits()) << 32 | child as u64);
        best.max().map(|best| best as u32 as usize)
    }
}

/// The lead in area that Black must pass to win.
fn area_to_beat(game: &Go) -> f32 {
    let komi = game.rules().white_bonus() as f32;
    if game.rules().scoring() == Scoring::Area {
        return komi;
    }
    // Area differs from territory by the stones that each side has played. The side to move may
    // get one more than the other, and cautiously assumes so.
    let played = |colour: Colour| {
        let (on_board, lost) = (game.stones(colour).len(), game.prisoners(colour.opponent()));
        on_board as f32 + lost as f32 + f32::from(colour == game.to_move())
    };
    komi + played(Colour::Black) - played(Colour::White)
}
