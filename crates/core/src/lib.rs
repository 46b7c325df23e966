//! The Game trait of the Parlour engine, with perft, sessions, records, puzzles and diagrams.
