//! The settings of the server, as its manual shows them.

use crate::support::*;

fn serve(flags: &str) -> Server {
    let mut command = givens();
    command.args(["serve", "--listen", "127.0.0.1:0"]).args(flags.split(' '));
    Server::spawn(command)
}

#[test]
fn a_seed_gives_the_same_puzzles_again() {
    let server = serve("--threads 2");
    let drawn = server.post("/generate?size=6&count=3", "");
    let seed: u64 = drawn.header("givens-seed").parse().unwrap();
    let again = |seed| server.text(&format!("/generate?size=6&count=3&seed={seed}"), "");
    assert_eq!(again(seed), drawn.text());
    assert_ne!(again(seed ^ 1), drawn.text());
}

#[test]
fn a_body_that_never_comes_gets_408() {
    let server = serve("--body-timeout 0.05");
    let stream = server.raw("POST /validate HTTP/1.1\r\nHost: x\r\nContent-Length: 81\r\n\r\n1");
    assert_eq!(first_line(&stream), "HTTP/1.1 408 Request Timeout");
}

#[test]
fn a_server_that_shuts_down_is_alive_but_not_ready() {
    let server = serve("--shutdown-delay 600");
    assert_eq!(server.get("/readyz").status, 200);
    server.terminate();
    eventually("a refusal", || server.get("/readyz").status != 200);
    let refusal = server.get("/readyz");
    refusal.assert_problem(503, &[]);
    assert_eq!((refusal.header("retry-after"), server.get("/healthz").status), ("1", 200));
}

#[test]
fn every_setting_is_a_variable_too() {
    let names = "LOG THREADS MAX_BODY MAX_CASES MAX_HELD MAX_JOBS MAX_CONNECTIONS TIMEOUT CASE_TIMEOUT \
                 HEADER_TIMEOUT BODY_TIMEOUT WRITE_TIMEOUT SHUTDOWN_DELAY SHUTDOWN_TIMEOUT";
    // Its address is taken, so that a server that ignored a variable would not run on.
    let running = Server::with(&[], &[("GIVENS_THREADS", "3"), ("GIVENS_MAX_CASES", "2")]);
    let address = running.url().replace("http://", "");
    for name in names.split(' ') {
        let mut command = givens();
        command.args(["serve", "--listen", &address]).env(format!("GIVENS_{name}"), "bogus");
        let outcome = command.output().unwrap();
        assert_eq!(outcome.status.code(), Some(2), "{name}");
        assert!(String::from_utf8_lossy(&outcome.stderr).contains("bogus"), "{name}");
    }
    assert_eq!(running.metric("givens_threads"), 3.0);
    assert_eq!(running.post("/validate", format!("{GOOD}\n").repeat(3)).status, 413);
    assert!(
        givens().arg("health").env("GIVENS_LISTEN", &address).output().unwrap().status.success()
    );
}

#[test]
fn the_metrics_keep_their_names() {
    let server = Server::start();
    server.text("/validate", GOOD);
    let metrics = server.get("/metrics");
    for name in [
        "requests counter",
        "request_duration_seconds histogram",
        "cases counter",
        "case_errors counter",
        "jobs gauge",
        "held_bytes gauge",
        "connections gauge",
        "threads gauge",
    ] {
        assert!(metrics.text().contains(&format!("# TYPE givens_{name}\n")), "{name}");
    }
}
