//! Every operation on one puzzle and on many, by HTTP and by command, to show which lags behind its
//! neighbours. The two ways must give the same bytes.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use rand::seq::{IteratorRandom, SliceRandom};

use crate::harness::{Scratch, Setup, lines, rng, table, wall};
use crate::server::{Server, exchange_bytes};

#[derive(Clone, Copy, Debug)]
enum Input {
    Lines,
    /// Lines that have each lost a clue.
    Misprints,
    /// The book that `render` prints of them, with answers.
    Pdf,
    /// No body: the number of puzzles is the option `count`.
    Count,
}

/// An operation with its query, what it is given, and how many puzzles make a large input.
const REQUESTS: &[(&str, Input, usize)] = &[
    ("validate", Input::Lines, 50_000),
    ("validate?format=json", Input::Lines, 50_000),
    ("validate?format=csv", Input::Lines, 50_000),
    ("validate?profile=publish", Input::Lines, 50_000),
    ("validate?profile=book", Input::Lines, 2_000),
    ("validate", Input::Pdf, 200),
    ("solve", Input::Lines, 50_000),
    ("solve?format=json", Input::Lines, 50_000),
    ("solve?format=csv", Input::Lines, 50_000),
    ("rate", Input::Lines, 2_000),
    ("explain", Input::Lines, 2_000),
    ("hint", Input::Lines, 2_000),
    ("canonicalize", Input::Lines, 50_000),
    ("analyze", Input::Lines, 200),
    ("repair", Input::Misprints, 200),
    ("generate?seed=1", Input::Count, 500),
    ("convert?to=json", Input::Lines, 50_000),
    ("convert?to=csv", Input::Lines, 50_000),
    ("convert?to=fpuzzles", Input::Lines, 50_000),
    ("render?format=svg&pack=zip", Input::Lines, 200),
    ("render?format=png&pack=zip", Input::Lines, 200),
    ("render?format=pdf&answers=true", Input::Lines, 2_000),
    ("show", Input::Pdf, 200),
];

pub fn run(setup: &Setup) {
    let (server, scratch) = (Server::start(setup, "0,1"), Scratch::new("operations"));
    let mut rng = rng(1);
    let mut puzzles = setup.corpus("symmetric");
    puzzles.shuffle(&mut rng);
    let mut misprints = puzzles.clone();
    for grid in &mut misprints {
        let (cell, _) = grid.clues().choose(&mut rng).expect("a puzzle has clues");
        grid.set(cell, 0);
    }

    table(
        "Milliseconds on two cores, as the best of five",
        &["Request", "Input", "One, HTTP", "One, command", "Puzzles", "HTTP", "Command"],
    );
    for &(request, input, many) in REQUESTS {
        let [one, all] = [1, many].map(|count| {
            let text = lines(&puzzles[..count]).into_bytes();
            let (request, body) = match input {
                Input::Lines => (request.into(), text),
                Input::Misprints => (request.into(), lines(&misprints[..count]).into_bytes()),
                Input::Pdf => {
                    (request.into(), by_http(&server, "render?format=pdf&answers=true", &text))
                }
                Input::Count => (format!("{request}&count={count}"), Vec::new()),
            };
            let file = scratch.write("input", &body);
            let (reply, http) = best(|| by_http(&server, &request, &body));
            let (output, command) = best(|| by_command(setup, &request, &file));
            assert!(reply == output, "{request} on {count} differs by HTTP and by command");
            format!("{:.1} | {:.1}", http * 1e3, command * 1e3)
        });
        println!("| `{request}` | {input:?} | {one} | {many} | {all} |");
    }
}

/// What `work` gives, and the least of its wall times.
fn best(work: impl Fn() -> Vec<u8>) -> (Vec<u8>, f64) {
    (0..5).map(|_| wall(&work)).min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are rounds")
}

fn by_http(server: &Server, request: &str, body: &[u8]) -> Vec<u8> {
    let (status, reply) = exchange_bytes(&server.address, "POST", &format!("/{request}"), body);
    assert_eq!(status, 200, "{request}");
    reply
}

fn by_command(setup: &Setup, request: &str, file: &Path) -> Vec<u8> {
    let mut words = request.split(['?', '&']);
    let mut command = Command::new(&setup.givens);
    command.args(words.next()).args(words.map(|option| format!("--{option}")));
    let input = File::open(file).expect("it was just written");
    command.stdin(input).stderr(Stdio::null()).output().expect("the binary runs").stdout
}
