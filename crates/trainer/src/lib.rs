//! Profiles, a puzzle store and progress for the Parlour engine, on SQLite.
