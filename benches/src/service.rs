//! `/validate` and `/solve` over HTTP, with the server on one core and the client on another.

use std::process::Command;

use axum::body::{Body, HttpBody};
use http_body_util::BodyExt;

use crate::harness::{Scratch, Setup, child_cpu, lines, quantile, table, wall};
use crate::server::{PUZZLE, Server, post};
use crate::solver::{CORPORA, ROUNDS, Sample, thousands};

pub fn run(setup: &Setup) {
    let server = Server::start(setup, "0");
    batches(setup, &server);
    small_requests(&server);
    a_million_cases(setup, &server);
}

fn batches(setup: &Setup, server: &Server) {
    let columns = ["Corpus", "`sudoku` crate, in process", "`/solve`", "Ratio"];
    table("Thousands of puzzles per CPU second, text in and out", &columns);
    for (name, size) in CORPORA {
        let sample = Sample::new(setup, name, size);
        let (body, status) =
            (lines(&sample.grids), if sample.solutions == 1 { "unique" } else { "multiple" });
        let (mut peer, mut ours) = (0f64, 0f64);
        for _ in 0..ROUNDS {
            peer = peer.max(sample.crate_rate());
            // The kernel counts in hundredths of a second, so a round must be long.
            let (start, mut solved) = (server.cpu(), 0);
            while server.cpu() - start < 0.5 {
                assert_eq!(
                    post(&server.address, "/solve", body.as_bytes()).matches(status).count(),
                    size
                );
                solved += size;
            }
            ours = ours.max(solved as f64 / (server.cpu() - start));
        }
        println!("| {name} | {} | {} | {:.1}× |", thousands(peer), thousands(ours), ours / peer);
    }
}

/// One second of one-puzzle requests from the other core. Gives the requests a second.
fn wrk(server: &Server, route: &str) -> f64 {
    let scratch = Scratch::new("wrk");
    let script = scratch.write("post.lua", format!("wrk.method = 'POST'\nwrk.body = '{PUZZLE}'\n"));
    let mut wrk = Command::new("taskset");
    wrk.args(["-c", "1", "wrk", "-t1", "-c32", "-d1s"])
        .arg(format!("http://{}{route}", server.address));
    if route != "/healthz" {
        wrk.arg("-s").arg(&script);
    }
    let (report, _) = child_cpu(&mut wrk);
    assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    report
        .lines()
        .find_map(|line| line.strip_prefix("Requests/sec:")?.trim().parse().ok())
        .expect("wrk is installed")
}

fn small_requests(server: &Server) {
    let rate = |route| wrk(server, route);
    let routes = ["/healthz", "/validate", "/solve"];
    // Many short rounds, since the speed of a shared machine changes from second to second.
    let rounds: Vec<[f64; 3]> = (0..21).map(|_| routes.map(rate)).collect();
    table(
        "One puzzle a request, under wrk with 32 connections",
        &["Route", "Thousands a second", "Ratio to `/healthz`"],
    );
    for (n, route) in routes.iter().enumerate() {
        let median = |of: &dyn Fn(&[f64; 3]) -> f64| {
            quantile(&rounds.iter().map(of).collect::<Vec<_>>(), 0.5)
        };
        println!(
            "| `{route}` | {:.0} | {:.2}× |",
            median(&|round| round[n]) / 1e3,
            median(&|round| round[n] / round[0])
        );
    }
}

/// Judge-format text of so many cases, about two thirds of them `SI`.
pub fn judge_text(setup: &Setup, cases: usize) -> Vec<u8> {
    let corpus = setup.corpus("diabolical");
    let mut text = format!("{cases}\n").into_bytes();
    for grid in corpus.iter().cycle().take(cases) {
        text.push(b'\n');
        for row in grid.digits().chunks(9) {
            text.extend(
                row.iter()
                    .map(|&digit| if digit == 0 { b'-' } else { b'0' + digit })
                    .chain([b'\n']),
            );
        }
    }
    text
}

fn a_million_cases(setup: &Setup, server: &Server) {
    let (body, reader) = (judge_text(setup, 1_000_000), start_reader());
    let (mut reading, mut validating) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        let (length, seconds) = wall(|| post(&reader, "/", &body));
        assert_eq!(length, body.len().to_string());
        reading = reading.min(seconds);
        let (verdicts, seconds) = wall(|| post(&server.address, "/validate", &body));
        assert_eq!(verdicts[..3 * 39_719].matches("SI").count(), 25_279);
        assert_eq!(verdicts.len(), 3_000_000);
        validating = validating.min(seconds);
    }
    table("A million judge cases", &["Reading the body, ms", "`/validate`, ms", "Ratio"]);
    println!("| {:.0} | {:.0} | {:.2}× |", reading * 1e3, validating * 1e3, validating / reading);
}

/// An axum server on one thread whose handler reads the body into one buffer, and gives its length.
fn start_reader() -> String {
    async fn read(mut body: Body) -> String {
        let mut bytes = Vec::with_capacity(body.size_hint().lower() as usize);
        while let Some(Ok(frame)) = body.frame().await {
            bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
        }
        std::hint::black_box(bytes).len().to_string()
    }
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
    let listener =
        runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).expect("a free port");
    let address = listener.local_addr().expect("it is bound").to_string();
    let router = axum::Router::new().route("/", axum::routing::post(read));
    std::thread::spawn(move || runtime.block_on(async { axum::serve(listener, router).await }));
    address
}
