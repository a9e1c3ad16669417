//! A reply's head as HTTP headers.

use axum::body::Body;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use givens_core::message::{Voice, Words};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::compression::Gzip;
use super::headers;
use super::headers::{NOTE, SEED};
use super::messages::HttpFault;
use crate::pipeline::{BufferedReply, ReplyHead};

/// A shorter reply gains nothing from compression.
const WORTH_COMPRESSING: usize = 1 << 10;
/// The most bytes of notes in a header. By default nginx refuses a header of more than 4 KiB.
const MAX_NOTE_BYTES: usize = 2 << 10;
/// What a note cannot hold as it is, beside all that is not ASCII. Clients join headers with commas.
const ESCAPED_IN_NOTES: &AsciiSet = &CONTROLS.add(b'%').add(b',');

/// The response for a reply that is complete.
pub(super) fn whole(reply: BufferedReply, request: &HeaderMap, voice: Voice) -> Response {
    let compress = reply.bytes.len() >= WORTH_COMPRESSING && headers::accepts_gzip(request);
    let bytes = if compress { Gzip::new().finish(&reply.bytes) } else { reply.bytes };
    with_head(&reply.head, compress, bytes.into(), voice)
}

pub(super) fn with_head(
    head: &ReplyHead,
    is_compressed: bool,
    body: Body,
    voice: Voice,
) -> Response {
    let mut response = Response::new(body);
    let headers = response.headers_mut();
    headers.reserve(8);
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(head.media_type));
    headers.insert(header::VARY, const { HeaderValue::from_static("accept, accept-encoding") });
    if is_compressed {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    if let Some(seed) = head.seed {
        headers.insert(SEED, seed.into());
    }
    if let Some(Ok(name)) = head
        .extension
        .map(|extension| format!("attachment; filename=\"puzzles.{extension}\"").try_into())
    {
        headers.insert(header::CONTENT_DISPOSITION, name);
    }
    append_notes(&head.notes, voice, headers);
    response
}

/// Appends as many notes as fit, and then one that counts the rest.
fn append_notes(notes: &[String], voice: Voice, headers: &mut HeaderMap) {
    let encode = |note: &str| {
        let text = utf8_percent_encode(note, ESCAPED_IN_NOTES).to_string();
        HeaderValue::try_from(text).expect("a note is encoded as visible ASCII")
    };
    let mut bytes = 0;
    for (index, note) in notes.iter().enumerate() {
        let value = encode(note);
        bytes += NOTE.as_str().len() + value.len();
        if bytes > MAX_NOTE_BYTES {
            let rest = HttpFault::MoreNotes { count: notes.len() - index };
            headers.append(NOTE, encode(&rest.in_words(voice)));
            return;
        }
        headers.append(NOTE, value);
    }
}
