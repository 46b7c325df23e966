//! Solving and making problems. Each module imports only from those above it.

pub(crate) mod question;
pub(crate) mod wording;

pub(crate) mod teaching;

mod frame;

mod enclosure;

mod candidates;
mod network;
mod sketch;

mod local_search;

mod first_look;
mod ko_status;

pub(crate) mod generate;
pub(crate) mod solve;

#[cfg(feature = "training")]
pub mod training;

pub(crate) fn knob(name: &str, default: f32) -> f32 {
    static ALL: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    ALL.iter().find(|it| it.0 == name).map_or(default, |it| it.1)
}
