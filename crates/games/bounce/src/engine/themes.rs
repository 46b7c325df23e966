//! What a solution teaches, and the words for it.

use parlour_core::Game;
use parlour_kit::Theme;

use crate::{Bounce, Move, Square};

const STRAY: Theme = Theme {
    name: "stray",
    idea: "A lone checker is a group too. Move it, and there is one group fewer to join.",
};
const BRIDGE: Theme =
    Theme { name: "bridge", idea: "Look for an empty square that touches two of your groups." };
const SMALL_GROUP: Theme = Theme {
    name: "small-group",
    idea: "The move that makes the largest group is not the answer. Count the groups instead.",
};
const VACATED_SQUARE: Theme = Theme {
    name: "vacated-square",
    idea: "Your opponent must move too, and may leave a square that your groups need.",
};
const SPLIT: Theme =
    Theme { name: "split", idea: "A checker may split its group by leaving. Here one should." };
const REMOVAL: Theme = Theme {
    name: "removal",
    idea: "With no move that makes a larger group you remove a checker, and that can help you.",
};
const TWO_WAYS: Theme =
    Theme { name: "two-ways", idea: "Threaten to make one group on two different squares." };
const SQUEEZE: Theme =
    Theme { name: "squeeze", idea: "Leave your opponent no move that makes a larger group." };
const BLOCK: Theme = Theme {
    name: "block",
    idea: "Your opponent is about to make one group. Find the square, and get there first.",
};

/// In the order in which they are taught.
pub(crate) const THEMES: &[Theme] =
    &[STRAY, BRIDGE, VACATED_SQUARE, BLOCK, TWO_WAYS, SMALL_GROUP, REMOVAL, SPLIT, SQUEEZE];

/// The remarks of an explanation. More would bury the point.
const MOST_REMARKS: usize = 2;

/// Each move of a solution with the position that it is played in, from the learner's first.
type Steps = [(Bounce, Move)];

/// The themes of a solution, the main one first, each with the remark that shows it.
pub(crate) fn lessons(steps: &Steps) -> Vec<(Theme, String)> {
    let Some(&(start, first)) = steps.first() else { return Vec::new() };
    let found = [
        (SQUEEZE, squeeze(start, first)),
        (BLOCK, block(start, first)),
        (SPLIT, split(start, first)),
        (REMOVAL, removal(steps)),
        (TWO_WAYS, two_ways(start, first)),
        (SMALL_GROUP, small_group(start, first)),
        (VACATED_SQUARE, vacated_square(steps)),
        (BRIDGE, bridge(start, first)),
        (STRAY, stray(start, first)),
    ];
    found.into_iter().filter_map(|(theme, remark)| Some((theme, remark?))).collect()
}

/// Why a solution works.
pub(crate) fn explanation(steps: &Steps) -> String {
    let remarks = lessons(steps).into_iter().take(MOST_REMARKS).map(|(_, remark)| remark);
    let win = steps.last().filter(|&&(game, mv)| after(game, mv).is_over);
    let end = win.map(|(game, _)| format!("All of {}'s checkers form one group.", game.to_move()));
    remarks.chain(end).collect::<Vec<_>>().join(" ")
}

fn after(mut game: Bounce, mv: Move) -> Bounce {
    game.play_unchecked(mv);
    game
}

/// The same board with the other side to move.
fn passed(game: Bounce) -> Bounce {
    Bounce::from_squares(game.rules(), game.to_move().opponent(), |square| game.checker_at(square))
}

/// The squares on which the side to move can make one group at once.
fn winning_squares(game: Bounce) -> Vec<Square> {
    let wins = game.moves().into_iter().filter(|&mv| after(game, mv).is_over);
    let mut squares: Vec<_> = wins.filter_map(Move::to).collect();
    squares.dedup();
    squares
}

fn squeeze(start: Bounce, first: Move) -> Option<String> {
    let reply = after(start, first).first_move()?;
    (reply.to().is_none() && passed(start).first_move()?.to().is_some()).then(|| {
        let opponent = start.to_move().opponent();
        format!("After {first}, {opponent} can make no larger group and must remove a checker.")
    })
}

fn block(start: Bounce, first: Move) -> Option<String> {
    let (to, opponent) = (first.to()?, start.to_move().opponent());
    (!after(start, first).is_over && winning_squares(passed(start)).contains(&to))
        .then(|| format!("{first} takes the square on which {opponent} could make one group."))
}

fn split(start: Bounce, first: Move) -> Option<String> {
    let (mut group, next) = (start.group_at(first.from()), after(start, first));
    let size = group.len();
    group.retain(|&square| square != first.from());
    let part = next.group_at(*group.first()?);
    (!group.iter().all(|square| part.contains(square)))
        .then(|| format!("{first} splits a group of {size}, as the rules allow."))
}

fn removal(steps: &Steps) -> Option<String> {
    let (game, mv) = steps.iter().step_by(2).find(|(_, mv)| mv.to().is_none())?;
    let (learner, square) = (game.to_move(), mv.from());
    Some(format!("With no move that makes a larger group, {learner} removes {square}."))
}

fn two_ways(start: Bounce, first: Move) -> Option<String> {
    let next = Some(after(start, first)).filter(|next| !next.is_over)?;
    let [one, other, ..] = winning_squares(passed(next))[..] else { return None };
    Some(format!("{first} threatens to make one group on {one} or on {other}."))
}

fn small_group(start: Bounce, first: Move) -> Option<String> {
    let size = start.landing_size(first);
    let most = start.moves().into_iter().map(|mv| start.landing_size(mv)).max()?;
    (size < most).then(|| format!("{first} makes a group of {size}, and passes up one of {most}."))
}

fn vacated_square(steps: &Steps) -> Option<String> {
    steps.windows(2).skip(1).step_by(2).find_map(|pair| {
        let ((replying, reply), (game, mv)) = (pair[0], pair[1]);
        let (opponent, learner, square) = (replying.to_move(), game.to_move(), reply.from());
        (mv.to() == Some(square))
            .then(|| format!("When {opponent} leaves {square}, {learner} moves in."))
    })
}

fn bridge(start: Bounce, first: Move) -> Option<String> {
    let joined = after(start, first).group_at(first.to()?);
    let groups = start.groups(start.to_move());
    let count = groups.iter().filter(|group| group.iter().any(|at| joined.contains(at))).count();
    (count > 1).then(|| format!("{first} joins {count} groups."))
}

fn stray(start: Bounce, first: Move) -> Option<String> {
    let from = first.to().and(Some(first.from()))?;
    (start.group_at(from).len() == 1)
        .then(|| format!("The lone checker on {from} goes to join a group."))
}
