//! Limits on size and time, and clients that stall.

use std::io::{Cursor, Write};

use reqwest::blocking::Body;
use reqwest::blocking::multipart::{Form, Part};

use crate::support::*;

#[test]
fn a_body_past_the_limit_is_refused_however_it_comes() {
    let server = Server::with(&[], &[("GIVENS_MAX_BODY", "3MiB")]);
    let lines = |count| format!("{GOOD}\n").repeat(count);
    assert_eq!(server.text("/validate", lines(38_000)).len(), 3 * 38_000);
    let large = lines(400_000);
    server.post("/validate", gzip(large.as_bytes())).assert_problem(413, &["3145728"]);
    server.post("/validate", Body::new(Cursor::new(large))).assert_problem(413, &["3145728"]);

    let mut workbook = zip::ZipWriter::new(Cursor::new(Vec::new()));
    workbook.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    workbook.write_all(&vec![b' '; 25 << 20]).unwrap();
    server
        .post("/validate", workbook.finish().unwrap().into_inner())
        .assert_problem(413, &["3145728"]);
}

#[test]
#[ignore = "half a gigabyte of XML"]
fn a_word_file_of_5000_puzzles_with_answers_is_read() {
    let cell = |symbol: &u8| {
        let text = if *symbol == b'.' { ' ' } else { char::from(*symbol) };
        let format =
            r#"<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/><w:sz w:val="28"/></w:rPr>"#;
        format!(
            r#"<w:tc><w:tcPr><w:tcW w:w="567" w:type="dxa"/><w:vAlign w:val="center"/></w:tcPr>
            <w:p w:rsidR="00A77B3E" w:rsidRDefault="00A77B3E"><w:pPr><w:jc w:val="center"/>{format}</w:pPr>
            <w:r>{format}<w:t xml:space="preserve">{text}</w:t></w:r></w:p></w:tc>"#
        )
    };
    let row = |row: &[u8]| format!("<w:tr>{}</w:tr>", String::from_iter(row.iter().map(cell)));
    let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let quickly = zip::write::SimpleFileOptions::default().compression_level(Some(2));
    file.start_file("word/document.xml", quickly).unwrap();
    file.write_all(b"<w:document><w:body>").unwrap();
    for (word, grid) in [("Puzzle", GOOD), ("Answer", SOLUTION)] {
        let rows = String::from_iter(grid.as_bytes().chunks(9).map(row));
        for number in 1..=5000 {
            let caption = format!("<w:p><w:r><w:t>{word} {number}</w:t></w:r></w:p>");
            file.write_all(format!("{caption}<w:tbl>{rows}</w:tbl>").as_bytes()).unwrap();
        }
    }
    file.write_all(b"</w:body></w:document>").unwrap();
    let server = Server::with(&["--timeout", "600"], &[]);
    let reply = server.json("/validate?profile=nikoli", file.finish().unwrap().into_inner());
    assert_eq!([&reply["summary"]["cases"], &reply["summary"]["valid"]], [5000, 5000]);
}

#[test]
fn a_client_that_writes_everything_first_gets_its_answer() {
    let server = Server::with(&["--max-body", "20MiB"], &[]);
    let refused = server.raw_post("/validate", &"1".repeat(40 << 20));
    assert_eq!(first_line(&refused), "HTTP/1.1 413 Payload Too Large");
    let reply = rest(server.raw_post("/convert", &format!("{GOOD}\n").repeat(220_000)));
    assert!(
        reply.starts_with("HTTP/1.1 200")
            && reply.ends_with("\r\n0\r\n\r\n")
            && reply.len() > 82 * 220_000
    );
}

#[test]
fn expect_continue_is_answered_before_the_body() {
    let server = Server::start();
    let head = |length| {
        format!(
            "POST /validate HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: {length}\r\n\r\n"
        )
    };
    assert_eq!(first_line(&server.raw(&head(81))), "HTTP/1.1 100 Continue");
    assert_eq!(first_line(&server.raw(&head(1 << 30))), "HTTP/1.1 413 Payload Too Large");
}

#[test]
fn too_many_cases_and_shapeless_bodies_are_refused() {
    let server = Server::with(&["--max-cases", "3"], &[]);
    assert_eq!(server.text("/validate", judge(&[GOOD; 3])), "SI\nSI\nSI\n");
    server.post("/validate", judge(&[GOOD; 4])).assert_problem(413, &["3 cases"]);
    for body in [
        "[".repeat(1 << 20),
        "{\"a\":".repeat(1 << 18),
        format!("<opensudoku>{}", "<a>".repeat(1 << 18)),
        "x y ".repeat(1 << 20),
    ] {
        let reply = server.post("/solve", body);
        assert!(
            [400, 413, 422].contains(&reply.status) && reply.bytes.len() < 1_000,
            "{}",
            reply.text()
        );
    }
}

