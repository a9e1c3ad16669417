//! The handler of every operation: admit the request, then answer it here or in a job.

use std::sync::Arc;

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::Response;
use givens_core::message::Voice;

use super::admitted::AdmittedRequest;
use super::app::App;
use super::body::ReceivedBody;
use super::capacity::{JobSize, SMALL_BODY};
use super::messages::{HttpFault, Overload};
use super::problem::Problem;
use super::{body, headers, job, unpack};
use crate::ops::Operation;
use crate::options;
use crate::options::Pairs;
use crate::pipeline::{Limits, PreparedOperation};

/// The work that a handler does itself, about half a millisecond. More would hold up the runtime.
const HANDLER_STEPS: i64 = 512;
/// The work for a small request that gets no permit for a job, about a tenth of a second.
const TRIAL_STEPS: i64 = 100_000;

/// Answers a request, or refuses it in the language that it asks for.
pub(super) async fn handle(
    app: Arc<App>,
    operation: &'static Operation,
    request: Request,
) -> Result<Response, Problem> {
    let query = request.uri().query().unwrap_or_default();
    let pairs: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let voice = Voice {
        is_for_page: request.headers().contains_key(headers::PAGE),
        ..options::language(&pairs).into()
    };
    let prepared = match admit(&app, operation, &request, &pairs, voice) {
        Ok(prepared) => prepared,
        Err(problem) => {
            body::discard(request);
            return Err(problem.in_voice(voice));
        }
    };
    let answered = answer(app, operation, prepared, request, voice).await;
    answered.map_err(|problem| problem.in_voice(voice))
}

async fn answer(
    app: Arc<App>,
    operation: &'static Operation,
    prepared: Box<dyn PreparedOperation>,
    request: Request,
    voice: Voice,
) -> Result<Response, Problem> {
    let (parts, body) = request.into_parts();
    let body = body::receive(&app, body).await?;
    let is_quick = operation.about.is_quick && !prepared.is_slow();
    let request = AdmittedRequest::new(app, parts, prepared, voice);

    let is_small = body.bytes.len() <= SMALL_BODY && !unpack::is_packed(&body.bytes);
    if is_small && is_quick {
        // The steps run out before any time limit, so the clock need not be read.
        let limits =
            Limits { request_time: None, case_time: None, ..request.app.settings.limits() };
        if let Some(reply) = request.answer_within(HANDLER_STEPS, &body.bytes, limits) {
            return reply;
        }
    }
    // Boxed, so that a request which is answered at once does not carry this future's size around.
    Box::pin(hand_over(request, body, if is_small { JobSize::Small } else { JobSize::Large })).await
}

/// Everything that can be refused before the body is read.
fn admit(
    app: &App,
    operation: &Operation,
    request: &Request,
    pairs: &Pairs,
    voice: Voice,
) -> Result<Box<dyn PreparedOperation>, Problem> {
    let token = app.settings.token();
    if token.is_some_and(|token| !headers::has_bearer_token(request.headers(), token)) {
        return Err(Problem::new(StatusCode::UNAUTHORIZED, HttpFault::NoToken));
    }
    let prepared = (operation.prepare)(pairs, voice)?;
    unpack::check_encoding(request.headers())?;
    body::check_size(app, request.body().size_hint().lower())?;
    Ok(prepared)
}

/// Moves the work off the runtime. Long jobs can hold every permit for small ones, so a small request that
/// finds none is given a short trial, which is enough for one puzzle.
async fn hand_over(
    request: AdmittedRequest,
    body: ReceivedBody,
    size: JobSize,
) -> Result<Response, Problem> {
    let full = || Problem::busy(Overload::Jobs);
    if let Some(permit) = request.app.capacity.try_job(size) {
        return job::start(request, body, size, permit).await;
    }
    let permit =
        request.app.capacity.try_trial().filter(|_| size == JobSize::Small).ok_or_else(full)?;
    let trial = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        request.answer_within(TRIAL_STEPS, &body.bytes, request.app.settings.limits())
    });
    trial.await.map_err(|_| Problem::internal())?.ok_or_else(full)?
}
