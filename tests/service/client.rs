//! What `--server` does on the way to a server: file names, and a proxy's refusals.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Output;

use crate::support::*;

#[test]
fn any_file_name_is_reported_as_it_is_without_a_server() {
    let names = [
        r"C:\books\May.txt",
        r"ends in\",
        r#"a "b" \"c\".txt"#,
        "two\r\nlines\t.txt",
        "50%5C + año; name=x.txt",
    ];
    let (folder, server) = (folder("names"), Server::start());
    names.iter().for_each(|name| std::fs::write(folder.join(name), MISPRINT).unwrap());
    let validate = |flags: &[&str]| {
        givens().current_dir(&folder).arg("validate").args(flags).args(names).output().unwrap()
    };
    let remote = validate(&["--format=json", "--server", &server.address]);
    let reply: serde_json::Value = serde_json::from_slice(&remote.stdout).unwrap();
    let files = reply["results"].as_array().unwrap().iter().map(|result| &result["file"]);
    assert_eq!(Vec::from_iter(files), names);
    assert_eq!(validate(&["--details", "--server", &server.address]), validate(&["--details"]));
}

/// Runs `generate` against a proxy that gives these statuses in turn, with HTML unless it is 200.
fn behind_proxy(statuses: Vec<u16>) -> Output {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for (status, stream) in statuses.into_iter().zip(listener.incoming()) {
            let mut stream = stream.unwrap();
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            let body = match status {
                200 => "a grid\n\n{\"cases\":1,\"valid\":0,\"failed\":0,\"errors\":0}",
                _ => "<html>No.</html>",
            };
            let head = format!("HTTP/1.1 {status} \r\nRetry-After: 0\r\nConnection: close");
            write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
    });
    givens().args(["generate", "--server", &address]).output().unwrap()
}

#[test]
fn only_a_refusal_that_may_pass_is_tried_again() {
    let output = behind_proxy(vec![502, 503, 504, 429, 200]);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"a grid\n"[..]));

    for (statuses, last) in [(vec![400], "400"), (vec![502, 500], "500"), (vec![502; 30], "502")] {
        let output = behind_proxy([statuses, vec![200]].concat());
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{stderr}");
        assert!(stderr.lines().last().unwrap().contains(last), "{stderr}");
    }
}

#[test]
fn the_parts_in_a_json_book_count_as_they_do_without_a_server() {
    let (folder, server) = (folder("json-parts"), Server::start());
    for original in [serde_json::json!([MISPRINT]), "".into()] {
        let book = serde_json::json!({"grids": [GOOD], "original": original}).to_string();
        let remote = run(&folder, &format!("validate --server {}", server.address), &book);
        assert_eq!(remote, run(&folder, "validate", &book));
    }
}
