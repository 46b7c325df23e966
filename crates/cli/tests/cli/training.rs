use serde_json::json;

use crate::{Home, assert_has};

#[test]
fn a_new_profile_solves_fifteen_go_problems_and_reaches_level_two() {
    let home = Home::new();
    let mut typed = String::from("Ada\n");
    for listed in &home.answers("puzzle list go --level 1")[..15] {
        let puzzle = home.answer(&format!("puzzle show {}", listed["id"]));
        let line = puzzle["lines"].as_array().unwrap().iter().find(|line| line["right"] == true);
        let own_moves = line.unwrap()["moves"].as_array().unwrap().iter().step_by(2);
        typed.push_str("next\n");
        typed.extend(own_moves.map(|mv| format!("{}\n", mv.as_str().unwrap())));
    }
    let out = home.output("train go", &typed);
    assert_eq!(out.matches("Solved!").count(), 15, "{out}");
    assert_has(&out, "You have reached level 2!\nTally: 15 solved, 0 missed.");
    assert_eq!(home.answer("profile list")["levels"]["go"], 2);
}

#[test]
fn a_problem_is_made_exported_removed_imported_and_solved() {
    let home = Home::new();
    let id = home.answers("puzzle list").len() + 1;
    let editing = "title One liberty\nauthor Ada\ngoal Capture the stone\nplace white C3 A5\n\
        place black B3 D3 C4\nremove A5\nplace green A1\nstart black\nterm goal capture\nterm target C3\n\
        C2\nright That fills the last one.\nB2 C2\nwrong White runs out.\nsave\nquit\n";
    let made = home.output("puzzle new go --size 9", editing);
    assert_has(&made, &format!("Saved as puzzle {id}."));
    let before = home.answer(&format!("puzzle show {id}"));

    home.output(&format!("puzzle export {id} --out mine.sgf"), "");
    assert_eq!(home.answer("puzzle import mine.sgf")["duplicates"], 1);
    home.output(&format!("puzzle remove {id}"), "");
    let id = id + 1;
    assert_eq!(home.answer("puzzle import mine.sgf")["ids"], json!([id]));
    let mut after = home.answer(&format!("puzzle show {id}"));
    after["id"] = before["id"].clone();
    assert_eq!(after.as_object_mut().unwrap().remove("collection"), Some(json!("mine")));
    assert!(after.as_object_mut().unwrap().remove("rating").is_some());
    assert_eq!(after.as_object_mut().unwrap().remove("themes"), Some(json!(["capture"])));
    assert_eq!(after, before);

    let out = home.output(
        "train go --profile Ada",
        &format!("open {id}\nB2\nretry\nhint\nhint\nhint\nC2\nlist\n"),
    );
    for said in [
        "White runs out.\nThat does not work.",
        "Hint: Try C2.",
        "last one.\nSolved!",
        "solved  One liberty",
    ] {
        assert_has(&out, said);
    }
}

#[test]
fn the_editor_verifies_and_changes_lines() {
    let home = Home::new();
    let typed = "title Row\nlevel 0\nplace rook a4\nplace pawn b4 c4\nmoves\na4-b4 b4-c4\nwrong\n\
        verify\nmark 1 right Along the row.\nverify\ndrop 2\nquit\nno\n";
    home.assert_transcript("editor", &[("puzzle new solitaire-chess", typed)]);
}

#[test]
fn an_unsaved_puzzle_outlives_the_end_of_input() {
    let home = Home::new();
    let reply =
        home.type_into("puzzle new checkers --position B:W18:B14", "title Mine\n14x23\nright\n");
    let (_, command) = reply.err.trim().split_once("parlour ").unwrap();
    let again = home.type_into(command, "lines\nsave\n");
    assert_has(&again.out, "1. right: 14x23");
    assert_has(&again.out, "Saved as puzzle");
    assert_eq!(again.err, "", "a saved puzzle is not unsaved");
}

