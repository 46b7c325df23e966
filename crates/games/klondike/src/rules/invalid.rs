//! Why a deal or a position may be refused.

use serde::Serialize;

use crate::{Card, Pile};

/// Why a deal or a position is refused.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// The position lists this many piles.
    #[error("there are 7 piles, not {0}")]
    PileCount(usize),
    /// The deal lists this many cards.
    #[error("a deal has 52 cards, not {0}")]
    CardCount(usize),
    /// The deal in ShootMe's form has this many digits.
    #[error("a deal in digits has 156 of them, not {0}")]
    DigitCount(usize),
    /// These three digits name no card.
    #[error("\"{0}\" is not a card: in digits, that is a rank 01 to 13 and a suit 1 to 4")]
    NotCardDigits(String),
    /// PySolFC has no deal of that number.
    #[error("PySolFC's deals are numbered below 10^20, and its ms deals below 2^33")]
    NoSuchDeal,
    /// This card is there twice.
    #[error("{0} is there twice")]
    Repeated(Card),
    /// This card is nowhere.
    #[error("{0} is missing")]
    Missing(Card),
    /// This pile has more face-down cards than it is dealt.
    #[error("pile {0} has more face-down cards than the {most} that it is dealt", most = .0.index())]
    TooManyFaceDown(Pile),
    /// This pile has only face-down cards.
    #[error("the top card of pile {0} is face down")]
    TopFaceDown(Pile),
    /// This card is face down above one that is face up.
    #[error("{0} is face down on a face-up card")]
    FaceDownOnFaceUp(Card),
    /// A face-up card does not fit on the one under it.
    #[error("{card} cannot lie face up on {on}")]
    BrokenRun {
        /// The upper card.
        card: Card,
        /// The lower card.
        on: Card,
    },
    /// The stock and the waste hold this many cards together.
    #[error("the stock and the waste hold {0} cards, and only 24 are dealt to them")]
    TalonTooLarge(usize),
    /// The pass is 0, or beyond the limit.
    #[error("there is no pass {0} under these rules")]
    NoSuchPass(u8),
}
