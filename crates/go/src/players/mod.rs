//! Those who play Go: a [`Tutor`] that explains itself, a [`TreeSearch`] that tries to win, and
//! the judge of [dead stones](dead_stones).

mod best;
mod patterns;
mod policy;
mod referee;
mod tactics;
mod tutor;

pub use best::{Outlook, TreeSearch};
pub use referee::dead_stones;
pub use tutor::{Reason, Rule, Tutor};
