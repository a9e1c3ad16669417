//! Refusals, as RFC 9457 problem documents.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::budget::Timeout;
use crate::error::ErrorCode;
use crate::format::ReadErrorKind;
use crate::logic::Language;
use crate::pipeline::Rejection;
use crate::reply::translate;

/// The status that stands for a client who left before the reply, as in nginx.
pub(super) const CLIENT_LEFT: u16 = 499;

/// Why a request cannot be answered at all (RFC 9457).
#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Problem {
    /// Always `about:blank`: the status is the kind of problem.
    r#type: &'static str,
    /// The name of the status.
    title: &'static str,
    /// The HTTP status.
    #[serde(serialize_with = "number")]
    #[schema(value_type = u16)]
    status: StatusCode,
    /// What to mend.
    detail: String,
    /// The line of the input, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    line: Option<u32>,
    /// Where one case is the cause of a 422, the code of its error.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    code: Option<ErrorCode>,
}

fn number<S: serde::Serializer>(status: &StatusCode, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u16(status.as_u16())
}

impl Problem {
    pub(super) const MEDIA_TYPE: &str = "application/problem+json";

    pub(super) fn new(status: StatusCode, detail: impl Into<String>) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self { r#type: "about:blank", title, status, detail: detail.into(), line: None, code: None }
    }

    pub(super) fn in_language(self, language: Language) -> Self {
        Self { detail: translate(&self.detail, language).into_owned(), ..self }
    }

    pub(super) fn busy(cause: &str) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, format!("{cause}; try again in a moment"))
    }

    pub(super) fn out_of_memory() -> Self {
        Self::busy("the server holds as many uploads as it can")
    }

    pub(super) fn shutting_down() -> Self {
        Self::busy("the server is shutting down")
    }

    pub(super) fn client_left() -> Self {
        let status = StatusCode::from_u16(CLIENT_LEFT).expect("it has three digits");
        Self::new(status, "the client closed its connection, so the work was stopped")
    }

    /// A panic, which costs its request and nothing else.
    pub(super) fn internal() -> Self {
        let detail = "the server failed on this request; its log has the request id and the place";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, detail)
    }
}

impl From<Rejection> for Problem {
    fn from(Rejection { kind, message, line, code }: Rejection) -> Self {
        let status = match kind {
            ReadErrorKind::Syntax => StatusCode::BAD_REQUEST,
            ReadErrorKind::Unavailable => return Self::busy(&message),
            ReadErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ReadErrorKind::Unusable | ReadErrorKind::Timeout => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { line, code, ..Self::new(status, message) }
    }
}

impl From<Timeout> for Problem {
    fn from(timeout: Timeout) -> Self {
        Rejection::from(timeout).into()
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut body = Vec::new();
        crate::reply::json(&self, &mut body);
        body.push(b'\n');
        let mut response =
            (self.status, [(header::CONTENT_TYPE, Self::MEDIA_TYPE)], body).into_response();
        let advice = match self.status {
            StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, "1")),
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::REQUEST_TIMEOUT => Some((header::CONNECTION, "close")),
            StatusCode::UNSUPPORTED_MEDIA_TYPE => Some((header::ACCEPT_ENCODING, "gzip")),
            _ => None,
        };
        response
            .headers_mut()
            .extend(advice.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}
