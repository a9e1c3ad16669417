//! What an operator can set. Each doc comment is the help of a flag and its variable.

use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use axum::http::HeaderValue;
use givens_read::ReadLimits;

use super::log::Level;
use crate::options::{Seconds, Value};
use crate::pipeline::Limits;
use crate::workers::cores;

#[derive(clap::Args)]
pub(crate) struct Settings {
    /// The address to listen on
    #[arg(long, env = "GIVENS_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub(super) listen: SocketAddr,

    /// A bearer token that every operation must carry. Prefer the variable: a flag shows in `ps`
    #[arg(long, env = "GIVENS_TOKEN", hide_env_values = true, value_parser = token)]
    token: Option<String>,

    /// A file that holds the token, such as a mounted secret. It is read once, at the start
    #[arg(long = "token-file", env = "GIVENS_TOKEN_FILE", value_parser = token_in_file, conflicts_with = "token")]
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    mounted_token: Option<String>,

    /// The origins whose pages may call the service, parted by commas, or `*`
    #[arg(long, env = "GIVENS_CORS_ORIGINS", value_delimiter = ',', value_parser = origin, value_name = "ORIGINS")]
    cors_origins: Vec<HeaderValue>,

    /// A file of what was published before, read once at the start. Repeats are looked for in it too. Beyond loopback it needs a token
    #[arg(long, env = "GIVENS_CATALOGUE", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub(crate) catalogue: Vec<PathBuf>,

    /// The least severe level to log
    #[arg(long, env = "GIVENS_LOG", default_value = "info", value_name = "LEVEL")]
    pub(super) log: Level,

    /// Threads for one job [default: the cores that the process may use]
    #[arg(long, env = "GIVENS_THREADS", value_name = "N")]
    threads: Option<NonZero<usize>>,

    /// The largest body, after decompression
    #[arg(long, env = "GIVENS_MAX_BODY", default_value = "128MiB", value_parser = size, value_name = "SIZE")]
    pub(super) max_body: usize,

    /// The most cases in a request
    #[arg(long, env = "GIVENS_MAX_CASES", default_value = "2000000", value_name = "N")]
    max_cases: NonZero<u32>,

    /// The memory for all bodies and what is read from them. A sixteenth is kept for small bodies
    #[arg(long, env = "GIVENS_MAX_HELD", default_value = "512MiB", value_parser = size, value_name = "SIZE")]
    pub(super) max_held: usize,

    /// Large jobs at once. Four times as many small ones may run beside them [default: twice the threads]
    #[arg(long, env = "GIVENS_MAX_JOBS", value_name = "N")]
    max_jobs: Option<NonZero<u16>>,

    /// Connections at once
    #[arg(long, env = "GIVENS_MAX_CONNECTIONS", default_value = "4096", value_name = "N")]
    pub(super) max_connections: NonZero<u32>,

    /// The work for one request
    #[arg(long, env = "GIVENS_TIMEOUT", default_value = "30", value_parser = seconds, value_name = "SECONDS")]
    timeout: Duration,

    /// The work for one case, unless the request sets another limit
    #[arg(long, env = "GIVENS_CASE_TIMEOUT", default_value = "5", value_parser = seconds, value_name = "SECONDS")]
    case_timeout: Duration,

    /// The wait for a request's header, which also ends an idle connection
    #[arg(long, env = "GIVENS_HEADER_TIMEOUT", default_value = "10", value_parser = seconds, value_name = "SECONDS")]
    pub(super) header_timeout: Duration,

    /// The wait for a whole body
    #[arg(long, env = "GIVENS_BODY_TIMEOUT", default_value = "60", value_parser = seconds, value_name = "SECONDS")]
    pub(super) body_timeout: Duration,

    /// The wait for a client to take more of a reply
    #[arg(long, env = "GIVENS_WRITE_TIMEOUT", default_value = "30", value_parser = seconds, value_name = "SECONDS")]
    pub(super) write_timeout: Duration,

    /// All the waiting for a client to take one reply [default: ten times the write timeout]
    #[arg(long, env = "GIVENS_REPLY_TIMEOUT", value_parser = seconds, value_name = "SECONDS")]
    reply_timeout: Option<Duration>,

