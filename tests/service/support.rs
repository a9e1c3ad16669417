//! Starting the binary and talking to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use reqwest::blocking::{Body, Client, RequestBuilder};
use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_givens");

/// The judge's two cases: symmetric, and the same without r7c4.
pub(crate) const GOOD: &str =
    "...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...";
pub(crate) const MISPRINT: &str =
    "...5.92.767.3....4.....2....492...85.........23...416..........5....8.918.49.7...";
pub(crate) const SOLUTION: &str =
    "481569237672381954395472618749216385156893472238754169967125843523648791814937526";
/// Counting its solutions outlasts any test.
pub(crate) const EMPTY: &str =
    ".................................................................................";
pub(crate) const ENDLESS: &str = "/solve?limit=1000000000&case_timeout=600";

/// How long a test waits for something that should happen at once. It only ever ends a hung test.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// Judge-format text.
pub(crate) fn judge(grids: &[&str]) -> String {
    let mut text = format!("{}\n", grids.len());
    for grid in grids {
        text += "\n";
        (0..9).for_each(|row| text += &format!("{}\n", grid[row * 9..][..9].replace('.', "-")));
    }
    text
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// An empty folder of the test's own.
pub(crate) fn folder(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    path
}

/// The command, untouched by the settings of whoever runs the tests.
pub(crate) fn givens() -> Command {
    let mut command = Command::new(BINARY);
    command.env_clear();
    command
}

/// The exit status, standard output and standard error of `givens` in `folder`.
pub(crate) fn run(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = givens();
    command.current_dir(folder).args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
}

pub(crate) struct Server {
    child: Child,
    log: Option<JoinHandle<String>>,
    client: Client,
    pub(crate) address: String,
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: reqwest::header::HeaderMap,
    pub(crate) bytes: Vec<u8>,
}

impl Server {
    pub(crate) fn start() -> Self {
        Self::with(&[], &[])
    }

    pub(crate) fn with(flags: &[&str], variables: &[(&str, &str)]) -> Self {
        let mut command = givens();
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(flags)
            .envs(variables.iter().copied());
        Self::spawn(command)
    }

    /// Runs a `serve` command, and waits until it listens.
    pub(crate) fn spawn(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = child.stderr.take().unwrap();
        let log = std::thread::spawn(move || std::io::read_to_string(&mut stderr).unwrap());
        let greeting = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .expect("the server starts")
            .unwrap();
        #[expect(deprecated)]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .timeout(2 * PATIENCE)
            .pool_max_idle_per_host(0);
        let address = greeting.rsplit("http://").next().unwrap().to_owned();
        Self { child, log: Some(log), client: client.build().unwrap(), address }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub(crate) fn request(&self, method: &str, path: &str) -> RequestBuilder {
        self.client.request(method.parse().unwrap(), self.url() + path)
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        send(self.request("GET", path))
    }

    pub(crate) fn post(&self, path: &str, body: impl Into<Body>) -> Reply {
        send(self.request("POST", path).body(body))
    }

    /// The text of a successful reply.
    pub(crate) fn text(&self, path: &str, body: impl Into<Body>) -> String {
        let reply = self.post(path, body);
        assert_eq!(reply.status, 200, "{path}: {}", reply.text());
        reply.text().to_owned()
    }

    /// A successful reply, asked for as JSON.
    pub(crate) fn json(&self, path: &str, body: impl Into<Body>) -> Value {
        let reply =
            send(self.request("POST", path).header("accept", "application/json").body(body));
        assert_eq!(reply.status, 200, "{path}: {}", reply.text());
        reply.json()
    }

    /// The first result of [`Self::json`].
    pub(crate) fn first(&self, path: &str, body: impl Into<Body>) -> Value {
        self.json(path, body)["results"][0].take()
    }

    /// The value of a metric, by its name and labels.
    pub(crate) fn metric(&self, name: &str) -> f64 {
        let reply = self.get("/metrics");
        reply
            .text()
            .lines()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
            .unwrap_or(0.0)
    }

    pub(crate) fn await_jobs(&self, size: &str, count: u8) {
        let name = format!("givens_jobs{{size=\"{size}\"}}");
        eventually(&format!("{count} {size} jobs"), || self.metric(&name) == f64::from(count));
    }

    /// A connection on which `bytes` have been sent.
    pub(crate) fn raw(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// A connection on which a whole request has been sent, and nothing read.
    pub(crate) fn raw_post(&self, path: &str, body: &str) -> TcpStream {
        self.raw(&format!("POST {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    pub(crate) fn terminate(&self) {
        let pid = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
    }

    /// Waits for the process to end, and gives its exit code and its log.
    pub(crate) fn wait(mut self) -> (Option<i32>, String) {
        (self.child.wait().unwrap().code(), self.log.take().unwrap().join().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub(crate) fn send(request: RequestBuilder) -> Reply {
    let response = request.send().unwrap();
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    Reply { status, headers, bytes: response.bytes().unwrap().to_vec() }
}

/// All that the server sends until it closes the connection.
pub(crate) fn rest(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(crate) fn first_line(stream: &TcpStream) -> String {
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

impl Reply {
    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.bytes).unwrap()
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap()
    }

    pub(crate) fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Checks that this is a problem document of `status` whose detail has all of `words`.
    #[track_caller]
    pub(crate) fn assert_problem(&self, status: u16, words: &[&str]) {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{}",
            self.text()
        );
        let problem = self.json();
        assert_eq!(problem["status"], status);
        let detail = problem["detail"].as_str().unwrap();
        assert!(words.iter().all(|word| detail.contains(word)), "{detail}");
    }
}

/// A file of `tests/inputs`.
pub(crate) fn input(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name)).unwrap()
}

/// For each result of a JSON reply, the rules that it breaks, or the code of its error.
pub(crate) fn faults(reply: &Value) -> Vec<String> {
    let of_result = |result: &Value| match result["violations"].as_array() {
        Some(violations) => violations
            .iter()
            .map(|broken| broken["rule"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" "),
        None => result["error"]["code"].as_str().unwrap_or_default().to_owned(),
    };
    reply["results"].as_array().unwrap().iter().map(of_result).collect()
}

/// A 9x9 grid turned half round and relabelled.
pub(crate) fn disguised(grid: &str) -> String {
    let relabel = |symbol: char| {
        symbol.to_digit(10).map_or(symbol, |digit| char::from(b'1' + digit as u8 % 9))
    };
    grid.chars().rev().map(relabel).collect()
}

/// `grid` with `symbol` in the cell at `index`.
pub(crate) fn with_cell(grid: &str, index: usize, symbol: &str) -> String {
    [&grid[..index], symbol, &grid[index + 1..]].concat()
}

impl Server {
    /// So many unrelated puzzles, each with its solution.
    pub(crate) fn puzzles(&self, count: usize) -> Vec<[String; 2]> {
        let reply = self.json(&format!("/generate?count={count}&seed=1"), "");
        let pair = |made: &Value| {
            ["grid", "solution"].map(|field| made[field].as_str().unwrap().to_owned())
        };
        reply["results"].as_array().unwrap().iter().map(pair).collect()
    }
}
