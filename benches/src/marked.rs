//! Checking a PDF of 1,000 puzzles with the marked PDF or the report, against checking it without.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::harness::{Scratch, Setup, child_cpu, lines, quantile, table, wall};

pub fn run(setup: &Setup) {
    let scratch = Scratch::new("marked");
    let puzzles = scratch.write("puzzles.txt", lines(&setup.corpus("symmetric")[..1000]));
    let path = scratch.0.join("book.pdf");
    let mut render = Command::new(&setup.givens);
    render.args(["render", "--answers", "--grades", "--per-page", "2"]).arg(&puzzles);
    child_cpu(render.stdout(File::create(&path).expect("the temporary folder is writable")));
    let columns = ["Faults", "Text", "`format=pdf`", "Ratio", "`format=html`", "Ratio"];
    table("Seconds for a book of 1,000 puzzles with answers and levels", &columns);
    // Each rule is broken by more of the puzzles.
    for rule in [
        ["--profile", "book"],
        ["--levels", "Easy:1.0,Medium:1.5,Hard:2.5,Diabolical:7.2"],
        ["--max-clues", "17"],
    ] {
        let check = |format: &str| {
            let mut command = Command::new(&setup.givens);
            command
                .args(["validate", "--format", format])
                .args(rule)
                .arg(&path)
                .stderr(Stdio::null());
            let (output, seconds) = wall(|| command.output().expect("the binary starts"));
            assert!(matches!(output.status.code(), Some(0 | 1)), "{format} has failed");
            (output.stdout, seconds)
        };
        let faults =
            check("text").0.split(|&byte| byte == b'\n').filter(|&own| own == b"NO").count();
        let [text, pdf, html] =
            ["text", "pdf", "html"].map(|format| quantile(&[(); 3].map(|()| check(format).1), 0.5));
        println!(
            "| {faults} | {text:.2} | {pdf:.2} | {:.1}× | {html:.2} | {:.1}× |",
            pdf / text,
            html / text
        );
    }
}
