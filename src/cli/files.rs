//! The files that a command is given.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use givens_core::budget::Budget;
use givens_core::memory::Unmetered;
use givens_read::{InputFile, Quota, ReadLimits};
use walkdir::{DirEntry, WalkDir};

use super::exit::Error;
use super::sign_off;
use crate::compare::{Catalogue, PartReader};
use crate::pipeline::{Rejection, gunzip, is_gzip};
use crate::read::usual_options;

/// Far past the service's limits, since a user's own files threaten nobody; yet a file that unpacks
/// without end is refused before it fills the memory.
pub(super) const LIMITS: ReadLimits =
    ReadLimits { bytes: u32::MAX as usize, cases: u32::MAX as usize - 1 };

/// Reads a file, or standard input for `-`, and unpacks it if it is gzipped.
pub(super) fn read(path: &Path) -> Result<InputFile, Error> {
    let (name, mut bytes) = if path == "-" {
        let mut bytes = Vec::new();
        io::stdin().take(LIMITS.bytes as u64 + 1).read_to_end(&mut bytes)?;
        ("<stdin>".to_owned(), bytes)
    } else {
        let name = path.display().to_string();
        let bytes = std::fs::read(path).map_err(|error| Error::at(path, error))?;
        (name, bytes)
    };
    if is_gzip(&bytes) {
        bytes = gunzip::<Rejection>(&bytes, LIMITS.bytes, |_| Ok(()))
            .map_err(|error| Error::at(path, error))?;
    }
    Ok(InputFile { name: Some(name), bytes: bytes.into() })
}

/// `paths`, with the files of each folder and of those within it in its place, in the order of
/// their names. Hidden files and sign-off files hold no puzzles.
pub(super) fn in_folders<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Vec<PathBuf>, Error> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(is_shown) {
            let entry = entry.map_err(|error| Error::at(path, io::Error::from(error)))?;
            let is_sign_off =
                entry.path().extension().is_some_and(|own| own == sign_off::EXTENSION);
            files.extend((entry.file_type().is_file() && !is_sign_off).then(|| entry.into_path()));
        }
        if files.len() == before {
            return Err(Error::at(path, io::Error::other("the folder holds no file")));
        }
    }
    Ok(files)
}

/// The catalogue of a server. Its clients are told the names of the files, but not their folders.
pub(super) fn catalogue(paths: &[PathBuf], threads: usize) -> Result<Option<Catalogue>, Error> {
    if paths.is_empty() {
        return Ok(None);
    }
    let file = |path: &PathBuf| {
        let name = path.file_name().map(|name| name.display().to_string());
        read(path).map(|file| InputFile { name, ..file })
    };
    let files: Vec<_> = in_folders(paths)?.iter().map(file).collect::<Result<_, _>>()?;
    let quota = Quota::new(LIMITS, Budget::unlimited(), &Unmetered);
    let options = usual_options();
    let reader = PartReader {
        options: &options,
        quota: &quota,
        memory: &Unmetered,
        budget: Budget::unlimited(),
        threads,
    };
    Ok(Some(Catalogue::read(&files, &reader).map_err(Rejection::from)?))
}
