//! The outlines of chess pieces, suits and the crown, each centred on the origin.

use crate::grid::Chessman;
use crate::table::Suit;

/// A crown, 20 wide.
pub(super) const CROWN: &str = "M-8 6L-10 -5L-4.5 0L0 -8L4.5 0L10 -5L8 6Z";

/// The plinth that every chess piece stands on.
pub(super) const PLINTH: &str = "M-12 16V14Q-12 11 -9 11H9Q12 11 12 14V16Z";

/// A chess piece above its plinth, within 36 by 36.
pub(super) fn chessman(man: Chessman) -> &'static str {
    match man {
        Chessman::King => {
            "M-1.5 -8V-12H-4.5V-15H-1.5V-18H1.5V-15H4.5V-12H1.5V-8Z\
             M-8 11L-7 6Q-15 -1 -12 -6Q-7 -11 0 -6Q7 -11 12 -6Q15 -1 7 6L8 11ZM0 -6V6M-7 6H7"
        }
        Chessman::Queen => {
            "M-8 11L-14 -8L-7 0L-6 -13L-2 -2L0 -15L2 -2L6 -13L7 0L14 -8L8 11ZM-9.3 6.5H9.3\
             M-16 -9a2 2 0 1 0 4 0a2 2 0 1 0 -4 0M12 -9a2 2 0 1 0 4 0a2 2 0 1 0 -4 0\
             M-8 -14a2 2 0 1 0 4 0a2 2 0 1 0 -4 0M4 -14a2 2 0 1 0 4 0a2 2 0 1 0 -4 0\
             M-2 -16a2 2 0 1 0 4 0a2 2 0 1 0 -4 0"
        }
        Chessman::Rook => {
            "M-8 11L-6 -4L-10 -7V-15H-5.5V-11H-2.2V-15H2.2V-11H5.5V-15H10V-7L6 -4L8 11ZM-6 -4H6"
        }
        Chessman::Bishop => {
            "M-7 11L-4.5 5Q-13 -3 0 -13Q13 -3 4.5 5L7 11ZM-4.5 5H4.5M4 -8L0 -2\
             M-2.3 -15.3a2.3 2.3 0 1 0 4.6 0a2.3 2.3 0 1 0 -4.6 0"
        }
        Chessman::Knight => {
            "M-7 11Q-7 4 0 -2Q-4 -1 -7 1L-10 3L-14 -1Q-10 -6 -7 -11L-6 -16L-2 -13L0 -17L2 -13\
             Q13 -10 10 11ZM-5.6 -8a0.6 0.6 0 1 0 1.2 0a0.6 0.6 0 1 0 -1.2 0"
        }
        Chessman::Pawn => "M-8 11Q-3 6 -3 0H-6V-3H-3A5.3 5.3 0 1 1 3 -3H6V0H3Q3 6 8 11Z",
    }
}

/// A suit's sign, within 20 by 20.
pub(super) fn suit(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => {
            "M-4 10Q-1 7 -1 3.5A4.7 4.7 0 1 1 -3.3 -2.2A4.7 4.7 0 1 1 3.3 -2.2\
             A4.7 4.7 0 1 1 1 3.5Q1 7 4 10Z"
        }
        Suit::Diamonds => "M0 -10Q3.5 -4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5 -8 0Q-3.5 -4.5 0 -10Z",
        Suit::Hearts => {
            "M0 10C-4 4 -9.5 1 -9.5 -4C-9.5 -10.5 -1.5 -10.5 0 -4.5C1.5 -10.5 9.5 -10.5 9.5 -4\
             C9.5 1 4 4 0 10Z"
        }
        Suit::Spades => {
            "M0 -10C4 -4.5 9 -2.5 9 2C9 7 3 7.5 1 4Q1.3 8 4 10H-4Q-1.3 8 -1 4C-3 7.5 -9 7 -9 2\
             C-9 -2.5 -4 -4.5 0 -10Z"
        }
    }
}
