//! Asking a server: `--server URL` and the health probe.

use std::io::Read;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use givens_read::InputFile;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};
use reqwest::blocking::multipart::{Form, Part};
use reqwest::blocking::{Client, ClientBuilder, Response};
use reqwest::header::{self, HeaderMap, HeaderValue};
use reqwest::{StatusCode, Url};

use super::exit::{Error, Exit, note};
use crate::compare::RequestFiles;
use crate::http::{COMMAND, FILE_NAME, NOTE, SEED, token_in_file};
use crate::options::Pairs;
use crate::pipeline::{ReplyHead, ReplyWriter};
use crate::reply::Tally;

/// How often a busy server is asked, and the longest wait between two tries.
const TRIES: u32 = 30;
const LONGEST_WAIT: u64 = 60;
/// The refusals that may pass. A proxy gives 502 or 504 while a replica restarts, and 429 to slow a
/// client down. No request changes anything, so it is safe to send one twice.
const RETRIED: [StatusCode; 4] = [
    StatusCode::TOO_MANY_REQUESTS,
    StatusCode::BAD_GATEWAY,
    StatusCode::SERVICE_UNAVAILABLE,
    StatusCode::GATEWAY_TIMEOUT,
];
/// The replies that are not for a terminal.
pub(super) const BINARY_TYPES: [&str; 3] = ["application/pdf", "image/png", "application/zip"];
/// More than the line that ends a reply to the command.
const FOOTER_BYTES: usize = 128;

#[derive(clap::Args)]
pub(super) struct Health {
    /// The address that the server listens on
    #[arg(long, env = "GIVENS_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    listen: SocketAddr,

    /// The server's URL, instead
    #[arg(long, value_name = "URL", value_parser = url)]
    server: Option<Url>,
}

impl Health {
    /// Fails with 1, since Docker gives 2 another meaning.
    pub(super) fn run(self) -> Exit {
        self.probe().map_or_else(
            |error| {
                note(format_args!("givens: {error}"));
                Exit::Failed
            },
            |()| Exit::Success,
        )
    }

    fn probe(mut self) -> Result<(), Error> {
        if self.listen.ip().is_unspecified() {
            self.listen.set_ip(if self.listen.is_ipv4() {
                Ipv4Addr::LOCALHOST.into()
            } else {
                Ipv6Addr::LOCALHOST.into()
            });
        }
        let url = self.server.map_or_else(
            || format!("http://{}/healthz", self.listen),
            |server| route(&server, "healthz"),
        );
        let client = builder(&url).no_proxy().timeout(Duration::from_secs(3)).build()?;
        client.get(url).send()?.error_for_status()?;
        Ok(())
    }
}

/// A server's address, in which `http://` may be left out.
pub(super) fn url(text: &str) -> Result<Url, String> {
    let scheme = if text.contains("://") { "" } else { "http://" };
    Url::parse(&format!("{scheme}{text}")).map_err(|error| error.to_string())
}

fn route(server: &Url, name: &str) -> String {
    format!("{}/{name}", server.as_str().trim_end_matches('/'))
}

fn builder(url: &str) -> ClientBuilder {
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds far sooner than aws-lc"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = Client::builder().user_agent(concat!("givens/", env!("CARGO_PKG_VERSION")));
    // Plain HTTP must work where there are no root certificates, as in the image.
    if url.starts_with("https:") { builder } else { builder.tls_certs_only([]) }
}

/// Runs an operation on a server, and writes what running it here would.
pub(super) fn call(
    server: &Url,
    name: &str,
    pairs: &Pairs,
    inputs: &RequestFiles,
    output: &mut dyn ReplyWriter,
) -> Result<Tally, Error> {
    let response = send(&route(server, name), pairs, inputs)?;
    let status = response.status();
    if !status.is_success() {
        let problem: serde_json::Value =
            serde_json::from_reader(response.take(1 << 20)).unwrap_or_default();
        let detail = problem["detail"]
            .as_str()
            .map_or_else(|| format!("the server answered {status}"), str::to_owned);
        return Err(Error::Told(detail));
    }
    let field = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
    let binary =
        BINARY_TYPES.into_iter().find(|&binary| field(header::CONTENT_TYPE) == Some(binary));
    let seed = field(SEED).and_then(|seed| seed.parse().ok());
    let notes = response.headers().get_all(NOTE).iter();
    let notes =
        notes.map(|note| percent_decode(note.as_bytes()).decode_utf8_lossy().into()).collect();
    output.begin(ReplyHead {
        media_type: binary.unwrap_or("text/plain"),
        extension: None,
        seed,
        notes,
    });
    relay(response, output)
}

