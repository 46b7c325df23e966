//! Solitaire Chess for the Parlour engine.
