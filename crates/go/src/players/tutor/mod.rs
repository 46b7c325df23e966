//! A player made of named rules, each of which can say why.

mod attack;
mod defence;
mod ground;
mod reason;
mod study;

use parlour_core::{Advice, Budget, Game, Player, Rng};

pub use self::reason::{Reason, Rule};
use self::study::{Idea, Study};
use crate::{Go, Move, PointSet};

/// Finds the moves that a rule suggests.
type Finder = fn(&Study<'_>) -> Vec<Idea>;

/// In order of concern: stay alive, then attack, then take open ground.
const RULES: [(Rule, Finder); 24] = [
    (Rule::CaptureAttacker, defence::capture_attacker),
    (Rule::ConnectFromAtari, defence::connect_from_atari),
    (Rule::ExtendFromAtari, defence::extend_from_atari),
    (Rule::PreventDoubleAtari, defence::prevent_double_atari),
    (Rule::AvoidLadder, defence::avoid_ladder),
    (Rule::Connect, defence::connect),
    (Rule::MakeTwoEyes, defence::make_two_eyes),
    (Rule::Capture, attack::capture),
    (Rule::TakeKo, attack::take_ko),
    (Rule::Snapback, attack::snapback),
    (Rule::DoubleAtari, attack::double_atari),
    (Rule::Ladder, attack::ladder),
    (Rule::Net, attack::net),
    (Rule::Cut, attack::cut),
    (Rule::VitalPoint, attack::vital_point),
    (Rule::WinRace, attack::win_race),
    (Rule::AnswerContact, ground::answer_contact),
    (Rule::EmptyCorner, ground::empty_corner),
    (Rule::ApproachCorner, ground::approach_corner),
    (Rule::EncloseCorner, ground::enclose_corner),
    (Rule::ExtendAlongSide, ground::extend_along_side),
    (Rule::ClaimGround, ground::claim_ground),
    (Rule::PushBorder, ground::push_border),
    (Rule::FillNeutral, ground::fill_neutral),
];

/// A teacher for beginners. It plays by the first [`Rule`] that applies, and needs no budget.
///
/// It never fills its own eye, and passes when nothing is left.
///
/// ```
/// use parlour_core::{Budget, Player};
/// use parlour_go::players::{Rule, Tutor};
///
/// let game = "......./......./...O.../..OXO../......./......./....... b".parse()?;
/// let advice = Tutor::new(0).choose(&game, &Budget::new()).unwrap();
/// assert_eq!(advice.reason.rule(), Rule::ExtendFromAtari);
/// assert_eq!(advice.reason.to_string(), "your stone at D4 is in atari: extend at D3");
/// # Ok::<(), parlour_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tutor(Rng);

impl Tutor {
    /// A tutor whose choice among equally good moves depends on the seed.
    pub fn new(seed: u64) -> Tutor {
        Tutor(Rng::new(seed))
    }
}

impl Player<Go> for Tutor {
    type Reason = Reason;

    fn choose(&mut self, game: &Go, _: &Budget) -> Option<Advice<Move, Reason>> {
        game.status().turn()?;
        let study = Study::new(game);
        let apply = |&(rule, find): &(Rule, Finder)| {
            let mut ideas = find(&study);
            ideas.retain(|idea| study.allowed.contains(idea.point));
            self.0.shuffle(&mut ideas);
            let idea = ideas.into_iter().max_by_key(|idea| idea.worth)?;
            Some(Reason::new(rule, idea.point.into(), idea.stones))
        };
        let pass = || Reason::new(Rule::Pass, Move::Pass, PointSet::new());
        let reason = RULES.iter().find_map(apply).unwrap_or_else(pass);
        Some(Advice { mv: reason.mv(), reason })
    }
}