/// Sends the request, and again while it is refused for a reason that may pass.
fn send(url: &str, pairs: &Pairs, inputs: &RequestFiles) -> Result<Response, Error> {
    let client = builder(url).timeout(None).connect_timeout(Duration::from_secs(10)).build()?;
    let (token, mut tries) = (token()?, 0);
    loop {
        let mut request = client.post(url).query(pairs).header(COMMAND, "1");
        if let Some(token) = &token {
            request = request.bearer_auth(token.trim());
        }
        if inputs.iter().next().is_some() {
            request =
                request.multipart(inputs.iter().fold(Form::new(), |form, (role, input)| {
                    form.part(role.to_string(), part(input))
                }));
        }
        let response = request.send()?;
        tries += 1;
        let status = response.status();
        if !RETRIED.contains(&status) || tries == TRIES {
            return Ok(response);
        }
        let asked = response
            .headers()
            .get(header::RETRY_AFTER)
            .and_then(|value| value.to_str().ok()?.parse().ok());
        let seconds = asked.unwrap_or(1).min(LONGEST_WAIT);
        note(format_args!("givens: the server answered {status}; trying again in {seconds} s"));
        std::thread::sleep(Duration::from_secs(seconds));
    }
}

fn token() -> Result<Option<String>, Error> {
    match (std::env::var("GIVENS_TOKEN"), std::env::var("GIVENS_TOKEN_FILE")) {
        (Err(_), Ok(path)) => token_in_file(&path)
            .map(Some)
            .map_err(|cause| Error::Told(format!("GIVENS_TOKEN_FILE: {path}: {cause}"))),
        (token, _) => Ok(token.ok()),
    }
}

/// A file of an upload.
///
/// Servers disagree on escapes in `filename`, and none lets it hold a line end. So it gets a name
/// that needs none, such as `C:/books/May.txt`, and the exact name goes in a header of its own.
fn part(input: &InputFile) -> Part {
    let name = input.name.as_deref().unwrap_or_default();
    let exact = utf8_percent_encode(name, NON_ALPHANUMERIC).to_string();
    let exact = HeaderValue::try_from(exact).expect("percent-encoded text is ASCII");
    Part::bytes(input.bytes.to_vec())
        .file_name(name.replace('\\', "/").replace(char::is_control, " "))
        .headers(HeaderMap::from_iter([(FILE_NAME, exact)]))
}

/// Passes the reply on as it comes, all but its last line, which is the tally.
fn relay(mut response: Response, output: &mut dyn ReplyWriter) -> Result<Tally, Error> {
    let (mut held, mut buffer) = (Vec::new(), vec![0; 1 << 16]);
    loop {
        let read = response
            .read(&mut buffer)
            .map_err(|error| Error::Told(format!("the reply broke off: {error}")))?;
        if read == 0 {
            break;
        }
        held.extend_from_slice(&buffer[..read]);
        let tail = held.split_off(held.len().saturating_sub(FOOTER_BYTES));
        if output.write(std::mem::replace(&mut held, tail)).is_break() {
            return Ok(Tally { is_unfinished: true, ..Tally::default() });
        }
    }
    let end = memchr::memrchr(b'\n', &held);
    let tally = end.and_then(|end| serde_json::from_slice(&held[end..]).ok());
    held.truncate(end.filter(|_| tally.is_some()).unwrap_or(held.len()));
    _ = output.write(held);
    tally.ok_or_else(|| {
        Error::Told("the reply ends without its tally, so it may be incomplete".to_owned())
    })
}

impl From<reqwest::Error> for Error {
    /// reqwest keeps the cause, such as a refused connection, at the end of the chain.
    fn from(error: reqwest::Error) -> Self {
        let chain =
            std::iter::successors(std::error::Error::source(&error), |error| error.source());
        Self::Told(
            chain.last().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}")),
        )
    }
}
