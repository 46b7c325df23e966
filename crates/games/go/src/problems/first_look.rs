//! A first look at a problem, by a network that learnt from books: which question is meant, and
//! which move is likely to be the answer.

#![cfg_attr(
    not(feature = "training"),
    allow(unreachable_pub, reason = "the trainer alone sees these")
)]

use super::candidates::Candidate;
use super::local_search::bits::Window;
use super::local_search::board::Arena;
use super::local_search::by_width;
use super::local_search::fight::Fight;
use super::network::{Activations, Input, Net, log2, softmax};
use crate::{Go, Point};

/// Only the weightiest candidates are looked at.
const MOST_VIEWS: usize = 12;

/// One candidate question, as the network sees it.
#[derive(Clone, Debug)]
pub struct View {
    /// The position.
    pub input: Input,
    /// The legal stones, each after its place among the input's moves.
    pub moves: Vec<(u16, Point)>,
    /// The logarithm of the question's odds, before the network's odds are added.
    pub log_odds: f32,
    /// Its place among the candidates.
    candidate: usize,
}

/// What the network makes of a problem.
#[derive(Clone, Debug, Default)]
pub(crate) struct FirstLook {
    /// By candidate, the chance that it is the question.
    pub(crate) questions: Vec<f32>,
    /// The stones with their chances to be the answer, the likeliest first.
    pub(crate) moves: Vec<(Point, f32)>,
}

impl FirstLook {
    pub(crate) fn new(game: &Go, candidates: &[Candidate], net: &Net) -> FirstLook {
        let (views, mut activations) = (views(game, candidates), Activations::default());
        let (mut log_odds, mut policies) = (Vec::new(), Vec::new());
        for view in &views {
            log_odds.push(view.log_odds + net.run(&view.input, &mut activations));
            let logit = |&(at, _): &(u16, Point)| activations.logits[usize::from(at)];
            policies.push(softmax(view.moves.iter().map(logit)));
        }
        let mut look = FirstLook { questions: vec![0.0; candidates.len()], moves: Vec::new() };
        for ((view, policy), chance) in views.iter().zip(policies).zip(softmax(log_odds)) {
            look.questions[view.candidate] = chance;
            for (&(_, point), share) in view.moves.iter().zip(policy) {
                match look.moves.iter_mut().find(|known| known.0 == point) {
                    Some(known) => known.1 += chance * share,
                    None => look.moves.push((point, chance * share)),
                }
            }
        }
        look.moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        look
    }

    /// The chance that a stone is the answer.
    pub(crate) fn chance_of(&self, point: Point) -> f32 {
        self.moves.iter().find(|known| known.0 == point).map_or(0.0, |known| known.1)
    }
}

/// The views of the candidates whose fights are still open.
pub(crate) fn views(game: &Go, candidates: &[Candidate]) -> Vec<View> {
    let view = |(index, candidate): (usize, &Candidate)| {
        let window = Window::about(candidate.frame.region | candidate.frame.target, game.size());
        by_width!(window, N => view::<N>(game, candidate, index, window))
    };
    candidates.iter().enumerate().filter_map(view).take(MOST_VIEWS).collect()
}

fn view<const N: usize>(
    game: &Go,
    candidate: &Candidate,
    index: usize,
    window: Window,
) -> Option<View> {
    let (arena, board) = Arena::<N>::new(game, &candidate.frame, window);
    let prospects = arena.judge(&board).err()?;
    let mut fight = Fight::new(arena, Net::for_search());
    fight.describe(&board, &prospects);
    let legal = (0..).zip(&fight.features.moves).filter(|(_, mv)| mv.1);
    let moves: Vec<_> = legal.filter_map(|(at, mv)| Some((at, window.point(mv.0)?))).collect();
    (!moves.is_empty()).then(|| View {
        input: fight.features.input,
        moves,
        log_odds: log2(candidate.weight),
        candidate: index,
    })
}
