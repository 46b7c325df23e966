//! Klondike solitaire for the Parlour engine.
