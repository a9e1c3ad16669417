//! From a body to the files in it: gzip and multipart uploads.

use std::convert::Infallible;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use futures_util::{FutureExt, stream};
use givens_core::budget::Budget;
use givens_engine::check::Part;
use givens_read::InputFile;
use percent_encoding::percent_decode;

use super::app::App;
use super::capacity::MemoryPermit;
use super::messages::HttpFault;
use super::problem::Problem;
use super::{body, headers};
use crate::compare::RequestFiles;
use crate::pipeline::{Rejection, gunzip, is_gzip};

/// The most lines of the field `changes` that a report counts.
const MAX_CHANGES: usize = 100_000;
/// The most files in one upload.
const MAX_FILES: usize = 1_000;

/// Whether the body is a packed file, whose size says nothing of the work that it holds.
pub(super) fn is_packed(bytes: &[u8]) -> bool {
    is_gzip(bytes) || bytes.starts_with(b"PK")
}

/// The boundary of a multipart upload.
fn boundary(headers: &HeaderMap) -> Option<String> {
    let content_type = headers.get(header::CONTENT_TYPE)?.to_str().ok()?;
    content_type
        .get(.."multipart".len())?
        .eq_ignore_ascii_case("multipart")
        .then(|| multer::parse_boundary(content_type).ok())?
}

/// Refuses a compression that we cannot undo, which would otherwise be read as noise.
pub(super) fn check_encoding(headers: &HeaderMap) -> Result<(), Problem> {
    let is_known = |coding: &str| {
        ["gzip", "x-gzip", "identity"].iter().any(|known| coding.eq_ignore_ascii_case(known))
    };
    if headers::items(headers, header::CONTENT_ENCODING).all(is_known) {
        return Ok(());
    }
    let detail = HttpFault::OtherEncoding;
    Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, detail))
}

/// The files of a body, unpacked. `permit` grows with them, and the limit counts them all together.
pub(super) fn files(
    app: &App,
    body: Bytes,
    permit: &mut MemoryPermit,
    headers: &HeaderMap,
    budget: &Budget,
) -> Result<RequestFiles, Problem> {
    let mut total = 0;
    let mut unpack = |bytes: Bytes| -> Result<Bytes, Problem> {
        if !is_gzip(&bytes) {
            return Ok(bytes);
        }
        let grown = |more| {
            total += more;
            body::check_size(app, total as u64)?;
            budget.poll()?;
            app.capacity.grow(permit, more)
        };
        Ok(gunzip(&bytes, body::limit(app), grown)?.into())
    };
    let mut files = split(unpack(body)?, headers)?;
    for file in files.iter_mut() {
        file.bytes = unpack(std::mem::take(&mut file.bytes))?;
    }
    files.take_json_parts();
    Ok(files)
}

/// The parts of a multipart upload, or else the body as one file. The bytes decide: a body in which
/// the boundary does not stand is read as it is, whatever its header says.
pub(super) fn split(body: Bytes, headers: &HeaderMap) -> Result<RequestFiles, Rejection> {
    let is_in_parts = |boundary: &String| {
        body.trim_ascii_start().starts_with(b"--")
            || memchr::memmem::find(&body, format!("\n--{boundary}").as_bytes()).is_some()
    };
    match boundary(headers).filter(is_in_parts) {
        Some(boundary) => parts(body, boundary).now_or_never().expect("the whole body is at hand"),
        None => Ok(RequestFiles::of_body(body)),
    }
}

async fn parts(bytes: Bytes, boundary: String) -> Result<RequestFiles, Rejection> {
    let broken = |error: multer::Error| {
        Rejection::malformed(HttpFault::BrokenUpload { detail: error.to_string() })
    };
    let mut upload = multer::Multipart::new(stream::iter([Ok::<_, Infallible>(bytes)]), boundary);
    let (mut files, mut field_name) = (RequestFiles::default(), None);
    while let Some(field) = upload.next_field().await.map_err(broken)? {
        let exact = field.headers().get(headers::FILE_NAME);
        let exact = exact.map(|name| percent_decode(name.as_bytes()).decode_utf8_lossy());
        let name: Option<String> =
            exact.as_deref().or(field.file_name()).map(|name| name.chars().take(1_000).collect());
        let part = match field.name() {
            Some("catalogue") => Part::Catalogue,
            Some("original") => Part::Original,
            _ => Part::Manuscript,
        };
        let own_name = field.name().unwrap_or_default().chars().take(60).collect::<String>();
        let bytes = field.bytes().await.map_err(broken)?;
        if name.is_none() && own_name == "changes" {
            let text = String::from_utf8_lossy(&bytes);
            files.changes.extend(
                text.lines().filter(|line| !line.is_empty()).take(MAX_CHANGES).map(Into::into),
            );
            files.changes.truncate(MAX_CHANGES);
            continue;
        }
        // A browser sends this for a file input in which nothing was chosen.
        if name.as_deref() == Some("") && bytes.is_empty() {
            continue;
        }
        if name.is_none() && part == Part::Manuscript {
            field_name = Some(own_name);
        }
        files.push(part, InputFile { name, bytes });
        if files.iter().count() > MAX_FILES {
            return Err(Rejection::too_large(HttpFault::TooManyFiles { limit: MAX_FILES }));
        }
    }
    match (files.manuscript.len(), field_name) {
        (0, _) if files.iter().next().is_none() => Err(Rejection::unusable(HttpFault::NoFile)),
        (2.., Some(name)) => Err(Rejection::malformed(HttpFault::OptionAsPart { name })),
        _ => Ok(files),
    }
}
