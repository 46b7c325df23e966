//! One side's groups, and which checkers they let move to a square.

use arrayvec::ArrayVec;

use crate::rules::bits::Bits;

/// No more groups than this fit on the largest board.
const MOST_GROUPS: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct Group<S> {
    pub(crate) members: S,
    pub(crate) size: u32,
}

/// One side's checkers, sorted into groups once for a position.
pub(crate) struct Groups<S> {
    /// The checkers that stand alone. They are found all at once, and are many in the opening.
    pub(crate) lone: S,
    /// The groups of two or more.
    pub(crate) larger: ArrayVec<Group<S>, MOST_GROUPS>,
}

impl<S: Bits> Groups<S> {
    #[inline(always)]
    pub(crate) fn new() -> Groups<S> {
        Groups { lone: S::EMPTY, larger: ArrayVec::new() }
    }

    /// Sorts `checkers` into groups. It fills `self` in place, since moving the list is slow.
    #[inline(always)]
    pub(crate) fn label(&mut self, checkers: S) {
        S::step(
            #[inline(always)]
            move || {
                let mut rest = checkers & checkers.neighbours();
                self.lone = checkers ^ rest;
                self.larger.clear();
                while !rest.is_empty() {
                    let members = rest.lowest().flood(rest);
                    self.larger.push(Group { members, size: members.count() });
                    rest = rest ^ members;
                }
            },
        )
    }

    #[inline(always)]
    pub(crate) fn largest(&self) -> Group<S> {
        let mut largest = Group { members: self.lone.lowest(), size: 1 };
        for &group in &self.larger {
            largest = if group.size > largest.size { group } else { largest };
        }
        largest
    }

    /// Those of `sources` whose move to `to`, or whose removal if that is empty, leaves all these
    /// `checkers` in one group.
    #[inline(always)]
    pub(crate) fn winners(&self, checkers: S, sources: S, to: S) -> S {
        let around = to.neighbours();
        let mut apart = self.lone & !around;
        for group in &self.larger {
            apart = apart | if group.members.meets(around) { S::EMPTY } else { group.members };
        }
        // Only the checker that moves can have been apart from those that it joins.
        let hopeful = match apart.count() {
            _ if to.is_empty() => sources,
            0 => sources,
            1 => sources & apart,
            _ => S::EMPTY,
        };
        let mut winners = S::EMPTY;
        for from in hopeful.indices() {
            if (checkers ^ S::bit(from) ^ to).is_one_group() {
                winners = winners | S::bit(from);
            }
        }
        winners
    }

    /// The checkers that may move to `to`, a square that holds none of them.
    ///
    /// The other side's checkers have no bearing on this, beyond keeping squares from being empty.
    #[inline(always)]
    pub(crate) fn sources(&self, to: S) -> S {
        S::step(
            #[inline(always)]
            move || {
                let around = to.neighbours();
                let mut largest = Group { members: self.lone & around, size: 1 };
                let mut joined = largest.members.count();
                for &group in &self.larger {
                    let size = if group.members.meets(around) { group.size } else { 0 };
                    joined += size;
                    largest = if size > largest.size { group } else { largest };
                }
                if joined == 0 {
                    return S::EMPTY;
                }
                // A checker from afar lands in a group of `joined + 1`.
                let mut sources = self.lone;
                for group in &self.larger {
                    sources = sources | if group.size <= joined { group.members } else { S::EMPTY };
                }
                // One from a group next to `to` must gain more there than it leaves behind. That can
                // fail only in a group that outnumbers all the others there.
                match joined - largest.size {
                    0 => sources ^ largest.members,
                    gain if gain >= largest.size => sources,
                    gain => sources ^ pinned(largest, to, gain),
                }
            },
        )
    }
}

/// The members of `group` whose move to `to` would cut off `gain` of the others, or more.
#[inline(always)]
fn pinned<S: Bits>(group: Group<S>, to: S, gain: u32) -> S {
    let whole = group.members | to;
    let mut suspects = bridges(whole) & group.members;
    let mut pinned = S::EMPTY;
    while !suspects.is_empty() {
        let suspect = suspects.lowest();
        let lost = whole ^ to.flood(whole ^ suspect);
        if lost.count() > gain {
            pinned = pinned | suspect;
            suspects = suspects ^ suspect;
        } else {
            // What hangs on this checker can only cut off less.
            suspects = suspects & !lost;
        }
    }
    pinned
}

/// The squares whose neighbours in `set` are not all joined round them by its diagonal
/// neighbours. Taking away any other square splits nothing.
#[inline(always)]
fn bridges<S: Bits>(set: S) -> S {
    let (above, below, right, left) = (set.south(), set.north(), set.west(), set.east());
    // Going clockwise, a neighbour starts a run unless a corner joins it to the one before.
    let top = above & !(left & above.east());
    let east = right & !(above & above.west());
    let bottom = below & !(right & below.west());
    let west = left & !(below & below.east());
    (top & east) | (bottom & west) | ((top | east) & (bottom | west))
}

/// The largest group among some checkers.
pub(crate) fn largest<S: Bits>(checkers: S) -> Group<S> {
    let mut groups = Groups::new();
    groups.label(checkers);
    groups.largest()
}
