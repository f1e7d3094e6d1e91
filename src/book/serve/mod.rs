//! Serves a book on this machine. `site.rs` keeps it fresh, and `tries.rs` runs what a reader types.

mod site;
mod tries;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures::future::{self, FutureExt};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::{DOCS, Edition, Error};
use crate::spec::{Options, Problems, Suite};
use crate::steps::vocabulary::{Definition, definitions};
use site::{Builder, Site};

/// The most bytes that a try may have.
const LARGEST_BODY: usize = 256 << 10;

/// A book to serve.
pub struct Server {
    /// Which pages surround the chapters.
    pub edition: Edition,
    /// The files and folders to watch.
    pub paths: Vec<PathBuf>,
    /// Loads the features, at the start and after each change.
    pub load: Box<dyn Fn() -> Result<Suite, Problems> + Send>,
    /// For the book's scenarios, and for each try.
    pub options: Options,
    /// On 127.0.0.1. With 0, any that is free.
    pub port: u16,
}

#[derive(Clone)]
struct Shared {
    site: watch::Receiver<Site>,
    options: Options,
    port: u16,
}

impl Server {
    /// Serves until the process is told to end. `ready` is given the address once the pages are there.
    pub fn run(self, ready: impl FnOnce(&str)) -> Result<(), Error> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
            .map_err(|error| Error::Port(self.port, error))?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(trouble)?;
        let rendering = Arc::new(Mutex::new(()));
        let served = runtime.block_on(async {
            let interrupted = interruption().map_err(trouble)?;
            let serving = self.serve(listener, Arc::clone(&rendering), ready).boxed_local();
            future::select(serving, interrupted.map(Ok).boxed_local()).await.factor_first().0
        });
        // Rendering uses a temporary folder. This waits for one under way, and lets no other begin.
        std::mem::forget(rendering.lock());
        runtime.shutdown_background();
        served
    }

    async fn serve(
        self,
        listener: TcpListener,
        rendering: Arc<Mutex<()>>,
        ready: impl FnOnce(&str),
    ) -> Result<(), Error> {
        let (port, options) =
            (listener.local_addr().map_err(trouble)?.port(), self.options.clone());
        let mut site = Builder::start(self, rendering)?;
        site.wait_for(|site| site.version > 0).await.map_err(trouble)?;
        let shared = Shared { site, options, port };
        let routes = Router::new()
            .route("/gridproof/status", get(status))
            .route("/gridproof/steps", get(steps))
            .route("/gridproof/try", post(tries::run))
            .fallback(get(file))
            .layer(DefaultBodyLimit::max(LARGEST_BODY))
            .layer(middleware::from_fn_with_state(shared.clone(), only_our_own))
            .with_state(shared);
        let listener = listener
            .set_nonblocking(true)
            .and_then(|()| tokio::net::TcpListener::from_std(listener));
        let listener = listener.map_err(trouble)?;
        ready(&format!("http://127.0.0.1:{port}/"));
        axum::serve(listener, routes).await.map_err(trouble)
    }
}

fn trouble(cause: impl ToString) -> Error {
    Error::Serve(cause.to_string())
}

/// Ctrl-C, or a polite kill. It is listened for from this call on.
#[cfg(unix)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(
        async move { drop(future::select(interrupt.recv().boxed(), terminate.recv().boxed()).await) },
    )
}

#[cfg(not(unix))]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    Ok(tokio::signal::ctrl_c().map(drop))
}

/// A page of another site can send requests here, by our address or by a name of its own that it
/// points at this machine. The first has its own Origin, and the second its own Host.
fn is_our_own(headers: &HeaderMap, own_port: u16) -> bool {
    let is_ours = |host: &str| {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == own_port.to_string()
    };
    let [host, origin] = [header::HOST, header::ORIGIN]
        .map(|name| headers.get(name).map(|value| value.to_str().unwrap_or_default()));
    host.is_some_and(is_ours) && origin.is_none_or(|origin| origin.strip_prefix("http://") == host)
}

async fn only_our_own(State(shared): State<Shared>, request: Request, next: Next) -> Response {
    if !is_our_own(request.headers(), shared.port) {
        return (StatusCode::FORBIDDEN, "This server answers only its own pages.\n")
            .into_response();
    }
    let guards = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "SAMEORIGIN"),
    ];
    (guards, next.run(request).await).into_response()
}

async fn status(State(shared): State<Shared>) -> Json<Value> {
    let site = shared.site.borrow();
    Json(json!({ "version": site.version, "problem": site.problem, "is_running": site.is_running }))
}

/// For completing a step as it is typed.
async fn steps() -> Json<Value> {
    let entry = |step: &Definition| {
        let puzzle = step.subject().map(|puzzle| puzzle.name);
        json!({ "keyword": step.keyword(), "pattern": step.pattern, "meaning": step.meaning, "puzzle": puzzle })
    };
    Json(definitions().iter().map(entry).collect())
}

/// The book is held in memory, so no address can reach a file on disk.
async fn file(State(shared): State<Shared>, uri: Uri) -> Response {
    let path = percent_decode_str(uri.path().trim_start_matches('/')).decode_utf8_lossy();
    let (path, site) =
        (Path::new(if path.is_empty() { "index.html" } else { &path }), shared.site.borrow());
    let script = path
        .strip_prefix("gridproof")
        .ok()
        .and_then(|name| DOCS.get_file(Path::new("served").join(name)));
    let (status, extension, bytes) = match (site.files.get(path), script) {
        (Some(bytes), _) => (StatusCode::OK, path.extension(), &bytes[..]),
        (_, Some(script)) => (StatusCode::OK, path.extension(), script.contents()),
        // The first build may have failed, and then this is the page that says so.
        _ if site.files.is_empty() => {
            (StatusCode::OK, None, &b"<!DOCTYPE html><title>gridproof</title><body></body>"[..])
        }
        _ => (
            StatusCode::NOT_FOUND,
            None,
            site.files.get(Path::new("404.html")).map_or(&[][..], Vec::as_slice),
        ),
    };
    let media_type = mime_guess::from_ext(extension.and_then(|own| own.to_str()).unwrap_or("html"))
        .first_or_octet_stream();
    let body = match media_type.subtype() == "html" {
        true => with_scripts(&String::from_utf8_lossy(bytes), site.version).into_bytes(),
        false => bytes.to_vec(),
    };
    let charset = if media_type.type_() == "text" { "; charset=utf-8" } else { "" };
    (status, [(header::CONTENT_TYPE, format!("{media_type}{charset}"))], body).into_response()
}

fn with_scripts(page: &str, version: u64) -> String {
    let (body, end) = page.split_at(page.rfind("</body>").unwrap_or(page.len()));
    format!(
        r#"{body}<link rel="stylesheet" href="/gridproof/served.css"><script src="/gridproof/completion.js"></script><script src="/gridproof/try.js"></script><script src="/gridproof/live.js" data-version="{version}"></script>{end}"#
    )
}
