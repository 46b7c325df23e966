//! How another program can fail.

use std::time::Duration;

use parlour_core::text::excerpt;

use crate::rules::Illegal;

/// Why a [`GtpClient`](crate::GtpClient) got no answer: the [cause](parlour_core::Error::cause_as)
/// of its error.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GtpError {
    /// The program could not be run, for the system's reason.
    #[error("it could not be started: {0}")]
    NotStarted(String),
    /// The program ended.
    #[error("it stopped without answering \"{}\" ({how})", excerpt(command))]
    Stopped {
        /// What it was asked.
        command: String,
        /// Its exit status, and the last line of its standard error.
        how: String,
    },
    /// The program did not answer in time.
    #[error("it did not answer \"{}\" in {} s", excerpt(command), waited.as_secs_f64())]
    Silent {
        /// What it was asked.
        command: String,
        /// The time that it had.
        waited: Duration,
    },
    /// The program wrote something that the protocol does not allow there.
    #[error(
        "it answered \"{}\" with \"{}\", which makes no sense in GTP",
        excerpt(command),
        excerpt(answer)
    )]
    Nonsense {
        /// What it was asked.
        command: String,
        /// What it wrote.
        answer: String,
    },
    /// The program answered with `?`.
    #[error("it refused \"{}\": {reason}", excerpt(command))]
    Refused {
        /// What it was asked.
        command: String,
        /// The reason that it gave.
        reason: String,
    },
    /// The program chose a move that the game's rules forbid.
    #[error("it chose an illegal move: {0}")]
    Illegal(Illegal),
    /// The program was asked to analyse, and can only play.
    #[error("it cannot analyse: it knows neither lz-analyze nor kata-analyze")]
    CannotAnalyse,
}
