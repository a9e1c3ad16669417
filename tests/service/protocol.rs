//! What HTTP itself asks of the server: negotiation, encodings, origins and half-closed connections.

use std::net::Shutdown;

use crate::support::*;

#[test]
fn accept_may_hold_wildcards_and_refusals_and_the_reply_says_that_it_varies() {
    let server = Server::start();
    let json = format!(r#"{{"grid": "{GOOD}"}}"#);
    for (path, body, accept, media_type) in [
        ("/validate", json.as_str(), "text/*", "text/plain"),
        ("/validate", GOOD, "application/*", "application/json"),
        ("/validate", GOOD, "text/plain;q=0, */*", "application/json"),
        ("/validate", &json, "text/html, */*;q=0.8", "application/json"),
        ("/render", GOOD, "image/svg+xml;q=0, image/*", "image/png"),
    ] {
        let reply =
            send(server.request("POST", path).header("accept", accept).body(body.to_owned()));
        assert!(reply.header("content-type").starts_with(media_type), "{accept}");
        assert_eq!(reply.header("vary"), "accept, accept-encoding");
        assert_eq!(reply.header("givens-version"), env!("CARGO_PKG_VERSION"));
    }
}

#[test]
fn an_unknown_content_encoding_is_415_wherever_it_stands_in_the_list() {
    let server = Server::start();
    let post = |codings| {
        send(
            server
                .request("POST", "/validate")
                .header("content-encoding", codings)
                .body(gzip(GOOD.as_bytes())),
        )
    };
    for codings in ["br", "gzip, zstd"] {
        let reply = post(codings);
        reply.assert_problem(415, &["gzip"]);
        assert_eq!(reply.header("accept-encoding"), "gzip");
    }
    assert_eq!(post("identity, GZIP").text(), "SI\n");
}

#[test]
fn gzip_may_have_several_members_and_padding_but_no_other_tail() {
    let server = Server::start();
    let [good, misprint] = [GOOD, MISPRINT].map(|grid| gzip(format!("{grid}\n").as_bytes()));
    assert_eq!(server.text("/validate", [&good[..], &misprint, &[0; 512]].concat()), "SI\nNO\n");
    server.post("/validate", [&good, MISPRINT.as_bytes()].concat()).assert_problem(400, &["gzip"]);
}

#[test]
fn a_multipart_preamble_and_epilogue_are_not_read() {
    let body = format!(
        "{MISPRINT}\r\n--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a\"\r\n\r\n\
         {GOOD}\r\n--b--\r\n{MISPRINT}\r\n"
    );
    let server = Server::start();
    let request = server.request("POST", "/validate");
    let reply = send(request.header("content-type", "multipart/form-data; boundary=b").body(body));
    assert_eq!(reply.text(), "SI\n");
}

#[test]
fn a_client_that_half_closes_gets_its_whole_reply() {
    let server = Server::start();
    for (path, body, expected) in [
        ("/validate", GOOD.to_owned(), "SI\n"),
        ("/solve", format!("{GOOD}\n").repeat(500), SOLUTION),
        ("/generate?max_clues=17&count=9000&timeout=1", String::new(), "ERROR the time limit"),
    ] {
        let client = server.raw_post(path, &body);
        client.shutdown(Shutdown::Write).unwrap();
        let reply = rest(client);
        let is_whole = !reply.contains("chunked") || reply.ends_with("\r\n0\r\n\r\n");
        assert!(reply.contains("HTTP/1.1 200") && reply.contains(expected) && is_whole, "{path}");
    }
}

#[test]
fn origins_are_read_as_people_type_them_or_refused() {
    let server =
        Server::with(&["--cors-origins", "https://a.example, HTTPS://B.example:443/,"], &[]);
    for (origin, is_allowed) in
        [("https://a.example", true), ("https://b.example", true), ("https://c.example", false)]
    {
        let reply = send(server.request("POST", "/validate").header("origin", origin).body(GOOD));
        assert_eq!(reply.header("access-control-allow-origin") == origin, is_allowed, "{origin}");
    }
    for origin in
        ["a.example", "https://a.example/page", "https://*.example", "https://a https://b"]
    {
        let output = givens().args(["serve", "--cors-origins", origin]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{origin}");
    }
}

#[test]
fn every_option_of_an_operation_is_refused_in_its_body() {
    let server = Server::start();
    let spec: serde_json::Value =
        yaml_serde::from_slice(&server.get("/openapi.yaml").bytes).unwrap();
    let mut tried = 0;
    // `/show` refuses every body but a PDF or a picture.
    for (path, item) in spec["paths"].as_object().unwrap().iter().filter(|own| own.0 != "/show") {
        for parameter in item["post"]["parameters"].as_array().into_iter().flatten() {
            let name = parameter["name"].as_str().unwrap();
            if parameter["in"] == "query" {
                server.post(path, format!("{GOOD}&{name}=1")).assert_problem(400, &[name, "query"]);
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn a_label_cannot_steer_a_terminal() {
    let label = r"a\u001b[31m\u009b\u202eb\u2066";
    let path = folder("escapes").join("book.json");
    let short = &GOOD[1..];
    let book = format!(
        r#"[{{"id": "{label}", "grid": "{MISPRINT}"}}, {{"id": "{label}", "grid": "{short}"}}]"#
    );
    std::fs::write(&path, book).unwrap();
    for command in [
        "validate --details --format text",
        "validate --format csv",
        "explain --format text",
        "convert",
        "render",
    ] {
        let output = givens().args(command.split(' ')).arg(&path).output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{2066}']),
            "{command}: {shown:?}"
        );
        assert!(shown.contains("[31m") || command.starts_with("explain"), "{command}: {shown}");
    }
}
