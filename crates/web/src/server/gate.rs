//! Who is answered.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};

use hyper::{HeaderMap, header};
use parlour::{Error, Result};

/// Lets in the page, and no other site or user of this computer.
pub(super) struct Gate {
    address: SocketAddr,
    secret: String,
    /// It leads to the secret once. A browser's command line, which other users can read, gets this.
    ticket: String,
    is_ticket_spent: AtomicBool,
}

pub(super) enum Admission<'a> {
    /// With what is asked for below the secret.
    Granted(&'a str),
    /// With the path to go to.
    Invited(String),
    Refused,
}

impl Gate {
    pub(super) fn new(address: SocketAddr) -> Result<Gate> {
        let word = || Ok::<_, Error>(format!("{:016x}{:016x}", random()?, random()?));
        Ok(Gate {
            address,
            secret: word()?,
            ticket: word()?,
            is_ticket_spent: AtomicBool::new(false),
        })
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.secret)
    }

    pub(super) fn invitation(&self) -> String {
        format!("http://{}/{}/", self.address, self.ticket)
    }

    pub(super) fn admit<'a>(&self, path: &'a str, headers: &HeaderMap) -> Admission<'a> {
        let parts = path.strip_prefix('/').and_then(|path| path.split_once('/'));
        match parts.filter(|_| self.is_addressed_by(headers)) {
            Some((word, name)) if is_same(word, &self.secret) => Admission::Granted(name),
            Some((word, _))
                if is_same(word, &self.ticket)
                    && !self.is_ticket_spent.swap(true, Ordering::Relaxed) =>
            {
                Admission::Invited(format!("/{}/", self.secret))
            }
            _ => Admission::Refused,
        }
    }

    /// Another `Host` is a name that was pointed at loopback, and another `Origin` is another site.
    fn is_addressed_by(&self, headers: &HeaderMap) -> bool {
        // A browser leaves out the port that `http` implies.
        let port = match self.address.port() {
            80 => String::new(),
            port => format!(":{port}"),
        };
        let is_sent = |name: &str| {
            let (host, origin) = (format!("{name}{port}"), format!("http://{name}{port}"));
            headers.get(header::HOST).is_some_and(|given| *given == host)
                && headers.get_all(header::ORIGIN).iter().all(|given| *given == origin)
        };
        ["127.0.0.1", "localhost"].into_iter().any(is_sent)
    }
}

pub(super) fn random() -> Result<u64> {
    getrandom::u64().map_err(|fault| Error::new(fault.to_string()))
}

/// Takes as long wherever the first difference is.
fn is_same(given: &str, secret: &str) -> bool {
    let difference = given.bytes().zip(secret.bytes()).fold(0, |sum, (a, b)| sum | (a ^ b));
    given.len() == secret.len() && std::hint::black_box(difference) == 0
}
