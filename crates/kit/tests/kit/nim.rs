// The game of the tests, and of the examples in the documentation.

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../core/tests/core/nim.rs"));

impl<const FLAW: u8> parlour_kit::Present for Flawed<FLAW> {}
