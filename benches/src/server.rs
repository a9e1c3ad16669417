//! The release binary as a server on loopback, and the least client that can time it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::harness::Setup;

/// Symmetric, with one solution.
pub const PUZZLE: &str =
    "...5.92.767.3....4.....2....492...85.........23...416....1.....5....8.918.49.7...";

pub struct Server {
    child: Child,
    pub address: String,
}

impl Server {
    /// A server with the default settings, on the cores that `taskset` is given.
    pub fn start(setup: &Setup, cores: &str) -> Self {
        Self::with_flags(setup, cores, &[])
    }

    pub fn with_flags(setup: &Setup, cores: &str, flags: &[&str]) -> Self {
        let mut command = Command::new("taskset");
        command.args(["-c", cores]).arg(&setup.givens).args(["serve", "--listen", "127.0.0.1:0"]);
        let mut child = command
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("taskset is installed");
        let mut greeting = String::new();
        BufReader::new(child.stdout.take().expect("it is piped"))
            .read_line(&mut greeting)
            .expect("the server starts");
        Self { child, address: greeting.trim().rsplit('/').next().unwrap_or_default().to_owned() }
    }

    /// The CPU seconds of all its threads so far, in user and kernel mode.
    pub fn cpu(&self) -> f64 {
        crate::harness::stat_seconds(&self.child.id().to_string(), 14)
    }

    /// The length of its reply to a request, which is not kept.
    pub fn reply_length(&self, path: &str, body: &[u8]) -> u64 {
        let mut reply = BufReader::with_capacity(1 << 18, send(&self.address, "POST", path, body));
        std::io::copy(&mut reply, &mut std::io::sink()).expect("the server replies")
    }

    /// A field of its status in MiB: `VmRSS` is the memory that it holds, `VmHWM` the most that it
    /// has held, and `VmPeak` the most address space.
    pub fn memory(&self, field: &str) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).expect("it runs");
        let size = status.lines().find_map(|line| {
            line.strip_prefix(field)?
                .strip_prefix(':')?
                .trim_end_matches("kB")
                .trim()
                .parse::<f64>()
                .ok()
        });
        size.expect("Linux reports it") / 1024.0
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Sends a request. HTTP/1.0 makes the reply plain bytes up to the end of the connection.
pub fn send(address: &str, method: &str, path: &str, body: &[u8]) -> TcpStream {
    send_raw(
        address,
        &format!("{method} {path} HTTP/1.0\r\nContent-Length: {}\r\n\r\n", body.len()),
        body,
    )
}

pub fn send_raw(address: &str, head: &str, body: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(address).expect("the server listens");
    stream
        .set_nodelay(true)
        .and_then(|()| stream.write_all(head.as_bytes()))
        .and_then(|()| stream.write_all(body))
        .expect("the server reads");
    stream
}

/// The status and the body of a reply.
pub fn exchange_bytes(address: &str, method: &str, path: &str, body: &[u8]) -> (u16, Vec<u8>) {
    let mut reply = BufReader::new(send(address, method, path, body));
    let lines = reply.by_ref().lines().map(|line| line.expect("the server replies"));
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let mut body = Vec::new();
    reply.read_to_end(&mut body).expect("the server replies");
    (head[0][9..12].parse().expect("a status line"), body)
}

/// The same for a reply that is text.
pub fn exchange(address: &str, method: &str, path: &str, body: &[u8]) -> (u16, String) {
    let (status, reply) = exchange_bytes(address, method, path, body);
    (status, String::from_utf8(reply).expect("the reply is text"))
}

/// The body of a successful reply.
pub fn post(address: &str, path: &str, body: &[u8]) -> String {
    let (status, reply) = exchange(address, "POST", path, body);
    assert_eq!(status, 200, "{reply}");
    reply
}
