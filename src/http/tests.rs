//! What no request to the real binary can cause: a panic in an operation.

use std::sync::mpsc;

use clap::Parser;

use super::app::App;
use super::routes::router;
use super::settings::Settings;
use super::shutdown::serve_until;
use crate::ops::{About, Operation};
use crate::options::Options;
use crate::pipeline::{PreparedOperation, Rejection, ReplyHead, ReplyWriter, RunContext};
use crate::reply::Tally;

/// Panics at once, or after the first piece of a reply, or not at all, as its body says.
struct Fragile;

impl PreparedOperation for Fragile {
    fn run(&self, context: &RunContext, writer: &mut dyn ReplyWriter) -> Result<Tally, Rejection> {
        let body = &context.files.manuscript[0].bytes;
        assert!(!body.starts_with(b"early"));
        writer.begin(ReplyHead { media_type: "text/plain", ..ReplyHead::default() });
        _ = writer.write(b"SI\n".to_vec());
        assert!(!body.starts_with(b"late"));
        Ok(Tally::default())
    }
}

static FRAGILE: [Operation; 1] = [Operation {
    about: About {
        name: "fragile",
        summary: "",
        description: "",
        example: &[],
        takes: crate::ops::Takes::Pattern,
        is_quick: true,
    },
    options: <()>::specs,
    prepare: |_, _| Ok(Box::new(Fragile)),
    parts: &[],
    answers_cases: false,
    #[cfg(feature = "openapi")]
    returns: crate::ops::Returns::File(Vec::new),
}];

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    settings: Settings,
}

#[test]
fn a_panic_costs_one_request_and_never_looks_complete() {
    let (sender, address) = mpsc::channel();
    std::thread::spawn(move || {
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
            sender.send(listener.local_addr().unwrap()).unwrap();
            let app = App::new(Flags::parse_from(["serve", "--max-jobs", "1"]).settings, None);
            serve_until(std::future::pending(), listener, &app, router(&app, &FRAGILE)).await;
        });
    });
    let url = format!("http://{}/fragile", address.recv().unwrap());
    let client = reqwest::blocking::Client::builder().no_proxy();
    #[expect(deprecated)]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = client.tls_certs_only([]).build().unwrap();
    let post = |start: &str, size: usize| {
        let response = client.post(&url).body(format!("{start:size$}")).send().ok()?;
        Some((response.status().as_u16(), response.text().ok()?))
    };

    // The first size is answered in the handler, and the second in a job.
    for size in [10, 10_000] {
        assert_eq!(post("early", size).unwrap().0, 500);
        assert_eq!(post("fine", size), Some((200, "SI\n".into())));
    }
    assert_eq!(post("late", 10).unwrap().0, 500);
    assert_eq!(post("late", 10_000), None);
    assert_eq!(post("fine", 10_000), Some((200, "SI\n".into())));
}
