//! What a person sees and touches.

pub(crate) mod diagram;
pub(crate) mod editor;
mod gestures;
pub(crate) mod look;
