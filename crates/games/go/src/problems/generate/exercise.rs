//! Turning a position and its question into a puzzle: the lines of play, and the level.

use parlour_core::{Game, Meter, Notation, Verdict};
use parlour_kit::{Line, Puzzle};

use super::words;
use crate::problems::candidates::candidates;
use crate::problems::enclosure::grown;
use crate::problems::ko_status::KoTest;
use crate::problems::local_search::{LocalSearch, Terms, local_search};
use crate::problems::network::Net;
use crate::problems::question::{Assumptions, Goal};
use crate::problems::teaching::Story;
use crate::{Colour, Go, Move, PointSet};

/// The opponent's replies that are weighed at each turn, in the order of the network's policy.
const REPLIES_WEIGHED: usize = 4;
const WRONG_LINES: usize = 3;

/// The nodes with which a sketch is first sized up.
const GLANCE: u64 = 150;

pub(crate) struct Exercise {
    game: Go,
    question: Assumptions,
    search: Box<dyn LocalSearch>,
    /// The terms on which the learner is to succeed.
    terms: Terms,
}

impl Exercise {
    pub(crate) fn new(game: &Go, question: Assumptions, meter: &Meter) -> Option<Exercise> {
        let frame = candidates(game, &question.into()).into_iter().next()?.frame;
        let search = local_search(game, &frame, Net::for_search(), meter.remaining().memory());
        let terms = Terms { ko_master: Some(game.to_move().opponent()), ..Terms::default() };
        Some(Exercise { game: game.clone(), question, search, terms })
    }

    /// The side that seems to lose whoever moves first, if either does, and its best move.
    pub(super) fn imbalance(&mut self, meter: &mut Meter) -> Option<(Colour, Option<Move>)> {
        let learner = self.game.to_move();
        [(learner, &[][..]), (learner.opponent(), &[Move::Pass])].into_iter().find_map(
            |(side, line)| {
                let estimate =
                    meter.slice(GLANCE, |meter| self.search.estimate(line, self.terms, meter));
                (estimate.chance < 0.5).then_some((side, estimate.best))
            },
        )
    }

    /// The puzzle, if exactly one first move is proved to get the best result, and that is no loss.
    /// It must be of `level`, if that is given.
    pub(crate) fn puzzle(&mut self, level: Option<u8>, meter: &mut Meter) -> Option<Puzzle> {
        let learner = self.game.to_move();
        // Most positions fail here, so it is not worth pressing on with one that is slow to tell.
        let share = meter.remaining().nodes().map_or(u64::MAX, |nodes| nodes / 4);
        let (answer, is_ko) = meter.slice(share, |meter| self.only_answer(meter))?;

        let mut puzzle = Puzzle::new(&self.game);
        let replies = self.resistance(&[answer], meter)?;
        let mut lines = Vec::new();
        for &(reply, next) in replies.iter().take(2) {
            lines.push(self.played_out(vec![answer, reply, next], meter)?);
        }
        lines.sort_by_key(|line| std::cmp::Reverse(line.len()));
        let main = lines.first().cloned().unwrap_or(vec![answer]);
        let policy_moves = self.policy_moves(&[]);
        let zone = self.search.prove(&[Move::Pass], self.terms, meter)?.zone;
        puzzle.level = self.grade(&main, policy_moves.first() == Some(&answer), zone);
        if level.is_some_and(|level| level != puzzle.level) {
            return None;
        }
        let nearby = grown(self.question.target.neighbours(), self.question.region);
        let is_tempting =
            |mv: &&Move| **mv != answer && mv.point().is_some_and(|at| nearby.contains(at));
        let (mut wrong_lines, mut refutations) = (Vec::new(), PointSet::new());
        for &mv in policy_moves.iter().filter(is_tempting).take(WRONG_LINES) {
            let (line, reply) = self.refutation(mv, meter)?;
            // A ko that the search retakes by a threat cannot be shown on the board.
            if reply.is_some_and(|reply| self.after(&[mv, reply]).is_none()) {
                continue;
            }
            wrong_lines.push(line);
            refutations = refutations | reply.and_then(Move::point).into_iter().collect();
        }
        let goal = self.question.goal;
        for line in [&main].into_iter().chain(lines.iter().skip(1)) {
            let story = Story::new(&self.game, line, Some(goal), refutations);
            let praise = words::praise(&story, goal, learner.opponent(), is_ko);
            puzzle.lines.push(Line::right(self.game.line_text(line), praise));
            // No line shows that a ko is the best there is.
            if is_ko && puzzle.themes.is_empty() {
                puzzle.themes =
                    ["ko"].into_iter().chain(story.themes()).map(String::from).collect();
            }
        }
        puzzle.lines.extend(wrong_lines);
        puzzle.goal = format!("{learner} to {}", self.question.goal);
        puzzle.comment = words::task(&self.question, learner, is_ko);
        puzzle.terms = self.question.to_options();
        Some(puzzle)
    }

