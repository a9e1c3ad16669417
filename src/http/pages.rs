//! What a browser gets: the editor's page, the API's documentation and its source.

use std::io::{self, Cursor};

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::Redirect;
use axum::routing::get;
use tower::ServiceBuilder;
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;

use super::problem::Problem;
use super::web::{CSS, FILES, SCRIPT};

/// The OpenAPI document. A test writes it from the operations, and fails while it is stale.
pub(crate) const OPENAPI: &str = include_str!("../../openapi.yaml");

/// The page may load and call this server alone. Swagger UI needs inline styles and `data:` images.
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; \
                      object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// What `docs.html` loads of Swagger UI, with the media type of each.
const SWAGGER_FILES: [(&str, &str); 2] =
    [("swagger-ui.css", CSS), ("swagger-ui-bundle.js", SCRIPT)];

/// A file of Swagger UI, out of the archive that the binary holds.
fn swagger_file(name: &str) -> Option<String> {
    let mut archive = ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED)).ok()?;
    let ending = format!("/dist/{name}");
    let is_wanted = |&index: &usize| {
        archive
            .name_for_index(index)
            .is_some_and(|path| path.is_ok_and(|path| path.ends_with(&ending)))
    };
    let index = (0..archive.len()).find(is_wanted)?;
    io::read_to_string(archive.by_index(index).ok()?).ok()
}

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for &(path, media_type, text) in
        FILES.iter().chain([&("/openapi.yaml", "application/yaml", OPENAPI)])
    {
        router = router
            .route(path, get(move || async move { ([(header::CONTENT_TYPE, media_type)], text) }));
    }
    for (name, media_type) in SWAGGER_FILES {
        let unpack = move || swagger_file(name).expect("the archive holds it");
        let serve = move || async move {
            let text =
                tokio::task::spawn_blocking(unpack).await.map_err(|_| Problem::internal())?;
            Ok::<_, Problem>(([(header::CONTENT_TYPE, media_type)], text))
        };
        router = router.route(&format!("/docs/{name}"), get(serve));
    }
    let set =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    router.route("/docs/", get(async || Redirect::permanent("../docs"))).layer(
        ServiceBuilder::new()
            .layer(set(header::CONTENT_SECURITY_POLICY, POLICY))
            .layer(set(header::X_FRAME_OPTIONS, "DENY"))
            .layer(set(header::REFERRER_POLICY, "no-referrer"))
            .layer(set(header::CACHE_CONTROL, "no-cache"))
            .layer(CompressionLayer::new().quality(CompressionLevel::Fastest)),
    )
}
