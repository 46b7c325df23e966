use crate::{Home, assert_has};

#[test]
fn bad_usage_exits_2() {
    let home = Home::new();
    for line in [
        "perft chess 1",
        "perft checkers -1",
        "perft checkers 99999999999999999999",
        "perft checkers 1 --threads 0",
        "perft checkers 1 --size 9",
        "show go --ply 3",
        "show go --position x --file y",
        "solve bounce --time 0",
        "solve bounce --time nan",
        "solve bounce --time 1e300",
        "solve bounce --memory 0",
        "solve klondike --seeds 5..1",
        "generate bounce --count 0",
        "match bounce best --games -3",
        "match klondike best best",
        "play klondike --players human,human",
    ] {
        let reply = home.run(line);
        assert_eq!((reply.code, reply.out.as_str()), (2, ""), "{line}");
    }
}

#[test]
fn bad_input_exits_1_with_its_cause_and_place() {
    let home = Home::new();
    home.write("empty.sgf", "");
    home.write("go.sgf", "(;SZ[9];B[ee])");
    home.write("locked.ron", "");
    let mut permissions = home.path("locked.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(home.path("locked.ron"), permissions).unwrap();
    std::fs::create_dir_all(home.path("taken/trainer.sqlite")).unwrap();
    home.write("new.ron", "(version: 7, game: \"go\", hologram: 1)");
    for (line, wanted) in [
        ("show checkers --moves '11-15 11-15'", "move 2 (11-15): "),
        ("show go --size 99", "option size: "),
        ("show checkers --file go.sgf", "go.sgf: this holds go, not checkers"),
        ("show go --file go.sgf --index 2", "go.sgf: there is no record 2"),
        ("show go --file go.sgf --ply 2", "go.sgf: there is no move 2"),
        ("inspect empty.sgf", "empty.sgf: the file is empty"),
        ("inspect absent.pdn", "absent.pdn: "),
        ("resume new.ron", "new.ron: this save is of format version 7"),
        ("convert go.sgf absent/go.ron", "absent/go.ron: "),
        ("convert go.sgf go.pdf", "no file ending \"pdf\""),
        ("hint go --player wizard", "choose from random, tutor, best"),
        ("solve bounce --size 4 --count", "cannot be counted"),
        ("generate bounce --level 5", "no level 5"),
        ("generate bounce --out absent/a.ron", "absent/a.ron: no file can be made in its folder"),
        ("generate bounce --out locked.ron", "locked.ron: the file is read-only"),
        ("generate bounce --out .", ".: is a directory"),
        (
            "profile list --data-dir taken",
            "trainer.sqlite: the store cannot be used: is a directory",
        ),
        ("puzzle show 99999", "no puzzle 99999"),
        ("puzzle list chess", "no game \"chess\""),
        ("profile remove Nobody", "no profile \"Nobody\""),
        ("profile list --data-dir go.sgf", "go.sgf"),
    ] {
        let reply = home.run(line);
        assert_eq!((reply.code, reply.out.as_str()), (1, ""), "{line}");
        assert_has(&reply.err, wanted);
    }
}

#[test]
fn no_escape_sequence_reaches_the_terminal() {
    let home = Home::new();
    let nasty = "\u{1b}[2J\u{9b}31m";
    let text = nasty.replace('[', "\\[");
    home.write(
        "a.sgf",
        &format!(
            "(;SZ[5]GN[{text}]PB[{text}]US[{text}]C[{text}]AB[ba]AW[aa];B[ab]C[RIGHT {text}])"
        ),
    );
    let id = &home.answer("puzzle import a.sgf")["ids"][0];
    for (line, input) in [
        ("inspect a.sgf".into(), String::new()),
        ("puzzle list go".into(), String::new()),
        (format!("puzzle show {id} --solution"), String::new()),
        (format!("show go --moves {nasty}"), String::new()),
        (format!("inspect {nasty}"), String::new()),
        ("train go --profile Ada".into(), format!("list\n{nasty}\nopen {id}\n{nasty}\nA4\n")),
        (format!("puzzle edit {id}"), format!("lines\ntitle {nasty}\nterm {nasty} 1\nquit\nno\n")),
    ] {
        let reply = home.type_into(&line, &input);
        assert!(!(reply.out + &reply.err).contains(['\u{1b}', '\u{9b}']), "{line}");
    }
}
