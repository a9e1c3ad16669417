//! Refusals, as RFC 9457 problem documents.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use givens_core::budget::Timeout;
use givens_core::error::ErrorCode;
use givens_core::message::{Message, Voice, Words};
use givens_read::ReadErrorKind;
use serde::Serialize;

use super::messages::{HttpFault, Overload};
use crate::pipeline::Rejection;

/// The status that stands for a client who left before the reply, as in nginx.
pub(super) const CLIENT_LEFT: u16 = 499;

/// A refusal on its way to the client.
#[derive(Debug)]
pub(super) struct Problem {
    status: StatusCode,
    message: Message,
    line: Option<u32>,
    code: Option<ErrorCode>,
    voice: Voice,
}

/// Why a request cannot be answered at all (RFC 9457).
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Problem))]
pub(super) struct ProblemDocument {
    /// Always `about:blank`: the status is the kind of problem.
    r#type: &'static str,
    /// The name of the status.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// What to mend.
    detail: String,
    /// The line of the input, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    line: Option<u32>,
    /// Where one case is the cause of a 422, the code of its error.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    code: Option<ErrorCode>,
}

impl Problem {
    pub(super) const MEDIA_TYPE: &str = "application/problem+json";

    pub(super) fn new(status: StatusCode, message: impl Into<Message>) -> Self {
        Self { status, message: message.into(), line: None, code: None, voice: Voice::default() }
    }

    pub(super) fn in_voice(self, voice: Voice) -> Self {
        Self { voice, ..self }
    }

    pub(super) fn busy(cause: impl Into<Message>) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, HttpFault::Busy { cause: cause.into() })
    }

    pub(super) fn out_of_memory() -> Self {
        Self::busy(Overload::Memory)
    }

    pub(super) fn shutting_down() -> Self {
        Self::busy(Overload::Stopping)
    }

    pub(super) fn client_left() -> Self {
        let status = StatusCode::from_u16(CLIENT_LEFT).expect("it has three digits");
        Self::new(status, HttpFault::ClientLeft)
    }

    /// A panic, which costs its request and nothing else.
    pub(super) fn internal() -> Self {
        let detail = HttpFault::Internal;
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, detail)
    }
}

impl From<Rejection> for Problem {
    fn from(Rejection { kind, message, line, code }: Rejection) -> Self {
        let status = match kind {
            ReadErrorKind::Syntax => StatusCode::BAD_REQUEST,
            ReadErrorKind::Unavailable => return Self::busy(message),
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
        let document = ProblemDocument {
            r#type: "about:blank",
            title: self.status.canonical_reason().unwrap_or_default(),
            status: self.status.as_u16(),
            detail: self.message.in_words(self.voice),
            line: self.line,
            code: self.code,
        };
        crate::reply::json(&document, &mut body);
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
