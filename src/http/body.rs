//! Receiving a body within the limits on size, memory and time.
//!
//! The whole body is read before any reply is sent: some clients do not read until they have written
//! everything, and would otherwise deadlock.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{StatusCode, header};
use futures_util::FutureExt;
use http_body_util::BodyExt;

use super::app::App;
use super::body_buffer::BodyBuffer;
use super::capacity::MemoryPermit;
use super::messages::HttpFault;
use super::problem::Problem;
use crate::pipeline::Rejection;

/// How much of a refused body is read and thrown away, and for how long.
const DISCARD_BYTES: usize = 512 << 20;
const DISCARD_TIME: Duration = Duration::from_secs(5);

/// A body, and its share of the server's memory.
pub(super) struct ReceivedBody {
    pub(super) bytes: Bytes,
    pub(super) permit: MemoryPermit,
}

/// The largest body. One that could never be held is too large, not a reason to retry.
pub(super) fn limit(app: &App) -> usize {
    app.settings.max_body.min(app.capacity.largest_request())
}

/// Refuses a declared length at once.
pub(super) fn check_size(app: &App, size: u64) -> Result<(), Problem> {
    if size <= limit(app) as u64 {
        return Ok(());
    }
    let message = HttpFault::LargeBody { limit: limit(app) };
    Err(Rejection::too_large(message).into())
}

pub(super) async fn receive(app: &App, mut body: Body) -> Result<ReceivedBody, Problem> {
    let outcome = {
        let mut reading = std::pin::pin!(read(app, &mut body));
        // A small body often comes with its header, and then needs no timer.
        match reading.as_mut().now_or_never() {
            Some(outcome) => Ok(outcome),
            None => Box::pin(tokio::time::timeout(app.settings.body_timeout, reading)).await,
        }
    };
    let outcome = outcome.map_err(|_| {
        let detail = HttpFault::SlowBody { seconds: app.settings.body_timeout.as_secs_f64() };
        Problem::new(StatusCode::REQUEST_TIMEOUT, detail)
    })?;
    outcome.inspect_err(|_| drain(body))
}

async fn read(app: &App, body: &mut Body) -> Result<ReceivedBody, Problem> {
    let mut permit = MemoryPermit::default();
    let mut buffer = BodyBuffer::new(body.size_hint().lower() as usize);
    while !body.is_end_stream()
        && let Some(frame) = body.frame().await
    {
        let frame = frame.map_err(|_| Rejection::malformed(HttpFault::BrokenBody))?;
        if let Ok(data) = frame.into_data() {
            check_size(app, (buffer.len() + data.len()) as u64)?;
            app.capacity.grow(&mut permit, data.len())?;
            if buffer.len() == 0 && body.is_end_stream() {
                return Ok(ReceivedBody { bytes: data, permit });
            }
            buffer.push(&data).map_err(|_| Problem::out_of_memory())?;
        }
    }
    Ok(ReceivedBody { bytes: buffer.into_bytes(), permit })
}

/// Lets go of a request that is refused before its body is read.
pub(super) fn discard(request: Request) {
    // A client that waits for `100 Continue` sends nothing unless the body is polled.
    if !request.headers().contains_key(header::EXPECT) {
        drain(request.into_body());
    }
}

/// Reads on while the refusal goes out. Closing on a client that is still sending would reset the
/// connection, and it would see a broken pipe instead of the reason.
fn drain(mut body: Body) {
    if body.is_end_stream() {
        return;
    }
    tokio::spawn(tokio::time::timeout(DISCARD_TIME, async move {
        let mut seen = 0;
        while seen < DISCARD_BYTES
            && let Some(Ok(frame)) = body.frame().await
        {
            seen += frame.data_ref().map_or(0, Bytes::len);
        }
    }));
}
