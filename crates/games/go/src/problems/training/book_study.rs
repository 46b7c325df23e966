//! Expert iteration on a book's problem.
//!
//! The book's move shows which question was meant: the one in which that move works, while a pass
//! and the other moves fail. Forced at the root, it then shows the search a line that it might
//! never have tried. A network soon knows those lines by heart, so later studies play variations of
//! the problem in their place.

use std::sync::Arc;

use parlour_core::Rng;

use super::random_fights::varied;
use super::samples::{Notes, Sample};
use super::self_play::{PROOF_SHARE, Playout, SEARCH_MEMORY, meter, play_out};
use crate::problems::candidates::{Candidate, candidates};
use crate::problems::local_search::bits::{Cell, Window};
use crate::problems::local_search::board::{Arena, Board, PASS};
use crate::problems::local_search::fight::Fight;
use crate::problems::local_search::puct::Puct;
use crate::problems::local_search::{KO_THREATS, by_width};
use crate::problems::network::Net;
use crate::problems::question::Given;
use crate::{Go, Point};

/// Successive halving: how many readings are kept, and the share of a move's nodes that each gets.
const HEATS: [(usize, f32); 3] = [(48, 0.015), (12, 0.12), (4, 0.5)];

/// How much a ko looks like a problem's answer, beside an outright success.
const KO_FIT: f32 = 0.7;

/// Where the opponent's chance after a pass is less, no candidate is the question.
const LEAST_URGENCY: f32 = 0.4;

/// How often the book's move is taught, beside one position of a search.
const BOOK_REPEATS: usize = 3;

/// The variations that are glanced at, for each that is played.
const GLANCES: usize = 5;

/// Studies a problem whose right first moves are `answers`, with about `nodes` for each move. It
/// plays so many `variations`, or the book's own line if that is none.
pub fn study(
    game: &Go,
    answers: &[Point],
    net: &Arc<Net>,
    nodes: u64,
    variations: usize,
    rng: &mut Rng,
) -> Vec<Sample> {
    let candidates = candidates(game, &Given::default());
    let mut readings = Vec::new();
    for candidate in candidates.iter().take(HEATS[0].0 / 2) {
        let frame = &candidate.frame;
        let window = Window::about(frame.region | frame.target, game.size());
        for is_ko in [false, true] {
            let fight = by_width!(window, N => {
                BookFight::<N>::new(game, candidate, window, answers, is_ko, net).map(|it| Box::new(it) as Box<dyn Readable>)
            });
            readings.extend(fight.map(|fight| Reading {
                candidate,
                is_ko,
                fight,
                chances: Chances::default(),
            }));
        }
    }
    // A variation needs only a likely question.
    for (count, share) in HEATS.into_iter().take(if variations == 0 { HEATS.len() } else { 2 }) {
        for reading in readings.iter_mut().take(count) {
            reading.chances = reading.fight.look((nodes as f32 * share) as u64);
        }
        let count = count.min(readings.len());
        readings[..count].sort_by(|a, b| b.promise().total_cmp(&a.promise()));
    }
    let mut samples = Vec::new();
    if variations > 0 {
        for reading in readings.iter_mut().take(1) {
            (0..variations).for_each(|_| reading.fight.play_variation(nodes, &mut samples, rng));
        }
        return samples;
    }
    for (rank, reading) in readings.iter_mut().enumerate() {
        if rank == 0 && reading.chances.after_pass > LEAST_URGENCY {
            reading.chances = reading.fight.play(nodes, &mut samples, rng);
        }
        if rank < HEATS[2].0 {
            reading.fight.review(&mut samples, rng);
        }
    }
    samples
}

#[derive(Clone, Copy, Default)]
struct Chances {
    /// The mover's, with the book's move and with the best of the others.
    book: f32,
    rival: f32,
    /// The opponent's, after a pass.
    after_pass: f32,
}

/// A candidate question, with the ko threats on one side.
struct Reading<'a> {
    candidate: &'a Candidate,
    is_ko: bool,
    fight: Box<dyn Readable>,
    chances: Chances,
}

impl Reading<'_> {
    fn fit(&self) -> f32 {
        let Chances { book, rival, after_pass } = self.chances;
        // The answer to a hard problem looks poor until it is read out, so a low chance is forgiven.
        let works = (book + 0.15).min(3.0 * book + 0.03).min(1.0);
        works
            * after_pass
            * after_pass
            * (1.0 - 0.7 * rival)
            * if self.is_ko { KO_FIT } else { 1.0 }
    }

    fn promise(&self) -> f32 {
        self.candidate.weight * (self.fit() + 0.05 * self.chances.after_pass)
    }
}

/// A [`BookFight`] of any width.
trait Readable {
    /// Searches the book's move, the others and a pass a little further.
    fn look(&mut self, nodes: u64) -> Chances;

    /// Plays out the book's move and its strongest rival.
    fn play(&mut self, nodes: u64, samples: &mut Vec<Sample>, rng: &mut Rng) -> Chances;

