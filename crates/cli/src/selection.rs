//! The flags that choose among stored puzzles.

use clap::Arg;
use clap::builder::NonEmptyStringValueParser;
use parlour::trainer::Selection;

use crate::args::{self, Call, valued};

pub(crate) fn collection(help: &'static str) -> Arg {
    valued("collection", "NAME", help).value_parser(NonEmptyStringValueParser::new())
}

pub(crate) fn flags() -> [Arg; 3] {
    [
        args::level("Only the puzzles of this level"),
        collection("Only the puzzles of this collection"),
        valued("theme", "NAME", "Only the puzzles with this theme"),
    ]
}

pub(crate) fn given(call: &Call<'_>) -> Selection {
    let mut selection = Selection::default();
    selection.level = call.value("level");
    selection.collection = call.value("collection");
    selection.theme = call.value("theme");
    selection
}
