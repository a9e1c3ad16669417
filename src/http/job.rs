//! A job: a request that is too much for a handler, and so runs on threads of its own.

use std::pin::pin;
use std::sync::Arc;

use axum::http::HeaderValue;
use axum::response::Response;
use futures_util::future::{OptionFuture, select};
use givens_core::budget::Budget;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::admitted::AdmittedRequest;
use super::app::{App, Phase};
use super::body::ReceivedBody;
use super::capacity::JobSize;
use super::disconnect::ClientWatch;
use super::job_memory::JobMemory;
use super::messages::Overload;
use super::problem::Problem;
use super::stream::StreamWriter;
use super::{headers, response, stream, unpack};
use crate::pipeline::RunContext;

/// Starts the job's thread, and gives the response as soon as its head is known.
pub(super) async fn start(
    request: AdmittedRequest,
    body: ReceivedBody,
    size: JobSize,
    permit: OwnedSemaphorePermit,
) -> Result<Response, Problem> {
    let (compress, voice) = (headers::accepts_gzip(&request.headers), request.voice);
    let (mut writer, reader) = stream::channel(compress, request.app.settings.reply_timeout());
    let budget = Budget::unlimited();
    let (running, ended) = oneshot::channel::<()>();
    let (hand_on_client, replying) = oneshot::channel();
    let mut client = request.watch_client();
    let stop = until_unwanted(Arc::clone(&request.app), writer.closed(), replying);
    let cancellable = budget.clone();
    tokio::spawn(async move {
        select(pin!(stop), ended).await;
        cancellable.cancel();
    });

    let thread = std::thread::Builder::new().name(request.log.id().to_owned());
    let work = move || {
        let _running = running;
        lower_priority(size);
        let outcome = run(&request, body, permit, budget, &mut writer);
        writer.finish(outcome);
    };
    thread.spawn(work).map_err(|_| Problem::busy(Overload::Threads))?;

    let (head, body) = tokio::select! {
        biased;
        opened = reader.open() => opened?,
        Some(()) = OptionFuture::from(client.as_mut().map(ClientWatch::left_before_reply)) => {
            return Err(Problem::client_left());
        }
    };
    _ = hand_on_client.send(client);
    let mut response = response::with_head(&head, compress, body, voice);
    // Asks nginx to pass each piece on as it comes.
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response)
}

/// The work of a job. It owns its permit and its memory, so they are free once the work has really
/// stopped, even in a panic, and before the reply ends, so that the client's next request finds them.
fn run(
    request: &AdmittedRequest,
    ReceivedBody { bytes, mut permit }: ReceivedBody,
    _permit: OwnedSemaphorePermit,
    budget: Budget,
    writer: &mut StreamWriter,
) -> Result<(), Problem> {
    let app = &request.app;
    let outcome =
        unpack::files(app, bytes, &mut permit, &request.headers, &budget).and_then(|files| {
            if files.may_need_child() {
                // The wait comes before the time limit starts, so it takes nothing from the work.
                let patience = budget.within(Some(app.settings.child_wait()), None);
                writer.hold_until_reply(app.capacity.await_child(&patience)?);
            }
            let memory = JobMemory::new(&app.capacity, permit);
            let context = RunContext {
                memory: &memory,
                ..RunContext::new(&files, app.settings.limits(), budget)
            };
            request.run(context, writer).map_err(|problem| memory.server_fault().unwrap_or(problem))
        });
    match outcome {
        Ok(tally) => {
            request.log.set_tally(tally);
            Ok(())
        }
        // The work was cut short, so the input is not to blame and another replica should have it.
        Err(_) if app.phase() == Phase::Cancelling => Err(Problem::shutting_down()),
        Err(problem) => Err(problem),
    }
}

/// Resolves when the connection has closed, the client has left, or the server cannot wait longer.
async fn until_unwanted(
    app: Arc<App>,
    connection_closed: impl Future<Output = ()>,
    replying: oneshot::Receiver<Option<ClientWatch>>,
) {
    let mut phase = app.phase.subscribe();
    let client_left = async {
        replying.await.ok()??.left_during_reply().await;
        Some(())
    };
    tokio::select! {
        () = connection_closed => {}
        _ = phase.wait_for(|&phase| phase == Phase::Cancelling) => {}
        Some(()) = client_left => {}
    }
}

/// Lets handlers run first, then small jobs, then large ones. The steps are small, since each costs
/// a fifth of the thread's share against every other process of the host. Only Linux has a priority
/// for each thread, and the threads that this one starts inherit it.
fn lower_priority(size: JobSize) {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(if size == JobSize::Small { 1 } else { 2 });
    #[cfg(not(target_os = "linux"))]
    let _ = size;
}
