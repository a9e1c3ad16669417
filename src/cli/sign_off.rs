//! The file that a publisher keeps beside a book: what is accepted in it, and which pages are skipped.
//!
//! ```text
//! accept 3fa95c01d7   # Puzzle 12 repeats 5 on purpose
//! skip_pages 2,30-32
//! ```

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::{Arg, ValueHint};

use super::exit::{Error, note};

/// The sign-off file of `book.pdf` is `book.givens`.
pub(super) const EXTENSION: &str = "givens";

pub(super) fn flag() -> Arg {
    Arg::new("sign_off")
        .long("sign-off")
        .alias("sign_off")
        .help("A file with lines such as `accept KEY` and `skip_pages 2,30-32`. By default that of `book.pdf` is `book.givens`, if there is one")
        .value_name("FILE")
        .value_hint(ValueHint::FilePath)
        .value_parser(clap::value_parser!(PathBuf))
}

/// Adds to `options` what the `named` file says, or else the file beside each of the book's `files`.
pub(super) fn apply(
    named: Option<&PathBuf>,
    files: &[PathBuf],
    options: &mut Vec<(String, String)>,
) -> Result<(), Error> {
    if let Some(path) = named {
        let text = std::fs::read_to_string(path).map_err(|error| Error::at(path, error))?;
        return add(&text, path, None, options);
    }
    for (index, file) in files.iter().enumerate().filter(|(_, file)| *file != Path::new("-")) {
        let path = file.with_extension(EXTENSION);
        match std::fs::read_to_string(&path) {
            Ok(text) if path != *file => {
                note(format_args!("givens: note: {} is applied", path.display()));
                add(&text, &path, Some(index + 1).filter(|_| files.len() > 1), options)?;
            }
            Err(error) if error.kind() != ErrorKind::NotFound && path.exists() => {
                return Err(Error::at(&path, error));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Adds the lines of `text`, whose pages are those of the file with this `number`, if it has one.
fn add(
    text: &str,
    path: &Path,
    number: Option<usize>,
    options: &mut Vec<(String, String)>,
) -> Result<(), Error> {
    for (line, index) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let words = line.split('#').next().unwrap_or_default().split([' ', '\t', ',', '=']);
        let mut words = words.filter(|word| !word.is_empty());
        let (name, prefix) = match words.next() {
            None => continue,
            Some("accept") => ("accept", None),
            Some("skip_pages" | "skip-pages") => ("skip_pages", number),
            Some(_) => {
                let cause = format!("line {index}: a line starts with `accept` or `skip_pages`");
                return Err(Error::at(path, std::io::Error::other(cause)));
            }
        };
        let at = options.iter().position(|(own, _)| own == name).unwrap_or_else(|| {
            options.push((name.into(), String::new()));
            options.len() - 1
        });
        for word in words {
            let value = &mut options[at].1;
            let prefix = prefix.map(|number| format!("{number}:")).unwrap_or_default();
            value.extend([if value.is_empty() { "" } else { "," }, &prefix, word]);
        }
    }
    Ok(())
}
