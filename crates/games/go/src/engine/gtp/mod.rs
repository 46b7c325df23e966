//! The Go Text Protocol, version 2, which Sabaki, GoGui and the Go servers speak: from the side of
//! the [engine](GtpEngine), and from that of its [controller](GtpClient).

mod info;

mod clock;
mod commands;
mod server;
mod state;
mod watch;

mod client;
mod connection;
mod error;
mod process;

pub use self::client::GtpClient;
pub use self::error::GtpError;
pub use self::state::GtpEngine;
