//! Our own headers, and what a request's headers ask for.

use axum::http::{HeaderMap, HeaderName, header};
use headers_accept::Accept;
use mediatype::names::Q;
use mediatype::{MediaType, MediaTypeList};
use subtle::ConstantTimeEq;

/// Sent by the command line. Faults then read `file:line: reason`, and the reply ends with one more
/// line, the tally as JSON, from which the command takes its exit status.
pub(crate) const COMMAND: HeaderName = HeaderName::from_static("givens-command");
/// On a part of an upload, its file's exact name, percent-encoded. The command sends it, since
/// `filename` cannot carry every name.
pub(crate) const FILE_NAME: HeaderName = HeaderName::from_static("givens-file-name");
pub(crate) const SEED: HeaderName = HeaderName::from_static("givens-seed");
/// One note, percent-encoded.
pub(crate) const NOTE: HeaderName = HeaderName::from_static("givens-note");
/// Marks a request of the editor's page, whose messages have placeholders for the options that they name.
pub(super) const PAGE: HeaderName = HeaderName::from_static("givens-page");
pub(super) const VERSION: HeaderName = HeaderName::from_static("givens-version");
pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The lines of a header that are text.
fn lines(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
}

/// The items of a header that is a list of tokens, such as `gzip, br;q=0.5`.
pub(super) fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    lines(headers, name)
        .flat_map(|line| line.split(','))
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// The index of the offer that `Accept` prefers. Of equals, the earliest wins.
pub(super) fn negotiate(headers: &HeaderMap, offers: &[&'static str]) -> Option<usize> {
    // What curl and most libraries send needs no parsing.
    if lines(headers, header::ACCEPT).all(|line| line == "*/*") {
        return None;
    }
    // Each type has one form here, so `text/csv; charset=utf-8` and `text/csv` ask for the same.
    let range = |mut range: MediaType| {
        range.params.to_mut().retain(|(name, _)| *name == Q);
        range.to_string()
    };
    let ranges = lines(headers, header::ACCEPT).flat_map(MediaTypeList::new).flatten().map(range);
    let accept: Accept = ranges.collect::<Vec<_>>().join(",").parse().ok()?;
    let offers = offers.iter().map(|offer| MediaType::parse(offer.split(';').next()?).ok());
    let offers: Vec<MediaType> = offers.collect::<Option<_>>()?;
    let best = accept.negotiate(&offers)?;
    offers.iter().position(|offer| offer == best)
}

/// Whether `Accept-Encoding` allows gzip, by name or else by `*`.
pub(super) fn accepts_gzip(headers: &HeaderMap) -> bool {
    let allows = |wanted: &str| {
        items(headers, header::ACCEPT_ENCODING).find_map(|item| {
            let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
            let is_refused = weight.split_once('=').is_some_and(|(_, q)| q.parse() == Ok(0.0));
            coding.trim_end().eq_ignore_ascii_case(wanted).then_some(!is_refused)
        })
    };
    allows("gzip").or_else(|| allows("*")).unwrap_or(false)
}

/// Whether the request carries `token`. The time taken depends on nothing but the lengths.
pub(super) fn has_bearer_token(headers: &HeaderMap, token: &str) -> bool {
    let value = headers.get(header::AUTHORIZATION).map_or(&[][..], |value| value.as_bytes());
    value.split_at_checked("Bearer ".len()).is_some_and(|(scheme, given)| {
        scheme.eq_ignore_ascii_case(b"Bearer ") && given.trim_ascii().ct_eq(token.as_bytes()).into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: HeaderName, value: &str) -> HeaderMap {
        HeaderMap::from_iter([(name, value.parse().unwrap())])
    }

    #[test]
    fn accept_is_read_as_rfc_9110_has_it() {
        let offers = ["application/json", "text/plain; charset=utf-8", "text/csv; charset=utf-8"];
        for (accept, best) in [
            ("text/plain;q=0.5, text/csv; charset=utf-8, */*;q=0", Some(2)),
            ("text/*", Some(1)),
            ("TEXT/*, text/plain;Q=0", Some(2)),
            ("application/json;q=0, */*", Some(1)),
            ("text/html, */*;q=0.8", Some(0)),
            ("text/plain, application/json, */*", Some(1)),
            ("nonsense, text/csv", Some(2)),
            ("image/png", None),
        ] {
            assert_eq!(negotiate(&with(header::ACCEPT, accept), &offers), best, "{accept}");
        }
    }

    #[test]
    fn gzip_is_allowed_by_name_or_by_wildcard() {
        for (codings, allowed) in [
            ("br, GZIP", true),
            ("*", true),
            ("gzip; q=0.0, *", false),
            ("*;q=0, gzip;q=0.1", true),
            ("br", false),
        ] {
            assert_eq!(accepts_gzip(&with(header::ACCEPT_ENCODING, codings)), allowed, "{codings}");
        }
    }
}