#[test]
fn a_rescued_edit_replaces_its_puzzle_and_a_clash_loses_neither_change() {
    let home = Home::new();
    let rescued = |err: String| err.trim().split_once("parlour ").unwrap().1.to_owned();
    let mine = rescued(home.type_into("puzzle edit 1", "title Mine\n").err);
    home.output("puzzle edit 1", "title Theirs\nsave\n");
    let reply = home.type_into(&mine, "save\nsave anyway\n");
    assert_has(&reply.out, "someone else has changed the title of puzzle 1, so nothing");
    assert_eq!(home.answer("puzzle show 1")["title"], "Mine");
    home.output(&rescued(reply.err), "save\n");
    assert_eq!(home.answer("puzzle show 1")["title"], "Theirs");
}

#[test]
fn a_teacher_imports_a_collection_sets_a_level_and_reads_the_progress() {
    let home = Home::new();
    let problem = |title, stones, lines| format!("(;SZ[5]GN[{title}]{stones}{lines})");
    let book = [
        problem(
            "1",
            "AB[bc][cb][dc]AW[cc]LB[cc:A]C[Capture A.]",
            "(;B[cd]C[Its last liberty. RIGHT])(;B[bd]C[Too slow.];W[cd]C[White runs out.])",
        ),
        problem("2", "AB[ab]AW[aa]C[Capture the corner stone.]", "(;B[ba]C[RIGHT])(;B[bb];W[ba])"),
        problem("3", "AB[bd][ce]AW[be]C[Capture the edge stone.]", "(;B[ae]C[RIGHT])"),
    ];
    home.write("Week 1.sgf", &book.concat());
    // With the bundled puzzles gone, the round reads the same whatever they are.
    let bundled = home.answers("puzzle list");
    let ids: Vec<_> = bundled.iter().map(|it| it["id"].to_string()).collect();
    home.output(&format!("puzzle remove {}", ids.join(" ")), "");
    let store = rusqlite::Connection::open(home.path("data/trainer.sqlite")).unwrap();
    store.execute("DELETE FROM sqlite_sequence", []).unwrap();
    let pupil = "\nB2\nretry\nC2\n\nhint\nhint\nhint\nB5\n\nA1\n\nlist\nquit\n";
    home.assert_transcript(
        "teacher",
        &[
            ("puzzle import 'Week 1.sgf' --level 2", ""),
            ("puzzle list --collection 'week 1'", ""),
            ("profile add Ada", ""),
            ("profile set Ada --game go --level 3", ""),
            ("train go --profile Ada --collection 'Week 1' --seed 1", pupil),
            ("profile show Ada", ""),
            ("puzzle export --collection 'Week 1' --out week.html", ""),
        ],
    );
}

#[test]
fn a_shown_solution_does_not_count_and_a_locked_puzzle_stays_shut() {
    let home = Home::new();
    let first = home.answer("puzzle show 1");
    let moves: String = first["lines"][0]["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|mv| format!("{}\n", mv.as_str().unwrap()))
        .collect();
    let out = home.output(
        "train solitaire-chess --profile Ada",
        &format!("open 60\nopen 1\nsolution\nretry\n{moves}"),
    );
    assert_has(&out, "it opens at level 4, and you are at 1");
    assert_has(&out, "Solved!");
    assert_has(&out, "Tally: 0 solved, 1 missed. Ada is at level 1");
}

#[test]
fn verifying_tells_scripts_what_it_found() {
    let home = Home::new();
    let pack = |game, position, mv| {
        format!(
            r#"(version: 1, puzzles: [(game: "{game}", position: "{position}", lines: [(moves: ["{mv}"], right: true)])])"#
        )
    };
    home.write("two.ron", &pack("solitaire-chess", "4/4/4/RR2", "a1-b1"));
    home.write("deep.ron", &pack("bounce", ".BRBR./BRBRBR/RBRBRB/BRBRBR/RBRBRB/.RBRB. r", "b1-a1"));
    let (two, deep) =
        (home.run("puzzle verify two.ron"), home.run("puzzle verify deep.ron --nodes 50"));
    assert_eq!((two.code, deep.code), (1, 3), "{}", deep.err);
    assert_has(&two.out, "second solution: b1-a1");
    assert_has(&deep.out, "unproved: b1-a1");
}
