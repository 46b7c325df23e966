//! What `RU` and `KM` mean.

use crate::rules::KoRule::{Positional, Simple, Situational};
use crate::rules::{KoRule, Rules, Scoring, Size};

/// The points that White gets for N handicap stones.
#[derive(Clone, Copy)]
enum Compensation {
    None,
    N,
    NLessOne,
}

/// The rule sets that count area: how their names start, and their ko rule, suicide and compensation.
const BY_AREA: [(&[&str], KoRule, bool, Compensation); 7] = [
    (&["chineseogs", "chinesekgs"], Positional, false, Compensation::N),
    (&["chin", "cn", "中国", "中國", "중국"], Simple, false, Compensation::N),
    (&["aga", "american", "bga", "british", "french"], Situational, false, Compensation::NLessOne),
    (&["nz", "newzealand"], Situational, true, Compensation::None),
    (&["tromp", "tt"], Positional, true, Compensation::None),
    (&["goe", "ing", "应氏", "應氏"], Simple, true, Compensation::N),
    (&["area"], Simple, false, Compensation::None),
];

const BY_TERRITORY: [&str; 10] =
    ["jap", "jp", "korea", "kr", "territory", "日本", "韩国", "韓國", "일본", "한국"];

/// The names that are written, where one fits.
const NAMES: [&str; 6] = ["Japanese", "Chinese", "AGA", "NZ", "Tromp-Taylor", "GOE"];

/// The rules of this name for a game with so many handicap stones, at the default komi.
pub(super) fn named(name: &str, handicap: usize) -> Option<Rules> {
    let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    if is_among(&BY_TERRITORY) {
        return Some(Rules::new());
    }
    let known = BY_AREA.iter().find(|(starts, ..)| is_among(starts));
    known.map_or_else(
        || spelt_out(&name, handicap),
        |&(_, ko, suicide, compensation)| {
            let rules = Rules::new().with_scoring(Scoring::Area).with_ko(ko);
            Some(rules.with_suicide(suicide).with_compensation(compensation.points(handicap)))
        },
    )
}

/// KataGo's form, such as `koPOSITIONALscoreAREAtaxNONEsui1`, in lower case and without hyphens.
fn spelt_out(name: &str, handicap: usize) -> Option<Rules> {
    fn choice<T: Copy>(name: &str, choices: &[(&str, T)]) -> Option<T> {
        let found = choices.iter().find(|(word, _)| name.contains(word));
        found.map(|&(_, meaning)| meaning)
    }
    let ko = choice(
        name,
        &[("kosimple", Simple), ("kopositional", Positional), ("kosituational", Situational)],
    )?;
    let scoring =
        choice(name, &[("scorearea", Scoring::Area), ("scoreterritory", Scoring::Territory)])?;
    let compensation =
        choice(name, &[("whbn1", Compensation::NLessOne), ("whbn", Compensation::N)]);
    let rules = (Rules::new().with_ko(ko).with_scoring(scoring))
        .with_suicide(name.contains("sui1"))
        .with_compensation(compensation.unwrap_or(Compensation::None).points(handicap));
    let seki_eyes = choice(name, &[("taxnone", true), ("tax", false)]);
    Some(seki_eyes.map_or(rules, |count| rules.with_seki_eyes(count)))
}

/// Whether KataGo's form asks for a group tax or a button, which are not counted.
pub(super) fn has_uncounted_points(name: &str) -> bool {
    name.contains("taxALL") || name.contains("button1")
}

/// The name of a rule set that differs from `rules` in the komi at most, or else counts alike.
pub(super) fn name_of(rules: Rules, handicap: usize) -> &'static str {
    let fits = |name: &&str| {
        named(name, handicap).and_then(|it| it.with_komi(rules.komi()).ok()) == Some(rules)
    };
    let plain = NAMES[usize::from(rules.scoring() == Scoring::Area)];
    NAMES.into_iter().find(fits).unwrap_or(plain)
}

impl Compensation {
    fn points(self, handicap: usize) -> u8 {
        let stones = u8::try_from(handicap).unwrap_or(u8::MAX);
        match self {
            Compensation::N if stones > 1 => stones,
            Compensation::NLessOne => stones.saturating_sub(1),
            _ => 0,
        }
    }
}

/// The points that a komi from the Fox server means. It writes hundredths, and under Chinese rules
/// hundredths of a stone, which is worth two points.
pub(super) fn fox_komi(stated: f64) -> f64 {
    match stated.abs() {
        275.0 | 325.0 | 350.0 | 375.0 => stated / 50.0,
        50.0.. => stated / 100.0,
        _ => stated,
    }
}

/// Whether people would play with this komi.
pub(super) fn is_likely_komi(komi: f64, size: Size) -> bool {
    (2.0 * komi).fract() == 0.0 && komi.abs() < 50.0 && komi.abs() <= (size.area() as f64).max(7.5)
}
