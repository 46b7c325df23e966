#![doc = include_str!("../README.md")]

mod bundled;
mod catalogue;
mod desk;
mod kept;
mod library;
mod models;
mod picture;
mod request;
#[cfg(feature = "server")]
mod server;
mod shelf;
mod sitting;
#[cfg(feature = "worker")]
mod worker;

pub use desk::Desk;
pub use picture::picture;
#[cfg(feature = "server")]
pub use server::Server;
pub use shelf::{MemoryShelf, Shelf};
