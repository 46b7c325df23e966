//! Sides by name, and by colour.

use crate::{Error, Game, Result, Side, Unreadable};

/// What a game calls a side. It is empty for the second side of a one-player game.
pub fn side_name<G: Game>(side: Side) -> &'static str {
    G::SIDES.get(side.index()).copied().unwrap_or_default()
}

/// The side that a game calls `name`, in either letter case.
///
/// # Errors
/// It has no such side.
pub fn side_named<G: Game>(name: &str) -> Result<Side> {
    let mut sides = Side::BOTH.into_iter().zip(G::SIDES);
    match sides.find(|(_, known)| known.eq_ignore_ascii_case(name.trim())) {
        Some((side, _)) => Ok(side),
        None => Err(Error::new(Unreadable::Side { text: name.to_owned(), known: G::SIDES })),
    }
}

/// Makes an enum of two colours stand for the two [`Side`]s, first mover first. It gets `BOTH`,
/// `opponent`, `index`, `Display`, and `From` both ways.
///
/// ```
/// use parlour_core::Side;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Colour { Red, Blue }
///
/// parlour_core::colours_of_sides!(Colour { Red, Blue });
/// assert_eq!(Side::from(Colour::Red.opponent()), Side::Second);
/// assert_eq!(Colour::from(Side::Second).to_string(), "Blue");
/// ```
#[macro_export]
macro_rules! colours_of_sides {
    ($colour:ident { $first:ident, $second:ident }) => {
        impl $colour {
            /// Both colours, in the order of their sides.
            pub const BOTH: [$colour; 2] = [$colour::$first, $colour::$second];

            /// The other colour.
            #[inline(always)]
            #[must_use]
            pub const fn opponent(self) -> $colour {
                match self {
                    $colour::$first => $colour::$second,
                    $colour::$second => $colour::$first,
                }
            }

            /// 0 or 1, for arrays kept by colour.
            #[inline(always)]
            pub const fn index(self) -> usize {
                match self {
                    $colour::$first => 0,
                    $colour::$second => 1,
                }
            }
        }

        impl From<$crate::Side> for $colour {
            #[inline(always)]
            fn from(side: $crate::Side) -> $colour {
                match side {
                    $crate::Side::First => $colour::$first,
                    $crate::Side::Second => $colour::$second,
                }
            }
        }

        impl From<$colour> for $crate::Side {
            #[inline(always)]
            fn from(colour: $colour) -> $crate::Side {
                match colour {
                    $colour::$first => $crate::Side::First,
                    $colour::$second => $crate::Side::Second,
                }
            }
        }

        impl ::core::fmt::Display for $colour {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad([stringify!($first), stringify!($second)][self.index()])
            }
        }
    };
}