#[test]
fn a_half_sent_header_is_closed_and_a_slow_body_gets_408() {
    let server = Server::with(&["--header-timeout", "1", "--body-timeout", "0.2"], &[]);
    let (silent, half) = (server.raw(""), server.raw("POST /validate HTTP/1.1\r\nHost"));
    let slow =
        rest(server.raw("POST /validate HTTP/1.1\r\nHost: x\r\nContent-Length: 81\r\n\r\n..."));
    assert!(
        slow.starts_with("HTTP/1.1 408") && slow.contains("application/problem+json"),
        "{slow}"
    );
    assert_eq!([rest(silent), rest(half)], ["", ""]);
}

#[test]
fn a_client_that_never_reads_is_dropped_and_its_reply_is_not_complete() {
    let server = Server::with(&["--write-timeout", "0.5"], &[]);
    let stalled = server.raw_post("/solve?format=json", &format!("{GOOD}\n").repeat(200_000));
    eventually("the job ends", || {
        server.metric("givens_requests_total{route=\"solve\",status=\"200\"}") == 1.0
    });
    assert_eq!(server.metric("givens_held_bytes"), 0.0);
    let reply = rest(stalled);
    assert!(
        reply.starts_with("HTTP/1.1 200")
            && !reply.contains("summary")
            && !reply.ends_with("\r\n0\r\n\r\n")
    );
}

#[test]
fn a_hard_case_times_out_alone() {
    let server = Server::with(&["--threads", "1"], &[]);
    for limit in ["case_timeout=0.2", "timeout=2"] {
        let reply = server.json(
            &format!("/solve?limit=1000000000&{limit}"),
            format!("{GOOD}\n{EMPTY}\n1..434...14.4..1"),
        );
        let [first, hard, last] = [0, 1, 2].map(|n| &reply["results"][n]);
        assert_eq!(
            [&first["status"], &hard["error"]["code"], &last["status"]],
            ["unique", "timeout", "unique"]
        );
        assert!(hard.get("verdict").is_none());
    }
}

#[test]
fn a_request_cannot_raise_the_servers_time_limit() {
    let server = Server::with(&[], &[("GIVENS_TIMEOUT", "0.3")]);
    assert!(
        server.text(&format!("{ENDLESS}&timeout=600"), EMPTY).starts_with("ERROR the time limit")
    );
}

#[test]
fn a_client_that_keeps_the_server_waiting_loses_its_place_in_the_end() {
    let server = Server::with(&["--write-timeout", "600", "--reply-timeout", "0.3"], &[]);
    let slow = server.raw_post("/convert", &format!("{GOOD}\n").repeat(200_000));
    eventually("the job ends", || {
        server.metric("givens_requests_total{route=\"convert\",status=\"200\"}") == 1.0
    });
    assert!(!rest(slow).ends_with("\r\n0\r\n\r\n"));
}

#[test]
fn memory_is_counted_for_all_the_files_of_an_upload() {
    let server = Server::with(&["--max-held", "8MiB"], &[]);
    // Text in UTF-16 is held a second time once it is decoded.
    let text = format!("\u{feff}{GOOD}\n{}", " ".repeat(500_000));
    let file = gzip(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let upload = |copies| {
        let part = || Part::bytes(file.clone()).file_name("book.txt.gz");
        let form = (0..copies).fold(Form::new(), |form, _| form.part("file", part()));
        send(server.request("POST", "/validate").multipart(form))
    };
    assert_eq!(upload(2).text(), "SI\nSI\n");
    upload(6).assert_problem(413, &["memory"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_declared_length_reserves_no_address_space() {
    let server = Server::start();
    let head = "POST /solve HTTP/1.1\r\nHost: x\r\nContent-Length: 120000000\r\n\r\n.";
    let _idle = [(); 50].map(|()| server.raw(head));
    eventually("all have begun", || server.metric("givens_held_bytes") == 50.0);
    let status = std::fs::read_to_string(format!("/proc/{}/statm", server.id())).unwrap();
    let pages: usize = status.split(' ').next().unwrap().parse().unwrap();
    assert!(
        pages * 4096
            < 25 * 120_000_000 + (128 << 20) * std::thread::available_parallelism().unwrap().get()
    );
}