    /// After SIGTERM, how long to go on taking requests while /readyz fails
    #[arg(long, env = "GIVENS_SHUTDOWN_DELAY", default_value = "1", value_parser = delay, value_name = "SECONDS")]
    pub(super) shutdown_delay: Duration,

    /// After that, how long requests in flight may run before their remaining cases time out
    #[arg(long, env = "GIVENS_SHUTDOWN_TIMEOUT", default_value = "7", value_parser = delay, value_name = "SECONDS")]
    pub(super) shutdown_timeout: Duration,
}

impl Settings {
    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(cores, NonZero::get)
    }

    pub(super) fn token(&self) -> Option<&str> {
        self.token.as_deref().or(self.mounted_token.as_deref())
    }

    pub(super) fn max_jobs(&self) -> usize {
        self.max_jobs.map_or_else(|| 2 * self.threads(), |jobs| jobs.get().into())
    }

    pub(super) fn reply_timeout(&self) -> Duration {
        self.reply_timeout.unwrap_or(10 * self.write_timeout)
    }

    /// How long a job waits for its turn to read a PDF or a picture.
    pub(super) fn child_wait(&self) -> Duration {
        self.timeout / 3
    }

    /// Refuses to open a catalogue to strangers, since a reply names the puzzle that is repeated.
    pub(crate) fn check_catalogue_is_private(&self) -> Result<(), String> {
        let opening = if !self.listen.ip().to_canonical().is_loopback() {
            format!("can reach {}", self.listen)
        } else if self.cors_origins.iter().any(|origin| origin == "*") {
            "has a web page, under --cors-origins '*',".into()
        } else {
            return Ok(());
        };
        if self.catalogue.is_empty() || self.token().is_some() {
            return Ok(());
        }
        Err(format!(
            "anyone who {opening} could learn the titles and patterns of the catalogue; set a token \
             in GIVENS_TOKEN or GIVENS_TOKEN_FILE"
        ))
    }

    /// The origins, without the empty one that a trailing comma or an unset variable leaves.
    pub(super) fn cors_origins(&self) -> Vec<HeaderValue> {
        self.cors_origins.iter().filter(|origin| !origin.is_empty()).cloned().collect()
    }

    /// What one request is allowed.
    pub(super) fn limits(&self) -> Limits {
        Limits {
            input: ReadLimits { bytes: self.max_body, cases: self.max_cases.get() as usize },
            request_time: Some(self.timeout),
            case_time: Some(self.case_timeout),
            threads: self.threads(),
        }
    }
}

/// An empty token is a variable that failed to expand, and must not open the service.
fn token(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|token| !token.is_empty()).ok_or("the token is empty")
}

/// The token in the file at `path`, without the line end or byte order mark that an editor adds.
pub(crate) fn token_in_file(path: &str) -> Result<String, String> {
    let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
    let token = token(text.trim_start_matches('\u{feff}'))?;
    if token.contains(char::is_control) {
        return Err("the file must hold the token alone, on one line".into());
    }
    Ok(token)
}

/// An origin as a browser sends it. ` https://A.example:443/` would otherwise never match.
fn origin(text: &str) -> Result<HeaderValue, String> {
    let wrong = || "give an origin such as https://example.com, without a path, or *".to_owned();
    let origin = match text.trim() {
        literal @ ("" | "*" | "null") => literal.to_owned(),
        text => {
            let url = reqwest::Url::parse(text).map_err(|_| wrong())?;
            let is_bare = url.path().len() <= 1 && url.query().is_none();
            let host =
                url.host_str().filter(|host| is_bare && !host.contains('*')).ok_or_else(wrong)?;
            let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
            format!("{}://{host}{port}", url.scheme())
        }
    };
    origin.try_into().map_err(|_| wrong())
}

fn size(text: &str) -> Result<usize, String> {
    let bytes = text
        .parse::<bytesize::ByteSize>()
        .ok()
        .and_then(|size| usize::try_from(size.as_u64()).ok());
    bytes
        .filter(|&bytes| bytes > 0)
        .ok_or_else(|| "give a number of bytes, or a size such as 64MiB".to_owned())
}

fn seconds(text: &str) -> Result<Duration, String> {
    Seconds::parse(text).map(|seconds| seconds.0).map_err(|allowed| allowed.to_string())
}

fn delay(text: &str) -> Result<Duration, String> {
    if text.parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}
