//! HTTP: the page's files, and each call on a thread of its own.

mod assets;
mod connections;
mod guard;

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use aleator_base::Stop;
use axum::Router;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Path, Request, State};
use axum::http::{StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use futures_util::stream;
use tokio::sync::{Semaphore, mpsc};

pub use self::assets::Page;
use crate::api::Call;

/// The largest request, in bytes. A whole game takes a few thousand.
const MAX_REQUEST: usize = 4 << 20;
/// How long a client may take over a request's head, over its body, or to take more of an answer.
const MAX_CLIENT_WAIT: Duration = Duration::from_secs(20);
/// How many analyses and reviews run at once. Further ones wait their turn.
const MAX_LONG_CALLS: usize = 3;
/// How many other calls run at once. They never wait for a long one.
const MAX_SHORT_CALLS: usize = 8;
/// As much as the main thread has, which is what the search is used to.
const STACK_SIZE: usize = 8 << 20;

type Refusal = (StatusCode, String);

#[derive(Clone)]
struct Lanes {
    long: Arc<Semaphore>,
    short: Arc<Semaphore>,
}

/// Stops a call when nobody is left to hear its answer. A connection that closes drops whatever
/// was serving it, and this with it.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Serves the board until the process ends.
pub fn serve(listener: TcpListener, page: Page) -> io::Result<()> {
    let lanes = Lanes {
        long: Arc::new(Semaphore::new(MAX_LONG_CALLS)),
        short: Arc::new(Semaphore::new(MAX_SHORT_CALLS)),
    };
    let routes = Router::new()
        .route("/api/{route}", post(api))
        .fallback(get(move |uri| asset(page, uri)))
        .layer(middleware::from_fn(guarded))
        .with_state(lanes);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(connections::accept_all(listener, routes))
}

async fn guarded(request: Request, next: Next) -> Response {
    let response = match guard::objection(request.headers()) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    (guard::RESPONSE_HEADERS, response).into_response()
}

async fn asset(page: Page, uri: Uri) -> Response {
    match assets::find(page, uri.path()) {
        Some((kind, bytes)) => ([(header::CONTENT_TYPE, kind)], bytes).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such file").into_response(),
    }
}

/// Answers with one JSON object a line: any provisional answers, then the final one or an `error`.
async fn api(
    State(lanes): State<Lanes>,
    Path(route): Path<String>,
    uri: Uri,
    body: Body,
) -> Result<Response, Refusal> {
    let route = format!("{route}?{}", uri.query().unwrap_or_default());
    let call = Call::read(&route, &receive(body).await?)
        .map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
    let stop = StopOnDrop(Stop::default());
    let lane = if call.is_long() { lanes.long } else { lanes.short };
    let mut answers = start(call, stop.0.clone(), lane).await?;
    let lines = stream::poll_fn(move |context| {
        let _held_until_the_end = &stop;
        answers.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    let too_large = || {
        let message = format!("a request may have at most {} MB", MAX_REQUEST >> 20);
        (StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > MAX_REQUEST as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(MAX_CLIENT_WAIT, to_bytes(body, MAX_REQUEST)).await {
        Ok(received) => received.map_err(|_| too_large()),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request took too long".to_owned())),
    }
}

/// Waits for room in the lane, then sets the call going.
async fn start(
    call: Call,
    stop: Stop,
    lane: Arc<Semaphore>,
) -> Result<mpsc::UnboundedReceiver<String>, Refusal> {
    let room = lane.acquire_owned().await.map_err(failure)?;
    let (sender, answers) = mpsc::unbounded_channel();
    let work = move || {
        // Sending fails only when the page has gone, and then `stop` is set.
        call.answer(&stop, &|answer| drop(sender.send(answer.to_line())));
        drop(room);
    };
    thread::Builder::new().stack_size(STACK_SIZE).spawn(work).map_err(failure)?;
    Ok(answers)
}

fn failure(cause: impl ToString) -> Refusal {
    (StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
}
