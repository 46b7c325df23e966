//! Serializing positions and moves as their notation.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Notation, Options, Result};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Snapshot {
    position: String,
    #[serde(default)]
    options: Options,
}

/// Serializes a position as its text and rule options: the body of a game's `Serialize`.
///
/// # Errors
/// Those of the serializer.
pub fn serialize_position<G: Notation, S: Serializer>(game: &G, to: S) -> Result<S::Ok, S::Error> {
    Snapshot { position: game.to_text(), options: game.options() }.serialize(to)
}

/// Reads and validates what [`serialize_position`] wrote: the body of a game's `Deserialize`.
///
/// # Errors
/// Those of the deserializer, and of [`Notation::from_text`].
pub fn deserialize_position<'de, G: Notation, D: Deserializer<'de>>(
    from: D,
) -> Result<G, D::Error> {
    let Snapshot { position, options } = Snapshot::deserialize(from)?;
    options
        .check_names(G::OPTIONS)
        .and_then(|()| G::from_text(&position, &options))
        .map_err(serde::de::Error::custom)
}

/// Gives a game `Serialize` and `Deserialize`, through [`serialize_position`] and
/// [`deserialize_position`].
///
/// ```
/// # mod nim { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/core/nim.rs")); }
/// # use nim::*;
/// parlour_core::stored_as_position!(Nim);
///
/// # fn main() -> Result<(), ron::Error> {
/// assert_eq!(ron::to_string(&nim(5))?, r#"(position:"5 first",options:{})"#);
/// # Ok(()) }
/// ```
#[macro_export]
macro_rules! stored_as_position {
    ($game:ty) => {
        impl $crate::__serde::Serialize for $game {
            fn serialize<S: $crate::__serde::Serializer>(
                &self,
                to: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::serialize_position(self, to)
            }
        }

        impl<'de> $crate::__serde::Deserialize<'de> for $game {
            fn deserialize<D: $crate::__serde::Deserializer<'de>>(
                from: D,
            ) -> ::core::result::Result<$game, D::Error> {
                $crate::deserialize_position(from)
            }
        }
    };
}

/// Converts types to and from `String` through their `Display` and their `FromStr`. With that,
/// serde can store a move or a square as its text.
///
/// ```
/// use std::{fmt, str::FromStr};
/// use parlour_core::Error;
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// #[serde(into = "String", try_from = "String")]
/// struct Take(u8);
///
/// parlour_core::stored_as_text!(Take);
/// # impl fmt::Display for Take {
/// #     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.fmt(f) }
/// # }
/// # impl FromStr for Take {
/// #     type Err = Error;
/// #     fn from_str(text: &str) -> Result<Take, Error> { text.parse().map(Take).map_err(Error::new) }
/// # }
/// assert_eq!(ron::to_string(&Take(2))?, "\"2\"");
/// # Ok::<(), ron::Error>(())
/// ```
#[macro_export]
macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        impl From<$type> for String {
            fn from(value: $type) -> String {
                value.to_string()
            }
        }

        impl TryFrom<String> for $type {
            type Error = $crate::Error;

            fn try_from(text: String) -> $crate::Result<$type> {
                text.parse().map_err($crate::Error::new)
            }
        }
    )*};
}
