//! Time limits, waiting and killed children, none of which is the fault of a file.

use super::pdf::*;
use super::*;

/// A good page, and then a thousand that each draw up to the limit of one page.
fn slow_book() -> Vec<u8> {
    let forms = (5..45).map(|next| form("0 0 1 1 re f /X Do /X Do", next));
    let mut pages = vec!["/X Do".to_owned(); 1000];
    pages.insert(0, at(100, 400, &grid(GOOD)));
    Pdf { pages, objects: forms.chain([form("", 4)]).collect(), ..Pdf::default() }.bytes()
}

fn raw_upload(server: &Server) -> std::net::TcpStream {
    server.raw_post("/validate", str::from_utf8(&slow_book()).unwrap())
}

#[test]
fn pages_that_were_read_in_time_keep_their_results() {
    let server = Server::with(&["--timeout", "600"], &[]);
    let faults = faults(&server.json("/validate?timeout=3", slow_book()));
    assert_eq!((faults.len(), &*faults[0], &*faults[1000]), (1001, "", "timeout"));
}

#[cfg(target_os = "linux")]
fn children(server: &Server) -> Vec<i32> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", server.id())).unwrap();
    let lists = threads
        .filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("children")).ok());
    lists.collect::<String>().split_whitespace().map(|id| id.parse().unwrap()).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_child_ends_in_503() {
    let server = Server::with(&["--timeout", "9", "--threads", "2"], &[]);
    let slow = [raw_upload(&server), raw_upload(&server)];
    eventually("two children", || children(&server).len() == 2);
    let good = Pdf::of(&[&at(100, 400, &grid(GOOD))]).bytes();
    server.post("/validate", good.clone()).assert_problem(503, &["as many PDFs"]);
    drop(slow);
    eventually("a free place", || server.post("/validate", good.clone()).status == 200);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_child_is_not_blamed_on_the_file() {
    use rustix::process::{Pid, Signal, kill_process};

    let server = Server::with(&["--timeout", "600"], &[]);
    let upload = raw_upload(&server);
    eventually("a child", || children(&server).len() == 1);
    kill_process(Pid::from_raw(children(&server)[0]).unwrap(), Signal::KILL).unwrap();
    let reply = rest(upload);
    assert!(reply.contains("503 Service Unavailable") && reply.contains("was killed"), "{reply}");
}

#[test]
fn the_number_of_threads_changes_no_result() {
    let [one, four] =
        ["1", "4"].map(|threads| Server::with(&["--threads", threads, "--timeout", "600"], &[]));
    let puzzles = one.puzzles(120);
    let pages = puzzles.iter().zip(1..).map(|([grid, _], number)| match number % 40 {
        7 => "/X Do".into(),
        8 => "(".into(),
        _ => at(100, 400, &titled(&format!("Puzzle {number}"), grid)),
    });
    let file =
        Pdf { pages: pages.collect(), objects: vec![form("/X Do", 4)], ..Pdf::default() }.bytes();
    let read = readings(&one, "", file.clone());
    assert!(read[6].contains("damaged") && read[119] == puzzles[119][0], "{read:?}");
    assert_eq!(readings(&four, "", file), read);
}