    /// Plays out that one of a few variations in which a search most corrects the network.
    fn play_variation(&mut self, nodes: u64, samples: &mut Vec<Sample>, rng: &mut Rng);

    /// Takes samples from all that was searched.
    fn review(&mut self, samples: &mut Vec<Sample>, rng: &mut Rng);
}

struct BookFight<const N: usize> {
    fight: Fight<N>,
    puct: Puct<N>,
    start: Board<N>,
    /// There is at least one.
    answers: Vec<Cell>,
}

impl<const N: usize> BookFight<N> {
    /// The fight, if it is still open and one of the answers can be played in it.
    fn new(
        game: &Go,
        candidate: &Candidate,
        window: Window,
        answers: &[Point],
        is_ko: bool,
        net: &Arc<Net>,
    ) -> Option<BookFight<N>> {
        let (mut arena, start) = Arena::new(game, &candidate.frame, window);
        arena.threats[start.mover() ^ usize::from(!is_ko)] = KO_THREATS;
        let cells = answers.iter().filter_map(|&point| window.cell(point));
        let answers: Vec<_> = cells.filter(|&cell| arena.is_playable(&start, cell)).collect();
        (!answers.is_empty() && arena.judge(&start).is_err()).then(|| BookFight {
            fight: Fight::new(arena, net.clone()),
            puct: Puct::new(SEARCH_MEMORY),
            start,
            answers,
        })
    }

    /// The opponent's chance after a first move, with `nodes` more of search.
    fn reply(&mut self, cell: Cell, nodes: u64) -> f32 {
        let board = self.fight.arena.play(&self.start, cell);
        let node = self.puct.search(&mut self.fight, board, &mut meter(nodes));
        self.puct.nodes[node].chance
    }

    /// The best move that is not the book's, with `nodes` more of search.
    fn rival(&mut self, nodes: u64) -> Option<Cell> {
        let root = self.puct.search(&mut self.fight, self.start, &mut meter(nodes));
        let is_rival = |cell| cell != PASS && !self.answers.contains(&cell);
        self.puct.best(&self.puct.nodes[root], is_rival)
    }
}

impl<const N: usize> Readable for BookFight<N> {
    fn look(&mut self, nodes: u64) -> Chances {
        let rival = self.rival(nodes / 2);
        Chances {
            book: 1.0 - self.reply(self.answers[0], nodes),
            rival: rival.map_or(0.0, |cell| 1.0 - self.reply(cell, nodes / 4)),
            after_pass: self.reply(PASS, nodes / 3),
        }
    }

    fn play(&mut self, nodes: u64, samples: &mut Vec<Sample>, rng: &mut Rng) -> Chances {
        let mover = self.start.mover();
        let rival = self.rival(nodes).map(|cell| (cell, 1 - mover, 10));
        for (cell, winner, plies) in [(self.answers[0], mover, 24)].into_iter().chain(rival) {
            let (board, winner) = (self.fight.arena.play(&self.start, cell), Some(winner));
            let playout = Playout { plies, nodes, winner };
            let line = play_out(&mut self.fight, &mut self.puct, board, playout, rng);
            let mut notes = Notes { samples, surprise: None, rng };
            notes.prove(&self.fight, &line, &mut meter(nodes * PROOF_SHARE * plies as u64 / 24));
        }
        let chances = self.look(nodes / 2);
        let is_answer = |cell| f32::from(u8::from(self.answers.contains(&cell)));
        // The book is surely right, but this may not be its question.
        let sample = Sample::new(&mut self.fight, &self.start, chances.book.sqrt(), is_answer);
        samples.extend(sample.iter().cycle().take(BOOK_REPEATS).cloned());
        chances
    }

    fn play_variation(&mut self, nodes: u64, samples: &mut Vec<Sample>, rng: &mut Rng) {
        let (fight, mut puct) = (&mut self.fight, Puct::new(SEARCH_MEMORY));
        let glance = |_| {
            let board = varied(&fight.arena, self.start, rng);
            let node = puct.search(fight, board, &mut meter(nodes / 4));
            let (chance, guess) = (puct.nodes[node].chance, puct.nodes[node].guess);
            ((chance - guess).abs() + 2.0 * chance * (1.0 - chance), board)
        };
        if let Some((_, board)) = (0..GLANCES).map(glance).max_by(|a, b| a.0.total_cmp(&b.0)) {
            let playout = Playout { plies: 12, nodes, winner: None };
            let line = play_out(fight, &mut puct, board, playout, rng);
            let mut notes = Notes { samples, surprise: None, rng };
            notes.review(fight, &puct);
            notes.prove(fight, &line, &mut meter(nodes * PROOF_SHARE / 2));
        }
    }

    fn review(&mut self, samples: &mut Vec<Sample>, rng: &mut Rng) {
        Notes { samples, surprise: None, rng }.review(&mut self.fight, &self.puct);
    }
}
