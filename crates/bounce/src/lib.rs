//! Mark Steere's Bounce for the Parlour engine.