    /// The one first move that gets the best result, and whether that is a ko.
    fn only_answer(&mut self, meter: &mut Meter) -> Option<(Move, bool)> {
        let learner = self.game.to_move();
        let likeliest = self.policy_moves(&[]).into_iter().take(REPLIES_WEIGHED);
        let seems_to_work = |&mv: &Move| {
            meter.slice(GLANCE / 3, |meter| self.search.estimate(&[mv], self.terms, meter)).chance
                < 0.3
        };
        if likeliest.filter(seems_to_work).nth(1).is_some() {
            return None;
        }
        let status = KoTest::new(&[], learner).advance(&mut *self.search, meter)?;
        let is_ko = status.verdict(learner) == Verdict::Draw;
        self.terms.ko_master = Some(if is_ko { learner } else { learner.opponent() });
        let [answer] = self.answers(&[], 2, meter)?[..] else {
            return None;
        };
        Some((answer, is_ko))
    }

    /// One point for each of the learner's moves after the first, up to three; one if the first
    /// is not the instinctive move; one for a sacrifice; and one for every five empty points that
    /// matter. Up to one point is level 1, and each further point is a level.
    fn grade(&self, line: &[Move], is_instinctive: bool, zone: PointSet) -> u8 {
        let room = (zone & self.game.empty_points()).len().min(10);
        let is_sacrifice = words::is_sacrifice(&self.game, line);
        let points = (line.len() / 2).min(3)
            + usize::from(!is_instinctive)
            + usize::from(is_sacrifice)
            + room / 5;
        points.clamp(1, 4) as u8
    }

    /// The learner's moves that succeed after `line`, up to `most`. None do if a pass does.
    fn answers(&mut self, line: &[Move], most: usize, meter: &mut Meter) -> Option<Vec<Move>> {
        let learner = self.game.to_move();
        let after_pass = self.search.prove(&[line, &[Move::Pass]].concat(), self.terms, meter)?;
        let mut answers = Vec::new();
        if after_pass.winner == learner {
            return Some(answers);
        }
        let mut moves = self.policy_moves(line);
        let game = self.after(line)?;
        let is_new = |mv: &Move| !moves.contains(mv) && game.check(*mv).is_ok();
        let others: Vec<_> = after_pass.zone.iter().map(Move::Place).filter(is_new).collect();
        moves.extend(others);
        for mv in moves {
            if self.search.prove(&[line, &[mv]].concat(), self.terms, meter)?.winner == learner {
                answers.push(mv);
            }
            if answers.len() == most {
                break;
            }
        }
        Some(answers)
    }

    /// The natural replies after `line` that must be answered, each with its answer. Those with
    /// only one answer come first.
    fn resistance(&mut self, line: &[Move], meter: &mut Meter) -> Option<Vec<(Move, Move)>> {
        let mut replies = Vec::new();
        for reply in self.policy_moves(line).into_iter().take(REPLIES_WEIGHED) {
            let answers = self.answers(&[line, &[reply]].concat(), 2, meter)?;
            replies.extend(answers.first().map(|&answer| (answers.len(), reply, answer)));
        }
        replies.sort_by_key(|&(answers, ..)| answers);
        // In life and death, a forcing move that any answer meets teaches nothing.
        let is_chase = matches!(self.question.goal, Goal::Capture | Goal::Escape);
        replies.retain(|&(answers, ..)| answers == 1 || is_chase);
        Some(replies.into_iter().map(|(_, reply, answer)| (reply, answer)).collect())
    }

    fn played_out(&mut self, mut line: Vec<Move>, meter: &mut Meter) -> Option<Vec<Move>> {
        let longest = if matches!(self.question.goal, Goal::Capture) { 31 } else { 7 };
        while line.len() < longest
            && let Some(&(reply, answer)) = self.resistance(&line, meter)?.first()
        {
            line.extend([reply, answer]);
        }
        Some(line)
    }

    /// The line in which a first move fails, and the opponent's answer in it.
    fn refutation(&mut self, mv: Move, meter: &mut Meter) -> Option<(Line, Option<Move>)> {
        let opponent = self.game.to_move().opponent();
        let status = KoTest::new(&[mv], opponent).advance(&mut *self.search, meter)?;
        // The most natural refutation teaches more than whichever was found first.
        let mut reply = None;
        for candidate in self.policy_moves(&[mv]).into_iter().take(REPLIES_WEIGHED) {
            if self.search.prove(&[mv, candidate], status.terms, meter)?.winner == opponent {
                reply = Some(candidate);
                break;
            }
        }
        let reply = reply.or(status.proof.best).filter(|&reply| reply != Move::Pass);
        let line: Vec<_> = [mv].into_iter().chain(reply).collect();
        let blame = words::blame(&self.question, opponent, reply, status.winner.is_none());
        Some((Line::wrong(self.game.line_text(&line), blame), reply))
    }

    /// The legal stones after `line`, in the order that they come to mind.
    fn policy_moves(&self, line: &[Move]) -> Vec<Move> {
        let mut moves = self.search.policy_moves(line);
        let game = self.after(line);
        moves
            .retain(|&mv| mv != Move::Pass && game.as_ref().is_some_and(|it| it.check(mv).is_ok()));
        moves
    }

    fn after(&self, line: &[Move]) -> Option<Go> {
        let mut game = self.game.clone();
        line.iter().try_for_each(|&mv| game.play(mv)).ok()?;
        Some(game)
    }
}
