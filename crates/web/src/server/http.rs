//! Listening, and answering in HTTP.

use std::convert::Infallible;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use parlour::any::Games;
use parlour::text::MAX_FILE_BYTES;
use parlour::trainer::Store;
use parlour::{Budget, Context, Error, Place, Result};

use crate::desk::Desk;
use crate::server::folder::Folder;
use crate::server::gate::{Admission, Gate, random};
use crate::server::page;
use crate::server::store::Stored;

/// A browser keeps the choice of theme and profile for each port, so it helps to keep to one.
const USUAL_PORT: u16 = 7275;

/// The room for the line of JSON before an upload.
const LONGEST_REQUEST: usize = 1 << 20;

/// A search has the stack that it has on the command line's main thread.
const SEARCH_STACK: usize = 8 << 20;

/// The page runs its own files, talks to its own server, and can't be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const TEXT: &str = "text/plain; charset=utf-8";

/// The board's server. It listens on loopback alone, and answers only under its secret.
pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    desk: Desk,
    gate: Gate,
}

impl Server {
    /// Takes a port: a free one for 0, and for `None` the usual one if it is free. Games and drafts
    /// are kept in the `folder`.
    ///
    /// # Errors
    /// The port can't be had.
    pub fn bind(
        port: Option<u16>,
        games: Games,
        store: Store,
        folder: PathBuf,
        context: Context,
        budget: Budget,
    ) -> Result<Server> {
        let ports = port.map_or([USUAL_PORT, 0], |port| [port; 2]);
        let listener =
            TcpListener::bind(&ports.map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)))[..]);
        let listener = listener
            .map_err(|fault| Error::new(fault).at(Place::Part(format!("port {}", ports[0]))))?;
        let mut desk =
            Desk::new(games.clone(), context.with_seed(random()?), budget, Folder(folder));
        desk.library = Box::new(Stored::new(games, store));
        let gate = Gate::new(listener.local_addr()?)?;
        Ok(Server { listener, site: Arc::new(Site { desk, gate }) })
    }

    /// The page's address, with the secret.
    pub fn url(&self) -> String {
        self.site.gate.url()
    }

    /// An address that leads to the page once, and so is safe on a browser's command line.
    pub fn invitation(&self) -> String {
        self.site.gate.invitation()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// The system gives it no thread or socket.
    pub fn run(self) -> Result<()> {
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_io()
            .thread_stack_size(SEARCH_STACK)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            loop {
                // One connection's failure is no reason to stop.
                let Ok((stream, _)) = listener.accept().await else { continue };
                let _ = stream.set_nodelay(true);
                let site = Arc::clone(&self.site);
                let service = service_fn(move |request| respond(Arc::clone(&site), request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
        })
    }
}

async fn respond(
    site: Arc<Site>,
    request: Request<Incoming>,
) -> Result<Response<String>, Infallible> {
    let (head, body) = request.into_parts();
    Ok(match (site.gate.admit(head.uri.path(), &head.headers), head.method) {
        (Admission::Refused, _) => reply(
            StatusCode::FORBIDDEN,
            TEXT,
            "Open the whole address that `parlour serve` printed.\n",
        ),
        (Admission::Invited(path), _) => {
            let mut response = reply(StatusCode::SEE_OTHER, TEXT, "");
            response
                .headers_mut()
                .extend(HeaderValue::try_from(path).map(|path| (header::LOCATION, path)));
            response
        }
        (Admission::Granted("desk"), Method::POST) => ask(site, body).await,
        (Admission::Granted(name), Method::GET | Method::HEAD) => match page::file(name) {
            Some((kind, text)) => reply(StatusCode::OK, kind, text),
            None => reply(StatusCode::NOT_FOUND, TEXT, "There is no such page.\n"),
        },
        _ => reply(StatusCode::METHOD_NOT_ALLOWED, TEXT, ""),
    })
}

async fn ask(site: Arc<Site>, body: Incoming) -> Response<String> {
    let Ok(message) = Limited::new(body, MAX_FILE_BYTES + LONGEST_REQUEST).collect().await else {
        return reply(
            StatusCode::PAYLOAD_TOO_LARGE,
            TEXT,
            "that is too large, or did not arrive whole",
        );
    };
    match tokio::task::spawn_blocking(move || site.desk.respond(&message.to_bytes())).await {
        Ok(answer) => reply(StatusCode::OK, "application/json", answer),
        Err(_) => reply(
            StatusCode::INTERNAL_SERVER_ERROR,
            TEXT,
            "Parlour failed at that: its terminal says why",
        ),
    }
}

fn reply(status: StatusCode, kind: &'static str, body: impl Into<String>) -> Response<String> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
