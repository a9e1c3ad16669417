//! Reading PDFs: a page of text grids against pdfplumber, a whole book under `profile=book`, and books
//! of pictures.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::harness::{Scratch, Setup, child_cpu, lines, quantile, table};
use crate::picture_books;

/// The files of `proofs/` whose digits are text, but for the manuals, in which few pages have grids.
const FILES: [&str; 6] = [
    "postonwj-book",
    "postonwj-sheet",
    "emirxk-puzzles",
    "emirxk-answers",
    "alicommit-puzzles",
    "made-solo",
];

/// Prints the pages of a file, and the CPU seconds that their tables take once Python has started.
const EXTRACT_TABLES: &str = "
import sys, time, pdfplumber
start = time.process_time()
with pdfplumber.open(sys.argv[1]) as pdf:
    for page in pdf.pages:
        page.extract_tables()
        page.close()
    print(len(pdf.pages), time.process_time() - start)
";

pub fn run(setup: &Setup) {
    if let Some(python) = setup.peer("pdfplumber") {
        against_pdfplumber(setup, python);
    }
    a_whole_book(setup);
    picture_books::run(setup);
}

/// The output of the command, and its CPU seconds with those of its child. The kernel counts in
/// hundredths of a second, so a short run is repeated.
fn cost(setup: &Setup, arguments: &[&str], file: &Path) -> (String, f64) {
    let (mut total, mut runs) = (0.0, 0.0);
    loop {
        let (output, seconds) = child_cpu(Command::new(&setup.givens).args(arguments).arg(file));
        (total, runs) = (total + seconds, runs + 1.0);
        if total >= 0.5 {
            return (output, total / runs);
        }
    }
}

fn against_pdfplumber(setup: &Setup, python: &Path) {
    table("CPU milliseconds a page", &["File", "Pages", "pdfplumber", "Givens", "Ratio"]);
    let mut sums = [0.0; 3];
    let row = |name: &str, [pages, theirs, ours]: [f64; 3]| {
        let [theirs, ours] = [theirs, ours].map(|seconds| seconds * 1e3 / pages);
        println!("| {name} | {pages} | {theirs:.0} | {ours:.2} | 1/{:.0} |", theirs / ours);
    };
    for name in FILES {
        let file = setup.data.join(format!("proofs/{name}.pdf"));
        let (grids, ours) =
            cost(setup, &["convert", "--to", "line", "--pair-answers=false"], &file);
        let truth = setup.text(&format!("proofs/truth/{name}.pdf.tsv"));
        let expected = truth.lines().skip(1).filter_map(|row| row.split('\t').nth(3));
        assert!(grids.lines().map(|line| &line[..81]).eq(expected), "{name} is misread");
        let (report, _) = child_cpu(Command::new(python).args(["-c", EXTRACT_TABLES]).arg(&file));
        let figures: Vec<f64> = report.split_whitespace().flat_map(str::parse).collect();
        let &[pages, theirs] = &figures[..] else {
            panic!("{} lacks pdfplumber", python.display())
        };
        row(name, [pages, theirs, ours]);
        sums = [sums[0] + pages, sums[1] + theirs, sums[2] + ours];
    }
    row("All", sums);
}

fn a_whole_book(setup: &Setup) {
    let scratch = Scratch::new("proof");
    let puzzles = scratch.write("puzzles.txt", lines(&setup.corpus("symmetric")[..1000]));
    let path = scratch.0.join("book.pdf");
    let columns =
        ["Puzzles a page", "CPU seconds", "Peak MiB of both processes", "Speed on two cores"];
    table("A book of 1,000 puzzles with answers and levels, under `profile=book`", &columns);
    for per_page in ["2", "4", "6"] {
        let mut render = Command::new(&setup.givens);
        render.args(["render", "--answers", "--grades", "--per-page", per_page]).arg(&puzzles);
        child_cpu(render.stdout(File::create(&path).expect("the temporary folder is writable")));
        let check = ["validate", "--profile", "book", "--format", "ndjson"];
        let runs = [(); 3].map(|()| {
            let (results, seconds) = cost(setup, &check, &path);
            assert_eq!(results.matches("\"answer_at\"").count(), 1000);
            assert_eq!(results.matches("\"valid\":true").count(), 1000);
            seconds
        });
        let peak = peak_mebibytes(Command::new(&setup.givens).args(check).arg(&path));
        let speed = picture_books::speed_on_two_cores(setup, &path);
        println!("| {per_page} | {:.2} | {peak:.0} | {speed:.2} |", quantile(&runs, 0.5));
    }
}

/// The sum of the most memory that a command and each of its children have held.
fn peak_mebibytes(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().expect("the binary starts");
    let (id, mut peaks) = (child.id().to_string(), HashMap::new());
    while child.try_wait().is_ok_and(|exit| exit.is_none()) {
        let children = fs::read_to_string(format!("/proc/{id}/task/{id}/children"));
        for process in children.unwrap_or_default().split_whitespace().chain([&*id]) {
            let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse().ok());
            peaks.extend(kibibytes.map(|kibibytes: f64| (process.to_owned(), kibibytes)));
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    assert_eq!(peaks.len(), 2, "the reading child was not seen");
    peaks.values().sum::<f64>() / 1024.0
}
