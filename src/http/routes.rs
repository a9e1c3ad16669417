//! The table of routes.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;
use axum::routing::{get, post};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::app::{App, Phase};
use super::headers::{NOTE, REQUEST_ID, SEED, VERSION};
use super::messages::HttpFault;
use super::problem::Problem;
use super::{body, handler, pages};
use crate::ops::Operation;

pub(super) fn router(app: &Arc<App>, operations: &'static [Operation]) -> Router {
    let mut router = Router::new();
    for operation in operations {
        let handler = move |State(app), request| handler::handle(app, operation, request);
        router = router.route(&format!("/{}", operation.about.name), post(handler));
    }
    let router = router
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics))
        .merge(pages::router())
        .fallback(not_found)
        .method_not_allowed_fallback(wrong_method)
        .with_state(Arc::clone(app));
    match &app.settings.cors_origins()[..] {
        [] => router,
        origins => router.layer(cors(origins)),
    }
}

async fn ready(State(app): State<Arc<App>>) -> Result<&'static str, Problem> {
    if app.phase() == Phase::Serving { Ok("ready\n") } else { Err(Problem::shutting_down()) }
}

async fn metrics(State(app): State<Arc<App>>) -> Response {
    app.metrics.response(&app.capacity)
}

async fn not_found(request: Request) -> Problem {
    body::discard(request);
    Problem::new(StatusCode::NOT_FOUND, HttpFault::NoRoute)
}

async fn wrong_method(request: Request) -> Problem {
    let detail = HttpFault::OtherMethod { method: request.method().to_string() };
    body::discard(request);
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, detail)
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let allowed = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.to_vec())
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([
            header::AUTHORIZATION,
            header::CONTENT_TYPE,
            header::CONTENT_ENCODING,
            REQUEST_ID,
        ])
        .expose_headers([
            SEED,
            NOTE,
            VERSION,
            REQUEST_ID,
            header::RETRY_AFTER,
            header::CONTENT_DISPOSITION,
        ])
}
