//! Accepting connections, and the layers that every request passes through.
//!
//! This stands in for `axum::serve`, which has no timer for a half-sent header and no limit on
//! connections.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Request, header};
use axum::response::Response;
use futures_util::TryFutureExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutWriter;
use tower::{Service, ServiceBuilder};
use tower_http::request_id::{PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::set_header::SetResponseHeaderLayer;

use super::app::{App, Phase};
use super::disconnect::ClientSocket;
use super::headers::{REQUEST_ID, VERSION};
use super::log::log;
use super::request_id::{CountingIds, drop_unfit_id};
use super::request_log::RequestLog;

/// The most that a connection buffers, which also bounds a request's header.
const MAX_BUFFER: usize = 128 << 10;

/// Accepts connections until it is dropped.
pub(super) async fn accept(
    listener: TcpListener,
    app: &Arc<App>,
    router: Router,
    open: &GracefulShutdown,
) {
    loop {
        app.capacity.connections.vacancy().await;
        match listener.accept().await {
            Ok((stream, _)) => {
                let permit = app.capacity.connections.try_take(1);
                let connection =
                    serve_connection(stream, Arc::clone(app), router.clone(), open.watcher());
                tokio::spawn(async move { (connection.await, drop(permit)) });
            }
            // Most likely there are no files left. Trying again at once would spin.
            Err(error) => {
                log!(warn, %error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

async fn serve_connection(stream: TcpStream, app: Arc<App>, mut router: Router, watcher: Watcher) {
    // Nagle's algorithm would hold the last chunk of a reply back for 40 ms.
    _ = stream.set_nodelay(true);
    let socket = ClientSocket::of(&stream);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(app.settings.write_timeout));

    let (app, version) = (&app, HeaderValue::from_static(env!("CARGO_PKG_VERSION")));
    let socket = &socket;
    let service = ServiceBuilder::new()
        .map_request(drop_unfit_id)
        .layer(SetRequestIdLayer::new(REQUEST_ID, CountingIds))
        .layer(PropagateRequestIdLayer::new(REQUEST_ID))
        .layer(SetResponseHeaderLayer::overriding(VERSION, version))
        .layer(SetResponseHeaderLayer::overriding(
            header::X_CONTENT_TYPE_OPTIONS,
            HeaderValue::from_static("nosniff"),
        ))
        .service_fn(move |request| route_request(app, socket, &mut router, request));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(app.settings.header_timeout)
        .max_buf_size(MAX_BUFFER)
        .half_close(true)
        .serve_connection(TokioIo::new(Box::pin(stream)), TowerToHyperService::new(service));
    // A client that leaves or stalls is no fault of the server's.
    _ = watcher.watch(connection).await;
}

/// Opens the request's log, and hands it to its route.
fn route_request(
    app: &Arc<App>,
    socket: &Option<ClientSocket>,
    router: &mut Router,
    mut request: Request<Incoming>,
) -> impl Future<Output = Result<Response, Infallible>> + use<> {
    let log = RequestLog::begin(app, &request);
    request.extensions_mut().insert((Arc::clone(&log), socket.clone()));
    router.call(request).map_ok(move |mut response| {
        log.set_status(response.status());
        if log.app().phase() != Phase::Serving {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    })
}
