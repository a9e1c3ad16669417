//! The command line, in process and against a server.

use std::io::Read;
use std::path::Path;
use std::process::Stdio;

use crate::support::*;

#[test]
fn exit_status_and_output_are_the_same_here_and_on_a_server() {
    let folder = folder("command");
    std::fs::write(folder.join("book.txt"), format!("# Week 1\n{GOOD}\n{MISPRINT}\n")).unwrap();
    std::fs::write(folder.join("old.txt.gz"), gzip(GOOD.as_bytes())).unwrap();
    std::fs::write(folder.join("bad.txt"), &GOOD[1..]).unwrap();
    let server = Server::start();
    let short = format!("{GOOD}\n{} Monday\n", &GOOD[1..]);
    for (arguments, input, status, expected) in [
        ("validate", GOOD, 0, "SI\n"),
        ("validate book.txt", "", 1, "SI\nNO\n"),
        (
            "validate --details book.txt",
            "",
            1,
            "\nbook.txt:3: r3c6 is filled but its partner r7c4 is empty\n",
        ),
        (
            "validate --details --profile sound old.txt.gz book.txt",
            "",
            1,
            "the puzzle repeats case 1 (old.txt.gz, line 1)\n",
        ),
        (
            "validate --format json old.txt.gz book.txt",
            "",
            1,
            r#""case":3,"file":"book.txt","line":3"#,
        ),
        ("validate --details", &short, 2, "SI\n<stdin>:2: ERROR Monday: the grid has 80 cells"),
        ("validate --details bad.txt book.txt", "", 2, "\nbook.txt:3: r3c6"),
        ("validate bad.txt bad.txt", "", 2, ""),
        ("validate", "", 2, ""),
        ("validate missing.txt", "", 2, ""),
        ("validate --max-clues many", GOOD, 2, ""),
        ("solve", MISPRINT, 0, " NO\n"),
        ("solve --max-clues 30", MISPRINT, 0, " NO\n"),
        ("solve --max_clues 20", MISPRINT, 1, " NO\n"),
        ("solve --profile nikoli", MISPRINT, 1, " NO\n"),
        ("solve --details", EMPTY, 1, "<stdin>:1: there are several solutions"),
        ("repair --max-edits 0", MISPRINT, 1, "impossible"),
        ("rate", GOOD, 0, "2.0 medium "),
        ("generate --seed 5 --count 2 --format ndjson", "", 0, r#"{"case":2,"#),
        ("convert --to judge -", GOOD, 0, "1\n\n---5-92-7\n"),
        ("render --format pdf book.txt", "", 0, "%PDF"),
    ] {
        let here = run(&folder, arguments, input);
        assert!(here.0 == status && here.1.contains(expected), "{arguments}: {here:?}");
        let has_only_notes = here.2.lines().all(|line| line.starts_with("givens: note: "));
        assert_eq!(has_only_notes, status != 2, "{arguments}: {here:?}");
        assert_eq!(
            run(&folder, &format!("{arguments} --server {}", server.address), input),
            here,
            "{arguments}"
        );
    }
}

#[test]
fn a_busy_server_is_asked_again() {
    let server = Server::with(&["--max-jobs", "1", "--timeout", "600", "--token", "t"], &[]);
    let body = format!("{EMPTY}\n").repeat(100);
    let hog = server.raw(&format!("POST {ENDLESS} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer t\r\nContent-Length: 8200\r\n\r\n{body}"));
    server.await_jobs("large", 1);
    let file = folder("busy").join("book.txt");
    std::fs::write(&file, body).unwrap();
    let mut command = givens();
    command.args(["validate", "--server", &server.url()]).arg(file).env("GIVENS_TOKEN", "t");
    let client = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("a refusal", || {
        server.metric("givens_requests_total{route=\"validate\",status=\"503\"}") > 0.0
    });
    drop(hog);
    let output = client.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(0), "SI\n".repeat(100).into_bytes()));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let file = folder("pipe").join("many.txt");
    std::fs::write(&file, format!("{GOOD}\n").repeat(50_000)).unwrap();
    let mut child = givens()
        .arg("solve")
        .arg(file)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stderr),
        (Some(2), Vec::new()),
        "the check was not finished"
    );
}

#[test]
fn the_health_probe_tells_a_live_server_from_none() {
    let server = Server::start();
    let port = server.address.rsplit(':').next().unwrap().to_owned();
    let probe = || {
        givens()
            .arg("health")
            .env("GIVENS_LISTEN", format!("0.0.0.0:{port}"))
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(probe(), Some(0));
    assert_eq!(run(Path::new("."), &format!("health --server {}/nowhere", server.url()), "").0, 1);
}

#[test]
fn the_long_jobs_and_the_help() {
    let here = Path::new(".");
    let (status, found, _) = run(here, "search --clues 4 1234341221434321", "");
    assert!(status == 0 && !found.is_empty());
    assert_eq!(run(here, "solve --symmetry none", &found).0, 0);
    assert_eq!(run(here, "search --clues 3 1234341221434321", "").1, "");
    assert_eq!(run(here, "search --clues 4 1234............", "").0, 2);
    assert!(run(here, "census isotopy_classes --format json", "").1.contains(r#""value": "22""#));
    assert!(run(here, "completions bash", "").1.contains("--max-edits"));
    assert!(run(here, "repair --help", "").1.contains("givens repair --max-edits 4 puzzles.txt"));
}

#[test]
fn a_folder_stands_for_its_files_in_the_order_of_their_names() {
    let folder = folder("of-books");
    for name in ["books/june", "books/.git", "empty"] {
        std::fs::create_dir_all(folder.join(name)).unwrap();
    }
    let files =
        [("b.txt", GOOD), ("june/a.txt", MISPRINT), ("b.givens", "# Signed"), (".git/x", "x")];
    for (name, text) in files {
        std::fs::write(folder.join("books").join(name), text).unwrap();
    }
    let (status, verdicts, _) = run(&folder, "validate books", "");
    assert_eq!((status, &*verdicts), (1, "SI\nNO\n"));
    let (status, _, error) = run(&folder, "validate books empty", "");
    assert!(status == 2 && error.contains("the folder holds no file"), "{error}");
}
