//! Go, Go problems and SGF for the Parlour engine.
