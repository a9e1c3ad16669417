//! Every `console` example in the README and the docs, run as written.
//!
//! A line that starts with `$ ` is a command, and the lines after it are its output, in which `…`
//! stands for anything. The examples of one page share a folder, which starts with the files of
//! `docs/examples`, and with each block that has a name, as in `python title="check.py"`.

use std::path::Path;
use std::process::Command;

use crate::support::*;

fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (_, Some((command, _))) if command.ends_with(['\\', '|']) => {
                    *command += &format!("\n{line}")
                }
                (Some(command), _) => examples.push((command.to_owned(), String::new())),
                (None, Some((_, output))) => *output += &format!("{line}\n"),
                (None, None) => panic!("output before any command: {line}"),
            }
        }
    }
    examples
}

/// The name and the text of each block that has a name.
fn files(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| {
        let (opening, text) = block.split_once('\n')?;
        Some((opening.split_once(" title=")?.1.trim_matches('"'), text))
    })
}

fn matches(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return pattern == text };
    text.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|rest| matches(tail, rest)))
    })
}

#[test]
#[ignore = "needs bash, curl, Python and Node"]
fn every_example_gives_its_output() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([root.join("README.md")]);
    let server = Server::start();
    let search_path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let (mut count, mut failures) = (0, String::new());
    for page in pages {
        let folder = folder("docs");
        for example in std::fs::read_dir(root.join("docs/examples")).unwrap().map(Result::unwrap) {
            std::fs::copy(example.path(), folder.join(example.file_name())).unwrap();
        }
        let text = std::fs::read_to_string(&page).unwrap();
        let served = |text: &str| text.replace("127.0.0.1:8080", &server.address);
        for (name, text) in files(&text) {
            std::fs::write(folder.join(name), served(text)).unwrap();
        }
        for (command, expected) in examples(&text) {
            let script = format!("exec 2>&1\n{}", served(&command));
            let output = Command::new("bash")
                .args(["-c", &script])
                .env_clear()
                .env("PATH", &search_path)
                .current_dir(&folder)
                .output()
                .unwrap();
            let output = String::from_utf8_lossy(&output.stdout);
            count += 1;
            if !matches(expected.trim_end(), output.trim_end()) {
                failures += &format!("{}\n$ {command}\n{output}\n", page.display());
            }
        }
    }
    assert!(
        count >= 20 && failures.is_empty(),
        "of {count} examples, these gave other output:\n\n{failures}"
    );
}
