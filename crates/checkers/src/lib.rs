//! Checkers (English draughts) and PDN for the Parlour engine.
