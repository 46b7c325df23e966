//! The page and its desk on loopback, with the trainer's store.

mod drafting;
mod folder;
mod gate;
mod http;
mod page;
mod store;
mod training;

pub use http::Server;
