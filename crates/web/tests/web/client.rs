//! A server of the test's own, and a client that can write any header.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;

use parlour::trainer::Store;
use parlour::{Budget, Context, Result};
use parlour_web::Server;
use serde_json::{Value, json};

pub(crate) struct Client {
    pub(crate) address: SocketAddr,
    /// The path of the page, with the secret.
    pub(crate) home: String,
    pub(crate) invitation: String,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

pub(crate) fn bind(port: u16, data: &Path) -> Result<Server> {
    let (games, budget) = (parlour::games(), Budget::new().with_nodes(500));
    let store = Store::open(data.join("trainer.sqlite"), games.clone())?;
    Server::bind(Some(port), games, store, data.join("board"), Context::default(), budget)
}

fn split(url: &str) -> (SocketAddr, String) {
    let (address, path) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
    (address.parse().unwrap(), format!("/{path}"))
}

impl Client {
    /// Starts a server on this data folder. It ends with the tests.
    pub(crate) fn of_new_server(data: &Path) -> Client {
        let server = bind(0, data).unwrap();
        let ((address, home), (_, invitation)) =
            (split(&server.url()), split(&server.invitation()));
        std::thread::spawn(|| server.run());
        Client { address, home, invitation }
    }

    pub(crate) fn host(&self) -> String {
        format!("Host: {}\r\n", self.address)
    }

    pub(crate) fn send(&self, method: &str, path: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(self.address).unwrap();
        let ending = format!("Content-Length: {}\r\nConnection: close\r\n\r\n", body.len());
        let head = format!("{method} {path} HTTP/1.1\r\n{headers}{ending}");
        // A server that refuses a request may hang up before it has all been sent.
        let _ = stream.write_all(head.as_bytes()).and_then(|()| stream.write_all(body));
        let mut text = Vec::new();
        let _ = stream.read_to_end(&mut text);
        let (head, body) = str::from_utf8(&text).unwrap().split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &self.host(), b"")
    }

    pub(crate) fn post(&self, body: &[u8]) -> Reply {
        self.send("POST", &format!("{}desk", self.home), &self.host(), body)
    }

    pub(crate) fn upload(&self, request: Value, file: &str) -> Value {
        serde_json::from_str(&self.post(format!("{request}\n{file}").as_bytes()).body).unwrap()
    }

    pub(crate) fn ask(&self, request: Value) -> Value {
        self.upload(request, "")
    }

    /// The first report of a new sitting.
    pub(crate) fn open(&self, opening: Value) -> Value {
        let opened = self.ask(json!({ "open": opening }));
        assert!(opened["error"].is_null(), "{opened}");
        self.ask(json!({ "look": opened["id"] }))
    }

    pub(crate) fn play(&self, start: Value) -> Value {
        self.open(json!({ "play": { "start": start, "players": [] } }))
    }

    /// Sends a command from a tab that shows this report.
    pub(crate) fn obey(&self, report: &Value, command: Value) -> Value {
        let (id, revision) = (&report["id"], &report["revision"]);
        self.ask(json!({ "obey": { "id": id, "revision": revision, "command": command } }))
    }
}
