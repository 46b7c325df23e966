use std::ops::ControlFlow;

use parlour::{Options, fs};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::fixture;

const FILES: &[&str] = &["solitaire-chess", "klondike", "checkers", "go", "bounce", "pack"];
const SCRAPS: &[u8] = b"()[]{},:\"\\/-x.= 0123456789abcdKQRXOBW\n\xFF";

proptest! {
    #[test]
    fn a_damaged_save_or_pack_is_refused_or_survives_being_written_again(
        name in select(FILES),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, prop::option::of(select(SCRAPS))), 1..4),
    ) {
        let mut bytes = fs::read(fixture(&format!("frozen/v1/{name}.ron"))).unwrap();
        for (place, length, scrap) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), scrap);
        }
        let games = parlour::games();
        let Ok(document) = games.open("a.ron", &bytes) else { return Ok(()) };
        let ends = |document: &parlour::any::Document<'_>| {
            let mut ends = Vec::new();
            let mut keep = |record: parlour::Result<Box<dyn parlour::any::AnyRecord>>| {
                ends.extend(record.map(|record| record.end()));
                ControlFlow::Continue(())
            };
            document.records(&Options::new(), &mut keep).map(|()| ends).unwrap()
        };
        let sound = ends(&document);
        prop_assert_eq!(document.convert("b.svg", None).is_ok(), !sound.is_empty());
        if !sound.is_empty() {
            let copy = document.convert("b.ron", None).unwrap().text;
            prop_assert_eq!(ends(&games.open("b.ron", copy.as_bytes()).unwrap()), sound);
        }
    }
}
