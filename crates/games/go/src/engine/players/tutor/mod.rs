//! A player made of named rules, each of which can say why.

mod attack;
mod context;
mod defence;
mod ground;

use parlour_core::{Advice, Budget, Game, Player, Rng};

use self::context::{Candidate, Context};
use super::lesson::{Lesson, TutorRule};
use crate::engine::players::reason::Reason;
use crate::rules::{Go, Move, PointSet};

/// Finds the moves that a rule suggests.
type Finder = fn(&Context<'_>) -> Vec<Candidate>;

/// In order of concern: stay alive, then attack, then take open ground.
const RULES: [(TutorRule, Finder); 24] = [
    (TutorRule::CaptureAttacker, defence::capture_attacker),
    (TutorRule::ConnectFromAtari, defence::connect_from_atari),
    (TutorRule::ExtendFromAtari, defence::extend_from_atari),
    (TutorRule::PreventDoubleAtari, defence::prevent_double_atari),
    (TutorRule::AvoidLadder, defence::avoid_ladder),
    (TutorRule::Connect, defence::connect),
    (TutorRule::MakeTwoEyes, defence::make_two_eyes),
    (TutorRule::Capture, attack::capture),
    (TutorRule::TakeKo, attack::take_ko),
    (TutorRule::Snapback, attack::snapback),
    (TutorRule::DoubleAtari, attack::double_atari),
    (TutorRule::Ladder, attack::ladder),
    (TutorRule::Net, attack::net),
    (TutorRule::Cut, attack::cut),
    (TutorRule::VitalPoint, attack::vital_point),
    (TutorRule::WinRace, attack::win_race),
    (TutorRule::AnswerContact, ground::answer_contact),
    (TutorRule::EmptyCorner, ground::empty_corner),
    (TutorRule::ApproachCorner, ground::approach_corner),
    (TutorRule::EncloseCorner, ground::enclose_corner),
    (TutorRule::ExtendAlongSide, ground::extend_along_side),
    (TutorRule::ClaimGround, ground::claim_ground),
    (TutorRule::PushBorder, ground::push_border),
    (TutorRule::FillNeutral, ground::fill_neutral),
];

/// A teacher for beginners. It plays by the first [`TutorRule`] that applies, and needs no budget.
///
/// It never fills its own eye, and passes when nothing is left.
///
/// ```
/// use parlour_core::{Budget, Player};
/// use parlour_go::{Reason, TutorPlayer, TutorRule};
///
/// let game = "......./......./...O.../..OXO../......./......./....... b".parse()?;
/// let advice = TutorPlayer::new(0).choose(&game, &Budget::new()).unwrap();
/// let Reason::Lesson(lesson) = advice.reason else { unreachable!() };
/// assert_eq!(lesson.rule(), TutorRule::ExtendFromAtari);
/// assert_eq!(lesson.to_string(), "your stone at D4 is in atari: extend at D3");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TutorPlayer(Rng);

impl TutorPlayer {
    /// A tutor whose choice among equally good moves depends on the seed.
    pub fn new(seed: u64) -> TutorPlayer {
        TutorPlayer(Rng::new(seed))
    }
}

impl Player<Go> for TutorPlayer {
    type Reason = Reason;

    fn choose(&mut self, game: &Go, _: &Budget) -> Option<Advice<Move, Reason>> {
        game.status().turn()?;
        let context = Context::new(game);
        let apply = |&(rule, find): &(TutorRule, Finder)| {
            let mut candidates = find(&context);
            candidates.retain(|candidate| context.allowed.contains(candidate.point));
            self.0.shuffle(&mut candidates);
            let candidate = candidates.into_iter().max_by_key(|candidate| candidate.worth)?;
            Some(Lesson::new(rule, candidate.point.into(), candidate.stones))
        };
        let pass = || Lesson::new(TutorRule::Pass, Move::Pass, PointSet::new());
        let lesson = RULES.iter().find_map(apply).unwrap_or_else(pass);
        Some(Advice::new(lesson.mv(), Reason::Lesson(lesson)))
    }
}
