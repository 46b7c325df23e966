//! Who is answered, and with what.

use std::path::Path;

use parlour::text::MAX_FILE_BYTES;
use serde_json::json;
use tempfile::TempDir;

use crate::assert_has;
use crate::client::{Client, bind};

const ADD_PROFILE: &[u8] = br#"{"store": {"add-profile": "Ada"}}"#;

fn serve() -> (Client, TempDir) {
    let data = TempDir::new().unwrap();
    (Client::of_new_server(data.path()), data)
}

#[test]
fn it_listens_on_loopback_and_names_a_port_that_is_taken() {
    let (client, data) = serve();
    assert!(client.address.ip().is_loopback());
    let port = client.address.port();
    assert_has(bind(port, data.path()).err().unwrap(), &format!("port {port}"));
}

#[test]
fn nothing_is_read_or_changed_without_the_whole_secret() {
    let ((client, _data), (other, _other_data)) = (serve(), serve());
    let secret = client.home.trim_matches('/');
    let near = [&secret[1..], &secret[..31], &format!("{secret}0"), ""].map(|it| format!("/{it}/"));
    for home in near.iter().chain([&"/".to_owned(), &other.home]) {
        for name in ["", "main.js"] {
            let reply = client.get(&format!("{home}{name}"));
            assert_eq!(reply.status, 403, "{home}{name}");
            assert!(!reply.head.contains(secret) && !reply.body.contains(secret));
        }
        let reply = client.send("POST", &format!("{home}desk"), &client.host(), ADD_PROFILE);
        assert_eq!(reply.status, 403, "{home}");
    }
    assert_eq!(client.ask(json!({ "store": "profiles" })), json!([]));
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_secret() {
    let (client, _data) = serve();
    let (host, port) = (client.host(), client.address.port());
    let status = |headers: &str| {
        let page = client.send("GET", &client.home, headers, b"").status;
        (page, client.send("POST", &format!("{}desk", client.home), headers, ADD_PROFILE).status)
    };
    let own = format!("Origin: http://{}\r\n", client.address);
    for headers in [
        String::new(),
        format!("Host: other.invalid:{port}\r\n"),
        format!("Host: localhost.other.invalid:{port}\r\n"),
        "Host: 127.0.0.1\r\n".to_owned(),
        format!("{host}Origin: http://other.invalid\r\n"),
        format!("{host}Origin: http://127.0.0.1:{}\r\n", port ^ 1),
        format!("{host}Origin: null\r\n"),
        format!("{host}{own}Origin: http://other.invalid\r\n"),
    ] {
        assert_eq!(status(&headers), (403, 403), "{headers}");
    }
    assert_eq!(client.ask(json!({ "store": "profiles" })), json!([]));

    assert_eq!(status(&format!("{host}{own}")), (200, 200));
    assert_eq!(status(&format!("Host: localhost:{port}\r\n")), (200, 200));
    assert_eq!(client.ask(json!({ "store": "profiles" })), json!(["Ada"]));
}

#[test]
fn the_invitation_leads_to_the_page_once() {
    let (client, _data) = serve();
    assert_eq!(client.send("GET", &client.invitation, "Host: other.invalid\r\n", b"").status, 403);
    let reply = client.get(&client.invitation);
    assert_eq!(reply.status, 303);
    assert_has(reply.head, &format!("location: {}", client.home));
    assert_eq!(client.get(&client.invitation).status, 403);
}

#[test]
fn every_answer_has_a_strict_policy() {
    let (client, _data) = serve();
    for reply in [client.get(&client.home), client.get("/"), client.post(b"\"ping\"")] {
        assert_has(&reply.head, "content-security-policy: default-src 'none'; script-src 'self';");
        assert_has(&reply.head, "frame-ancestors 'none'");
        assert_has(&reply.head, "x-content-type-options: nosniff");
        assert_has(&reply.head, "referrer-policy: same-origin");
        assert!(!reply.head.contains("unsafe") && !reply.head.contains("access-control"));
    }
}

#[test]
fn the_page_is_served_whole_and_no_other_file_is() {
    const NOT_SERVED: [&str; 5] =
        ["embed.js", "example.html", "link/engine.js", "protocol.js", "styles/embed.css"];
    let (client, _data) = serve();
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
    let mut paths = vec![page.clone()];
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
        } else if !NOT_SERVED.contains(&&*name) {
            let served = client.get(&format!("{}{name}", client.home)).body;
            assert!(served == std::fs::read_to_string(path).unwrap(), "{name} is not served");
        }
    }
    for name in ["../Cargo.toml", "..%2ftrainer.sqlite", "trainer.sqlite", "board/", "desk"] {
        assert_eq!(client.get(&format!("{}{name}", client.home)).status, 404, "{name}");
    }
    assert_eq!(client.send("PUT", &client.home, &client.host(), b"").status, 405);
}

#[test]
fn an_upload_keeps_the_limit_of_a_file() {
    let (client, _data) = serve();
    let mut message = b"{\"records\": \"big.sgf\"}\n".to_vec();
    message.extend_from_slice(&vec![0; MAX_FILE_BYTES + 1]);
    assert_has(client.post(&message).body, "256 MiB");
    message.extend_from_slice(&vec![0; 1 << 20]);
    assert_eq!(client.post(&message).status, 413);
}

#[test]
fn a_bad_request_gets_its_reason() {
    let (client, _data) = serve();
    assert_has(client.post(b"\xff{").body, "error");
    for (request, reason) in [
        (json!("shout"), "unknown variant"),
        (json!({ "look": "../trainer" }), "no such game or draft"),
        (json!({ "discard": "../trainer" }), "no such game or draft"),
        (json!({ "look": "12" }), "no such game or draft"),
        (json!({ "preview": { "game": "chess" } }), "chess"),
        (json!({ "preview": { "game": "go", "options": { "size": "99" } } }), "size"),
        (json!({ "preview": { "game": "go", "seed": "-1" } }), "whole number"),
        (json!({ "store": { "import": [["a.sgf", 10]] } }), "did not arrive whole"),
        (json!({ "open": { "bundled": { "game": "go", "index": 1 << 30 } } }), "no such puzzle"),
    ] {
        assert_has(&client.ask(request)["error"], reason);
    }
}

#[test]
fn a_name_from_the_page_is_never_a_path() {
    let (client, data) = serve();
    let path = data.path().join("private.sgf");
    std::fs::write(&path, "(;GM[1]SZ[9]PB[Hidden]AB[aa];B[bb]C[Correct])").unwrap();
    let added = client.ask(json!({ "store": { "import": [[path, 0]] } }));
    assert_eq!(added["added"], 0);
    let records = client.ask(json!({ "records": path }));
    assert!(!records.to_string().contains("Hidden"), "{records}");
}

#[test]
fn the_page_is_told_no_path() {
    let (client, data) = serve();
    let report = client.play(json!({ "game": "go" }));
    std::fs::remove_dir_all(data.path().join("board")).unwrap();
    std::fs::write(data.path().join("board"), "in the folder's place").unwrap();
    let folder = data.path().file_name().unwrap().to_str().unwrap();
    let opening = json!({ "open": { "review-file": { "name": "a.sgf", "number": 1 } } });
    for reply in [client.upload(opening, "(;GM[1];B[aa])"), client.obey(&report, json!("resign"))] {
        assert!(reply["error"].is_string() && !reply.to_string().contains(folder), "{reply}");
    }
}
