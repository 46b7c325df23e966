//! Solvers and players for any game of the Parlour engine.
